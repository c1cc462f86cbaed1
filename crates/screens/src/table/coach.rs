//! The coach at the table: a hint on the player's turn, and a review after the hand.

use egui::{Align2, Key, Rect, Ui, pos2};
use pokar_cards::hand_name;
use pokar_coach::Slip;
use pokar_seat::coaching::{self, Hint, Lack, Memory, Review};
use pokar_seat::words;
use pokar_table::{Mark, Role};

use super::cards::CardsPage;
use super::guard::Moment;
use super::{Cx, Overlay, betting};
use crate::odds::{Job, card_row};
use crate::scene;
use crate::stage::Wake;
use crate::theme::{self, BODY, GAP, GOLD, MUTED, ORANGE, TEXT, TITLE, TOUCH};
use crate::widgets::{Button, Sheet, Tone, icon, strip, text, within};

const BUTTON: f32 = TOUCH + 4.0;

/// A row of the table screen, with the button for a hint or a review at its end.
pub(super) struct CoachRow {
    /// The last hand if it can be reviewed, and the step at which that was settled.
    last_hand: Option<(Mark, Option<Review>)>,
    slips: Job<Review, Vec<Slip>>,
    memory: Memory,
}

impl CoachRow {
    pub(super) fn new(wake: Wake) -> Self {
        Self {
            last_hand: None,
            memory: Memory::default(),
            slips: Job::new(wake, |review, run| run.post(review.slips())),
        }
    }

    /// Fills `row`, and returns the part of it that is left for live odds.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx, row: Rect) -> Rect {
        let view = cx.view;
        let button = row.with_min_x(row.right() - BUTTON);
        let mut room = row.with_max_x(button.left() - GAP);
        let has_odds = view.settings.live_odds && view.street.is_some();
        let own = view.seats.iter().find(|seat| seat.mine);
        let dealt = own.and_then(|seat| seat.hole);
        let dealt = dealt.filter(|_| view.role == Role::Practice);
        if let Some(hole) = dealt.filter(|_| !has_odds || row.width() > 340.0) {
            let cards = within(ui, "own cards", room, |ui| card_row(ui, &hole, 2));
            room.min.x = cards.rect.right() + GAP / 2.0;
        }

        if view.street.is_none() {
            self.offer_review(ui, cx, room, button);
            return room;
        }
        let is_own_turn = view.turn.as_ref().is_some_and(|turn| turn.mine);
        let hint = Button::tile(icon::HINT, "Hint").keys(&[Key::H]);
        if hint.enabled(is_own_turn && cx.armed).fired(ui, button) {
            cx.open(HintSheet::new(cx, &mut self.memory));
        }
        match dealt {
            _ if has_odds => {}
            Some(hole) => say(ui, room, &hand_name(hole, scene::known_board(view)), TEXT),
            None => say(ui, room, "Ask the coach on your turn", MUTED),
        }
        room
    }

    fn offer_review(&mut self, ui: &mut Ui, cx: &mut Cx, room: Rect, button: Rect) {
        let view = cx.view;
        self.last_hand.take_if(|(mark, _)| *mark != view.mark);
        let (_, review) = self.last_hand.get_or_insert_with(|| {
            // On a shared device it would give away cards that were never shown.
            let own = scene::seated(view).find(|seat| seat.mine && !scene::is_shared(view));
            let read = |seat| {
                cx.sitting
                    .read(|night| Review::of(night, view, seat, &mut self.memory).ok())
            };
            (view.mark, own.and_then(read).flatten())
        });
        let Some(slips) = review.as_ref().and_then(|review| self.slips.ask(review)) else {
            return;
        };
        let colour = if slips.is_empty() { MUTED } else { ORANGE };
        say(ui, room, &coaching::verdict(&slips), colour);
        let review = Button::tile(icon::REVIEW, "Review").keys(&[Key::H]);
        if review.enabled(cx.settled).fired(ui, button) {
            cx.open(ReviewSheet {
                hand: view.hand,
                slips,
            });
        }
    }
}

