use crate::Command::*;
use crate::testing::{Table, cards, key, names};
use crate::*;

fn three() -> Table {
    Table::open(&["Ann", "Bo", "Cy"], &Settings::default())
}

#[test]
fn a_guest_has_no_power_over_another_seat_or_the_table() {
    let mut table = three();
    let (ann, bo) = (table.id("Ann"), table.id("Bo"));
    let between = [
        Rebuy(ann, 5),
        Correct(bo, 500),
        Transfer {
            from: ann,
            to: bo,
            chips: 1,
        },
        Rename(ann, "X".parse().unwrap()),
        SitOut(ann),
        Leave(ann),
        Reseat(bo, 0),
        Button(bo),
        Command::Blinds("5/10".parse().unwrap()),
        BuyIn(Some(Cents(1))),
        LiveOdds(true),
        CameraDeals(true),
        Hints(true),
        Pause(true),
        MoveSeat(ann, DeviceId(1)),
        RemoveDevice(DeviceId(2)),
    ];
    let during = [
        Act(Move::Fold),
        ActFor(ann, Move::Fold),
        Misdeal,
        Undo,
        Muck(ann),
        Show(ann, cards("2c7d")),
    ];
    for commands in [&between[..], &during] {
        for command in commands {
            let refusal = table.send(1, command.clone()).unwrap_err();
            assert_eq!(
                refusal.kind(),
                RefusalKind::Forbidden,
                "{command:?}: {refusal}"
            );
        }
        let _ = table.send(0, Deal);
    }
}

#[test]
fn a_guest_may_give_a_pot_away_but_only_claim_it() {
    let mut table = three();
    table.run([Deal]);
    table.play(&[Move::Fold]);
    table.check_down();
    let (bo, cy) = (table.id("Bo"), table.id("Cy"));
    assert_eq!(table.view_of(1).legal, [Win(vec![cy])]);
    assert!(
        table
            .refusal(1, Win(vec![bo, cy]))
            .contains("a rival or the host must agree")
    );
    assert!(table.refusal(1, Win(vec![bo, cy])).contains("must agree"));
    assert_eq!(table.view_of(2).legal, [Win(vec![bo]), Win(vec![bo, cy])]);
    table.send(2, Win(vec![cy, bo])).unwrap();
    assert_eq!(table.stacks(), [100; 3]);
}

#[test]
fn a_stale_tap_is_refused_but_a_friends_rebuy_voids_nothing() {
    let mut table = three();
    table.run([Deal]);
    table.play(&[Move::Call]);
    let seen = table.view().mark;
    table.send(2, Rebuy(table.id("Cy"), 10)).unwrap();
    for _ in 0..2 {
        table.devices[1].submit(Act(Move::Call), seen, table.now);
    }
    table.deliver();
    assert_eq!(table.answers[0].1, Ok(()));
    assert_eq!(
        table.answers[1].1.clone().unwrap_err().to_string(),
        "the table has moved on: Bo calls 1"
    );
}

#[test]
fn a_move_made_while_the_link_is_down_arrives_once_unless_the_table_moved_on() {
    for host_moves in [false, true] {
        let mut table = three();
        table.run([Deal]);
        table.play(&[Move::Call]);
        table.cut = vec![1];
        table.wait(3000);
        assert_eq!(
            (table.view_of(1).link, table.view_of(2).seats[1].online),
            (Link::HostLost, false)
        );
        let seen = table.view_of(1).mark;
        table.devices[1].submit(Act(Move::RaiseTo(9)), seen, table.now);
        if host_moves {
            table.run([ActFor(table.id("Bo"), Move::Call)]);
            assert_eq!(table.view().last, "Bo calls 1 (by the host)");
        }
        table.cut.clear();
        table.wait(1000);
        assert_eq!(table.answers.len(), 1);
        assert_eq!(table.answers[0].1.is_err(), host_moves);
        assert_eq!(table.view_of(1).mark.seq(), seen.seq() + 1);
        assert_eq!(
            table.view_of(1).seats[1].bet,
            if host_moves { 2 } else { 9 }
        );
    }
}

#[test]
fn a_takeover_starts_from_the_longest_log_and_the_old_hosts_tail_is_set_aside() {
    let mut table = three();
    table.cut = vec![1];
    table.run([Deal]);
    table.cut = vec![0];
    table.play(&[Move::RaiseTo(50)]);
    table.devices[1].take_over(table.now);
    table.wait(4000);
    assert_eq!(table.answers.pop(), Some((1, Ok(()))));
    assert_eq!(
        (
            table.view_of(1).role,
            table.view_of(2).epoch,
            table.view_of(1).hand
        ),
        (Role::Host, 2, 1)
    );
    table.cut.clear();
    table.wait(1000);
    let view = table.view();
    assert_eq!(
        (view.role, view.link, view.mark),
        (Role::Guest, Link::Up, table.view_of(1).mark)
    );
    assert_eq!(view.set_aside, ["Ann raises to 50"]);
    assert!(table.notices[0].1.ends_with("set aside: Ann raises to 50"));
    table.play(&[Move::Call]);
}

