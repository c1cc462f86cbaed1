//! A taught deck as a JSON file.

use std::fs;
use std::io;
use std::path::Path;

use pokar_plumbing::{Readers, replace_file};
use serde::{Deserialize, Serialize};

use super::{Deck, Example, MOST_EXAMPLES, Marks};
use crate::glyph::Glyph;
use crate::text_file::{self, FileError};

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Header {
    pokar_deck: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredDeck {
    pokar_deck: u32,
    examples: Vec<StoredExample>,
}

#[derive(Serialize, Deserialize)]
struct StoredExample {
    card: String,
    read_as: Option<String>,
    rank: StoredGlyph,
    pip: Option<StoredGlyph>,
}

#[derive(Serialize, Deserialize)]
struct StoredGlyph {
    tint: [f32; 3],
    mask: Vec<String>,
}

impl Deck {
    /// Reads a deck that [`Self::save`] wrote.
    pub fn load(path: &Path) -> Result<Deck, FileError> {
        parse(&text_file::read(path)?).map_err(|cause| FileError::new(path, cause))
    }

    /// The same, but a file that does not exist is a deck with nothing taught.
    pub fn load_or_empty(path: &Path) -> Result<Deck, FileError> {
        match path.try_exists() {
            Ok(false) => Ok(Deck::default()),
            _ => Deck::load(path),
        }
    }

    /// Replaces the file whole, or leaves it as it was.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        let stored = StoredDeck {
            pokar_deck: FORMAT,
            examples: self.examples.iter().map(store).collect(),
        };
        let write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            replace_file(path, &serde_json::to_vec_pretty(&stored)?, Readers::Usual)
        };
        write().map_err(|error| FileError::new(path, format!("cannot save the deck: {error}")))
    }
}

fn parse(text: &str) -> Result<Deck, String> {
    let damaged = |cause: &dyn std::fmt::Display| {
        format!("not a taught deck, or a damaged one ({cause}); delete it and teach the deck again")
    };
    let Header { pokar_deck } = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    if pokar_deck != FORMAT {
        return Err(format!(
            "the deck is in format {pokar_deck}, and this PokAR reads format {FORMAT}; update PokAR"
        ));
    }
    let stored: StoredDeck = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    if stored.examples.len() > 52 * MOST_EXAMPLES {
        return Err(damaged(&"too many examples"));
    }
    let examples = stored.examples.iter().zip(1..).map(|(example, number)| {
        restore(example).ok_or_else(|| damaged(&format!("example {number}")))
    });
    Ok(Deck {
        examples: examples.collect::<Result<_, _>>()?,
    })
}

fn store(example: &Example) -> StoredExample {
    let glyph = |glyph: &Glyph| StoredGlyph {
        tint: glyph.tint.into(),
        mask: glyph.rows(),
    };
    StoredExample {
        card: example.card.to_string(),
        read_as: example.read_as.map(|card| card.to_string()),
        rank: glyph(&example.marks.rank),
        pip: example.marks.pip.as_ref().map(glyph),
    }
}

fn restore(stored: &StoredExample) -> Option<Example> {
    let glyph = |stored: &StoredGlyph| Glyph::from_rows(&stored.mask, stored.tint.into());
    let pip = match &stored.pip {
        Some(pip) => Some(glyph(pip)?),
        None => None,
    };
    Some(Example {
        card: stored.card.parse().ok()?,
        read_as: stored.read_as.as_deref().map(str::parse).transpose().ok()?,
        marks: Marks {
            rank: glyph(&stored.rank)?,
            pip,
        },
    })
}
