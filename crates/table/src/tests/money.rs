//! Playing in money, paying up, and putting a past pot right.

use crate::Command::*;
use crate::testing::Table;
use crate::*;

fn in_money(players: &[&str]) -> Table {
    let settings = Settings {
        stack: 5000,
        blinds: "25/50".parse().unwrap(),
        currency: "EUR".parse().ok(),
        in_money: true,
        smallest_chip: Some(25),
        ..Settings::default()
    };
    Table::open(players, &settings)
}

fn give(table: &mut Table, from: &str, to: &str, chips: Chips) {
    let (from, to) = (table.id(from), table.id(to));
    table.run([Transfer { from, to, chips }]);
}

fn paid(table: &Table, from: &str, to: &str, amount: u64) -> Command {
    let (from, to) = (table.id(from), table.id(to));
    Paid { from, to, amount }
}

fn payments(table: &Table) -> Vec<String> {
    let payments = table.night().settlement().payments.into_iter();
    payments
        .map(|payment| format!("{} {} {}", payment.from, payment.to, payment.amount))
        .collect()
}

fn reaward(table: &Table, hand: u64, winners: &str) -> Command {
    let winners = winners.split(' ').map(|name| table.id(name)).collect();
    Reaward {
        hand,
        pot: 0,
        run: None,
        half: None,
        winners,
    }
}

#[test]
fn a_split_and_the_usual_bets_break_no_chip() {
    let mut table = in_money(&["Ann Bo Cy"]);
    table.run([Deal]);
    let turn = table.view().turn.unwrap();
    assert_eq!(
        (turn.half_pot, turn.full_pot, table.view().total_pot()),
        (100, 175, 75)
    );
    table.play(&[Move::RaiseTo(150)]);
    assert_eq!(table.view().last, "Ann raises to 1.50");
    table.play(&[Move::Fold]);
    table.check_down();
    table.win("Ann Cy");
    // Thirteen chips: the odd one goes to the first left of the button.
    assert_eq!(table.stacks(), [5000, 4975, 5025]);
    let settlement = table.night().settlement();
    assert_eq!(
        (settlement.in_money, settlement.unit().signed(25)),
        (true, "+€0.25".into())
    );
    assert_eq!(payments(&table), ["Bo Cy 25"]);

    let text = table.night().phh();
    assert!(
        text.contains("cbr 1.50") && text.contains("currency = \"EUR\""),
        "{text}"
    );
    let history = pokar_rules::phh::History::decode(text.as_bytes()).unwrap();
    let stacks = history.replay().next().unwrap().outcome.unwrap().stacks;
    let stacks: Vec<_> = stacks
        .iter()
        .map(|stack| stack.unwrap().to_string())
        .collect();
    assert_eq!(stacks, ["49.75", "50.25", "50"]);
}

#[test]
fn a_price_in_yen_settles_in_whole_yen() {
    let mut settings = Settings {
        buy_in: "1000".parse().ok(),
        currency: "JPY".parse().ok(),
        stack: 300,
        ..Settings::default()
    };
    let mut table = Table::open(&["Ann Bo"], &settings);
    give(&mut table, "Ann", "Bo", 100);
    assert_eq!(payments(&table), ["Ann Bo 333"]);
    settings.buy_in = "10.50".parse().ok();
    assert!(
        settings
            .check()
            .unwrap_err()
            .to_string()
            .contains("no cents")
    );
}

#[test]
fn one_who_was_paid_on_leaving_is_owed_nothing_at_the_end() {
    let mut table = in_money(&["Ann Bo Cy"]);
    give(&mut table, "Bo", "Ann", 3601);
    table.run([Leave(table.id("Ann")), paid(&table, "Cy", "Ann", 3601)]);
    assert_eq!(table.view().last, "Cy has paid Ann 36.01");
    assert_eq!(payments(&table), ["Bo Cy 3601"]);
    let ann = table.night().settlement().standings.remove(0);
    assert_eq!((ann.result, ann.balance), (3601, 0));
    let (from, to) = (table.id("Cy"), table.id("Ann"));
    assert!(
        table
            .refusal(
                0,
                Unpaid {
                    from,
                    to,
                    amount: 1
                }
            )
            .contains("no such payment")
    );
    table.run([Unpaid {
        from,
        to,
        amount: 3601,
    }]);
    assert_eq!(payments(&table), ["Bo Ann 3601"]);
}

