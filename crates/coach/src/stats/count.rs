//! What one hand adds to each player's counts.

use pokar_rules::{Action, Hand, Phase, Play, Street};

use super::player::PlayerStats;
use super::{Played, style};

/// Each position's counts for this hand alone.
pub(super) fn parts(played: &Played) -> Vec<PlayerStats> {
    let (hand, setup) = (played.hand, played.hand.setup());
    let mut parts = vec![PlayerStats::default(); setup.entrants.len()];
    let flop = hand
        .plays()
        .partition_point(|p| p.street == Street::Preflop);
    let (before, after) = hand.plays().split_at(flop);
    count_preflop(hand, before, &mut parts);
    for play in after {
        let part = &mut parts[play.player];
        part.bets += u64::from(is_raise(play));
        part.calls += u64::from(play.action == Action::Call);
    }
    count_showdown(hand, before, &mut parts);
    let par = style::par_vpip(parts.len());
    for part in &mut parts {
        part.hands = 1;
        part.par_entries = par * part.vpip.chances as f64;
    }
    let ends = played.stacks.iter().flatten();
    for ((part, entrant), &end) in parts.iter_mut().zip(&setup.entrants).zip(ends) {
        // The difference comes first, since an endless stack is too large for a float to be exact.
        let won = i128::from(end) - i128::from(entrant.stack);
        part.finished_hands = 1;
        part.net_bb = won as f64 / setup.min_bet as f64;
    }
    parts
}

fn is_raise(play: &Play) -> bool {
    matches!(play.action, Action::RaiseTo(_))
}

/// Plays the round again, since only the rules know whether a raise was open to each player.
fn count_preflop(played: &Hand, plays: &[Play], parts: &mut [PlayerStats]) -> Option<()> {
    let mut hand = played.afresh().ok()?;
    let mut raises = 0;
    for play in plays {
        let (part, raised) = (&mut parts[play.player], is_raise(play));
        part.vpip.offer(raised || play.action == Action::Call);
        part.pfr.offer(raised);
        if raises == 1 && hand.options()?.raise.is_some() {
            part.three_bet.offer(raised);
        }
        raises += usize::from(raised);
        hand.act_leniently(play.player, play.action).ok()?;
    }
    Some(())
}

fn count_showdown(hand: &Hand, preflop: &[Play], parts: &mut [PlayerStats]) {
    if matches!(hand.phase(), Phase::Betting(_)) {
        return;
    }
    // A muck is no play, so one who mucks has reached the showdown.
    let count = parts.len();
    let left_after = |plays: &[Play]| {
        let folds = |&player: &usize| {
            let mut own = plays.iter().filter(|play| play.player == player);
            own.any(|play| play.action == Action::Fold)
        };
        Some((0..count).filter(|p| !folds(p)).collect::<Vec<_>>())
            .filter(|left| left.len() > 1)
            .unwrap_or_default()
    };
    let at_showdown = left_after(hand.plays());
    for player in left_after(preflop) {
        parts[player].showdowns.offer(at_showdown.contains(&player));
    }
    if hand.phase() != Phase::Over {
        return;
    }
    // A side pot that all its other players folded out of was not won at the showdown.
    let awards = hand.awards().iter().filter(|a| a.contested || a.pot == 0);
    let winners: Vec<usize> = awards.flat_map(|a| &a.shares).map(|s| s.0).collect();
    for player in at_showdown {
        parts[player].showdowns_won.offer(winners.contains(&player));
    }
}
