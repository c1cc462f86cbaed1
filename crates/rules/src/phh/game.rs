//! The codes of games, and the fields that hold a hand's terms.
//!
//! A code is a letter for the limit and then one for the cards. The standard lists five that we
//! play, and the rest are formed in the same way, so that other readers refuse them by name.

use pokar_cards::Variant;

use super::HandError;
use super::error::excerpt;
use crate::{GameType, Limit};

/// A user-defined field: the number of boards of a bomb pot.
pub(super) const BOMB_FIELD: &str = "_pokar_bomb_pot_boards";
/// A user-defined field: the most raises in a fixed-limit round, or 0 for any number.
pub(super) const CAP_FIELD: &str = "_pokar_raise_cap";
/// A user-defined field: a small blind that nobody posted, for counting the pot.
pub(super) const DEAD_BLIND_FIELD: &str = "_pokar_dead_blind";

const LIMITS: [(&str, Limit); 3] = [("N", Limit::No), ("P", Limit::Pot), ("F", Limit::Fixed)];
const VARIANTS: [(&str, Variant); 6] = [
    ("T", Variant::Holdem),
    ("O", Variant::Omaha),
    ("O5", Variant::Omaha5),
    ("O/8", Variant::OmahaHiLo),
    ("S", Variant::ShortDeck),
    ("P", Variant::Pineapple),
];
const OTHER_GAMES: [(&str, &str); 6] = [
    ("F7S", "seven-card stud"),
    ("F7S/8", "seven-card stud high-low"),
    ("FR", "razz"),
    ("N2L1D", "deuce-to-seven single draw"),
    ("F2L3D", "deuce-to-seven triple draw"),
    ("FB", "badugi"),
];

fn code_in<T: PartialEq>(codes: &[(&'static str, T)], meant: T) -> &'static str {
    let found = codes.iter().find(|entry| entry.1 == meant);
    found.map_or("?", |entry| entry.0)
}

fn meaning<T: Copy>(codes: &[(&str, T)], code: &str) -> Option<T> {
    let found = codes
        .iter()
        .find(|entry| entry.0.eq_ignore_ascii_case(code));
    found.map(|entry| entry.1)
}

pub(super) fn code(game: GameType) -> String {
    [
        code_in(&LIMITS, game.limit),
        code_in(&VARIANTS, game.variant),
    ]
    .concat()
}

pub(super) fn read(code: &str) -> Result<GameType, HandError> {
    let (limit, variant) = code.split_at_checked(1).unwrap_or_default();
    if let Some((variant, limit)) = meaning(&VARIANTS, variant).zip(meaning(&LIMITS, limit)) {
        return Ok(GameType::new(variant, limit));
    }
    Err(HandError::Variant(match meaning(&OTHER_GAMES, code) {
        Some(game) => format!("{game} ('{}')", code.to_uppercase()),
        None => format!("of the unknown variant '{}'", excerpt(code)),
    }))
}
