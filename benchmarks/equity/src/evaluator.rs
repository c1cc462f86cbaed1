//! Ranking seven cards. Every evaluator adds them one at a time, by its quickest interface.

use std::hint::black_box;

use pokar_cards::Holding;
use rs_poker::core::SevenCardAccum;

use crate::{Outcome, time};

const ALL_HANDS: usize = 133_784_560;
const RANDOM_HANDS: usize = 1 << 20;
const PASSES: usize = 32;
const ROUNDS: usize = 15;
/// The loops count the hands that beat this one, so that no work can be left out.
const RIVAL: [u8; 7] = [51, 50, 0, 5, 10, 23, 28];

trait Evaluator: Copy + Default {
    const NAME: &str;
    /// A card as it is kept in memory: a byte or two.
    type Card: Copy + Sync;
    type Rank: Copy + Ord;
    /// The card numbered `4 * rank + suit`.
    fn card(index: u8) -> Self::Card;
    fn with(self, card: Self::Card) -> Self;
    fn strength(self) -> Self::Rank;
}

/// A peer's table of cards, repeated so that any byte is an index. That spares it a bounds check.
const fn for_any_byte<T: Copy>(cards: [T; 52]) -> [T; 256] {
    let (mut table, mut index) = ([cards[0]; 256], 0);
    while index < 52 {
        table[index] = cards[index];
        index += 1;
    }
    table
}

impl Evaluator for Holding {
    const NAME: &str = "pokar";
    type Card = pokar_cards::Card;
    type Rank = pokar_cards::HandRank;
    fn card(index: u8) -> Self::Card {
        Self::Card::from_index(index).unwrap()
    }
    fn with(self, card: Self::Card) -> Self {
        self + card
    }
    fn strength(self) -> Self::Rank {
        self.rank()
    }
}

impl Evaluator for pokers::Hand {
    const NAME: &str = "pokers";
    type Card = u8;
    type Rank = u16;
    fn card(index: u8) -> u8 {
        index
    }
    fn with(self, card: u8) -> Self {
        static CARDS: [pokers::Hand; 256] = for_any_byte(pokers::CARDS);
        self + CARDS[usize::from(card)]
    }
    fn strength(self) -> u16 {
        self.evaluate()
    }
}

impl Evaluator for aya_poker::base::Hand {
    const NAME: &str = "aya_poker";
    type Card = u8;
    type Rank = aya_poker::PokerHandRank;
    fn card(index: u8) -> u8 {
        index
    }
    fn with(mut self, card: u8) -> Self {
        static CARDS: [aya_poker::base::Card; 256] = for_any_byte(aya_poker::base::CARDS);
        self.insert_unchecked(&CARDS[usize::from(card)]);
        self
    }
    fn strength(self) -> Self::Rank {
        aya_poker::poker_rank(&self)
    }
}

impl Evaluator for SevenCardAccum {
    const NAME: &str = "rs_poker";
    type Card = rs_poker::core::Card;
    type Rank = rs_poker::core::Rank;
    fn card(index: u8) -> Self::Card {
        Self::Card::new((index / 4).into(), (index % 4).into())
    }
    fn with(self, card: Self::Card) -> Self {
        self + card
    }
    fn strength(self) -> Self::Rank {
        self.rank()
    }
}

#[inline(always)]
fn rank<E: Evaluator>(hand: &[E::Card; 7]) -> E::Rank {
    hand.iter().copied().fold(E::default(), E::with).strength()
}

