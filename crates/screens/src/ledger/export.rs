//! Writing a night to files.

use std::fs;
use std::path::PathBuf;

use egui::Ui;
use pokar_table::{Night, TableId};

use super::Books;
use crate::env::Env;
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

/// Lists the formats. `exported` is the path of the last file written.
pub(super) fn show(
    ui: &mut Ui,
    env: &mut Env,
    books: &impl Books,
    table: TableId,
    exported: &mut Option<String>,
) {
    for format in &FORMATS {
        if !Row::new(format.title)
            .icon(icon::EXPORT)
            .note(format.note)
            .tapped(ui)
        {
            continue;
        }
        match write(env, books, table, format) {
            Ok(path) if env.sensors.phone => env.request(Request::Share(path)),
            Ok(path) => *exported = Some(path.display().to_string()),
            Err(reason) => env.toast.complain(reason),
        }
    }
    if let Some(path) = exported {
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

fn write(
    env: &Env,
    books: &impl Books,
    table: TableId,
    format: &Format,
) -> Result<PathBuf, String> {
    let contents = books.read(format.write).ok_or("the table has closed")?;
    let folder = env.data.join("exports");
    let path = folder.join(format!("night-{table}{}", format.ending));
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(&path, contents));
    written.map_err(|error| format!("{} cannot be written: {error}", path.display()))?;
    Ok(std::path::absolute(&path).unwrap_or(path))
}
