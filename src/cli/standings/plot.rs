//! The season's charts of profit, as a picture.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use pokar_seat::season::{League, Season};
use pokar_seat::words;
use pokar_table::MAX_SEATS;

const PANEL: (u32, u32) = (1000, 520);
/// The room right of the lines, for the names at their ends.
const NAMES: u32 = 250;
/// The height of a name.
const PITCH: i32 = 20;
const FONT: (&str, u32) = ("sans-serif", 17);
/// The window's, on which the players' colours can be read.
const GROUND: RGBColor = RGBColor(0x18, 0x21, 0x26);

/// One panel a league, each under the last.
pub(super) fn svg(season: &Season) -> anyhow::Result<String> {
    let (count, mut text) = (season.leagues.len(), String::new());
    let size = (PANEL.0, PANEL.1 * count as u32);
    let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
    page.fill(&GROUND)?;
    for (area, league) in page.split_evenly((count, 1)).iter().zip(&season.leagues) {
        panel(area, league)?;
    }
    page.present()?;
    drop(page);
    Ok(text)
}

fn panel(area: &DrawingArea<SVGBackend, Shift>, league: &League) -> anyhow::Result<()> {
    let (chart, unit) = (&league.chart, league.tender.unit());
    let lines = chart.regulars(MAX_SEATS);
    let mut title = format!(
        "{}: profit over {}",
        league.title(),
        words::count(league.nights, "night")
    );
    if lines.len() < chart.lines.len() {
        title += &format!(", for the {} who played most", lines.len());
    }
    let (low, high) = chart.range();
    area.draw_text(
        &title,
        &(FONT.0, 24, &WHITE).into_text_style(area),
        (16, 16),
    )?;
    let mut plot = ChartBuilder::on(area)
        .margin(16)
        .margin_top(60)
        .margin_right(NAMES)
        .x_label_area_size(28)
        .y_label_area_size(84)
        .build_cartesian_2d(0..chart.dates.len(), low as f64..high as f64)?;
    let date = |point: &usize| chart.dates.get(point.wrapping_sub(1)).cloned();
    plot.configure_mesh()
        .disable_mesh()
        .disable_y_axis()
        .x_labels(6)
        .x_label_formatter(&|point| date(point).unwrap_or_default())
        .axis_style(WHITE.mix(0.6))
        .label_style((FONT.0, FONT.1, &WHITE))
        .draw()?;
    let font = (FONT.0, FONT.1, &WHITE).into_text_style(area);
    let style = |side| font.pos(Pos::new(side, VPos::Center));
    let (origin, last) = (area.get_base_pixel(), chart.dates.len());
    let inside = |(x, y): (i32, i32)| (x - origin.0, y - origin.1);
    for (mark, label) in &chart.marks {
        let [left, right] = [0, last].map(|x| inside(plot.backend_coord(&(x, *mark as f64))));
        let ink = WHITE.mix(if *mark == 0 { 0.6 } else { 0.12 });
        area.draw(&PathElement::new([left, right], ink))?;
        area.draw_text(label, &style(HPos::Right), (left.0 - 8, left.1))?;
    }

    // The best player is first, so the names run downwards, each clear of the last.
    let (mut ceiling, floor) = (0, inside(plot.backend_coord(&(0, low as f64))).1);
    for (rank, line) in lines.iter().enumerate() {
        let colour = RGBColor(line.colour[0], line.colour[1], line.colour[2]);
        let points = line.profit.iter().enumerate();
        let points = points.filter_map(|(point, profit)| Some((point, (*profit)? as f64)));
        plot.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
        let net = line.profit[last].unwrap_or(0);
        let (x, y) = inside(plot.backend_coord(&(last, net as f64)));
        let below = (lines.len() - 1 - rank) as i32;
        let y = y.min(floor - below * PITCH).max(ceiling);
        ceiling = y + PITCH;
        let words = format!("{} {}", line.label, unit.signed(net));
        area.draw_text(&words, &style(HPos::Left).color(&colour), (x + 8, y))?;
    }
    Ok(())
}
