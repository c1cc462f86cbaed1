//! A real hand's betting before the flop, read against the solved ranges.

use pokar_rules::{Action, Hand, Street};

use super::ranges::{breadth, limps, resize};
use super::spot::{Line, Role};
use super::turn::Turn;
use crate::Situation;
use crate::chart::{ByHand, HANDS, times};
use crate::course::course;
use crate::reading::Seen;

/// A raise, or a range, that is within this factor of the solved one is played as that.
const USUAL: f32 = 1.4;
/// How much of any hand takes an action that the solved game never takes with it.
const STRAY: f32 = 0.004;

/// The betting so far, and the hands that each player is likely to hold.
pub(crate) struct Betting {
    pub line: Line,
    /// Each position's [seat](super::spot).
    pub seats: Vec<usize>,
    /// By position.
    pub ranges: Vec<ByHand>,
    /// Whether the last raise was of about the usual size, and came from about the usual range.
    pub(super) is_usual: bool,
}

impl Betting {
    /// `trust` is how far habits count, from 0 to 1. The player to act is taken to have played soundly.
    pub(crate) fn read(situation: &Situation, trust: f32) -> Self {
        let played = situation.hand();
        let (entrants, players) = (&played.setup().entrants, played.players().len());
        let last = (0..players)
            .max_by_key(|&player| entrants[player].blind)
            .unwrap_or(0);
        let mut betting = Self {
            line: Line::new(players),
            seats: (0..players)
                .map(|player| (last + players - player) % players)
                .collect(),
            ranges: vec![[1.0; HANDS]; players],
            is_usual: true,
        };
        let Ok(mut hand) = played.afresh() else {
            return betting;
        };
        for (play, deed) in played.plays().iter().zip(situation.deeds()) {
            if play.street != Street::Preflop {
                break;
            }
            if play.action != Action::Fold {
                let is_own = play.player == situation.options().player;
                let seen =
                    situation.seen(play.player, deed.facing, if is_own { 0.0 } else { trust });
                betting.narrow(&hand, play.player, play.action, seen, is_own);
            }
            betting
                .line
                .push(betting.seats[play.player], course(play.action));
            if hand.act(play.player, play.action).is_err() {
                break;
            }
        }
        betting
    }

    fn narrow(&mut self, hand: &Hand, player: usize, action: Action, seen: Seen, is_own: bool) {
        let (turn, before) = (Turn::of(hand, player, self), self.ranges[player]);
        let is_limp =
            action == Action::Call && self.line.raises == 0 && !turn.game.lets_limp(turn.seat);
        let strategy = turn.solved(&self.line);
        let shares = strategy.map_or([0.0; HANDS], |solved| solved[course(action)]);
        let shares = if is_limp { limps() } else { shares };
        let mut range = times(&before, &shares);
        let (whole, solved) = (breadth(&before), breadth(&range));
        // People call with more than the solved game does, and in spots where it never does.
        let least = match (action, self.line.roles[turn.seat]) {
            _ if is_own && solved > 0.01 * whole => 0.0,
            (Action::RaiseTo(_), Role::Fresh) => 0.025,
            (Action::RaiseTo(_), _) => 0.08,
            (_, Role::Fresh) => 0.1 / self.line.raises.max(1) as f32,
            _ => 0.25,
        };
        let mut share = f32::max(solved / whole, least);
        if let Action::RaiseTo(total) = action {
            let size = (total as f32 / turn.unit).min(turn.depth) / turn.usual_raise(&self.line);
            let tempered = seen.temper(share, seen.raise);
            let is_near = |ratio: f32| (1.0 / USUAL..USUAL).contains(&ratio);
            self.is_usual = is_near(size) && is_near(tempered / share);
            // A larger raise comes from a better hand, unless its maker raises with anything.
            share = tempered * f32::max(1.0 / size.max(1.0).sqrt(), seen.weight * seen.raise);
        } else {
            share = seen.temper(share, 1.0 - seen.fold - seen.raise).max(0.02);
        }
        // A player who calls too much still raises most of the hands that should.
        let (mut added, kept_out) = (before, if is_own { 1.0 } else { 0.85 });
        if let (Some([.., raises]), 1) = (strategy, course(action)) {
            added = std::array::from_fn(|hand| before[hand] * (1.0 - kept_out * raises[hand]));
        }
        resize(&mut range, &added, share * whole);
        self.ranges[player] = std::array::from_fn(|hand| range[hand].max(STRAY * before[hand]));
    }
}
