use pokar_table::{Command, DeviceKey, Link, Move, Role, TableId};

use super::{Phone, names, refusal};
use crate::invite::Proof;
use crate::pin::Pin;
use crate::{Invite, Opening};

fn changed(
    invite: &Invite,
    change: impl FnOnce(&mut TableId, &mut DeviceKey, &mut [u8; 16]),
) -> Invite {
    let mut invite = invite.clone();
    if let Proof::Link {
        table,
        host,
        secret,
    } = &mut invite.proof
    {
        change(table, host, secret);
    }
    invite
}

#[test]
fn a_link_and_a_short_code_both_seat_a_guest() {
    let (mut host, link, code) = Phone::host("Ann");
    let _bo = Phone::join(&link, "Bo").unwrap();
    let mut cy = Phone::join(&code, "Cy Di").unwrap();
    cy.send(Command::Deal).unwrap();
    let view = host.until(|view| view.hand == 1);
    assert_eq!(
        (view.seats.len(), view.mark),
        (4, cy.until(|view| view.hand == 1).mark)
    );
}

#[test]
fn a_failed_join_says_why() {
    let (_host, link, _) = Phone::host("A B C D E F G H I");
    assert!(
        refusal(&changed(&link, |_, _, secret| secret[15] ^= 1), "Bo")
            .contains("mistyped or out of date")
    );
    assert!(
        refusal(&changed(&link, |_, host, _| host.0[0] ^= 1), "Bo")
            .contains("another device answers")
    );
    assert!(
        refusal(&changed(&link, |table, _, _| table.0[0] ^= 1), "Bo").contains("an earlier table")
    );
    assert!(refusal(&link, "a").contains("the name A is taken"));
    assert!(refusal(&link, "Bo Cy").contains("the table is full"));
}

#[test]
fn a_host_that_does_not_answer_is_reported() {
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let invite = format!("{}-123456", silent.local_addr().unwrap())
        .parse()
        .unwrap();
    assert!(refusal(&invite, "Bo").starts_with("no table answers at 127.0.0.1"));
}

#[test]
fn five_wrong_pins_lock_the_code_until_the_host_makes_another() {
    let (mut host, link, code) = Phone::host("Ann");
    let guesses = ["000000", "000001"].map(|pin| Invite {
        proof: Proof::Pin(Pin::parse(pin).unwrap()),
        ..code.clone()
    });
    let wrong = guesses.iter().find(|guess| **guess != code).unwrap();
    for _ in 0..5 {
        assert!(refusal(wrong, "Bo").contains("the PIN is wrong"));
    }
    assert!(refusal(&code, "Bo").contains("too many wrong PINs"));
    Phone::join(&link, "Bo").unwrap();
    host.session.invite();
    Phone::join(&host.invitation().1, "Cy").unwrap();
}

#[test]
fn removing_a_device_ends_the_old_invites() {
    let (mut host, link, _) = Phone::host("Ann");
    let mut guest = Phone::join(&link, "Bo").unwrap();
    let device = guest.until(|_| true).seats[1].device;
    let reopen = guest.close();
    let seen = host.until(|view| view.seats.len() == 2).mark;
    host.session.send(Command::RemoveDevice(device), seen);
    let (new_link, _) = host.invitation();
    reopen(Opening::Resume { night: None }).until(|view| view.link == Link::Removed);
    assert!(refusal(&link, "Cy").contains("out of date"));
    Phone::join(&new_link, "Cy").unwrap();
}

#[test]
fn guests_find_a_new_host_and_the_old_one_returns_as_a_guest() {
    let (host, link, _) = Phone::host("Ann");
    let (mut bo, mut cy) = (
        Phone::join(&link, "Bo").unwrap(),
        Phone::join(&link, "Cy").unwrap(),
    );
    bo.until(|view| view.seats.len() == 3);
    let reopen = host.close();
    bo.until(|view| view.link == Link::HostLost);
    bo.session.take_over();
    let (new_link, _) = bo.invitation();
    cy.until(|view| view.epoch == 2 && view.link == Link::Up);
    cy.send(Command::Deal).unwrap();
    let mut ann = reopen(Opening::Resume { night: None });
    ann.until(|view| view.role == Role::Guest && view.hand == 1);
    ann.send(Command::Act(Move::Call)).unwrap();
    assert!(refusal(&link, "Di").contains("no longer the host"));
    Phone::join(&new_link, "Di").unwrap();
}

#[test]
fn joining_again_from_the_same_folder_returns_to_the_same_seat() {
    let (mut host, link, _) = Phone::host("Ann");
    let reopen = Phone::join(&link, "Bo").unwrap().close();
    let before = host.until(|view| view.seats.len() == 2).mark;
    let mut guest = reopen(Opening::Join {
        invite: link,
        players: names("Bo"),
        listen: None,
    });
    let view = guest.until(|view| view.link == Link::Up);
    assert_eq!((view.mark, view.seats[1].mine), (before, true));
}

#[test]
fn a_rebuilt_socket_keeps_its_port_and_its_guests() {
    let (host, link, _) = Phone::host("Ann");
    let mut guest = Phone::join(&link, "Bo").unwrap();
    host.session.reconnect();
    guest.session.reconnect();
    guest.send(Command::Deal).unwrap();
    Phone::join(&link, "Cy").unwrap();
}

#[cfg(unix)]
#[test]
fn only_the_owner_can_read_the_key_and_the_journal() {
    use std::os::unix::fs::PermissionsExt;
    let (mut host, _, _) = Phone::host("Ann");
    let table = host.until(|_| true).table;
    for path in [
        host.folder.path().join("device.key"),
        host.folder.journal_path(table),
    ] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
