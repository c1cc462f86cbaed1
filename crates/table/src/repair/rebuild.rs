//! Takes the readable steps after the damage one by one, as far as each can be trusted.

use std::collections::BTreeSet;

use super::bridge::bridge;
use super::{Repair, stacks, stand_ins};
use crate::event::{Deal, Entry, Event, GameEvent, RosterEvent};
use crate::facts::list;
use crate::{DeviceId, Night, Salvage, epoch};

/// After this many steps that do not fit, the rest is given up: each costs a replay of the night.
const MAX_MISFITS: u32 = 200;

struct Rebuild {
    night: Night,
    repair: Repair,
    /// The finished hands that the journal had before the hand in play, or before the next.
    hands_before: u64,
    /// Steps are lost, and no whole hand has shown since what the stacks were.
    is_in_doubt: bool,
    /// A hand's result is among them.
    was_played: bool,
    /// How far the steps of the hand in play are believed.
    trust: Trust,
    misfits: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Trust {
    /// They are this hand's, so its recorded result stands whatever the rules make of them.
    Whole,
    /// They may be another hand's, so they are taken only while they follow by the rules.
    WhileLegal,
    None,
}

pub(crate) fn rebuild(salvage: Salvage) -> (Night, Repair) {
    let (night, mut later) = (salvage.night, salvage.later);
    let mut next = night.mark().seq + 1;
    let mut rebuild = Rebuild {
        repair: Repair {
            kept: next - 1,
            lost: 0,
            notes: Vec::new(),
            original: None,
        },
        hands_before: night.game.hands,
        is_in_doubt: false,
        was_played: false,
        trust: Trust::Whole,
        misfits: 0,
        night,
    };
    carry_out_undos(&mut later, next);
    if let Some(first) = later.first().filter(|_| next == 1) {
        rebuild.push(1, first.at, DeviceId(0), stand_ins::opening(salvage.table));
        later.iter_mut().for_each(stand_ins::put_on_one_device);
        rebuild.note("The first step is lost, and with it the buy-in and the house rules: the night goes on as a cash game on this device alone".into());
    }
    for index in 0..later.len() {
        let steps = &later[index..];
        rebuild.lose(steps[0].seq - next);
        if steps[0].seq > next {
            rebuild.rejoin(steps[0].seq - next, steps);
        }
        rebuild.take(steps);
        next = steps[0].seq + 1;
    }
    rebuild.lose(salvage.tail);
    if rebuild.is_in_doubt {
        rebuild.note("No whole hand comes after the last loss, so check the stacks".into());
    }
    (rebuild.night, rebuild.repair)
}

/// Steps get new numbers, so an undo of one from `first` on is carried out in place of being kept.
fn carry_out_undos(steps: &mut [Entry], first: u64) {
    let target = |event: &Event| match *event {
        Event::Undone(seq) if seq >= first => Some(seq),
        _ => None,
    };
    let events = steps.iter().flat_map(|step| &step.events);
    let undone: BTreeSet<u64> = events.filter_map(target).collect();
    for step in steps {
        let is_undone = undone.contains(&step.seq);
        (step.events).retain(|event| match event {
            Event::Game(_) => !is_undone,
            _ => target(event).is_none(),
        });
    }
}

impl Rebuild {
    fn note(&mut self, words: String) {
        if self.repair.notes.last() != Some(&words) {
            self.repair.notes.push(words);
        }
    }

    fn lose(&mut self, steps: u64) {
        if steps > 0 {
            self.repair.lost += steps;
            let last = self.night.steps(1).concat();
            if !std::mem::replace(&mut self.is_in_doubt, true) && self.repair.kept > 0 {
                let hand = self.night.game.hands + u64::from(self.night.game.live().is_some());
                self.note(format!("Steps are lost after \"{last}\", at hand {hand}"));
            }
        }
    }

    /// Adds a step under the next number, and says whether it fitted.
    fn push(&mut self, epoch: u64, at: u64, by: DeviceId, events: Vec<Event>) -> bool {
        let entry = Entry {
            epoch,
            seq: self.night.mark().seq + 1,
            at,
            by,
            nonce: 0,
            events,
        };
        let fits = self.misfits < MAX_MISFITS && self.night.push(entry).is_ok();
        self.misfits += u32::from(!fits);
        fits
    }

    /// Adds a step of the host's that the journal did not have, just before `next`.
    fn insert(&mut self, next: &Entry, events: impl IntoIterator<Item = Event>) -> bool {
        let events: Vec<Event> = events.into_iter().collect();
        let (epoch, host) = (self.night.epoch(), self.night.roster.host);
        events.is_empty() || self.push(epoch, next.at, host, events)
    }

