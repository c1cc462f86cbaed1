//! What the games are called on a screen, and which one a table is at.

use pokar_cards::Variant;
use pokar_table::{Games, HandKind, HandRecord, Rotation, View, Wording};

use crate::{ViewExt, Voice, words};

/// A game's name on a narrow button.
pub fn short_name(variant: Variant) -> String {
    match variant {
        Variant::Omaha5 => "Omaha 5".to_owned(),
        Variant::OmahaHiLo => "Hi-lo".to_owned(),
        other => words::sentence(&other.to_string()),
    }
}

/// A table's games in a few words, for a row of its settings.
pub fn summary(games: &Games) -> String {
    match (&games.list[..], games.rotation) {
        ([only], _) => words::sentence(&only.to_string()),
        (list, Some(_)) => format!("Rotation of {}", list.len()),
        (list, None) => format!("Dealer's choice of {}", list.len()),
    }
}

/// How long each game of a rotation lasts, for such a row.
pub fn stint(rotation: Rotation) -> String {
    words::sentence(&rotation.to_string())
}

/// The game in play, or between hands the next: the fullest wording first. A table that plays
/// nothing but no-limit hold'em has none.
pub fn banner(view: &View, voice: &Voice) -> Vec<String> {
    let (games, kind) = (&view.settings.games, view.current_kind());
    if kind == HandKind::default() && *games == Games::default() {
        return Vec::new();
    }
    let names = match view.street {
        None if games.is_dealers_choice() => ["Dealer's choice", "Choice"].map(String::from),
        _ => [
            words::sentence(&kind.game.to_string()),
            short_name(kind.game.variant),
        ],
    };
    let is_new_game = kind.game != view.kind.game && !games.is_dealers_choice();
    let next = match view.street {
        None if view.hand > 0 && (is_new_game || kind.bomb.is_some()) => "Next: ",
        _ => "",
    };
    let bombs = kind.bomb.map(|bomb| {
        let boards = ["", ", two boards"][usize::from(bomb.has_two_boards)];
        let full = format!(" · Bomb pot of {}{boards}", voice.chips(bomb.chips));
        [full, " · Bomb pot".to_owned()]
    });
    let ([long, short], [full, brief]) = (names, bombs.unwrap_or_default());
    let mut wordings = vec![
        format!("{next}{long}{full}"),
        format!("{next}{long}{brief}"),
        format!("{next}{short}{brief}"),
    ];
    wordings.dedup();
    wordings
}

/// A finished hand's title: "Hand 3", or "Hand 3 · Pot-limit Omaha".
pub fn hand_title(record: &HandRecord) -> String {
    let HandKind { game, bomb, .. } = record.kind;
    let game = (game != Default::default()).then(|| words::sentence(&game.to_string()));
    let parts = [
        Some(format!("Hand {}", record.number)),
        game,
        bomb.map(|_| "Bomb pot".to_owned()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" · ")
}

/// The same for a narrow place: "Hand 3 · Omaha".
pub fn short_hand_title(record: &HandRecord) -> String {
    match record.kind.game.variant {
        Variant::Holdem => format!("Hand {}", record.number),
        other => format!("Hand {} · {}", record.number, short_name(other)),
    }
}
