use crate::Command::*;
use crate::testing::Table;
use crate::*;

pub(super) fn tournament(players: &str, change: impl FnOnce(&mut Tournament)) -> Table {
    let mut settings = Settings::default();
    let mut rules = Tournament::rising_from(settings.blinds, 10);
    change(&mut rules);
    settings.tournament = Some(rules);
    settings.buy_in = Some(Cents(1000));
    Table::open(&[players], &settings)
}

pub(super) fn pass_minutes(table: &mut Table, minutes: u64) {
    table.now.wall += minutes * 60_000;
}

pub(super) fn results(table: &Table) -> Vec<(String, Option<usize>, i64)> {
    let standings = table.night().settlement().standings;
    standings
        .iter()
        .map(|s| (s.name.to_string(), s.place, s.result))
        .collect()
}

#[test]
fn default_levels_rise_in_round_numbers() {
    let levels = Tournament::rising_from("1/2".parse().unwrap(), 10).levels;
    let small: Vec<Chips> = levels.iter().take(9).map(|level| level.small).collect();
    assert_eq!(small, [1, 2, 3, 5, 7, 10, 15, 20, 30]);
}

#[test]
fn the_clock_starts_with_the_first_hand_and_a_level_applies_from_the_next() {
    let mut table = tournament("Ann Bo", |_| {});
    pass_minutes(&mut table, 25);
    table.run([Deal]);
    pass_minutes(&mut table, 11);
    assert_eq!(table.view().blinds.big, 2);
    table.fold_round();
    table.run([Deal]);
    assert_eq!(table.bets(), [4, 2]);
}

#[test]
fn a_pause_and_a_night_put_away_stop_the_clock() {
    let mut table = tournament("Ann Bo", |_| {});
    table.run([Deal, Pause(true)]);
    table.fold_round();
    pass_minutes(&mut table, 25);
    table.run([Pause(false)]);
    assert_eq!(table.view().blinds.big, 2);
    pass_minutes(&mut table, 7 * 24 * 60);
    assert_eq!(table.view().blinds.big, 10);
    table.run([Level(2)]);
    assert_eq!(table.view().blinds.big, 4);
}

#[test]
fn of_two_out_in_one_hand_the_one_who_began_with_more_finishes_higher() {
    let mut table = tournament("Ann Bo Cy", |rules| rules.payouts = vec![70, 30]);
    let to = table.id("Cy");
    let gift = |from, chips| Transfer { from, to, chips };
    table.run([gift(table.id("Ann"), 40), gift(table.id("Bo"), 60)]);
    table.all_in();
    table.win("Cy");
    table.win("Cy");
    let expected = [("Cy", 1, 1100), ("Ann", 2, -100), ("Bo", 3, -1000)];
    assert_eq!(
        results(&table),
        expected.map(|(name, place, cents)| (name.into(), Some(place), cents))
    );
    assert_eq!(table.refusal(0, Deal), "the tournament is over: Cy has won");
    table.run([Undo]);
    assert!(table.night().settlement().provisional);
}

#[test]
fn equal_stacks_out_together_share_the_place_and_its_prizes() {
    let mut table = tournament("Ann Bo Cy", |rules| rules.payouts = vec![70, 30]);
    table.all_in();
    table.win("Cy");
    let expected = [("Cy", 1, 1100), ("Ann", 2, -550), ("Bo", 2, -550)];
    assert_eq!(
        results(&table),
        expected.map(|(name, place, cents)| (name.into(), Some(place), cents))
    );
}

#[test]
fn an_unfinished_tournament_is_shared_by_the_chip_model() {
    let mut table = tournament("Ann Bo", |rules| rules.payouts = vec![70, 30]);
    table.run([Transfer {
        from: table.id("Bo"),
        to: table.id("Ann"),
        chips: 50,
    }]);
    assert_eq!(
        results(&table),
        [("Ann".into(), None, 200), ("Bo".into(), None, -200)]
    );
}

#[test]
fn rebuys_grow_the_prizes_until_their_levels_end() {
    let mut table = tournament("Ann Bo", |rules| rules.rebuy_levels = 1);
    table.all_in();
    table.win("Ann");
    assert!(
        table
            .refusal(0, Rebuy(table.id("Ann"), 100))
            .contains("100 chips or fewer")
    );
    table.run([Rebuy(table.id("Bo"), 100)]);
    table.all_in();
    table.win("Ann");
    pass_minutes(&mut table, 10);
    assert_eq!(
        table.refusal(0, Rebuy(table.id("Bo"), 100)),
        "rebuys ended with level 1"
    );
    assert_eq!(
        results(&table),
        [("Ann".into(), Some(1), 2000), ("Bo".into(), Some(2), -2000)]
    );
}

