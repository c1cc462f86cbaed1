//! What stands on the 3D table.

use pokar_cards::{CardSet, Variant};
use pokar_scene as scene;
use pokar_table::{Card, Frame, HandRecord, Move, Name, PlayerId, Seat, Status, View};

use crate::entry::known_cards;
use crate::{ViewExt, Voice, words};

pub(crate) fn card(card: Card) -> scene::Card {
    scene::Card {
        rank: card.rank().letter(),
        suit: card.suit().letter(),
    }
}

/// The known cards, and then face-down ones up to the number dealt.
fn board(known: &[Card], dealt: usize) -> Vec<Option<scene::Card>> {
    (0..dealt.max(known.len()))
        .map(|index| known.get(index).copied().map(card))
        .collect()
}

/// The table in play, with the seat at index `nearest` facing the viewer. Its seats are those of
/// [`ViewExt::seated`]. `equities` are the shares of the pot in an all-in, once they are known.
pub fn table(
    view: &View,
    voice: &Voice,
    equities: &[(PlayerId, f64)],
    nearest: usize,
) -> scene::Table {
    // Virtual cards have no other place in which to be seen after the hand.
    let has_cards = view.street.is_some() || !view.features().real_deck;
    let (variant, due) = (
        view.kind.game.variant,
        if has_cards { view.board_due } else { 0 },
    );
    let (first, second) = match &view.boards[..] {
        [first, second] if view.kind.has_two_boards() => (&first[..], Some(&second[..])),
        _ => (view.known_board(), None),
    };
    let seat = |seat: &Seat| {
        let equity = equities.iter().find(|(player, _)| *player == seat.id);
        let chances = equity.map(|&(_, equity)| words::percent(equity, 0));
        let is_shown = !seat.tabled.is_empty();
        let held = known_cards(seat)
            .iter()
            .filter(|_| is_shown || !view.is_shared() && has_cards);
        scene::Seat {
            name: voice.of(&seat.name),
            stack: seat.stack,
            bet: seat.bet,
            status: match seat.status {
                Status::Playing => scene::Status::Playing,
                Status::Folded => scene::Status::Folded,
                Status::AllIn => scene::Status::AllIn,
                _ => scene::Status::Out,
            },
            to_act: view
                .turn
                .as_ref()
                .is_some_and(|turn| turn.player == seat.id),
            offline: view.is_held_up_by(seat),
            highlighted: view.street.is_none() && seat.won > 0,
            note: chances.clone().or_else(|| note(seat, voice)),
            cards: held.copied().map(card).collect(),
            idle_cards: idle_cards(variant, &seat.tabled, [Some(first), second]),
            face_down: !is_shown && view.features().real_deck,
            hand: is_shown.then(|| hand(variant, &seat.tabled, view.known_board())),
            chances,
        }
    };
    scene::Table {
        seats: view.seated().map(seat).collect(),
        pots: view.pots.clone(),
        board: board(first, due),
        second_board: second.map(|second| board(second, due)),
        hole_cards: variant.kept(),
        button: view.seated().position(|seat| seat.button),
        nearest,
        small_blind: view.blinds.small,
        unit: voice.unit().clone(),
        face_unit: voice.stakes(),
        virtual_cards: !view.features().real_deck,
        ..scene::Table::default()
    }
}

/// What a player's cards make with the board, in few words.
fn hand(variant: Variant, hole: &[Card], board: &[Card]) -> String {
    if board.len() < 3 {
        return variant.hand_name(hole, &[]);
    }
    let (hole, board) = (set(hole), set(board));
    let high = variant.high(hole, board).short_name();
    variant
        .low(hole, board)
        .map_or(high.clone(), |low| format!("{high}; {low}"))
}

/// Where a set number must play: the shown cards that play on no board, for the high or the low.
fn idle_cards(variant: Variant, hole: &[Card], boards: [Option<&[Card]>; 2]) -> Vec<scene::Card> {
    let boards = boards
        .into_iter()
        .flatten()
        .filter(|board| board.len() >= 3);
    let (hole, boards) = (
        set(hole),
        boards.filter(|_| variant.must_play().is_some()).map(set),
    );
    let played =
        boards.map(|board| variant.high_cards(hole, board) | variant.low_cards(hole, board));
    let idle = played
        .reduce(|one, other| one | other)
        .map(|played| hole - played);
    idle.unwrap_or_default().iter().map(card).collect()
}

fn set(cards: &[Card]) -> CardSet {
    cards.iter().copied().collect()
}

fn note(seat: &Seat, voice: &Voice) -> Option<String> {
    let words = match (seat.place, seat.status) {
        (Some(place), _) => return Some(words::ordinal(place)),
        _ if seat.won > 0 => return Some(format!("won {}", voice.unit().compact(seat.won))),
        _ if seat.queued > 0 => return Some(format!("buys {}", voice.unit().compact(seat.queued))),
        _ if seat.leaving => "leaving",
        _ if seat.straddling => "straddles",
        (_, Status::SittingOut) => "sits out",
        (_, Status::Waiting) => "waiting",
        _ => return None,
    };
    Some(words.to_owned())
}

/// One moment of a finished hand.
pub fn replay(record: &HandRecord, frame: &Frame, voice: &Voice, nearest: usize) -> scene::Table {
    let (variant, second) = (record.kind.game.variant, frame.second_board.as_deref());
    let seat = |(index, name): (usize, &Name)| scene::Seat {
        name: voice.of(name),
        stack: frame.stacks[index],
        bet: frame.bets[index],
        status: match (frame.folded[index], frame.stacks[index]) {
            (true, _) => scene::Status::Folded,
            (false, 0) if frame.pots.is_empty() && frame.bets[index] == 0 => scene::Status::Out,
            (false, 0) => scene::Status::AllIn,
            _ => scene::Status::Playing,
        },
        cards: frame.tabled[index].iter().copied().map(card).collect(),
        idle_cards: idle_cards(variant, &frame.tabled[index], [Some(&frame.board), second]),
        ..scene::Seat::default()
    };
    let blinds = record.frames.iter().take(1).flat_map(|first| &first.bets);
    scene::Table {
        seats: record.players.iter().enumerate().map(seat).collect(),
        pots: frame.pots.clone(),
        board: board(&frame.board, frame.board_due),
        second_board: (record.kind.has_two_boards())
            .then(|| board(second.unwrap_or_default(), frame.board_due)),
        hole_cards: variant.kept(),
        button: record.players.len().checked_sub(1),
        nearest,
        small_blind: (blinds.copied().filter(|&bet| bet > 0).min())
            .or(record.kind.bomb.map(|bomb| bomb.chips))
            .unwrap_or(1),
        unit: voice.unit().clone(),
        face_unit: voice.stakes(),
        // Its cards have long left the real table.
        virtual_cards: true,
        ..scene::Table::default()
    }
}

/// The sound of the last step, if it left the chips where they were. The scene makes the others.
pub fn sound(view: &View) -> Option<scene::Sound> {
    match view.last_move? {
        Move::Check => Some(scene::Sound::Knock),
        Move::Fold => Some(scene::Sound::Fold),
        _ => None,
    }
}
