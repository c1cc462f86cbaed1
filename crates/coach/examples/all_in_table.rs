//! Counts every heads-up showdown between two starting hands, and writes the table that push/fold
//! is solved from:
//!
//! `cargo run --release -p pokar-coach --example all_in_table crates/coach/src/pushfold/leads.bin`

use std::collections::HashMap;
use std::error::Error;

use pokar_cards::{Card, Holding, StartingHand};

const KINDS: usize = 169;

/// Two hole cards, and the place of their starting hand in the grid.
struct Combo {
    cards: [Card; 2],
    kind: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the file to write")?;
    let combos: Vec<Combo> = StartingHand::all()
        .enumerate()
        .flat_map(|(kind, hand)| hand.combos().map(move |cards| Combo { cards, kind }))
        .collect();
    let mut wins = vec![[0; KINDS]; KINDS];
    for (board, copies) in distinct_boards() {
        count_wins(&combos, &board, copies, &mut wins);
    }
    let wins = &wins;
    let leads = (0..KINDS).flat_map(|a| (0..a).map(move |b| wins[a][b] - wins[b][a]));
    std::fs::write(path, leads.flat_map(i32::to_le_bytes).collect::<Vec<_>>())?;
    Ok(())
}

/// One board of each set that differ only by the names of their suits, and the size of the set.
fn distinct_boards() -> impl Iterator<Item = (Vec<Card>, i32)> {
    type Found = HashMap<[u16; 4], (Vec<Card>, i32)>;
    fn deal(deck: &[Card], board: &mut Vec<Card>, found: &mut Found) {
        if board.len() == 5 {
            let mut suits = [0; 4];
            for card in &*board {
                suits[card.suit() as usize] |= 1 << card.rank() as usize;
            }
            suits.sort_unstable();
            found.entry(suits).or_insert_with(|| (board.clone(), 0)).1 += 1;
            return;
        }
        for (place, &card) in deck.iter().enumerate() {
            board.push(card);
            deal(&deck[..place], board, found);
            board.pop();
        }
    }
    let mut found = Found::new();
    deal(
        &Card::all().collect::<Vec<_>>(),
        &mut Vec::new(),
        &mut found,
    );
    found.into_values()
}

/// Walks the hands from the weakest up, so that each one beats all that were passed, less those
/// that hold one of its cards.
fn count_wins(combos: &[Combo], board: &[Card], copies: i32, wins: &mut [[i32; KINDS]]) {
    let shared = board.iter().fold(Holding::default(), |h, &card| h + card);
    let mut ranked: Vec<_> = combos
        .iter()
        .filter(|combo| !combo.cards.iter().any(|card| board.contains(card)))
        .map(|combo| ((shared + combo.cards[0] + combo.cards[1]).rank(), combo))
        .collect();
    ranked.sort_unstable_by_key(|&(rank, _)| rank);
    let mut passed = [0; KINDS];
    let mut passed_with = [[0; KINDS]; 52];
    for equals in ranked.chunk_by(|a, b| a.0 == b.0) {
        for (_, combo) in equals {
            let [first, second] = combo.cards.map(|c| &passed_with[usize::from(c.index())]);
            for (kind, wins) in wins[combo.kind].iter_mut().enumerate() {
                *wins += passed[kind] - first[kind] - second[kind];
            }
        }
        for (_, combo) in equals {
            passed[combo.kind] += copies;
            for card in combo.cards {
                passed_with[usize::from(card.index())][combo.kind] += copies;
            }
        }
    }
}
