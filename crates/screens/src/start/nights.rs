//! Past nights: the list, and each one's accounts.

use std::sync::Arc;

use egui::{Rect, Ui, Vec2, vec2};
use pokar_link::Opening;
use pokar_seat::season::{Archive, Change, SavedNight, local_date};
use pokar_seat::{Voice, words};
use pokar_table::{Folder, Journal, Name, Night, NightSummary, TableId};

use super::Next;
use super::night_sheet::NightSheet;
use super::season::SeasonPage;
use crate::env::Env;
use crate::job::Job;
use crate::ledger::{Ledger, Outcome, Tab};
use crate::statistics::AllNights;
use crate::theme::{GAP, GOLD, MUTED, ORANGE, TOUCH};
use crate::widgets::{Answer, Page, Row, icon, icon_button, strip, text, toggle, within};

/// From one night's row to the next. It is fixed, so that only the rows in sight are laid out.
const PITCH: f32 = 74.0 + GAP;

pub(crate) struct Nights {
    folder: Result<Folder, String>,
    /// Read again after each change, which `changes` counts.
    reading: Job<u64, Arc<Archive>>,
    changes: u64,
    /// The last that was read, which stands until the next comes.
    archive: Option<Arc<Archive>>,
    lists_hidden: bool,
    sheet: Option<NightSheet>,
    open: Option<(Arc<Night>, Ledger)>,
    season: Option<SeasonPage>,
    statistics: Option<AllNights>,
}

