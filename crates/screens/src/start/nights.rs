//! Past nights: the list, and each one's accounts.

use std::sync::Arc;

use egui::Ui;
use pokar_link::Opening;
use pokar_seat::{Voice, words};
use pokar_table::{Journal, Night, NightSummary, TableId};

use super::Next;
use crate::env::Env;
use crate::ledger::{Ledger, Outcome, Tab};
use crate::statistics::AllNights;
use crate::theme::{GOLD, ORANGE};
use crate::widgets::{Page, Row, icon, text};

pub(crate) struct Nights {
    list: Result<Vec<NightSummary>, String>,
    open: Option<(Arc<Night>, Ledger)>,
    statistics: Option<AllNights>,
}

impl Nights {
    pub(super) fn new(env: &mut Env) -> Self {
        Self {
            list: env.folder().map(|folder| folder.nights()),
            open: None,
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
        let page = Page::new("Past nights").show(ui, |ui| {
            self.offer_statistics(ui, env);
            self.list(ui, env.sensors.now_ms)
        });
        if let Some(id) = page.inner {
            match env
                .folder()
                .map(|folder| Journal::inspect(&folder.journal_path(id)))
            {
                // Resuming has the other devices mend it, or offers a repair.
                Ok(Err(fault)) if fault.is_mendable() => {
                    return Next::table(Opening::Resume { night: Some(id) });
                }
                Ok(Err(error)) => env.toast.complain(error),
                Ok(Ok((night, warning))) => {
                    warning.inspect(|warning| env.toast.complain(warning));
                    self.open = Some((
                        Arc::new(night),
                        Ledger::new(&env.crew, Tab::Results).resumable(),
                    ))
                }
                Err(reason) => env.toast.complain(reason),
            }
        }
        Next::home_if(page.back)
    }

    fn offer_statistics(&mut self, ui: &mut Ui, env: &Env) {
        let has_nights = self.list.as_ref().is_ok_and(|nights| !nights.is_empty());
        let row = Row::new("Statistics").icon(icon::STATISTICS);
        if let Some(folder) = env.folder.as_ref().filter(|_| has_nights)
            && row.note("How everyone plays, over all nights").tapped(ui)
        {
            self.statistics = Some(AllNights::new(folder, &env.crew));
        }
    }

    /// Returns the night that was tapped.
    fn list(&self, ui: &mut Ui, now: u64) -> Option<TableId> {
        let nights = self
            .list
            .as_ref()
            .inspect_err(|reason| text::error(ui, reason))
            .ok()?;
        if nights.is_empty() {
            text::hint(
                ui,
                "None yet. Every night played here is kept, with its results and its hands.",
            );
        }
        let mut tapped = None;
        for night in nights {
            let kind = if night.tournament {
                icon::TROPHY
            } else {
                icon::CHIPS
            };
            let (kind, colour) = if night.fault.is_some() {
                (icon::ERROR, ORANGE)
            } else {
                (kind, GOLD)
            };
            if Row::new(&players(night))
                .tinted_icon(kind, colour)
                .note(&describe(night, now))
                .tapped(ui)
            {
                tapped = Some(night.id);
            }
        }
        tapped
    }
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
    let hands = if night.fault.is_some() {
        "Cannot be read".to_owned()
    } else {
        words::count(night.hands, "hand")
    };
    format!("{hands} · {when}{linked}")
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
