//! How strong each two cards are on a board, and what the board threatens.

use pokar_cards::{Card, CardSet, Category, StartingHand, evaluate};
use pokar_rules::Street;

/// More than any [`slot`].
pub(crate) const SLOTS: usize = 1326;

/// A number of its own for each two cards, in either order.
pub(crate) fn slot([a, b]: [Card; 2]) -> usize {
    let (high, low) = (usize::from(a.max(b).index()), usize::from(a.min(b).index()));
    high * high.saturating_sub(1) / 2 + low
}

/// Two cards that a player might hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub cards: [Card; 2],
    pub slot: u16,
    /// From 0 to 1: the share of holdings that it beats, with credit for its draws.
    pub strength: f32,
}

impl Ranked {
    /// From 0 to 1: how surely it is too good to give up, whatever else its owner might have held.
    /// That is about the best 4% before the flop, and top pair with a good kicker after it.
    pub(super) fn premium(&self, street: Street) -> f32 {
        let (from, to) = match street {
            Street::Preflop => (0.94, 0.975),
            _ => (0.88, 0.98),
        };
        ((self.strength - from) * (1.0 / (to - from))).clamp(0.0, 1.0)
    }
}

/// Every holding that a board leaves, weakest first.
pub(super) fn ranking(board: &[Card]) -> Vec<Ranked> {
    let holding = |cards, strength| Ranked {
        cards,
        slot: slot(cards) as u16,
        strength,
    };
    if board.is_empty() {
        let best_first = StartingHand::best_first().flat_map(StartingHand::combos);
        let placed = |(place, cards)| holding(cards, 1.0 - place as f32 / SLOTS as f32);
        let mut all: Vec<Ranked> = best_first.enumerate().map(placed).collect();
        all.reverse();
        return all;
    }
    let seen: CardSet = board.iter().copied().collect();
    let deck: Vec<Card> = (!seen).iter().collect();
    let mut made = Vec::with_capacity(SLOTS);
    for (index, &high) in deck.iter().enumerate() {
        let rank = |low: Card| evaluate(seen | high.into() | low.into());
        made.extend(deck[..index].iter().map(|&low| (rank(low), [high, low])));
    }
    made.sort_unstable_by_key(|&(rank, _)| rank);

    let texture = Texture::of(board);
    let per_out = [0.04, 0.022, 0.0][board.len().clamp(3, 5) - 3];
    let mut all = Vec::with_capacity(made.len());
    for equals in made.chunk_by(|a, b| a.0 == b.0) {
        let beats = (all.len() as f32 + equals.len() as f32 / 2.0) / made.len() as f32;
        all.extend(equals.iter().map(|&(rank, cards)| {
            let is_drawing = per_out > 0.0 && rank.category() < Category::Straight;
            let outs = if is_drawing { texture.outs(cards) } else { 0 };
            let hit = f32::min(outs as f32 * per_out, 0.55);
            holding(cards, beats + (1.0 - beats) * hit)
        }));
    }
    // The bits of a positive float sort as the float does.
    all.sort_by_key(|holding| holding.strength.to_bits());
    all
}

/// How likely the board makes a straight or a flush that beats `hole`: 1 if one card makes it,
/// 0.5 if two suited or connected cards do, and otherwise 0. The name of the threat comes with it.
pub(crate) fn danger(hole: [Card; 2], board: &[Card]) -> (f64, &'static str) {
    if board.len() < 3 {
        return (0.0, "");
    }
    let held = evaluate(board.iter().copied().chain(hole).collect()).category();
    let texture = Texture::of(board);
    let suited = texture.suits.into_iter().max().unwrap_or(0);
    let flush = match suited {
        4.. if held == Category::Flush && !holds_a_top_card(hole, board) => 0.5,
        _ if held >= Category::Flush => 0.0,
        4.. => 1.0,
        3 => 0.5,
        _ => 0.0,
    };
    let run = texture.ranks & texture.ranks >> 1 & texture.ranks >> 2;
    let straight = match () {
        () if held >= Category::Straight => 0.0,
        () if completing(texture.ranks) != 0 => 1.0,
        () if run != 0 => 0.5,
        () => 0.0,
    };
    if flush >= straight {
        (flush, "flush")
    } else {
        (straight, "straight")
    }
}

