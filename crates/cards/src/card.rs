//! One playing card, and how people write it.

use std::fmt;
use std::str::FromStr;

/// A card's rank, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// Every rank, from the two to the ace. `rank as usize` is its place here.
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [
            Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace,
        ]
    };

    /// The rank's letter or digit: `T` for the ten.
    pub const fn letter(self) -> char {
        b"23456789TJQKA"[self as usize] as char
    }

    pub(crate) const fn from_letter(letter: char) -> Option<Rank> {
        Some(match letter {
            '2'..='9' => Rank::ALL[letter as usize - '2' as usize],
            'T' | 't' => Rank::Ten,
            'J' | 'j' => Rank::Jack,
            'Q' | 'q' => Rank::Queen,
            'K' | 'k' => Rank::King,
            'A' | 'a' => Rank::Ace,
            _ => return None,
        })
    }

    /// The rank as a lower-case word: "queen".
    pub const fn name(self) -> &'static str {
        [
            "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack",
            "queen", "king", "ace",
        ][self as usize]
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A card's suit. No suit beats another; the order only sorts cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit. `suit as usize` is its place here.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// The suit's lower-case initial.
    pub const fn letter(self) -> char {
        b"cdhs"[self as usize] as char
    }

    pub(crate) const fn from_letter(letter: char) -> Option<Suit> {
        Some(match letter {
            'c' | 'C' | '♣' | '♧' => Suit::Clubs,
            'd' | 'D' | '♦' | '♢' => Suit::Diamonds,
            'h' | 'H' | '♥' | '♡' | '❤' => Suit::Hearts,
            's' | 'S' | '♠' | '♤' => Suit::Spades,
            _ => return None,
        })
    }

    /// The suit as a lower-case word: "hearts".
    pub const fn name(self) -> &'static str {
        ["clubs", "diamonds", "hearts", "spades"][self as usize]
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// One of the 52 cards. Cards sort by rank, then by suit.
///
/// ```
/// # use pokar_cards::Card;
/// assert_eq!("10♦".parse::<Card>()?.to_string(), "Td");
/// # Ok::<(), pokar_cards::ParseCardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of this rank and suit.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        Card(rank as u8 * 4 + suit as u8)
    }

    /// The card with this [`index`](Card::index), if it is below 52.
    pub const fn from_index(index: u8) -> Option<Card> {
        if index < 52 { Some(Card(index)) } else { None }
    }

    /// `4 * rank + suit`: 0 for `2c`, 1 for `2d`, 51 for `As`.
    #[inline]
    pub const fn index(self) -> u8 {
        self.0
    }

    /// The card's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.0 as usize / 4]
    }

    /// The card's suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.0 as usize % 4]
    }

    /// The whole deck, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Card> + ExactSizeIterator + Clone {
        (0..52).map(Card)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = [self.rank().letter() as u8, self.suit().letter() as u8];
        f.pad(std::str::from_utf8(&letters).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why some text is not a card or a list of cards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCardError {
    /// The text where a card should start, cut short.
    #[error(
        "{0:?} is not a card: write a rank (2 to 9, T, J, Q, K, A) and a suit (c, d, h, s), as in Td"
    )]
    NotACard(String),
    /// One card was wanted, and this many were given.
    #[error("expected one card, such as Td, but found {0}")]
    NotOneCard(usize),
}

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Card, ParseCardError> {
        match parse_cards(text)?[..] {
            [card] => Ok(card),
            ref cards => Err(ParseCardError::NotOneCard(cards.len())),
        }
    }
}

/// Reads cards in any letter case, run together or set apart by spaces or commas: `AhKd`,
/// `ah, 10 d`, `A♥ K♦`. A card that is written twice is returned twice.
pub fn parse_cards(text: &str) -> Result<Vec<Card>, ParseCardError> {
    let mut cards = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (card, after) = split_card(rest)
            .ok_or_else(|| ParseCardError::NotACard(rest.chars().take(2).collect()))?;
        cards.push(card);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(cards)
}

/// Spaces, and the invisible marks that come with pasted text and with suits typed as emoji.
pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}')
}

fn is_separator(letter: char) -> bool {
    is_blank(letter) || letter == ','
}

fn split_card(text: &str) -> Option<(Card, &str)> {
    let (rank, rest) = match text.strip_prefix("10") {
        Some(rest) => (Rank::Ten, rest),
        None => {
            let mut letters = text.chars();
            (Rank::from_letter(letters.next()?)?, letters.as_str())
        }
    };
    let mut letters = rest.trim_start_matches(is_blank).chars();
    let suit = Suit::from_letter(letters.next()?)?;
    Some((Card::new(rank, suit), letters.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_survives_its_text_and_its_index() {
        for card in Card::all() {
            assert_eq!(card.to_string().parse(), Ok(card));
            assert_eq!(Card::from_index(card.index()), Some(card));
            assert_eq!(Card::new(card.rank(), card.suit()), card);
        }
        assert_eq!(Card::from_index(52), None);
    }

    #[test]
    fn cards_are_read_as_people_type_them() {
        let plain = parse_cards("ThAs").unwrap();
        for typed in [
            "10h as",
            " tH,AS ",
            "10♥A♠",
            "T♥\u{fe0f} A♠\u{fe0f}",
            "10 h\ta s",
        ] {
            assert_eq!(parse_cards(typed).as_ref(), Ok(&plain), "{typed}");
        }
        assert_eq!(parse_cards("  "), Ok(vec![]));
    }

    #[test]
    fn a_typo_is_quoted() {
        assert_eq!(
            parse_cards("AhKx2c"),
            Err(ParseCardError::NotACard("Kx".into()))
        );
        assert_eq!(
            parse_cards("Ah1"),
            Err(ParseCardError::NotACard("1".into()))
        );
        assert_eq!("AhKh".parse::<Card>(), Err(ParseCardError::NotOneCard(2)));
        assert_eq!("".parse::<Card>(), Err(ParseCardError::NotOneCard(0)));
    }
}
