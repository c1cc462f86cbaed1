//! The events that stand in for lost steps, from the stacks that those must have left.

use crate::event::{Deal, GameEvent};
use crate::game::{Account, Game};
use crate::{Chips, PlayerId};

/// How a player's chips must change.
type Change = (PlayerId, i64);

pub(super) struct Bridge {
    pub(super) events: Vec<GameEvent>,
    /// The chips that came into the game or left it, and to whom they are put down.
    pub(super) purchases: Vec<Change>,
    /// Chips went from stack to stack, in hands that are lost.
    pub(super) has_transfers: bool,
}

/// Brings `game` to `stacks`, with which `deal` began. `was_played` says that the lost steps held
/// the result of a hand. A hand that is still in play is ended or called off.
pub(super) fn bridge(game: &Game, deal: &Deal, stacks: &[Chips], was_played: bool) -> Bridge {
    let held = |account: &Account| (account.stack + account.queued) as i64;
    let wanted = |account: &Account| {
        let position = deal.players.iter().position(|stake| stake.0 == account.id);
        position.map(|position| stacks[position] as i64)
    };
    let change = |account: &Account| Some((account.id, wanted(account)? - held(account)));
    let mut changes: Vec<Change> = game.accounts.iter().filter_map(change).collect();
    let surplus = |changes: &[Change]| changes.iter().map(|change| change.1).sum::<i64>();

    // Those who played in a lost hand and are not dealt into this one have paid for the rest.
    let may_have_played = |account: &&Account| match game.live() {
        Some(live) if live.position(account.id).is_some() => true,
        _ => account.chair.is_some() && !account.sitting_out && !account.owes_blind,
    };
    let absent = (game.accounts.iter().filter(may_have_played))
        .filter(|account| was_played && wanted(account).is_none() && account.stack > 0);
    let absent: Vec<Change> = absent.map(|gone| (gone.id, -(gone.stack as i64))).collect();
    match (surplus(&changes), &absent[..]) {
        (chips, &[(player, most)]) if chips <= -most => changes.push((player, -chips)),
        (chips, _) if chips >= -surplus(&absent) => changes.extend(absent),
        _ => {}
    }

    let purchases = match surplus(&changes) {
        0 => Vec::new(),
        _ if !was_played => changes.iter().copied().filter(|it| it.1 != 0).collect(),
        chips => {
            let likelihood = |&&(player, change): &&Change| {
                let is_rebuy = game.account(player).and_then(wanted) == Some(chips);
                (change == chips, is_rebuy, change * chips.signum())
            };
            let buyer = changes.iter().max_by_key(likelihood);
            buyer.map(|buyer| (buyer.0, chips)).into_iter().collect()
        }
    };
    for (player, change) in &mut changes {
        let bought = purchases.iter().find(|purchase| purchase.0 == *player);
        *change -= bought.map_or(0, |purchase| purchase.1);
    }

    let mut events = Vec::new();
    let result = result(game, &changes).filter(|_| was_played);
    let transfers = if result.is_some() {
        Vec::new()
    } else {
        transfers(changes)
    };
    events.extend(
        game.live()
            .map(|_| result.map_or(GameEvent::Misdealt, GameEvent::Ended)),
    );
    let bought = purchases.iter().filter(|purchase| purchase.1 > 0);
    events.extend(bought.map(|&(player, chips)| GameEvent::Bought {
        player,
        chips: chips as Chips,
    }));
    let has_transfers = !transfers.is_empty();
    events.extend(transfers);
    for &(player, chips) in purchases.iter().filter(|purchase| purchase.1 < 0) {
        let to = game.account(player).and_then(wanted).unwrap_or(0);
        events.push(GameEvent::Corrected {
            player,
            from: (to - chips) as Chips,
            to: to as Chips,
        });
    }
    Bridge {
        events,
        purchases,
        has_transfers,
    }
}

/// The stacks that the hand in play must have left, if it can account for every change.
fn result(game: &Game, changes: &[Change]) -> Option<Vec<Chips>> {
    let live = game.live()?;
    let mut stacks: Vec<Chips> = live
        .hand
        .setup()
        .entrants
        .iter()
        .map(|it| it.stack)
        .collect();
    for &(player, change) in changes.iter().filter(|change| change.1 != 0) {
        let stack = &mut stacks[live.position(player)?];
        *stack = stack.checked_add_signed(change)?;
    }
    Some(stacks)
}

/// Moves from the losers to the winners of changes that add up to nothing.
fn transfers(changes: Vec<Change>) -> Vec<GameEvent> {
    let (mut winners, losers): (Vec<_>, Vec<_>) = changes.into_iter().partition(|it| it.1 > 0);
    let mut moves = Vec::new();
    for (from, mut loss) in losers {
        for (to, gain) in &mut winners {
            let chips = (*gain).min(-loss);
            (*gain, loss) = (*gain - chips, loss + chips);
            moves.extend((chips > 0).then_some(GameEvent::Moved {
                from,
                to: *to,
                chips: chips as Chips,
            }));
        }
    }
    moves
}
