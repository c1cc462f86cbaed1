//! The answering side of a greeting: what a caller must prove to come in.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pokar_table::{DeviceKey, TableId};
use quinn::Incoming;
use tokio::time::timeout;

use crate::LinkError;
use crate::frame::Line;
use crate::identity::Secret;
use crate::knock::{GREETING, Knock, Party, Reply};
use crate::pin::{Pin, Side};
use crate::tls::peer_key;

/// Wrong PINs after which the short code stops working, until the host makes a new one.
const PIN_TRIES: u8 = 5;

/// The table's invites, shared with the greetings under way.
#[derive(Clone)]
pub(crate) struct Door {
    table: TableId,
    /// `None` on a device that is not the host.
    passes: Arc<Mutex<Option<Passes>>>,
}

struct Passes {
    secret: Secret,
    pin: Pin,
    tries: u8,
}

/// A device that has proved its key, and an invite if it brings a party.
pub(crate) struct Caller {
    pub(crate) key: DeviceKey,
    pub(crate) line: Line,
    pub(crate) party: Option<Party>,
}

impl Door {
    pub(crate) fn new(table: TableId) -> Self {
        Self {
            table,
            passes: Arc::default(),
        }
    }

    /// Makes these the only invites that work, or with `None`, lets no new device in.
    pub(crate) fn set_passes(&self, passes: Option<(Secret, Pin)>) {
        *self.passes() = passes.map(|(secret, pin)| Passes {
            secret,
            pin,
            tries: PIN_TRIES,
        });
    }

    fn passes(&self) -> MutexGuard<'_, Option<Passes>> {
        self.passes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hears a caller out. One that is turned away is told why.
    pub(crate) async fn greet(self, incoming: Incoming) -> Option<Caller> {
        let hear_out = async {
            let connection = incoming.await.ok()?;
            let key = peer_key(&connection)?;
            let mut line = Line::accept(connection).await.ok()?;
            match self.examine(&mut line).await {
                Ok(party) => return Some(Caller { key, line, party }),
                Err(LinkError::Broken(_)) => {}
                Err(error) => line.part(&Reply::Refused(error.to_string())).await,
            }
            None
        };
        timeout(GREETING, hear_out).await.ok()?
    }

    async fn examine(&self, line: &mut Line) -> Result<Option<Party>, LinkError> {
        match line.hear().await? {
            Knock::Member(table) | Knock::Invited { table, .. } if table != self.table => Err(
                refused("that invite is for an earlier table: ask the host for a new one"),
            ),
            Knock::Member(_) => Ok(None),
            Knock::Invited { secret, party, .. } => {
                let expected = self.passes().as_ref().ok_or_else(not_host)?.secret;
                // Looks at every byte, so that the time taken tells nothing.
                let difference = secret
                    .iter()
                    .zip(expected)
                    .fold(0, |bits, (a, b)| bits | (a ^ b));
                if std::hint::black_box(difference) != 0 {
                    return Err(refused(
                        "that invite is mistyped or out of date: ask the host for a new one",
                    ));
                }
                Ok(Some(party))
            }
            Knock::Pin(message) => self.examine_pin(line, &message).await.map(Some),
            Knock::Proof { .. } => Err(LinkError::broken("a proof of nothing")),
        }
    }

    async fn examine_pin(&self, line: &mut Line, message: &[u8]) -> Result<Party, LinkError> {
        let pin = self.spend_try()?;
        let (exchange, answer) = pin.start(Side::Host, &line.connection)?;
        let agreement = exchange.finish(message)?;
        line.say(&Reply::Challenge {
            message: answer,
            proof: agreement.proof(Side::Host),
        })
        .await?;
        let Knock::Proof { proof, party } = line.hear().await? else {
            return Err(LinkError::WrongPin);
        };
        agreement.check(Side::Guest, &proof)?;
        let mut passes = self.passes();
        let current = passes.as_mut().filter(|passes| passes.pin == pin);
        current.ok_or(LinkError::WrongPin)?.tries += 1;
        Ok(party)
    }

    /// A try is spent before the exchange, since a guesser would not stay to its end.
    fn spend_try(&self) -> Result<Pin, LinkError> {
        let mut passes = self.passes();
        let passes = passes.as_mut().ok_or_else(not_host)?;
        let locked =
            || refused("too many wrong PINs: scan the QR code, or ask the host for a new code");
        passes.tries = passes.tries.checked_sub(1).ok_or_else(locked)?;
        Ok(passes.pin)
    }
}

fn refused(words: &str) -> LinkError {
    LinkError::Refused(words.into())
}

fn not_host() -> LinkError {
    refused("that device is no longer the host: ask the new host for its invite")
}
