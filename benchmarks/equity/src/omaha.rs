//! Ranking Omaha hands, and counting an all-in. Each evaluator is given its own plain sets of cards,
//! and nothing that it has worked out is kept from one hand to the next.

use std::cmp::Ordering;
use std::hint::black_box;

use openpql_prelude::{Card64, HandRating, eval_omaha};
use pokar_cards::{Card, CardSet, Method, Options, Progress, Variant, VariantSpot, parse_cards};
use rs_poker::core::{CardBitSet, Rankable};

use crate::{Outcome, best, time};

const HANDS: usize = 1 << 19;
const ROUNDS: usize = 9;
const ALL_INS: [[&str; 2]; 3] = [
    ["AhKhQdJd", "9s9c8s7c"],
    ["AsAhKsKh", "JdTd9c8c"],
    ["AcAd7h2s", "KcQdJhTs"],
];

/// Five cards from which a player's are taken, and then a board.
type Deal = [u8; 10];

trait Evaluator: Copy + Default {
    const NAME: &str;
    type Rank: Ord;
    fn none() -> Self {
        Self::default()
    }
    /// With the card numbered `4 * rank + suit`.
    fn with(self, card: u8) -> Self;
    fn rank(self, board: Self) -> Self::Rank;

    fn of(cards: &[u8]) -> Self {
        cards.iter().copied().fold(Self::none(), Self::with)
    }
}

impl Evaluator for CardSet {
    const NAME: &str = "pokar";
    type Rank = pokar_cards::HandRank;
    fn with(self, card: u8) -> Self {
        self | Card::from_index(card).unwrap().into()
    }
    fn rank(self, board: Self) -> Self::Rank {
        Variant::Omaha.high(self, board)
    }
}

impl Evaluator for Card64 {
    const NAME: &str = "openpql-prelude";
    type Rank = HandRating;
    fn with(self, card: u8) -> Self {
        self | Self::from(openpql_prelude::Card::all::<false>()[usize::from(card)])
    }
    fn rank(self, board: Self) -> HandRating {
        eval_omaha(self, board)
    }
}

impl Evaluator for aya_poker::base::Hand {
    const NAME: &str = "aya_poker";
    type Rank = aya_poker::PokerHandRank;
    fn with(mut self, card: u8) -> Self {
        self.insert_unchecked(&aya_poker::base::CARDS[usize::from(card)]);
        self
    }
    fn rank(self, board: Self) -> Self::Rank {
        aya_poker::omaha_rank(&self, &board)
    }
}

impl Evaluator for CardBitSet {
    const NAME: &str = "rs_poker";
    type Rank = rs_poker::core::Rank;
    /// Its default is the whole deck.
    fn none() -> Self {
        Self::new()
    }
    fn with(self, card: u8) -> Self {
        self | rs_poker::core::Card::new((card / 4).into(), (card % 4).into())
    }
    fn rank(self, board: Self) -> Self::Rank {
        let hand = rs_poker::omaha::OmahaHand::new(self, board);
        hand.unwrap().rank()
    }
}

/// How each hand compares with the one before it, and the time that ranking them took, in ms.
fn rank_all<E: Evaluator>(deals: &[Deal], held: usize) -> (Vec<Ordering>, f64) {
    let sets = |deal: &Deal| (E::of(&deal[..held]), E::of(&deal[5..]));
    let hands: Vec<(E, E)> = deals.iter().map(sets).collect();
    let mut ranks = Vec::with_capacity(hands.len());
    let all = black_box(&hands).iter();
    let (_, ms) = time(1, || {
        ranks.extend(all.map(|&(hole, board)| hole.rank(board)))
    });
    (
        ranks.windows(2).map(|two| two[0].cmp(&two[1])).collect(),
        ms,
    )
}

