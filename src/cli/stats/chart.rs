//! The players' styles, as a chart of letters.

use pokar_coach::stats::{PlayerStats, Style};

use super::tables::short_name;
use crate::cli::columns::columns;

/// The cells from the middle to each side, and to the top and the bottom.
const ACROSS: usize = 28;
const UP: usize = 7;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// The room for the word "tight", left of the chart.
const MARGIN: usize = 6;

/// Charts as many of the first players as there are letters.
pub(super) fn chart(players: &[PlayerStats]) -> String {
    let styled: Vec<_> = players
        .iter()
        .filter_map(|player| Some((player, player.style()?)))
        .collect();
    let mut notes = String::new();
    if styled.len() > LETTERS.len() {
        let most = LETTERS.len();
        notes += &format!("The chart shows the {most} players with the most hands.\n");
    }
    if styled.len() < players.len() {
        let least = Style::MIN_HANDS;
        notes +=
            &format!("A player is charted after {least} hands with a decision before the flop.\n");
    }
    if styled.is_empty() {
        return notes;
    }
    let (mut grid, mut key) = (Grid::new(), Vec::new());
    for (letter, (player, style)) in LETTERS.chars().zip(styled) {
        grid.mark(letter, style);
        key.push(vec![
            letter.into(),
            short_name(&player.name),
            style.to_string(),
        ]);
    }
    format!("{}\n{}{notes}", grid.text(), columns("<<<", &key))
}

struct Grid([[char; 2 * ACROSS + 1]; 2 * UP + 1]);

impl Grid {
    fn new() -> Grid {
        let cell = |row: usize, column: usize| match (row == UP, column == ACROSS) {
            (true, true) => '+',
            (true, false) => '-',
            (false, true) => '|',
            (false, false) => ' ',
        };
        Grid(std::array::from_fn(|row| {
            std::array::from_fn(|column| cell(row, column))
        }))
    }

    /// Puts a letter in the nearest free cell of its quarter, so that none hides another.
    fn mark(&mut self, letter: char, style: Style) {
        let (x, y) = (style.looseness, style.aggressiveness);
        let columns = if x > 0.0 { ACROSS + 1 } else { 0 };
        let rows = if y >= 0.0 { 0 } else { UP + 1 };
        let cells =
            (rows..rows + UP).flat_map(|r| (columns..columns + ACROSS).map(move |c| (r, c)));
        // A cell is about twice as tall as it is wide.
        let distance = |&(row, column): &(usize, usize)| {
            let down = row as f64 - UP as f64 * (1.0 - y);
            (column as f64 - ACROSS as f64 * (1.0 + x)).hypot(2.0 * down)
        };
        let free = cells.filter(|&(row, column)| self.0[row][column] == ' ');
        if let Some((row, column)) = free.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            self.0[row][column] = letter;
        }
    }

    fn text(&self) -> String {
        let centred =
            |word: &str| format!("{word:>0$}\n", MARGIN + ACROSS + word.len().div_ceil(2));
        let line = |(row, cells): (usize, &[char; 2 * ACROSS + 1])| {
            let (left, right) = if row == UP {
                ("tight", " loose")
            } else {
                ("", "")
            };
            let cells = String::from_iter(cells);
            format!("{left:MARGIN$}{}{right}\n", cells.trim_end())
        };
        let lines: String = self.0.iter().enumerate().map(line).collect();
        centred("aggressive") + &lines + &centred("passive")
    }
}