#[test]
fn ticking_a_payment_off_leaves_the_others_as_they_were() {
    for seed in 0..40 {
        let (mut random, names) = (
            fastrand::Rng::with_seed(seed),
            ["A", "B", "C", "D", "E", "F", "G"],
        );
        let mut table = in_money(&[&names.join(" ")]);
        for pair in names.windows(2) {
            give(&mut table, pair[0], pair[1], random.u64(1..2000));
        }
        let mut listed = table.night().settlement().payments;
        while !listed.is_empty() {
            let next = listed.remove(random.usize(..listed.len()));
            table.run([paid(
                &table,
                next.from.as_str(),
                next.to.as_str(),
                next.amount as u64,
            )]);
            assert_eq!(table.night().settlement().payments, listed, "seed {seed}");
        }
    }
}

#[test]
fn every_payment_goes_through_a_banker() {
    let mut table = in_money(&["Ann Bo Cy Di"]);
    give(&mut table, "Bo", "Cy", 500);
    give(&mut table, "Di", "Ann", 100);
    table.run([Banker(Some(table.id("Ann")))]);
    assert_eq!(payments(&table), ["Di Ann 100", "Bo Ann 500", "Ann Cy 500"]);
}

#[test]
fn a_payment_is_recorded_once_and_only_by_those_it_concerns() {
    let mut table = in_money(&["Ann", "Bo", "Cy"]);
    let (tick, seen) = (paid(&table, "Bo", "Ann", 100), table.night().mark());
    assert!(table.refusal(2, tick.clone()).contains("only the host"));
    table.send(1, tick.clone()).unwrap();
    assert_eq!(
        table.night().check_fresh(&tick, seen).unwrap_err().kind(),
        RefusalKind::Stale
    );
}

#[test]
fn a_past_pot_goes_to_its_real_winner_in_the_stacks_the_history_and_the_chart() {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Deal]);
    table.play(&[Move::RaiseTo(10), Move::Call, Move::Fold]);
    table.check_down();
    table.win("Ann");
    table.run([Deal]);
    table.fold_round();
    assert_eq!(table.stacks(), [113, 90, 97]);
    assert!(table.refusal(0, reaward(&table, 1, "Cy")).contains("Cy"));
    assert!(
        table
            .refusal(0, reaward(&table, 1, "Ann"))
            .contains("already")
    );
    assert!(
        table
            .refusal(0, reaward(&table, 2, "Bo"))
            .contains("no showdown")
    );
    assert!(
        table
            .refusal(0, reaward(&table, 3, "Bo"))
            .contains("1 to 2")
    );

    table.run([reaward(&table, 1, "Bo")]);
    let night = table.night();
    assert_eq!(table.stacks(), [91, 112, 97]);
    assert_eq!(night.hand_record(1).unwrap().summary, "Bo wins 22");
    assert_eq!(night.finished_hands().next().unwrap().stacks, [112, 98, 90]);
    assert_eq!(night.chart()[1].stacks, [100, 112, 112].map(Some));
    assert!(night.phh().contains("finishing_stacks = [112, 98, 90]"));
    table.run([reaward(&table, 1, "Ann Bo")]);
    assert_eq!(table.stacks(), [102, 101, 97]);
    table.run([Undo, Undo]);
    assert_eq!(table.stacks(), [113, 90, 97]);
}

#[test]
fn chips_that_must_go_back_and_are_lost_count_as_bought() {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Deal]);
    table.play(&[Move::RaiseTo(100), Move::Call, Move::Fold]);
    table.win("Ann");
    give(&mut table, "Ann", "Cy", 150);
    // During a hand, the change waits for its end, and counts in the results at once.
    table.run([Deal, reaward(&table, 1, "Bo")]);
    assert_eq!(payments(&table), ["Ann Cy 148", "Ann Bo 102"]);
    table.run([Misdeal]);
    assert_eq!(table.stacks(), [0, 202, 248]);
    assert_eq!(payments(&table), ["Ann Cy 148", "Ann Bo 102"]);
}

#[test]
fn nothing_changes_a_night_that_has_ended() {
    let mut table = in_money(&["Ann Bo Cy"]);
    give(&mut table, "Bo", "Ann", 500);
    table.run([LastHands(Some(1)), Deal]);
    assert!(
        table
            .refusal(0, End(Chop::ChipModel))
            .contains("finish this hand")
    );
    table.fold_round();
    assert_eq!(table.view().awaited, Awaited::Closing);
    table.run([End(Chop::ChipModel)]);
    let (ann, ended) = (table.id("Ann"), table.night().settlement());
    let refused = [
        Deal,
        Undo,
        Rebuy(ann, 1),
        Correct(ann, 1),
        Add("Di".parse().unwrap()),
        End(Chop::ChipModel),
    ];
    for command in refused {
        assert!(table.refusal(0, command).contains("has ended"));
    }
    table.run([Leave(ann), paid(&table, "Bo", "Ann", 1), Undo]);
    assert_eq!(table.night().settlement(), ended);
}
