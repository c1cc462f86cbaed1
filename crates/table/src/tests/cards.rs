//! Cards that are entered, corrected or given up.

use crate::Command::*;
use crate::testing::{Table, cards};
use crate::*;

fn board(run: usize, text: &str) -> Command {
    let cards = cards(text);
    Board { run, cards }
}

#[test]
fn cards_that_would_give_a_paid_pot_to_another_are_refused_until_it_is_undone() {
    let mut table = Table::hotseat("A B C");
    let [a, b, c] = ["A", "B", "C"].map(|name| table.id(name));
    table.run([Correct(a, 50)]);
    table.all_in();
    table.run([
        Show(b, cards("AhAd")),
        Show(c, cards("KhKd")),
        board(0, "2c7d9s3cJc"),
    ]);
    for change in [board(0, "2c7d9s3cKc"), board(0, ""), Show(b, cards("QhQd"))] {
        let refusal = table.refusal(0, change);
        assert!(refusal.starts_with("side pot 1 is paid") && refusal.contains("undo"));
    }
    table.run([board(0, "2c7d9s3cQc"), Undo, Undo]);
    table.run([board(0, "2c7d9s3cKc"), Show(a, cards("4h5h"))]);
    assert_eq!(table.stacks(), [0, 0, 250]);
}

#[test]
fn a_later_run_cannot_change_the_cards_that_all_runs_share() {
    let mut table = Table::hotseat("Ann Bo");
    table.run([Deal]);
    table.play(&[Move::Call, Move::Check, Move::RaiseTo(98), Move::Call]);
    let twice = RunIt {
        runs: 2,
        player: None,
    };
    table.run([twice, board(0, "2c7d9s3cJc")]);
    for changed in ["2c7dKs4c5c", ""] {
        assert!(
            table
                .refusal(0, board(1, changed))
                .contains("every run begins with 2c 7d 9s")
        );
    }
    table.run([board(1, "9s7d2c4c5c"), board(0, "2c7dKs3cJc")]);
    assert_eq!(table.view().boards[1], cards("2c7dKs4c5c").0);
}

#[test]
fn at_a_cash_table_the_loser_of_an_all_in_may_muck() {
    let mut table = Table::hotseat("Ann Bo");
    table.all_in();
    assert!(table.view().showdown.unwrap().can_muck);
    table.run([Show(table.id("Ann"), cards("AhAd")), Muck(table.id("Bo"))]);
    assert_eq!(table.stacks(), [200, 0]);
}
