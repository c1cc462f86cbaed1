//! The night's accounts: results, payments, the history of hands, and exports.

mod export;
mod finished;
mod history;
mod payments;
mod prizes;
mod settle;

use pokar_cards::Card;
use pokar_rules::Street;

use crate::{Chips, Currency, Facts, Name, PlayerId, Unit, currency};

pub use finished::FinishedHand;

/// Who owes what, as of the last finished hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settlement {
    /// Amounts are in the currency's smallest coin, or in hundredths if none is named. Otherwise
    /// the chips have no price, and amounts are in chips.
    pub in_money: bool,
    /// The currency of the amounts, if they are money and the table names one.
    pub currency: Option<Currency>,
    /// A tournament is unfinished, so the prizes still open are shared by the chance of winning
    /// them (the independent chip model).
    pub provisional: bool,
    /// Every player of the night, the best result first. The results sum to zero.
    pub standings: Vec<Standing>,
    /// What is still to be paid: through the banker, or else in the fewest payments.
    pub payments: Vec<Payment>,
    /// The money that has changed hands already, in order.
    pub paid: Vec<Payment>,
    /// The player whom all others pay, or are paid by.
    pub banker: Option<Name>,
    /// The host has ended the night, so the results can no longer change.
    pub is_ended: bool,
}

/// One player's night.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The player.
    pub player: PlayerId,
    /// Their name.
    pub name: Name,
    /// Chips bought, corrections included.
    pub bought: i64,
    /// Chips held, or taken on leaving.
    pub stack: Chips,
    /// Their finishing place in a tournament, from 1.
    pub place: Option<usize>,
    /// Their prize in a tournament, in the settlement's unit.
    pub prize: Option<i64>,
    /// What they won or lost, in the settlement's unit.
    pub result: i64,
    /// What bounties brought them, their own included if nobody has taken it.
    pub bounties: Option<i64>,
    /// What they are still to be paid or, below zero, still have to pay.
    pub balance: i64,
}

/// One player pays another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payment {
    /// Who pays.
    pub from: Name,
    /// Who is paid.
    pub to: Name,
    /// In the settlement's unit.
    pub amount: i64,
    /// Names `from` in commands.
    pub payer: PlayerId,
    /// Names `to` in commands.
    pub payee: PlayerId,
}

impl Settlement {
    /// An amount in this settlement's unit, as text: `12.50` or `125`.
    pub fn amount(&self, amount: i64) -> String {
        self.unit().figure(amount)
    }

    /// The unit of its amounts.
    pub fn unit(&self) -> Unit {
        if self.in_money {
            currency::unit_of(self.currency)
        } else {
            Unit::default()
        }
    }
}

/// One player's line on the chart of the night.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Series {
    /// Their name.
    pub name: Name,
    /// Their stack before the first hand, then after each. `None` while they were not seated.
    pub stacks: Vec<Option<Chips>>,
}

/// A finished hand, to be stepped through.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandRecord {
    /// From 1.
    pub number: u64,
    /// The players, from the left of the button round to the button.
    pub players: Vec<Name>,
    /// Who won what, in words.
    pub summary: String,
    /// The facts of `summary`.
    pub outcome: Facts,
    /// The table after the blinds, and after each step.
    pub frames: Vec<Frame>,
    /// Which game it was.
    pub kind: crate::HandKind,
}

/// The table at one moment of a [`HandRecord`]. Lists follow [`HandRecord::players`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// What just happened, in words.
    pub text: String,
    /// The facts of `text`.
    pub facts: Facts,
    /// The betting round in which it happened.
    pub street: Street,
    /// Chips behind.
    pub stacks: Vec<Chips>,
    /// Chips put forward in this round.
    pub bets: Vec<Chips>,
    /// Who is out of the hand.
    pub folded: Vec<bool>,
    /// `tabled`, where those are two cards.
    pub shown: Vec<Option<[Card; 2]>>,
    /// The main pot, then the side pots.
    pub pots: Vec<Chips>,
    /// The known cards of the board so far.
    pub board: Vec<Card>,
    /// How many board cards had been dealt, known or not.
    pub board_due: usize,
    /// Each player's cards that are tabled so far, if any.
    pub tabled: Vec<Vec<Card>>,
    /// In a hand with two boards, the known cards of the second.
    pub second_board: Option<Vec<Card>>,
}
