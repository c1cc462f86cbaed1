//! Entering real cards, showing them, and the odds that they give.
//!
//! On a device with several players, hole cards are entered face down and appear only while a
//! button is held.

use egui::{Align2, Rect, Ui};
use pokar_cards::{Card, CardSet};
use pokar_table::{Cards, Command, PlayerId, Seat, View};

use super::confirm::{Confirm, Deed};
use super::{Cx, Overlay};
use crate::odds::{CardPicker, OddsPanel, Situation, card_row};
use crate::scan::{Scan, Scanned, Wanted};
use crate::scene;
use crate::stage::Wake;
use crate::theme::{self, GAP, MUTED, SMALL, TOUCH};
use crate::widgets::{Button, Page, Tone, cells, columns, halves, icon, text, within};

/// What a player's odds depend on, if the table allows odds and their cards are known here.
fn situation(view: &View, seat: &Seat) -> Option<Situation> {
    let playing = view.settings.live_odds && scene::live(view).any(|live| live.id == seat.id);
    let turn = view.turn.as_ref().filter(|turn| turn.player == seat.id);
    Some(Situation {
        hole: seat.hole.or(seat.shown).filter(|_| playing)?,
        board: scene::known_board(view).to_vec(),
        opponents: scene::live(view).count().saturating_sub(1),
        call: turn.map_or(0, |turn| turn.call),
        pot: turn.map_or(view.pot(), |turn| turn.at_stake),
    })
}

/// This device's player who is to act, or else its first in the hand.
fn own_player(view: &View) -> Option<&Seat> {
    let acting = view
        .turn
        .as_ref()
        .filter(|turn| turn.mine)
        .and_then(|turn| view.seat(turn.player));
    acting.or_else(|| scene::live(view).find(|seat| seat.mine))
}

/// A line of odds on the table screen.
pub(super) struct OddsStrip(OddsPanel);

impl OddsStrip {
    pub(super) fn new(wake: Wake) -> Self {
        Self(OddsPanel::new(wake))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx, mut rect: Rect) {
        let view = cx.view;
        let Some(seat) = own_player(view).filter(|_| view.turn.is_some()) else {
            return;
        };
        let say = |ui: &Ui, rect: Rect, words: &str| {
            text::line(
                ui,
                rect.with_min_y(rect.top() + 4.0),
                Align2::LEFT_TOP,
                words,
                theme::regular(SMALL + 1.0),
                MUTED,
            );
        };
        let Some(situation) = situation(view, seat) else {
            return say(ui, rect, "Enter your cards to see your odds");
        };
        if !scene::is_board_known(view) {
            return say(ui, rect, "Enter the board to see your odds");
        }
        if scene::is_shared(view) {
            let eye = rect.with_min_x(rect.right() - TOUCH - 4.0);
            rect.max.x = eye.left() - GAP;
            if !Button::symbol(icon::EYE, "Hold for the odds").held(ui, eye) {
                return say(
                    ui,
                    rect,
                    &format!("Hold the eye for {}'s odds", cx.names.of(&seat.name)),
                );
            }
        }
        within(ui, "odds", rect.with_min_y(rect.top() + 4.0), |ui| {
            self.0.show_brief(ui, &situation)
        });
    }
}

/// Whose cards are being entered.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Player(PlayerId),
    /// The board of one run, from 0.
    Board(usize),
}

pub(super) struct CardsPage {
    hand: u64,
    holder: Holder,
    picker: CardPicker,
    /// The cards picked so far, if they are being changed.
    draft: Option<Vec<Card>>,
    odds: OddsPanel,
    peeking: bool,
    /// While it is set, the camera takes the place of the page.
    scan: Option<Scan>,
}

impl CardsPage {
    pub(super) fn new(cx: &Cx) -> Self {
        let view = cx.view;
        let mut page = Self {
            hand: view.hand,
            holder: Holder::Board(0),
            picker: CardPicker::default(),
            draft: None,
            odds: OddsPanel::new(cx.env.wake.clone()),
            peeking: false,
            scan: None,
        };
        page.turn_to(view, most_wanted(view));
        page
    }

