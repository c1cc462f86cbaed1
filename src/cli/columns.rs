//! Aligned tables for the terminal.

use unicode_width::UnicodeWidthStr;

/// Lays rows out in columns. `align` has a `<` or a `>` for each.
pub(super) fn columns(align: &str, rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .max()
    };
    let widths: Vec<usize> = (0..align.len())
        .map(|column| width(column).unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .zip(align.chars())
            .filter(|((_, width), _)| **width > 0);
        let padded = cells.map(|((cell, width), side)| {
            let padding = " ".repeat(width - cell.width());
            if side == '>' {
                padding + cell
            } else {
                format!("{cell}{padding}")
            }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
