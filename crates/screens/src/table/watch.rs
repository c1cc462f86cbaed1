//! The camera at the table: how it is getting on, the cards that it enters, and the hands that play.

use egui::{Align2, Id, Key, Rect, Sense, Ui, vec2};
use pokar_seat::entry::Holder;
use pokar_seat::lookout::{Brief, Deed, Entered, Lookout};
use pokar_seat::offers::MoveLabel;
use pokar_seat::{ViewExt, Voice, words};
use pokar_sight::PictureNews;
use pokar_table::{Chips, Command, Move, PlayerId, View};

use super::Cx;
use super::betting::play;
use super::cards::CardsPage;
use super::picture::PicturePage;
use crate::env::Env;
use crate::stage::{Backdrop, CameraState, Request};
use crate::theme::{GAP, LINE, ORANGE, TOUCH};
use crate::toast::pill;
use crate::widgets::{Button, Row, pressed};

const BUTTON_WIDTH: f32 = 320.0;

/// Runs the camera if it is on, and says how it is getting on.
pub(super) fn camera(ui: &mut Ui, cx: &mut Cx, free: Rect) {
    if !cx.env.camera_on {
        return;
    }
    cx.env.stage.camera = Some(cx.env.camera());
    match &cx.env.sensors.camera {
        CameraState::Failed(reason) => {
            let words = format!("{}\nTap here to try again.", words::sentence(reason));
            let plate = pill(ui, free, Align2::CENTER_TOP, &words, ORANGE);
            cx.env.stage.make_way(plate);
            if ui
                .interact(plate, Id::new("retry camera"), Sense::CLICK)
                .clicked()
            {
                cx.env.request(Request::RetryCamera);
            }
        }
        CameraState::Searching => {
            let (label, caption) = match cx.env.sensors.has_picture {
                true => (
                    "Point the camera at your picture",
                    "Or at the mat. Tap to use another",
                ),
                false => (
                    "Point the camera at the mat",
                    "No mat? Tap to use a picture",
                ),
            };
            if Button::new(label)
                .caption(caption)
                .fired(ui, place(cx, free))
            {
                cx.open(PicturePage::default());
            }
        }
        state => {
            if let Some(message) = state.message() {
                let plate = pill(ui, free, Align2::CENTER_TOP, message, LINE);
                cx.env.stage.make_way(plate);
            }
        }
    }
}

/// Acts on what the camera sees.
#[derive(Default)]
pub(super) struct Watch {
    lookout: Lookout,
    /// An entry that is being taken back, to be corrected.
    mending: Option<Entered>,
    /// A countdown was shown in the last frame.
    is_counting: bool,
}

impl Watch {
    /// Lets Escape call a countdown off, before it can open the menu.
    pub(super) fn hear_escape(&mut self, ui: &Ui) {
        if std::mem::take(&mut self.is_counting) && pressed(ui, Key::Escape) {
            self.lookout.call_off();
        }
    }

    /// `size` is the bet that was picked. Hands play only while the table is `uncovered`.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx, size: Option<Chips>, uncovered: bool) {
        for news in &cx.env.sensors.pictures {
            if let PictureNews::Failed(cause) = news {
                cx.env.toast.complain(cause);
            }
        }
        let is_busy = cx.sitting.unanswered() > 0;
        if let Some(wrong) = self.mending.take_if(|_| !is_busy) {
            let holder = wrong.player.map_or(Holder::Board(0), Holder::Player);
            cx.open(CardsPage::correcting(cx, holder, wrong.cards.0));
        }
        let Self {
            lookout,
            mending,
            is_counting,
        } = self;
        let (sensors, stage) = (&cx.env.sensors, &cx.env.stage);
        let is_on = stage.camera.is_some() && stage.backdrop == Backdrop::Table;
        let Some((watched, free)) = sensors.watched.clone().zip(stage.free).filter(|_| is_on)
        else {
            return lookout.call_off();
        };
        let (brief, turn) = (Brief::of(cx.view, cx.voice), cx.view.turn.as_ref());
        let turn = turn.filter(|_| uncovered);
        let pushed = turn.and_then(|turn| Some((turn, cx.offers.pushed(turn, size)?)));
        lookout.aids = cx.env.preferences.hands;
        lookout.aids.pushes &= pushed.is_some();
        match (
            lookout.look(&brief, &watched, sensors.seating.as_ref(), is_busy),
            turn,
            pushed,
        ) {
            (Some(Deed::Enter(command)), ..) => cx.send(command),
            (Some(Deed::Knock), Some(turn), _) => play(cx, turn, Move::Check),
            (Some(Deed::Push), _, Some((turn, action))) => play(cx, turn, action),
            _ => {}
        }
        let outlook = lookout.outlook(&brief, &watched);
        let stage = &mut cx.env.stage;
        (stage.table.lying, stage.table.handling) = (outlook.lying, outlook.handling);
        stage.reads_table = outlook.reads;
        if let Some((seconds, (turn, action))) = outlook.countdown.zip(pushed) {
            let title = MoveLabel::of(cx.view, turn, action).title(cx.voice);
            let words = format!("{}: {title}, in {seconds} s", cx.name(turn.player));
            let button = Button::new("Call it off").amount(&words).primary();
            *is_counting = true;
            if button.fired(ui, place(cx, free)) {
                lookout.call_off();
                ui.request_repaint();
            }
        } else if let Some(entered) = outlook.entered.filter(|_| uncovered)
            && cx.env.sensors.camera == CameraState::Tracking
            && (Button::new(&entered.words)
                .caption("Tap if wrong")
                .enabled(!is_busy))
            .fired(ui, place(cx, free))
        {
            cx.send(Command::Undo);
            *mending = Some(entered);
        }
    }
}

/// Makes room for a button over the table.
fn place(cx: &mut Cx, free: Rect) -> Rect {
    let room = free.shrink(GAP);
    let size = vec2(room.width().min(BUTTON_WIDTH), TOUCH);
    let plate = Align2::CENTER_TOP.align_size_within_rect(size, room);
    cx.env.stage.make_way(plate);
    plate
}

/// Adds the choice of who sits nearest the camera, while that is on.
pub(super) fn nearest_row(
    ui: &mut Ui,
    view: &View,
    voice: &Voice,
    env: &Env,
    nearest: &mut Option<PlayerId>,
) {
    let mut seats = view
        .seated()
        .chain(view.seated())
        .skip(env.stage.table.nearest);
    let Some((seat, next)) = seats.next().zip(seats.next()).filter(|_| env.camera_on) else {
        return;
    };
    let name = voice.of(&seat.name);
    let row = Row::new("Nearest the camera").note("Each stack should stand before its player");
    if row.value(&name).tapped(ui) {
        *nearest = Some(next.id);
    }
}
