//! Moves messages over one connection, in both directions, until it closes.

use pokar_table::{DeviceKey, MAX_MESSAGE, Message};
use tokio::sync::mpsc::{Receiver, Sender};

use crate::frame::{self, Line};

/// A message and its sender.
pub(super) type Letter = (DeviceKey, Message);

/// Runs until the connection fails or sends something that is no message, or until `outbox` is
/// dropped and all that it held has arrived.
pub(super) async fn run(
    device: DeviceKey,
    line: Line,
    mut outbox: Receiver<Vec<u8>>,
    inbox: Sender<Letter>,
) {
    let Line {
        connection,
        mut send,
        mut receive,
    } = line;
    let write = async {
        while let Some(bytes) = outbox.recv().await {
            frame::write(&mut send, &bytes).await.ok()?;
        }
        send.finish().ok()?;
        // The other side hangs up once it has read to the end.
        connection.closed().await;
        Some(())
    };
    let read = async {
        loop {
            let bytes = frame::read(&mut receive, MAX_MESSAGE).await.ok()?;
            let message = Message::decode(&bytes);
            let message = message
                .inspect_err(|fault| tracing::warn!("{device} sent {fault}"))
                .ok()?;
            inbox.send((device, message)).await.ok()?;
        }
    };
    let _: Option<()> = tokio::select! { end = write => end, end = read => end };
    connection.close(0u32.into(), b"");
}
