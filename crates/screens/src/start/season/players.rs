//! The list of players, on which two spellings are merged into one and parted again.

use std::sync::Arc;

use egui::Ui;
use pokar_seat::season::{Archive, Change, Person};
use pokar_seat::words;

use super::Reading;
use crate::widgets::{Answer, Page, Row, Sheet, icon, text};

#[derive(Default)]
pub(super) struct Players {
    /// The players, and the archive that they are from.
    list: Option<(Reading, Vec<Person>)>,
    /// The player whose sheet is open, and those into whom they could be merged.
    open: Option<(Person, Vec<Person>)>,
}

impl Players {
    pub(super) fn show(&mut self, ui: &mut Ui, archive: &Arc<Archive>) -> Answer<Change> {
        let reading = Reading(archive.clone());
        self.list.take_if(|(from, _)| *from != reading);
        let (_, players) = &*self
            .list
            .get_or_insert_with(|| (reading, archive.players()));
        let page = Page::new("Merge players").show(ui, |ui| {
            text::hint(
                ui,
                "Tap the name to give up, or a player whose merge you want to undo.",
            );
            let tapped = players.iter().filter(|player| row(ui, player));
            tapped.collect::<Vec<_>>().pop()
        });
        if let Some(player) = page.inner {
            let is_open = |other: &&Person| archive.check_merge(&player.name, &other.name).is_ok();
            self.open = Some((
                player.clone(),
                players.iter().filter(is_open).cloned().collect(),
            ));
        }
        let Some((player, others)) = &self.open else {
            return if page.back {
                Answer::Cancelled
            } else {
                Answer::Open
            };
        };
        let (change, dismissed) =
            Sheet::new(player.name.as_str()).show(ui, |ui| offer(ui, player, others));
        self.open.take_if(|_| dismissed || change.is_some());
        change.map_or(Answer::Open, Answer::Given)
    }
}

/// Adds a player, and says whether they were tapped.
fn row(ui: &mut Ui, player: &Person) -> bool {
    let mut note = words::count(player.nights, "night");
    if !player.aliases.is_empty() {
        note += &format!(" · also {}", player.other_names());
    }
    Row::new(player.name.as_str()).note(&note).tapped(ui)
}

fn offer(ui: &mut Ui, player: &Person, others: &[Person]) -> Option<Change> {
    let mut change = None;
    if !player.aliases.is_empty() {
        text::heading(ui, "Other names");
    }
    for alias in &player.aliases {
        let how = alias
            .renamed_in
            .map_or("Merged", |_| "Renamed during a night");
        let row = Row::new(alias.from.as_str()).icon(icon::UNDO).note(how);
        if row.value("Undo").tapped(ui) {
            change = Some(Change::Unmerge(alias.from.clone()));
        }
    }
    text::heading(ui, "Merge into");
    for other in others {
        if row(ui, other) {
            change = Some(Change::Merge(player.name.clone(), other.name.clone()));
        }
    }
    let rule = match others {
        [] => "There is nobody, since everyone else has sat at a table with this player.",
        _ => "Those who have sat at a table with this player are not listed.",
    };
    text::hint(ui, rule);
    change
}