#[test]
fn one_who_sits_out_is_blinded_away() {
    let mut table = tournament("Ann Bo Cy", |_| {});
    table.run([SitOut(table.id("Bo")), Deal]);
    table.play(&[Move::Fold]);
    assert_eq!(table.stacks(), [100, 99, 101]);
}

#[test]
fn a_no_show_owes_nothing_and_is_no_part_of_the_field() {
    let mut table = tournament("Ann Bo Cy Di Ed", |_| {});
    table.run([Deal, Misdeal, Leave(table.id("Ed"))]);
    table.all_in();
    table.win("Ann");
    let mut expected = vec![("Ann".into(), Some(1), 3000)];
    expected.extend(["Bo", "Cy", "Di"].map(|name| (name.into(), Some(2), -1000)));
    expected.push(("Ed".into(), None, 0));
    assert_eq!(results(&table), expected);
    assert!(!table.night().settlement().provisional);
}

#[test]
fn a_no_show_who_comes_after_all_enters_and_one_who_has_played_cannot_return() {
    let mut table = tournament("Ann Bo Cy Di", |_| {});
    let (cy, di) = (table.id("Cy"), table.id("Di"));
    table.run([Leave(di), Deal]);
    table.fold_round();
    table.run([SitIn(di), Leave(cy)]);
    assert_eq!(table.refusal(0, SitIn(cy)), "Cy has left the tournament");
    assert!(results(&table).contains(&("Cy".into(), Some(4), -1000)));
}

#[test]
fn a_stack_cannot_be_corrected() {
    let mut table = tournament("Ann Bo", |_| {});
    let refusal = table.refusal(0, Correct(table.id("Bo"), 200));
    assert!(refusal.contains("give them from another stack"));
}

#[test]
fn payouts_are_read_as_people_write_them_and_may_have_decimals() {
    for (typed, read) in [
        ("50%,30%,20%", "50/30/20"),
        ("50, 30, 20", "50/30/20"),
        ("65 % / 35 %", "65/35"),
        ("62.5,25,12.5", "62.5/25/12.5"),
        ("62,5/37,5", "62.5/37.5"),
    ] {
        let table = tournament("Ann Bo", |rules| rules.set_payouts(typed).unwrap());
        let rules = table.night().settings().tournament.clone().unwrap();
        assert_eq!(rules.payouts_text(), read);
    }
    let mut table = tournament("Ann Bo", |rules| {
        let refusal = rules.set_payouts("33.3,33.3,33.3").unwrap_err();
        assert!(refusal.to_string().contains("99.9%"));
        assert!(rules.set_payouts("6250,3750").is_err());
        rules.set_payouts("62.5,37.5").unwrap();
    });
    table.all_in();
    table.win("Ann");
    assert_eq!(results(&table)[0].2, 250);
}

#[test]
fn a_system_clock_that_jumps_and_returns_costs_no_level_time() {
    for jump in [-60, 60, -5] {
        let mut table = tournament("Ann Bo", |_| {});
        table.run([Deal]);
        for (minutes, action) in [
            (1 + jump, Move::Call),
            (1, Move::Check),
            (1 - jump, Move::Check),
        ] {
            table.now.wall = table.now.wall.saturating_add_signed(minutes * 60_000);
            table.play(&[action]);
        }
        let view = table.view();
        let rules = view.settings.tournament.as_ref().unwrap();
        let reading = view.clock.unwrap().read(rules, table.now.wall);
        assert_eq!(
            (reading.level, reading.next.unwrap().1),
            (1, 7 * 60_000),
            "{jump}"
        );
    }
}

#[test]
fn tda_10_a_late_arrival_takes_the_button_or_the_small_blind() {
    for (leaver, bet) in [("Bo", 0), ("Cy", 1)] {
        let mut table = tournament("Ann Bo Cy Di Ed", |_| {});
        table.run([Deal]);
        table.fold_round();
        table.run([Leave(table.id(leaver)), Add("Flo".parse().unwrap()), Deal]);
        let flo = table.seat("Flo");
        assert_eq!(
            (flo.status, flo.button, flo.bet),
            (Status::Playing, bet == 0, bet)
        );
    }
}

#[test]
fn tda_35_the_deal_after_a_misdeal_has_the_same_level_and_players() {
    let mut table = tournament("Ann Bo Cy", |_| {});
    table.run([Deal, Level(2), Add("Di".parse().unwrap()), Misdeal]);
    assert_eq!(table.view().blinds.big, 2);
    table.run([Deal]);
    assert_eq!(
        (table.bets(), table.seat("Di").status),
        (vec![0, 1, 2, 0], Status::Waiting)
    );
    table.fold_round();
    table.run([Deal]);
    assert_eq!(table.bets(), [0, 0, 2, 4]);
}

#[test]
fn nobody_mucks_in_an_all_in() {
    let mut table = tournament("Ann Bo", |_| {});
    table.all_in();
    assert!(
        table
            .refusal(0, Muck(table.id("Bo")))
            .contains("must be shown")
    );
}
