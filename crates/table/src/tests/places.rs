//! Ten seats, latecomers, draws, the button's straddle, quicker hands, and handing the hosting over.

use crate::Command::*;
use crate::testing::Table;
use crate::*;

fn order(table: &Table) -> String {
    let seats = table
        .view()
        .seats
        .into_iter()
        .filter(|seat| seat.chair.is_some());
    seats.map(|seat| seat.name.to_string()).collect()
}

fn add_after(table: &Table, name: &str, neighbour: &str, chips: Option<Chips>) -> Command {
    AddAt {
        name: name.parse().unwrap(),
        after: Some(table.id(neighbour)),
        chips,
    }
}

/// Plays a hand, and gives its button, small blind and big blind, and how many were dealt in.
fn next_hand(table: &mut Table) -> (String, usize) {
    table.run([Deal]);
    let seats = table.view().seats;
    let name = |is: fn(&Seat) -> bool| {
        seats
            .iter()
            .find(|seat| is(seat))
            .map_or("-".into(), |seat| seat.name.to_string())
    };
    let marks = [
        name(|seat| seat.button),
        name(|seat| seat.bet == 1),
        name(|seat| seat.bet == 2),
    ]
    .concat();
    table.fold_round();
    (
        marks,
        seats
            .iter()
            .filter(|seat| seat.status == Status::Playing)
            .count(),
    )
}

#[test]
fn ten_play_and_an_eleventh_is_refused() {
    let mut table = Table::hotseat("A B C D E F G H I J");
    let buttons: String = (0..11).map(|_| next_hand(&mut table).0.remove(0)).collect();
    assert_eq!(buttons, "ABCDEFGHIJA");
    assert!(
        table
            .refusal(0, add_after(&table, "K", "A", None))
            .contains("all 10 seats")
    );
}

#[test]
fn a_latecomer_sits_anywhere_and_the_blinds_go_on_as_they_would_have() {
    for (neighbour, is_mid_hand) in "ABCDEF"
        .chars()
        .flat_map(|name| [(name, false), (name, true)])
    {
        let mut table = Table::hotseat("A B C D E F");
        next_hand(&mut table);
        table.run([Deal]);
        if !is_mid_hand {
            table.fold_round();
        }
        table.run([add_after(&table, "X", &neighbour.to_string(), Some(60))]);
        table.fold_round();
        assert_eq!(
            order(&table),
            "ABCDEF".replace(neighbour, &format!("{neighbour}X"))
        );
        assert_eq!(table.seat("X").stack, 60);
        let expected = if neighbour == 'D' {
            ("CDX".into(), 7)
        } else {
            ("CDE".into(), 6)
        };
        assert_eq!(next_hand(&mut table), expected, "after {neighbour}");
    }
}

#[test]
fn a_player_who_is_dragged_anywhere_owes_no_blind_and_benches_nobody() {
    let names = ["A", "B", "C", "D", "E"];
    for (mover, after) in names
        .iter()
        .flat_map(|mover| names.iter().map(move |after| (mover, after)))
    {
        let mut table = Table::hotseat("A B C D E");
        next_hand(&mut table);
        let (before, player) = (order(&table), table.id(mover));
        let (after, expected) = match after == mover {
            true => (None, format!("{mover}{}", before.replace(mover, ""))),
            false => (
                Some(table.id(after)),
                before
                    .replace(mover, "")
                    .replace(after, &format!("{after}{mover}")),
            ),
        };
        assert_eq!(
            table
                .send(
                    0,
                    Place {
                        player,
                        after,
                        chips: None
                    }
                )
                .is_ok(),
            expected != before
        );
        assert_eq!(order(&table), expected);
        let (marks, dealt) = next_hand(&mut table);
        assert_eq!((&marks[..1], dealt), ("B", 5), "{expected}");
        assert!(expected.repeat(2).contains(&marks), "{marks} in {expected}");
    }
}

#[test]
fn a_guest_picks_a_place_and_a_buy_in_only_before_their_first_hand() {
    let mut table = Table::open(&["A B C", "D"], &Settings::default());
    next_hand(&mut table);
    table.join("X").unwrap();
    let place = |table: &Table, name, chips| Place {
        player: table.id(name),
        after: Some(table.id("A")),
        chips,
    };
    assert!(
        table
            .refusal(1, place(&table, "D", None))
            .contains("only the host")
    );
    table.send(2, place(&table, "X", Some(250))).unwrap();
    assert_eq!(
        (order(&table), table.seat("X").stack),
        ("AXBCD".into(), 250)
    );
    assert!(
        table
            .view()
            .standings()
            .iter()
            .any(|one| (one.bought, one.result) == (250, 0))
    );
}

