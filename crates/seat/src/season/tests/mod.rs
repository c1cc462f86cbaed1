//! Seasons of nights that were really played and saved.

mod files;
mod names;
mod sums;

use pokar_table::{DeviceKey, Folder, Journal, Name, Now, Replica, Settings, TableId};
use tempfile::TempDir;

use super::*;
use crate::line::{self, Input};

const DAY: u64 = 86_400_000;
/// Noon in UTC on 1 March 2026.
const START: u64 = 1_772_366_400_000;

/// A data folder, with one night a day.
struct Club {
    data: TempDir,
    nights: u8,
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

impl Club {
    fn new() -> Self {
        let data = TempDir::new().unwrap();
        Self { data, nights: 0 }
    }

    fn folder(&self) -> Folder {
        Folder::browse(self.data.path())
    }

    fn archive(&self) -> Archive {
        Archive::read(&self.folder())
    }

    fn apply(&self, change: Change) -> anyhow::Result<String> {
        self.archive().apply(&self.folder(), &change)
    }

    /// A night in chips, in which the second player wins one from the first after these lines.
    fn play(&mut self, players: [&str; 2], lines: &[&str]) -> TableId {
        self.play_at(&Settings::default(), players, lines)
    }

    fn play_at(&mut self, settings: &Settings, players: [&str; 2], lines: &[&str]) -> TableId {
        self.save(settings, &players, &[lines, &["deal", "fold"]].concat())
    }

    fn save(&mut self, settings: &Settings, players: &[&str], lines: &[&str]) -> TableId {
        let (id, mut now) = (TableId([self.nights; 8]), Now::default());
        now.wall = START + DAY * u64::from(self.nights);
        self.nights += 1;
        let journal = Journal::create(self.folder().journal_path(id));
        let mut table = Replica::new(DeviceKey([0; 16]), None, journal, 0);
        let players: Vec<Name> = players.iter().copied().map(name).collect();
        table
            .open_table(id, false, settings, &players, now)
            .unwrap();
        for text in lines {
            let view = table.view(now).unwrap();
            let Ok(Some(Input::Command(command))) = line::parse(text, &view) else {
                panic!("{text} is no command");
            };
            table.submit(command, view.mark, now);
            while table.poll().is_some() {}
            assert_ne!(table.night().mark(), view.mark, "{text} was refused");
        }
        id
    }

    /// Each player's nights and net, league by league.
    fn standings(&self) -> String {
        written(&self.archive().season(Span::default()))
    }

    fn merge(&self, from: &str, into: &str) -> anyhow::Result<String> {
        self.apply(Change::Merge(name(from), name(into)))
    }
}

fn written(season: &Season) -> String {
    let league = |league: &League| {
        let records = league.records.iter();
        let records =
            records.map(|it| format!("{} {}:{:+}", it.name, it.tally.nights, it.tally.net));
        records.collect::<Vec<_>>().join(", ")
    };
    season
        .leagues
        .iter()
        .map(league)
        .collect::<Vec<_>>()
        .join(" | ")
}
