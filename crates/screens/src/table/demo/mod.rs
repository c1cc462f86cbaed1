//! The demo: a real table that is not saved, played by a script over a generated film of the mat.
//!
//! Where the film has an arm take a step, it is the camera's work on the film that sends it. The
//! script does so only when it is hurried on, or when the camera is off or has missed it.

mod script;

use std::mem::swap;

use egui::{Key, Rect, Ui, vec2};
use pokar_device::Source;
use pokar_link::Opening;
use pokar_sight::Mime;
use pokar_table::{Command, Folder, Settings};

use self::script::{BEATS, PLAYERS};
use super::{Exit, TableScreen};
use crate::env::Env;
use crate::stage::CameraState;
use crate::theme::{self, BODY, GAP, GOLD, LINE, MARGIN, PANEL, TEXT, TOUCH};
use crate::widgets::{Button, Tone, columns, icon, is_wide, safe_rect, text};

const TAKEN_OVER: &str =
    "You play every seat now. Hold a stack to riffle it. Nothing here is saved.";
/// The height of the caption above the buttons, and the width of the buttons beside the caption.
const CAPTION: f32 = 46.0;
const BUTTONS: f32 = 256.0;
/// How long the camera is given to see a step, in seconds of the film.
const PATIENCE: f64 = 12.0;

pub(crate) struct Demo {
    table: TableScreen,
    props: Props,
    /// The beat on show. `None` once the player has taken over.
    beat: Option<usize>,
    /// When that beat is over, in egui's seconds. `None` while the script stands still.
    until: Option<f64>,
    /// The script's last command has yet to be answered.
    awaiting: bool,
    mimes: Vec<Mime>,
    /// The step that the camera has yet to see, and the film's time when its mime began.
    owed: Option<(Command, f64)>,
    /// The next beat is wanted as soon as the table allows.
    is_hurried: bool,
}

/// What the table finds in the [`Env`], in place of the player's own, which are left as they were.
struct Props {
    /// One with no lock, so that the demo runs beside a real night.
    folder: Option<Folder>,
    camera: Option<String>,
    camera_on: bool,
    remembered_on: bool,
}

impl Props {
    fn lend<R>(&mut self, env: &mut Env, work: impl FnOnce(&mut Env) -> R) -> R {
        self.exchange(env);
        let outcome = work(env);
        self.exchange(env);
        outcome
    }

    fn exchange(&mut self, env: &mut Env) {
        swap(&mut self.folder, &mut env.folder);
        swap(&mut self.camera, &mut env.launch_camera);
        swap(&mut self.camera_on, &mut env.camera_on);
        swap(&mut self.remembered_on, &mut env.preferences.camera_on);
    }
}

#[derive(Clone, Copy)]
enum Control {
    Replay,
    Next,
    TakeOver,
    Leave,
}

impl Demo {
    /// Says so if it cannot be opened.
    pub(crate) fn open(env: &mut Env) -> Option<Box<Self>> {
        let mut props = Props {
            folder: Some(Folder::browse(&env.data)),
            camera: Some(Source::generated(false).to_owned()),
            camera_on: true,
            remembered_on: true,
        };
        let mut settings = Settings::default();
        settings.camera_deals = true;
        let opening = Opening::Unsaved {
            players: PLAYERS.iter().flat_map(|name| name.parse()).collect(),
            settings,
        };
        let table = props.lend(env, |env| TableScreen::open(opening.into(), env));
        let mut table = table.map_err(|reason| env.toast.complain(reason)).ok()?;
        table.is_demo = true;
        Some(Box::new(Self {
            table,
            props,
            beat: Some(0),
            until: None,
            awaiting: false,
            mimes: Vec::new(),
            owed: None,
            is_hurried: false,
        }))
    }

    /// Shows a frame, and says whether the player left.
    pub(crate) fn show(&mut self, ui: &mut Ui, env: &mut Env) -> bool {
        // The film turns with the screen, unless a real camera was picked.
        if let Some(camera) = &mut self.props.camera {
            Source::generated(!is_wide(ui)).clone_into(camera);
        }
        let exit = self.props.lend(env, |env| self.table.show(ui, env));
        if let Some(Exit::Failed(reason)) = &exit {
            env.toast.complain(reason);
        }
        self.follow_table(env);

        let Some(free) = self.table.panel.free.filter(|_| exit.is_none()) else {
            return exit.is_some();
        };
        let height = TOUCH + 2.0 * GAP + if is_roomy(free) { GAP } else { CAPTION };
        let (table, band) = free.split_top_bottom_at_y(free.bottom() - height);
        if env.stage.free == Some(free) {
            env.stage.free = Some(table);
        }
        let overlays = &self.table.overlays;
        if overlays.iter().any(|overlay| !overlay.is_sheet()) {
            self.until = None;
            return false;
        }
        let paused = !overlays.is_empty() || env.sensors.camera == CameraState::Starting;
        match self.band(ui, band) {
            Some(Control::Replay) => match Self::open(env) {
                Some(fresh) => *self = *fresh,
                None => return true,
            },
            Some(Control::Next) => {
                self.is_hurried = true;
                self.keep_time(ui, env, paused);
            }
            Some(Control::TakeOver) => self.stop(),
            Some(Control::Leave) => return true,
            None => {
                self.keep_time(ui, env, paused);
                return false;
            }
        }
        ui.request_repaint();
        false
    }

