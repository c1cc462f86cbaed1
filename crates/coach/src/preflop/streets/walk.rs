//! Plays every hand of one deal through the tree, and adds up the regrets.

use super::deal::{BUCKETS, Deal, HELD, RANKS};
use super::tree::{MOST_ACTIONS, Node};
use super::{Both, Lanes, zeros};

/// One deal's way through the tree.
pub(super) struct Walk<'a> {
    pub deal: &'a Deal,
    /// By street, for its texture, and then by action and bucket.
    pub regrets: [&'a mut [Lanes]; 3],
    /// What each hand's regrets count for before the river, and what all count for on it.
    pub weights: Both<HELD>,
    pub weight: Lanes,
}

impl Walk<'_> {
    /// What each hand wins from `root`, summed over its rival's range.
    pub(super) fn values(&mut self, root: &Node, ranges: &Both<HELD>) -> Both<HELD> {
        let mut values = zeros();
        self.visit(root, 0, ranges.each_ref(), values.each_mut());
        values
    }

    /// Adds to `values` what each hand wins from here, times the chance that its rival plays this way.
    /// `reach` is that chance, by hand. On the river the hands are their buckets.
    fn visit<const N: usize>(
        &mut self,
        node: &Node,
        street: usize,
        reach: [&[Lanes; N]; 2],
        values: [&mut [Lanes; N]; 2],
    ) {
        match node {
            Node::Turn {
                player,
                first,
                next,
            } => self.decide(*player, *first, next, street, reach, values),
            Node::Card(next) => self.visit(next, street + 1, reach, values),
            Node::River(next) => self.river(next, reach, values),
            Node::Fold { player, loss } => {
                for (own, values) in values.into_iter().enumerate() {
                    let won = reach[1 - own].iter().sum::<Lanes>()
                        * if own == *player { -*loss } else { *loss };
                    values.iter_mut().for_each(|value| *value += won);
                }
            }
            Node::Showdown(stake) => {
                for (own, values) in values.into_iter().enumerate() {
                    let mut lead = -reach[1 - own].iter().sum::<Lanes>();
                    for (value, &equals) in values.iter_mut().zip(reach[1 - own]) {
                        *value += (lead + equals) * *stake;
                        lead += equals + equals;
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn river<const N: usize>(
        &mut self,
        node: &Node,
        reach: [&[Lanes; N]; 2],
        values: [&mut [Lanes; N]; 2],
    ) {
        let (buckets, mut pooled, mut found) = (&self.deal.buckets[2], zeros::<RANKS>(), zeros());
        for player in 0..2 {
            for (&bucket, &reach) in buckets[player].iter().zip(reach[player]) {
                pooled[player][bucket] += reach;
            }
        }
        self.visit(node, 2, pooled.each_ref(), found.each_mut());
        for (player, values) in values.into_iter().enumerate() {
            for (&bucket, value) in buckets[player].iter().zip(values) {
                *value += found[player][bucket];
            }
        }
    }

    #[inline(never)]
    fn decide<const N: usize>(
        &mut self,
        player: usize,
        first: usize,
        next: &[Node],
        street: usize,
        reach: [&[Lanes; N]; 2],
        mut values: [&mut [Lanes; N]; 2],
    ) {
        let (deal, buckets) = (self.deal, BUCKETS[street]);
        let bucket = |hand: usize| {
            if N == RANKS {
                hand
            } else {
                deal.buckets[street][player][hand]
            }
        };
        let place = |action: usize, hand: usize| (first + action) * buckets + bucket(hand);
        let liking = |regret: Lanes| regret.fast_max(Lanes::splat(1e-12));
        let mut scales = [Lanes::ZERO; N];
        for (hand, scale) in scales.iter_mut().enumerate() {
            *scale = Lanes::ONE
                / (0..next.len())
                    .map(|action| liking(self.regrets[street][place(action, hand)]))
                    .sum::<Lanes>();
        }
        let (mut found, mut mean) = ([[Lanes::ZERO; N]; MOST_ACTIONS], [Lanes::ZERO; N]);
        for (action, (next, found)) in next.iter().zip(&mut found).enumerate() {
            let shares: [Lanes; N] = std::array::from_fn(|hand| {
                liking(self.regrets[street][place(action, hand)]) * scales[hand]
            });
            let own: [Lanes; N] = std::array::from_fn(|hand| reach[player][hand] * shares[hand]);
            let (mut reach, mut values) = (reach, values.each_mut().map(|values| &mut **values));
            reach[player] = &own;
            values[player] = found;
            self.visit(next, street, reach, values);
            for hand in 0..N {
                mean[hand] += shares[hand] * found[hand];
            }
        }
        for (hand, &mean) in mean.iter().enumerate() {
            let weight = if N == RANKS {
                self.weight
            } else {
                self.weights[player][hand]
            };
            for (action, found) in found[..next.len()].iter().enumerate() {
                self.regrets[street][place(action, hand)] += (found[hand] - mean) * weight;
            }
            values[player][hand] += mean;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bettor has the best hand or the worst. Its textbook gain from a bet of `size` pots is
    /// `size / (1 + size)` of the pot, for each time that it has the best.
    #[test]
    fn a_river_between_nuts_or_nothing_and_a_bluff_catcher_has_its_known_value() {
        let sizes: [f32; 16] = std::array::from_fn(|lane| 0.25 * (lane + 1) as f32);
        let half = Lanes::splat(0.5);
        let answer = Node::Turn {
            player: 1,
            first: 2,
            next: vec![
                Node::Fold {
                    player: 1,
                    loss: half,
                },
                Node::Showdown(half + Lanes::from(sizes)),
            ],
        };
        let root = Node::River(Box::new(Node::Turn {
            player: 0,
            first: 0,
            next: vec![Node::Showdown(half), answer],
        }));
        let (mut deal, mut ranges, mut regrets) = (Deal::new(0), zeros(), [Lanes::ZERO; 4 * RANKS]);
        deal.buckets[2][0][..2].copy_from_slice(&[0, 2]);
        deal.buckets[2][1][0] = 1;
        ranges[0][..2].fill(half);
        ranges[1][0] = Lanes::ONE;
        let mut walk = Walk {
            deal: &deal,
            regrets: [&mut [], &mut [], &mut regrets],
            weights: zeros(),
            weight: Lanes::ONE,
        };
        let lost: Lanes = (0..20_000).map(|_| walk.values(&root, &ranges)[1][0]).sum();
        for (lost, size) in (lost / 20_000.0).to_array().into_iter().zip(sizes) {
            assert!(
                (lost + 0.5 * size / (1.0 + size)).abs() < 0.01,
                "{lost} at {size}"
            );
        }
    }
}
