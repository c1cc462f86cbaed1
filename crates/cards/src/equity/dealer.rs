//! Drawing hands from overlapping ranges.
//!
//! Dealing to one player after another from what is left would favour the first. Starting again
//! after every clash is fair, but nine tight ranges clash nearly every time. So hands are dealt in
//! turn, and each deal is weighted by how much of each range was left when its turn came. That
//! weight is exactly the ratio of the deal's true chance to its chance of being drawn.

use fastrand::Rng;

use super::combo::Combo;
use super::{MAX_PLAYERS, Spot};
use crate::{Card, CardSet, Holding};

/// Up to this many hands, looking at each is quicker than the tables.
const FEW: usize = 16;
/// How many deals are tried to learn their mean weight. A poor guess costs time, not truth.
const TRIALS: usize = 128;

/// One range, laid out for drawing.
struct Urn<'a> {
    player: usize,
    hands: &'a [Combo],
    total: u32,
    heaviest: u32,
    /// The weight of the hands that hold each card.
    by_card: [u32; 64],
    /// The weight of each hand, by its cards in either order.
    by_cards: Vec<[u32; 64]>,
}

impl<'a> Urn<'a> {
    fn new(player: usize, hands: &'a [Combo]) -> Urn<'a> {
        let (mut by_card, mut by_cards) = ([0; 64], vec![[0; 64]; 52]);
        for hand in hands {
            let [a, b] = hand.cards.map(|card| usize::from(card.index()));
            by_card[a] += hand.weight;
            by_card[b] += hand.weight;
            (by_cards[a][b], by_cards[b][a]) = (hand.weight, hand.weight);
        }
        let weights = || hands.iter().map(|hand| hand.weight);
        let (total, heaviest) = (weights().sum(), weights().max().unwrap_or(0));
        Urn {
            player,
            hands,
            total,
            heaviest,
            by_card,
            by_cards,
        }
    }

    /// The weight of the hands that hold none of the cards `taken`, which are also the set `used`.
    fn left(&self, taken: &[u8], used: CardSet) -> u32 {
        if self.hands.len() <= FEW {
            return self
                .hands
                .iter()
                .map(|h| if h.set.meets(used) { 0 } else { h.weight })
                .sum();
        }
        let mut left = self.total;
        for (place, &card) in taken.iter().enumerate() {
            let with = &self.by_cards[usize::from(card)];
            let gone: u32 = taken[..place]
                .iter()
                .map(|&other| with[usize::from(other % 64)])
                .sum();
            left -= self.by_card[usize::from(card % 64)] - gone;
        }
        left
    }

    /// One of the hands that avoid `used`, whose weights add up to `left`.
    fn draw(&self, used: CardSet, left: u32, rng: &mut Rng) -> Option<&'a Combo> {
        // With so little left, a pass through the hands is quicker than drawing until one fits.
        if left < 8 * self.heaviest {
            let mut place = rng.u32(..left);
            return self
                .hands
                .iter()
                .filter(|hand| !hand.set.meets(used))
                .find(|hand| {
                    let found = place < hand.weight;
                    place = place.wrapping_sub(hand.weight);
                    found
                });
        }
        loop {
            let hand = &self.hands[rng.usize(..self.hands.len())];
            if !hand.set.meets(used)
                && (hand.weight == self.heaviest || rng.u32(..self.heaviest) < hand.weight)
            {
                return Some(hand);
            }
        }
    }
}

/// Deals a spot's hands.
pub(super) struct Dealer<'a> {
    fixed: Vec<(usize, Holding)>,
    /// Narrowest first, which keeps the weights even and dead ends rare.
    urns: Vec<Urn<'a>>,
    /// The players who may hold any hand. Whatever the others hold, as many hands are left for
    /// them, so they are dealt from the deck with no weight.
    pub(super) unknown: Vec<usize>,
    /// The cards that are not known to be anywhere.
    pub(super) deck: Vec<Card>,
    /// Brings the mean weight of a deal near 1.
    scale: f64,
}

pub(super) fn holding([a, b]: [Card; 2]) -> Holding {
    Holding::default() + a + b
}

impl<'a> Dealer<'a> {
    pub(super) fn new(spot: &'a Spot) -> Dealer<'a> {
        let deck: Vec<Card> = (!spot.known()).iter().collect();
        let every_hand = deck.len() * deck.len().saturating_sub(1) / 2;
        let mut dealer = Dealer {
            fixed: Vec::new(),
            urns: Vec::new(),
            unknown: Vec::new(),
            deck,
            scale: 1.0,
        };
        let known = spot.known();
        for player in spot.narrowest_first() {
            let hands = &spot.players[player];
            let plain = |hand: &Combo| hand.weight == hands[0].weight && !hand.set.meets(known);
            match hands.len() {
                1 => dealer.fixed.push((player, holding(hands[0].cards))),
                n if n == every_hand && hands.iter().all(plain) => dealer.unknown.push(player),
                _ => dealer.urns.push(Urn::new(player, hands)),
            }
        }
        let (mut hands, mut rng) = ([Holding::default(); MAX_PLAYERS], Rng::with_seed(0));
        let trials = (0..TRIALS).filter_map(|_| dealer.deal(&mut hands, &mut rng));
        let weights: Vec<f64> = trials.map(|(_, weight)| weight).collect();
        dealer.scale = match weights.len() {
            0 => dealer
                .urns
                .iter()
                .map(|urn| f64::from(urn.total).recip())
                .product(),
            count => count as f64 / weights.iter().sum::<f64>(),
        };
        dealer
    }

    /// How many players draw from a range.
    pub(super) fn ranges(&self) -> usize {
        self.urns.len()
    }

    /// Fills in the hands of all but the `unknown` players. Returns the cards drawn and the deal's
    /// weight, or `None` if someone had no hand left.
    pub(super) fn deal(&self, hands: &mut [Holding], rng: &mut Rng) -> Option<(CardSet, f64)> {
        for &(player, hand) in &self.fixed {
            hands[player] = hand;
        }
        let (mut used, mut weight, mut taken) = (CardSet::default(), 1.0, [0; 2 * MAX_PLAYERS]);
        for (place, urn) in self.urns.iter().enumerate() {
            let left = urn.left(&taken[..2 * place], used);
            if left == 0 {
                return None;
            }
            let hand = urn.draw(used, left, rng)?;
            hands[urn.player] = holding(hand.cards);
            taken[2 * place..][..2].copy_from_slice(&hand.cards.map(Card::index));
            used |= hand.set;
            weight *= f64::from(left);
        }
        Some((used, weight * self.scale))
    }
}
