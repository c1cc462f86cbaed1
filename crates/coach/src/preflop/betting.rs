//! A real hand's betting before the flop, read against the solved ranges.

use pokar_rules::{Action, Chips, Hand, Street};

use super::flops::{Against, GAINS, equity};
use super::pots::Likeness;
use super::ranges::{Game, Strategy, breadth, limps, resize};
use super::spot::{Line, Role};
use crate::Situation;
use crate::chart::{ByHand, HANDS};
use crate::course::{course, ramp};
use crate::reading::{Seen, chips_in_play};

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
    /// Whether the last raise was of an unusual size, or came from an unusual range.
    is_unusual: bool,
}

/// How to play every hand, for the player to act.
pub(crate) struct Plan {
    pub strategy: Strategy,
    pub raise_to: Chips,
    /// That is all of the smaller stack.
    pub is_shove: bool,
    /// Against the rivals who are in, if there are any.
    pub equity: Option<ByHand>,
    /// The calls were decided by the price, and not looked up.
    pub is_priced: bool,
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
            is_unusual: false,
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
            action == Action::Call && self.line.leader.is_none() && !turn.game.lets_limp(turn.seat);
        let strategy = turn.solved(&self.line);
        let shares = strategy.map_or([0.0; HANDS], |solved| solved[course(action)]);
        let shares = if is_limp { limps() } else { shares };
        let mut range: ByHand = std::array::from_fn(|hand| before[hand] * shares[hand]);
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
            self.is_unusual = !is_near(size) || !is_near(tempered / share);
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

    /// `margin` is what a call must gain, as a share of itself, when it is decided by the price.
    pub(crate) fn plan(&self, situation: &Situation, margin: f32) -> Plan {
        let (hand, options) = (situation.hand(), situation.options());
        let turn = Turn::of(hand, options.player, self);
        // A raise that puts a short raiser all-in need not risk more against the others.
        let total = turn.usual_raise(&self.line);
        let (raise_to, is_shove) = ((total * turn.unit).round() as Chips, total >= turn.depth);
        let solved = turn.solved(&self.line);
        let is_in = |&rival: &usize| {
            self.line.roles[self.seats[rival]] != Role::Fresh || hand.players()[rival].all_in
        };
        let (entered, waiting): (Vec<usize>, Vec<usize>) = situation.rivals().partition(is_in);
        if let (Some(strategy), true) = (solved, entered.is_empty()) {
            return Plan {
                strategy,
                raise_to,
                is_shove,
                equity: None,
                is_priced: false,
            };
        }

        let owes = |rival: &usize| {
            !hand.players()[*rival].all_in && hand.players()[*rival].bet < options.current_bet
        };
        let to_act = situation.rivals().filter(owes).count();
        // Those who have yet to match the bet will mostly fold.
        let mut staying: Vec<usize> = entered
            .iter()
            .copied()
            .filter(|rival| !owes(rival))
            .collect();
        if staying.is_empty() {
            staying = [entered, waiting].concat();
        }
        let ranges: Vec<_> = staying
            .iter()
            .map(|&rival| Against::range(&self.ranges[rival]))
            .collect();
        let (call, pot) = (
            options.call as f32,
            (situation.winnable() + options.call) as f32,
        );
        let left = |player: usize| hand.players()[player].stack;
        let most = staying.iter().map(|&rival| left(rival)).max().unwrap_or(0);
        let behind = most.min(left(options.player) - options.call) as f32;
        let like = |&rival: &usize| {
            Likeness::of(
                turn.game,
                &self.line,
                turn.seat,
                self.seats[rival],
                behind / pot,
            )
        };
        let (equity, rivals) = (equity(&ranges), Vec::from_iter(staying.iter().map(like)));
        let share = GAINS.collected(equity, &rivals);

        let is_usual = !self.is_unusual;
        let is_priced = call > 0.0 && (solved.is_none() || !is_usual || to_act == 0);
        // Each player behind may wake up with a better hand.
        let needed =
            call * (1.0 + margin * f32::from(u8::from(behind > 0.0)) + 0.045 * to_act as f32);
        let fair = 1.0 / (rivals.len() + 1) as f32;
        let mut strategy = solved.unwrap_or([[0.0; HANDS], [1.0; HANDS], [0.0; HANDS]]);
        let good = fair
            + if is_shove && self.line.raises < 2 {
                0.05
            } else {
                0.12
            };
        for hand in (0..HANDS).filter(|_| is_priced || solved.is_none()) {
            let raises = match solved {
                _ if turn.is_all_in => 0.0,
                Some([.., raises]) if is_usual => raises[hand],
                _ => f32::from(u8::from(equity[hand] > good)),
            };
            let calls = match call > 0.0 {
                true => ramp(share[hand] * pot - needed, 0.03 * call),
                false => 1.0,
            };
            strategy[0][hand] = (1.0 - raises) * (1.0 - calls);
            strategy[1][hand] = (1.0 - raises) * calls;
            strategy[2][hand] = raises;
        }
        Plan {
            strategy,
            raise_to,
            is_shove,
            equity: Some(equity),
            is_priced,
        }
    }
}

/// One player's turn, in the terms of the solved games.
struct Turn {
    seat: usize,
    game: Game,
    /// The chips in a big blind, or in a straddle if there is one. The next two are in these.
    unit: f32,
    level: f32,
    depth: f32,
    /// The bet is all that this player can lose to its maker.
    is_all_in: bool,
}

impl Turn {
    fn of(hand: &Hand, player: usize, betting: &Betting) -> Self {
        let (setup, players) = (hand.setup(), hand.players());
        let blinds = setup.entrants.iter().map(|entrant| entrant.blind);
        let unit = blinds.fold(setup.min_bet, Chips::max) as f32;
        let whole = |player: usize| (players[player].stack + players[player].bet) as f32 / unit;
        let rivals = || hand.live().filter(|&rival| rival != player);
        let is_leader = |rival: &usize| betting.line.leader == Some(betting.seats[*rival]);
        let raiser = rivals().find(is_leader).filter(|_| betting.line.raises > 0);
        let reach = raiser.map_or_else(|| rivals().map(whole).fold(0.0, f32::max), whole);
        let depth = whole(player).min(reach).max(1.0);
        let bets = || players.iter().map(|player| player.bet);
        let level = f32::max(bets().max().unwrap_or(0) as f32 / unit, 1.0);
        let antes = chips_in_play(hand).saturating_sub(bets().sum()) as f32 / unit;
        Self {
            seat: betting.seats[player],
            game: Game::nearest(players.len(), depth, antes),
            unit,
            level,
            depth,
            is_all_in: betting.line.raises > 0 && level >= depth,
        }
    }

    fn solved(&self, line: &Line) -> Option<Strategy> {
        self.game.strategy(line.spot(self.seat, self.is_all_in))
    }

    fn usual_raise(&self, line: &Line) -> f32 {
        line.usual_raise(self.seat, self.level, self.depth)
    }
}
