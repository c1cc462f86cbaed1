//! One board, the hands that are played on it, and the buckets of hands that are played alike.

use std::sync::LazyLock;

use pokar_cards::{Card, Rank, StartingHand};

use crate::chart::place;
use crate::dice::Deck;
use crate::reading::{Odds, SLOTS, Standing, Survey, Texture, Weights, slot};

/// Each player has every hand that so many cards make. No card is in both lots, so any two hands can
/// meet, and over many deals the hands block each other just as they do in a real deck.
const LOT: usize = 23;
pub(super) const HELD: usize = LOT * (LOT - 1) / 2;
/// The buckets of the river, weakest first. Two hands in one of them tie.
pub(super) const RANKS: usize = 28;
/// Before the river, a bucket is a grade of strength and a kind of draw.
const GRADES: usize = 14;
const DRAWS: usize = 6;
pub(super) const BUCKETS: [usize; 3] = [GRADES * DRAWS, GRADES * DRAWS, RANKS];
pub(super) const TEXTURES: usize = 4 * 2 * 4 * 3 * 4;

/// The range that strength is measured against. It has more of the better hands, as those who see a flop do.
static TYPICAL: LazyLock<Weights> = LazyLock::new(|| {
    let mut weights = [0.0; SLOTS];
    for (better, cards) in StartingHand::best_first()
        .flat_map(StartingHand::combos)
        .enumerate()
    {
        let share = better as f32 / SLOTS as f32;
        weights[slot(cards)] = 1.0 / (1.0 + 16.0 * share * share);
    }
    weights
});

pub(super) struct Deal {
    /// The board's ranks, counted from the ace down.
    pub ranks: [usize; 5],
    /// Each player's starting hands.
    pub hands: [[usize; HELD]; 2],
    /// By street, and then as `hands`.
    pub buckets: [[[usize; HELD]; 2]; 3],
    pub textures: [usize; 3],
}

impl Deal {
    pub(super) fn new(seed: u64) -> Self {
        let mut deck = Deck::without([], seed);
        let board = [(); 5].map(|()| deck.draw());
        let holes = [(); 2].map(|()| {
            let lot = [(); LOT].map(|()| deck.draw());
            let mut pairs = (0..LOT).flat_map(|a| (0..a).map(move |b| [lot[a], lot[b]]));
            [(); HELD].map(|()| pairs.next().expect("that is how many there are"))
        });
        let buckets = |cards: usize| {
            let (survey, mut buckets) = (Survey::of(&board[..cards]), [0; SLOTS]);
            for (held, odds) in survey
                .holdings
                .iter()
                .zip(survey.odds([&*TYPICAL].into_iter()))
            {
                buckets[usize::from(held.slot)] = match cards {
                    5 => grade(odds.ahead, RANKS),
                    _ => grade(odds.ahead, GRADES) * DRAWS + draw(held, odds),
                };
            }
            holes.map(|holes| holes.map(|hole| buckets[slot(hole)]))
        };
        Self {
            ranks: board.map(|card| 12 - card.rank() as usize),
            hands: holes.map(|holes| holes.map(place)),
            buckets: [3, 4, 5].map(buckets),
            textures: [3, 4, 5].map(|cards| texture(&board[..cards])),
        }
    }
}

/// The grades are finer at the top, where the large pots are played.
fn grade(ahead: f32, grades: usize) -> usize {
    let stretched = 0.6 * ahead + 0.4 * (1.0 - (1.0 - ahead).max(0.0).sqrt().sqrt());
    ((stretched * grades as f32) as usize).min(grades - 1)
}

fn draw(held: &Standing, odds: Odds) -> usize {
    match held.outs {
        0..4 => usize::from(odds.promise > 0.07) + usize::from(odds.promise > 0.13),
        4..8 => 3,
        8 => 4,
        _ => 5,
    }
}

/// A number for boards that are played alike.
fn texture(board: &[Card]) -> usize {
    let (&last, before) = board.split_last().expect("a board has cards");
    let top = |cards: &[Card]| cards.iter().map(|card| card.rank()).max();
    // The most cards that it has of one straight, where under three are all the same.
    let run = |cards: &[Card]| Texture::of(cards).straights().fold(2, u32::max).min(4) as usize - 2;
    let suits = Texture::of(board).suits.map(usize::from);
    let pairs = |later: usize| {
        board[..later]
            .iter()
            .any(|card| card.rank() == board[later].rank())
    };
    let news = match () {
        () if board.len() == 3 => 0,
        () if suits[last.suit() as usize] >= 3 => 1,
        () if run(board) > run(before) => 2,
        () if top(board) > top(before) => 3,
        () => 0,
    };
    let heights = [Rank::Ten, Rank::Queen, Rank::Ace].into_iter();
    let parts = [
        (
            heights.filter(|&height| top(board) >= Some(height)).count(),
            4,
        ),
        (usize::from((1..board.len()).any(pairs)), 2),
        (suits.into_iter().fold(1, usize::max).min(4) - 1, 4),
        (run(board), 3),
        (news, 4),
    ];
    parts
        .into_iter()
        .fold(0, |number, (part, kinds)| number * kinds + part)
}
