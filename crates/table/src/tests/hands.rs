use crate::Command::*;
use crate::testing::{Table, cards};
use crate::*;

fn uneven() -> Table {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Correct(table.id("Ann"), 20), Correct(table.id("Bo"), 50)]);
    table
}

#[test]
fn side_pots_are_awarded_one_by_one_the_last_first() {
    let mut table = uneven();
    table.all_in();
    assert_eq!(table.view().pots, [60, 60]);
    assert_eq!(table.view().waiting, "Who wins side pot 1?");
    assert!(
        table
            .refusal(0, Win(vec![table.id("Ann")]))
            .contains("Ann is not in this side pot")
    );
    table.win("Bo");
    assert_eq!(table.view().waiting, "Who wins the main pot?");
    table.win("Ann");
    assert_eq!(table.stacks(), [60, 60, 50]);
}

#[test]
fn known_cards_decide_every_pot_and_name_the_hand() {
    let mut table = uneven();
    table.all_in();
    table.run([
        Show(table.id("Ann"), cards("KsAd")),
        Show(table.id("Bo"), cards("QsQd")),
        Show(table.id("Cy"), cards("7s2d")),
    ]);
    assert!(
        table
            .refusal(
                0,
                Board {
                    run: 0,
                    cards: cards("Ks4c4h9dTs")
                }
            )
            .contains("Ks")
    );
    table.run([Board {
        run: 0,
        cards: cards("Kh4c4h9d3s"),
    }]);
    assert_eq!(table.stacks(), [60, 60, 50]);
    assert_eq!(
        table.view().results[1],
        "Ann wins 60 (the main pot): Two pair, kings and fours, ace kicker"
    );
}

#[test]
fn the_board_is_run_twice_only_when_all_agree() {
    let mut table = Table::open(&["Ann", "Bo"], &Settings::default());
    table.all_in();
    table.run([RunIt {
        runs: 2,
        player: None,
    }]);
    table
        .send(
            1,
            RunIt {
                runs: 3,
                player: None,
            },
        )
        .unwrap();
    assert_eq!(table.view().boards.len(), 1);
    table
        .send(
            1,
            RunIt {
                runs: 2,
                player: None,
            },
        )
        .unwrap();
    assert_eq!(table.view().waiting, "Who wins the pot, first run?");
    table.win("Ann");
    table.win("Ann Bo");
    assert_eq!(table.stacks(), [150, 50]);
}

#[test]
fn a_misdeal_gives_everything_back_and_leaves_the_button() {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Deal]);
    table.play(&[Move::RaiseTo(30), Move::Call, Move::Fold, Move::RaiseTo(9)]);
    table.run([Misdeal]);
    assert_eq!((table.stacks(), table.view().hand), (vec![100; 3], 0));
    table.run([Deal]);
    assert_eq!((table.bets(), table.view().hand), (vec![0, 1, 2], 1));
}

#[test]
fn chips_bought_during_a_hand_wait_for_its_end() {
    let mut table = Table::hotseat("Ann Bo");
    table.run([Deal, Rebuy(table.id("Ann"), 50)]);
    assert_eq!(table.view().turn.unwrap().raise, Some(4..=100));
    assert!(
        table
            .refusal(0, Correct(table.id("Bo"), 5))
            .contains("until this hand ends")
    );
    table.fold_round();
    assert_eq!(table.stacks(), [149, 101]);
    assert!(
        table
            .refusal(0, Rebuy(table.id("Ann"), Chips::MAX))
            .contains("at most")
    );
}

#[test]
fn one_who_leaves_during_a_hand_folds_in_turn_and_keeps_their_result() {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Deal, Leave(table.id("Bo"))]);
    assert_eq!(table.seat("Bo").status, Status::Playing);
    table.play(&[Move::Call]);
    assert_eq!(table.view().last, "Ann calls 2. Bo folds");
    table.fold_round();
    assert_eq!(
        (table.seat("Bo").status, table.seat("Bo").stack),
        (Status::Left, 99)
    );
    table.run([SitIn(table.id("Bo"))]);
    assert_eq!(table.seat("Bo").stack, 99);
}

#[test]
fn pot_sized_raises_count_the_call() {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Deal]);
    let turn = table.view().turn.unwrap();
    assert_eq!((turn.half_pot, turn.full_pot, turn.at_stake), (4, 7, 3));
    table.play(&[Move::Call, Move::Call, Move::Check]);
    let turn = table.view().turn.unwrap();
    assert_eq!((turn.opens, turn.half_pot, turn.full_pot), (true, 3, 6));
}

#[test]
fn heads_up_ends_when_one_has_every_chip() {
    let mut table = Table::hotseat("Ann Bo");
    table.all_in();
    table.win("Bo");
    assert_eq!(table.view().waiting, "Bo has all the chips");
    assert_eq!(table.view().legal, []);
    table.run([Rebuy(table.id("Ann"), 100), Deal]);
    assert_eq!(table.bets(), [2, 1]);
}

#[test]
fn the_dealing_prompt_asks_only_for_what_is_missing() {
    let mut table = Table::hotseat("Ann Bo");
    table.all_in();
    let prompt = |table: &Table| table.view().dealing.unwrap();
    assert!(prompt(&table).starts_with("Show your cards, then burn"));
    table.run([
        Show(table.id("Ann"), cards("KsAd")),
        Show(table.id("Bo"), cards("QsQd")),
    ]);
    assert_eq!(prompt(&table), "Burn and deal the flop, turn and river");

    let mut table = Table::hotseat("Ann Bo");
    table.all_in();
    table.run([Board {
        run: 0,
        cards: cards("2c7dTh9s3s"),
    }]);
    assert_eq!(prompt(&table), "Show your cards");
}
