//! Statistics on players, counted from the hands that they played.
//!
//! ```
//! use pokar_coach::stats::{Played, Statistics};
//! use pokar_rules::{Action, Hand, Setup};
//!
//! let mut hand = Hand::new(Setup::with_blinds(&[100, 100], 1, 2))?;
//! hand.act(1, Action::RaiseTo(6))?;
//! hand.act(0, Action::Fold)?;
//!
//! let mut statistics = Statistics::default();
//! statistics.add(&Played::new(&hand, &["Ann", "Bo"]));
//! let bo = &statistics.players()[1];
//! assert_eq!((bo.pfr.share(), bo.bb_per_100()), (Some(1.0), Some(100.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod count;
mod player;
mod style;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use pokar_rules::{Chips, GameType, Hand, Phase};

pub use player::{PlayerStats, Rate};
pub use style::Style;

/// A longer wait between two of a player's hands is a break, and no part of their time at play.
const BREAK_MS: u64 = 15 * 60 * 1000;

/// One hand to be counted. Lists are by position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played<'a> {
    hand: &'a Hand,
    names: &'a [&'a str],
    /// The stacks that the hand left. Without them it counts toward no player's winnings.
    pub stacks: Option<Vec<Chips>>,
    /// When it was dealt, in milliseconds since 1970.
    pub dealt_ms: Option<u64>,
}

impl<'a> Played<'a> {
    /// A hand with no time, which may be unfinished. A player with no name is known by position:
    /// `p1`, `p2` and so on.
    pub fn new(hand: &'a Hand, names: &'a [&'a str]) -> Played<'a> {
        Played {
            hand,
            names,
            stacks: (hand.phase() == Phase::Over).then(|| hand.stacks()),
            dealt_ms: None,
        }
    }

    /// Which game it was.
    pub fn game(&self) -> GameType {
        self.hand.terms().game
    }
}

/// Every player's counts so far. Hands may come in any order, and from any stakes.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    /// Each player's counts, and when each of their timed hands was dealt.
    players: Vec<(PlayerStats, Vec<u64>)>,
    places: HashMap<Key, usize>,
    hands: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    /// A name in lower case, since people do not type one the same way every night.
    AnyCase(String),
    /// A spelling that has sat at one table with another case of the same name.
    Exact(String),
}

impl Statistics {
    /// Counts one hand.
    pub fn add(&mut self, played: &Played) {
        let places = self.seat(played);
        for (position, part) in count::parts(played).iter().enumerate() {
            let (player, times) = &mut self.players[places[position]];
            player.absorb(part);
            times.extend(played.dealt_ms);
        }
        self.hands += 1;
    }

    /// How many hands have been counted.
    pub fn hands(&self) -> u64 {
        self.hands
    }

    /// The players, those with the most hands first, and then by name.
    pub fn players(&self) -> Vec<PlayerStats> {
        let mut players: Vec<PlayerStats> = self.players.iter().map(with_pace).collect();
        players.sort_by_cached_key(|p| (std::cmp::Reverse(p.hands), p.name.to_lowercase()));
        players
    }

    /// Each position's place in `players`.
    fn seat(&mut self, played: &Played) -> Vec<usize> {
        let name = |position: usize| match played.names.get(position) {
            Some(name) if !name.is_empty() => (*name).to_owned(),
            _ => format!("p{}", position + 1),
        };
        let names: Vec<String> = (0..played.hand.players().len()).map(name).collect();
        let mut places: Vec<usize> = names.iter().map(|name| self.place_of(name)).collect();
        for (position, name) in names.iter().enumerate() {
            let place = places[position];
            let is_shared = (0..names.len()).any(|p| places[p] == place && names[p] != *name);
            if is_shared && self.players[place].0.name != *name {
                places[position] = self.place_or_new(Key::Exact(name.clone()), name);
            }
        }
        places
    }

    fn place_of(&mut self, name: &str) -> usize {
        match self.places.get(&Key::Exact(name.to_owned())) {
            Some(&place) => place,
            None => self.place_or_new(Key::AnyCase(name.to_lowercase()), name),
        }
    }

    fn place_or_new(&mut self, key: Key, name: &str) -> usize {
        *self.places.entry(key).or_insert_with(|| {
            let mut player = PlayerStats::default();
            name.clone_into(&mut player.name);
            self.players.push((player, Vec::new()));
            self.players.len() - 1
        })
    }
}

/// Times each hand from its deal to the player's next.
fn with_pace((player, times): &(PlayerStats, Vec<u64>)) -> PlayerStats {
    let (mut player, mut times) = (player.clone(), times.clone());
    times.sort_unstable();
    let gaps = times.windows(2).map(|pair| pair[1] - pair[0]);
    for gap in gaps.filter(|&gap| gap <= BREAK_MS) {
        player.timed_hands += 1;
        player.timed_ms += gap;
    }
    player
}
