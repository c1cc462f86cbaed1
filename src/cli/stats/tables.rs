//! The players' figures, each beside its sample size.

use pokar_coach::stats::{PlayerStats, Rate};
use unicode_width::UnicodeWidthChar;

use crate::cli::columns::columns;

/// One very long name should not push every figure aside.
const NAME_WIDTH: usize = 24;

const KEY: &str = "\
Sample sizes are in brackets. VPIP is a call or raise before the flop, and PFR
a raise. Aggression is bets and raises for each call, after the flop. Showdowns
are of the flops seen.
";

type Column = (&'static str, fn(&PlayerStats) -> (String, u64));

const PLAY: [Column; 4] = [
    ("VPIP", |p| percent(p.vpip)),
    ("PFR", |p| percent(p.pfr)),
    ("3-bet", |p| percent(p.three_bet)),
    ("Aggression", |p| match p.aggression() {
        None if p.bets > 0 => ("∞".into(), p.bets),
        factor => (figure(factor, |f| format!("{f:.1}")), p.bets + p.calls),
    }),
];

const RESULTS: [Column; 4] = [
    ("Showdowns", |p| percent(p.showdowns)),
    ("Won there", |p| percent(p.showdowns_won)),
    ("bb/100", |p| {
        let rate = figure(p.bb_per_100(), |rate| format!("{rate:+.1}"));
        (rate, p.finished_hands)
    }),
    ("Hands an hour", |p| {
        let pace = figure(p.hands_per_hour(), |pace| format!("{pace:.0}"));
        (pace, p.timed_hands)
    }),
];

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

fn figure(value: Option<f64>, write: fn(f64) -> String) -> String {
    value.map_or_else(|| "-".into(), write)
}

fn percent(rate: Rate) -> (String, u64) {
    let share = figure(rate.share(), |share| format!("{:.0}%", 100.0 * share));
    (share, rate.chances)
}
