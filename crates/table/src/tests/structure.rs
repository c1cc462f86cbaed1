//! A tournament's breaks, add-ons, bounties, ladder and deals.

use super::tournament::{pass_minutes, results, tournament};
use crate::Command::*;
use crate::testing::Table;
use crate::*;

fn clock(table: &Table) -> ClockReading {
    let view = table.view();
    (view.clock.unwrap()).read(view.settings.tournament.as_ref().unwrap(), table.now.wall)
}

fn nets(table: &Table) -> Vec<(String, i64)> {
    let mut nets: Vec<_> = results(table)
        .into_iter()
        .map(|(name, _, net)| (name, net))
        .collect();
    nets.sort();
    nets
}

fn named<const N: usize>(nets: [i64; N]) -> Vec<(String, i64)> {
    ["A", "B", "C", "D"]
        .into_iter()
        .map(String::from)
        .zip(nets)
        .collect()
}

#[test]
fn a_long_break_counts_down_and_dealing_on_ends_it() {
    let mut table = tournament("A B", |rules| rules.breaks = Some(Breaks::new(2, 40)));
    table.run([Deal]);
    table.fold_round();
    assert!(table.refusal(0, DealOn).contains("running"));
    pass_minutes(&mut table, 15);
    assert_eq!(
        (clock(&table).level, clock(&table).until_break),
        (2, Some(5 * 60_000))
    );
    pass_minutes(&mut table, 44);
    let reading = clock(&table);
    assert_eq!(
        (reading.on_break, reading.running, reading.next.unwrap().1),
        (true, true, 60_000)
    );
    table.run([Pause(true), DealOn]);
    let reading = clock(&table);
    assert_eq!(
        (reading.level, reading.on_break, reading.paused),
        (3, false, false)
    );
    assert_eq!(table.view().blinds, "3/6".parse().unwrap());
    assert_eq!(reading.next.unwrap().1, 10 * 60_000);
}

#[test]
fn an_add_on_is_paid_for_once_and_in_time() {
    let mut table = tournament("A B C", |rules| {
        rules.add_on = "5:150".parse().ok();
        rules.rebuy_levels = 1;
    });
    let [a, b] = ["A", "B"].map(|name| table.id(name));
    table.run([Command::AddOn(a)]);
    assert!(table.refusal(0, Command::AddOn(a)).contains("has had"));
    assert_eq!(
        (table.stacks(), table.view().prizes()),
        (vec![250, 100, 100], vec![3500])
    );
    table.run([Level(3)]);
    assert!(
        table
            .refusal(0, Command::AddOn(b))
            .contains("ended with level 2")
    );
    table.all_in();
    table.win("A");
    assert_eq!(nets(&table), named([2000, -1000, -1000]));
}

#[test]
fn a_bounty_goes_to_the_winner_of_the_last_pot_that_its_player_was_in() {
    let mut table = tournament("A B C", |rules| rules.bounty = Some(Cents(400)));
    let (from, to) = (table.id("A"), table.id("B"));
    table.run([Transfer {
        from,
        to,
        chips: 50,
    }]);
    table.all_in();
    // C goes out to B in the side pot, and A triples up.
    table.win("B");
    table.win("A");
    assert!(
        table.view().last.contains("B takes the bounty on C"),
        "{}",
        table.view().last
    );
    table.run([End(Chop::Chips)]);
    assert_eq!(nets(&table), named([300, 700, -1000]));
}

#[test]
fn a_wrong_knockout_is_put_right_with_its_place_and_its_bounty() {
    let mut table = tournament("A B C", |rules| rules.bounty = Some(Cents(1000)));
    table.run([Deal]);
    table.play(&[Move::RaiseTo(100), Move::Call, Move::Fold]);
    table.win("A");
    assert_eq!(nets(&table), named([1000, -1000, 0]));
    table.run([Reaward {
        hand: 1,
        pot: 0,
        run: None,
        half: None,
        winners: vec![table.id("B")],
    }]);
    assert_eq!(nets(&table), named([-1000, 1000, 0]));
    assert_eq!(
        ["A", "B"].map(|name| table.seat(name).place),
        [Some(3), None]
    );
}

#[test]
fn each_kind_of_deal_stands_when_the_players_go_home() {
    let deal = |chop: fn([PlayerId; 3]) -> Chop| {
        let mut table = tournament("A B C", |rules| rules.payouts = vec![50, 30, 20]);
        let ids = ["A", "B", "C"].map(|name| table.id(name));
        table.run([Transfer {
            from: ids[1],
            to: ids[0],
            chips: 50,
        }]);
        table
            .send(0, End(chop(ids)))
            .map_err(|refusal| refusal.to_string())?;
        let ended = table.night().settlement();
        table.run(ids.map(Leave));
        assert_eq!(table.night().settlement(), ended);
        assert!(
            !ended.provisional
                && results(&table)
                    .iter()
                    .map(|one| one.1)
                    .eq([1, 2, 3].map(Some))
        );
        Ok::<_, String>(nets(&table))
    };
    assert_eq!(deal(|_| Chop::ChipModel), Ok(named([155, -175, 20])));
    assert_eq!(deal(|_| Chop::Chips), Ok(named([200, -200, 0])));
    assert_eq!(
        deal(|[a, b, _]| Chop::Agreed(vec![(a, 1100), (b, 900)])),
        Ok(named([100, -100, 0]))
    );
    let short = deal(|ids| Chop::Agreed(ids.map(|id| (id, 900)).into()));
    assert_eq!(
        short,
        Err("the amounts add up to 27.00, and the open prizes to 30.00".into())
    );
    assert!(deal(|[a, ..]| Chop::Agreed(vec![(a, 1), (a, 1)])).is_err());
}

#[test]
fn a_ladder_reaches_a_twentieth_of_the_chips_in_the_time_wanted() {
    for (blinds, stack, players, chip, minutes) in [
        ("25/50", 5000, 10, 25, 180),
        ("25/50", 10_000, 6, 25, 300),
        ("1/2", 100, 8, 1, 120),
        ("5/10/10", 1500, 9, 5, 90),
    ] {
        let mut rules = Tournament::rising_from(blinds.parse().unwrap(), 15);
        rules.breaks = Some(Breaks::new(4, 10));
        rules.fit_length(minutes, stack, players, chip);
        let last = (0..)
            .take_while(|&level| rules.start_ms(level) < u64::from(minutes) * 60_000)
            .last()
            .unwrap();
        let share = (stack * players) as f64 / rules.levels[last].big as f64;
        assert!((16.0..=25.0).contains(&share), "{:?}", rules.levels);
        assert!(rules.levels.is_sorted_by_key(|level| level.big) && rules.levels.len() > last + 5);
        assert!(
            rules
                .levels
                .iter()
                .all(|level| level.largest_chip() % chip == 0)
        );
    }
}
