//! The saved nights as the user has arranged them, and the changes that they can make.

use anyhow::{Context, bail, ensure};
use pokar_table::{Folder, Name, NightSummary, TableId};

use super::index::{self, Digest};
use super::local_date;
use super::notes::{Notes, Pair};
use super::people::{Alias, People};
use crate::words;

/// A data folder's nights in brief, as they were when it was read.
#[derive(Clone, Debug)]
pub struct Archive {
    /// In the order in which they were opened.
    pub(super) digests: Vec<Digest>,
    pub(super) notes: Notes,
    pub(super) people: People,
    warning: Option<String>,
    is_whole: bool,
}

/// A saved night, for a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedNight<'a> {
    /// What its journal says.
    pub summary: &'a NightSummary,
    /// What the user calls it.
    pub name: Option<&'a Name>,
    /// It is left out of the list, the season and the statistics.
    pub hidden: bool,
}

/// One player of the nights that count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Person {
    /// The name by which they go.
    pub name: Name,
    /// How many nights they have played.
    pub nights: u64,
    /// The other names that count as theirs.
    pub aliases: Vec<Alias>,
}

/// Something that the user can do to the saved nights.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Gives a night a name, or takes its name away.
    Name(TableId, Option<Name>),
    /// Hides a night, or with `false` shows it again.
    Hide(TableId, bool),
    /// Removes a night from the disk. A front end asks first.
    Delete(TableId),
    /// Counts the first player's nights as the second's.
    Merge(Name, Name),
    /// Undoes the merge or the rename by which this name counts as another.
    Unmerge(Name),
}

impl Archive {
    /// Reads the journals that have changed since the last time. The first time is slow work.
    pub fn read(folder: &Folder) -> Self {
        Self::read_with_preview(folder, drop)
    }

    /// The same, but where that takes long, `preview` is soon given the newest nights to list.
    pub fn read_with_preview(folder: &Folder, preview: impl FnOnce(Self)) -> Self {
        let (notes, warning) = Notes::load(folder.path());
        let archive = |digests: Vec<Digest>, is_whole| Self {
            people: People::new(&digests, &notes),
            digests,
            notes: notes.clone(),
            warning: warning.clone(),
            is_whole,
        };
        let digests = index::digests(folder, |known| preview(archive(known.to_vec(), false)));
        archive(digests, true)
    }

    /// Whether it has every night. A preview does not, and is good only for a list.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Why the nights' names, the hidden nights and the merges may not be as the user left them.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }

