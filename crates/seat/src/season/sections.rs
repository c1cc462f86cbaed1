//! The season as lists to read.

use pokar_table::{Folder, MAX_SEATS, Name};

use super::{Archive, Chart, League, Record, Span};
use crate::listing::{Row, Section, Tint};
use crate::words;

/// Stands for [`Archive::warning`], which names a file of this device.
const UNSURE: &str =
    "The list of merged players and hidden nights is damaged, and may not all count.";

/// A season with nothing left to work out, for a front end that cannot call into this crate.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Overview {
    /// Each league's standings, and then any remarks.
    pub sections: Vec<Section>,
    /// Each league's chart, in the same order.
    pub charts: Vec<Chart>,
}

/// The season of these players, and of nobody else in the folder. Like [`Archive::read`], it can be
/// slow work.
pub fn overview(folder: &Folder, span: Span, players: &[Name]) -> Overview {
    let archive = Archive::read(folder);
    let is_wanted = |name: &Name| players.iter().any(|own| archive.people.are_one(own, name));
    let season = archive.season_of(span, &is_wanted);
    let warning = archive.warning().map(|_| UNSURE.to_owned());
    let remarks = warning.into_iter().chain(season.remarks());
    let remarks = Section::new("", remarks.map(|remark| Row::new("Note", remark, "")));
    let sections = season.leagues.iter().map(League::section).chain([remarks]);
    let chart = |League { chart, .. }: &League| Chart {
        lines: chart.regulars(MAX_SEATS).into_iter().cloned().collect(),
        ..chart.clone()
    };
    Overview {
        sections: sections.filter(|it| !it.rows.is_empty()).collect(),
        charts: season.leagues.iter().map(chart).collect(),
    }
}

impl League {
    /// Who is up, the best first.
    pub fn section(&self) -> Section {
        let unit = self.tender.unit();
        let row = |record: &Record| {
            let nights = words::count(record.tally.nights, "night");
            let note = match record.tally.nights {
                1 => nights,
                _ => format!(
                    "{nights}, {} up · best {}",
                    record.nights_up,
                    unit.signed(record.best)
                ),
            };
            let net = record.tally.net;
            Row::new(record.name.as_str(), note, unit.signed(net)).tinted(match net {
                ..0 => Tint::Loss,
                0 => Tint::Even,
                1.. => Tint::Gain,
            })
        };
        let heading = format!("{}, {}", self.title(), words::count(self.nights, "night"));
        Section::new(heading, self.records.iter().map(row))
    }
}
