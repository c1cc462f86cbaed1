//! A player's style: tight or loose, passive or aggressive.

use std::fmt;

use super::player::PlayerStats;

/// Of bets, raises and calls, the share that is not calls at an aggression factor of 1.5.
const PAR_AGGRESSION: f64 = 0.6;
/// With fewer bets and calls than this after the flop, those before it are counted too.
const FEW_ACTIONS: u64 = 5;

/// The VPIP that parts tight from loose: 20% at a table of nine, 29% of six, and 67% heads-up.
pub(super) fn par_vpip(players: usize) -> f64 {
    2.0 / (players + 1) as f64
}

/// A place on the chart of styles. Both axes run from -1 to 1, and 0 is the dividing line.
///
/// It displays as its quarter of the chart, such as `tight-aggressive`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// -1 enters no hand, and 1 enters every hand.
    pub looseness: f64,
    /// -1 only calls, and 1 only bets and raises.
    pub aggressiveness: f64,
}

impl Style {
    /// A player is placed once they have had a decision before the flop in this many hands.
    pub const MIN_HANDS: u64 = 10;
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match (self.looseness > 0.0, self.aggressiveness >= 0.0) {
            (false, false) => "tight-passive",
            (false, true) => "tight-aggressive",
            (true, false) => "loose-passive",
            (true, true) => "loose-aggressive",
        })
    }
}

impl PlayerStats {
    /// Their style, after [`Style::MIN_HANDS`].
    pub fn style(&self) -> Option<Style> {
        if self.vpip.chances < Style::MIN_HANDS {
            return None;
        }
        let (mut bets, mut actions) = (self.bets, self.bets + self.calls);
        if actions < FEW_ACTIONS {
            bets += self.pfr.times;
            actions += self.vpip.times;
        }
        let par = self.par_entries / self.vpip.chances as f64;
        Some(Style {
            looseness: against(self.vpip.share()?, par),
            aggressiveness: against(bets as f64 / actions.max(1) as f64, PAR_AGGRESSION),
        })
    }
}

/// Stretches a share so that 0 is -1, `par` is 0, and 1 is 1.
fn against(share: f64, par: f64) -> f64 {
    let place = (share - par) / if share < par { par } else { 1.0 - par };
    // One who is at par exactly must not change sides with the rounding of a sum.
    (place * 1e9).round() / 1e9
}
