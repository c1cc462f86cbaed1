use std::fs;

use fastrand::Rng;
use tempfile::TempDir;

use super::rebuild::rebuild;
use crate::testing::{Table, look_everywhere, random_night, rounds};
use crate::*;

/// A night of real play: random moves and winners, and a rebuy for whoever is out of chips.
fn played(seed: u64, hands: u64) -> Table {
    let mut random = Rng::with_seed(seed);
    let mut table = Table::hotseat("Ann Bo Cy Di");
    while table.night().hands_played() < hands {
        let view = table.view();
        let busted = view.seats.iter().find(|seat| seat.status == Status::Busted);
        let mut moves = view.legal.clone();
        moves.retain(|it| !matches!(it, Command::Act(Move::RaiseTo(20..))) || random.u8(..9) == 0);
        table.run([match busted {
            Some(seat) if seat.queued == 0 => Command::Rebuy(seat.id, 100),
            _ => random.choice(moves).unwrap(),
        }]);
    }
    table
}

fn without(night: &Night, lost: std::ops::Range<usize>) -> (Night, Repair) {
    let mut steps = night.entries.clone();
    steps.drain(lost);
    rebuild(Salvage::of(night.table(), steps, 0))
}

fn results(night: &Night) -> Vec<(PlayerId, Chips, i64)> {
    let standings = night.settlement().standings.into_iter();
    let mut results: Vec<_> = standings
        .map(|it| (it.player, it.stack, it.result))
        .collect();
    results.sort_unstable();
    results
}

/// Writes a night's journal, damages it and repairs it. Gives the night that then opens.
fn repaired(night: &Night, damage: impl FnOnce(&mut Vec<u8>)) -> (Night, Repair) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("night.jsonl");
    Journal::create(path.clone())
        .append(&night.entries)
        .unwrap();
    let mut bytes = fs::read(&path).unwrap();
    damage(&mut bytes);
    fs::write(&path, &bytes).unwrap();
    let repair = Journal::repair(&path, night.table()).unwrap();
    assert_eq!(
        fs::read(repair.original.as_ref().unwrap_or(&path)).unwrap(),
        bytes
    );
    (Journal::read(&path).unwrap(), repair)
}

#[test]
fn one_wrong_byte_anywhere_loses_nothing() {
    let table = played(0, 1);
    for seed in 0..rounds(300) {
        let mut random = Rng::with_seed(seed);
        let (night, repair) = repaired(table.night(), |bytes| {
            let at = random.usize(..bytes.len());
            bytes[at] = [0, b'\n', b'x', 0xff, bytes[at] ^ 0x40][random.usize(..5)];
        });
        assert_eq!(
            (&night.entries, repair.lost),
            (&table.night().entries, 0),
            "seed {seed}"
        );
    }
}

#[test]
fn the_loss_of_any_one_step_changes_no_result() {
    for seed in 0..rounds(4) {
        let table = played(seed, 14);
        let night = table.night();
        let last_deals = night.standing[night.checkpoints[11].0];
        for lost in 1..last_deals {
            let (rebuilt, repair) = without(night, lost..lost + 1);
            let case = format!("seed {seed}, step {lost}: {repair:?}");
            assert_eq!(results(&rebuilt), results(night), "{case}");
            assert_eq!(repair.kept + repair.lost, night.mark().seq, "{case}");
            assert!(
                !rebuilt.steps(usize::MAX).contains(&String::new()),
                "{case}"
            );
            assert!(
                repair.lost > 0 && rebuilt.entries.len() <= night.entries.len(),
                "{case}"
            );
        }
    }
}

#[test]
fn after_a_long_loss_the_stacks_are_right_and_a_guessed_purchase_is_named() {
    for seed in 0..rounds(200) {
        let (table, mut random) = (played(seed, 14), Rng::with_seed(seed));
        let night = table.night();
        let end = random.usize(3..night.standing[night.checkpoints[10].0]);
        let start = end.saturating_sub(random.usize(2..40)).max(1);
        let (rebuilt, repair) = without(night, start..end);
        let stacks = |night| results(night).iter().map(|it| it.1).collect::<Vec<_>>();
        let case = format!("seed {seed}: {repair:?}");
        assert_eq!(stacks(&rebuilt), stacks(night), "{case}");
        let has_guess = repair.notes.iter().any(|note| note.contains("check"));
        assert!(has_guess || results(&rebuilt) == results(night), "{case}");
    }
}

#[test]
fn whatever_is_lost_of_any_night_the_rest_opens_and_adds_up() {
    let tables: Vec<Table> = (0..8).map(|seed| random_night(seed, 250)).collect();
    for seed in 0..rounds(600) {
        let mut random = Rng::with_seed(seed);
        let night = tables[random.usize(..tables.len())].night();
        let mut steps = night.entries.clone();
        for _ in 0..random.u8(1..4) {
            let start = random.usize(..steps.len() - 10);
            steps.drain(start..start + random.usize(1..10));
        }
        let (rebuilt, repair) = rebuild(Salvage::of(night.table(), steps, 0));
        look_everywhere(&rebuilt);
        assert_eq!(repair.kept + repair.lost, night.mark().seq, "seed {seed}");
        assert!(!repair.notes.is_empty(), "seed {seed}");
    }
}

#[test]
fn zeros_over_the_end_are_counted_and_zeros_over_the_start_cost_only_the_names() {
    let table = played(1, 10);
    let (night, repair) = repaired(table.night(), |bytes| {
        let start = bytes.len() - 3000;
        bytes[start..].fill(0);
    });
    let lost = table.night().mark().seq - night.mark().seq;
    assert!(repair.lost.abs_diff(lost) <= 2 && lost > 10, "{repair}");

    let (night, repair) = repaired(table.night(), |bytes| bytes[..100].fill(0));
    assert_eq!((results(&night), repair.lost), (results(table.night()), 1));
    assert!(
        repair
            .to_string()
            .contains("replaced by Player 1, Player 2"),
        "{repair}"
    );
}

#[test]
fn what_editors_and_sync_tools_do_to_a_journal_is_undone_whole() {
    let table = played(2, 2);
    let twice = |bytes: &mut Vec<u8>| *bytes = bytes.repeat(2);
    let utf16 = |bytes: &mut Vec<u8>| {
        let text = format!("\u{feff}{}", str::from_utf8(bytes).unwrap());
        *bytes = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    };
    let conflict = |bytes: &mut Vec<u8>| drop(bytes.splice(..0, *b"<<<<<<< HEAD\n"));
    for damage in [twice, utf16, conflict] {
        let (night, repair) = repaired(table.night(), damage);
        assert_eq!((&night.entries, repair.lost), (&table.night().entries, 0));
    }
    assert_eq!(repaired(table.night(), |_| {}).1.original, None);
}
