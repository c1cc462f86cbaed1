//! Lists of things to read, such as the results, in a form that any screen can draw.

use pokar_table::{Games, Night, View, Wording};
use serde::Serialize;

use crate::{Voice, games, words};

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

/// The table's settings, for a device that cannot change them.
pub fn stakes(view: &View) -> Section {
    let (settings, voice) = (&view.settings, Voice::at(view));
    let has_big_ante = settings.big_blind_ante && view.blinds.ante > 0;
    let ante = if has_big_ante {
        "The big blind pays the ante"
    } else {
        ""
    };
    let switch = |aid, on| Row::new(aid, "", if on { "On" } else { "Off" });
    let price = settings
        .buy_in
        .map_or("None".to_owned(), |price| voice.money(price));
    let rules = settings.tournament.as_ref();
    let games =
        (settings.games != Games::default()).then(|| words::sentence(&settings.games.tell(&voice)));
    let rows = [
        games.map(|games| Row::new("Games", games, "")),
        Some(Row::new("Starting stack", "", voice.chips(settings.stack))),
        Some(Row::new("Blinds", ante, voice.blinds(view.blinds))),
        (settings.smallest_chip).map(|chip| Row::new("Smallest chip", "", voice.chips(chip))),
        (!settings.in_money).then(|| Row::new("Buy-in", "", price)),
        (rules.and_then(|rules| rules.bounty))
            .map(|bounty| Row::new("Bounty", "It is part of the buy-in", voice.money(bounty))),
        (rules.and_then(|rules| rules.add_on)).map(|add_on| {
            Row::new(
                "Add-on",
                voice.stake(add_on.chips),
                voice.money(add_on.price),
            )
        }),
        Some(switch("Live odds", settings.live_odds)),
        Some(switch("Hints", settings.hints)),
        Some(switch("The camera deals", settings.camera_deals)),
    ];
    Section {
        after: Some("The host sets these."),
        ..Section::new("", rows.into_iter().flatten())
    }
}

/// The stakes in a line: "Blinds 1/2 · 100 chips for €20.00".
pub fn stakes_line(night: &Night) -> String {
    let (settings, voice) = (night.settings(), Voice::of_night(night));
    let game = match settings.tournament {
        Some(_) => "Tournament".to_owned(),
        None => format!("Blinds {}", voice.blinds(settings.blinds)),
    };
    let price = settings
        .buy_in
        .map(|price| format!(" for {}", voice.money(price)));
    let games =
        (settings.games != Games::default()).then(|| games::summary(&settings.games) + " · ");
    format!(
        "{}{game} · {}{}",
        games.unwrap_or_default(),
        voice.stake(settings.stack),
        price.unwrap_or_default()
    )
}