    fn turn_to(&mut self, view: &View, holder: Holder) {
        let secret = matches!(holder, Holder::Player(_))
            && view.showdown.is_none()
            && scene::is_shared(view);
        self.picker = if secret {
            CardPicker::default().face_down()
        } else {
            CardPicker::default()
        };
        (self.holder, self.draft, self.peeking) = (holder, None, false);
    }

    fn tabs(&mut self, ui: &mut Ui, cx: &Cx) {
        let holders = holders(cx.view);
        let is_only_mine = |player| {
            !scene::is_shared(cx.view) && cx.view.seat(player).is_some_and(|seat| seat.mine)
        };
        for (&holder, rect) in holders.iter().zip(cells(ui, holders.len(), 3, TOUCH)) {
            let label = match holder {
                Holder::Player(player) if is_only_mine(player) => "My cards".to_owned(),
                Holder::Player(player) => cx.name(player),
                Holder::Board(run) if cx.view.boards.len() > 1 => format!("Board {}", run + 1),
                Holder::Board(_) => "Board".to_owned(),
            };
            if Button::new(&label)
                .selected(holder == self.holder)
                .fired(ui, rect)
            {
                self.turn_to(cx.view, holder);
            }
        }
        let label = match self.holder {
            Holder::Board(_) => "Scan the board".to_owned(),
            Holder::Player(player) => match cx.view.seat(player) {
                Some(seat) if seat.shown.is_some() => return,
                Some(seat) if seat.mine && !scene::is_shared(cx.view) => "Scan my cards".to_owned(),
                _ => format!("Scan {}'s cards", cx.name(player)),
            },
        };
        if Button::new(&label).icon(icon::CAMERA).show(ui).clicked() {
            self.scan = Some(Scan::new(cx.env, wanted(cx, self.holder)));
        }
    }

    /// Takes what a scan ended with. Says whether the page is done with.
    fn scanned(&mut self, cx: &mut Cx, scanned: Scanned) -> bool {
        let view = cx.view;
        match (scanned, self.holder) {
            (Scanned::Cancelled, _) => {}
            (Scanned::ToCorrect(cards), holder) => {
                self.turn_to(view, holder);
                self.draft = Some(cards);
            }
            (Scanned::Accepted(cards), Holder::Player(player)) if view.showdown.is_none() => {
                cx.note_cards(player, cards.try_into().ok());
                self.draft = None;
            }
            (Scanned::Accepted(cards), holder) => {
                let cards = Cards(cards);
                cx.send(match holder {
                    Holder::Board(run) => Command::Board { run, cards },
                    Holder::Player(player) => Command::Show(player, cards),
                });
                // At a showdown the camera stays on for the next cards.
                return self.go_on(view);
            }
        }
        self.scan = None;
        false
    }

    /// The picker, or a player's cards and odds once they are entered.
    fn cards(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let view = cx.view;
        let (seat, known, slots) = match self.holder {
            Holder::Board(run) => (None, view.boards[run].clone(), view.board_due),
            Holder::Player(player) => {
                let seat = view.seat(player);
                (
                    seat,
                    seat.and_then(|seat| seat.shown.or(seat.hole))
                        .map_or(Vec::new(), Vec::from),
                    2,
                )
            }
        };
        if let Some(seat) = seat.filter(|_| self.draft.is_none() && !known.is_empty()) {
            if seat.shown.is_none() && scene::is_shared(view) && !self.peeking {
                return text::hint(
                    ui,
                    "These cards are entered, and hidden. Shield the screen, and hold the button to look.",
                );
            }
            card_row(ui, &known, 2);
            match situation(view, seat) {
                Some(situation) if scene::is_board_known(view) => self.odds.show(ui, &situation),
                Some(_) => text::hint(ui, "Enter the board to see your odds."),
                None if seat.shown.is_some() => {}
                None => text::hint(
                    ui,
                    "No other device knows these cards until you show them. Odds are off at this table.",
                ),
            }
            return;
        }
        let mut cards = self.draft.clone().unwrap_or(known);
        let taken = taken(view, self.holder);
        if !self.picker.show(ui, &mut cards, slots, taken) {
            return;
        }
        self.draft = Some(cards);
        // Noting cards tells nobody, so it needs no button.
        if let (Some(seat), Some(&[first, second])) = (seat, self.draft.as_deref())
            && view.showdown.is_none()
        {
            cx.note_cards(seat.id, Some([first, second]));
            self.draft = None;
        }
    }

