//! Whether ranges can all be dealt at once, and if not, whose are at fault.

use std::collections::HashSet;

use super::EquityError;
use super::combo::Combo;
use crate::CardSet;

/// The most partial deals that one search tries: a few tens of milliseconds.
const MAX_STEPS: usize = 200_000;

pub(super) fn check(players: &[Vec<Combo>], deck: CardSet) -> Result<(), EquityError> {
    let search = |among: &[usize]| {
        Search::new(
            among.iter().map(|&player| &players[player][..]).collect(),
            deck,
        )
        .find_deal()
    };
    let mut blamed: Vec<usize> = (0..players.len()).collect();
    match search(&blamed) {
        Some(true) => return Ok(()),
        Some(false) => {}
        None => return Err(EquityError::NoDealFound),
    }
    for player in (0..players.len()).rev() {
        let others: Vec<usize> = blamed
            .iter()
            .copied()
            .filter(|&other| other != player)
            .collect();
        if search(&others) == Some(false) {
            blamed = others;
        }
    }
    Err(EquityError::CannotCoexist(blamed))
}

/// Cards that ranges are likely to compete for.
struct Pool {
    cards: CardSet,
    /// The fewest of them needed by the players from each place in the search onwards.
    needed: Vec<usize>,
}

struct Search<'a> {
    players: Vec<&'a [Combo]>,
    deck: CardSet,
    /// Counting these settles cases such as five players who each need an ace, on which plain
    /// backtracking would try a billion deals.
    pools: Vec<Pool>,
    dead_ends: HashSet<CardSet>,
    steps: usize,
}

impl<'a> Search<'a> {
    fn new(mut players: Vec<&'a [Combo]>, deck: CardSet) -> Search<'a> {
        players.sort_by_key(|hands| hands.len());
        Search {
            players,
            deck,
            pools: Vec::new(),
            dead_ends: HashSet::new(),
            steps: 0,
        }
    }

    /// `None` if the search ran out of steps.
    fn find_deal(&mut self) -> Option<bool> {
        let first_fit = self
            .players
            .iter()
            .try_fold(CardSet::default(), |used, hands| {
                hands
                    .iter()
                    .find(|hand| !hand.set.meets(used))
                    .map(|hand| used | hand.set)
            });
        if first_fit.is_some() {
            return Some(true);
        }
        self.pools = self
            .contested_cards()
            .map(|cards| self.pool(cards))
            .collect();
        self.deal_from(0, self.deck)
    }

    /// Each rank, each rank with those above it, each suit, and each player's cards.
    fn contested_cards(&self) -> impl Iterator<Item = CardSet> {
        let in_every_suit = |ranks: u64| CardSet((ranks & 0x1fff) * 0x0001_0001_0001_0001);
        let ranks = (0..13)
            .flat_map(|rank| [1 << rank, u64::MAX << rank])
            .map(in_every_suit);
        let suits = (0..4).map(|suit| CardSet(0x1fff << (16 * suit)));
        let used = |hands: &&[Combo]| hands.iter().fold(CardSet::default(), |all, h| all | h.set);
        ranks.chain(suits).chain(self.players.iter().map(used))
    }

    fn pool(&self, cards: CardSet) -> Pool {
        let mut needed = vec![0; self.players.len() + 1];
        for (place, hands) in self.players.iter().enumerate().rev() {
            let fewest = hands.iter().map(|hand| (hand.set & cards).len()).min();
            needed[place] = needed[place + 1] + fewest.unwrap_or(0);
        }
        Pool { cards, needed }
    }

    fn deal_from(&mut self, place: usize, deck: CardSet) -> Option<bool> {
        let Some(&hands) = self.players.get(place) else {
            return Some(true);
        };
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return None;
        }
        let short = |pool: &Pool| (pool.cards & deck).len() < pool.needed[place];
        if self.pools.iter().any(short) || !self.dead_ends.insert(deck) {
            return Some(false);
        }
        for hand in hands.iter().filter(|hand| !hand.set.meets(!deck)) {
            if self.deal_from(place + 1, deck - hand.set)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
