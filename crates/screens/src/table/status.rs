//! What the table screen says: the last step, what is awaited, and what to do with the deck.

use egui::{Align2, Color32, Rect, Ui, Vec2, pos2};
use pokar_seat::{amount, words};
use pokar_table::{Link, Mark, Role, Seat, Showdown, Turn, View};

use super::Cx;
use super::cards::CardsPage;
use crate::scene;
use crate::theme::{self, BODY, GAP, GOLD, MARGIN, MUTED, ORANGE, SMALL, TEXT, TOUCH};
use crate::widgets::{Button, icon, text};

/// The heights of the three lines, from the top.
const LINES: [f32; 3] = [18.0, 26.0, 18.0];
pub(super) const HEIGHT: f32 = LINES[0] + LINES[1] + LINES[2];
/// What a line grows by when it wraps.
const SECOND_ROW: f32 = 16.0;

#[derive(Default)]
pub(super) struct Status {
    /// The last steps in words, and the step after which they were read.
    log: (Option<Mark>, Vec<String>),
}

impl Status {
    /// Fills `room` from the bottom. What it has above [`HEIGHT`] lets long lines wrap, and on a
    /// desktop holds the steps before the last.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Cx, room: Rect, standing_in: bool) {
        let (view, aids) = (cx.view, cx.env.preferences.aids);
        let mut right = room.right();
        // A showdown has a button of its own for the cards.
        if view.turn.is_some() && view.link == Link::Up && view.role != Role::Practice {
            let corner = room.with_min_y(room.bottom() - HEIGHT);
            let place =
                Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(TOUCH + 4.0), corner);
            right = place.left() - GAP;
            if Button::tile(icon::CARDS, "Cards").fired(ui, place) {
                cx.open(CardsPage::new(cx));
            }
        }
        let (width, small) = (right - room.left(), theme::regular(SMALL + 1.0));
        let (headline, colour) = headline(cx);
        // A step can be many sentences, of which the first matter most, and the headline may be one.
        let mut sentences = cx.names.sentences(&view.last);

        sentences.retain(|sentence| !headline.starts_with(sentence));
        let cuts: Vec<String> = (1..=sentences.len())
            .rev()
            .map(|count| sentences[..count].join(". "))
            .collect();
        let last = text::longest_that_fits(ui, cuts.iter().map(String::as_str), &small, width);
        let lines = [
            (
                if aids.last_action { last } else { "" },
                small.clone(),
                MUTED,
            ),
            (&headline, theme::bold(BODY + 3.0), colour),
            (&prompt(cx, standing_in).unwrap_or_default(), small, GOLD),
        ];

        // The last step gives way if the lines under it need its room.
        let mut bottom = room.bottom();
        for ((words, font, colour), mut height) in lines.into_iter().zip(LINES).rev() {
            let mut galley = text::fit(ui, words, font.clone(), colour, width);
            if bottom - height < room.top() - 0.5 {
                break;
            }
            if galley.elided && bottom - height - SECOND_ROW >= room.top() - 0.5 {
                galley = text::fit_in_two_rows(ui, words, font, colour, width);
                height += SECOND_ROW;
            }
            if !words.is_empty() {
                text::place(
                    ui,
                    pos2(room.left(), bottom - (height + galley.size().y) / 2.0),
                    galley,
                );
            }
            bottom -= height;
        }
        if aids.last_action {
            self.show_log(
                ui,
                cx,
                room.with_max_y(bottom).shrink2(Vec2::Y * (MARGIN + GAP)),
            );
        }
    }

    /// Lists the steps before the last, the newest lowest.
    fn show_log(&mut self, ui: &Ui, cx: &Cx, room: Rect) {
        if room.height() < 2.0 * LINES[0] {
            return;
        }
        if self.log.0 != Some(cx.view.mark) {
            self.log = (
                Some(cx.view.mark),
                cx.sitting.read(|night| night.steps(40)).unwrap_or_default(),
            );
        }
        let steps = self.log.1.iter().rev().skip(1);
        text::log(ui, room, steps.map(|step| cx.names.abridge(step)));
    }
}