    /// After a gap: works out whether the steps up to the next deal belong to the hand that is in
    /// play or is due. If that hand's deal is lost, it is dealt as the host would have dealt it.
    fn rejoin(&mut self, gap: u64, steps: &[Entry]) {
        let length = steps
            .iter()
            .take_while(|step| step.deal().is_none())
            .count();
        let events = || steps[..length].iter().flat_map(Entry::game_events);
        if !events().any(GameEvent::is_in_hand) {
            return;
        }
        let results = events()
            .filter(|event| matches!(event, GameEvent::Ended(_)))
            .count();
        let next_deal = steps.get(length).and_then(Entry::deal);
        // It takes two steps to end one hand and deal another.
        let is_same = next_deal.map_or(gap == 1, |deal| deal.hand == self.hands_before + 2);
        self.trust = match is_same && results == 1 {
            true => Trust::Whole,
            false => Trust::WhileLegal,
        };
        if self.night.game.live().is_none() {
            let (blinds, level) = self.night.present().blinds_at(steps[0].at);
            let deal = self.night.game.next_hand(blinds, level, None).ok();
            let deal = deal.map(GameEvent::dealt);
            let hand = events().filter(|event| event.is_in_hand());
            if self.is_believed(deal.iter().chain(hand)) {
                self.insert(&steps[0], deal.map(Event::Game));
            }
        }
    }

    fn is_believed<'a>(&self, mut events: impl Iterator<Item = &'a GameEvent>) -> bool {
        let mut game = self.night.game.clone();
        events.all(|event| {
            let fits = game.apply(event).is_ok();
            let is_legal = game.hand.as_ref().is_some_and(|hand| !hand.derailed);
            fits && match self.trust {
                _ if !event.is_in_hand() => true,
                Trust::Whole => true,
                Trust::WhileLegal => is_legal,
                Trust::None => false,
            }
        })
    }

    /// Takes the first of `steps`, if it can be trusted.
    fn take(&mut self, steps: &[Entry]) {
        let step = &steps[0];
        let mut events = step.events.clone();
        let takeover = Event::Roster(RosterEvent::TookOver);
        let (arrivals, names) = stand_ins::arrivals(&self.night, step);
        if self.insert(step, arrivals) && !names.is_empty() {
            let names = list(names.iter().map(ToString::to_string));
            self.note(format!("Lost names are replaced by {names}"));
        }
        if step.epoch > self.night.epoch() && !events.contains(&takeover) {
            self.push(step.epoch, step.at, epoch::host(step.epoch), vec![takeover]);
        }
        if let Some(deal) = step.deal() {
            self.prepare(deal, steps);
        }
        for event in &mut events {
            if let Event::Game(GameEvent::Dealt(deal) | GameEvent::DealtAs(deal)) = event {
                deal.hand = self.night.game.hands + 1;
            }
        }
        let step = Entry {
            events,
            ..step.clone()
        };
        let has = |is: fn(&GameEvent) -> bool| step.game_events().any(is);
        let has_result = has(|event| matches!(event, GameEvent::Ended(_)));
        let is_in_hand = has(GameEvent::is_in_hand) || step.deal().is_some();
        let epoch = step.epoch.max(self.night.epoch());
        if step.events.is_empty()
            || self.is_believed(step.game_events())
                && self.push(epoch, step.at, step.by, step.events)
        {
            self.repair.kept += 1;
            self.hands_before += u64::from(has_result);
        } else {
            self.lose(1);
            self.trust = if is_in_hand { Trust::None } else { self.trust };
        }
    }

    /// Makes ready for the deal in the first of `steps`.
    fn prepare(&mut self, deal: &Deal, steps: &[Entry]) {
        let hands_before = deal.hand.saturating_sub(1);
        self.was_played |= hands_before > self.hands_before;
        (self.hands_before, self.trust) = (hands_before, Trust::Whole);
        let game = &self.night.game;
        if !self.is_in_doubt && game.live().is_none() {
            return;
        }
        let mut game = game.clone();
        let Some(stacks) = stacks::before_hand(&game, deal, steps) else {
            if game.live().is_some() && self.insert(&steps[0], [Event::Game(GameEvent::Misdealt)]) {
                self.note(format!(
                    "Hand {} has no end, and is called off",
                    game.hands + 1
                ));
            }
            return;
        };
        let mut bridge = bridge(&game, deal, &stacks, self.was_played);
        if bridge.events.iter().any(|event| game.apply(event).is_err()) {
            return;
        }
        let busted = game
            .field()
            .filter(|held| held.stack == 0 && held.out.is_none());
        let busted: Vec<_> = busted.map(|held| held.id).collect();
        if game.is_tournament() && !busted.is_empty() {
            bridge.events.push(GameEvent::KnockedOut(busted));
        }
        if !self.insert(&steps[0], bridge.events.into_iter().map(Event::Game)) {
            return;
        }
        for (player, chips) in bridge.purchases {
            let name = self.night.roster.call(player);
            let deed = if chips > 0 { "bought" } else { "cashed out" };
            let chips = chips.abs();
            self.note(format!(
                "It looks as if {name} {deed} {chips} there: check that"
            ));
        }
        if bridge.has_transfers {
            self.note("What was won in the lost steps is entered as chips given".into());
        }
        self.note(format!("Hand {} confirms the stacks", game.hands + 1));
        (self.is_in_doubt, self.was_played) = (false, false);
    }
}
