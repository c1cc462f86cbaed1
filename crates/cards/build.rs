//! Writes the evaluator's tables, so that the program spends no time on them when it starts.
//!
//! Flushes aside, seven cards are one of 49,205 bags of ranks. Each rank gets a random key, and a
//! bag's key is their sum. Its top 13 bits pick a row, and its low 16 bits plus that row's shift
//! pick a slot. The shifts are chosen so that no two bags of different strength share a slot.

use std::fmt::Write;
use std::{env, fs, io, path::Path};

#[allow(dead_code)]
#[path = "src/strength.rs"]
mod strength;

const ROW_SHIFT: u32 = 51;
const ROWS: usize = 1 << (64 - ROW_SHIFT);
const SLOTS: usize = 1 << 16;
/// No seven cards are as weak as this.
const FREE: u16 = 0;

/// Calls `visit` with the key and strength of each way to add `more` cards from `rank` upwards.
fn each_bag(
    keys: &[u64; 13],
    rank: usize,
    more: usize,
    (key, mut layers): (u64, [u16; 4]),
    visit: &mut impl FnMut(u64, u16),
) {
    if more == 0 {
        visit(key, strength::of_ranks(layers));
    } else if rank < 13 {
        for copies in 0..=more.min(4) {
            if copies > 0 {
                layers[copies - 1] |= 1 << rank;
            }
            let key = key.wrapping_add(keys[rank].wrapping_mul(copies as u64));
            each_bag(keys, rank + 1, more - copies, (key, layers), visit);
        }
    }
}

/// The shifts and slots for these keys, unless two bags cannot be told apart.
fn pack(keys: &[u64; 13]) -> Option<(Vec<u16>, Vec<u16>)> {
    let mut rows = vec![Vec::new(); ROWS];
    each_bag(keys, 0, 7, (0, [0; 4]), &mut |key, strength| {
        rows[(key >> ROW_SHIFT) as usize].push((key as u16, strength));
    });
    for row in &mut rows {
        row.sort_unstable();
        row.dedup();
        if row.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return None;
        }
    }
    let mut fullest_first: Vec<usize> = (0..ROWS).collect();
    fullest_first.sort_by_key(|&row| std::cmp::Reverse(rows[row].len()));
    let (mut shifts, mut slots) = (vec![0; ROWS], vec![FREE; SLOTS]);
    for row in fullest_first {
        let slot = |column: u16, shift: u16| usize::from(column.wrapping_add(shift));
        shifts[row] = (0..=u16::MAX).find(|&shift| {
            rows[row].iter().all(|&(column, strength)| {
                let there = slots[slot(column, shift)];
                there == FREE || there == strength
            })
        })?;
        for &(column, strength) in &rows[row] {
            slots[slot(column, shifts[row])] = strength;
        }
    }
    Some((shifts, slots))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let (keys, (shifts, slots)) = loop {
        let keys = [(); 13].map(|()| rng.u64(..) & (u64::MAX << ROW_SHIFT | 0xffff));
        if let Some(tables) = pack(&keys) {
            break (keys, tables);
        }
    };
    let flushes: Vec<u16> = (0..1 << 13).map(strength::of_flush).collect();

    let mut code = format!("const ROW_SHIFT: u32 = {ROW_SHIFT};\n");
    writeln!(code, "const RANK_KEYS: [u64; 13] = {keys:?};")?;
    for (name, table) in [("SHIFTS", shifts), ("SLOTS", slots), ("FLUSHES", flushes)] {
        writeln!(code, "static {name}: [u16; {}] = {table:?};", table.len())?;
    }
    let folder = env::var_os("OUT_DIR").ok_or(io::Error::other("Cargo did not set OUT_DIR"))?;
    fs::write(Path::new(&folder).join("tables.rs"), code)?;
    println!("cargo::rerun-if-changed=src/strength.rs");
    Ok(())
}
