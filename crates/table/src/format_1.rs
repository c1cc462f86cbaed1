//! A table's settings with only the fields of journal format 1.
//!
//! Steps travel and are summed in an encoding that has no field names, so a new field would change
//! every old step. Settings that use none are therefore still stored in this shape.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Blinds, Cents, Chips, Settings, Tournament};

#[derive(Serialize, Deserialize)]
struct Stored {
    stack: Chips,
    blinds: Blinds,
    big_blind_ante: bool,
    buy_in: Option<Cents>,
    live_odds: bool,
    #[serde(default)]
    hints: bool,
    tournament: Option<StoredTournament>,
}

#[derive(Serialize, Deserialize)]
struct StoredTournament {
    levels: Vec<Blinds>,
    level_minutes: u32,
    payouts: Vec<u32>,
    rebuy_levels: u32,
}

impl From<&Settings> for Stored {
    fn from(settings: &Settings) -> Self {
        Self {
            stack: settings.stack,
            blinds: settings.blinds,
            big_blind_ante: settings.big_blind_ante,
            buy_in: settings.buy_in,
            live_odds: settings.live_odds,
            hints: settings.hints,
            tournament: settings.tournament.clone().map(|rules| StoredTournament {
                levels: rules.levels,
                level_minutes: rules.level_minutes,
                payouts: rules.payouts,
                rebuy_levels: rules.rebuy_levels,
            }),
        }
    }
}

impl From<Stored> for Settings {
    fn from(stored: Stored) -> Self {
        Self {
            stack: stored.stack,
            blinds: stored.blinds,
            big_blind_ante: stored.big_blind_ante,
            buy_in: stored.buy_in,
            live_odds: stored.live_odds,
            hints: stored.hints,
            tournament: stored.tournament.map(|rules| Tournament {
                levels: rules.levels,
                level_minutes: rules.level_minutes,
                payouts: rules.payouts,
                rebuy_levels: rules.rebuy_levels,
                breaks: None,
                add_on: None,
                bounty: None,
            }),
            ..Self::default()
        }
    }
}

/// Whether this shape loses nothing of these settings.
pub(crate) fn holds(settings: &Settings) -> bool {
    Settings::from(Stored::from(settings)) == *settings
}

pub(crate) fn serialize<S: Serializer>(settings: &Settings, out: S) -> Result<S::Ok, S::Error> {
    Stored::from(settings).serialize(out)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Box<Settings>, D::Error> {
    Ok(Box::new(Stored::deserialize(input)?.into()))
}
