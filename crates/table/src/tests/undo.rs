use crate::Command::*;
use crate::testing::Table;
use crate::*;

#[test]
fn undo_takes_back_a_payout_and_moves_seq_forward() {
    let mut table = Table::hotseat("Ann Bo");
    table.all_in();
    table.win("Ann");
    let seq = table.view().mark.seq();
    table.run([Undo]);
    assert_eq!(table.view().mark.seq(), seq + 1);
    assert_eq!(table.view().last, "Undone: Ann wins 200");
    table.win("Bo");
    assert_eq!(table.stacks(), [0, 200]);
    assert_eq!(table.night().hand_record(1).unwrap().summary, "Bo wins 200");
}

#[test]
fn a_guest_undoes_its_own_move_until_the_next_player_acts() {
    let mut table = Table::open(&["Ann", "Bo", "Cy"], &Settings::default());
    table.run([Deal]);
    table.play(&[Move::Call, Move::RaiseTo(10)]);
    table.send(2, Rebuy(table.id("Cy"), 5)).unwrap();
    table.send(1, Undo).unwrap();
    assert_eq!((table.bets(), table.seat("Cy").queued), (vec![2, 1, 2], 5));
    table.play(&[Move::Call, Move::Check]);
    assert!(table.refusal(1, Undo).contains("only the host"));
    assert_eq!(table.view_of(1).undo, None);
    table.run([Undo]);
    assert_eq!(table.view_of(1).last, "Undone: Cy checks");
}

#[test]
fn undo_goes_past_a_join_and_leaves_the_newcomer_seated() {
    let mut table = Table::open(&["Ann", "Bo"], &Settings::default());
    table.run([Deal]);
    table.fold_round();
    table.join("Cy").unwrap();
    table.run([Undo, Undo]);
    assert_eq!((table.stacks(), table.view().hand), (vec![100; 3], 0));
    assert_eq!(table.refusal(0, Undo), "there is nothing to undo");
}

#[test]
fn a_departure_cannot_be_undone_once_its_seat_was_the_last() {
    let mut table = Table::open(&["A B C D E F G H K", "I"], &Settings::default());
    table.run([Leave(table.id("A"))]);
    table.join("J").unwrap();
    assert!(table.refusal(0, Undo).contains("the table is full"));
}
