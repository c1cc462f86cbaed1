use crate::Command::*;
use crate::testing::Table;
use crate::*;

fn tournament(players: &str, change: impl FnOnce(&mut Tournament)) -> Table {
    let mut settings = Settings::default();
    let mut rules = Tournament::rising_from(settings.blinds, 10);
    change(&mut rules);
    settings.tournament = Some(rules);
    settings.buy_in = Some(Cents(1000));
    Table::open(&[players], &settings)
}

fn pass_minutes(table: &mut Table, minutes: u64) {
    table.now.wall += minutes * 60_000;
}

fn results(table: &Table) -> Vec<(String, Option<usize>, i64)> {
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
    table.run([Correct(table.id("Ann"), 60), Correct(table.id("Bo"), 40)]);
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
