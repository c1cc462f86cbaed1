//! What an offer asks before its command is sent.

use std::ops::RangeInclusive;
use std::sync::Arc;

use pokar_table::{Chips, Command, Name, PlayerId, Unit};
use serde::Serialize;

use super::Offer;

/// What stands between an offer and its command.
#[derive(Clone)]
#[non_exhaustive]
pub enum Ask {
    /// Nothing: send this.
    Nothing(Command),
    /// A yes.
    Confirm(Query, Command),
    /// An amount.
    Amount(Query, AmountAsk),
    /// One of these further offers, in answer to a question.
    Choice(String, Vec<Offer>),
    /// A new name for this player.
    Name(PlayerId),
    /// Several things in one sheet.
    Form(Query, Form),
    /// One or more winners of a pot.
    Winners(WinnersAsk),
}

/// The words of a question.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Query {
    /// The question itself.
    pub title: String,
    /// What the player should know before answering.
    pub body: String,
    /// The button that says yes.
    pub verb: &'static str,
}

impl Query {
    /// A question, what goes with it, and the button for a yes.
    pub fn new(title: impl Into<String>, body: impl Into<String>, verb: &'static str) -> Self {
        let (title, body) = (title.into(), body.into());
        Self { title, body, verb }
    }
}

/// A command that lacks an amount.
#[derive(Clone)]
#[non_exhaustive]
pub struct AmountAsk {
    /// The amount to start from.
    pub suggestion: u64,
    /// What the player has room for, where that is limited.
    pub range: Option<RangeInclusive<u64>>,
    /// What it is typed in.
    pub unit: Unit,
    command: Arc<dyn Fn(u64) -> Command + Send + Sync>,
}

impl AmountAsk {
    pub(super) fn new(
        suggestion: u64,
        unit: Unit,
        command: impl Fn(u64) -> Command + Send + Sync + 'static,
    ) -> Self {
        Self {
            suggestion,
            range: None,
            unit,
            command: Arc::new(command),
        }
    }

    /// The command for this amount.
    pub fn command(&self, amount: u64) -> Command {
        (self.command)(amount)
    }
}

type Filler = dyn Fn(Option<Name>, usize, &[u64]) -> Option<Command> + Send + Sync;

/// A command that lacks any of a name, one option and some amounts.
#[derive(Clone)]
#[non_exhaustive]
pub struct Form {
    /// The label of the field for a name, if it asks for one.
    pub name: Option<&'static str>,
    /// The heading of the options.
    pub heading: &'static str,
    /// One of these is picked. There may be none.
    pub options: Vec<String>,
    /// The index of the option to start from.
    pub picked: usize,
    /// The amounts that it asks for.
    pub amounts: Vec<FormAmount>,
    /// What they are typed in.
    pub unit: Unit,
    pub(super) command: Arc<Filler>,
}

/// One amount of a [`Form`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FormAmount {
    /// What it is.
    pub label: String,
    /// The amount to start from.
    pub suggestion: u64,
    /// Amounts that deserve a button.
    pub usual: Vec<u64>,
}

impl Form {
    /// The command for these answers, unless one is missing.
    pub fn command(&self, name: Option<Name>, picked: usize, amounts: &[u64]) -> Option<Command> {
        (self.command)(name, picked, amounts)
    }
}

/// A command that lacks a pot's winners.
#[derive(Clone)]
#[non_exhaustive]
pub struct WinnersAsk {
    /// The question.
    pub title: String,
    /// Chips in the pot.
    pub amount: Chips,
    /// Who can win it.
    pub eligible: Vec<PlayerId>,
    pub(super) command: Arc<dyn Fn(Vec<PlayerId>) -> Command + Send + Sync>,
}

impl WinnersAsk {
    /// The command for these winners. It has them in seating order, so that the same winners make
    /// the same claim on every device.
    pub fn command(&self, picked: &[PlayerId]) -> Command {
        let winners = self
            .eligible
            .iter()
            .filter(|player| picked.contains(player));
        (self.command)(winners.copied().collect())
    }
}
