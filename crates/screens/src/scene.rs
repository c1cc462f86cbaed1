//! What stands on the 3D table for a view.

use pokar_cards::Card;
use pokar_seat::{amount, words};
use pokar_table::{Move, Role, Seat, Status, View};

use super::nicknames::Nicknames;
use super::odds::AllInOdds;
use crate::stage;

pub(super) fn card(card: Card) -> stage::Card {
    stage::Card {
        rank: card.rank().letter(),
        suit: card.suit().letter(),
    }
}

/// The known cards, and then face-down ones up to the number dealt.
pub(super) fn board(known: &[Card], dealt: usize) -> Vec<Option<stage::Card>> {
    (0..dealt.max(known.len()))
        .map(|index| known.get(index).copied().map(card))
        .collect()
}

/// The players who have a chair, in the order of [`stage::Table::seats`].
pub(super) fn seated(view: &View) -> impl Iterator<Item = &Seat> {
    view.seats.iter().filter(|seat| seat.chair.is_some())
}

/// The players who can still win the hand in play.
pub(super) fn live(view: &View) -> impl Iterator<Item = &Seat> {
    let in_hand = view.street.is_some();
    seated(view)
        .filter(move |seat| in_hand && matches!(seat.status, Status::Playing | Status::AllIn))
}

/// Whether several players look at this screen, so that nobody's cards may lie open on it.
pub(super) fn is_shared(view: &View) -> bool {
    seated(view).filter(|seat| seat.mine).count() > 1
}

/// The run whose board matters now: the one being awarded, or else the last.
pub(super) fn run(view: &View) -> usize {
    view.showdown
        .as_ref()
        .map_or(view.boards.len().saturating_sub(1), |showdown| showdown.run)
}

/// The known cards of that run's board.
pub(super) fn known_board(view: &View) -> &[Card] {
    view.boards.get(run(view)).map_or(&[], Vec::as_slice)
}

/// Whether every board card that the players have bet on is known. Odds without one would mislead.
pub(super) fn is_board_known(view: &View) -> bool {
    view.street
        .is_some_and(|street| known_board(view).len() >= street.board_len())
}

pub(super) fn table(
    view: &View,
    names: &Nicknames,
    odds: &mut AllInOdds,
    nearest: usize,
) -> stage::Table {
    let equities = equities(view, odds).unwrap_or_default();
    // Virtual cards have no other place in which to be seen after the hand.
    let has_cards = view.street.is_some() || view.role == Role::Practice;
    let seat = |seat: &Seat| {
        let equity = live(view)
            .zip(&equities)
            .find(|(live, _)| live.id == seat.id);
        let private = seat.hole.filter(|_| !is_shared(view) && has_cards);
        stage::Seat {
            name: names.of(&seat.name),
            stack: seat.stack,
            bet: seat.bet,
            status: match seat.status {
                Status::Playing => stage::Status::Playing,
                Status::Folded => stage::Status::Folded,
                Status::AllIn => stage::Status::AllIn,
                _ => stage::Status::Out,
            },
            to_act: view
                .turn
                .as_ref()
                .is_some_and(|turn| turn.player == seat.id),
            offline: !seat.online,
            highlighted: view.street.is_none() && seat.won > 0,
            note: equity
                .map(|(_, equity)| equity.clone())
                .or_else(|| note(seat)),
            cards: seat
                .shown
                .or(private)
                .into_iter()
                .flatten()
                .map(card)
                .collect(),
        }
    };
    stage::Table {
        seats: seated(view).map(seat).collect(),
        pots: view.pots.clone(),
        board: board(
            known_board(view),
            if has_cards { view.board_due } else { 0 },
        ),
        button: seated(view).position(|seat| seat.button),
        nearest,
        small_blind: view.blinds.small,
    }
}

/// What the last step sounds like, if it moved no chips for the window to hear.
pub(super) fn sound(view: &View) -> Option<stage::Sound> {
    match view.last_move? {
        Move::Check => Some(stage::Sound::Knock),
        Move::Fold => Some(stage::Sound::Fold),
        Move::Call | Move::RaiseTo(_) => None,
    }
}

fn note(seat: &Seat) -> Option<String> {
    let words = match (seat.place, seat.status) {
        (Some(place), _) => return Some(words::ordinal(place)),
        _ if seat.won > 0 => return Some(format!("won {}", amount::compact(seat.won))),
        _ if seat.queued > 0 => return Some(format!("buys {}", amount::compact(seat.queued))),
        _ if seat.leaving => "leaving",
        _ if seat.straddling => "straddles",
        (_, Status::SittingOut) => "sits out",
        (_, Status::Waiting) => "waiting",
        _ => return None,
    };
    Some(words.to_owned())
}

/// Each live player's chance, once all have shown and cards are still to come.
fn equities(view: &View, odds: &mut AllInOdds) -> Option<Vec<String>> {
    let board = known_board(view);
    let hands: Vec<[Card; 2]> = live(view).map(|seat| seat.shown).collect::<Option<_>>()?;
    if view.showdown.is_none() || hands.len() < 2 || board.len() == 5 || !is_board_known(view) {
        return None;
    }
    let mut dead: Vec<Card> = Vec::new();
    for &card in view.boards.iter().flatten() {
        if !board.contains(&card) && !dead.contains(&card) {
            dead.push(card);
        }
    }
    odds.notes(&hands, board, &dead)
}
