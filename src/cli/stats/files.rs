//! From what was named to the files to count.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use pokar_seat::season::Archive;
use pokar_table::{Folder, JournalError, TableId};

use crate::cli::data::Data;

/// A file to count, or a folder and why it gives none.
type Found = (PathBuf, anyhow::Result<()>);

/// The saved nights that are not hidden.
pub(super) fn saved(folder: &Folder, archive: &Archive) -> anyhow::Result<Vec<Found>> {
    ensure!(
        archive.nights().next().is_some(),
        "{}: play one, or name a file of hands",
        JournalError::NoNight(folder.path().into())
    );
    let journals = archive.counted().map(|night| folder.journal_path(night));
    Ok(journals.map(|path| (path, Ok(()))).collect())
}

/// Each file once, however it was reached.
pub(super) fn find(named: &[PathBuf], data: &Data) -> anyhow::Result<Vec<Found>> {
    let mut found = Vec::new();
    for path in named {
        let night = path.to_str().and_then(|text| text.parse::<TableId>().ok());
        let before = found.len();
        match night {
            _ if path.is_dir() => walk(path, &mut found),
            Some(night) if !path.exists() => {
                found.push((Folder::browse(&data.path()?).journal_path(night), Ok(())));
            }
            _ => found.push((path.clone(), Ok(()))),
        }
        if found.len() == before {
            let error = anyhow!("this folder holds no .jsonl, .phh or .phhs file");
            found.push((path.clone(), Err(error)));
        }
    }
    let mut seen = HashSet::new();
    found.retain(|(path, _)| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    Ok(found)
}

/// Passes over hidden entries, and over links to folders, which may lead in a circle.
fn walk(folder: &Path, found: &mut Vec<Found>) {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = match entries.context("cannot read the folder") {
        Ok(entries) => entries,
        Err(error) => return found.push((folder.into(), Err(error))),
    };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            walk(&path, found);
        } else if matches!(extension(&path).as_str(), "jsonl" | "phh" | "phhs") {
            found.push((path, Ok(())));
        }
    }
}

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// By its name, or else by its first character, with which no PHH file starts.
pub(super) fn is_journal(path: &Path) -> bool {
    let starts_as_json = || {
        let mut start = Vec::new();
        File::open(path)?.take(64).read_to_end(&mut start)?;
        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
        io::Result::Ok(text.trim_ascii_start().starts_with(b"{"))
    };
    // Looking into a pipe would use up what it holds.
    extension(path) == "jsonl" || path.is_file() && starts_as_json().unwrap_or(false)
}
