//! The chart of profit, as plain data that any front end can draw.

use pokar_plumbing::Unit;
use pokar_table::Name;
use serde::Serialize;

use super::Day;
use crate::{Voice, player_colour};

/// Each player's running profit. Point 0 is the start, and point 1 is after the first night.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chart {
    /// Each night's date, as `25 Dec 2026`.
    pub dates: Vec<String>,
    /// Round amounts for the axis, with their labels, from the lowest up. There are at least two,
    /// zero is among them, and every point lies between the first and the last.
    pub marks: Vec<(i64, String)>,
    /// The best player first.
    pub lines: Vec<Line>,
}

/// One player's line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The name by which they go.
    pub name: Name,
    /// A form of it that is short enough to stand beside the line.
    pub label: String,
    /// Their [`player_colour`].
    pub colour: [u8; 3],
    /// How many nights they played.
    pub nights: usize,
    /// Their profit at each point, in the smallest unit. The line begins at zero just before their
    /// first night, and is level over the nights that they missed.
    pub profit: Vec<Option<i64>>,
}

impl Chart {
    /// Takes each player's result for each of the days.
    pub(super) fn new<'a>(
        unit: Unit,
        days: impl Iterator<Item = Day>,
        players: impl Iterator<Item = (&'a Name, &'a [Option<i64>])>,
    ) -> Self {
        let line = |(name, results): (&Name, &[Option<i64>])| Line {
            name: name.clone(),
            label: String::new(),
            colour: player_colour(name.as_str()),
            nights: results.iter().flatten().count(),
            profit: running(results),
        };
        let mut lines: Vec<Line> = players.map(line).collect();
        let voice = Voice::brief(lines.iter().map(|line| &line.name));
        for line in &mut lines {
            line.label = voice.of(&line.name);
        }
        let points = lines.iter().flat_map(|line| line.profit.iter().flatten());
        let (least, most) = points.fold((0, 1), |(least, most), &point| {
            (point.min(least), point.max(most))
        });
        let label = |mark: i64| {
            let sign = if mark < 0 { "−" } else { "" };
            (mark, format!("{sign}{}", unit.compact(mark.unsigned_abs())))
        };
        Self {
            dates: days.map(|day| day.to_string()).collect(),
            marks: marks(least, most).map(label).collect(),
            lines,
        }
    }

    /// The lowest mark and the highest.
    pub fn range(&self) -> (i64, i64) {
        let mark = |mark: Option<&(i64, String)>| mark.map_or(0, |mark| mark.0);
        (mark(self.marks.first()), mark(self.marks.last()))
    }

    /// The lines of at most `count` players, those with the most nights, the best first.
    pub fn regulars(&self, count: usize) -> Vec<&Line> {
        let mut lines: Vec<_> = self.lines.iter().enumerate().collect();
        lines.sort_by_key(|(_, line)| std::cmp::Reverse(line.nights));
        lines.truncate(count);
        lines.sort_by_key(|&(rank, _)| rank);
        lines.into_iter().map(|(_, line)| line).collect()
    }
}

fn running(results: &[Option<i64>]) -> Vec<Option<i64>> {
    let first = results.iter().take_while(|it| it.is_none()).count();
    let mut profit = vec![None; first];
    let mut sum = 0_i64;
    profit.push(Some(sum));
    for result in &results[first..] {
        sum = sum.saturating_add(result.unwrap_or(0));
        profit.push(Some(sum));
    }
    profit
}

/// Multiples of 1, 2 or 5 times a power of ten that reach from `least` to `most` in a few steps.
fn marks(least: i64, most: i64) -> impl Iterator<Item = i64> {
    let rough = most.abs_diff(least).div_ceil(6);
    let power = 10_u64.pow(rough.ilog10());
    let mut steps = [1, 2, 5].into_iter().map(|factor| factor * power);
    let step = steps.find(|&step| step >= rough).unwrap_or(10 * power);
    let [below, above] = [least, most].map(|end| end.unsigned_abs().div_ceil(step) as i64);
    (-below..=above).map(move |count| count.saturating_mul(step as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_begins_before_the_first_night_and_is_level_over_a_missed_one() {
        assert_eq!(
            running(&[None, Some(5), None, Some(-8)]),
            [None, Some(0), Some(5), Some(5), Some(-3)]
        );
    }

    #[test]
    fn the_marks_are_round_and_hold_every_point() {
        let marks = |least, most| marks(least, most).collect::<Vec<_>>();
        assert_eq!(marks(0, 1), [0, 1]);
        assert_eq!(marks(-310, 420), [-400, -200, 0, 200, 400, 600]);
        let widest = marks(i64::MIN, i64::MAX);
        assert_eq!((widest[0], widest[4]), (i64::MIN, i64::MAX));
    }
}
