//! What goes back to a browser.

use std::fmt::Display;

use http_body_util::{Channel, Either, Full};
use hyper::body::Bytes;
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HeaderValue};
use hyper::{Response, StatusCode};
use pokar_seat::words;
use serde_json::json;

/// All at once, or as a stream of events.
pub(crate) type Body = Either<Full<Bytes>, Channel<Bytes>>;
pub(crate) type Reply = Response<Body>;

/// A reply that a browser must not keep.
pub(crate) fn reply(kind: &'static str, body: Body) -> Reply {
    let mut reply = Response::new(body);
    let headers = reply.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    reply
}

pub(crate) fn whole(bytes: impl Into<Bytes>) -> Body {
    Either::Left(Full::new(bytes.into()))
}

pub(crate) fn json(value: &serde_json::Value) -> Reply {
    reply("application/json", whole(value.to_string()))
}

/// Why a request changed nothing, in words for the player.
#[derive(Debug)]
pub(crate) struct Fault {
    status: StatusCode,
    words: String,
}

impl Fault {
    pub(crate) fn new(status: StatusCode, words: impl Display) -> Self {
        let words = words::sentence(&words.to_string());
        Self { status, words }
    }

    pub(crate) fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is nothing at that address")
    }

    pub(crate) fn too_many() -> Self {
        Self::new(
            StatusCode::TOO_MANY_REQUESTS,
            "too many requests: wait a moment",
        )
    }

    pub(crate) fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    pub(crate) fn reply(self) -> Reply {
        let mut reply = json(&json!({"error": self.words}));
        *reply.status_mut() = self.status;
        reply
    }
}