#[test]
fn there_is_no_takeover_from_a_host_that_answers() {
    let mut table = three();
    table.devices[1].take_over(table.now);
    table.wait(1000);
    assert!(
        table.answers[0]
            .1
            .clone()
            .unwrap_err()
            .to_string()
            .contains("in reach")
    );
    assert_eq!(table.view_of(1).epoch, 1);
}

#[test]
fn a_display_has_no_move_until_a_seat_is_moved_to_it() {
    let mut table = Table::open(&["Ann", "Bo Cy", ""], &Settings::default());
    assert_eq!(table.view_of(2).legal, []);
    table.run([MoveSeat(table.id("Bo"), DeviceId(2)), Deal]);
    table.play(&[Move::Call]);
    assert_eq!(table.refusal(1, Act(Move::Call)), "it is Bo's turn");
    table.send(2, Act(Move::Call)).unwrap();
}

#[test]
fn a_removed_device_is_shut_out_until_it_is_invited_again() {
    let mut table = three();
    table.run([RemoveDevice(DeviceId(1))]);
    assert_eq!(table.view_of(1).link, Link::Removed);
    assert!(table.seat("Bo").mine && !table.devices[2].knows(key(1)));
    assert!(table.refusal(1, Deal).contains("not at the table"));
    table.devices[0]
        .admit(key(1), &names("Di"), &[], table.now)
        .unwrap();
    table.wait(1000);
    table.send(1, Deal).unwrap();
}

#[test]
fn a_flood_is_refused_and_a_script_that_waits_for_answers_is_not() {
    let mut table = three();
    for _ in 0..3000 {
        table.refusal(1, Act(Move::Call));
    }
    table.devices[1].submit(Undo, Mark::default(), table.now);
    let Some(Output::Send(_, request)) = table.devices[1].poll() else {
        panic!("no request")
    };
    let mut outcomes =
        (0..1000).map(|_| table.devices[0].handle(key(1), request.clone(), table.now));
    assert_eq!(outcomes.find(Result::is_err), Some(Err(Offence::Flood)));
    table.cut = vec![1];
    table.answers.clear();
    assert_eq!(table.send(2, Deal), Ok(()));
}

#[test]
fn a_step_that_cannot_be_saved_is_not_taken() {
    let mut table = three();
    table.disks[0].0.borrow_mut().is_full = true;
    assert!(table.refusal(1, Deal).contains("the disk is full"));
    table.disks[0].0.borrow_mut().is_full = false;
    table.run([Deal]);
    assert_eq!(table.view().hand, 1);
}

#[test]
fn a_guest_with_a_full_disk_says_so_plays_on_and_saves_once_it_can() {
    let mut table = three();
    table.disks[1].0.borrow_mut().is_full = true;
    table.run([Deal]);
    table.play(&[Move::Call, Move::Call]);
    table.wait(3000);
    assert_eq!(table.view_of(1).mark, table.view().mark);
    assert!(matches!(&table.notices[..], [(1, words)] if words.contains("disk is full")));
    table.disks[1].0.borrow_mut().is_full = false;
    table.wait(1200);
    assert_eq!(table.disks[1].0.borrow().log, table.night().entries);
    assert!(table.notices[1].1.contains("saves the night again"));
}

#[test]
fn unshown_cards_change_no_byte_that_is_sent_or_saved() {
    let bytes = |hole: &str, is_shown: bool| {
        let mut table = three();
        table.run([Deal]);
        let held = cards(hole)[..].try_into().ok();
        for (device, name) in ["Ann", "Bo"].into_iter().enumerate() {
            let player = table.id(name);
            table.devices[device].note_cards(player, held).unwrap();
        }
        table.check_down();
        table.wait(1000);
        assert_eq!(
            (table.view_of(1).seats[1].hole, table.view().seats[1].hole),
            (held, None)
        );
        if is_shown {
            table.send(1, Show(table.id("Bo"), cards(hole))).unwrap();
        }
        table.win("Cy");
        table.run([Deal]);
        assert_eq!(table.view_of(1).seats[1].hole, None);
        let saved: Vec<_> = table
            .disks
            .iter()
            .map(|disk| serde_json::to_vec(&disk.0.borrow().log).unwrap())
            .collect();
        (table.traffic, saved)
    };
    assert_eq!(bytes("AhKh", false), bytes("7c2d", false));
    assert_ne!(bytes("AhKh", true), bytes("7c2d", true));
}