    /// Every night, the last opened first.
    pub fn nights(&self) -> impl DoubleEndedIterator<Item = SavedNight<'_>> {
        self.digests.iter().rev().map(|digest| {
            let note = self.notes.nights.get(&digest.summary.id);
            SavedNight {
                summary: &digest.summary,
                name: note.and_then(|note| note.name.as_ref()),
                hidden: note.is_some_and(|note| note.hidden),
            }
        })
    }

    /// The nights that are not hidden, the first opened first.
    pub fn counted(&self) -> impl Iterator<Item = TableId> {
        let nights = self.nights().rev().filter(|night| !night.hidden);
        nights.map(|night| night.summary.id)
    }

    /// One night.
    pub fn night(&self, id: TableId) -> anyhow::Result<SavedNight<'_>> {
        let night = self.nights().find(|night| night.summary.id == id);
        night.with_context(|| format!("there is no saved night {id}"))
    }

    /// The players, in the order of their names.
    pub fn players(&self) -> Vec<Person> {
        let person = |name: &Name| {
            let aliases = self.people.aliases.iter();
            let theirs = aliases.filter(|alias| self.people.are_one(&alias.from, name));
            Person {
                name: name.clone(),
                nights: self.people.nights_of(name).len() as u64,
                aliases: theirs.cloned().collect(),
            }
        };
        let mut players: Vec<Person> = self.people.names().map(person).collect();
        players.retain(|player| player.nights > 0);
        players.sort_by_cached_key(|player| player.name.key());
        players
    }

    /// The name under which a player counts, in a night that had these players.
    pub(crate) fn counted_as<'a>(&'a self, name: &'a Name, players: &[Name]) -> &'a Name {
        self.people.counted_as(name, players)
    }

    /// Says why the first player cannot be merged into the second, if they cannot.
    pub fn check_merge(&self, from: &Name, into: &Name) -> anyhow::Result<()> {
        for name in [from, into] {
            let has_played = !self.people.nights_of(name).is_empty();
            ensure!(has_played, "nobody called {name} has played a night");
        }
        ensure!(
            !self.people.are_one(from, into),
            "{from} and {into} are one player already"
        );
        if let Some(night) = self.people.shared_night(from, into) {
            let date = local_date(self.digests[night].summary.opened_ms);
            bail!("{from} and {into} both played on {date}, so they are two players");
        }
        Ok(())
    }

    /// Saves a change in the folder that this was read from, and says what was done. It takes a
    /// new [`Self::read`] to see it.
    pub fn apply(&self, folder: &Folder, change: &Change) -> anyhow::Result<String> {
        let path = folder.path();
        Ok(match *change {
            Change::Name(id, ref name) => {
                let night = self.night(id)?.phrase();
                Notes::change(path, |notes| {
                    notes.nights.entry(id).or_default().name.clone_from(name);
                })?;
                match name {
                    Some(name) => format!("{night} is now called {name}"),
                    None => format!("{night} now has no name"),
                }
            }
            Change::Hide(id, hidden) => {
                let night = self.night(id)?.phrase();
                Notes::change(path, |notes| {
                    notes.nights.entry(id).or_default().hidden = hidden;
                })?;
                let state = if hidden { "is hidden" } else { "counts again" };
                format!("{night} {state}")
            }
            Change::Delete(id) => self.delete(folder, id)?,
            Change::Merge(ref from, ref into) => {
                self.check_merge(from, into)?;
                let [from, into] = [from, into].map(|name| self.people.name_of(name).clone());
                let done = format!("{from} now counts as {into}");
                Notes::change(path, |notes| notes.merges.push(Pair { from, into }))?;
                done
            }
            Change::Unmerge(ref name) => self.unmerge(folder, name)?,
        })
    }

    fn delete(&self, folder: &Folder, id: TableId) -> anyhow::Result<String> {
        let night = self.night(id)?.phrase();
        folder.delete(id)?;
        // The journal was all that knew of its renames. One that no other night bears out goes too.
        let order = self.digests.iter().position(|it| it.summary.id == id);
        let has_stuck = |alias: &&Alias| {
            alias.renamed_in == Some(id)
                && order.is_some_and(|order| self.people.is_used_beyond(&alias.into, order))
        };
        let renames = self.people.aliases.iter().filter(has_stuck);
        let renames: Vec<Pair> = renames.map(Alias::pair).collect();
        if !renames.is_empty() || self.notes.nights.contains_key(&id) {
            let noted = Notes::change(folder.path(), |notes| {
                notes.nights.remove(&id);
                notes.merges.extend(renames);
            });
            noted.with_context(|| format!("{night} is deleted, but not all is tidied up"))?;
        }
        Ok(format!("{night} is deleted"))
    }

    fn unmerge(&self, folder: &Folder, name: &Name) -> anyhow::Result<String> {
        let aliases = || self.people.aliases.iter();
        let own = || aliases().filter(|alias| alias.from.matches(name.as_str()));
        let Some(Alias { from, into, .. }) = own().next() else {
            match aliases().find(|alias| self.people.are_one(&alias.from, name)) {
                Some(Alias { from, .. }) => {
                    bail!("{name} is the name that was kept: give the other, such as {from}")
                }
                None => bail!("{name} does not count as anyone else"),
            }
        };
        Notes::change(folder.path(), |notes| {
            for alias @ Alias { from, into, .. } in own() {
                notes.merges.retain(|pair| !pair.is_of(from, into));
                // Also after a merge, since a rename may lie under it.
                if !notes.keeps_apart(from, into) {
                    notes.apart.push(alias.pair());
                }
            }
        })?;
        Ok(format!("{from} and {into} are two players again"))
    }
}

impl SavedNight<'_> {
    /// What a sentence calls it: `the night of Fri 25 Dec 2026`.
    fn phrase(&self) -> String {
        format!("the night of {}", local_date(self.summary.opened_ms))
    }

    /// What to tell the user before they delete it.
    pub fn on_deleting(&self) -> String {
        let name = self.name.map_or(String::new(), |name| format!(" ({name})"));
        let players: Vec<&str> = self.summary.players.iter().map(Name::as_str).collect();
        let contents = match &self.summary.fault {
            Some(_) => "cannot be read, though a repair may save it".to_owned(),
            None => {
                let hands = words::count(self.summary.hands, "hand");
                format!("has {hands}, with {}", players.join(", "))
            }
        };
        words::sentence(&format!(
            "{}{name} {contents}. Deleting it cannot be undone. To leave it out of the season and keep it, hide it instead.",
            self.phrase()
        ))
    }
}

impl Person {
    /// Lists their other names, and marks those that a rename gave up: `Rob, Bob (renamed)`.
    pub fn other_names(&self) -> String {
        let write = |alias: &Alias| match alias.renamed_in {
            Some(_) => format!("{} (renamed)", alias.from),
            None => alias.from.to_string(),
        };
        let names: Vec<String> = self.aliases.iter().map(write).collect();
        names.join(", ")
    }
}

impl Change {
    /// Names a night as it was typed. A blank takes the name away.
    pub fn name(night: TableId, typed: &str) -> anyhow::Result<Self> {
        let name = (!typed.trim().is_empty()).then(|| typed.parse());
        Ok(Self::Name(night, name.transpose()?))
    }
}

impl Alias {
    fn pair(&self) -> Pair {
        Pair {
            from: self.from.clone(),
            into: self.into.clone(),
        }
    }
}
