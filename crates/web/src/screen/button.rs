//! A button of the page, and what it asks before a command is sent.

use pokar_seat::offers::{self, FormAmount, Offer, Query};
use pokar_seat::words;
use pokar_table::{Chips, Command, Name, PlayerId, Unit};
use serde::Serialize;
use serde_json::{Value, json};

use super::Cx;

/// Stands in a command for the part that the player has yet to give. The amounts of a form have
/// their index after it.
const BLANK: &str = "?";

#[derive(Clone, Serialize)]
pub(crate) struct Button {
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
        unit: Unit,
        range: Option<[Chips; 2]>,
        /// The range has a slider, which stops at multiples of this.
        step: Option<Chips>,
        command: Value,
        /// What takes the place of `command` at the top of the range.
        top: Option<Box<Ask>>,
    },
    Name {
        query: Query,
        text: String,
        command: Value,
    },
    Form {
        query: Query,
        /// The label of the field for a name.
        name: Option<&'static str>,
        heading: &'static str,
        /// Each option, and its command. With no option to pick, there is one without a label.
        options: Vec<(Option<String>, Value)>,
        picked: usize,
        amounts: Vec<FormAmount>,
        unit: Unit,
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
    let mut value = json!(command);
    blank(&mut value, filler, BLANK);
    value
}

fn blank(value: &mut Value, filler: &Value, mark: &str) {
    match value {
        _ if value == filler => *value = mark.into(),
        Value::Array(parts) => parts.iter_mut().for_each(|part| blank(part, filler, mark)),
        Value::Object(parts) => parts
            .values_mut()
            .for_each(|part| blank(part, filler, mark)),
        _ => {}
    }
}

impl Ask {
    pub(super) fn send(command: &Command) -> Self {
        let command = json!(command);
        Self::Send { command }
    }

    fn of(cx: Cx, label: &str, ask: offers::Ask) -> Self {
        match ask {
            offers::Ask::Nothing(command) => Self::send(&command),
            offers::Ask::Confirm(query, command) => Self::Confirm {
                query,
                command: json!(command),
            },
            offers::Ask::Amount(query, amount) => Self::Amount {
                query,
                suggestion: amount.suggestion,
                unit: amount.unit.clone(),
                step: None,
                range: (amount.range.clone()).map(|range| range.into_inner().into()),
                command: template(&amount.command(Chips::MAX), &Chips::MAX.into()),
                top: None,
            },
            offers::Ask::Choice(question, options) => Self::Choice {
                title: label.to_owned(),
                lines: vec![question],
                buttons: Button::all_shown(cx, options),
            },
            offers::Ask::Name(player) => Self::Name {
                query: Query::new("New name", "", "Rename"),
                text: (cx.view.seat(player)).map_or(String::new(), |seat| seat.name.to_string()),
                command: json!(blank_name().map(|name| Command::Rename(player, name))),
            },
            offers::Ask::Form(query, form) => {
                let fillers: Vec<u64> = (0..form.amounts.len() as u64)
                    .map(|index| u64::MAX - index)
                    .collect();
                let option = |picked: usize| {
                    let mut command = json!(form.command(blank_name(), picked, &fillers));
                    for (index, &filler) in fillers.iter().enumerate() {
                        blank(&mut command, &filler.into(), &format!("{BLANK}{index}"));
                    }
                    (form.options.get(picked).cloned(), command)
                };
                Self::Form {
                    query,
                    name: form.name,
                    heading: form.heading,
                    options: (0..form.options.len().max(1)).map(option).collect(),
                    picked: form.picked,
                    amounts: form.amounts,
                    unit: form.unit,
                }
            }
            _ => Self::Refused {
                why: "The page cannot do that".to_owned(),
            },
        }
    }
}

fn blank_name() -> Option<Name> {
    BLANK.parse().ok()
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

    pub(crate) fn of(cx: Cx, offer: Offer) -> Self {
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

    pub(crate) fn picked(self, picked: bool) -> Self {
        Self { picked, ..self }
    }

    pub(super) fn until(self, until: Until) -> Self {
        let until = Some(until);
        Self { until, ..self }
    }
}
