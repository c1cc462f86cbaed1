//! What this device can do now, and for what it cannot, why.
//!
//! Every offer is put to the host's own decision, so nothing here knows a rule. An offer also says
//! what must be asked before its command is sent, so that a front end can show one that it has
//! never heard of.

mod advance;
mod ask;
mod games;
mod money;
mod moves;
mod player;
mod seats;
mod table;

use pokar_table::{Command, Name, PlayerId, Refusal, View};

pub use self::advance::{Advance, AdvanceOffer};
pub use self::ask::{AmountAsk, Ask, Form, FormAmount, Query, WinnersAsk};
pub use self::games::Pick;
pub use self::moves::{MoveLabel, Preset};
use crate::Voice;

/// Makes the offers of one view.
#[derive(Clone, Copy)]
pub struct Offers<'a> {
    pub(crate) view: &'a View,
    voice: &'a Voice,
    now: u64,
}

/// One thing that a player could ask for.
#[derive(Clone)]
#[non_exhaustive]
pub struct Offer {
    /// Its name on a button.
    pub label: String,
    /// What taking it involves.
    pub ask: Ask,
    /// Why the host would say no. With none, the offer is open.
    pub refusal: Option<Refusal>,
    /// The host would take it, but it does nothing that a player wants, so it needs no button.
    pub is_moot: bool,
    /// It is hard to take back.
    pub is_grave: bool,
}

impl Offer {
    /// Whether the host would take it.
    pub fn is_open(&self) -> bool {
        self.refusal.is_none()
    }

    /// Whether it deserves a button.
    pub fn is_shown(&self) -> bool {
        self.is_open() && !self.is_moot
    }

    fn moot_if(self, is_moot: bool) -> Self {
        Self { is_moot, ..self }
    }

    fn grave(self) -> Self {
        Self {
            is_grave: true,
            ..self
        }
    }

    /// The same offer, with a question before its command.
    fn confirmed(
        self,
        title: impl Into<String>,
        body: impl Into<String>,
        verb: &'static str,
    ) -> Self {
        let ask = match self.ask {
            Ask::Nothing(command) => Ask::Confirm(Query::new(title, body, verb), command),
            other => other,
        };
        Self { ask, ..self }
    }
}

impl<'a> Offers<'a> {
    /// The offers at `now`, in milliseconds since 1970, with labels and reasons in `voice`.
    pub fn new(view: &'a View, voice: &'a Voice, now: u64) -> Self {
        Self { view, voice, now }
    }

    /// Why the host would refuse `command`, if it would.
    pub fn refusal(&self, command: &Command) -> Option<Refusal> {
        self.view.check(command, self.now, self.voice).err()
    }

    /// Whether the host would take `command`.
    pub fn allows(&self, command: &Command) -> bool {
        self.refusal(command).is_none()
    }

    /// A refusal that came from the host, which writes plainly, in this voice where it can be.
    pub fn reword(&self, command: &Command, refusal: Refusal) -> Refusal {
        let plain = self
            .view
            .check(command, self.now, &pokar_table::Plain)
            .err();
        let is_foreseen = plain.as_ref() == Some(&refusal);
        self.refusal(command)
            .filter(|_| is_foreseen)
            .unwrap_or(refusal)
    }

    /// An offer that stands or falls with `trial`.
    fn offer(&self, label: impl Into<String>, trial: &Command, ask: Ask) -> Offer {
        Offer {
            label: label.into(),
            ask,
            refusal: self.refusal(trial),
            is_moot: false,
            is_grave: false,
        }
    }

    fn command(&self, label: impl Into<String>, command: Command) -> Offer {
        self.offer(label, &command.clone(), Ask::Nothing(command))
    }

    /// An offer that is open if one of its `options` is. There must be at least one.
    fn choice(&self, label: &str, question: impl Into<String>, options: Vec<Offer>) -> Offer {
        let refusal = options.first().and_then(|first| first.refusal.clone());
        Offer {
            label: label.to_owned(),
            refusal: refusal.filter(|_| !options.iter().any(Offer::is_open)),
            ask: Ask::Choice(question.into(), options),
            is_moot: false,
            is_grave: false,
        }
    }

    /// A name that nobody has, with which to try an offer.
    fn free_name(&self) -> Name {
        let is_free = |name: &Name| {
            !self
                .view
                .seats
                .iter()
                .any(|seat| seat.name.matches(name.as_str()))
        };
        let mut names = (0_u32..).filter_map(|number| format!("Player {number}").parse().ok());
        names.find(is_free).expect("a table has few players")
    }

    pub(crate) fn name(&self, player: PlayerId) -> String {
        self.voice.player(self.view, player)
    }
}
