//! Works a [`View`] out from a night.

use pokar_cards::Card;
use pokar_rules::{Action, Hand, Options, Phase};

use super::{Device, Link, Referee, Role, Showdown, Turn, View};
use crate::decide::NoUndo;
use crate::event::{Entry, Event, GameEvent};
use crate::game::Live;
use crate::{Chips, Command, DeviceId, Facts, Move, Night, Plain, PlayerId};

/// What a device knows that the log does not.
pub(crate) struct Viewer<'a> {
    pub(crate) device: Option<DeviceId>,
    pub(crate) link: Link,
    pub(crate) behind: bool,
    /// The host, be it this device or a page's, is making sure that it has every step.
    pub(crate) is_catching_up: bool,
    pub(crate) pending: bool,
    /// One bit for each device in touch.
    pub(crate) online: u64,
    /// Who has claimed the next pot, and for whom.
    pub(crate) claim: Option<(DeviceId, &'a [PlayerId])>,
    pub(crate) holes: &'a [(PlayerId, Vec<Card>)],
    pub(crate) set_aside: &'a [String],
    pub(crate) now: u64,
}

impl Viewer<'_> {
    pub(super) fn is_online(&self, device: DeviceId) -> bool {
        self.online >> device.0 & 1 == 1
    }
}

impl Night {
    pub(crate) fn view(&self, viewer: &Viewer<'_>) -> View {
        let game = &self.game;
        let live = game.live();
        let (next_blinds, level) = self.present().blinds_at(viewer.now);
        let next = live
            .is_none()
            .then(|| game.next_deal(next_blinds, level).ok())
            .flatten();
        let at_deal = self.checkpoints.last().map(|(_, before)| &before.settings);
        let blinds = match live.zip(at_deal) {
            Some((live, rules)) => {
                let levels = rules.tournament.as_ref().zip(live.deal.level);
                let level =
                    levels.and_then(|(rules, level)| rules.levels.get(level.checked_sub(1)?));
                level.copied().unwrap_or(rules.blinds)
            }
            None => next_blinds,
        };
        let last_hand = game.hand.as_deref();
        let turn = live.and_then(|live| self.turn(live, viewer));
        let showdown = live.and_then(|live| self.showdown(live, viewer));
        let players = next.as_ref().or(last_hand.map(|last| &last.deal));
        let next_kind = game.next_kind(players.map_or(0, |deal| deal.players.len()));
        let undo = viewer.device.ok_or(NoUndo::Nothing);
        let undo = undo.and_then(|device| self.undo_target(device));
        let view = View {
            table: self.table(),
            epoch: self.epoch(),
            mark: self.mark(),
            settings: game.settings.clone(),
            role: match viewer.device {
                _ if !self.is_linked() => Role::Hotseat,
                Some(device) if device == self.roster.host => Role::Host,
                _ => Role::Guest,
            },
            link: viewer.link,
            behind: viewer.behind,
            pending: viewer.pending,
            seats: self.seats(next.as_ref(), viewer),
            devices: self.devices(viewer),
            hand: live.map_or(game.hands, |live| live.deal.hand),
            deal: self.deal_mark(),
            street: live.map(|live| live.hand.street()),
            blinds,
            is_replay: game.misdealt.is_some(),
            pots: live.map_or(Vec::new(), |live| pot_sizes(&live.hand)),
            boards: last_hand.map_or(vec![Vec::new()], |last| last.hand.boards().to_vec()),
            board_due: last_hand.map_or(0, |last| board_dealt(&last.hand)),
            outcome: last_hand.map_or_else(Facts::default, |last| last.outcome(&self.roster)),
            last_step: self.last_steps(1).next().unwrap_or_default(),
            last_move: self.entries.last().and_then(move_in),
            awaited: self.awaited(next.as_ref(), viewer),
            to_deal: live.and_then(|live| self.dealing(live)),
            legal: self.legal(turn.as_ref(), showdown.as_ref(), viewer),
            turn,
            showdown,
            undo_step: undo.as_ref().ok().map(|entry| self.facts(entry)),
            clock: game.is_tournament().then(|| self.clock.clone()),
            champion: game.champion(),
            set_aside: viewer.set_aside.to_vec(),
            current_bet: live
                .and_then(|live| live.hand.options())
                .map_or(0, |turn| turn.current_bet),
            last_hand: game.last_hand.filter(|&last| {
                last >= game.hands + u64::from(live.is_some()) && !game.is_closed()
            }),
            is_ended: game.is_closed(),
            kind: last_hand.map_or(next_kind, |last| last.deal.ruling.kind),
            next_kind,
            is_bomb_called: game.course.called.is_some(),
            referee: Referee::new(self, viewer.device, undo.map(|entry| entry.seq)),
            results: Vec::new(),
            last: String::new(),
            waiting: String::new(),
            dealing: None,
            undo: None,
        };
        view.worded()
    }

