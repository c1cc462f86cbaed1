//! What devices say to each other. Any message may be lost, repeated or overtaken.
//!
//! No message has a place for a hole card, short of the command that shows it.

use std::net::SocketAddr;

use bincode::config::{Config, standard};
use serde::{Deserialize, Serialize};

use crate::{Command, DeviceId, DeviceKey, Entry, MAX_MESSAGE, Mark, PlayerId, Refusal, epoch};

/// One message between two devices of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message(pub(super) Body);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Body {
    Status(Status),
    /// Asks for the steps after the first of these marks that the other's log passes through.
    Fetch(Vec<Mark>),
    Batch {
        tip: Tip,
        after: Mark,
        entries: Vec<Entry>,
    },
    /// `receipt` repeats the last answer's, which proves that the sender waited for it.
    Request {
        request: Request,
        receipt: u32,
    },
    Answer {
        nonce: u32,
        receipt: u32,
        refusal: Option<Refusal>,
    },
}

/// A log's last epoch, and its host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Term {
    pub(super) epoch: u64,
    pub(super) host: Option<DeviceKey>,
}

/// The end of a device's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tip {
    pub(super) term: Term,
    pub(super) mark: Mark,
}

impl Tip {
    pub(super) fn rank(self) -> (u64, u64) {
        epoch::rank(self.term.epoch, self.mark.seq)
    }
}

/// The heartbeat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Status {
    pub(super) tip: Tip,
    /// The sender has lost its host, and wants a status back.
    pub(super) searching: bool,
    pub(super) addresses: Vec<SocketAddr>,
    /// From the host: one bit for each device in touch.
    pub(super) online: u64,
    /// From the host: a claim to the next pot.
    pub(super) claim: Option<Claim>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Claim {
    pub(super) by: DeviceId,
    pub(super) winners: Vec<PlayerId>,
    pub(super) seen: Mark,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) nonce: u32,
    pub(super) seen: Mark,
    pub(super) command: Command,
}

/// Bytes that are no message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a malformed message: {0}")]
pub struct MalformedMessage(String);

/// The limit counts decoded bytes, which for small numbers are up to eight times the encoded.
fn config() -> impl Config {
    standard().with_limit::<{ 8 * MAX_MESSAGE }>()
}

impl Message {
    /// The message as it goes on the wire.
    pub fn encode(&self) -> Vec<u8> {
        bincode::serde::encode_to_vec(self, config()).unwrap_or_default()
    }

    /// Reads a message of at most [`MAX_MESSAGE`] bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, MalformedMessage> {
        if bytes.len() > MAX_MESSAGE {
            return Err(MalformedMessage(format!("over {MAX_MESSAGE} bytes")));
        }
        match bincode::serde::decode_from_slice(bytes, config()) {
            Ok((message, length)) if length == bytes.len() => Ok(message),
            Ok(_) => Err(MalformedMessage("bytes after its end".into())),
            Err(error) => Err(MalformedMessage(error.to_string())),
        }
    }
}

/// How many bytes a step takes in a message.
pub(super) fn size(entry: &Entry) -> usize {
    bincode::serde::encode_to_vec(entry, config()).map_or(0, |bytes| bytes.len())
}
