use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroU32;

use crate::Command::*;
use crate::testing::{Memory, Table, cards, key, names};
use crate::*;

const PAGE: DeviceKey = DeviceKey([200; 16]);
const NEW_PAGE: DeviceKey = DeviceKey([201; 16]);
const PHONE: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 168, 1, 30));

/// Ann hosts, Bo is a guest, and Cy plays in a page.
fn mixed() -> Table {
    let mut table = Table::open(&["Ann", "Bo"], &Settings::default());
    let admitted = table.devices[0].admit_page(PAGE, &names("Cy"), PHONE, table.now);
    admitted.unwrap();
    table.wait(600);
    table
}

fn send(table: &mut Table, command: Command, seen: Mark, nonce: u32) -> Result<(), Refusal> {
    let nonce = NonZeroU32::new(nonce).unwrap();
    table.devices[0].submit_for_page(PAGE, command, seen, nonce, table.now)
}

#[test]
fn a_page_has_a_guests_powers_and_none_of_the_hosts_cards() {
    let mut table = mixed();
    let (ann, seen) = (table.id("Ann"), table.view().mark);
    for (nonce, command) in (1..).zip([Rebuy(ann, 5), LiveOdds(true), RemoveDevice(DeviceId(1))]) {
        let refusal = send(&mut table, command, seen, nonce).unwrap_err();
        assert_eq!(refusal.kind(), RefusalKind::Forbidden);
    }
    send(&mut table, Deal, seen, 9).unwrap();
    let hole = cards("AhKh")[..].try_into().ok();
    table.devices[0].note_cards(ann, hole).unwrap();
    let view = table.devices[0].view_for_page(PAGE, table.now).unwrap();
    assert_eq!(view.role, Role::Guest);
    let seats: Vec<_> = view
        .seats
        .iter()
        .map(|seat| (seat.mine, seat.hole))
        .collect();
    assert_eq!(seats, [(false, None), (false, None), (true, None)]);
}

#[test]
fn the_host_stands_in_for_no_device_but_a_page() {
    let table = mixed();
    for device in [key(0), key(1), NEW_PAGE] {
        assert!(table.devices[0].view_for_page(device, table.now).is_err());
    }
    assert!(table.devices[1].view_for_page(PAGE, table.now).is_err());
}

#[test]
fn a_repeated_request_is_applied_once_even_after_a_restart() {
    let mut table = mixed();
    let (cy, seen) = (table.id("Cy"), table.view().mark);
    send(&mut table, Rebuy(cy, 50), seen, 7).unwrap();
    send(&mut table, Rebuy(cy, 50), seen, 7).unwrap();
    table.devices[0] = Replica::new(key(0), Some(table.night().clone()), Memory::default(), 5);
    send(&mut table, Rebuy(cy, 50), seen, 7).unwrap();
    assert_eq!(table.stacks(), [100, 100, 150]);
}

#[test]
fn a_refused_request_stays_refused_once_it_would_be_legal() {
    let mut table = mixed();
    let (cy, seen) = (table.id("Cy"), table.view().mark);
    send(&mut table, SitIn(cy), seen, 1).unwrap_err();
    send(&mut table, SitOut(cy), seen, 2).unwrap();
    send(&mut table, SitIn(cy), seen, 1).unwrap_err();
    assert!(table.seat("Cy").sitting_out);
}

#[test]
fn a_removed_page_cannot_join_again_with_its_key() {
    let mut table = mixed();
    table.run([RemoveDevice(DeviceId(2))]);
    let (mark, now) = (table.view().mark, table.now);
    assert!(table.devices[0].admit_page(PAGE, &[], PHONE, now).is_err());
    assert!(send(&mut table, Deal, mark, 1).is_err());
    assert_eq!(table.view().mark, mark);
}

#[test]
fn a_page_is_offline_for_everyone_only_after_a_long_silence() {
    let mut table = mixed();
    let is_online = |table: &Table| table.view_of(1).seats[2].online;
    table.wait(10_000);
    assert!(is_online(&table));
    table.wait(3000);
    assert!(!is_online(&table));
    table.devices[0].hear_page(PAGE, PHONE, table.now).unwrap();
    table.deliver();
    assert!(is_online(&table));
}

/// The table once Bo has taken over.
fn taken_over() -> Table {
    let mut table = mixed();
    table.cut.push(0);
    table.wait(2400);
    table.devices[1].take_over(table.now);
    table.wait(1600);
    assert!(table.devices[1].is_host());
    table
}

#[test]
fn a_seat_can_be_taken_back_only_after_a_takeover_and_only_once() {
    let (mut before, cy) = (mixed(), DeviceId(2));
    before.wait(20_000);
    let now = before.now;
    assert!(
        before.devices[0]
            .readmit_page(NEW_PAGE, cy, PHONE, now)
            .is_err()
    );

    let mut table = taken_over();
    let (host, now) = (&mut table.devices[1], table.now);
    let stray = Stray {
        device: cy,
        players: names("Cy"),
        address: PHONE,
    };
    assert_eq!(host.strays(), [stray]);
    assert!(
        host.readmit_page(NEW_PAGE, DeviceId(0), PHONE, now)
            .is_err()
    );
    host.readmit_page(NEW_PAGE, cy, PHONE, now).unwrap();
    assert!(host.view_for_page(NEW_PAGE, now).unwrap().seats[2].mine);
    assert!(!host.view_for_page(PAGE, now).unwrap().seats[2].mine);
    assert!(host.readmit_page(key(50), cy, PHONE, now).is_err());
}

#[test]
fn a_page_that_finds_the_new_host_with_its_token_is_no_stray() {
    let mut table = taken_over();
    table.devices[1].hear_page(PAGE, PHONE, table.now).unwrap();
    assert_eq!(table.devices[1].strays(), []);
}

#[test]
fn a_page_strays_when_the_hosts_first_address_changes() {
    let mut table = mixed();
    let mut strays_at = |addresses: &[u8], odds: Option<bool>| {
        let addresses: Vec<_> = addresses
            .iter()
            .map(|&end| ([10, 0, 0, end], 7652).into())
            .collect();
        let host = &mut table.devices[0];
        host.set_addresses(&addresses);
        if let Some(is_on) = odds {
            host.submit(LiveOdds(is_on), host.night().mark(), table.now);
        }
        host.strays().len()
    };
    assert_eq!(strays_at(&[1], Some(true)), 0);
    assert_eq!(strays_at(&[], None), 0, "the Wi-Fi has dropped");
    assert_eq!(strays_at(&[1, 9], Some(false)), 0, "a second network");
    assert_eq!(strays_at(&[], None), 0);
    assert_eq!(strays_at(&[2], None), 1);
    assert_eq!(strays_at(&[2], Some(true)), 1);
    table.devices[0].hear_page(PAGE, PHONE, table.now).unwrap();
    assert_eq!(table.devices[0].strays(), []);
}
