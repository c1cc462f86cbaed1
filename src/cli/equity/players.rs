//! The players of `pokar equity`: reading what each holds, and naming it.

use anyhow::{Context, bail, ensure};
use pokar_cards::{Card, Range, Variant, parse_cards};

/// How one player is named in the answer.
pub(super) struct Player {
    /// Their range or cards, as they could be typed again.
    pub(super) range: String,
    /// The same for a person to read.
    pub(super) label: String,
    /// The cards that they keep, if they throw one away.
    pub(super) keeps: Option<String>,
}

/// Reads each player's text with `read`, which is also told their number, from 1.
pub(super) fn read_all<T>(
    texts: &[String],
    mut read: impl FnMut(usize, &str) -> anyhow::Result<(T, Player)>,
) -> anyhow::Result<(Vec<T>, Vec<Player>)> {
    let numbered = (1..).zip(texts);
    let one = |(n, text): (usize, &String)| read(n, text).with_context(|| format!("player {n}"));
    numbered.map(one).collect()
}

pub(super) fn of_range(typed: &str, range: &Range) -> Player {
    let name = if typed.contains('%') {
        typed.split_whitespace().collect()
    } else {
        range.to_string()
    };
    Player {
        range: range.to_string(),
        label: match name.char_indices().nth(39) {
            Some((cut, _)) => format!("{}…", &name[..cut]),
            None => name,
        },
        keeps: None,
    }
}

/// Reads the known cards of a hand, in a game without ranges.
pub(super) fn read_cards(game: Variant, text: &str) -> anyhow::Result<(Vec<Card>, Player)> {
    let cards = match (parse_cards(text), text.parse::<Range>()) {
        (Ok(cards), _) => {
            ensure!(!cards.is_empty(), "give some cards, or `random`");
            cards
        }
        (_, Ok(range)) if range == Range::random() => Vec::new(),
        (_, Ok(_)) => bail!("ranges are for hold'em only: in {game}, give cards or `random`"),
        (Err(error), _) => return Err(error.into()),
    };
    let list = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<String>();
    let (range, kept) = (list(&cards), game.keeps(&cards));
    let keeps = (kept != cards).then(|| list(&kept));
    let (range, label) = match (cards.len(), &keeps) {
        (0, _) => ("random".into(), "random".into()),
        (_, Some(keeps)) => (range.clone(), format!("{range}, keeps {keeps}")),
        (known, _) if known < game.kept() => {
            let label = format!("{range} + {} random", game.dealt() - known);
            (range, label)
        }
        _ => (range.clone(), range),
    };
    Ok((
        cards,
        Player {
            range,
            label,
            keeps,
        },
    ))
}