    fn devices(&self, viewer: &Viewer<'_>) -> Vec<Device> {
        let device = |(id, _)| Device {
            id,
            label: self.roster.which_device(id).tell(&Plain),
            which: self.roster.which_device(id),
            host: id == self.roster.host,
            mine: Some(id) == viewer.device,
            online: viewer.is_online(id),
        };
        self.roster.devices().map(device).collect()
    }

    pub(super) fn is_mine(&self, player: PlayerId, viewer: &Viewer<'_>) -> bool {
        viewer.device.is_some() && self.roster.device_of(player) == viewer.device
    }

    fn turn(&self, live: &Live, viewer: &Viewer<'_>) -> Option<Turn> {
        let Options {
            player: position,
            call,
            raise,
            current_bet,
        } = live.hand.options()?;
        let players = live.hand.players();
        let bets: Chips = players.iter().map(|player| player.bet).sum();
        let pot = pot_sizes(&live.hand).iter().sum::<Chips>() + bets;
        let reach = players[position].bet + call;
        let beyond_reach: Chips = players.iter().map(|p| p.bet.saturating_sub(reach)).sum();
        let sized = |extra: Chips| {
            let total = self.settings().rounded(current_bet + extra);
            raise
                .as_ref()
                .map_or(total, |range| total.clamp(*range.start(), *range.end()))
        };
        let player = live.player(position);
        let pot_after_call = match raise {
            Some(_) => live.hand.pot_after_call(position),
            None => pot + call,
        };
        Some(Turn {
            player,
            mine: self.is_mine(player, viewer),
            call,
            no_raise: live.hand.why_no_raise(),
            opens: current_bet == 0,
            half_pot: sized(pot_after_call / 2),
            full_pot: sized(pot_after_call),
            pot_after_call,
            at_stake: pot - beyond_reach,
            raise,
        })
    }

    fn showdown(&self, live: &Live, viewer: &Viewer<'_>) -> Option<Showdown> {
        let hand = &live.hand;
        let part = hand.part()?;
        let (contest, which) = (&part.contest, live.which_pot(part));
        let players =
            |positions: &[usize]| Vec::from_iter(positions.iter().map(|&p| live.player(p)));
        let eligible = players(&contest.eligible);
        Some(Showdown {
            title: which.to_string(),
            which,
            amount: contest.amount,
            run: contest.run,
            can_award: viewer.device == Some(self.roster.host)
                || eligible.iter().any(|&player| self.is_mine(player, viewer)),
            eligible,
            claim: viewer.claim.map(|(_, winners)| winners.to_vec()),
            claim_is_mine: viewer
                .claim
                .is_some_and(|(by, _)| Some(by) == viewer.device),
            high_winners: hand.high_winners().map(|winners| players(&winners)),
            can_run_again: hand.can_run_again(),
            can_muck: !self.game.is_tournament()
                || !hand.live().any(|position| hand.players()[position].all_in),
        })
    }

    /// The candidate moves that the host's own decision accepts.
    fn legal(
        &self,
        turn: Option<&Turn>,
        showdown: Option<&Showdown>,
        viewer: &Viewer<'_>,
    ) -> Vec<Command> {
        let Some(device) = viewer.device else {
            return Vec::new();
        };
        let mut moves = vec![Command::Deal];
        let games = &self.settings().games;
        if games.is_dealers_choice() && self.game.live().is_none() {
            moves.extend(games.list.iter().copied().map(Command::DealGame));
        }
        if let Some(turn) = turn {
            let raises = turn
                .raise
                .iter()
                .flat_map(|range| [*range.start(), *range.end()]);
            let actions = [Move::Fold, Move::Check, Move::Call].into_iter();
            moves.extend(actions.chain(raises.map(Move::RaiseTo)).map(Command::Act));
        }
        if let Some(showdown) = showdown {
            let singles = showdown.eligible.iter().map(|&winner| vec![winner]);
            moves.extend(singles.chain([showdown.eligible.clone()]).map(Command::Win));
        }
        moves.dedup();
        moves.retain(|command| self.decide(device, command, viewer.now).is_ok());
        let rival_claim = showdown.filter(|pot| pot.can_award && !pot.claim_is_mine);
        let agreement = rival_claim
            .and_then(|pot| pot.claim.clone())
            .map(Command::Win);
        moves.extend(agreement.filter(|command| !moves.contains(command)));
        moves
    }
}

pub(crate) fn pot_sizes(hand: &Hand) -> Vec<Chips> {
    hand.pots().iter().map(|pot| pot.amount).collect()
}

/// How many board cards lie on the table, also once the hand is over.
pub(crate) fn board_dealt(hand: &Hand) -> usize {
    let was_shown_down = hand.phase() == Phase::Over && hand.awards().iter().any(|a| a.contested);
    let known = hand.boards().first().map_or(0, Vec::len);
    if was_shown_down {
        5
    } else {
        hand.board_due().max(known)
    }
}

fn move_in(entry: &Entry) -> Option<Move> {
    entry.events.iter().find_map(|event| match event {
        Event::Game(GameEvent::Acted { act, .. }) => Some(Action::from(*act).into()),
        _ => None,
    })
}
