//! What the user has said about the nights and the players, which no journal holds.
//!
//! This is a stored format: docs/reference/formats.md describes it, and a saved sample tests it.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, bail};
use pokar_plumbing::{Readers, create_file, replace_file};
use pokar_table::{Name, TableId};
use serde::{Deserialize, Serialize};

const FILE: &str = "season.json";
/// The same again, for when the first is damaged.
const SPARE: &str = "season.spare";
const LOCK: &str = "season.lock";
const FORMAT: u64 = 1;

/// An unknown field counts as damage, since the next change would drop it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Notes {
    format: u64,
    #[serde(default)]
    pub(super) nights: BTreeMap<TableId, NightNote>,
    /// In the order in which they were made.
    #[serde(default)]
    pub(super) merges: Vec<Pair>,
    /// The renames that are not to be followed.
    #[serde(default)]
    pub(super) apart: Vec<Pair>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NightNote {
    pub(super) name: Option<Name>,
    pub(super) hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pair {
    pub(super) from: Name,
    pub(super) into: Name,
}

impl Pair {
    /// Whether it is these two names, in either order.
    pub(super) fn is_of(&self, one: &Name, other: &Name) -> bool {
        let own = [self.from.key(), self.into.key()];
        own.contains(&one.key()) && own.contains(&other.key())
    }
}

/// What a file of notes holds.
enum Found {
    Whole(Notes),
    /// Its bytes, and what is wrong with them.
    Damaged(Vec<u8>, serde_json::Error),
}

impl Notes {
    /// The notes of a data folder, and what the user should know if they could not all be read.
    pub(super) fn load(folder: &Path) -> (Self, Option<String>) {
        let path = folder.join(FILE);
        let without = "so no night has a name or is hidden, and no merge counts";
        match read(&path) {
            Ok(Found::Whole(notes)) => (notes, None),
            Ok(Found::Damaged(_, cause)) => {
                let spare = Self::spare(folder);
                let outcome = spare
                    .as_ref()
                    .map_or(without, |_| "so its spare copy is used");
                let warning = format!("{} is damaged ({cause}), {outcome}", path.display());
                (spare.unwrap_or_default(), Some(warning))
            }
            Err(error) => (Self::default(), Some(format!("{error:#}, {without}"))),
        }
    }

    /// Changes the notes as they are on the disk now, while no other process can.
    pub(super) fn change(folder: &Path, edit: impl FnOnce(&mut Self)) -> anyhow::Result<()> {
        let path = folder.join(FILE);
        let unsaved = || format!("cannot save {}", path.display());
        let lock = fs::File::create(folder.join(LOCK)).with_context(unsaved)?;
        match lock.lock() {
            // Android's standard library has no locks, and Android runs an app only once.
            Err(error) if error.kind() == ErrorKind::Unsupported => {}
            locked => locked.with_context(unsaved)?,
        }
        let mut notes = match read(&path)? {
            Found::Whole(notes) => notes,
            Found::Damaged(bytes, _) => {
                let mut names = (1..).map(|number| folder.join(format!("season.{number}.damaged")));
                let copy = names.find(|name| !name.exists());
                create_file(&copy.unwrap_or_default(), &bytes, Readers::Owner)
                    .with_context(unsaved)?;
                Self::spare(folder).unwrap_or_default()
            }
        };
        edit(&mut notes);
        notes.format = FORMAT;
        notes.nights.retain(|_, note| *note != NightNote::default());
        let text = serde_json::to_string_pretty(&notes)? + "\n";
        replace_file(&path, text.as_bytes(), Readers::Owner).with_context(unsaved)?;
        // The change is saved by now, and an older spare is better than an error that says it is not.
        _ = replace_file(&folder.join(SPARE), text.as_bytes(), Readers::Owner);
        Ok(())
    }

    pub(super) fn hides(&self, night: TableId) -> bool {
        self.nights.get(&night).is_some_and(|note| note.hidden)
    }

    pub(super) fn keeps_apart(&self, one: &Name, other: &Name) -> bool {
        self.apart.iter().any(|pair| pair.is_of(one, other))
    }

    fn spare(folder: &Path) -> Option<Self> {
        match read(&folder.join(SPARE)) {
            Ok(Found::Whole(notes)) if notes.format == FORMAT => Some(notes),
            _ => None,
        }
    }
}

/// Fails for a file that must not be replaced: one that cannot be opened, or a later release's.
fn read(path: &Path) -> anyhow::Result<Found> {
    #[derive(Deserialize)]
    struct Head {
        format: u64,
    }

    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(Found::Whole(Notes::default()));
        }
        bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    if serde_json::from_slice(text).is_ok_and(|head: Head| head.format > FORMAT) {
        bail!("{} is from a newer PokAR", path.display());
    }
    Ok(match serde_json::from_slice(text) {
        Ok(notes) => Found::Whole(notes),
        Err(cause) => Found::Damaged(bytes, cause),
    })
}