    /// The buttons under the page. Says whether the page is done with.
    fn buttons(&mut self, ui: &mut Ui, cx: &mut Cx, rect: Rect) -> bool {
        match self.holder {
            Holder::Board(run) => {
                let Some(cards) = self.draft.clone() else {
                    return Button::new("Done").fired(ui, rect);
                };
                let whole = matches!(cards.len(), 0 | 3..);
                if Button::new("Set the board")
                    .primary()
                    .enabled(whole && cx.armed)
                    .fired(ui, rect)
                {
                    cx.send(Command::Board {
                        run,
                        cards: Cards(cards),
                    });
                    return self.go_on(cx.view);
                }
                false
            }
            Holder::Player(player) => cx
                .view
                .seat(player)
                .is_none_or(|seat| self.player_buttons(ui, cx, seat, rect)),
        }
    }

    fn player_buttons(&mut self, ui: &mut Ui, cx: &mut Cx, seat: &Seat, rect: Rect) -> bool {
        let view = cx.view;
        let noted = seat
            .hole
            .filter(|_| self.draft.is_none() && seat.shown.is_none());
        let pot = view.showdown.as_ref().filter(|_| seat.shown.is_none());
        let (peek, change) = (noted.is_some() && scene::is_shared(view), noted.is_some());
        let muck = pot.is_some_and(|pot| pot.can_muck);
        let count = 1 + usize::from(peek) + usize::from(change) + usize::from(muck);
        let mut places = columns(rect, count).into_iter();
        let mut place = || places.next().unwrap_or(rect);

        let peeking = peek
            && Button::tile(icon::EYE, "Hold to look")
                .tone(Tone::Calm)
                .held(ui, place());
        if std::mem::replace(&mut self.peeking, peeking) != peeking {
            ui.request_repaint();
        }
        if change && Button::new("Change").fired(ui, place()) {
            self.draft = Some(Vec::new());
        }
        if muck
            && Button::new("Muck")
                .tone(Tone::Danger)
                .enabled(cx.armed)
                .fired(ui, place())
        {
            let title = format!("{} mucks?", cx.names.of(&seat.name));
            cx.open(
                Confirm::new(
                    view,
                    title,
                    "Muck the hand",
                    Deed::Send(Command::Muck(seat.id)),
                )
                .body("A mucked hand cannot win."),
            );
        }
        if pot.is_none() {
            let done = Button::new("Done").fired(ui, place());
            // Scanned cards that were brought here to be corrected, and were right after all.
            if done && let Some(&[first, second]) = self.draft.as_deref() {
                cx.note_cards(seat.id, Some([first, second]));
            }
            return done;
        }
        let cards = noted
            .map(Vec::from)
            .or_else(|| self.draft.clone())
            .unwrap_or_default();
        if Button::new("Show")
            .primary()
            .enabled(cards.len() == 2 && cx.armed)
            .fired(ui, place())
        {
            cx.send(Command::Show(seat.id, Cards(cards)));
            return self.go_on(view);
        }
        false
    }

    /// At a showdown, turns to the next cards that are missing. Says whether there are none.
    fn go_on(&mut self, view: &View) -> bool {
        let next = missing(view)
            .find(|&holder| holder != self.holder)
            .filter(|_| view.showdown.is_some());
        next.inspect(|&holder| self.turn_to(view, holder)).is_none()
    }
}

