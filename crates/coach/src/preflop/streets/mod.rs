//! Solves the flop, the turn and the river between two ranges, by counterfactual regret on seeded boards.
//!
//! It is used only to find what each starting hand gains over its equity. Sixteen pots are solved
//! at once on the same cards, one in each lane of a vector.

mod deal;
mod tree;
mod walk;

use wide::f32x16 as Lanes;

use self::deal::{BUCKETS, Deal, HELD, TEXTURES};
use self::tree::{Node, Tree};
use self::walk::Walk;
use crate::chart::{ByHand, HANDS, combos};

pub(super) const LANES: usize = 16;
/// How much of every hand is added to a range, so that an empty one still means something.
const STRAY: f32 = 1e-4;
/// What a hand outside the range counts for, beside one in it, in how its bucket is played.
const OUTSIDER: f32 = 0.05;

/// A figure for each hand of each player.
type Both<const N: usize> = [[Lanes; N]; 2];

fn zeros<const N: usize>() -> Both<N> {
    [[Lanes::ZERO; N]; 2]
}

/// What the betting before the flop says about the cards.
#[derive(Clone)]
pub(super) struct Arrival {
    /// First for the player who acts first.
    pub ranges: [ByHand; 2],
    /// From the ace down: how likely a card of each rank is to be in play, where 1 is usual.
    /// Those who folded mostly threw away low cards.
    pub ranks: [f32; 13],
}

pub(super) struct Streets {
    tree: Tree,
    /// By street and texture. A texture's are empty until it is dealt.
    regrets: [Vec<Vec<Lanes>>; 3],
    round: f32,
    played: Winnings,
    /// Of plain showdowns on the same boards. Taking these off takes out most of the boards' luck.
    shown: Winnings,
}

impl Streets {
    /// `behind` is the stack that is left in each pot, in pots.
    pub(super) fn new(behind: [f32; LANES]) -> Self {
        let none = || Winnings {
            won: zeros(),
            met: zeros(),
        };
        Self {
            tree: Tree::new(behind.into()),
            regrets: [(); 3].map(|()| vec![Vec::new(); TEXTURES]),
            round: 0.0,
            played: none(),
            shown: none(),
        }
    }

    /// Plays a board for each seed. Each call counts for more than the one before, so the ranges may change.
    pub(super) fn learn(&mut self, pots: &[Arrival; LANES], seeds: impl Iterator<Item = u64>) {
        self.round += 1.0;
        let across = |figure: &dyn Fn(&Arrival) -> f32| Lanes::from(pots.each_ref().map(figure));
        let ranks: [Lanes; 13] = std::array::from_fn(|rank| across(&|pot| pot.ranks[rank]));
        let ranges: Both<HANDS> = [0, 1].map(|player| {
            let range = |hand: usize| across(&|pot| pot.ranges[player][hand] + STRAY);
            let whole: Lanes = (0..HANDS).map(|hand| range(hand) * combos(hand)).sum();
            std::array::from_fn(|hand| range(hand) / whole)
        });
        let most = ranges.map(|range| range.into_iter().fold(Lanes::ZERO, Lanes::max));
        let showdown = Node::River(Box::new(Node::Showdown(Lanes::splat(0.5))));
        let weight = Lanes::splat(self.round * self.round);
        for seed in seeds {
            let deal = Deal::new(seed);
            let board: Lanes = deal.ranks.iter().map(|&rank| ranks[rank]).product();
            let plain: Both<HELD> =
                [0, 1].map(|player| deal.hands[player].map(|hand| ranges[player][hand]));
            let likely = |player: usize, hand: usize| {
                ranges[player][hand] * ranks[hand / 13] * ranks[hand % 13] * board
            };
            let reach: Both<HELD> =
                [0, 1].map(|player| deal.hands[player].map(|hand| likely(player, hand)));
            let [flop, turn, river] = &mut self.regrets;
            let mut walk = Walk {
                deal: &deal,
                regrets: [(0, flop), (1, turn), (2, river)].map(|(street, all)| {
                    let regrets = &mut all[deal.textures[street]];
                    regrets.resize(self.tree.actions[street] * BUCKETS[street], Lanes::ZERO);
                    &mut regrets[..]
                }),
                weights: [0, 1].map(|player| {
                    plain[player].map(|own| (own / most[player] + OUTSIDER) * weight)
                }),
                weight,
            };
            let counts = weight * self.round;
            self.played
                .add(&deal, &walk.values(&self.tree.root, &reach), &reach, counts);
            self.shown
                .add(&deal, &walk.values(&showdown, &plain), &plain, counts);
        }
    }

    /// For each pot and player, the pots that each hand has collected beyond its equity.
    pub(super) fn gains(&self) -> [[ByHand; 2]; LANES] {
        let gain = |player: usize, hand: usize| {
            self.played.mean(player, hand) - self.shown.mean(player, hand)
        };
        std::array::from_fn(|lane| {
            [0, 1].map(|player| std::array::from_fn(|hand| gain(player, hand).to_array()[lane]))
        })
    }
}

/// The weighted sums of what each starting hand has won, and of the rival's hands that it has met.
struct Winnings {
    won: Both<HANDS>,
    met: Both<HANDS>,
}

impl Winnings {
    fn add(&mut self, deal: &Deal, values: &Both<HELD>, ranges: &Both<HELD>, weight: Lanes) {
        for player in 0..2 {
            let rivals: Lanes = ranges[1 - player].iter().sum();
            for (&hand, &value) in deal.hands[player].iter().zip(&values[player]) {
                self.won[player][hand] += value * weight;
                self.met[player][hand] += rivals * weight;
            }
        }
    }

    fn mean(&self, player: usize, hand: usize) -> Lanes {
        self.won[player][hand] / (self.met[player][hand] + 1e-12)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::place;
    use crate::testing::hole;

    #[test]
    fn chips_behind_pay_good_hands_and_folded_low_cards_pay_an_ace() {
        let even = Arrival {
            ranges: [[1.0; HANDS]; 2],
            ranks: [1.0; 13],
        };
        let (mut pots, mut behind) = (std::array::from_fn(|_| even.clone()), [5.0; LANES]);
        behind[1..3].fill(0.0);
        pots[2].ranks[0] = 1.5;
        let mut streets = Streets::new(behind);
        for round in 0..12 {
            streets.learn(&pots, 50 * round..50 * (round + 1));
        }
        let [deep, all_in, rich, ..] = streets.gains();
        let hand = |cards| place(hole(cards));
        let mean = |gains: &ByHand| {
            (0..HANDS)
                .map(|hand| gains[hand] * combos(hand))
                .sum::<f32>()
                / 1326.0
        };
        let (first, last) = (mean(&deep[0]), mean(&deep[1]));
        assert!((first + last).abs() < 0.005, "{first} {last}");
        assert!(
            deep.iter()
                .all(|gains| gains[hand("AsAd")] > 0.5 && gains[hand("7s2d")] < 0.0)
        );
        assert!(mean(&all_in[0].map(f32::abs)) < 0.02, "{all_in:?}");
        let aces = |gains: &ByHand| (1..13).map(|kicker| gains[13 * kicker]).sum::<f32>() / 12.0;
        assert!(
            aces(&rich[0]) > aces(&all_in[0]),
            "{} {}",
            aces(&rich[0]),
            aces(&all_in[0])
        );
    }
}
