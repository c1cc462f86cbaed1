//! What Help says of the game, on any screen.

use pokar_cards::{Card, evaluate, parse_cards};

use crate::words;

const RANKINGS: [(&str, &str); 9] = [
    ("9h8h7h6h5h", "Five in a row, one suit"),
    ("QsQhQdQc7s", "Four of one rank"),
    ("KsKdKc4h4s", "Three and a pair"),
    ("AdJd8d6d2d", "Five of one suit"),
    ("Tc9d8s7h6c", "Five in a row"),
    ("7s7h7dKc2s", "Three of one rank"),
    ("JhJc4s4dAh", "Two different pairs"),
    ("TsTdAc8h3s", "Two of one rank"),
    ("AsQd9c5h3d", "None of these"),
];

/// The stages of a hand, and what happens in each.
pub const COURSE: [(&str, &str); 5] = [
    (
        "Deal",
        "Tap Deal. The app posts the blinds, and the dealer gives everyone two real cards, face down.",
    ),
    (
        "Bet",
        "In turn, each player folds, matches the bet or raises it. With nothing to match, a player may check.",
    ),
    (
        "Flop, turn and river",
        "Three shared cards, then one, then one more, with a round of betting after each. The app says when to deal them.",
    ),
    (
        "Showdown",
        "Those still in turn their cards over. The best five of a player's seven cards win. Tap the winner, or enter the cards and the app decides.",
    ),
    (
        "Mistakes",
        "The arrow at the top takes back the last step, a payout included.",
    ),
];

/// Each gesture, and what it does.
pub const GESTURES: [(&str, &str); 6] = [
    ("Double-tap the table", "Check, or deal the next hand"),
    ("Swipe down the bare table", "Fold"),
    (
        "Push your chips to the middle",
        "Call, or bet the size picked",
    ),
    ("Hold or rub a stack", "Riffle the chips while you wait"),
    (
        "Tap a seat",
        "Rebuy, sit out and the like. At a showdown, pick the winner.",
    ),
    (
        "With the camera on",
        "Knock twice on the real table to check. Lay a hand on your stack, push it forward and let go, to call or bet.",
    ),
];

/// Each kind of hand, the best first: its name, what makes it, and an example.
pub fn rankings() -> [(String, &'static str, Vec<Card>); 9] {
    RANKINGS.map(|(cards, note)| {
        let cards = parse_cards(cards).unwrap_or_default();
        let kind = evaluate(cards.iter().copied().collect()).category();
        (words::sentence(&kind.to_string()), note, cards)
    })
}
