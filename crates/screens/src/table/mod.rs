//! The table: the hand in play, and the pages and sheets that open over it.

mod betting;
mod between;
mod cards;
mod clock;
mod coach;
mod confirm;
mod demo;
mod devices;
mod guard;
mod header;
mod invite;
mod leaving;
mod menu;
mod pages;
mod panel;
mod player;
mod player_rows;
mod players;
mod practice;
mod rows;
mod showdown;
mod status;
mod why;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use egui::{Key, Ui};
use pokar_link::{Opening, Update};
use pokar_seat::sitting::{Plan, Sitting};
use pokar_table::{Card, Command, PlayerId, RefusalKind, Role, View};

pub(super) use self::demo::Demo;
use self::guard::Guard;
use self::invite::{Invitation, InvitePage};
use self::panel::Panel;
use self::practice::Pace;
use super::env::Env;
use super::nicknames::Nicknames;
use super::odds::AllInOdds;
use super::theme::TOUCH;
use super::widgets::{Button, Page, text};
use super::{scene, system_fonts};
use crate::stage::{Input, Request};

/// Why the table screen is done.
pub(super) enum Exit {
    Left,
    Failed(String),
}

/// A page or a sheet over the table.
trait Overlay {
    /// Draws it, and says whether it should close.
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool;

    /// Whether it leaves what is under it in sight. A page takes the whole window.
    fn is_sheet(&self) -> bool {
        false
    }
}

/// What the parts of the table screen are given for one frame, and what they ask for.
struct Cx<'a> {
    view: &'a View,
    names: &'a Nicknames,
    env: &'a mut Env,
    sitting: &'a Sitting,
    invitation: Option<&'a Invitation>,
    is_demo: bool,
    /// The buttons have stood still for a moment.
    settled: bool,
    /// Moves are taken: the buttons are settled, and no command is under way.
    armed: bool,
    /// How many commands were sent in this frame.
    sent: usize,
    opened: Option<Box<dyn Overlay>>,
    left: bool,
}

impl Cx<'_> {
    fn send(&mut self, command: Command) {
        self.sitting.send(command, self.view.mark);
        self.sent += 1;
        self.armed = false;
    }

    /// Notes a player's real cards, on this device alone.
    fn note_cards(&self, player: PlayerId, cards: Option<[Card; 2]>) {
        if let Some(session) = self.sitting.real() {
            session.note_cards(player, cards);
        }
    }

    fn open(&mut self, overlay: impl Overlay + 'static) {
        self.opened = Some(Box::new(overlay));
    }

    /// A player's name, short enough for a sentence.
    fn name(&self, player: PlayerId) -> String {
        self.view
            .seat(player)
            .map_or_else(String::new, |seat| self.names.of(&seat.name))
    }
}

/// An open table.
pub(super) struct TableScreen {
    sitting: Sitting,
    updates: Receiver<Update>,
    /// `None` until the host has let this device in.
    view: Option<Arc<View>>,
    names: Nicknames,
    invitation: Option<Invitation>,
    is_demo: bool,
    /// Commands sent and not yet answered.
    unanswered: usize,
    /// The lowest first.
    overlays: Vec<Box<dyn Overlay>>,
    guard: Guard,
    pace: Pace,
    panel: Panel,
    equities: AllInOdds,
    /// The player at the near side of the table.
    nearest: Option<PlayerId>,
    /// The blind level last seen.
    level: Option<usize>,
}

impl TableScreen {
    pub(super) fn open(plan: Plan, env: &mut Env) -> Result<Self, String> {
        let mut overlays: Vec<Box<dyn Overlay>> = Vec::new();
        if matches!(plan, Plan::Night(Opening::Host { .. })) {
            overlays.push(Box::<InvitePage>::default());
        }
        let (sender, updates) = mpsc::channel();
        let wake = env.wake.clone();
        let on_update = move |update| {
            if sender.send(update).is_ok() {
                wake();
            }
        };
        let folder = || env.folder().map_err(anyhow::Error::msg);
        let sitting = Sitting::open(plan, folder, on_update).map_err(|error| error.to_string())?;
        // A practice has nobody to wait for.
        let opened_at = sitting.practice().map(|practice| practice.night().mark());
        if let Some(mark) = opened_at {
            sitting.send(Command::Deal, mark);
        }
        Ok(Self {
            sitting,
            updates,
            view: None,
            names: Nicknames::default(),
            invitation: None,
            is_demo: false,
            unanswered: usize::from(opened_at.is_some()),
            overlays,
            guard: Guard::default(),
            pace: Pace::default(),
            panel: Panel::new(env.wake.clone()),
            equities: AllInOdds::new(env.wake.clone()),
            nearest: None,
            level: None,
        })
    }

    /// Whether this device ever got as far as seeing the table.
    pub(super) fn is_seated(&self) -> bool {
        self.view.is_some()
    }

    /// Whether the table has answered every command.
    #[cfg(test)]
    pub(super) fn is_answered(&self) -> bool {
        self.unanswered == 0
    }

