//! What Help says of the game, on any screen.

use pokar_cards::{Card, Variant, parse_cards};
use pokar_table::{Limit, Street, View, Wording};

use crate::listing::{Row, Section};
use crate::{ViewExt, Voice, words};

/// An example of each kind of hand, in the order of `Category`. Every game's deck has these cards.
const RANKINGS: [(&str, &str); 9] = [
    ("AsQd9c8h6d", "None of these"),
    ("TsTdAc8h6s", "Two of one rank"),
    ("JhJc6s6dAh", "Two different pairs"),
    ("7s7h7dKc9s", "Three of one rank"),
    ("Tc9d8s7h6c", "Five in a row"),
    ("AdJd9d7d6d", "Five of one suit"),
    ("KsKdKc8h8s", "Three and a pair"),
    ("QsQhQdQc7s", "Four of one rank"),
    ("Th9h8h7h6h", "Five in a row, one suit"),
];
const LOWS: [(&str, &str, &str); 2] = [
    ("Best low", "Straights do not spoil it", "5d4c3s2hAh"),
    ("Worst low", "Five ranks, eight or under", "8c7d6s5h4c"),
];
const BOMB_POT: &str = "Everyone pays the same in place of the blinds, and the betting begins on the \
    flop. With two boards, each wins half of the pot. The same player then deals again.";

/// The stages of a hand, and what happens in each.
pub const COURSE: [(&str, &str); 5] = [
    (
        "Deal",
        "Tap Deal. The app posts the blinds, and the dealer gives everyone their real cards, face down.",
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
        "Those still in turn their cards over. The best hand of five wins. Tap the winner, or enter the cards and the app decides.",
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

/// Each kind of hand in a game, the best first, and then any lows: its name, what makes it, and an
/// example.
pub fn rankings(variant: Variant) -> Vec<(String, &'static str, Vec<Card>)> {
    let highs = variant.categories().into_iter().rev().map(|kind| {
        let (cards, note) = RANKINGS[kind as usize];
        (kind.to_string(), note, cards)
    });
    let lows = LOWS.into_iter().filter(|_| variant.has_low());
    let rows = highs.chain(lows.map(|(name, note, cards)| (name.to_owned(), note, cards)));
    let row = |(name, note, cards)| (name, note, parse_cards(cards).unwrap_or_default());
    rows.map(row).collect()
}

fn of_variant(variant: Variant) -> Row {
    let rules = match variant {
        Variant::Omaha => "Four cards each. A hand is exactly two of them and three of the board.",
        Variant::Omaha5 => "Five cards each. A hand is exactly two of them and three of the board.",
        Variant::OmahaHiLo => {
            "Four cards each, of which exactly two play. Half of the pot goes to the best hand, and \
             half to the best low: five different ranks of eight or under, with the ace lowest. Each \
             half may use another two. With no low, the best hand takes it all."
        }
        Variant::ShortDeck => {
            "Hold'em without the twos to fives. A flush beats a full house, and A-6-7-8-9 is a straight."
        }
        Variant::Pineapple => {
            "Three cards each. After the first round of betting everyone throws one away, and the \
             rest is hold'em."
        }
        _ => "Two cards each. A hand is the best five of those and the board.",
    };
    Row::new(words::sentence(&variant.to_string()), rules, "")
}

fn of_limit(limit: Limit, fixed: impl FnOnce() -> String) -> Row {
    let rules = match limit {
        Limit::Pot => "The most that a player may raise by is the pot after their call.".to_owned(),
        Limit::Fixed => fixed(),
        _ => "A player may bet all their chips.".to_owned(),
    };
    Row::new(words::sentence(&limit.to_string()), rules, "")
}

/// The rules of the game in play, or between hands of the next.
pub fn rules(view: &View, voice: &Voice) -> Section {
    let kind = view.current_kind();
    let fixed = || {
        let size = |street| voice.chips(kind.terms().fixed_bet(view.blinds.big, street));
        let (small, big) = (size(Street::Flop), size(Street::Turn));
        let cap = view
            .settings
            .games
            .cap
            .map(|cap| words::count(cap.into(), "raise"));
        let cap = cap.map(|cap| format!(" A round has a bet and {cap} at most."));
        format!(
            "Each bet or raise is {small}, and from the turn {big}.{}",
            cap.unwrap_or_default()
        )
    };
    let rows = [
        of_variant(kind.game.variant),
        of_limit(kind.game.limit, fixed),
    ];
    let bomb = kind.bomb.map(|_| Row::new("Bomb pot", BOMB_POT, ""));
    Section::new(
        words::sentence(&kind.game.to_string()),
        rows.into_iter().chain(bomb),
    )
}

/// The rules of every game and limit.
pub fn games() -> [Section; 2] {
    let fixed = || "Each bet or raise is one big blind, and from the turn two.".to_owned();
    let variants = Variant::ALL.iter().copied().map(of_variant);
    let limits = Limit::ALL.iter().map(|&limit| of_limit(limit, fixed));
    [
        Section::new(
            "The games",
            variants.chain([Row::new("Bomb pot", BOMB_POT, "")]),
        ),
        Section::new("The limits", limits),
    ]
}

#[cfg(test)]
mod tests {
    use pokar_cards::CardSet;

    use super::*;

    #[test]
    fn each_example_is_what_it_is_called_and_beats_the_next() {
        for &variant in Variant::ALL {
            let examples = rankings(variant).into_iter().map(|(name, _, cards)| {
                let [hole, board]: [CardSet; 2] =
                    [&cards[..2], &cards[2..]].map(|part| part.iter().copied().collect());
                assert!(((hole | board) - variant.deck()).is_empty());
                (name, variant.high(hole, board), variant.low(hole, board))
            });
            let examples: Vec<_> = examples.collect();
            let (highs, lows) = examples.split_at(9);
            assert!(
                highs
                    .iter()
                    .all(|(name, high, _)| *name == high.category().to_string())
            );
            assert!(highs.is_sorted_by(|a, b| a.1 > b.1), "{variant}");
            assert!(lows.is_sorted_by(|a, b| a.2 > b.2 && b.2.is_some()));
        }
    }
}
