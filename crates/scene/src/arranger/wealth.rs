//! More chips look like more, wherever on one table they stand.

use super::tests::{free_areas, settle};
use crate::pile::THICKNESS;
use crate::{Form, Seat, Subject, Table, TableLayout};

/// Each pile's amount, and the heights in levels of its columns as they are drawn, tallest first.
fn drawn(table: &Table) -> Vec<(u64, Vec<u32>)> {
    let free = free_areas().next().unwrap();
    let layout = TableLayout::new(table.seats.len(), glam::vec2(free.width(), free.height()));
    let scene = settle(table, free);
    let spot = |subject| match subject {
        Subject::Seat(seat) => layout.spots(seat as f32).stack,
        Subject::Bet(seat) => layout.spots(seat as f32).bet,
        Subject::Pot(pot) => layout.pot + super::spread::pot_spot(pot, table.pots.len()),
        _ => panic!("{subject:?} is no pile"),
    };
    let mut piles: Vec<_> = scene.labels.iter().map(|l| (l.amount, vec![])).collect();
    let runs = scene.pieces.iter().filter(|run| run.form == Form::Chips);
    for foot in runs.clone().filter(|run| run.at.z == 0.0) {
        let at = foot.at.truncate();
        let column = runs
            .clone()
            .filter(|run| run.at.truncate().distance(at) < 0.2);
        let height: f32 = column.map(|run| run.height).sum();
        let distance = |pile: &usize| spot(scene.labels[*pile].subject).distance(at);
        let own = (0..piles.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        piles[own.unwrap()]
            .1
            .push((height / THICKNESS).round() as u32);
    }
    for (_, columns) in &mut piles {
        columns.sort_by(|a, b| b.cmp(a));
    }
    piles
}

fn levels(table: &Table, amount: u64) -> u32 {
    let pile = drawn(table).into_iter().find(|pile| pile.0 == amount);
    pile.unwrap().1.iter().sum()
}

fn table(small_blind: u64, seats: &[(u64, u64)], pots: Vec<u64>) -> Table {
    let seat = |&(stack, bet)| Seat {
        stack,
        bet,
        ..Seat::default()
    };
    Table {
        seats: seats.iter().map(seat).collect(),
        pots,
        small_blind,
        ..Table::default()
    }
}

#[test]
fn a_larger_amount_never_makes_a_smaller_pile() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let small_blind = [1, 2, 5, 10, 25, 100, 300, 5000][random.usize(..8)];
        let (seats, depth) = (random.usize(2..=10), random.u32(4..13));
        let pots = random.usize(..seats);
        let mut amount = || {
            let most = small_blind << random.u32(..=depth);
            random.u64(1..=most)
        };
        let seats: Vec<_> = (0..seats).map(|_| (amount(), amount())).collect();
        let pots: Vec<_> = (0..pots).map(|_| amount()).collect();
        let piles = drawn(&table(small_blind, &seats, pots.clone()));
        assert_eq!(piles.len(), 2 * seats.len() + pots.len(), "seed {seed}");
        let levels = |columns: &[u32]| columns.iter().sum::<u32>();
        for (less, small) in &piles {
            assert!(levels(small) > 0, "seed {seed}: {less} has no chips");
            for (more, large) in piles.iter().filter(|(more, _)| more >= less) {
                let told = format!("seed {seed}: {less} is {small:?} and {more} is {large:?}");
                assert!(levels(large) >= levels(small), "{told}");
                let is_far_more = *more >= 3 * less.max(&small_blind) && levels(small) != 12;
                assert!(!is_far_more || levels(large) > levels(small), "{told}");
            }
        }
    }
}

#[test]
fn a_larger_stack_is_no_lower_and_no_narrower() {
    let stacks: Vec<_> = (1..=10).map(|seat| (37 * seat * seat * seat, 0)).collect();
    let mut piles = drawn(&table(25, &stacks, vec![]));
    piles.sort();
    for pair in piles.windows(2) {
        let (small, large) = (&pair[0].1, &pair[1].1);
        assert!(small.len() <= large.len() && small != large, "{pair:?}");
        assert!(small.iter().zip(large).all(|(a, b)| a <= b), "{pair:?}");
    }
}

#[test]
fn a_deep_stack_and_an_all_in_are_seen_for_what_they_are() {
    let seats = [(33_448, 0), (9088, 0), (0, 1538), (312, 0), (2000, 50)];
    let table = table(25, &seats, vec![75]);
    assert!(levels(&table, 33_448) as f32 >= 1.8 * levels(&table, 9088) as f32);
    assert!(levels(&table, 1538) >= 2 * levels(&table, 312));
}