    pub(super) fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Exit> {
        if env.sensors.inputs.contains(&Input::Resumed)
            && let Some(session) = self.sitting.real()
        {
            session.reconnect();
        }
        if let Err(reason) = self.take_updates(env) {
            return Some(Exit::Failed(reason));
        }
        let Some(view) = self.view.clone() else {
            return connecting(ui).then_some(Exit::Left);
        };
        env.stage.keep_awake = true;
        view.seats
            .iter()
            .for_each(|seat| system_fonts::cover(ui, seat.name.as_str()));
        let settled = self.guard.settled(ui, &view, self.panel.stands_in());
        let page = self
            .overlays
            .iter()
            .rposition(|overlay| !overlay.is_sheet());
        let nearest = self.nearest(&view, env.preferences.aids.follow_turn);
        env.stage.table = scene::table(&view, &self.names, &mut self.equities, nearest);

        // Under a page the table keeps its place, so that it is at rest when the page closes.
        env.stage.free = self.panel.free;
        clock::announce(&view, &mut self.level, env);

        let mut cx = Cx {
            view: &view,
            names: &self.names,
            env,
            sitting: &self.sitting,
            invitation: self.invitation.as_ref(),
            is_demo: self.is_demo,
            settled,
            armed: settled && self.unanswered == 0,
            sent: 0,
            opened: None,
            left: false,
        };
        let top = self.overlays.len().checked_sub(1);
        let mut closed = None;
        if page.is_none() {
            self.panel.show(ui, &mut cx, top.is_none());
        }
        for index in page.into_iter().chain(top.filter(|_| top != page)) {
            if self.overlays[index].show(ui, &mut cx) {
                closed = Some(index);
            }
        }

        if closed.is_some() || cx.opened.is_some() {
            self.guard.restart();
            ui.request_repaint();
        }
        self.overlays.truncate(closed.unwrap_or(usize::MAX));
        self.overlays.extend(cx.opened);
        self.unanswered += cx.sent;
        let covered = !self.overlays.is_empty();
        if let Err(refusal) = self.pace.keep(ui, &view, &self.sitting, covered) {
            return Some(Exit::Failed(refusal.to_string()));
        }
        cx.left.then_some(Exit::Left)
    }

    fn take_updates(&mut self, env: &mut Env) -> Result<(), String> {
        while let Ok(update) = self.updates.try_recv() {
            match update {
                Update::View(view) => self.take_view(view, env),
                Update::Answer(answer) => {
                    self.unanswered = self.unanswered.saturating_sub(1);
                    // The panel shows a claim for as long as it stands.
                    if let Some(refusal) = answer
                        .err()
                        .filter(|refusal| refusal.kind() != RefusalKind::Claimed)
                    {
                        env.toast.complain(self.names.abridge(&refusal.to_string()));
                    }
                }
                Update::Invitation { invite, code } => {
                    self.invitation = Some(Invitation::new(invite, code))
                }
                Update::Notice(notice) => env.toast.inform(notice),
                Update::Failed(error) => return Err(error.to_string()),
                _ => {}
            }
        }
        Ok(())
    }

    fn take_view(&mut self, view: Arc<View>, env: &mut Env) {
        let own_turn = |view: &View| {
            let turn = view.turn.as_ref().filter(|turn| turn.mine)?;
            Some((view.hand, view.street, turn.player))
        };
        let before = self.view.as_deref();
        let came_round = own_turn(&view).is_some() && own_turn(&view) != before.and_then(own_turn);
        if came_round && view.role != Role::Hotseat && env.preferences.aids.buzz {
            env.request(Request::Buzz);
        }
        if before.is_some_and(|before| before.mark != view.mark) {
            env.stage
                .requests
                .extend(scene::sound(&view).map(Request::Play));
        }
        if !view.set_aside.is_empty()
            && before.is_none_or(|before| before.set_aside != view.set_aside)
        {
            self.overlays.push(Box::new(devices::SetAside));
            self.guard.restart();
        }
        self.names = Nicknames::at(&view);
        self.view = Some(view);
    }

    /// The index of the seat to face: this device's first, or with `follow`, its last to act.
    fn nearest(&mut self, view: &View, follow: bool) -> usize {
        let acting = view
            .turn
            .as_ref()
            .filter(|turn| turn.mine)
            .map(|turn| turn.player);
        self.nearest = acting.or(self.nearest).filter(|_| follow);
        let followed = scene::seated(view).position(|seat| Some(seat.id) == self.nearest);
        followed
            .or_else(|| scene::seated(view).position(|seat| seat.mine))
            .unwrap_or(0)
    }
}

/// Fills the wait for the first view, and says whether the player gave up.
fn connecting(ui: &mut Ui) -> bool {
    let page = Page::new("Opening the table…")
        .footer(TOUCH)
        .show(ui, |ui| {
            text::hint(
                ui,
                "Joining takes a few seconds at most, on the host's Wi-Fi or hotspot.",
            );
        });
    Button::new("Cancel")
        .keys(&[Key::Escape])
        .fired(ui, page.footer)
        || page.back
}
