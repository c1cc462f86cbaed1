//! Exact equity by listing the ways to deal the hands.
//!
//! [`Runouts`] splits a deal's count into a part that sees only ranks, and a part for each suit
//! that sees only ranks and which cards are of that suit. Most deals share each part with many
//! others, so the parts are gathered first, with their weights added, and each is counted once.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::combo::Combo;
use super::runouts::Runouts;
use super::spot::choose;
use super::totals::{Tally, Totals, for_players, winners};
use super::{Progress, Spot};
use crate::{Card, CardSet};

/// Parts are counted and forgotten when this many have gathered, which bounds the memory used.
const MAX_PARTS: usize = 200_000;
/// The view that sees no suit. The views below it are the suits.
const RANKS_ONLY: usize = 4;

/// A hand as one view sees it, in 10 bits.
fn seen(hand: &Combo, view: usize) -> u16 {
    let code = |card: Card| (card.rank() as u16) << 1 | u16::from(card.suit() as usize == view);
    let [a, b] = hand.cards.map(code);
    a.max(b) << 5 | a.min(b)
}

/// How many of a hand's cards are of the suit, from what [`seen`] gave.
fn length(seen: u16) -> usize {
    usize::from((seen >> 5 & 1) + (seen & 1))
}

/// The first suit in which the board and the dead cards look as they do in `suit`.
fn first_alike(spot: &Spot, suit: usize) -> usize {
    let known = |suit| [spot.board, spot.dead].map(|cards| cards.ranks_in(suit));
    (0..suit)
        .find(|&other| known(other) == known(suit))
        .unwrap_or(suit)
}

/// The fewest cards of `suit` with which a hand can still make a flush.
fn length_needed(spot: &Spot, suit: usize) -> usize {
    5 - spot.to_come() - spot.board.ranks_in(suit).count_ones() as usize
}

fn listing_cost(spot: &Spot) -> f64 {
    50.0 * spot
        .players
        .iter()
        .map(|hands| hands.len() as f64)
        .product::<f64>()
}

/// A rough time for [`run`], in nanoseconds.
pub(super) fn cost(spot: &Spot) -> f64 {
    let (players, to_come) = (spot.players.len() as f64, spot.to_come());
    // The parts of a view in which nobody has more than `longest` cards of its suit.
    let parts = |view: usize, longest: usize| {
        let kinds = |hands: &Vec<Combo>| {
            let mut found = [false; 1 << 10];
            let codes = hands.iter().map(|hand| seen(hand, view));
            let new = |&code: &u16| !std::mem::replace(&mut found[usize::from(code)], true);
            codes
                .filter(|&code| length(code) <= longest)
                .filter(new)
                .count() as f64
        };
        spot.players.iter().map(kinds).product::<f64>()
    };
    let bags = |cards: usize| choose(12 + cards, cards);
    let mut count = parts(RANKS_ONLY, 0);
    let mut runouts = count * bags(to_come);
    for suit in (0..4).filter(|&suit| first_alike(spot, suit) == suit) {
        let needed = length_needed(spot, suit);
        for longest in needed..=2 {
            let shorter = longest
                .checked_sub(1)
                .map_or(0.0, |shorter| parts(suit, shorter));
            let these = parts(suit, longest) - shorter;
            let each = (0..=to_come.min(longest - needed))
                .map(|others| choose(11, to_come - others) * bags(others));
            count += these;
            runouts += these * each.sum::<f64>();
        }
    }
    // Parts that are forgotten and met again are counted again.
    let repeats = if count > MAX_PARTS as f64 { 2.0 } else { 1.0 };
    listing_cost(spot) + repeats * (count * (150.0 + 30.0 * players) + runouts * 3.0 * players)
}

pub(super) fn run(spot: &Spot, threads: usize, progress: &Progress) -> Totals {
    for_players!(spot.players.len(), count(spot, threads, progress))
}

fn count<const N: usize>(spot: &Spot, threads: usize, progress: &Progress) -> Totals {
    let mut counter = Counter::<N> {
        spot,
        threads,
        progress,
        order: spot.narrowest_first(),
        suits: [0, 1, 2, 3].map(|suit| (first_alike(spot, suit), length_needed(spot, suit))),
        deal: [CardSet::default(); N],
        places: HashMap::default(),
        parts: Vec::new(),
        totals: Totals::default(),
        reported: 0.0,
        listing_share: listing_cost(spot) / cost(spot),
    };
    counter.deal_from(
        0,
        &Partial {
            used: CardSet::default(),
            weight: 1.0,
            keys: [0; 5],
            longest: [0; 4],
        },
        0.0,
        1.0,
    );
    counter.count_parts(1.0);
    counter.totals
}

/// One of the deals that look alike in `view`, with the weight of them all.
struct Part<const N: usize> {
    deal: [CardSet; N],
    view: usize,
    weight: f64,
}

