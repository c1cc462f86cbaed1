//! Entering real cards: whose this device may enter, and which are already elsewhere.

use pokar_cards::{Card, CardSet};
use pokar_table::{Cards, Command, PlayerId, View};

use crate::{Offers, ViewExt};

/// Whose cards are being entered. A new kind should break the build of every front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// A player's two.
    Player(PlayerId),
    /// The board of one run, from 0.
    Board(usize),
}

impl Holder {
    /// The command that tells the table of these cards.
    pub fn command(self, cards: Vec<Card>) -> Command {
        let cards = Cards(cards);
        match self {
            Self::Player(player) => Command::Show(player, cards),
            Self::Board(run) => Command::Board { run, cards },
        }
    }
}

impl Offers<'_> {
    /// The cards that this device may enter now: its own players', any that the host would let it
    /// show, and the boards.
    pub fn holders(&self) -> Vec<Holder> {
        let view = self.view;
        let shown = view.seats.iter().filter_map(|seat| seat.shown).flatten();
        let open: CardSet = shown.chain(view.boards.concat()).collect();
        let spare: Vec<Card> = Card::all()
            .filter(|&card| !open.contains(card))
            .take(2)
            .collect();
        let may_show = |player| self.allows(&Holder::Player(player).command(spare.clone()));
        let players = view.live().filter(|seat| seat.mine || may_show(seat.id));
        let boards = (0..view.boards.len()).filter(|_| view.street.is_some() && view.board_due > 0);
        let players = players.map(|seat| Holder::Player(seat.id));
        players.chain(boards.map(Holder::Board)).collect()
    }

    /// Those of the [holders](Self::holders) whose cards the table lacks.
    pub fn missing_cards(&self) -> Vec<Holder> {
        let (view, mut holders) = (self.view, self.holders());
        holders.retain(|&holder| match holder {
            Holder::Player(player) => view.seat(player).is_some_and(|seat| seat.shown.is_none()),
            Holder::Board(run) => view.boards[run].len() < view.board_due,
        });
        holders
    }

    /// The cards that someone who wants to enter some most likely means.
    pub fn likeliest_holder(&self) -> Holder {
        let view = self.view;
        let board = Holder::Board(view.run());
        match view.own_player() {
            _ if view.showdown.is_some() => self.missing_cards().first().copied().unwrap_or(board),
            Some(seat) if seat.hole.is_none() || view.is_board_known() => Holder::Player(seat.id),
            _ => board,
        }
    }
}

/// The cards that lie open elsewhere. On a shared device another player's noted cards are left
/// out, since a key that cannot be pressed would give them away.
pub fn taken(view: &View, holder: Holder) -> CardSet {
    let others = view
        .seats
        .iter()
        .filter(|seat| Holder::Player(seat.id) != holder);
    let hands = others.filter_map(|seat| seat.shown.or(seat.hole.filter(|_| !view.is_shared())));
    // Runs share the cards that were dealt before the all-in.
    let boards = view.boards.iter().flatten();
    let boards = boards.filter(|_| matches!(holder, Holder::Player(_)));
    hands.flatten().chain(boards.copied()).collect()
}