/// Whether `hole` has one of the two best cards left in the board's main suit.
fn holds_a_top_card(hole: [Card; 2], board: &[Card]) -> bool {
    let suits = Texture::of(board).suits;
    let left = |card: &Card| suits[card.suit() as usize] >= 3 && !board.contains(card);
    let mut best = Card::all().rev().filter(left).take(2);
    best.any(|card| hole.contains(&card))
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Texture {
    /// One bit a rank. The ace is both the lowest and the highest.
    ranks: u16,
    pub suits: [u8; 4],
}

impl Texture {
    pub(crate) fn of(cards: &[Card]) -> Self {
        cards.iter().fold(Self::default(), Self::with)
    }

    fn with(mut self, card: &Card) -> Self {
        let bit = 2 << card.rank() as u16;
        self.ranks |= bit | bit >> 13;
        self.suits[card.suit() as usize] += 1;
        self
    }

    /// The cards that would give `hole` a straight or a flush that the board alone lacks.
    pub(crate) fn outs(self, hole: [Card; 2]) -> u32 {
        let both = hole.iter().fold(self, Self::with);
        let ranks = (completing(both.ranks) & !completing(self.ranks)).count_ones();
        match self.flush_card(hole) {
            Some(_) => 9 + 3 * ranks,
            None => 4 * ranks,
        }
    }

    /// The higher card of `hole` that is one of four of a suit.
    pub(crate) fn flush_card(self, hole: [Card; 2]) -> Option<Card> {
        let both = hole.iter().fold(self, Self::with);
        hole.into_iter()
            .filter(|card| both.suits[card.suit() as usize] == 4)
            .max()
    }

    /// How many cards it has of each of the ten straights.
    pub(crate) fn straights(self) -> impl Iterator<Item = u32> {
        (0..10).map(move |low| (self.ranks >> low & 0b11111).count_ones())
    }

    /// Roughly the chance that the turn and the river together give `hole` a straight or a flush.
    pub(crate) fn backdoors(self, hole: [Card; 2]) -> f32 {
        let both = hole.iter().fold(self, Self::with);
        let is_suited = hole
            .iter()
            .any(|card| both.suits[card.suit() as usize] == 3);
        let straights = both.straights().zip(self.straights());
        let runs = straights.filter(|&(held, shared)| held == 3 && shared < 3);
        0.036 * f32::from(is_suited) + 0.013 * runs.count() as f32
    }
}

/// The ranks that would complete a straight.
fn completing(ranks: u16) -> u16 {
    let gaps = (0..10).map(|low| 0b11111 << low & !ranks);
    gaps.filter(|gap: &u16| gap.is_power_of_two())
        .fold(0, |all, gap| all | gap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{cards, hole};

    fn strength(held: &str, board: &str) -> f32 {
        let found = |holding: &Ranked| usize::from(holding.slot) == slot(hole(held));
        let mut all = ranking(&cards(board)).into_iter();
        all.find(found).unwrap().strength
    }

    #[test]
    fn a_draw_counts_until_the_river() {
        assert!(strength("6h5h", "Kh9h2c") > strength("6d5d", "Kh9h2c") + 0.3);
        assert!(strength("8d7c", "Kh9s6c") > strength("8d5c", "Kh9s6c") + 0.1);
        let river = "Kh9h2cJsJc";
        assert_eq!(strength("6h5h", river), strength("6d5d", river));
    }

    #[test]
    fn every_holding_is_ranked_once_with_the_best_last() {
        let preflop = ranking(&[]);
        let mut slots: Vec<u16> = preflop.iter().map(|holding| holding.slot).collect();
        slots.sort_unstable();
        assert!(slots.into_iter().eq(0..1326));
        let flop = ranking(&cards("QhJhTh"));
        assert_eq!(flop.len(), 1176);
        assert_eq!(slot(flop[1175].cards), slot(hole("AhKh")));
    }

    #[test]
    fn a_board_threatens_only_what_the_hand_cannot_beat() {
        for (held, board, expected) in [
            ("AsAd", "Kh7c2d", 0.0),
            ("AsAd", "Kh7h2h", 0.5),
            ("AsAd", "Kh7h2h9h", 1.0),
            ("AhAd", "Kh7h2h9h", 0.0),
            ("3hAd", "Kh7h2h9h", 0.5),
            ("AsAd", "9h8c7d", 0.5),
            ("AsAd", "9h8c7d5s", 1.0),
            ("JsTd", "9h8c7d5s", 0.0),
            ("KsKd", "Ah2c4d5s", 1.0),
        ] {
            let found = danger(hole(held), &cards(board)).0;
            assert_eq!(found, expected, "{held} on {board}");
        }
    }
}
