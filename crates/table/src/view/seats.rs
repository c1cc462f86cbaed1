//! Each player's line in a view.

use super::{Seat, Status, Viewer};
use crate::event::Deal;
use crate::game::Account;
use crate::{Command, Night};

impl Night {
    /// The seats clockwise, then those who have left. `next` is the deal to come, between hands.
    pub(super) fn seats(&self, next: Option<&Deal>, viewer: &Viewer<'_>) -> Vec<Seat> {
        let accounts = self.game.accounts.iter();
        let mut seats: Vec<Seat> = accounts
            .filter_map(|a| self.seat(a, next, viewer))
            .collect();
        seats.sort_by_key(|seat| seat.chair.unwrap_or(usize::MAX));
        seats
    }

    fn seat(&self, account: &Account, next: Option<&Deal>, viewer: &Viewer<'_>) -> Option<Seat> {
        let game = &self.game;
        let id = account.id;
        let device = self.roster.device_of(id)?;
        let last = game
            .hand
            .as_deref()
            .and_then(|last| Some((last, last.position(id)?)));
        let live = last.filter(|(last, _)| !last.is_over());
        let in_hand = live.map(|(live, position)| &live.hand.players()[position]);
        let deal = game.live().map(|live| &live.deal).or(next);
        let is_dealt_in = deal.is_some_and(|deal| deal.has(id));
        let status = match in_hand {
            Some(player) if player.folded => Status::Folded,
            Some(player) if player.all_in => Status::AllIn,
            Some(_) => Status::Playing,
            None if account.chair.is_none() => Status::Left,
            None if account.stack == 0 => Status::Busted,
            None if account.sitting_out => Status::SittingOut,
            None if is_dealt_in || deal.is_none() => Status::Playing,
            None => Status::Waiting,
        };
        let won = last.map_or(0, |(last, position)| {
            let shares = last.hand.awards().iter().flat_map(|award| &award.shares);
            shares
                .filter(|share| share.0 == position)
                .map(|share| share.1)
                .sum()
        });
        let straddles = next.map(|_| game.straddles(game.settings.blinds));
        let rebuy = Command::Rebuy(id, game.settings.stack);
        let tabled = last.map_or(&[][..], |(last, position)| {
            last.hand.players()[position].tabled()
        });
        let noted = viewer.holes.iter().find(|held| held.0 == id);
        let noted = noted.map_or(&[][..], |held| &held.1);
        Some(Seat {
            id,
            name: self.roster.name(id)?.clone(),
            chair: account.chair.map(usize::from),
            stack: in_hand.map_or(account.stack, |player| player.stack),
            bet: in_hand.map_or(0, |player| player.bet),
            queued: account.queued,
            status,
            button: deal.and_then(Deal::button) == Some(id),
            device,
            mine: self.is_mine(id, viewer),
            online: viewer.is_online(device),
            sitting_out: account.sitting_out,
            leaving: account.leaving,
            owes_blind: game.owes_blind(account),
            posting: account.posting,
            straddling: account.straddling,
            can_straddle: (straddles.into_iter().flatten())
                .find(|&(player, _)| player == id && !account.straddling)
                .map(|(_, chips)| chips),
            can_rebuy: account.chair.is_some()
                && !game.is_closed()
                && (!game.is_tournament() || self.decide(device, &rebuy, viewer.now).is_ok()),
            runs: live
                .and_then(|(live, position)| live.agreed[position])
                .map(usize::from),
            won,
            shown: tabled.try_into().ok(),
            hole: noted.try_into().ok(),
            tabled: tabled.to_vec(),
            noted: noted.to_vec(),
            place: game.place(account),
            has_acted: live.is_some_and(|(live, position)| {
                let mut round = live
                    .hand
                    .plays()
                    .iter()
                    .rev()
                    .take_while(|play| play.street == live.hand.street());
                round.any(|play| play.player == position)
            }),
            is_new: !account.has_played && live.is_none(),
        })
    }
}
