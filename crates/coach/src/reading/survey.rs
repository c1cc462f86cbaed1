//! How every holding stands on a board, and its equity against a range without dealing any cards.

use pokar_cards::{Card, CardSet, Category, HandRank, Rank, Suit, evaluate};

use super::board::{SLOTS, Texture, slot};
use crate::chart::{ByHand, place};

/// A weight for each two cards, by [`slot`].
pub(crate) type Weights = [f32; SLOTS];

/// Gives each two cards the weight of their starting hand.
pub(crate) fn spread(range: &ByHand) -> Weights {
    let mut weights = [0.0; SLOTS];
    for high in Card::all() {
        let lower = Card::all().take(high.index().into());
        lower.for_each(|low| weights[slot([high, low])] = range[place([high, low])]);
    }
    weights
}

/// Two cards on a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub cards: [Card; 2],
    pub slot: u16,
    /// The places of the first holding that ties with it, and of the first that beats it.
    span: [u16; 2],
    /// The share of all holdings that it beats now.
    pub made: f32,
    /// The cards that would make it a straight or a flush.
    pub outs: u8,
    /// The chance of each way to improve, and the place that it would then have.
    chances: [(f32, u16); 3],
}

/// How a holding fares against some ranges.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Odds {
    /// The chance that it is the best hand now.
    pub ahead: f32,
    /// The share of the pot that it wins at the river.
    pub equity: f32,
    /// The part of that which comes of improving.
    pub promise: f32,
}

/// Every holding that a board leaves, weakest first.
pub(crate) struct Survey {
    pub holdings: Vec<Standing>,
    /// From 0 to 1: how many draws the board allows.
    pub wetness: f32,
    /// The chance that a rival who is behind overtakes a weak hand.
    risk: f32,
}

impl Survey {
    /// `board` has three to five cards.
    pub(crate) fn of(board: &[Card]) -> Self {
        let seen: CardSet = board.iter().copied().collect();
        let deck = Vec::from_iter((!seen).iter());
        let mut ranked = Vec::with_capacity(SLOTS);
        for (index, &high) in deck.iter().enumerate() {
            let rank = |low: Card| evaluate(seen | high.into() | low.into());
            ranked.extend(deck[..index].iter().map(|&low| (rank(low), [high, low])));
        }
        ranked.sort_unstable();
        let ways = Ways::new(board, &ranked);
        let mut holdings: Vec<Standing> = Vec::with_capacity(ranked.len());
        for equals in ranked.chunk_by(|a, b| a.0 == b.0) {
            let span = [holdings.len(), holdings.len() + equals.len()];
            holdings.extend(equals.iter().map(|&(rank, cards)| {
                let (outs, chances) = ways.to_improve(cards, rank);
                Standing {
                    cards,
                    slot: slot(cards) as u16,
                    span: span.map(|place| place as u16),
                    made: (span[0] + span[1]) as f32 / (2 * ranked.len()) as f32,
                    outs,
                    chances,
                }
            }));
        }
        let draws: f32 = holdings.iter().map(|held| f32::from(held.outs)).sum();
        let wetness = f32::min(draws / holdings.len() as f32 / 1.4, 1.0);
        Self {
            holdings,
            wetness,
            risk: [0.25, 0.135, 0.0][board.len() - 3] * (0.9 + 0.35 * wetness),
        }
    }

    /// The place of two cards that are not on the board.
    pub(crate) fn find(&self, cards: [Card; 2]) -> Option<usize> {
        let wanted = slot(cards) as u16;
        self.holdings.iter().position(|held| held.slot == wanted)
    }

    /// Each holding's odds against all of these ranges at once. It ignores the cards that they block.
    pub(crate) fn odds<'a>(&self, rivals: impl Iterator<Item = &'a Weights>) -> Vec<Odds> {
        // The chance that every rival is below each place.
        let (mut below, mut risk) = (vec![1.0; self.holdings.len() + 1], 0.0);
        for range in rivals {
            let weights = || {
                self.holdings
                    .iter()
                    .map(|held| range[usize::from(held.slot)])
            };
            let (scale, mut sum) = (1.0 / weights().sum::<f32>(), 0.0);
            for (below, weight) in below.iter_mut().zip(weights()) {
                *below *= sum * scale;
                sum += weight;
            }
            risk += (1.0 - risk) * self.risk;
        }
        let odds = |held: &Standing| {
            let at = |place: u16| below[usize::from(place)];
            let ahead = (at(held.span[0]) + at(held.span[1])) / 2.0;
            let holds = ahead * (1.0 - risk * (1.0 - 0.8 * held.made.powi(5)));
            let gain = |&(chance, place): &(f32, u16)| {
                chance * f32::max(at(place) * (1.0 - 0.3 * risk) - holds, 0.0)
            };
            let promise = held.chances.iter().map(gain).sum();
            Odds {
                ahead,
                equity: holds + promise,
                promise,
            }
        };
        self.holdings.iter().map(odds).collect()
    }
}