impl Nights {
    pub(super) fn new(env: &mut Env) -> Self {
        Self {
            folder: env.folder(),
            reading: Job::new(&env.crew),
            changes: 0,
            archive: None,
            lists_hidden: false,
            sheet: None,
            open: None,
            season: None,
            statistics: None,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Next> {
        if let Some((night, ledger)) = &mut self.open {
            match ledger.show(ui, env, night) {
                Some(Outcome::Resume) => {
                    return Next::table(Opening::Resume {
                        night: Some(night.table()),
                    });
                }
                Some(Outcome::Back) => self.open = None,
                None => {}
            }
            return None;
        }
        if self.statistics.is_some() {
            self.statistics.take_if(|page| page.show(ui));
            return None;
        }
        let archive = self.archive();
        if let (Some(season), Some(archive)) = (&mut self.season, &archive) {
            match season.show(ui, env, archive) {
                Answer::Open => {}
                Answer::Cancelled => self.season = None,
                Answer::Given(change) => self.apply(env, archive, &change),
            }
            return None;
        }
        let page = Page::new("Past nights").show(ui, |ui| {
            match (&self.folder, &archive) {
                (Err(reason), _) => text::error(ui, reason),
                (_, None) => text::hint(ui, "Reading the nights…"),
                (_, Some(archive)) => return self.body(ui, env, archive),
            }
            None
        });
        if let Some(archive) = &archive {
            self.show_sheet(ui, env, archive);
        }
        let resumed = page.inner.and_then(|night| self.open(env, night));
        resumed.or(Next::home_if(page.back))
    }

    fn archive(&mut self) -> Option<Arc<Archive>> {
        // The job may outlive the app's hold on the folder, so it gets no share in the lock.
        let folder = Folder::browse(self.folder.as_ref().ok()?.path());
        let read = self.reading.ask(&self.changes, move |&changes, run| {
            let post = |archive| run.post(Arc::new(archive));
            // After a change the last archive is on the screen, and is better than a preview.
            post(match changes {
                0 => Archive::read_with_preview(&folder, post),
                _ => Archive::read(&folder),
            });
        });
        self.archive = read.or(self.archive.take());
        self.archive.clone()
    }

    fn open(&mut self, env: &mut Env, id: TableId) -> Option<Next> {
        match Journal::inspect(&self.folder.as_ref().ok()?.journal_path(id)) {
            // Resuming has the other devices mend it, or offers a repair.
            Err(fault) if fault.is_mendable() => {
                return Next::table(Opening::Resume { night: Some(id) });
            }
            Err(error) => env.toast.complain(error),
            Ok((night, warning)) => {
                warning.inspect(|warning| env.toast.complain(warning));
                let ledger = Ledger::new(&env.crew, Tab::Results).resumable();
                self.open = Some((Arc::new(night), ledger));
            }
        }
        None
    }

    fn show_sheet(&mut self, ui: &Ui, env: &mut Env, archive: &Archive) {
        let Some(sheet) = &mut self.sheet else { return };
        match archive
            .night(sheet.night)
            .map(|night| sheet.show(ui, night))
        {
            Ok(Answer::Open) => return,
            Ok(Answer::Given(change)) => self.apply(env, archive, &change),
            Ok(Answer::Cancelled) | Err(_) => {}
        }
        self.sheet = None;
    }

    fn apply(&mut self, env: &mut Env, archive: &Archive, change: &Change) {
        let Ok(folder) = &self.folder else { return };
        match archive.apply(folder, change) {
            Ok(done) => env.toast.inform(done),
            Err(error) => env.toast.complain(format!("{error:#}")),
        }
        self.changes += 1;
    }

    /// Returns the night that was tapped.
    fn body(&mut self, ui: &mut Ui, env: &Env, archive: &Arc<Archive>) -> Option<TableId> {
        archive
            .warning()
            .inspect(|warning| text::error(ui, warning));
        let mut nights: Vec<SavedNight> = archive.nights().collect();
        if nights.is_empty() {
            text::hint(
                ui,
                "None yet. Every night played here is kept, with its results and its hands.",
            );
            return None;
        }
        // Until every night is read, one can only be opened.
        let offer = |ui: &mut Ui, row: Row| match archive.is_whole() {
            true => row.tapped(ui),
            false => {
                row.note("Reading the older nights…").show(ui);
                false
            }
        };
        let season = Row::new("Season").icon(icon::MONEY);
        if offer(ui, season.note("Who is up, over any dates")) {
            self.season = Some(SeasonPage::new(&env.crew));
        }
        let statistics = Row::new("Statistics").icon(icon::STATISTICS);
        if offer(ui, statistics.note("How everyone plays, over all nights")) {
            let folder = Folder::browse(&env.data);
            self.statistics = Some(AllNights::new(folder, archive.clone(), &env.crew));
        }
        let hidden = nights.iter().filter(|night| night.hidden).count() as u64;
        if hidden > 0 {
            let title = format!("List {}", words::count(hidden, "hidden night"));
            toggle(ui, &mut self.lists_hidden, &title, "");
        }
        nights.retain(|night| self.lists_hidden || !night.hidden);
        self.list(ui, &nights, archive.is_whole())
    }

    fn list(&mut self, ui: &mut Ui, nights: &[SavedNight], has_options: bool) -> Option<TableId> {
        let whole = strip(ui, (PITCH * nights.len() as f32 - GAP).max(0.0));
        // One more at each end, to which the keyboard's focus can move.
        let sight = ui.clip_rect().expand(PITCH);
        let [first, end] =
            [sight.top(), sight.bottom()].map(|y| ((y - whole.top()) / PITCH) as usize);
        let mut tapped = None;
        for (index, &night) in nights.iter().enumerate().take(end + 1).skip(first) {
            let top = whole.min + vec2(0.0, PITCH * index as f32);
            let place = Rect::from_min_size(top, vec2(whole.width(), PITCH - GAP));
            let (row, side) = place.split_left_right_at_x(place.right() - TOUCH);
            let (id, title) = (night.summary.id, night.name.map(Name::to_string));
            let title = title.unwrap_or_else(|| players(night.summary));
            within(ui, &id.to_string(), row, |ui| {
                if show_row(ui, night, &title) {
                    tapped = Some(id);
                }
                let button = Rect::from_center_size(side.center(), Vec2::splat(TOUCH));
                if has_options
                    && icon_button(
                        ui,
                        button,
                        icon::MORE,
                        &format!("Name, hide or delete {title}"),
                    )
                {
                    self.sheet = Some(NightSheet::new(night));
                }
            });
        }
        tapped
    }
}

/// Adds a night's row, and says whether it was tapped.
fn show_row(
    ui: &mut Ui,
    SavedNight {
        summary, hidden, ..
    }: SavedNight,
    title: &str,
) -> bool {
    let kind = if summary.tournament {
        icon::TROPHY
    } else {
        icon::CHIPS
    };
    let (kind, colour) = match (&summary.fault, hidden) {
        (Some(_), _) => (icon::ERROR, ORANGE),
        (None, true) => (kind, MUTED),
        (None, false) => (kind, GOLD),
    };
    let mark = match (hidden, summary.linked) {
        (true, _) => " · hidden",
        (_, true) => " · linked",
        _ => "",
    };
    let note = format!(
        "{}\n{}{mark}",
        local_date(summary.opened_ms),
        hands(summary)
    );
    Row::new(title)
        .tinted_icon(kind, colour)
        .note(&note)
        .tapped(ui)
}

/// Writes "Ann, Bo" or "Ann and 6 more".
pub(super) fn players(night: &NightSummary) -> String {
    let nicknames = Voice::brief(&night.players);
    let names: Vec<String> = night
        .players
        .iter()
        .map(|name| nicknames.of(name))
        .collect();
    match names.as_slice() {
        [] => "A night".to_owned(),
        [first, rest @ ..] if names.concat().chars().count() > 20 => {
            format!("{first} and {} more", rest.len())
        }
        _ => names.join(", "),
    }
}

pub(super) fn describe(night: &NightSummary, now: u64) -> String {
    let linked = if night.linked { " · linked" } else { "" };
    let when = ago(now.saturating_sub(night.modified_ms));
    format!("{} · {when}{linked}", hands(night))
}

fn hands(night: &NightSummary) -> String {
    match night.fault {
        Some(_) => "Cannot be read".to_owned(),
        None => words::count(night.hands, "hand"),
    }
}

/// Writes an age in its largest unit, which needs no time zone.
fn ago(ms: u64) -> String {
    const DAY: u64 = 24 * 60;
    let minutes = ms / 60_000;
    let units = [
        (365 * DAY, "year"),
        (30 * DAY, "month"),
        (DAY, "day"),
        (60, "hour"),
        (1, "minute"),
    ];
    match units.into_iter().find(|(length, _)| minutes >= *length) {
        Some((length, unit)) => format!("{} ago", words::count(minutes / length, unit)),
        None => "just now".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ages_are_written_in_their_largest_unit() {
        let ages = [59, 60, 7200, 40 * 86_400].map(|seconds| ago(seconds * 1000));
        assert_eq!(
            ages,
            ["just now", "1 minute ago", "2 hours ago", "1 month ago"]
        );
    }
}