/// Every hand whose highest card is in this thread's part of the deck.
#[inline(never)]
fn in_order<E: Evaluator>(part: usize, parts: usize) -> u64 {
    let deck: [E::Card; 52] = black_box(std::array::from_fn(|index| E::card(index as u8)));
    let (rival, mut sum) = (rank::<E>(&black_box(RIVAL.map(E::card))), 0);
    let more = |hand: E, below: usize| {
        (deck[..below].iter().enumerate()).map(move |(i, &card)| (hand.with(card), i))
    };
    for (hand, a) in more(E::default(), 52).skip(part).step_by(parts) {
        for (hand, b) in more(hand, a) {
            for (hand, c) in more(hand, b) {
                for (hand, d) in more(hand, c) {
                    for (hand, e) in more(hand, d) {
                        for (hand, f) in more(hand, e) {
                            for (hand, _) in more(hand, f) {
                                sum += u64::from(hand.strength() > rival);
                            }
                        }
                    }
                }
            }
        }
    }
    sum
}

#[inline(never)]
fn at_random<E: Evaluator>(hands: &[[E::Card; 7]]) -> u64 {
    let (rival, mut sum) = (rank::<E>(&black_box(RIVAL.map(E::card))), 0);
    for _ in 0..PASSES {
        for hand in black_box(hands) {
            sum += u64::from(rank::<E>(hand) > rival);
        }
    }
    sum
}

/// Millions of hands a second, in order and at random.
fn speeds<E: Evaluator>(hands: &[[u8; 7]], threads: usize) -> [f64; 2] {
    let hands: Vec<_> = hands.iter().map(|hand| hand.map(E::card)).collect();
    let speed = |count: usize, work: &(dyn Fn(usize) -> u64 + Sync)| {
        let all = || {
            std::thread::scope(|scope| {
                for part in 0..threads {
                    scope.spawn(move || black_box(work(part)));
                }
            })
        };
        count as f64 / time(threads, all).1 / 1e3
    };
    [
        speed(ALL_HANDS, &|part| in_order::<E>(part, threads)),
        speed(RANDOM_HANDS * PASSES * threads, &|_| at_random::<E>(&hands)),
    ]
}

/// Checks that a peer orders each hand and the next as we do.
fn agree<E: Evaluator>(hands: &[[u8; 7]]) -> Outcome {
    fn order<E: Evaluator>(pair: &[[u8; 7]]) -> std::cmp::Ordering {
        rank::<E>(&pair[0].map(E::card)).cmp(&rank::<E>(&pair[1].map(E::card)))
    }
    match hands
        .windows(2)
        .find(|pair| order::<E>(pair) != order::<Holding>(pair))
    {
        Some(pair) => Err(format!("{} orders {pair:?} otherwise", E::NAME).into()),
        None => Ok(()),
    }
}

pub fn run(threads: [usize; 2]) -> Outcome {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut deck: Vec<u8> = (0..52).collect();
    let mut deal = |_| {
        rng.shuffle(&mut deck);
        std::array::from_fn(|place| deck[place])
    };
    let hands: Vec<[u8; 7]> = (0..RANDOM_HANDS).map(&mut deal).collect();
    type Aya = aya_poker::base::Hand;
    agree::<pokers::Hand>(&hands)?;
    agree::<Aya>(&hands)?;
    agree::<SevenCardAccum>(&hands)?;

    for threads in threads {
        println!("\nSeven-card hands, {threads} thread(s), in millions a second");
        println!("{:>9} {:>9}", "in order", "at random");
        let names = [
            Holding::NAME,
            pokers::Hand::NAME,
            Aya::NAME,
            SevenCardAccum::NAME,
        ];
        let runs = [
            speeds::<Holding>,
            speeds::<pokers::Hand>,
            speeds::<Aya>,
            speeds::<SevenCardAccum>,
        ];
        // Taking turns spreads any slow spell of the machine over all four.
        let mut fastest = [[0.0f64; 2]; 4];
        for _ in 0..ROUNDS {
            for (fastest, run) in fastest.iter_mut().zip(runs) {
                let speeds = run(&hands, threads);
                *fastest = [0, 1].map(|i| fastest[i].max(speeds[i]));
            }
        }
        for (name, [ordered, random]) in names.iter().zip(fastest) {
            println!("{ordered:9.0} {random:9.0}  {name}");
        }
    }
    Ok(())
}
