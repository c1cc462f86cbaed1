//! The chart of profit, night by night.

use egui::{Align2, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use pokar_seat::season::League;
use pokar_table::MAX_SEATS;

use crate::theme::{self, GAP, LINE, MARGIN, MUTED, PANEL, RADIUS, SMALL};
use crate::widgets::{is_short, is_wide, name_lines, text};

pub(super) fn show(ui: &mut Ui, league: &League) {
    let (chart, font) = (&league.chart, theme::regular(SMALL - 1.0));
    let lines = chart.regulars(MAX_SEATS);
    text::heading(ui, &format!("Profit in {}, night by night", league.tender));
    let height = match (is_short(ui), is_wide(ui)) {
        (true, _) => 206.0,
        (_, true) => 400.0,
        _ => 240.0,
    };
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Chart of the profit"));
    if lines.len() < chart.lines.len() {
        text::hint(
            ui,
            &format!("The chart has the {} who played most.", lines.len()),
        );
    }
    let painter = ui.painter();
    painter.rect_filled(rect, RADIUS, PANEL);

    let width = |words: &String| {
        painter
            .layout_no_wrap(words.clone(), font.clone(), MUTED)
            .size()
            .x
    };
    let axis = chart
        .marks
        .iter()
        .map(|(_, label)| width(label))
        .fold(0.0, f32::max);
    let names = lines
        .iter()
        .map(|line| width(&line.label) + 2.0)
        .fold(0.0, f32::max);
    let names = names.min(rect.width() * 0.24);
    let plot = Rect::from_min_max(
        rect.min + vec2(MARGIN + axis + GAP, MARGIN + GAP),
        rect.max - vec2(names + GAP + MARGIN, 2.0 * MARGIN + GAP),
    );
    let ((low, high), nights) = (chart.range(), chart.dates.len());
    let place = |point: usize, profit: i64| {
        let down = high.abs_diff(profit) as f32 / high.abs_diff(low) as f32;
        plot.lerp_inside([point as f32 / nights as f32, down])
    };
    let write = |at: Pos2, align, words: &str| painter.text(at, align, words, font.clone(), MUTED);
    for (mark, label) in &chart.marks {
        let (left, ink) = (place(0, *mark), if *mark == 0 { MUTED } else { LINE });
        painter.hline(plot.x_range(), left.y, Stroke::new(1.0, ink));
        write(left - vec2(GAP, 0.0), Align2::RIGHT_CENTER, label);
    }
    let (under, dates) = (vec2(0.0, GAP + 2.0), &chart.dates);
    if let [first, .., _] = &dates[..] {
        write(plot.left_bottom() + under, Align2::LEFT_TOP, first);
    }
    if let Some(last) = dates.last() {
        write(plot.right_bottom() + under, Align2::RIGHT_TOP, last);
    }

    let mut ends = Vec::new();
    for line in lines {
        let colour = theme::player_colour(line.name.as_str());
        let points = line.profit.iter().enumerate();
        let points: Vec<Pos2> = points
            .filter_map(|(at, sum)| Some(place(at, (*sum)?)))
            .collect();
        let stroke = Stroke::new(if nights > 100 { 1.2 } else { 2.0 }, colour);
        painter.extend(
            points
                .windows(2)
                .map(|pair| Shape::line_segment([pair[0], pair[1]], stroke)),
        );
        ends.extend(points.last().map(|&end| (end, line.label.as_str(), colour)));
    }
    name_lines(ui, plot, names, ends);
}
