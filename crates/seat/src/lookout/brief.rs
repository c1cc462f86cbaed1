//! What a lookout needs to know of the game.

use pokar_cards::CardSet;
use pokar_table::{Cards, Chips, Command, Fact, Link, Mark, PlayerId, Status, View};
use serde::{Deserialize, Serialize};

use crate::{ViewExt, Voice};

/// The cards that the table has and lacks, and the turn that a hand may play. None of it is secret.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Brief {
    pub(super) deal: Option<Mark>,
    pub(super) is_in_play: bool,
    pub(super) is_showdown: bool,
    /// The camera deals.
    pub(super) deals: bool,
    pub(super) boards: Vec<Cards>,
    /// How many board cards have been dealt, or are to be now.
    pub(super) board_due: usize,
    /// How many cards a player shows.
    pub(super) hole_cards: usize,
    /// Those who are [seated](ViewExt::seated).
    pub(super) seats: Vec<Seat>,
    pub(super) turn: Option<Turn>,
    /// The entry of cards that this device's undo would take back.
    pub(super) undoable: Option<Command>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Seat {
    pub player: PlayerId,
    pub name: String,
    pub is_live: bool,
    pub shown: Option<Cards>,
}

/// It differs for each turn of a hand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Turn {
    pub seat: usize,
    board_due: usize,
    current_bet: Chips,
}

impl Brief {
    /// Hands play for this device's players. Where the camera deals, the host's plays for all.
    pub fn of(view: &View, voice: &Voice) -> Self {
        let (is_real, is_up) = (view.features().real_deck, view.link == Link::Up);
        let deals = view.settings.camera_deals && is_real && is_up;
        let seat = |seat: &pokar_table::Seat| Seat {
            player: seat.id,
            name: voice.of(&seat.name),
            is_live: matches!(seat.status, Status::Playing | Status::AllIn),
            shown: (is_real && !seat.tabled.is_empty()).then(|| Cards(seat.tabled.clone())),
        };
        let turn = (view.turn.as_ref())
            .filter(|turn| is_up && (turn.mine || (deals && view.is_host())))
            .and_then(|turn| view.seated().position(|seat| seat.id == turn.player));
        let undoable = match view.undo_step.as_ref().and_then(|step| step.first()) {
            Some(Fact::Board(run, cards)) => Some(Command::Board {
                run: *run,
                cards: Cards(cards.clone()),
            }),
            Some(Fact::Shown(who, cards)) => Some(Command::Show(who.id, Cards(cards.clone()))),
            _ => None,
        };
        let boards = view.boards.iter().filter(|_| is_real);
        Self {
            deal: view.deal,
            is_in_play: view.street.is_some(),
            is_showdown: view.showdown.is_some(),
            deals,
            boards: boards.cloned().map(Cards).collect(),
            board_due: view.board_due,
            hole_cards: view.kind.game.variant.kept(),
            seats: view.seated().map(seat).collect(),
            turn: turn.map(|seat| Turn {
                seat,
                board_due: view.board_due,
                current_bet: view.current_bet,
            }),
            undoable,
        }
    }

    /// The cards that everyone knows.
    pub(super) fn open(&self) -> CardSet {
        let shown = self.seats.iter().filter_map(|seat| seat.shown.as_ref());
        let lists = self.boards.iter().chain(shown);
        lists.flat_map(|cards| cards.iter().copied()).collect()
    }

    /// The known board, if the camera is to add to it. Which of two rows is which run, it cannot tell.
    pub(super) fn short_board(&self) -> Option<&Cards> {
        match &self.boards[..] {
            [board] if self.deals && self.is_in_play && board.len() < self.board_due => Some(board),
            _ => None,
        }
    }

    /// Whether the camera is to enter this seat's cards, once they are turned up. A hand of more than
    /// two could be taken for one of several boards, so those must be known first.
    pub(super) fn awaits(&self, seat: &Seat) -> bool {
        let is_whole = |board: &Cards| board.len() == self.board_due;
        let is_plain =
            self.hole_cards == 2 || self.boards.len() == 1 || self.boards.iter().all(is_whole);
        is_plain && self.deals && self.is_showdown && seat.is_live && seat.shown.is_none()
    }

    /// Whether the camera has any cards to enter.
    pub fn lacks_cards(&self) -> bool {
        self.short_board().is_some() || self.seats.iter().any(|seat| self.awaits(seat))
    }
}
