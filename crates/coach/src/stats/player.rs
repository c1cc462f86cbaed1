//! One player's counts, and the figures that follow from them.

use std::ops::AddAssign;

/// How often something was done, of the chances to do it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rate {
    /// How many times it was done.
    pub times: u64,
    /// How many times it could have been: the sample size.
    pub chances: u64,
}

impl Rate {
    /// From 0 to 1, if there was any chance.
    pub fn share(self) -> Option<f64> {
        ratio(self.times as f64, self.chances)
    }

    /// Notes a chance within one hand, which has at most one of each kind.
    pub(super) fn offer(&mut self, taken: bool) {
        self.chances = 1;
        self.times |= u64::from(taken);
    }
}

impl AddAssign for Rate {
    fn add_assign(&mut self, other: Rate) {
        self.times += other.times;
        self.chances += other.chances;
    }
}

/// What one player has done. A figure with no sample is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerStats {
    /// Their name, as it was first spelt.
    pub name: String,
    /// The hands that they were dealt.
    pub hands: u64,
    /// Called or raised before the flop, of the hands in which they had a decision there.
    pub vpip: Rate,
    /// Raised before the flop, of the same hands.
    pub pfr: Rate,
    /// Raised the first raise before the flop, of the hands in which they could have.
    pub three_bet: Rate,
    /// Their bets and raises after the flop.
    pub bets: u64,
    /// Their calls after the flop.
    pub calls: u64,
    /// Reached the showdown, of the hands in which they saw the flop.
    pub showdowns: Rate,
    /// Won or shared a pot there, of the showdowns whose winners are known.
    pub showdowns_won: Rate,
    /// The hands whose result is known.
    pub finished_hands: u64,
    /// What they won in those, each hand in its own big blinds.
    pub net_bb: f64,
    /// The hands whose length is known.
    pub timed_hands: u64,
    pub(super) timed_ms: u64,
    /// The hands that a player on the line between tight and loose would have entered.
    pub(super) par_entries: f64,
}

impl PlayerStats {
    /// The aggression factor: bets and raises for each call, after the flop.
    pub fn aggression(&self) -> Option<f64> {
        ratio(self.bets as f64, self.calls)
    }

    /// Big blinds won in 100 hands.
    pub fn bb_per_100(&self) -> Option<f64> {
        ratio(100.0 * self.net_bb, self.finished_hands)
    }

    /// Hands dealt to them in an hour of play, with breaks left out.
    pub fn hands_per_hour(&self) -> Option<f64> {
        ratio(3_600_000.0 * self.timed_hands as f64, self.timed_ms)
    }

    pub(super) fn absorb(&mut self, part: &PlayerStats) {
        self.hands += part.hands;
        self.vpip += part.vpip;
        self.pfr += part.pfr;
        self.three_bet += part.three_bet;
        self.bets += part.bets;
        self.calls += part.calls;
        self.showdowns += part.showdowns;
        self.showdowns_won += part.showdowns_won;
        self.finished_hands += part.finished_hands;
        self.net_bb += part.net_bb;
        self.par_entries += part.par_entries;
    }
}

fn ratio(amount: f64, count: u64) -> Option<f64> {
    (count > 0).then(|| amount / count as f64)
}
