//! Lists of things to read, such as the results, in a form that any screen can draw.

use pokar_table::{Payment, Settlement, Standing, View};
use serde::Serialize;

use crate::{Voice, amount, words};

/// How a row's value is set off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Tint {
    /// It is not.
    #[default]
    Plain,
    /// Something won.
    Gain,
    /// Something lost.
    Loss,
    /// Neither won nor lost.
    Even,
    /// What to look at first.
    Notable,
}

/// One line of a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// What it is about.
    pub title: String,
    /// Smaller words under the title.
    pub note: String,
    /// What stands at the end.
    pub value: String,
    /// The look of `value`.
    pub tint: Tint,
}

impl Row {
    /// A row with a plain value. The note and the value may be empty.
    pub fn new(
        title: impl Into<String>,
        note: impl Into<String>,
        value: impl Into<String>,
    ) -> Self {
        Self {
            title: title.into(),
            note: note.into(),
            value: value.into(),
            tint: Tint::Plain,
        }
    }

    pub(crate) fn tinted(self, tint: Tint) -> Self {
        Self { tint, ..self }
    }
}

/// A list, with the words around it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Section {
    /// It may be empty.
    pub heading: String,
    /// What to know before reading the rows.
    pub before: Option<&'static str>,
    /// The list.
    pub rows: Vec<Row>,
    /// What to know after.
    pub after: Option<&'static str>,
}

impl Section {
    /// Rows under a heading.
    pub fn new(heading: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self {
            heading: heading.into(),
            rows: rows.into_iter().collect(),
            ..Self::default()
        }
    }
}

/// Who won what.
pub fn results(settlement: &Settlement) -> Section {
    let heading = if settlement.in_money {
        "Results"
    } else {
        "Results, in chips"
    };
    let standings = settlement.standings.iter();
    Section::new(
        heading,
        standings.map(|standing| result(settlement, standing)),
    )
}

fn result(settlement: &Settlement, standing: &Standing) -> Row {
    let minus = if standing.bought < 0 { "−" } else { "" };
    let bought = amount::chips(standing.bought.unsigned_abs());
    let mut facts = vec![format!("Bought {minus}{bought}")];
    facts.push(match standing.place {
        Some(place) => format!("finished {}", words::ordinal(place)),
        None => format!("has {}", amount::chips(standing.stack)),
    });
    let prize = standing.prize.filter(|&prize| prize > 0);
    facts.extend(prize.map(|prize| format!("prize {}", size(settlement, prize))));
    let (sign, tint) = match standing.result {
        ..0 => ("−", Tint::Loss),
        0 => ("", Tint::Even),
        1.. => ("+", Tint::Gain),
    };
    let result = format!("{sign}{}", size(settlement, standing.result));
    Row::new(standing.name.as_str(), facts.join(" · "), result).tinted(tint)
}

/// Who pays whom.
pub fn payments(settlement: &Settlement) -> Section {
    let voice = Voice::brief(settlement.standings.iter().map(|standing| &standing.name));
    let row = |payment: &Payment| {
        let who = format!("{} pays {}", voice.of(&payment.from), voice.of(&payment.to));
        Row::new(who, "", size(settlement, payment.amount)).tinted(Tint::Notable)
    };
    Section {
        before: settlement.provisional.then_some(
            "The tournament is not over, so the open prizes are shared by each player's chance of winning them.",
        ),
        after: Some(match settlement.payments.is_empty() {
            true => "Nobody owes anything.",
            false => "These are the fewest payments that do it. The app moves no money.",
        }),
        ..Section::new("To settle up", settlement.payments.iter().map(row))
    }
}

/// The payments, to paste into a message.
pub fn payments_text(settlement: &Settlement) -> String {
    let line =
        |Payment {
             from, to, amount, ..
         }: &Payment| { format!("{from} pays {to} {}\n", size(settlement, *amount)) };
    settlement.payments.iter().map(line).collect()
}

/// The size of an amount, in the settlement's unit.
fn size(settlement: &Settlement, amount: i64) -> String {
    let write = if settlement.in_money {
        amount::money
    } else {
        amount::chips
    };
    write(amount.unsigned_abs())
}

/// The table's settings, for a device that cannot change them.
pub fn stakes(view: &View) -> Section {
    let settings = &view.settings;
    let has_big_ante = settings.big_blind_ante && view.blinds.ante > 0;
    let ante = if has_big_ante {
        "The big blind pays the ante"
    } else {
        ""
    };
    let switch = |aid, on| Row::new(aid, "", if on { "On" } else { "Off" });
    let rows = [
        Row::new("Starting stack", "", amount::chips(settings.stack)),
        Row::new("Blinds", ante, amount::blinds(view.blinds, amount::chips)),
        Row::new(
            "Buy-in",
            "",
            settings.buy_in.map_or("None".to_owned(), amount::price),
        ),
        switch("Live odds", settings.live_odds),
        switch("Hints", settings.hints),
    ];
    Section {
        after: Some("The host sets these."),
        ..Section::new("", rows)
    }
}