/// The first hand's equity, from a plain loop over every board.
fn all_in<E: Evaluator>(hands: &[Vec<Card>]) -> f64 {
    fn halves<E: Evaluator>(hands: [E; 2], deck: &[u8], board: E, more: usize) -> u64 {
        let each = deck.iter().enumerate().map(|(place, &card)| {
            let board = board.with(card);
            match more {
                1 => (hands[0].rank(board).cmp(&hands[1].rank(board)) as i64 + 1) as u64,
                _ => halves(hands, &deck[..place], board, more - 1),
            }
        });
        each.sum()
    }
    const BOARDS: f64 = 1_086_008.0;
    let numbers = |hand: &Vec<Card>| Vec::from_iter(hand.iter().map(|card| card.index()));
    let held: Vec<u8> = hands.iter().flat_map(numbers).collect();
    let deck: Vec<u8> = (0..52).filter(|card| !held.contains(card)).collect();
    let hands = [E::of(&held[..4]), E::of(&held[4..])];
    halves(hands, &deck, E::none(), 5) as f64 / 2.0 / BOARDS
}

struct Entry {
    name: &'static str,
    rank_all: fn(&[Deal], usize) -> (Vec<Ordering>, f64),
    all_in: fn(&[Vec<Card>]) -> f64,
}

const fn entry<E: Evaluator>() -> Entry {
    Entry {
        name: E::NAME,
        rank_all: rank_all::<E>,
        all_in: all_in::<E>,
    }
}

const ENTRIES: [Entry; 4] = [
    entry::<CardSet>(),
    entry::<Card64>(),
    entry::<aya_poker::base::Hand>(),
    entry::<CardBitSet>(),
];

fn ranking(deals: &[Deal], held: usize) {
    println!("\nOmaha hands of {held} cards at random, one thread");
    println!("{:>10} {:>6} {:>9}", "millions/s", "ratio", "disagree");
    let expected = (ENTRIES[0].rank_all)(deals, held).0;
    // Taking turns spreads any slow spell of the machine over all four.
    let mut results = [(f64::MAX, 0); 4];
    for _ in 0..ROUNDS {
        for (result, entry) in results.iter_mut().zip(&ENTRIES) {
            let (order, ms) = (entry.rank_all)(deals, held);
            let differences = order.iter().zip(&expected).filter(|(a, b)| a != b);
            *result = (result.0.min(ms), differences.count());
        }
    }
    for ((ms, differences), Entry { name, .. }) in results.iter().zip(&ENTRIES) {
        let (speed, ratio) = (HANDS as f64 / ms / 1e3, ms / results[0].0);
        println!("{speed:10.1} {ratio:6.1} {differences:9}  {name}");
    }
}

pub fn run() -> Outcome {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut deck: Vec<u8> = (0..52).collect();
    let deal = |_| {
        rng.shuffle(&mut deck);
        std::array::from_fn(|place| deck[place])
    };
    let deals: Vec<Deal> = (0..HANDS).map(deal).collect();
    ranking(&deals, 4);
    ranking(&deals, 5);

    let options = Options {
        method: Method::Exact,
        ..Options::default()
    };
    for names in ALL_INS {
        println!("\n{} against {}, exactly, one thread", names[0], names[1]);
        println!("{:>8} {:>6} {:>10}", "ms", "ratio", "equity");
        let hands = [parse_cards(names[0])?, parse_cards(names[1])?];
        let (result, our_ms) = best(1, || {
            VariantSpot::new(Variant::Omaha, &hands, &[], &[])?
                .equity(&options, &Progress::default())
        });
        let equity = result?.players[0].equity;
        println!("{our_ms:8.2} {:6.1} {equity:10.8}  pokar", 1.0);
        for Entry { name, all_in, .. } in &ENTRIES {
            let (equity, ms) = best(1, || all_in(&hands));
            let ratio = ms / our_ms;
            println!("{ms:8.2} {ratio:6.1} {equity:10.8}  a loop over {name}");
        }
    }
    Ok(())
}