    /// The beat after this one, while the script is playing.
    fn next(&self) -> Option<usize> {
        Some(self.beat? + 1).filter(|&next| next < BEATS.len())
    }

    /// Tells the camera's steps from the player's, which end the script, and directs the film.
    fn follow_table(&mut self, env: &mut Env) {
        let sitting = &self.table.sitting;
        let is_sent = !self.table.is_answered();
        let is_owed =
            |owed: &mut (Command, f64)| is_sent && Some(&owed.0) == sitting.last_command();
        if self.owed.take_if(is_owed).is_some() {
            (self.awaiting, self.until) = (true, None);
        }
        if sitting.view().is_some_and(|view| view.hand > 1) {
            self.mimes.clear();
        }
        self.awaiting &= is_sent;
        if is_sent && !self.awaiting && self.beat.is_some() {
            self.stop();
        }
        env.stage.mimes.clone_from(&self.mimes);
    }

    fn stop(&mut self) {
        (self.beat, self.owed) = (None, None);
        self.mimes.push(Mime::Rest);
    }

    fn keep_time(&mut self, ui: &Ui, env: &Env, paused: bool) {
        let film = env.sensors.watched.as_ref().map(|watched| watched.seconds);
        let is_late = |(_, began): &mut (Command, f64)| {
            self.is_hurried || !paused && film.is_none_or(|film| (film - *began).abs() > PATIENCE)
        };
        if let Some((command, _)) = self.owed.take_if(is_late) {
            self.mimes.push(Mime::Rest);
            self.table.sitting.send(command);
            self.awaiting = true;
        }
        let paused = paused && !self.is_hurried || self.owed.is_some();
        let Some(next) = self.next().filter(|_| !paused) else {
            return self.until = None;
        };
        let now = ui.input(|input| input.time);
        let until = *self.until.get_or_insert(now + BEATS[next - 1].seconds());
        if now >= until || self.is_hurried {
            self.advance(env);
        }
        ui.request_repaint_after_secs((until - now).max(0.0) as f32);
    }

    fn advance(&mut self, env: &Env) {
        let (Some(next), Some(view), false) =
            (self.next(), self.table.sitting.view(), self.awaiting)
        else {
            return;
        };
        let (beat, sensors) = (&BEATS[next], &env.sensors);
        let mime = (sensors.seating.as_ref()).and_then(|seating| beat.mime(seating));
        match (
            beat.command(view),
            mime.as_ref().and(sensors.watched.as_ref()),
        ) {
            (Some(command), Some(film)) => self.owed = Some((command, film.seconds)),
            (Some(command), None) => {
                self.table.sitting.send(command);
                self.awaiting = true;
            }
            (None, _) => {}
        }
        self.mimes.push(mime.unwrap_or(Mime::Rest));
        (self.beat, self.until, self.is_hurried) = (Some(next), None, false);
    }

    /// Draws the caption and the demo's own buttons, and returns the one that was tapped.
    fn band(&self, ui: &mut Ui, band: Rect) -> Option<Control> {
        let window = ui.viewport_rect();
        let mut ground = band.with_min_x(window.left());
        if band.bottom() >= safe_rect(ui).bottom() {
            ground.max.y = window.bottom();
        }
        ui.painter().rect_filled(ground, 0, PANEL);
        let played = self
            .beat
            .map_or(0.0, |beat| (beat + 1) as f32 / BEATS.len() as f32);
        let track = ground.with_max_y(ground.top() + 3.0);
        ui.painter().rect_filled(track, 0, LINE);
        ui.painter()
            .rect_filled(track.split_left_right_at_fraction(played).0, 0, GOLD);

        let inside = band.shrink2(vec2(MARGIN, GAP));
        let (words, buttons) = if is_roomy(band) {
            let (words, buttons) = inside.split_left_right_at_x(inside.right() - BUTTONS);
            (words.with_max_x(words.right() - GAP), buttons)
        } else {
            inside.split_top_bottom_at_y(inside.top() + CAPTION)
        };
        let caption = self.beat.map_or(TAKEN_OVER, |beat| BEATS[beat].caption);
        text::paragraph(ui, words, caption, theme::regular(BODY + 1.0), TEXT);

        let playing = self.next().is_some();
        let take_over = if playing { "Take over" } else { "Play on" };
        let controls = [
            (Control::Replay, Button::tile(icon::RESTART, "Replay"), true),
            (
                Control::Next,
                Button::tile(icon::LAST, "Next").keys(&[Key::ArrowRight]),
                playing,
            ),
            (
                Control::TakeOver,
                Button::tile(icon::PLAY, take_over),
                self.beat.is_some(),
            ),
            (Control::Leave, Button::tile(icon::LEAVE, "Leave"), true),
        ];
        let mut tapped = None;
        for ((control, button, enabled), rect) in controls.into_iter().zip(columns(buttons, 4)) {
            if button.tone(Tone::Quiet).enabled(enabled).fired(ui, rect) {
                tapped = Some(control);
            }
        }
        tapped
    }
}

/// Whether the caption and the buttons fit side by side.
fn is_roomy(band: Rect) -> bool {
    band.width() >= 480.0
}
