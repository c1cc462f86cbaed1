use crate::Command::*;
use crate::testing::Table;
use crate::*;

/// Deals a hand and folds it round. Gives the forced bets, by seat.
fn blinds_of_next_hand(table: &mut Table) -> Vec<Chips> {
    table.run([Deal]);
    let bets = table.bets();
    table.fold_round();
    bets
}

fn button(table: &Table) -> String {
    table
        .view()
        .seats
        .iter()
        .find(|seat| seat.button)
        .unwrap()
        .name
        .to_string()
}

#[test]
fn heads_up_the_button_posts_the_small_blind_and_acts_first_then_last() {
    let mut table = Table::hotseat("Ann Bo");
    assert_eq!(table.view().last, "The table opens. Ann and Bo sit down");
    table.run([Deal]);
    assert_eq!((table.bets(), button(&table)), (vec![1, 2], "Ann".into()));
    assert_eq!(table.view().waiting, "Waiting for Ann");
    assert_eq!(
        table.view().dealing.unwrap(),
        "Deal two cards each, Bo first"
    );
    table.play(&[Move::Call, Move::Check]);
    assert_eq!(table.view().waiting, "Waiting for Bo");
    assert_eq!(table.view().dealing.unwrap(), "Burn one, deal the flop");
    table.fold_round();
    assert_eq!(blinds_of_next_hand(&mut table), [2, 1]);
}

#[test]
fn when_the_big_blind_leaves_the_small_blind_is_dead_and_then_the_button() {
    let mut table = Table::hotseat("Ann Bo Cy Di Ed");
    assert_eq!(blinds_of_next_hand(&mut table), [0, 1, 2, 0, 0]);
    table.run([Leave(table.id("Cy"))]);
    assert_eq!(button(&table), "Bo");
    assert_eq!(blinds_of_next_hand(&mut table), [0, 0, 2, 0, 0]);
    assert_eq!(table.view().results, ["Di takes the blind back"]);
    let frames = table.night().hand_record(2).unwrap().frames;
    assert_eq!(frames.last().unwrap().bets, [0; 4]);
    assert_eq!(button(&table), "Bo");
    assert_eq!(blinds_of_next_hand(&mut table), [0, 0, 1, 2, 0]);
    assert_eq!(button(&table), "Di");
}

#[test]
fn nobody_pays_the_big_blind_twice_when_the_game_becomes_heads_up() {
    for (leaver, big_blind) in [("Ann", "Bo"), ("Bo", "Ann"), ("Cy", "Ann")] {
        let mut table = Table::hotseat("Ann Bo Cy");
        assert_eq!(blinds_of_next_hand(&mut table), [0, 1, 2]);
        table.run([Leave(table.id(leaver)), Deal]);
        assert_eq!(table.seat(big_blind).bet, 2, "{leaver} left");
        let view = table.view();
        let small = view.seats.iter().find(|seat| seat.bet == 1).unwrap();
        assert!(
            small.button && view.turn.unwrap().player == small.id,
            "{leaver} left"
        );
    }
}

#[test]
fn a_returning_player_waits_for_the_big_blind() {
    let mut table = Table::hotseat("Ann Bo Cy Di");
    table.run([SitOut(table.id("Ann"))]);
    assert_eq!(blinds_of_next_hand(&mut table), [0, 0, 1, 2]);
    assert_eq!(blinds_of_next_hand(&mut table), [0, 2, 0, 1]);
    table.run([SitIn(table.id("Ann"))]);
    assert_eq!(table.seat("Ann").status, Status::Waiting);
    assert_eq!(blinds_of_next_hand(&mut table), [0, 1, 2, 0]);
    assert_eq!(blinds_of_next_hand(&mut table), [0, 0, 1, 2]);
    assert_eq!(blinds_of_next_hand(&mut table), [2, 0, 0, 1]);
}

#[test]
fn a_newcomer_may_post_a_live_big_blind() {
    let mut table = Table::hotseat("Ann Bo Cy Di");
    blinds_of_next_hand(&mut table);
    table.run([Add("Ed".parse().unwrap())]);
    table.run([Post(table.id("Ed"), true), Deal]);
    assert_eq!(table.bets(), [0, 0, 1, 2, 2]);
    let turn = table.view().turn.unwrap();
    assert_eq!((turn.player, turn.call), (table.id("Ed"), 0));
    table.fold_round();
    assert_eq!(
        table.refusal(0, Post(table.id("Ed"), true)),
        "Ed owes no blind"
    );
}

#[test]
fn nobody_comes_in_between_the_button_and_the_blinds() {
    let mut table = Table::hotseat("Ann Bo Cy Di");
    table.run([Reseat(table.id("Cy"), 5), Reseat(table.id("Di"), 6)]);
    assert_eq!(blinds_of_next_hand(&mut table), [0, 1, 2, 0]);
    table.run([Add("Ed".parse().unwrap())]);
    table.run([Post(table.id("Ed"), true)]);
    assert_eq!(blinds_of_next_hand(&mut table), [0, 0, 0, 1, 2]);
    assert_eq!(blinds_of_next_hand(&mut table), [2, 0, 2, 0, 1]);
}

#[test]
fn a_newcomer_need_not_wait_if_there_would_be_no_game() {
    let mut table = Table::hotseat("Ann Bo");
    blinds_of_next_hand(&mut table);
    table.run([Leave(table.id("Bo"))]);
    assert!(table.refusal(0, Deal).contains("two players"));
    table.run([Add("Cy".parse().unwrap())]);
    assert_eq!(blinds_of_next_hand(&mut table), [2, 1, 0]);
}

#[test]
fn straddles_double_from_the_left_of_the_big_blind_for_one_hand() {
    let mut table = Table::hotseat("Ann Bo Cy Di Ed");
    assert!(
        table
            .refusal(0, Straddle(table.id("Ed"), true))
            .contains("cannot straddle")
    );
    assert_eq!(table.seat("Di").can_straddle, Some(4));
    table.run([
        Straddle(table.id("Di"), true),
        Straddle(table.id("Ed"), true),
        Deal,
    ]);
    assert_eq!(table.bets(), [0, 1, 2, 4, 8]);
    let turn = table.view().turn.unwrap();
    assert_eq!((turn.player, turn.raise), (table.id("Ann"), Some(16..=100)));
    table.fold_round();
    assert_eq!(blinds_of_next_hand(&mut table), [0, 0, 1, 2, 0]);
}

#[test]
fn antes_come_from_everyone_or_from_the_big_blind() {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Command::Blinds("1/2/3".parse().unwrap()), Deal]);
    assert_eq!((table.stacks(), table.view().pot()), (vec![97, 96, 95], 9));
    table.run([Misdeal, BigBlindAnte(true), Deal]);
    assert_eq!((table.stacks(), table.view().pot()), (vec![100, 99, 95], 3));
}

#[test]
fn an_eleventh_player_and_a_taken_name_are_refused() {
    let mut table = Table::hotseat("A B C D E F G H K");
    assert!(
        table
            .refusal(0, Add("a".parse().unwrap()))
            .contains("the name A is taken")
    );
    table.run([Add("I".parse().unwrap())]);
    assert!(
        table
            .refusal(0, Add("J".parse().unwrap()))
            .contains("the table is full")
    );
}
