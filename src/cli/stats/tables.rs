//! The players' figures, each beside its sample size.

use pokar_coach::stats::PlayerStats;
use pokar_seat::statistics::{Column, PLAY, RESULTS};
use unicode_width::UnicodeWidthChar;

use crate::cli::columns::columns;

/// One very long name should not push every figure aside.
const NAME_WIDTH: usize = 24;

const KEY: &str = "\
Sample sizes are in brackets. VPIP is a call or raise before the flop, and PFR
a raise. Aggression is bets and raises for each call, after the flop. Showdowns
are of the flops seen.
";

pub(super) fn tables(hands: u64, players: &[PlayerStats]) -> String {
    let names = column("Player", players.iter().map(|p| short_name(&p.name)));
    let dealt = column("Hands", players.iter().map(|p| p.hands.to_string()));
    let figures = |list: &[Column]| list.iter().map(|c| sampled(c, players)).collect();
    let play = [vec![names.clone(), dealt], figures(&PLAY)].concat();
    let results = [vec![names], figures(&RESULTS)].concat();
    let plural = if hands == 1 { "" } else { "s" };
    let (play, results) = (side_by_side(&play), side_by_side(&results));
    format!("{hands} hand{plural}\n\n{play}\n{results}\n{KEY}")
}

pub(super) fn short_name(name: &str) -> String {
    let mut width = 0;
    let past = name.char_indices().find(|(_, letter)| {
        width += letter.width().unwrap_or(0);
        width > NAME_WIDTH
    });
    past.map_or_else(|| name.to_owned(), |(cut, _)| format!("{}…", &name[..cut]))
}

fn column(title: &str, cells: impl Iterator<Item = String>) -> Vec<String> {
    std::iter::once(title.to_owned()).chain(cells).collect()
}

/// Pads the sample sizes to one width, so that the figures before them line up.
fn sampled((title, cell): &Column, players: &[PlayerStats]) -> Vec<String> {
    let cells: Vec<(String, u64)> = players.iter().map(cell).collect();
    let largest = cells.iter().map(|&(_, sample)| sample).max().unwrap_or(0);
    let width = largest.to_string().len() + 2;
    let text = |(figure, n): &(String, u64)| format!("{figure} {:>width$}", format!("({n})"));
    column(title, cells.iter().map(text))
}

fn side_by_side(list: &[Vec<String>]) -> String {
    let row = |row: usize| list.iter().map(|column| column[row].clone()).collect();
    let rows: Vec<Vec<String>> = (0..list[0].len()).map(row).collect();
    columns(&format!("<{}", ">".repeat(list.len() - 1)), &rows)
}
