//! The main pot and the side pots.

use std::cmp::Ordering;

use crate::{Chips, Hand, Phase};

/// Chips in the middle, and who can win them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pot {
    /// Chips in it.
    pub amount: Chips,
    /// Positions, in order.
    pub eligible: Vec<usize>,
}

impl Hand {
    /// The chips in the middle that are not yet awarded, main pot first. Bets of the round in
    /// play are not among them.
    pub fn pots(&self) -> Vec<Pot> {
        if let Phase::Betting(_) = self.phase {
            return self.layer_pots();
        }
        let mut contests: Vec<_> = self.parts.iter().map(|part| &part.contest).collect();
        contests.sort_by_key(|contest| contest.pot);
        let merge = |runs: &[&crate::Contest]| Pot {
            amount: runs.iter().map(|contest| contest.amount).sum(),
            eligible: runs[0].eligible.clone(),
        };
        contests
            .chunk_by(|a, b| a.pot == b.pot)
            .map(merge)
            .collect()
    }

    /// Cuts what was staked into one layer for each amount that a live player is in for.
    pub(crate) fn layer_pots(&self) -> Vec<Pot> {
        let mut levels: Vec<Chips> = self.live().map(|p| self.players[p].staked).collect();
        levels.sort_unstable();
        levels.dedup();
        let mut pots = Vec::with_capacity(levels.len());
        let mut taken = 0;
        for (index, &level) in levels.iter().enumerate() {
            // The top layer also takes whatever folded players put in above it.
            let cap = if index + 1 == levels.len() {
                Chips::MAX
            } else {
                level
            };
            let below_cap: Chips = self
                .players
                .iter()
                .map(|player| player.staked.min(cap))
                .sum();
            let amount = self.dead + below_cap - taken;
            taken += amount;
            if amount > 0 {
                let eligible = self
                    .live()
                    .filter(|&p| self.players[p].staked >= level)
                    .collect();
                pots.push(Pot { amount, eligible });
            }
        }
        pots
    }
}

/// Part `index` of `amount` cut in `parts`, with no `chip` broken. Odd chips go one each to the
/// first parts, and what is less than a chip goes to the next.
pub(crate) fn share(amount: Chips, parts: usize, index: usize, chip: Chips) -> Chips {
    let (chips, parts) = (amount / chip, parts as Chips);
    let odd = match (index as Chips).cmp(&(chips % parts)) {
        Ordering::Less => chip,
        Ordering::Equal => amount % chip,
        Ordering::Greater => 0,
    };
    chips / parts * chip + odd
}