fn say(ui: &Ui, room: Rect, words: &str, colour: egui::Color32) {
    let galley = text::fit_in_two_rows(ui, words, theme::regular(BODY + 1.0), colour, room.width());
    let top = room.center().y - galley.size().y / 2.0;
    text::place(ui, pos2(room.left(), top), galley);
}

/// The hint for one turn, or what it still needs.
struct HintSheet {
    hint: Result<Hint, Lack>,
    asked_at: Moment,
}

impl HintSheet {
    fn new(cx: &Cx, memory: &mut Memory) -> Self {
        let hint = cx
            .sitting
            .read(|night| coaching::hint(night, cx.view, memory));
        Self {
            hint: hint.unwrap_or(Err(Lack::Permission)),
            asked_at: Moment::of(cx.view),
        }
    }
}

impl Overlay for HintSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let view = cx.view;
        let is_current = view.settings.hints && Moment::of(view) == self.asked_at;
        let Some(turn) = view.turn.as_ref().filter(|_| is_current) else {
            return true;
        };
        let (chosen, dismissed) = Sheet::new("Hint").show(ui, |ui| {
            let label = match &self.hint {
                Ok(hint) if scene::is_shared(view) => {
                    show_while_held(ui, cx, hint);
                    return false;
                }
                Ok(hint) => {
                    show_hint(ui, cx, hint);
                    "Follow the hint"
                }
                Err(lack) => {
                    text::body(ui, &format!("{}.", words::sentence(&lack.to_string())));
                    match lack {
                        Lack::Board => "Enter the board",
                        Lack::Cards => "Enter my cards",
                        Lack::Permission | Lack::Other(_) => return false,
                    }
                }
            };
            let rect = strip(ui, TOUCH + 8.0);
            let button = Button::new(label).primary().keys(&[Key::Enter]);
            button.enabled(cx.armed).fired(ui, rect)
        });
        match &self.hint {
            Ok(hint) if chosen => betting::play(cx, turn, hint.action),
            Err(_) if chosen => cx.open(CardsPage::new(cx)),
            _ => {}
        }
        chosen || dismissed
    }
}

fn show_hint(ui: &mut Ui, cx: &Cx, hint: &Hint) {
    let title = cx.names.abridge(&hint.title);
    text::wrapped(ui, &title, theme::bold(TITLE + 4.0), GOLD);
    text::body(ui, &cx.names.abridge(&hint.reason));
    ui.add_space(4.0);
}

/// A hint tells of the cards, so on a shared device it is hidden as they are. The sheet keeps one
/// size, which keeps the button under the finger and says nothing of the words' length.
fn show_while_held(ui: &mut Ui, cx: &Cx, hint: &Hint) {
    let (words, button) = (strip(ui, 3.0 * TOUCH), strip(ui, TOUCH + 8.0));
    let look = Button::new("Hold to look").icon(icon::EYE).tone(Tone::Calm);
    if look.held(ui, button) {
        within(ui, "hint", words, |ui| show_hint(ui, cx, hint));
    } else {
        let (advice, font) = ("Shield the screen from the others", theme::regular(BODY));
        text::line(ui, words, Align2::CENTER_CENTER, advice, font, MUTED);
    }
}

struct ReviewSheet {
    hand: u64,
    slips: Vec<Slip>,
}

impl Overlay for ReviewSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let ((), dismissed) = Sheet::new(&format!("Review of hand {}", self.hand)).show(ui, |ui| {
            if self.slips.is_empty() {
                text::body(ui, "None of your decisions was costly.");
            }
            for slip in &self.slips {
                text::body(ui, &cx.names.abridge(&slip.text));
                ui.add_space(GAP);
            }
            text::hint(
                ui,
                "The coach judges by what you knew at the time, not by how the cards fell.",
            );
        });
        // At a linked table, someone else may deal the next hand.
        dismissed || cx.view.turn.as_ref().is_some_and(|turn| turn.mine)
    }
}
