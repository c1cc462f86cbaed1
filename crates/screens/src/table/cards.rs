//! Entering real cards, showing them, and the odds that they give.
//!
//! Hole cards that have been entered appear only while a button is held. On a device with several
//! players they are entered face down too, and their odds are hidden with them.

use egui::{Rect, Ui};
use pokar_seat::ViewExt;
use pokar_seat::entry::{Holder, known_cards, taken};
use pokar_seat::odds::{NoOdds, Prospects};
use pokar_table::{Card, Seat, View};

use super::{Cx, Overlay, why};
use crate::odds::{CardPicker, OddsPanel, card_backs, card_row};
use crate::scan::{Scan, Scanned};
use crate::theme::TOUCH;
use crate::widgets::{Button, Page, Tone, cells, columns, halves, icon, text};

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
            odds: OddsPanel::new(&cx.env.crew),
            peeking: false,
            scan: None,
        };
        page.turn_to(view, cx.offers.likeliest_holder());
        page
    }

    /// The page with cards that were misread, of which the wrong one can be replaced.
    pub(super) fn correcting(cx: &Cx, holder: Holder, cards: Vec<Card>) -> Self {
        let mut page = Self::new(cx);
        page.turn_to(cx.view, holder);
        page.draft = Some(cards);
        page
    }

    fn turn_to(&mut self, view: &View, holder: Holder) {
        let secret =
            matches!(holder, Holder::Player(_)) && view.showdown.is_none() && view.is_shared();
        self.picker = if secret {
            CardPicker::default().face_down()
        } else {
            CardPicker::default()
        };
        (self.holder, self.draft, self.peeking) = (holder, None, false);
    }

    fn tabs(&mut self, ui: &mut Ui, cx: &Cx) {
        let holders = cx.offers.holders();
        for (&holder, rect) in holders.iter().zip(cells(ui, holders.len(), 3, TOUCH)) {
            let label = cx.offers.holder_label(holder);
            if Button::new(&label)
                .selected(holder == self.holder)
                .fired(ui, rect)
            {
                self.turn_to(cx.view, holder);
            }
        }
        if let Some(note) = cx.offers.holder_note(self.holder) {
            text::hint(ui, note);
        }
        let Some(label) = cx.offers.scan_label(self.holder) else {
            return;
        };
        if Button::new(&label).icon(icon::CAMERA).show(ui).clicked() {
            self.scan = Some(Scan::new(cx.offers.wanted(self.holder)));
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
                cx.note_cards(player, &cards);
                self.draft = None;
            }
            (Scanned::Accepted(cards), holder) => {
                cx.send(holder.command(cards));
                // At a showdown the camera stays on for the next cards.
                return self.go_on(cx);
            }
        }
        self.scan = None;
        false
    }

    /// The picker, or a player's cards and odds once they are entered.
    fn cards(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let view = cx.view;
        let slots = cx.offers.wanted(self.holder).count;
        let (seat, known) = match self.holder {
            Holder::Board(run) => (None, view.boards[run].clone()),
            Holder::Player(player) => {
                let seat = view.seat(player);
                (seat, seat.map_or(&[][..], known_cards).to_vec())
            }
        };
        if let Some(seat) = seat.filter(|_| self.draft.is_none() && !known.is_empty()) {
            let is_hidden = seat.tabled.is_empty() && !self.peeking;
            if is_hidden && view.is_shared() {
                return text::hint(
                    ui,
                    "These cards are entered, and hidden. Shield the screen, and hold the button to look.",
                );
            }
            if is_hidden {
                card_backs(ui, known.len(), slots);
            } else {
                card_row(ui, &known, slots);
            }
            match Prospects::of(view, seat) {
                Ok(prospects) => self.odds.show(ui, &prospects),
                Err(NoOdds::Board) => text::hint(ui, "Enter the board to see your odds."),
                Err(_) if !seat.tabled.is_empty() => {}
                Err(_) => text::hint(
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
        if let Some(seat) = seat.filter(|_| view.showdown.is_none()) {
            self.note_if_whole(cx, seat);
        }
    }

    fn note_if_whole(&mut self, cx: &mut Cx, seat: &Seat) {
        let count = cx.offers.wanted(self.holder).count;
        if let Some(cards) = self.draft.take_if(|cards| cards.len() == count) {
            cx.note_cards(seat.id, &cards);
        }
    }

    /// The buttons under the page. Says whether the page is done with.
    fn buttons(&mut self, ui: &mut Ui, cx: &mut Cx, rect: Rect) -> bool {
        match self.holder {
            Holder::Board(_) => {
                let Some(cards) = self.draft.clone() else {
                    return Button::new("Done").fired(ui, rect);
                };
                let command = self.holder.command(cards);
                let is_open = cx.offers.allows(&command);
                let set = Button::new("Set the board").primary();
                if set.enabled(is_open && cx.armed).fired(ui, rect) {
                    cx.send(command);
                    return self.go_on(cx);
                }
                if !is_open {
                    why::answer_tap(ui, cx, rect, &command);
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
        let is_noted = !seat.noted.is_empty() && self.draft.is_none() && seat.tabled.is_empty();
        let pot = view.showdown.as_ref().filter(|_| seat.tabled.is_empty());
        let offer = cx.offers.muck(seat);
        let muck = offer.is_open();
        let count = 1 + 2 * usize::from(is_noted) + usize::from(muck);
        let mut places = columns(rect, count).into_iter();
        let mut place = || places.next().unwrap_or(rect);

        let peeking = is_noted
            && Button::tile(icon::EYE, "Hold to look")
                .tone(Tone::Calm)
                .held(ui, place());
        if std::mem::replace(&mut self.peeking, peeking) != peeking {
            ui.request_repaint();
        }
        if is_noted && Button::new("Change").fired(ui, place()) {
            self.draft = Some(Vec::new());
        }
        if muck
            && Button::new("Muck")
                .tone(Tone::Danger)
                .enabled(cx.armed)
                .fired(ui, place())
        {
            cx.take(offer);
        }
        if pot.is_none() {
            let done = Button::new("Done").fired(ui, place());
            // Scanned cards that were brought here to be corrected, and were right after all.
            if done {
                self.note_if_whole(cx, seat);
            }
            return done;
        }
        let cards = self.draft.clone().unwrap_or_else(|| seat.noted.clone());
        let (command, rect) = (self.holder.command(cards), place());
        let is_open = cx.offers.allows(&command);
        let show = Button::new("Show").primary();
        if show.enabled(is_open && cx.armed).fired(ui, rect) {
            cx.send(command);
            return self.go_on(cx);
        }
        if !is_open {
            why::answer_tap(ui, cx, rect, &command);
        }
        false
    }

    /// At a showdown, turns to the next cards that are missing. Says whether there are none.
    fn go_on(&mut self, cx: &Cx) -> bool {
        let view = cx.view;
        let next = cx
            .offers
            .missing_cards()
            .into_iter()
            .find(|&holder| holder != self.holder)
            .filter(|_| view.showdown.is_some());
        next.inspect(|&holder| self.turn_to(view, holder)).is_none()
    }
}

impl Overlay for CardsPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let holders = cx.offers.holders();
        if cx.view.hand != self.hand || holders.is_empty() {
            return true;
        }
        if !holders.contains(&self.holder) {
            self.turn_to(cx.view, holders[0]);
            self.scan = None;
        }
        if let Some(scan) = &mut self.scan {
            let wanted = cx.offers.wanted(self.holder);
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