impl Overlay for CardsPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let holders = holders(cx.view);
        if cx.view.hand != self.hand || holders.is_empty() {
            return true;
        }
        if !holders.contains(&self.holder) {
            self.turn_to(cx.view, holders[0]);
            self.scan = None;
        }
        if let Some(scan) = &mut self.scan {
            let wanted = wanted(cx, self.holder);
            let scanned = scan.show(ui, cx.env, wanted, cx.armed);
            return scanned.is_some_and(|scanned| self.scanned(cx, scanned));
        }
        let page = Page::new("Cards")
            .wide()
            .footer(TOUCH + 8.0)
            .show(ui, |ui| {
                halves(ui, |ui, half| {
                    if half == 0 {
                        self.tabs(ui, cx)
                    } else {
                        self.cards(ui, cx)
                    }
                });
            });
        self.buttons(ui, cx, page.footer) || page.back
    }
}

/// The cards that this device may enter now: its own players', at a showdown any that the host is
/// shown, and the boards.
fn holders(view: &View) -> Vec<Holder> {
    let tabled = view.showdown.is_some() && view.is_host();
    let players = scene::live(view)
        .filter(|seat| seat.mine || tabled)
        .map(|seat| Holder::Player(seat.id));
    let boards = (0..view.boards.len()).filter(|_| view.street.is_some() && view.board_due > 0);
    players.chain(boards.map(Holder::Board)).collect()
}

/// Those of [`holders`] whose cards the table lacks.
fn missing(view: &View) -> impl Iterator<Item = Holder> {
    holders(view).into_iter().filter(|&holder| match holder {
        Holder::Player(player) => view.seat(player).is_some_and(|seat| seat.shown.is_none()),
        Holder::Board(run) => view.boards[run].len() < view.board_due,
    })
}

/// The cards that someone who opens the page most likely means.
fn most_wanted(view: &View) -> Holder {
    let board = Holder::Board(scene::run(view));
    match own_player(view) {
        _ if view.showdown.is_some() => missing(view).next().unwrap_or(board),
        Some(seat) if seat.hole.is_none() || scene::is_board_known(view) => Holder::Player(seat.id),
        _ => board,
    }
}

/// The cards that lie open elsewhere. Another player's hidden cards are left out, since a key that
/// cannot be pressed would give them away.
fn taken(view: &View, holder: Holder) -> CardSet {
    let others = view
        .seats
        .iter()
        .filter(|seat| Holder::Player(seat.id) != holder);
    let hands =
        others.filter_map(|seat| seat.shown.or(seat.hole.filter(|_| !scene::is_shared(view))));
    // Runs share the cards that were dealt before the all-in.
    let boards = view
        .boards
        .iter()
        .flatten()
        .filter(|_| matches!(holder, Holder::Player(_)));
    hands.flatten().chain(boards.copied()).collect()
}

/// What a scan for this holder looks for. A board that is complete is read again from the start.
fn wanted(cx: &Cx, holder: Holder) -> Wanted {
    let view = cx.view;
    let others = (view.seats.iter()).filter(|seat| Holder::Player(seat.id) != holder);
    let mut wanted = Wanted {
        title: "The board".to_owned(),
        accept: "Set the board",
        known: Vec::new(),
        count: view.board_due,
        open: taken(view, holder),
        hidden: others.filter_map(|seat| seat.hole).flatten().collect(),
    };
    match holder {
        Holder::Player(player) => {
            (wanted.title, wanted.count) = (cx.name(player), 2);
            wanted.accept = match view.showdown {
                Some(_) => "Show these cards",
                None => "Use these cards",
            };
        }
        Holder::Board(run) => {
            let own = &view.boards[run];
            if own.len() < view.board_due {
                wanted.known.clone_from(own);
            }
            let boards = view.boards.iter().flatten().copied();
            wanted.open |= boards.filter(|card| !own.contains(card)).collect();
        }
    }
    wanted
}
