//! Chooses which of the cards on the table to enter, and for whom.

use pokar_cards::{Card, CardSet};
use pokar_sight::{Lying, Watched, clusters};
use pokar_table::{Cards, Command, Mark};
use pokar_vision::glam::Vec2;

use super::{Brief, Seating};

/// Cards that are nearer the middle than the first of these, in cards' widths, are nobody's.
/// Up to the second they are nobody's if they point at it, as the beginning of a board does.
const MIDDLE: (f32, f32) = (1.3, 3.2);

#[derive(Default)]
pub(super) struct Dealer {
    deal: Option<Mark>,
    /// Each entry that the table has had in this hand, or was asked for. One that it no longer has
    /// was found wrong, and is not made again.
    tried: Vec<Command>,
    /// The open cards of this hand, and those of the last, which may not have been gathered in.
    open: CardSet,
    left_over: CardSet,
}

impl Dealer {
    pub(super) fn follow(&mut self, brief: &Brief) {
        if std::mem::replace(&mut self.deal, brief.deal) != brief.deal {
            self.tried.clear();
            self.left_over = self.open;
        }
        self.open = brief.open();
        // An undo that goes back beyond an entry was not meant for its cards.
        self.tried.retain(|entry| match entry {
            Command::Board { cards, .. } => cards.len() <= brief.board_due,
            _ => brief.is_showdown || !brief.is_in_play,
        });
        let boards = brief.boards.first().filter(|cards| !cards.is_empty());
        let shown =
            |seat: &super::brief::Seat| Some(Command::Show(seat.player, seat.shown.clone()?));
        let entries = boards
            .cloned()
            .map(|cards| Command::Board { run: 0, cards });
        for entry in entries
            .into_iter()
            .chain(brief.seats.iter().filter_map(shown))
        {
            if !self.tried.contains(&entry) {
                self.tried.push(entry);
            }
        }
    }

    pub(super) fn entry(
        &mut self,
        brief: &Brief,
        seen: &Watched,
        seating: &Seating,
    ) -> Option<Command> {
        if !seen.cards.is_empty() {
            let read = seen.cards.iter().filter_map(|lying| lying.card);
            self.left_over = read.filter(|&card| self.left_over.contains(card)).collect();
        }
        let entry = (self.board(brief, &seen.board)).or_else(|| self.hand(brief, seen, seating))?;
        self.tried.push(entry.clone());
        Some(entry)
    }

    fn board(&self, brief: &Brief, row: &[Card]) -> Option<Command> {
        let known = brief.short_board()?;
        let may_be_a_hand = known.is_empty()
            && row.len() == brief.hole_cards
            && brief.seats.iter().any(|seat| brief.awaits(seat));
        let added = added(known, row).filter(|_| row.len() <= brief.board_due && !may_be_a_hand)?;
        let cards = Cards([&known[..], &added].concat());
        let repeats = |entry: &Command| match entry {
            Command::Board { cards: tried, .. } => {
                tried.len() > known.len() && within(tried, &cards)
            }
            _ => false,
        };
        let is_new = !added.iter().any(|&card| self.open.contains(card))
            && !row.iter().all(|&card| self.left_over.contains(card));
        (is_new && !self.tried.iter().any(repeats)).then_some(Command::Board { run: 0, cards })
    }

    fn hand(&self, brief: &Brief, seen: &Watched, seating: &Seating) -> Option<Command> {
        let is_loose = |lying: &&Lying| {
            let is_placed = |card| self.open.contains(card) || seen.board.contains(&card);
            !lying.card.is_some_and(is_placed)
        };
        let loose: Vec<Lying> = seen.cards.iter().filter(is_loose).copied().collect();
        let mut hands = clusters(&loose)
            .into_iter()
            .filter(|hand| hand.len() == brief.hole_cards);
        hands.find_map(|hand| {
            let mut cards: Vec<Card> =
                hand.iter().map(|lying| lying.card).collect::<Option<_>>()?;
            let at = hand.iter().map(|lying| lying.at).sum::<Vec2>() / hand.len() as f32;
            let (one, other) = (hand.first()?, hand.last()?);
            cards.sort_by_key(|card| std::cmp::Reverse((card.rank(), card.suit())));
            let (out, along) = (at - seating.middle(), other.at - one.at);
            let points_in = out.dot(along).abs() > out.perp_dot(along).abs();
            let least = one.size.x * if points_in { MIDDLE.1 } else { MIDDLE.0 };
            let seat = &brief.seats[seating.seat_towards(at).filter(|_| out.length() > least)?];
            let repeats =
                |entry: &Command| matches!(entry, Command::Show(_, tried) if within(tried, &cards));
            let is_new = !cards.iter().all(|&card| self.left_over.contains(card));
            (brief.awaits(seat) && is_new && !self.tried.iter().any(repeats))
                .then_some(Command::Show(seat.player, Cards(cards)))
        })
    }
}

fn within(some: &[Card], all: &[Card]) -> bool {
    some.iter().all(|card| all.contains(card))
}

/// The cards by which a row has grown, at either end, from the `known` board. One of the rest may
/// be misread, since it has been put right.
fn added(known: &[Card], row: &[Card]) -> Option<Vec<Card>> {
    let count = row
        .len()
        .checked_sub(known.len())
        .filter(|&count| count > 0)?;
    if known.is_empty() {
        return Some(row.to_vec());
    }
    let (ahead, behind) = (row.split_at(known.len()), row.split_at(count));
    let misses = |part: &[Card]| part.iter().filter(|card| !known.contains(card)).count();
    match (misses(ahead.0), misses(behind.1)) {
        (here @ ..2, there) if here < there => Some(ahead.1.to_vec()),
        (there, here @ ..2) if here < there => Some(behind.0.iter().rev().copied().collect()),
        _ => None,
    }
}
