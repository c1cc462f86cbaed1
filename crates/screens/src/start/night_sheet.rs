//! The sheet that names, hides or deletes one past night.

use egui::{Key, Ui};
use pokar_seat::season::{Change, SavedNight, local_date};
use pokar_table::{MAX_NAME, Name, TableId};

use crate::theme::{GAP, TOUCH};
use crate::widgets::{Answer, Button, Field, Row, Sheet, Tone, columns, icon, strip, text};

/// How long "Delete it" ignores taps, since it comes up where "Delete" stood.
const PAUSE_SECONDS: f64 = 0.6;

pub(super) struct NightSheet {
    pub night: TableId,
    typed: String,
    /// Since when it has been asking whether to delete the night, by egui's clock.
    asked_at: Option<f64>,
}

impl NightSheet {
    pub(super) fn new(night: SavedNight) -> Self {
        Self {
            night: night.summary.id,
            typed: night.name.map(Name::to_string).unwrap_or_default(),
            asked_at: None,
        }
    }

    pub(super) fn show(&mut self, ui: &Ui, night: SavedNight) -> Answer<Change> {
        let (answer, dismissed) = match self.asked_at {
            Some(since) => Sheet::new("Delete this night?").show(ui, |ui| ask(ui, night, since)),
            None => Sheet::new(&local_date(night.summary.opened_ms)).show(ui, |ui| {
                self.offer(ui, night).map_or(Answer::Open, Answer::Given)
            }),
        };
        if dismissed { Answer::Cancelled } else { answer }
    }

    fn offer(&mut self, ui: &mut Ui, night: SavedNight) -> Option<Change> {
        let row = strip(ui, TOUCH);
        let (place, save) = row.split_left_right_at_x(row.right() - 96.0);
        let field = Field::new(&mut self.typed, "Name of the night").limit(MAX_NAME);
        let entered = Field::entered(&field.at(ui, place.with_max_x(place.right() - GAP)));
        let naming = Change::name(self.night, &self.typed);
        let unchanged = Change::Name(self.night, night.name.cloned());
        let is_new = naming.as_ref().is_ok_and(|naming| *naming != unchanged);
        let saved = Button::new("Save")
            .primary()
            .enabled(is_new)
            .fired(ui, save);
        if let Err(reason) = &naming {
            text::error(ui, &reason.to_string());
        }
        let hide = match night.hidden {
            true => Row::new("Show").note("Count it in the season and the statistics again"),
            false => Row::new("Hide").note("Leave it out of the season and the statistics"),
        };
        let hidden = hide.icon(icon::EYE).tapped(ui);
        let delete = Row::new("Delete").note("Remove it from this device");
        if delete.icon(icon::DELETE).tapped(ui) {
            self.asked_at = Some(ui.input(|input| input.time));
        }
        let naming = naming.ok().filter(|_| saved || entered && is_new);
        naming.or(hidden.then_some(Change::Hide(self.night, !night.hidden)))
    }
}

fn ask(ui: &mut Ui, night: SavedNight, since: f64) -> Answer<Change> {
    let wait = since + PAUSE_SECONDS - ui.input(|input| input.time);
    if wait > 0.0 {
        ui.request_repaint_after_secs(wait as f32);
    }
    text::body(ui, &night.on_deleting());
    ui.add_space(4.0);
    let places = columns(strip(ui, TOUCH + 8.0), 2);
    let keep = Button::new("Keep it").keys(&[Key::Enter]);
    let delete = Button::new("Delete it")
        .tone(Tone::Danger)
        .enabled(wait <= 0.0);
    match (keep.fired(ui, places[0]), delete.fired(ui, places[1])) {
        (true, _) => Answer::Cancelled,
        (_, true) => Answer::Given(Change::Delete(night.summary.id)),
        _ => Answer::Open,
    }
}
