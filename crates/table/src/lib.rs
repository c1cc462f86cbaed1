//! One poker night: seats, the button, the ledger, undo, the journal and replication.
//!
//! A night is an append-only log. A device sends a [`Command`]; the host turns it into a step,
//! saves it and passes it on; every device works the same [`View`] out of the same steps. A
//! [`Replica`] does all of that for one device, and hotseat is a replica with no guests.

#![warn(missing_docs)]

mod cards;
mod clock;
mod command;
mod currency;
mod decide;
mod epoch;
mod event;
mod facts;
mod format_1;
mod game;
mod games;
mod ids;
mod journal;
mod latest;
mod ledger;
mod limits;
mod money;
mod name;
mod night;
mod payouts;
mod practice;
mod refusal;
mod repair;
mod replica;
mod roster;
mod settings;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod time;
mod tournament;
mod view;

pub use cards::Cards;
pub use clock::{Clock, ClockReading};
pub use command::{Chop, Command, Move};
pub use currency::Currency;
pub use event::Entry;
pub use facts::{
    Acted, Awaited, Dealing, Fact, Facts, Payout, Plain, WhichDevice, WhichPot, Who, Wording,
};
pub use games::{Bomb, Games, HandKind, Rotation};
pub use ids::{DeviceId, DeviceKey, Mark, ParseIdError, PlayerId, TableId};
pub use journal::{Folder, Journal, JournalError, NightSummary, Salvage, Store};
pub use latest::SeatedHand;
pub use ledger::{FinishedHand, Frame, HandRecord, Payment, Series, Settlement, Standing};
pub use limits::{MAX_CHIPS, MAX_MESSAGE, MAX_NAME, MAX_SEATS};
pub use money::Cents;
pub use name::Name;
pub use night::Night;
pub use pokar_cards::{Card, Variant};
pub use pokar_plumbing::Unit;
pub use pokar_rules::{Chips, GameType, Half, Limit, Street, Violation};
pub use practice::{Due, PracticeTable};
pub use refusal::{Refusal, RefusalKind};
pub use repair::Repair;
pub use replica::{MalformedMessage, Message, Now, Offence, Output, Replica, Stray};
pub use roster::Member;
pub use settings::{Blinds, Settings};
pub use time::utc;
pub use tournament::{AddOn, Breaks, Tournament};
pub use view::{Device, Link, PastPot, Role, Seat, Showdown, Status, Turn, View};
