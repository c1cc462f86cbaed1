//! A button of the page, and what it asks before a command is sent.

use pokar_seat::offers::{self, Offer, Query, naming};
use pokar_seat::words;
use pokar_table::{Chips, Command, PlayerId};
use serde::Serialize;
use serde_json::{Value, json};

use super::Cx;

/// Stands in a command for the part that the player has yet to give.
const BLANK: &str = "?";

#[derive(Clone, Serialize)]
pub(super) struct Button {
    pub(super) label: String,
    /// A second line under the label: an amount, or whom it is for.
    pub(super) detail: Option<String>,
    /// Its name for a screen reader, where the label and the detail would not do.
    pub(super) spoken: Option<String>,
    tone: Tone,
    /// The keyboard's keys for it, as `KeyboardEvent.key` has them in lower case.
    keys: &'static [&'static str],
    pub(super) picked: bool,
    until: Option<Until>,
    pub(super) ask: Ask,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Tone {
    Plain,
    Calm,
    Primary,
    Danger,
}

/// The field of the screen whose change closes a button's question.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Until {
    Moment,
    LastUndo,
}

#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Ask {
    Send {
        command: Value,
    },
    /// The host would say no.
    Refused {
        why: String,
    },
    Confirm {
        query: Query,
        command: Value,
    },
    Amount {
        query: Query,
        suggestion: Chips,
        range: Option<[Chips; 2]>,
        command: Value,
        /// What takes the place of `command` at the top of the range.
        top: Option<Box<Ask>>,
    },
    Name {
        query: Query,
        text: String,
        command: Value,
    },
    Choice {
        title: String,
        lines: Vec<String>,
        buttons: Vec<Button>,
    },
    Winners {
        title: String,
        amount: String,
        players: Vec<(PlayerId, String)>,
        picked: Vec<PlayerId>,
        command: Value,
    },
    /// Puts another button in the place of the raise.
    Size {
        raise: Box<Button>,
    },
    /// Opens one of the page's own sheets.
    Open {
        sheet: &'static str,
    },
}

/// A command as JSON, with a blank where it has `filler`.
pub(super) fn template(command: &Command, filler: &Value) -> Value {
    fn blank(value: &mut Value, filler: &Value) {
        match value {
            _ if value == filler => *value = BLANK.into(),
            Value::Array(parts) => parts.iter_mut().for_each(|part| blank(part, filler)),
            Value::Object(parts) => parts.values_mut().for_each(|part| blank(part, filler)),
            _ => {}
        }
    }
    let mut value = json!(command);
    blank(&mut value, filler);
    value
}

impl Ask {
    pub(super) fn send(command: &Command) -> Self {
        let command = json!(command);
        Self::Send { command }
    }

    fn of(cx: Cx, label: &str, ask: offers::Ask) -> Self {
        let unknown = || Self::Refused {
            why: "The page cannot do that".to_owned(),
        };
        match ask {
            offers::Ask::Nothing(command) => Self::send(&command),
            offers::Ask::Confirm(query, command) => Self::Confirm {
                query,
                command: json!(command),
            },
            offers::Ask::Amount(query, amount) => Self::Amount {
                query,
                suggestion: amount.suggestion,
                range: (amount.range.clone()).map(|range| range.into_inner().into()),
                command: template(&amount.command(Chips::MAX), &Chips::MAX.into()),
                top: None,
            },
            offers::Ask::Choice(question, options) => Self::Choice {
                title: label.to_owned(),
                lines: vec![question.to_owned()],
                buttons: Button::all_shown(cx, options),
            },
            offers::Ask::Name(player) => {
                let seat = player.and_then(|player| cx.view.seat(player));
                let (field, verb) =
                    seat.map_or(("New player's name", "Seat"), |_| ("New name", "Rename"));
                BLANK.parse().map_or_else(
                    |_| unknown(),
                    |name| Self::Name {
                        query: Query::new(field, "", verb),
                        text: seat.map_or(String::new(), |seat| seat.name.to_string()),
                        command: json!(naming(player, name)),
                    },
                )
            }
            _ => unknown(),
        }
    }
}

impl Button {
    pub(super) fn new(label: impl Into<String>, ask: Ask) -> Self {
        Self {
            label: label.into(),
            detail: None,
            spoken: None,
            tone: Tone::Plain,
            keys: &[],
            picked: false,
            until: None,
            ask,
        }
    }

    pub(super) fn of(cx: Cx, offer: Offer) -> Self {
        let ask = match offer.refusal {
            Some(refusal) => Ask::Refused {
                why: words::sentence(&refusal.to_string()),
            },
            None => Ask::of(cx, &offer.label, offer.ask),
        };
        Self::new(offer.label, ask).tone(if offer.is_grave {
            Tone::Danger
        } else {
            Tone::Plain
        })
    }

    /// A button for each offer that deserves one.
    pub(super) fn all_shown(cx: Cx, offers: Vec<Offer>) -> Vec<Self> {
        let shown = offers.into_iter().filter(Offer::is_shown);
        shown.map(|offer| Self::of(cx, offer)).collect()
    }

    pub(super) fn detail(self, detail: impl Into<Option<String>>) -> Self {
        let detail = detail.into();
        Self { detail, ..self }
    }

    pub(super) fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(super) fn keys(self, keys: &'static [&'static str]) -> Self {
        Self { keys, ..self }
    }

    pub(super) fn picked(self, picked: bool) -> Self {
        Self { picked, ..self }
    }

    pub(super) fn until(self, until: Until) -> Self {
        let until = Some(until);
        Self { until, ..self }
    }
}
