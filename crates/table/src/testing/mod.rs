//! What the tests share.

mod memory;
mod random;
mod table;

use crate::*;

pub(crate) use memory::Memory;
pub(crate) use random::{mutate, random_command, random_night, rounds};
pub(crate) use table::Table;

pub(crate) fn key(index: usize) -> DeviceKey {
    DeviceKey([index as u8 + 1; 16])
}

pub(crate) fn names(list: &str) -> Vec<Name> {
    list.split_whitespace()
        .map(|name| name.parse().unwrap())
        .collect()
}

pub(crate) fn cards(text: &str) -> Cards {
    text.to_owned().try_into().unwrap()
}

/// Every chip that a view shows.
pub(crate) fn chips_shown(view: &View) -> Chips {
    view.pot()
        + view
            .seats
            .iter()
            .map(|seat| seat.stack + seat.bet)
            .sum::<Chips>()
}

/// Every chip bought, by the ledger.
pub(crate) fn chips_bought(night: &Night) -> Chips {
    night
        .game
        .accounts
        .iter()
        .map(|account| account.bought)
        .sum::<i64>() as Chips
}

/// Asks of a night all that a screen or an export can, and checks that its chips add up.
pub(crate) fn look_everywhere(night: &Night) {
    for index in 0..3 {
        let replica = Replica::new(key(index), Some(night.clone()), Memory::default(), 0);
        replica.view(Now {
            steady: 0,
            wall: 1_800_000_000_000,
        });
    }
    (1..=night.hands_played()).for_each(|number| drop(night.hand_record(number)));
    let _ = (
        night.steps(usize::MAX),
        night.chart(),
        night.phh(),
        night.hands_csv(),
        night.results_csv(),
    );
    let standings = night.settlement().standings;
    assert_eq!(
        standings
            .iter()
            .map(|standing| standing.result)
            .sum::<i64>(),
        0
    );
    assert_eq!(
        standings
            .iter()
            .map(|standing| standing.stack)
            .sum::<Chips>(),
        chips_bought(night)
    );
}
