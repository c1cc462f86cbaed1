//! A line chart of chips against hands.

use egui::{Align2, Color32, Pos2, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};
use pokar_seat::{Voice, amount};
use pokar_table::Name;

use super::text;
use crate::theme::{self, GAP, LINE, MARGIN, MUTED, PANEL, RADIUS, SMALL};

/// One player's line.
pub(crate) struct Series {
    pub name: String,
    pub colour: Color32,
    /// The chips after each hand, from the start. `None` while away from the table.
    pub values: Vec<Option<u64>>,
}

impl Series {
    /// The line of the player called `name`, in the colour that they have in every chart.
    pub(crate) fn of(name: &Name, voice: &Voice, values: Vec<Option<u64>>) -> Self {
        Self {
            name: voice.of(name),
            colour: theme::player_colour(name.as_str()),
            values,
        }
    }
}

/// Adds the chart. Each line ends in its player's name, so that colour is not the only key.
pub(crate) fn chart(ui: &mut Ui, series: &[Series], height: f32) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Chart of the stacks"));
    ui.painter().rect_filled(rect, RADIUS, PANEL);
    let font = theme::regular(SMALL - 1.0);

    let values = series.iter().flat_map(|line| line.values.iter().flatten());
    let least = values.clone().copied().min().unwrap_or(0);
    let most = values.copied().max().unwrap_or(0).max(least + 1);
    // The axis is written in three digits, so its marks are no finer than that.
    let step = round_step((most - least).div_ceil(4).max(most.div_ceil(100)));
    let (base, top) = (least / step * step, most.div_ceil(step) * step);
    let hands = series
        .iter()
        .map(|line| line.values.len())
        .max()
        .unwrap_or(0)
        .max(2) as u64
        - 1;

    let width = |words: &str| {
        ui.painter()
            .layout_no_wrap(words.to_owned(), font.clone(), MUTED)
            .size()
            .x
    };
    let axis = width(&amount::compact(top)) + 2.0 * GAP;
    let names = series
        .iter()
        .map(|line| width(&line.name) + 2.0)
        .fold(0.0, f32::max)
        .min(rect.width() * 0.24);
    let plot = Rect::from_min_max(
        rect.min + vec2(axis + MARGIN, MARGIN + GAP),
        rect.max - vec2(names + GAP + MARGIN, 2.0 * MARGIN + GAP),
    );
    let place = |hand: u64, chips: u64| {
        plot.lerp_inside([
            hand as f32 / hands as f32,
            (top - chips) as f32 / (top - base) as f32,
        ])
    };
    for chips in (base / step..=top / step).map(|tick| tick * step) {
        let left = place(0, chips);
        ui.painter()
            .hline(plot.x_range(), left.y, Stroke::new(1.0, LINE));
        let end = left - vec2(GAP, 0.0);
        ui.painter().text(
            end,
            Align2::RIGHT_CENTER,
            amount::compact(chips),
            font.clone(),
            MUTED,
        );
    }
    for hand in (0..=hands).step_by(round_step(hands.div_ceil(4)) as usize) {
        let under = place(hand, base) + vec2(0.0, GAP);
        ui.painter().text(
            under,
            Align2::CENTER_TOP,
            amount::compact(hand),
            font.clone(),
            MUTED,
        );
    }

    // A long night has more hands than the chart has points across.
    let stride = (hands / plot.width().max(1.0) as u64).max(1);
    let mut ends = Vec::new();
    for line in series {
        let points: Vec<Option<Pos2>> = (0..)
            .zip(&line.values)
            .filter(|(hand, _)| hand % stride == 0 || *hand == hands)
            .map(|(hand, chips)| chips.map(|chips| place(hand, chips)))
            .collect();
        for pair in points.windows(2) {
            if let [Some(from), Some(to)] = *pair {
                ui.painter()
                    .line_segment([from, to], Stroke::new(2.0, line.colour));
            }
        }
        let end = points.iter().flatten().last();
        ends.extend(end.map(|&end| (end, line.name.as_str(), line.colour)));
    }
    name_lines(ui, plot, names, ends);
}

/// Marks where each line ends, and writes its name in the `width` right of `plot`, clear of the rest.
pub(crate) fn name_lines(ui: &Ui, plot: Rect, width: f32, mut ends: Vec<(Pos2, &str, Color32)>) {
    for &(end, _, colour) in &ends {
        ui.painter().circle_filled(end, 3.5, colour);
    }
    ends.sort_by(|a, b| b.0.y.total_cmp(&a.0.y));
    let pitch = SMALL + 2.0;
    ends.drain(..ends.len().saturating_sub((plot.height() / pitch) as usize));
    let mut floor = plot.bottom();
    for (index, &(end, name, colour)) in ends.iter().enumerate() {
        let above = (ends.len() - 1 - index) as f32;
        let y = end.y.max(plot.top() + above * pitch).min(floor);
        floor = y - pitch;
        let room = Rect::from_min_size(
            pos2(plot.right() + GAP, y - pitch / 2.0),
            vec2(width, pitch),
        );
        text::paint(
            ui,
            room,
            Align2::LEFT_CENTER,
            name,
            theme::regular(SMALL - 1.0),
            colour,
        );
    }
}

/// The least of 1, 2, 5, 10, 20, 50 and so on that reaches `least`.
fn round_step(least: u64) -> u64 {
    let power = 10_u64.pow(least.max(1).ilog10());
    let mut steps = [1, 2, 5]
        .into_iter()
        .map(|factor| power.saturating_mul(factor));
    steps
        .find(|&step| step >= least)
        .unwrap_or(power.saturating_mul(10))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_are_marked_at_round_numbers() {
        assert_eq!(
            [0, 1, 3, 20, 21, 51].map(round_step),
            [1, 1, 5, 20, 50, 100]
        );
    }
}
