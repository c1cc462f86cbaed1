//! The table screen itself: where things go, and which controls it offers.
//!
//! Its panels keep one size all through a hand, so that neither the table nor a button moves.

use egui::{Key, Rect, Ui, vec2};
use pokar_seat::ViewExt;
use pokar_seat::status::headline;
use pokar_table::{Chips, Command, Link, Mark, View};

use super::betting::Betting;
use super::coach::CoachRow;
use super::odds_strip::OddsStrip;
use super::player::PlayerSheet;
use super::practice::{self, SeatSheet};
use super::rows::{CONTROLS, Rows};
use super::status::{self, Status};
use super::winners::Winners;
use super::{Cx, Overlay, between, devices, header, showdown, watch, why};
use crate::job::Crew;
use crate::stage::Input;
use crate::theme::{GAP, GLASS, MARGIN, TOUCH};
use crate::widgets::{Dock, Sheet, is_wide, pressed, safe_rect, strip};

pub(super) struct Panel {
    betting: Betting,
    odds: OddsStrip,
    coach: CoachRow,
    status: Status,
    /// The room last left for the table.
    pub free: Option<Rect>,
}

impl Panel {
    pub(super) fn new(crew: &Crew) -> Self {
        Self {
            betting: Betting::default(),
            odds: OddsStrip::new(crew),
            coach: CoachRow::new(crew),
            status: Status::default(),
            free: None,
        }
    }

    /// Whether the host is choosing a move for another device's player.
    pub(super) fn stands_in(&self) -> bool {
        self.betting.stands_in()
    }

    /// The total of the bet or raise that was picked for this turn.
    pub(super) fn size(&self) -> Option<Chips> {
        self.betting.size()
    }

    /// Draws the screen. Gestures count only while it is `uncovered`.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx, uncovered: bool) {
        let view = cx.view;
        self.betting.follow(view);
        // A guest with no seat has no moves, so the table gets their room.
        let seated = view.seats.iter().any(|seat| seat.mine);
        let plays = cx.env.preferences.aids.buttons && (seated || view.is_host());
        let buttons = plays || view.link != Link::Up;
        let odds = view.settings.live_odds && seated;
        let hints = view.settings.hints && seated;
        let row = |shown: bool, height: f32| if shown { height + GAP } else { 0.0 };
        let height = status::HEIGHT + row(odds || hints, TOUCH) + row(buttons, CONTROLS);

        let Dock { inside, mut free } = Dock::new(ui, height);
        let (above, rest) = inside.split_top_bottom_at_y(inside.bottom() - height);
        let (mut words, rest) = rest.split_top_bottom_at_y(rest.top() + status::HEIGHT);
        if is_wide(ui) {
            words.min.y = header::show(ui, cx, above.expand(MARGIN));
        } else {
            free.min.y += header::HEIGHT;
            ui.painter()
                .rect_filled(ui.viewport_rect().with_max_y(free.top()), 0, GLASS);
            header::show(ui, cx, safe_rect(ui).with_max_y(free.top()));
        }
        self.free = Some(free);
        cx.env.stage.free = self.free;
        watch::camera(ui, cx, free);
        self.status.show(ui, cx, words, self.betting.stands_in());
        let mut aids = Rect::from_min_size(rest.min + vec2(0.0, GAP), vec2(rest.width(), TOUCH));
        if hints {
            aids = self.coach.show(ui, cx, aids);
        }
        if odds {
            self.odds.show(ui, cx, aids);
        }
        if buttons {
            controls(
                ui,
                cx,
                &mut self.betting,
                Rows::of(rest.with_min_y(rest.bottom() - CONTROLS)),
            );
        }
        if uncovered {
            for input in cx.env.sensors.inputs.clone() {
                self.gesture(cx, &input);
            }
            if !cx.env.preferences.aids.buttons && cx.armed && view.link == Link::Up {
                self.keys_without_buttons(ui, cx);
            }
            why::answer_keys(ui, cx);
        }
    }

    fn keys_without_buttons(&self, ui: &Ui, cx: &mut Cx) {
        let any = |keys: &[Key]| keys.iter().any(|&key| pressed(ui, key));
        if any(&[Key::F]) {
            self.betting.toss(cx);
        } else if any(&[Key::C]) {
            self.betting.stay_in(cx);
        } else if cx.view.can_deal() && any(&[Key::D, Key::Space]) {
            cx.take(cx.offers.deal());
        } else if any(&[Key::B, Key::R, Key::A, Key::K, Key::Space]) {
            cx.open(ControlsSheet::new(cx.view));
        }
    }

    fn gesture(&mut self, cx: &mut Cx, input: &Input) {
        let (view, aids) = (cx.view, cx.env.preferences.aids);
        let seat = |index: usize| view.seated().nth(index).map(|seat| seat.id);
        match *input {
            Input::TappedSeat(index) => match (seat(index), &view.showdown) {
                (Some(player), Some(pot)) if cx.offers.allows(&Command::Win(vec![player])) => {
                    cx.open(Winners::new(cx, pot, vec![player]));
                }
                (Some(player), _) if !view.features().real_players => cx.open(SeatSheet(player)),
                (Some(player), _) => cx.open(PlayerSheet::new(player)),
                (None, _) => {}
            },
            _ if !aids.gestures || !cx.armed || view.link != Link::Up => {}
            Input::DoubleTappedTable if view.can_deal() => cx.take(cx.offers.deal()),
            Input::DoubleTappedTable | Input::PushedChips(_)
                if !aids.buttons && needs_buttons(view, input) =>
            {
                cx.open(ControlsSheet::new(view));
            }
            Input::DoubleTappedTable => self.betting.knock(cx),
            Input::SwipedDown => self.betting.toss(cx),
            Input::PushedChips(index) => self.betting.push(cx, seat(index)),
            _ => {}
        }
    }
}

/// With the buttons off, whether this gesture alone cannot say what the player wants.
fn needs_buttons(view: &View, input: &Input) -> bool {
    let free_check = view.own_turn().is_some_and(|turn| turn.call == 0);
    *input != Input::DoubleTappedTable || !free_check
}

fn controls(ui: &mut Ui, cx: &mut Cx, betting: &mut Betting, rows: Rows) {
    let view = cx.view;
    match (view.link, &view.turn, &view.showdown) {
        _ if view.is_apps_turn() => practice::show_wait(ui, cx, rows),
        (Link::Up, Some(turn), _) => betting.show(ui, cx, turn, rows),
        (Link::Up, None, Some(pot)) => showdown::show(ui, cx, pot, rows),
        (Link::Up, None, None) => between::show(ui, cx, rows),
        _ => devices::show_lost_link(ui, cx, rows),
    }
}

/// The controls as a sheet, for a player who has switched the buttons off.
struct ControlsSheet {
    betting: Betting,
    opened_at: Mark,
}

impl ControlsSheet {
    fn new(view: &View) -> Self {
        Self {
            betting: Betting::default(),
            opened_at: view.mark,
        }
    }
}

impl Overlay for ControlsSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        if cx.view.mark != self.opened_at {
            return true;
        }
        self.betting.follow(cx.view);
        let ((), dismissed) = Sheet::new(&headline(cx.view, cx.voice).0).show(ui, |ui| {
            let rows = Rows::of(strip(ui, CONTROLS));
            controls(ui, cx, &mut self.betting, rows);
        });
        dismissed
    }
}
