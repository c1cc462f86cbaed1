//! Statistics from a night, for the command line and the screens alike.

use std::collections::{BTreeMap, HashMap};

use pokar_coach::stats::{Played, PlayerStats, Rate, Statistics};
use pokar_table::{GameType, Name, Night};

use crate::season::Archive;
use crate::words;

/// Hands being counted: all of them, or those of some games.
#[derive(Default)]
#[non_exhaustive]
pub struct Count {
    /// The figures of the hands that are wanted.
    pub statistics: Statistics,
    /// How many hands of each game were met, wanted or not.
    pub games: BTreeMap<GameType, u64>,
    /// With none, all are wanted.
    wanted: Vec<GameType>,
}

impl Count {
    /// A count of these games alone or, with none, of all.
    pub fn of(wanted: impl IntoIterator<Item = GameType>) -> Self {
        Self {
            wanted: wanted.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Counts one hand.
    pub fn add(&mut self, played: &Played) {
        let game = played.game();
        *self.games.entry(game).or_default() += 1;
        if self.wanted.is_empty() || self.wanted.contains(&game) {
            self.statistics.add(played);
        }
    }

    /// Counts a night's finished hands.
    pub fn add_night(&mut self, night: &Night) {
        self.add_as(night, |name| name);
    }

    /// The same for one of the saved nights, with each player under the name that the season gives them.
    pub fn add_saved_night(&mut self, night: &Night, archive: &Archive) {
        let players = night.players();
        let pair = |name| {
            (
                Name::as_str(name),
                archive.counted_as(name, &players).as_str(),
            )
        };
        let names: HashMap<&str, &str> = players.iter().map(pair).collect();
        self.add_as(night, |name| names.get(name).unwrap_or(&name));
    }

    fn add_as<'a>(&mut self, night: &'a Night, call: impl Fn(&'a str) -> &'a str) {
        for finished in night.finished_hands() {
            let names: Vec<&str> = finished.names.iter().map(|name| call(name)).collect();
            let mut played = Played::new(finished.hand, &names);
            played.stacks = Some(finished.stacks.to_vec());
            played.dealt_ms = Some(finished.dealt_ms);
            self.add(&played);
        }
    }

    /// The games to choose between, if there were several: each with its name and its hands.
    pub fn choices(&self) -> Vec<(GameType, String, String)> {
        let choice = |(&game, &hands): (&GameType, &u64)| {
            (
                game,
                words::sentence(&game.to_string()),
                words::count(hands, "hand"),
            )
        };
        let games = self.games.iter().filter(|_| self.games.len() > 1);
        games.map(choice).collect()
    }
}

/// What the figures mean.
pub const KEY: [&str; 5] = [
    "n is the number of hands or chances that a figure rests on. Over a few hundred hands, bb/100 is mostly luck.",
    "VPIP is a call or a raise before the flop, and PFR a raise. A 3-bet raises the first raise.",
    "Aggression is bets and raises for each call, after the flop.",
    "Showdowns are of the flops seen.",
    "bb/100 is big blinds won in 100 hands.",
];

/// A figure's title, and how to write it with its sample size.
pub type Column = (&'static str, fn(&PlayerStats) -> (String, u64));

/// The figures of how a player plays.
pub const PLAY: [Column; 4] = [
    ("VPIP", |p| percent(p.vpip)),
    ("PFR", |p| percent(p.pfr)),
    ("3-bet", |p| percent(p.three_bet)),
    ("Aggression", |p| match p.aggression() {
        None if p.bets > 0 => ("∞".into(), p.bets),
        factor => (figure(factor, |f| format!("{f:.1}")), p.bets + p.calls),
    }),
];

/// The figures of how it goes for them.
pub const RESULTS: [Column; 4] = [
    ("Showdowns", |p| percent(p.showdowns)),
    ("Won there", |p| percent(p.showdowns_won)),
    ("bb/100", |p| {
        let rate = figure(p.bb_per_100(), |rate| format!("{rate:+.1}"));
        (rate, p.finished_hands)
    }),
    ("Hands an hour", |p| {
        let pace = figure(p.hands_per_hour(), |pace| format!("{pace:.0}"));
        (pace, p.timed_hands)
    }),
];

fn figure(value: Option<f64>, write: fn(f64) -> String) -> String {
    value.map_or_else(|| "-".into(), write)
}

fn percent(rate: Rate) -> (String, u64) {
    let share = figure(rate.share(), |share| format!("{:.0}%", 100.0 * share));
    (share, rate.chances)
}
