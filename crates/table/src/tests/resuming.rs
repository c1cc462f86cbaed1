//! Devices that start from a journal that is short, damaged or a copy.

use crate::Command::*;
use crate::testing::{Memory, Table, key};
use crate::*;

/// Three devices, after two hands. The first three steps seat them.
fn played() -> Table {
    let mut table = Table::open(&["Ann", "Bo", "Cy"], &Settings::default());
    for _ in 0..2 {
        table.run([Deal]);
        table.fold_round();
    }
    table
}

fn restart_with(table: &mut Table, device: usize, steps: usize) {
    let disk = table.disks[device].clone();
    disk.0.borrow_mut().log.truncate(steps);
    table.devices[device] = match disk.salvage() {
        Some(salvage) => Replica::mending(key(device), salvage, disk, 9),
        None => Replica::new(key(device), disk.night(), disk, 9),
    };
}

fn submit(table: &mut Table, device: usize, command: Command) {
    let seen = table.view_of(device).mark;
    table.devices[device].submit(command, seen, table.now);
}

#[test]
fn a_host_with_a_short_journal_fetches_the_rest_before_it_decides() {
    for steps in [2, 3, 5, 8] {
        let mut table = played();
        let whole = table.night().entries.clone();
        restart_with(&mut table, 0, steps);
        assert_eq!(table.view().link, Link::TakingOver);
        submit(&mut table, 0, Hints(true));
        submit(&mut table, 1, Deal);
        table.wait(3000);
        assert_eq!(table.answers.len(), 2);
        assert!(
            table.answers.iter().all(|(_, answer)| answer.is_ok()),
            "{:?}",
            table.answers
        );
        assert!(table.night().entries.starts_with(&whole));
        assert_eq!((table.view_of(2).hand, table.view_of(2).epoch), (3, 1));
        assert!(matches!(&table.notices[..], [(0, words)] if words.contains("lacked")));
    }
}

#[test]
fn a_host_that_has_lost_its_guests_joining_still_takes_their_steps() {
    let mut table = played();
    let whole = table.night().mark();
    restart_with(&mut table, 0, 1);
    table.wait(3000);
    assert_eq!(
        (table.view().mark, table.view_of(2).link),
        (whole, Link::Up)
    );
}

#[test]
fn a_stranger_with_another_nights_log_gets_nothing_from_a_resumed_host() {
    let (mut table, mut other) = (
        played(),
        Table::open(&["Di", "Ed", "Flo", "Gus"], &Settings::default()),
    );
    (0..9).for_each(|blind| {
        other.run([Command::Blinds(format!("1/{}", blind + 3).parse().unwrap())])
    });
    restart_with(&mut table, 0, 9);
    table.devices.push(other.devices.pop().unwrap());
    table.devices[3].peer_found(key(0), table.now);
    let mut offences = Vec::new();
    for _ in 0..3 {
        for (from, to) in [(3, 0), (0, 3)] {
            while let Some(output) = table.devices[from].poll() {
                if let Output::Send(address, message) = output
                    && address == key(to)
                {
                    assert!(from == 3 || format!("{message:?}").contains("Fetch([])"));
                    offences.extend(
                        table.devices[to]
                            .handle(key(from), message, table.now)
                            .err(),
                    );
                }
            }
        }
    }
    assert_eq!(
        (offences, table.night().mark().seq),
        (vec![Offence::Impossible], 9)
    );
}

#[test]
fn a_short_host_that_went_on_alone_did_so_in_a_new_epoch_and_gives_way_to_the_longer_log() {
    let mut table = played();
    let whole = table.night().mark();
    table.cut = vec![0];
    restart_with(&mut table, 0, 3);
    table.wait(2400);
    table.run([Hints(true)]);
    assert!(table.view().epoch > 1 && table.view().mark.seq == 4);
    assert!(table.view().last.ends_with("hints on"));
    table.cut.clear();
    table.wait(2000);
    assert_eq!(
        (table.view().mark, table.view().set_aside.len()),
        (whole, 1)
    );
    assert_eq!(table.view_of(1).set_aside.len(), 0);
    table.send(1, Deal).unwrap();
}

#[test]
fn a_takeover_prevails_over_a_host_that_resumed_alone() {
    let mut table = played();
    table.cut = vec![0];
    restart_with(&mut table, 0, 9);
    table.devices[1].take_over(table.now);
    table.wait(5000);
    table.run([Hints(true), Hints(false), Hints(true)]);
    table.cut.clear();
    table.wait(2000);
    assert_eq!((table.view().role, table.view().epoch), (Role::Guest, 2));
}

#[test]
fn a_damaged_journal_is_mended_from_the_others_and_shows_nothing_until_then() {
    for (device, damage) in [(0, 4..6), (0, 0..1), (0, 0..9), (2, 0..3), (1, 8..9)] {
        let mut table = played();
        let whole = table.night().entries.clone();
        table.disks[device].0.borrow_mut().damage = Some(damage.clone());
        restart_with(&mut table, device, 9);
        table.cut = vec![device];
        table.wait(3000);
        assert!(table.devices[device].view(table.now).is_none());
        assert_eq!(table.disks[device].0.borrow().damage, Some(damage));
        table.cut.clear();
        table.wait(1000);
        assert_eq!(table.disks[device].0.borrow().readable(), whole);
        assert!(matches!(&table.notices[..], [(_, words)] if words.contains("mended")));
    }
}

#[test]
fn mending_keeps_the_last_steps_that_only_the_damaged_journal_has() {
    let mut table = played();
    table.cut = vec![0];
    table.run([Hints(true)]);
    table.disks[0].0.borrow_mut().damage = Some(4..5);
    restart_with(&mut table, 0, 10);
    table.cut.clear();
    table.wait(2000);
    assert!(table.view_of(2).settings.hints);
}

#[test]
fn a_copy_on_another_computer_stops_though_both_have_a_containers_address() {
    let at = |list: [&str; 2]| list.map(|address| address.parse().unwrap());
    let mut table = played();
    let home = at(["192.168.1.20:7652", "172.17.0.1:7652"]);
    table.devices[0].set_addresses(&home);
    table.run([Hints(true)]);
    let mut copy = Replica::new(key(0), Some(table.night().clone()), Memory::default(), 9);
    copy.set_addresses(&at(["192.168.1.21:7652", "172.17.0.1:7652"]));
    assert_eq!(copy.addresses_of(key(0)), home[..1]);
    copy.tick(table.now);
    let (now, original) = (table.now, &mut table.devices[0]);
    let relay = |from: &mut Replica<Memory>, to: &mut Replica<Memory>| {
        while let Some(output) = from.poll() {
            if let Output::Send(device, message) = output
                && device == key(0)
            {
                to.handle(device, message, now).unwrap();
            }
        }
    };
    relay(&mut copy, original);
    relay(original, &mut copy);
    assert_eq!(
        (copy.outranked_by(), original.outranked_by()),
        (Some(home[0]), None)
    );
}
