//! The results of an evolution against each setting, as a picture.

use plotters::coord::Shift;
use plotters::prelude::*;
use pokar_coach::Trait;

const COLUMNS: usize = 5;
const PANEL: (u32, u32) = (270, 190);
const HEADING: u32 = 64;
/// More points than this in a panel only make the file larger.
const MAX_POINTS: usize = 400;
const EVOLVED: RGBColor = RGBColor(217, 95, 2);
const FONT: &str = "sans-serif";

/// One panel a setting, with a point for each member that was tried.
pub(super) fn svg(traits: &[Trait], generations: usize) -> anyhow::Result<String> {
    let rows = traits.len().div_ceil(COLUMNS);
    let size = (PANEL.0 * COLUMNS as u32, HEADING + PANEL.1 * rows as u32);
    let mut text = String::new();
    let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
    page.fill(&WHITE)?;
    let (heading, body) = page.split_vertically(HEADING);
    let title = format!("Results against each setting, over {generations} generations");
    heading.draw_text(&title, &(FONT, 24).into_text_style(&heading), (16, 12))?;
    heading.draw_text(
        "Up: big blinds per 100 hands above the generation's mean. Darker points are later. Thin line: the start. Thick line: the evolved value.",
        &(FONT, 16).into_text_style(&heading),
        (16, 40),
    )?;
    for (area, setting) in body.split_evenly((rows, COLUMNS)).iter().zip(traits) {
        panel(area, setting, generations)?;
    }
    page.present()?;
    drop((heading, body, page));
    Ok(text)
}

fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    setting: &Trait,
    generations: usize,
) -> anyhow::Result<()> {
    // An odd stride does not keep to one rank of every generation.
    let stride = setting.trials.len().div_ceil(MAX_POINTS) | 1;
    let trials = setting.trials.iter().step_by(stride);
    let values = trials.clone().map(|trial| trial.value);
    let (left, right) = padded(values.chain([setting.start, setting.evolved]));
    let (low, high) = padded(trials.clone().map(|trial| trial.result));
    let mut chart = ChartBuilder::on(area)
        .caption(&setting.name, (FONT, 15))
        .margin(8)
        .x_label_area_size(20)
        .y_label_area_size(38)
        .build_cartesian_2d(left..right, low..high)?;
    chart
        .configure_mesh()
        .disable_mesh()
        .x_labels(5)
        .y_labels(5)
        .y_label_formatter(&|result| format!("{result:.0}"))
        .label_style((FONT, 13))
        .draw()?;
    chart.draw_series(trials.map(|trial| {
        let age = (trial.generation + 1) as f64 / generations as f64;
        let shade = |early: f64, late: f64| (early + (late - early) * age) as u8;
        let colour = RGBColor(shade(190.0, 8.0), shade(215.0, 48.0), shade(240.0, 107.0));
        Circle::new((trial.value, trial.result), 2, colour.filled())
    }))?;
    for (value, style) in [
        (setting.start, BLACK.stroke_width(1)),
        (setting.evolved, EVOLVED.stroke_width(3)),
    ] {
        chart.draw_series(LineSeries::new([(value, low), (value, high)], style))?;
    }
    Ok(())
}

/// The span of some numbers, with a margin.
fn padded(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    let (least, most) = numbers.fold((f64::MAX, f64::MIN), |(least, most), n| {
        (least.min(n), most.max(n))
    });
    let margin = f64::max((most - least) * 0.05, 0.001);
    (least - margin, most + margin)
}
