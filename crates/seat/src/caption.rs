//! What the label above a pile of chips, or beside real cards, says.

use pokar_scene::{Card, Seat, Status, Subject, Table};
use serde::Serialize;

use crate::words;

/// The words of one label.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Caption {
    /// Which of several pots it is, in a line above the count: "Side pot 1".
    pub title: Option<String>,
    /// The exact amount: "Pot 12,345". For cards, it is their faces or their hand's name.
    pub count: String,
    /// The same where there is less room: "Pot 12.3k".
    pub compact: String,
    /// The count says that a player is all-in, and gives no amount.
    pub is_all_in: bool,
    /// A seat's note, or else why it is not in the hand. Under a hand's name, its chances.
    pub remark: Option<String>,
}

impl Caption {
    /// The label that gives `chips` for `subject`.
    pub fn of(table: &Table, subject: Subject, chips: u64) -> Self {
        Self::of_cards(table, subject).unwrap_or_else(|| Self::of_chips(table, subject, chips))
    }

    fn of_cards(table: &Table, subject: Subject) -> Option<Self> {
        let letters = |card: &Card| (card.rank, card.suit);
        let (count, remark) = match subject {
            Subject::Board => {
                let boards = [&table.board].into_iter().chain(&table.second_board);
                let written =
                    boards.map(|board| words::signed(board.iter().flatten().map(letters)));
                (written.collect::<Vec<_>>().join(" / "), None)
            }
            Subject::Cards(seat) => (
                words::signed(table.seats.get(seat)?.cards.iter().map(letters)),
                None,
            ),
            Subject::Hidden(_) => ("Your cards".to_owned(), None),
            Subject::Hand(seat) => {
                let seat = table.seats.get(seat)?;
                let mut lines = seat.hand.iter().chain(&seat.chances).cloned();
                (lines.next()?, lines.next())
            }
            _ => return None,
        };
        Some(Self {
            compact: count.clone(),
            count,
            remark,
            ..Self::default()
        })
    }

    fn of_chips(table: &Table, subject: Subject, chips: u64) -> Self {
        let title = match subject {
            Subject::Pot(0) if table.pots.len() > 1 => Some("Main pot".to_owned()),
            Subject::Pot(side @ 1..) => Some(format!("Side pot {side}")),
            _ => None,
        };
        let (prefix, seat) = match subject {
            Subject::Seat(seat) => ("", table.seats.get(seat)),
            Subject::Pot(_) if title.is_none() => ("Pot ", None),
            _ => ("", None),
        };
        let is_all_in = chips == 0 && seat.is_some_and(|seat| seat.status == Status::AllIn);
        let write = |amount: String| match is_all_in {
            true => "All in".to_owned(),
            false => format!("{prefix}{amount}"),
        };
        Self {
            title,
            count: write(table.unit.write(chips)),
            compact: write(table.unit.compact(chips)),
            is_all_in,
            remark: seat.and_then(remark),
        }
    }

    /// The title and the count in one line: "Side pot 1: 300".
    pub fn line(&self) -> String {
        match &self.title {
            Some(title) => format!("{title}: {}", self.count),
            None => self.count.clone(),
        }
    }
}

fn remark(seat: &Seat) -> Option<String> {
    let idle = match seat.status {
        Status::Folded => Some("folded"),
        Status::Out => Some("out"),
        Status::Playing | Status::AllIn => None,
    };
    seat.note.clone().or(idle.map(String::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn side_pots_are_numbered_from_one() {
        let lines = |pots: &[u64]| -> Vec<String> {
            let table = Table {
                pots: pots.to_vec(),
                ..Table::default()
            };
            let line = |(pot, &chips)| Caption::of(&table, Subject::Pot(pot), chips).line();
            pots.iter().enumerate().map(line).collect()
        };
        assert_eq!(lines(&[1200]), ["Pot 1,200"]);
        let several = ["Main pot: 90", "Side pot 1: 40", "Side pot 2: 5"];
        assert_eq!(lines(&[90, 40, 5]), several);
    }

    #[test]
    fn real_cards_are_written_out_and_their_hand_is_named() {
        let card = |rank, suit| Card { rank, suit };
        let mut table = Table {
            board: vec![Some(card('Q', 'c')), Some(card('T', 'h')), None],
            seats: vec![Seat {
                cards: vec![card('K', 's'), card('K', 'd')],
                hand: Some("Pair of kings".to_owned()),
                chances: Some("62%".to_owned()),
                ..Seat::default()
            }],
            ..Table::default()
        };
        let line = |subject| Caption::of(&table, subject, 0).line();
        let subjects = [
            Subject::Board,
            Subject::Cards(0),
            Subject::Hidden(0),
            Subject::Hand(0),
        ];
        assert_eq!(
            subjects.map(line),
            ["Q♣ 10♥", "K♠ K♦", "Your cards", "Pair of kings"]
        );
        assert_eq!(
            Caption::of(&table, Subject::Hand(0), 0).remark.unwrap(),
            "62%"
        );
        table.seats[0].hand = None;
        let caption = Caption::of(&table, Subject::Hand(0), 0);
        assert_eq!((caption.count.as_str(), caption.remark), ("62%", None));
    }
}
