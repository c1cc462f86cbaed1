//! Making a night that opens out of a damaged journal, with no other device's help.
//!
//! A hand's last step records the stacks that it left, so a whole hand tells what its players had
//! before it. That bridges whatever was lost since the hand before.

mod bridge;
mod rebuild;
mod stacks;
mod stand_ins;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) use self::rebuild::rebuild;
use crate::{Journal, JournalError, Salvage, TableId};

/// What a repair saved, and what it could not. It displays as a report for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// How many of the journal's steps still count.
    pub kept: u64,
    /// How many do not. For the journal's end it is an estimate, from the bytes that are unreadable.
    pub lost: u64,
    /// Where steps were lost, and what was worked out or guessed in their place, in sentences.
    pub notes: Vec<String>,
    /// Where the damaged file is kept. With none, nothing was wrong and nothing was written.
    pub original: Option<PathBuf>,
}

impl Journal {
    /// Replaces a damaged journal of `table` with all of it that can be trusted. The damaged file
    /// is kept beside it. No running game may have the journal open.
    pub fn repair(path: &Path, table: TableId) -> Result<Repair, JournalError> {
        let fault = match Self::inspect(path) {
            Ok((night, None)) => {
                return Ok(Repair {
                    kept: night.mark().seq,
                    lost: 0,
                    notes: Vec::new(),
                    original: None,
                });
            }
            Ok(_) => None,
            Err(fault @ (JournalError::Damaged { .. } | JournalError::OtherKind(_))) => Some(fault),
            Err(error) => return Err(error),
        };
        let (night, repair) = rebuild(Salvage::read(path, table)?);
        if repair.kept == 0 {
            return Err(match fault {
                Some(fault @ JournalError::OtherKind(_)) => fault,
                _ => JournalError::Ruined(path.into()),
            });
        }
        let original = Self::create(path.into()).rewrite(&night.entries)?;
        Ok(Repair { original, ..repair })
    }
}

impl fmt::Display for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kept, lost, .. } = self;
        let Some(original) = &self.original else {
            return write!(f, "Nothing is wrong with this night's journal.");
        };
        match lost {
            0 => writeln!(f, "The night is repaired, and no step is lost.")?,
            _ => writeln!(
                f,
                "The night is repaired. Steps kept: {kept}. Steps lost: {lost}."
            )?,
        }
        self.notes
            .iter()
            .try_for_each(|note| writeln!(f, "{note}."))?;
        write!(f, "The damaged file is kept as {}", original.display())
    }
}
