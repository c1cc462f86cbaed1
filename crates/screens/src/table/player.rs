//! All that can be done for one player: chips, sitting out, seating and leaving.

use egui::Ui;
use pokar_seat::{amount, words};
use pokar_table::{Chips, Command, MAX_SEATS, PlayerId, Role, Seat, View};

use super::confirm::{Confirm, Deed};
use super::player_rows::{describe, name_row};
use super::{Cx, Overlay};
use crate::scene;
use crate::theme::TOUCH;
use crate::widgets::{AmountPrompt, Answer, Button, Sheet, Tone, cells, is_wide, text};

/// What a button in a player's sheet does.
enum Choice {
    Send(Command),
    Rebuy,
    Correct,
    Leave,
    /// Asks something more, in the same sheet.
    Ask(Question),
    Give(PlayerId),
}

#[derive(Clone, Default)]
enum Question {
    #[default]
    What,
    Chair,
    Device,
    Receiver,
    Name(String),
}

pub(super) struct PlayerSheet {
    player: PlayerId,
    question: Question,
}

impl PlayerSheet {
    pub(super) fn new(player: PlayerId) -> Self {
        Self {
            player,
            question: Question::default(),
        }
    }

    fn contents(&mut self, ui: &mut Ui, cx: &mut Cx, seat: &Seat) -> Option<Choice> {
        let view = cx.view;
        let (hint, choices) = match &mut self.question {
            Question::What => (
                format!(
                    "{} · {}",
                    words::count(seat.stack, "chip"),
                    describe(view, seat)
                ),
                actions(view, seat),
            ),
            Question::Chair => (
                "Which seat? They count clockwise, and taking a player's seat swaps the two."
                    .to_owned(),
                chairs(cx, seat),
            ),
            Question::Device => (
                "Which device plays this seat?".to_owned(),
                devices(cx, seat),
            ),
            Question::Receiver => {
                let others = scene::seated(view).filter(|other| other.id != seat.id);
                (
                    "Who gets the chips?".to_owned(),
                    others
                        .map(|other| (cx.names.of(&other.name), Choice::Give(other.id)))
                        .collect(),
                )
            }
            Question::Name(typed) => {
                let name = name_row(ui, cx, typed, "New name", "Rename")?;
                return Some(Choice::Send(Command::Rename(seat.id, name)));
            }
        };
        text::hint(ui, &hint);
        let places = cells(ui, choices.len(), if is_wide(ui) { 3 } else { 2 }, TOUCH);
        let mut chosen = None;
        for ((label, choice), rect) in choices.into_iter().zip(places) {
            let tone = if matches!(choice, Choice::Leave) {
                Tone::Danger
            } else {
                Tone::Plain
            };
            if Button::new(&label)
                .tone(tone)
                .enabled(cx.armed)
                .fired(ui, rect)
            {
                chosen = Some(choice);
            }
        }
        if matches!(self.question, Question::What)
            && view.street.is_some()
            && (seat.mine || view.is_host())
        {
            text::hint(ui, "Seats and stacks can be changed between hands.");
        }
        chosen
    }
}

impl Overlay for PlayerSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let Some(seat) = cx.view.seat(self.player) else {
            return true;
        };
        let (choice, dismissed) = Sheet::new(seat.name.as_str())
            .wide()
            .show(ui, |ui| self.contents(ui, cx, seat));
        let (player, name) = (seat.id, cx.names.of(&seat.name));
        match choice {
            None => return dismissed,
            // A new sheet, so that its buttons wait a moment like any others.
            Some(Choice::Ask(question)) => cx.open(Self { player, question }),
            Some(Choice::Send(command)) => cx.send(command),
            Some(Choice::Rebuy) => rebuy(cx, player),
            Some(Choice::Correct) => {
                let prompt =
                    AmountPrompt::new(format!("Correct {name}'s stack"), "Set to", seat.stack);
                let hint = "For a miscount or a part cashed out. It is logged, and counts as bought or sold, not as won or lost.";
                cx.open(Amount::new(prompt.hint(hint), move |chips| {
                    Command::Correct(player, chips)
                }));
            }
            Some(Choice::Give(to)) => {
                let prompt = AmountPrompt::new(format!("{name} to {}", cx.name(to)), "Give", 0)
                    .range(1..=seat.stack);
                let hint = "For a pot that went to the wrong player. It changes both results.";
                cx.open(Amount::new(prompt.hint(hint), move |chips| {
                    Command::Transfer {
                        from: player,
                        to,
                        chips,
                    }
                }));
            }
            Some(Choice::Leave) => {
                let confirm = Confirm::new(
                    cx.view,
                    format!("{name} leaves?"),
                    "Leave",
                    Deed::Send(Command::Leave(player)),
                );
                cx.open(confirm.body(match cx.view.settings.tournament {
                    Some(_) => "Their chips go out of play, and they take the lowest place still open.",
                    None => "They cash out, and their result stays in the ledger. They can come back later.",
                }));
            }
        }
        true
    }
}