/// The hands dealt so far.
struct Partial {
    used: CardSet,
    weight: f64,
    /// What each view has [`seen`] of each hand.
    keys: [u128; 5],
    /// The most cards of each suit in one hand.
    longest: [usize; 4],
}

struct Counter<'a, const N: usize> {
    spot: &'a Spot,
    threads: usize,
    progress: &'a Progress,
    order: Vec<usize>,
    /// [`first_alike`] and [`length_needed`] for each suit.
    suits: [(usize, usize); 4],
    deal: [CardSet; N],
    places: HashMap<u128, usize, BuildHasherDefault<Fold>>,
    parts: Vec<Part<N>>,
    totals: Totals,
    /// How far the listing had come when parts were last counted, from 0 to 1.
    reported: f64,
    /// The share of the time that goes on listing deals.
    listing_share: f64,
}

impl<const N: usize> Counter<'_, N> {
    /// Lists the deals that extend `so_far`. They are the stretch of the whole list that begins at
    /// `start` and is `width` long.
    fn deal_from(&mut self, place: usize, so_far: &Partial, start: f64, width: f64) {
        if self.parts.len() >= MAX_PARTS {
            self.count_parts(start);
        } else if width > 1e-4 {
            self.progress
                .set(self.reported + (start - self.reported) * self.listing_share);
        }
        if self.progress.is_stopped() {
            return;
        }
        let player = self.order[place];
        let hands = &self.spot.players[player];
        let width = width / hands.len() as f64;
        for (index, hand) in hands.iter().enumerate() {
            if hand.set.meets(so_far.used) {
                continue;
            }
            self.deal[player] = hand.set;
            let codes = [0, 1, 2, 3, RANKS_ONLY].map(|view| seen(hand, view));
            let next = Partial {
                used: so_far.used | hand.set,
                weight: so_far.weight * hand.share(),
                keys: std::array::from_fn(|view| so_far.keys[view] << 10 | u128::from(codes[view])),
                longest: std::array::from_fn(|suit| so_far.longest[suit].max(length(codes[suit]))),
            };
            if place + 1 < N {
                self.deal_from(place + 1, &next, start + width * index as f64, width);
            } else {
                self.gather(&next);
            }
        }
    }

    fn gather(&mut self, deal: &Partial) {
        self.add_part(RANKS_ONLY, RANKS_ONLY, deal);
        for (suit, (alike, needed)) in self.suits.into_iter().enumerate() {
            if deal.longest[suit] >= needed {
                self.add_part(suit, alike, deal);
            }
        }
    }

    fn add_part(&mut self, view: usize, alike: usize, deal: &Partial) {
        let place = *self
            .places
            .entry(deal.keys[view] << 3 | alike as u128)
            .or_insert_with(|| {
                self.parts.push(Part {
                    deal: self.deal,
                    view,
                    weight: 0.0,
                });
                self.parts.len() - 1
            });
        self.parts[place].weight += deal.weight;
    }

    fn count_parts(&mut self, listed: f64) {
        let spot = self.spot;
        // About 100,000 runouts a task, so that a thread is started only for work that repays it.
        let tasks: Vec<_> = self
            .parts
            .chunks([4096, 2048, 1024, 128, 32, 8][spot.to_come()])
            .collect();
        let span = self.progress.fraction().max(self.reported)..listed;
        let counted = self
            .progress
            .run_tasks(self.threads, tasks.len(), span, |task| {
                let mut tally = Tally::new();
                tasks[task]
                    .iter()
                    .for_each(|part| part.count(spot, &mut tally));
                tally.totals(N)
            });
        self.totals = counted.into_iter().fold(self.totals, Totals::add);
        self.reported = listed;
        self.parts.clear();
        self.places.clear();
    }
}

impl<const N: usize> Part<N> {
    fn count(&self, spot: &Spot, tally: &mut Tally) {
        let runouts = Runouts::new(self.deal, spot.board, spot.dead);
        if self.view == RANKS_ONLY {
            runouts.ignoring_flushes(|strengths, ways| {
                tally.add(winners(strengths), self.weight * f64::from(ways));
            });
        } else {
            runouts.flushes(self.view, |plain, real, ways| {
                let (counted, true_winners) = (winners(plain), winners(real));
                if counted != true_winners {
                    tally.add(counted, -self.weight * f64::from(ways));
                    tally.add(true_winners, self.weight * f64::from(ways));
                }
            });
        }
    }
}

/// A multiply-and-fold hash. The keys are made here, so they need no defence against collisions.
#[derive(Default)]
struct Fold(u64);

impl Hasher for Fold {
    fn write(&mut self, bytes: &[u8]) {
        bytes
            .iter()
            .for_each(|&byte| self.write_u128(u128::from(self.0) << 8 | u128::from(byte)));
    }

    fn write_u128(&mut self, key: u128) {
        let low = u128::from(key as u64 ^ 0x243f_6a88_85a3_08d3);
        let product = low * u128::from((key >> 64) as u64 ^ 0x9e37_79b9_7f4a_7c15);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
