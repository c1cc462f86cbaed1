//! Stand-ins for the devices and players whose arrival is lost.

use crate::event::{Entry, Event, GameEvent, RosterEvent};
use crate::limits::{MAX_DEVICES, MAX_PLAYERS};
use crate::{DeviceId, DeviceKey, Name, Night, PlayerId, Settings, TableId};

/// A first step, for a night on this device alone.
pub(super) fn opening(table: TableId) -> Vec<Event> {
    vec![
        Event::Roster(RosterEvent::Opened {
            table,
            linked: false,
        }),
        Event::Roster(RosterEvent::Joined(DeviceKey([0; 16]))),
        Event::Game(GameEvent::Configured(Box::<Settings>::default())),
    ]
}

/// Makes a step one of such a night.
pub(super) fn put_on_one_device(step: &mut Entry) {
    (step.epoch, step.by) = (1, DeviceId(0));
    step.events.retain(|event| match event {
        Event::Roster(event) => matches!(event, RosterEvent::Named(..)),
        _ => true,
    });
}

/// The events that bring in everyone whom `step` takes for granted, and the names given.
pub(super) fn arrivals(night: &Night, step: &Entry) -> (Vec<Event>, Vec<Name>) {
    let devices = usize::from(step.by.0) + usize::from(!step.is_join());
    let keys = (night.members().len()..devices.min(MAX_DEVICES)).map(|id| [id as u8; 16]);
    let joins = keys.map(|key| Event::Roster(RosterEvent::Joined(DeviceKey(key))));
    let mut events: Vec<Event> = joins.collect();

    let stakes = step.deal().into_iter().flat_map(|deal| &deal.players);
    let dealt: Vec<PlayerId> = stakes.map(|stake| stake.0).collect();
    let named = step.events.iter().find_map(|event| match *event {
        Event::Roster(RosterEvent::Named(player, _)) => Some(usize::from(player.0)),
        _ => None,
    });
    let counts = dealt.iter().map(|player| usize::from(player.0) + 1);
    let count = counts.chain(named).max().unwrap_or(0).min(MAX_PLAYERS);
    let unknown = (night.roster.next_player().0..count as u16).map(PlayerId);
    let mut names = Vec::new();
    for player in unknown {
        if let Ok(name) = format!("Player {}", player.0 + 1).parse::<Name>() {
            events.push(Event::Roster(RosterEvent::Named(player, name.clone())));
            names.push(name);
        }
    }
    for player in dealt {
        let account = night.game.account(player);
        if account.is_none_or(|account| account.chair.is_none()) {
            events.push(Event::Game(GameEvent::Seated { player, chair: 0 }));
        }
        if account.is_none() {
            let chips = night.settings().stack;
            events.push(Event::Game(GameEvent::Bought { player, chips }));
        }
    }
    (events, names)
}