/// What the table waits for, or between hands, who won.
pub(super) fn headline(cx: &Cx) -> (String, Color32) {
    let view = cx.view;
    let words = match (view.link, &view.turn, &view.showdown) {
        (Link::HostLost, ..) => return ("The host does not answer".to_owned(), ORANGE),
        (Link::TakingOver | Link::Removed, ..) => return (view.waiting.clone(), ORANGE),
        (_, Some(turn), _) => return whose_turn(cx, turn),
        _ if view.role == Role::Practice && view.street.is_some() => {
            return (view.waiting.clone(), MUTED);
        }
        (
            _,
            _,
            Some(Showdown {
                claim,
                title,
                amount,
                ..
            }),
        ) => match claim.as_deref() {
            None => format!("Who wins {title} ({})?", amount::chips(*amount)),
            Some([winner]) => format!("{} claims {title}", cx.name(*winner)),
            Some([first, second]) => format!("{} and {} split?", cx.name(*first), cx.name(*second)),
            Some(winners) => format!("A split between {} is claimed", winners.len()),
        },
        _ if view.champion.is_none()
            && let Some(seat) = sole_winner(view) =>
        {
            format!("{} wins {}", cx.name(seat.id), amount::chips(seat.won))
        }
        _ => cx.names.abridge(
            result(view)
                .filter(|_| view.champion.is_none())
                .map_or(&view.waiting, |(winner, _)| winner),
        ),
    };
    (words, TEXT)
}

fn whose_turn(cx: &Cx, turn: &Turn) -> (String, Color32) {
    let (view, name) = (cx.view, cx.name(turn.player));
    let who = match turn.mine {
        true if view.role == Role::Hotseat || scene::is_shared(view) => format!("{name} to act"),
        true => "Your turn".to_owned(),
        false if view.seat(turn.player).is_some_and(|seat| !seat.online) => {
            return (format!("Waiting for {name}, offline"), ORANGE);
        }
        false => format!("Waiting for {name}"),
    };
    let cost = (turn.call > 0).then(|| format!(" · {} to call", amount::chips(turn.call)));
    (
        who + &cost.unwrap_or_default(),
        if turn.mine { TEXT } else { MUTED },
    )
}

/// The player who took every pot of the last hand, if one did.
fn sole_winner(view: &View) -> Option<&Seat> {
    let mut winners = view.seats.iter().filter(|seat| seat.won > 0);
    winners.next().filter(|_| winners.next().is_none())
}

/// Who won the last hand's main pot, and with what if that is known.
fn result(view: &View) -> Option<(&str, Option<&str>)> {
    let result = view.results.last().filter(|_| view.street.is_none())?;
    let known = view.seats.iter().any(|seat| seat.shown.is_some());
    Some(
        result
            .rsplit_once(": ")
            .filter(|_| known)
            .map_or((result, None), |(winner, hand)| (winner, Some(hand))),
    )
}

/// What to do now, away from the screen.
fn prompt(cx: &Cx, standing_in: bool) -> Option<String> {
    let view = cx.view;
    if let Some(turn) = view.turn.as_ref().filter(|_| standing_in) {
        return Some(format!("You are acting for {}", cx.name(turn.player)));
    }
    let words = match (view.link, result(view)) {
        (Link::HostLost, _) => "Play is paused until it does",
        (Link::TakingOver | Link::Removed, _) => return None,
        (_, Some((_, Some(hand)))) => return Some(words::sentence(hand)),
        _ if view.role == Role::Practice => return None,
        (_, Some(_)) if view.champion.is_none() => &view.waiting,
        _ if view.showdown.as_ref().is_some_and(|pot| pot.claim_is_mine) => {
            "A rival or the host must agree"
        }
        _ => view
            .dealing
            .as_deref()
            .filter(|_| cx.env.preferences.aids.dealing_prompts)?,
    };
    Some(cx.names.abridge(words))
}