/// Works out how the holdings on one board can improve.
struct Ways<'a> {
    board: &'a [Card],
    table: CardSet,
    texture: Texture,
    ranked: &'a [(HandRank, [Card; 2])],
    /// The place of the first straight or better, and of the first full house or better.
    tops: [usize; 2],
}

impl<'a> Ways<'a> {
    fn new(board: &'a [Card], ranked: &'a [(HandRank, [Card; 2])]) -> Self {
        let first = |least| ranked.partition_point(|(rank, _)| rank.category() < least);
        Self {
            board,
            table: board.iter().copied().collect(),
            texture: Texture::of(board),
            ranked,
            tops: [Category::Straight, Category::FullHouse].map(first),
        }
    }

    fn to_improve(&self, cards: [Card; 2], rank: HandRank) -> (u8, [(f32, u16); 3]) {
        let per_out = [0.039, 0.0217, 0.0][self.board.len() - 3];
        if per_out == 0.0 || rank.category() >= Category::Straight {
            return (0, [(0.0, 0); 3]);
        }
        let outs = self.texture.outs(cards);
        let draw = match self.texture.flush_card(cards) {
            // With one small card of the suit, the flush is often second best.
            Some(card) if cards[0].suit() != cards[1].suit() => {
                let height = f32::from(card.rank() as u8) / f32::from(Rank::Ace as u8);
                (
                    outs as f32 * per_out * (0.3 + 0.7 * height * height),
                    self.tops[1],
                )
            }
            Some(_) => (outs as f32 * per_out * 0.95, self.tops[1]),
            None => (outs as f32 * per_out * 0.95, self.tops[0]),
        };
        // A card that pairs one of its own is less use if it also brings a draw home.
        let pairing = |own: Card| {
            let free = Suit::ALL
                .map(|suit| Card::new(own.rank(), suit))
                .into_iter();
            let free = free.filter(|card| !cards.contains(card) && !self.board.contains(card));
            let plain = free
                .clone()
                .min_by_key(|card| self.texture.suits[card.suit() as usize]);
            plain.map_or((0.0, 0), |card| {
                let better = evaluate(self.table | CardSet::from_iter(cards) | card.into());
                let place = self.ranked.partition_point(|(rank, _)| *rank < better);
                (free.count() as f32 * per_out * (1.0 - draw.0), place)
            })
        };
        let second = if cards[0].rank() == cards[1].rank() {
            (0.0, 0)
        } else {
            pairing(cards[1])
        };
        // Two more cards of the suit, or of a straight.
        let luck = if self.board.len() == 3 && outs == 0 {
            self.texture.backdoors(cards)
        } else {
            0.0
        };
        let ways = [(draw.0 + luck, draw.1), pairing(cards[0]), second];
        (
            outs as u8,
            ways.map(|(chance, place)| (chance, place as u16)),
        )
    }
}

#[cfg(test)]
mod tests {
    use pokar_cards::{Options, Progress, Range, Spot};

    use super::*;
    use crate::dice::Deck;

    #[test]
    fn the_equities_are_within_a_few_points_of_the_calculators() {
        let (mut errors, mut weights) = (Vec::new(), [0.0; SLOTS]);
        let range = Range::best(30.0);
        range
            .hands()
            .for_each(|(cards, _)| weights[slot(cards)] = 1.0);
        for seed in 0..240 {
            let mut deck = Deck::without([], seed);
            let board: Vec<Card> = (0..3 + seed % 3).map(|_| deck.draw()).collect();
            let (hole, survey) = ([deck.draw(), deck.draw()], Survey::of(&board));
            let spot = Spot::new(&[hole.into(), range.clone()], &board, &[]).unwrap();
            let exact = spot
                .equity(&Options::default(), &Progress::default())
                .unwrap();
            let found = survey.odds([&weights].into_iter())[survey.find(hole).unwrap()];
            errors.push(f64::from(found.equity) - exact.players[0].equity);
        }
        let mean = |of: fn(f64) -> f64| errors.iter().copied().map(of).sum::<f64>() / 240.0;
        let (bias, size) = (mean(|error| error), mean(f64::abs));
        assert!(bias.abs() < 0.015 && size < 0.03, "{bias} {size}");
    }
}
