//! Writing a night to files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Ui;
use pokar_plumbing::{Readers, replace_file};
use pokar_table::Night;

use crate::env::Env;
use crate::job::{Crew, Job};
use crate::stage::Request;
use crate::widgets::{Button, Row, icon, panel, text};

struct Format {
    title: &'static str,
    note: &'static str,
    /// The end of the file's name.
    ending: &'static str,
    write: fn(&Night) -> String,
}

const FORMATS: [Format; 3] = [
    Format {
        title: "Results as CSV",
        note: "A row for each player, for a spreadsheet",
        ending: "-results.csv",
        write: Night::results_csv,
    },
    Format {
        title: "Hands as CSV",
        note: "Every hand, for a spreadsheet",
        ending: "-hands.csv",
        write: Night::hands_csv,
    },
    Format {
        title: "Hands as PHH",
        note: "Every action, for poker tools and pokar replay",
        ending: ".phhs",
        write: Night::phh,
    },
];

/// The list of formats, and the file that is being written or was written last.
pub(super) struct Exports {
    /// The index of the format that was tapped, and the night as it stood then.
    asked: Option<(usize, Arc<Night>)>,
    writing: Job<usize, Result<PathBuf, String>>,
    written: Option<String>,
}

impl Exports {
    pub(super) fn new(crew: &Crew) -> Self {
        Self {
            asked: None,
            writing: Job::new(crew),
            written: None,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, env: &mut Env, night: &Arc<Night>) {
        for (index, format) in FORMATS.iter().enumerate() {
            let row = Row::new(format.title).icon(icon::EXPORT);
            if row.note(format.note).tapped(ui) {
                self.asked = Some((index, Arc::clone(night)));
            }
        }
        match self.outcome(env) {
            None => {}
            Some(Ok(path)) if env.sensors.phone => env.request(Request::Share(path)),
            Some(Ok(path)) => self.written = Some(path.display().to_string()),
            Some(Err(reason)) => env.toast.complain(reason),
        }
        if let Some(path) = &self.written {
            panel(ui, |ui| {
                text::hint(ui, "Saved as");
                text::body(ui, path);
                if Button::new("Copy the path")
                    .icon(icon::COPY)
                    .show(ui)
                    .clicked()
                {
                    ui.copy_text(path.clone());
                    env.toast.inform("copied");
                }
            });
        }
    }

    /// How the export that was asked for went. Each outcome is given once.
    fn outcome(&mut self, env: &Env) -> Option<Result<PathBuf, String>> {
        let (index, night) = self.asked.clone()?;
        let data = env.data.clone();
        let outcome = self.writing.ask(&index, move |&index, run| {
            let format = &FORMATS[index];
            run.post(write(&data, &night, format.ending, &(format.write)(&night)));
        })?;
        self.writing.forget();
        self.asked = None;
        Some(outcome)
    }
}

/// Saves a night's file among the exports of the `data` folder.
pub(super) fn write(
    data: &Path,
    night: &Night,
    ending: &str,
    contents: &str,
) -> Result<PathBuf, String> {
    let folder = data.join("exports");
    let path = folder.join(format!("night-{}{ending}", night.table()));
    fs::create_dir_all(folder)
        .and_then(|()| replace_file(&path, contents.as_bytes(), Readers::Usual))
        .map_err(|error| format!("{} cannot be written: {error}", path.display()))?;
    Ok(std::path::absolute(&path).unwrap_or(path))
}