/// What this device may do for a player now.
fn actions(view: &View, seat: &Seat) -> Vec<(String, Choice)> {
    if !seat.mine && !view.is_host() {
        return Vec::new();
    }
    let (id, host, between) = (seat.id, view.is_host(), view.street.is_none());
    let (seated, playing) = (
        seat.chair.is_some(),
        seat.chair.is_some() && seat.place.is_none(),
    );
    let cash = view.settings.tournament.is_none();
    let away = if seated {
        seat.sitting_out || seat.leaving
    } else {
        cash
    };
    let straddle = seat.can_straddle.map_or(String::new(), |cost| {
        format!("Straddle {}", amount::chips(cost))
    });
    let send = Choice::Send;
    let all = [
        (
            seat.can_rebuy,
            if seat.stack == 0 { "Rebuy" } else { "Top up" },
            Choice::Rebuy,
        ),
        (
            away,
            if seated { "Sit in" } else { "Come back" },
            send(Command::SitIn(id)),
        ),
        (playing && !away, "Sit out", send(Command::SitOut(id))),
        (
            playing && !away && seat.owes_blind && !seat.posting,
            "Post to play",
            send(Command::Post(id, true)),
        ),
        (
            seated && seat.owes_blind && seat.posting,
            "Wait for the blind",
            send(Command::Post(id, false)),
        ),
        (
            seat.can_straddle.is_some() && !seat.straddling,
            &straddle,
            send(Command::Straddle(id, true)),
        ),
        (
            seated && between && seat.straddling,
            "No straddle",
            send(Command::Straddle(id, false)),
        ),
        (
            seated && between && (host || cash),
            "Change seat",
            Choice::Ask(Question::Chair),
        ),
        (
            host && between && playing && !away && seat.stack > 0 && !seat.button,
            "Give the button",
            send(Command::Button(id)),
        ),
        (
            host && between && playing,
            "Correct the stack",
            Choice::Correct,
        ),
        (
            between && seated && seat.stack > 0 && (host || cash),
            "Give chips",
            Choice::Ask(Question::Receiver),
        ),
        (
            view.role == Role::Host && view.devices.len() > 1,
            "Move to a device",
            Choice::Ask(Question::Device),
        ),
        (
            true,
            "Rename",
            Choice::Ask(Question::Name(seat.name.to_string())),
        ),
        (seated && !seat.leaving, "Leave the table", Choice::Leave),
    ];
    all.into_iter()
        .filter(|(offered, ..)| *offered)
        .map(|(_, label, choice)| (label.to_owned(), choice))
        .collect()
}

fn chairs(cx: &Cx, seat: &Seat) -> Vec<(String, Choice)> {
    let view = cx.view;
    let offer = |chair: usize| {
        let label = match view.seats.iter().find(|other| other.chair == Some(chair)) {
            None => format!("{}: free", chair + 1),
            Some(other) if other.id != seat.id && (other.mine || view.is_host()) => {
                format!("{}: {}", chair + 1, cx.names.of(&other.name))
            }
            Some(_) => return None,
        };
        Some((label, Choice::Send(Command::Reseat(seat.id, chair))))
    };
    (0..MAX_SEATS).filter_map(offer).collect()
}

fn devices(cx: &Cx, seat: &Seat) -> Vec<(String, Choice)> {
    let view = cx.view;
    let others = view
        .devices
        .iter()
        .filter(|device| device.id != seat.device);
    let label = |device: &pokar_table::Device| match device.mine {
        true => "This device".to_owned(),
        false => cx.names.abridge(&device.label),
    };
    others
        .map(|device| {
            (
                label(device),
                Choice::Send(Command::MoveSeat(seat.id, device.id)),
            )
        })
        .collect()
}

/// Asks how many chips to buy, or in a tournament, whether to buy the one stack on offer.
pub(super) fn rebuy(cx: &mut Cx, player: PlayerId) {
    let (settings, name) = (&cx.view.settings, cx.name(player));
    let price = settings.buy_in.map_or(String::new(), |price| {
        format!(", for {}", amount::price(price))
    });
    let stack = format!(
        "A starting stack is {}{price}.",
        words::count(settings.stack, "chip")
    );
    if settings.tournament.is_some() {
        let deed = Deed::Send(Command::Rebuy(player, settings.stack));
        return cx
            .open(Confirm::new(cx.view, format!("{name} rebuys?"), "Rebuy", deed).body(stack));
    }
    let held = cx
        .view
        .seat(player)
        .map_or(0, |seat| seat.stack + seat.queued);
    let missing = Some(settings.stack.saturating_sub(held)).filter(|&missing| missing > 0);
    let wait = if cx.view.street.is_some() {
        " The chips come when this hand ends."
    } else {
        ""
    };
    let prompt = AmountPrompt::new(
        format!("Chips for {name}"),
        "Buy",
        missing.unwrap_or(settings.stack),
    );
    cx.open(Amount::new(prompt.hint(stack + wait), move |chips| {
        Command::Rebuy(player, chips)
    }));
}

/// The keypad, for a command that needs an amount.
struct Amount<F> {
    prompt: AmountPrompt,
    command: F,
}

impl<F: Fn(Chips) -> Command> Amount<F> {
    fn new(prompt: AmountPrompt, command: F) -> Self {
        Self { prompt, command }
    }
}

impl<F: Fn(Chips) -> Command> Overlay for Amount<F> {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        match self.prompt.show(ui, cx.armed) {
            Answer::Open => return false,
            Answer::Cancelled => {}
            Answer::Given(chips) => cx.send((self.command)(chips)),
        }
        true
    }
}
