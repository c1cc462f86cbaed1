use crate::Command::*;
use crate::testing::Table;

#[test]
fn only_the_hands_that_stand_are_finished_and_each_has_the_time_of_its_deal() {
    let mut table = Table::hotseat("Ann Bo");
    let fold_a_hand = |table: &mut Table| {
        table.run([Deal]);
        table.wait(1000);
        table.fold_round();
    };
    fold_a_hand(&mut table);
    table.run([Deal, Misdeal]);
    fold_a_hand(&mut table);
    table.run([Undo, Undo]);
    fold_a_hand(&mut table);
    table.run([Deal]);

    let hands: Vec<_> = table.night().finished_hands().collect();
    assert_eq!(hands.len(), 2);
    assert_eq!(hands[1].dealt_ms - hands[0].dealt_ms, 2000);
    assert_eq!(hands[0].names, [hands[1].names[1], hands[1].names[0]]);
    assert_eq!([hands[0].stacks, hands[1].stacks], [[101, 99], [100, 100]]);
}
