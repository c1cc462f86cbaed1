//! Messages on a stream: four bytes of length, then that many bytes.

use quinn::{Connection, RecvStream, SendStream};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::LinkError;

/// Changes with any change to a greeting or to a message.
const VERSION: u32 = 2;
/// Ten long names fit several times over.
const MAX_GREETING: usize = 8 * 1024;

/// A connection and its one stream.
pub(crate) struct Line {
    pub(crate) connection: Connection,
    pub(crate) send: SendStream,
    pub(crate) receive: RecvStream,
}

pub(crate) async fn write(stream: &mut SendStream, bytes: &[u8]) -> Result<(), LinkError> {
    let frame = [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    stream.write_all(&frame).await.map_err(LinkError::broken)
}

pub(crate) async fn read(stream: &mut RecvStream, limit: usize) -> Result<Vec<u8>, LinkError> {
    let mut length = [0; 4];
    stream
        .read_exact(&mut length)
        .await
        .map_err(LinkError::broken)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > limit {
        return Err(LinkError::broken(format!(
            "a message of {length} bytes is over the limit"
        )));
    }
    let mut bytes = vec![0; length];
    stream
        .read_exact(&mut bytes)
        .await
        .map_err(LinkError::broken)?;
    Ok(bytes)
}

/// A greeting begins with the version, which every release can read.
pub(crate) fn encode_greeting(greeting: &impl Serialize) -> Vec<u8> {
    let body = bincode::serde::encode_to_vec(greeting, bincode::config::standard());
    [&VERSION.to_le_bytes()[..], &body.unwrap_or_default()].concat()
}

pub(crate) fn decode_greeting<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, LinkError> {
    let (version, body) = bytes
        .split_first_chunk()
        .ok_or_else(|| LinkError::broken("an empty greeting"))?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(LinkError::Version {
            host_is_newer: version > VERSION,
        });
    }
    let config = bincode::config::standard().with_limit::<MAX_GREETING>();
    let decoded = bincode::serde::decode_from_slice(body, config);
    decoded
        .map(|(greeting, _)| greeting)
        .map_err(LinkError::broken)
}

impl Line {
    pub(crate) async fn open(connection: Connection) -> Result<Self, LinkError> {
        let (send, receive) = connection.open_bi().await.map_err(LinkError::broken)?;
        Ok(Self {
            connection,
            send,
            receive,
        })
    }

    pub(crate) async fn accept(connection: Connection) -> Result<Self, LinkError> {
        let (send, receive) = connection.accept_bi().await.map_err(LinkError::broken)?;
        Ok(Self {
            connection,
            send,
            receive,
        })
    }

    pub(crate) async fn say(&mut self, greeting: &impl Serialize) -> Result<(), LinkError> {
        write(&mut self.send, &encode_greeting(greeting)).await
    }

    pub(crate) async fn hear<T: DeserializeOwned>(&mut self) -> Result<T, LinkError> {
        decode_greeting(&read(&mut self.receive, MAX_GREETING).await?)
    }

    /// Says a last word, and waits until it has arrived or the connection has timed out.
    pub(crate) async fn part(mut self, greeting: &impl Serialize) {
        if self.say(greeting).await.is_ok() && self.send.finish().is_ok() {
            let wait = std::time::Duration::from_secs(2);
            let _ = tokio::time::timeout(wait, self.connection.closed()).await;
        }
    }
}