#[test]
fn a_draw_gives_everyone_the_same_chance_of_each_seat_and_of_the_button() {
    let mut table = Table::hotseat("A B C");
    let mut counts = std::collections::BTreeMap::new();
    for _ in 0..900 {
        table.now.wall += 1;
        table.run([Draw { seats: true }]);
        let button = table.view().seats.iter().position(|seat| seat.button);
        *counts.entry((order(&table), button)).or_insert(0) += 1;
        table.run([Undo]);
    }
    assert_eq!(counts.len(), 18);
    assert!(
        counts.values().all(|count| (25..=80).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn the_button_straddles_and_acts_last_from_the_small_blind() {
    let mut table = Table::hotseat("A B C D E");
    assert!(
        table
            .refusal(0, Straddle(table.id("E"), true))
            .contains("cannot straddle")
    );
    table.run([Straddle(table.id("A"), true), Deal]);
    assert_eq!(table.bets(), [4, 1, 2, 0, 0]);
    assert_eq!(table.view().turn.unwrap().player, table.id("B"));
    table.play(&[Move::Call; 4]);
    assert_eq!(table.view().turn.unwrap().player, table.id("A"));
    table.run([Misdeal, Straddle(table.id("D"), true), Deal]);
    assert_eq!(table.bets(), [8, 1, 2, 4, 0]);
}

#[test]
fn checking_around_stops_at_another_device_and_at_the_end_of_the_round() {
    let mut table = Table::open(&["A B C", "D"], &Settings::default());
    table.run([Deal]);
    table.play(&[Move::Call]);
    assert!(table.refusal(0, CheckAround).contains("call"));
    table.play(&[Move::Call, Move::Call]);
    table.run([CheckAround]);
    assert_eq!(table.view().last, "C checks");
    table.run([CheckAround]);
    assert_eq!(table.view().last, "B checks. C checks");
}

#[test]
fn one_step_gives_a_player_every_pot_but_not_on_their_own_word() {
    let mut table = Table::open(&["A", "B", "C"], &Settings::default());
    table.run([Correct(table.id("A"), 30)]);
    table.all_in();
    assert!(
        table
            .refusal(1, WinAll(table.id("B")))
            .contains("one by one")
    );
    assert!(table.refusal(0, WinAll(table.id("A"))).contains('A'));
    table.send(2, WinAll(table.id("B"))).unwrap();
    assert_eq!(table.stacks(), [0, 230, 0]);
}

#[test]
fn the_hosting_is_handed_over_and_back_with_no_step_lost() {
    let mut table = Table::open(&["A", "B", "C"], &Settings::default());
    let devices: Vec<DeviceId> = table
        .view()
        .devices
        .iter()
        .map(|device| device.id)
        .collect();
    table.run([Deal]);
    assert!(
        table
            .refusal(1, HandOver(devices[1]))
            .contains("only the host")
    );
    for (host, heir) in [(0, 1), (1, 0)] {
        table.send(host, HandOver(devices[heir])).unwrap();
        table.wait(600);
        table.play(&[Move::Call]);
        for device in 0..3 {
            let view = table.view_of(device);
            assert_eq!(
                (view.is_host(), view.link, view.mark),
                (device == heir, Link::Up, table.night().mark())
            );
        }
    }
    assert_eq!(table.notices, []);
    table.cut.push(2);
    table.wait(5000);
    assert!(
        table
            .refusal(0, HandOver(devices[2]))
            .contains("out of reach")
    );
}

#[test]
fn a_host_that_hands_over_misses_its_heir_only_once_that_falls_silent() {
    let mut table = Table::open(&["A", "B"], &Settings::default());
    let heir = table.view().devices[1].id;
    table.wait(600);
    table.cut.push(1);
    table.send(0, HandOver(heir)).unwrap();
    assert_eq!(table.view_of(0).link, Link::Up);
    table.wait(5000);
    assert_eq!(table.view_of(0).link, Link::HostLost);
}
