//! `pokar standings`.

mod plot;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use pokar_seat::season::{Day, Kind, Period, Season, Span, Tally, Tender, Total};
use pokar_seat::words;
use pokar_table::Name;
use serde_json::{Value, json};

use super::columns::columns;
use super::data::Data;
use super::{arrange, console, report};

const EXAMPLES: &str = "\
Examples:
  pokar standings
  pokar standings --cash --period this-year --chart season.svg
  pokar standings --from 2026-09-01 --to 2026-12-31";

/// Show who is up over the saved nights
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The first day, such as 2026-09-01
    #[arg(long, value_name = "DATE")]
    from: Option<Day>,
    /// The last day
    #[arg(long, value_name = "DATE")]
    to: Option<Day>,
    /// In place of those: this-month, last-month, this-year or last-year
    #[arg(long, conflicts_with_all = ["from", "to"])]
    period: Option<Period>,
    /// Count only the cash games
    #[arg(long, conflicts_with = "tournaments")]
    cash: bool,
    /// Count only the tournaments
    #[arg(long)]
    tournaments: bool,
    /// Count only the nights in this currency, in `money` with no currency named, or in `chips`
    #[arg(long, value_name = "CODE")]
    currency: Option<Tender>,
    /// Also draw each player's profit, in a file whose name ends in .svg
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Replace the chart's file if it exists
    #[arg(long, requires = "chart")]
    force: bool,
    #[command(flatten)]
    data: Data,
    /// Print one JSON object a player
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let span = match args.period {
        Some(period) => period.span(Day::at(pokar_link::now_ms())),
        None => Span::new(args.from, args.to)?,
    };
    let kind = args.cash.then_some(Kind::Cash);
    let kind = kind.or(args.tournaments.then_some(Kind::Tournament));
    let (_, archive) = arrange::read(&args.data)?;
    let season = archive.season(span).only(kind, args.currency);
    if let Some(path) = &args.chart {
        let is_svg = |ending: &std::ffi::OsStr| ending.eq_ignore_ascii_case("svg");
        ensure!(
            path.extension().is_some_and(is_svg),
            "the chart is an SVG picture: give a name that ends in .svg"
        );
        ensure!(!season.leagues.is_empty(), "there is no night to chart");
        let picture = plot::svg(&season).context("cannot draw the chart")?;
        report::save(path, &picture, args.force)?;
    }
    if args.json {
        season.remarks().iter().for_each(console::say);
        let lines = lines(&season).into_iter().map(|line| format!("{line}\n"));
        report::write(&lines.collect::<String>())?;
    } else {
        let tables = season.tenders().into_iter();
        let mut parts: Vec<String> = tables.map(|tender| table(&season, tender)).collect();
        let wrote = args
            .chart
            .iter()
            .map(|it| format!("Wrote {}.", it.display()));
        let remarks = season.remarks().into_iter().chain(wrote);
        parts.push(remarks.map(|remark| remark + "\n").collect());
        parts.retain(|part| !part.is_empty());
        report::write(&parts.join("\n"))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A title, and the tally whose nights and net stand under it.
type Pair = (&'static str, fn(&Total) -> Tally);

/// The standings in one tender, with a pair of columns for each kind of night.
fn table(season: &Season, tender: Tender) -> String {
    let (unit, mut counts) = (tender.unit(), Vec::new());
    let mut pairs: Vec<Pair> = Vec::new();
    for league in season.leagues.iter().filter(|it| it.tender == tender) {
        counts.push(words::count(league.nights, league.kind.noun()));
        pairs.push(match league.kind {
            Kind::Cash => ("Cash", |total| total.cash),
            _ => ("Tournaments", |total| total.tournaments),
        });
    }
    if pairs.len() > 1 {
        pairs.push(("Together", Total::both));
    }
    let titles = pairs.iter().flat_map(|&(title, _)| ["Nights", title]);
    let mut rows = vec![
        ["Player"]
            .into_iter()
            .chain(titles)
            .map(String::from)
            .collect(),
    ];
    for total in season.totals(tender) {
        let cells = pairs.iter().flat_map(|(_, tally)| match tally(&total) {
            Tally { nights: 0, .. } => ["0".into(), "-".into()],
            Tally { nights, net, .. } => [nights.to_string(), unit.bare().signed(net)],
        });
        rows.push([total.name.to_string()].into_iter().chain(cells).collect());
    }
    let align = format!("<{}", ">>".repeat(pairs.len()));
    let (counts, span) = (counts.join(" and "), season.span);
    format!("{counts} {span}, in {tender}\n{}", columns(&align, &rows))
}

/// One object a player. Its own figures are in the season's first tender, the same on every line,
/// so that a script can add them up. Those in any other tender are listed under `others`.
fn lines(season: &Season) -> Vec<Value> {
    let tenders = season.tenders();
    let mut lines: Vec<(Name, Value, Vec<Value>)> = Vec::new();
    for &tender in &tenders {
        for total in season.totals(tender) {
            let own = figures(tender, Some(&total));
            match lines.iter_mut().find(|(name, ..)| *name == total.name) {
                Some((.., others)) => others.push(own),
                None if tender == tenders[0] => lines.push((total.name, own, Vec::new())),
                None => lines.push((total.name, figures(tenders[0], None), vec![own])),
            }
        }
    }
    let line = |(name, mut line, others): (Name, Value, Vec<Value>)| {
        line["type"] = "standing".into();
        line["name"] = name.as_str().into();
        line["others"] = others.into();
        line
    };
    lines.into_iter().map(line).collect()
}

fn figures(tender: Tender, total: Option<&Total>) -> Value {
    let tallies = total.map(|total| [total.both(), total.cash, total.tournaments]);
    let [both, cash, tournaments] = tallies.unwrap_or_default();
    let currency = match tender {
        Tender::Currency(currency) => Some(currency),
        _ => None,
    };
    json!({
        "unit": if tender == Tender::Chips { "chips" } else { "cents" }, "currency": currency,
        "nights": both.nights, "net": both.net, "cash": cash, "tournaments": tournaments,
    })
}
