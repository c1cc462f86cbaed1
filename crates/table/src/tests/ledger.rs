use crate::Command::*;
use crate::testing::{Table, cards};
use crate::*;

#[test]
fn results_sum_to_zero_to_the_cent_when_a_chip_is_no_whole_cent() {
    let settings = Settings {
        stack: 300,
        buy_in: Some(Cents(1000)),
        ..Settings::default()
    };
    let mut table = Table::open(&["Ann Bo Cy Di"], &settings);
    let gifts = ["Bo", "Cy", "Di"].map(|name| Transfer {
        from: table.id(name),
        to: table.id("Ann"),
        chips: 1,
    });
    table.run(gifts);
    let settlement = table.night().settlement();
    let results: Vec<i64> = settlement
        .standings
        .iter()
        .map(|standing| standing.result)
        .collect();
    assert_eq!(results, [10, -3, -3, -4]);
    assert_eq!(settlement.payments.len(), 3);
    assert_eq!(settlement.amount(10), "0.10");
}

#[test]
fn a_correction_is_logged_and_changes_no_result() {
    let mut table = Table::hotseat("Ann Bo");
    table.run([Correct(table.id("Ann"), 80)]);
    assert_eq!(
        table.night().steps(1),
        ["Ann's stack is corrected from 100 to 80"]
    );
    assert_eq!(table.night().settlement().payments, []);
}

#[test]
fn a_hand_can_be_stepped_through() {
    let mut table = Table::hotseat("Ann Bo");
    table.run([Deal]);
    table.play(&[Move::RaiseTo(6), Move::Call]);
    table.run([Board {
        run: 0,
        cards: cards("2c7dTh"),
    }]);
    table.play(&[Move::RaiseTo(10), Move::Fold]);
    let frames = table.night().hand_record(1).unwrap().frames;
    let steps: Vec<_> = frames
        .iter()
        .map(|f| (f.text.as_str(), f.stacks.clone(), f.pots.iter().sum()))
        .collect();
    assert_eq!(
        steps,
        [
            (
                "Ann has the button. The blinds are posted",
                vec![98, 99],
                0u64
            ),
            ("Ann raises to 6", vec![98, 94], 0),
            ("Bo calls 4", vec![94, 94], 0),
            ("The flop 2c 7d Th", vec![94, 94], 12),
            ("Bo bets 10", vec![84, 94], 12),
            ("Ann folds", vec![84, 94], 12),
            ("Bo wins 12", vec![106, 94], 0),
        ]
    );
    assert_eq!(table.night().hand_record(2), None);
}

#[test]
fn the_chart_has_a_point_for_each_hand_that_a_player_sat_through() {
    let mut table = Table::hotseat("Ann Bo");
    table.run([Deal, Misdeal, Deal]);
    table.fold_round();
    table.run([Deal, Add("Cy".parse().unwrap())]);
    table.fold_round();
    let chart = table.night().chart();
    assert_eq!(chart[0].stacks, [Some(100), Some(99), Some(100)]);
    assert_eq!(chart[2].stacks, [None, None, Some(100)]);
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let mut table = Table::hotseat("Zoë =1+1 @cmd -2 007 Mar1 TRUE a,\"b\" x;=1");
    let csv = table.night().results_csv();
    let names: Vec<&str> = csv
        .lines()
        .skip(1)
        .map(|row| row.split(",100,").next().unwrap())
        .collect();
    assert_eq!(
        names,
        [
            "Zoë",
            "'=1+1",
            "'@cmd",
            "'-2",
            "'007",
            "'Mar1",
            "'TRUE",
            r#""a,""b""""#,
            "x;'=1"
        ]
    );
    assert!(csv.starts_with('\u{feff}'));
    table.run([Deal]);
    table.fold_round();
    assert!(
        table
            .night()
            .hands_csv()
            .contains("\r\n1,'=1+1,2,100,99,-1,,\r\n")
    );
}

#[test]
fn a_new_buy_in_says_that_it_reprices_the_hands_already_played() {
    let mut table = Table::hotseat("Ann Bo");
    let price = |cents| Command::BuyIn(Some(Cents(cents)));
    table.run([price(500), price(1000), Command::Deal]);
    table.fold_round();
    assert_eq!(table.notices, []);
    table.run([price(2000)]);
    let warning = "The new buy-in reprices the hand played";
    assert!(table.view().last.starts_with(warning) && table.notices[0].1.contains(warning));
}
