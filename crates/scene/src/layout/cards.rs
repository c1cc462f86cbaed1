//! How large a game's cards are drawn, and the room that they take.

use glam::Vec2;

use super::{CARD, CARD_PITCH};
use crate::Table;

/// How many cards the table must find room for. The more there are, the smaller each is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CardRoom {
    /// Those of a hand beyond two.
    extra_cards: usize,
    has_two_boards: bool,
}

impl CardRoom {
    pub(crate) fn of(table: &Table) -> Self {
        Self {
            extra_cards: table.hole_cards.clamp(2, 5) - 2,
            has_two_boards: table.second_board.is_some(),
        }
    }

    /// The size of a hole card, as a share of the usual.
    pub(crate) fn hole_scale(self) -> f32 {
        [1.0, 0.85, 0.74, 0.66][self.extra_cards]
    }

    /// Half the width and length of a hand.
    pub(crate) fn hand(self) -> Vec2 {
        CARD * self.hole_scale() * Vec2::new(2.0 + self.extra_cards as f32, 1.0)
    }

    /// The size of a board card, likewise.
    pub(crate) fn board_scale(self) -> f32 {
        if self.has_two_boards { 0.82 } else { 1.0 }
    }

    /// Where a board's card lies, from the middle of all of them. The first board is the further.
    pub(crate) fn board_spot(self, board: usize, index: usize) -> Vec2 {
        let apart = f32::from(self.has_two_boards) * (CARD.y + 0.15);
        let spot = Vec2::new(
            (index as f32 - 2.0) * CARD_PITCH,
            apart * (1.0 - 2.0 * board as f32),
        );
        spot * self.board_scale()
    }

    /// Half the width and length of the board, or of both.
    pub(crate) fn boards(self) -> Vec2 {
        self.board_spot(0, 4) + CARD * self.board_scale()
    }
}
