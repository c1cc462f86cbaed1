//! Keeps other web sites away from the table, and the page away from other sites.

use std::net::IpAddr;

use hyper::header::{HOST, HeaderValue, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{Method, Request, StatusCode};

use crate::reply::{Fault, Reply};

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
         img-src 'self'; connect-src 'self'; worker-src 'self'; base-uri 'none'; \
         form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "microphone=(), geolocation=()"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

/// Refuses a request that another site's page could have made.
///
/// A site can point a name of its own at the host, and would then count as the page itself. So
/// only an address in numbers is answered.
pub(crate) fn check<B>(request: &Request<B>, is_secure: bool) -> Result<(), Fault> {
    let header = |name| request.headers().get(name).map(HeaderValue::as_bytes);
    let authority = header(HOST).and_then(|host| Authority::try_from(host).ok());
    let is_numeric = |authority: &Authority| {
        let host = authority.host().trim_matches(['[', ']']);
        host == "localhost" || host.parse::<IpAddr>().is_ok()
    };
    let Some(authority) = authority.filter(is_numeric) else {
        let words = "open the table by the address in numbers that the host shows";
        return Err(Fault::new(StatusCode::FORBIDDEN, words));
    };
    let own = format!("http{}://{authority}", if is_secure { "s" } else { "" });
    match header(ORIGIN) {
        Some(origin) if origin == own.as_bytes() => Ok(()),
        None if request.method() != Method::POST => Ok(()),
        _ => Err(Fault::new(
            StatusCode::FORBIDDEN,
            "that request is not from the table's own page",
        )),
    }
}

/// Adds the headers that every reply has.
pub(crate) fn stamp(mut reply: Reply) -> Reply {
    for (name, value) in HEADERS {
        reply
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    reply
}
