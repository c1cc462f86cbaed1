//! Practice: one player against the coach's opponents.
//!
//! [`PracticeTable`] has the deck and the rules. This module plays the opponents' turns, one at a
//! time, so that the caller sets the pace.

mod style;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use anyhow::ensure;
use pokar_coach::Situation;
use pokar_table::{
    Card, Command, Due, Mark, Move, Name, Night, PlayerId, PracticeTable, Refusal, Settings, View,
};

use self::style::Opponent;
pub use self::style::Style;
use crate::coaching::Memory;

/// The style that gives each opponent another of the built-in profiles.
pub const MIXED: &str = "mixed";
/// How many opponents a practice can have.
pub const OPPONENTS: RangeInclusive<usize> = 1..=8;
/// How many it has unless the player says.
pub const USUAL_OPPONENTS: usize = 3;
/// How they play unless the player says.
pub const USUAL_STYLE: &str = "coach";
/// What a player who gives no name is called. The table's sentences would not agree with "You".
pub const USUAL_NAME: &str = "Hero";

/// What a practice starts from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The one person at the table.
    pub player: Name,
    /// How many the program plays, within [`OPPONENTS`].
    pub opponents: usize,
    /// From [`Style::open`].
    pub styles: Vec<Style>,
    /// Hints are on whatever these say.
    pub settings: Settings,
    /// Fixes the cards, the opponents' styles and their luck.
    pub seed: u64,
}

impl Setup {
    /// A practice with the usual settings, and new cards.
    pub fn new(player: Name, opponents: usize, styles: Vec<Style>) -> Self {
        Self {
            player,
            opponents,
            styles,
            settings: Settings::default(),
            seed: fastrand::u64(..),
        }
    }
}

/// A practice in play. Times are in milliseconds since 1970.
pub(crate) struct Practice {
    table: PracticeTable,
    /// Clockwise from the player.
    opponents: Vec<Opponent>,
    /// What the opponents have seen.
    memory: Memory,
    random: fastrand::Rng,
    /// Seeds the opponents' choices in this hand, so that the same move after an undo gets the
    /// same replies.
    hand_seed: u64,
}

impl Practice {
    pub(crate) fn new(setup: &Setup, now: u64) -> anyhow::Result<Self> {
        let (least, most) = OPPONENTS.into_inner();
        ensure!(
            OPPONENTS.contains(&setup.opponents),
            "a practice has {least} to {most} opponents"
        );
        let mut random = fastrand::Rng::with_seed(setup.seed);
        let deck_seed = random.u64(..);
        let opponents = style::line_up(&setup.player, setup.opponents, &setup.styles, &mut random)?;
        let names: Vec<Name> = opponents.iter().map(|seat| seat.name.clone()).collect();
        let mut settings = setup.settings.clone();
        settings.hints = true;
        Ok(Self {
            table: PracticeTable::new(&settings, &setup.player, &names, deck_seed, now)?,
            opponents,
            memory: Memory::default(),
            random,
            hand_seed: 0,
        })
    }

    pub(crate) fn night(&self) -> &Night {
        self.table.night()
    }

    pub(crate) fn view(&self, now: u64) -> View {
        self.table.view(now)
    }

    /// Each opponent's name and style.
    pub(crate) fn styles(&self) -> impl Iterator<Item = (&Name, &str)> {
        (self.opponents.iter()).map(|seat| (&seat.name, seat.style.as_str()))
    }

    /// Takes a command of the player.
    pub(crate) fn play(&mut self, command: &Command, seen: Mark, now: u64) -> Result<(), Refusal> {
        self.table.play(command, seen, now)?;
        if *command == Command::Deal {
            self.hand_seed = self.random.u64(..);
        }
        Ok(())
    }

    /// The next step that is not the player's to take.
    pub(crate) fn due(&self) -> Option<Due> {
        self.table.due()
    }

    /// Takes that step.
    pub(crate) fn advance(&mut self, now: u64) -> Result<(), Refusal> {
        let mut choose = |night: &Night, player: PlayerId, hole: [Card; 2]| {
            let latest = night.latest_hand()?;
            let name = latest.names[latest.position(player)?];
            let mut opponents = self.opponents.iter();
            let opponent = opponents.find(|seat| seat.name.as_str() == name)?;
            let turn = latest.hand.plays().len() as u64;
            let mut random = fastrand::Rng::with_seed(self.hand_seed.wrapping_add(turn));
            let seed = random.u64(..);
            let notes = self.memory.recall(night);
            let situation = Situation::new(latest.hand, hole, notes, &latest.names, seed);
            let advice = opponent.advisor.advise(&situation.ok()?);
            Some(Move::from(advice.pick(&mut random)))
        };
        self.table.advance(now, |night, player, hole| {
            choose(night, player, hole).expect("an opponent's turn comes with its board dealt")
        })
    }
}
