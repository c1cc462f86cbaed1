//! Puts each seat's cards and chips, and the pots, on their spots.

use emath::Rect;
use glam::Vec2;

use super::setter::{Setter, Shade};
use crate::label::Counted;
use crate::layout::{CARD, CardRoom, DISH, Spots};
use crate::motion::{ChipsNow, Site};
use crate::pile::PileShape;
use crate::riffle::Riffle;
use crate::{SeatArea, Status, Subject, Table, TableLayout, Touch};

/// Lays what is flat at each seat: its cards, at an opacity of `drawn`, and the glow of the seat
/// to act. Returns where cards can be held to be seen.
pub(super) fn lay_seats(
    setter: &mut Setter,
    table: &Table,
    spots: &[Spots],
    moment: &ChipsNow,
    touch: Option<Touch>,
    drawn: f32,
) -> Vec<SeatArea> {
    let mut areas = Vec::new();
    let scale = CardRoom::of(table).hole_scale();
    let betting = moment.resting.bets.iter().any(|&bet| bet > 0);
    for (index, (seat, spots)) in table.seats.iter().zip(spots).enumerate() {
        if seat.to_act || seat.highlighted {
            setter.glow(spots.stack);
        }
        if drawn == 0.0 {
            continue;
        }
        let at = if betting { spots.aside } else { spots.shown };
        let middle = (seat.cards.len() as f32 - 1.0) / 2.0;
        let is_seen = !seat.face_down || touch == Some(Touch::Peek(index));
        let mut rect = Rect::NOTHING;
        for (place, &card) in seat.cards.iter().enumerate() {
            let side = place as f32 - middle;
            let is_dim = seat.status == Status::Folded || seat.idle_cards.contains(&card);
            let opacity = if is_dim { 0.45 } else { 1.0 };
            // Two are fanned, and more lie in a row, where each can be read.
            let (pitch, turn) = if middle < 1.0 {
                (1.8, -0.12)
            } else {
                (2.04, 0.0)
            };
            rect |= setter.card(
                is_seen.then_some(card),
                at + Vec2::X * side * pitch * CARD.x * scale,
                turn * side,
                scale,
                opacity * drawn,
            );
        }
        if seat.face_down && rect.is_positive() {
            areas.push(SeatArea::cards(index, rect));
        }
    }
    areas
}

/// Stands every pile, and returns those at rest, the most important first.
pub(super) fn stand_chips(
    setter: &mut Setter,
    table: &Table,
    spots: &[Spots],
    moment: &ChipsNow,
    riffle: Option<Riffle>,
    layout: &TableLayout,
) -> Vec<Counted> {
    if !moment.resting.pots.is_empty() {
        setter.dish(layout.pot, DISH);
    }
    let mut piles = Vec::new();
    let mut stand = |subject, amount, at, shape, shade| {
        let riffle = riffle.filter(|riffle| subject == Subject::Seat(riffle.seat));
        let rect = setter.pile(amount, shape, at, shade, riffle);
        piles.push(Counted {
            subject,
            amount,
            rect,
        });
    };
    let resting = moment.resting;
    for (seat, &amount) in resting.stacks.iter().enumerate() {
        let shade = match table.seats[seat].status {
            Status::Playing | Status::AllIn => Shade::Lit,
            Status::Folded | Status::Out => Shade::Dim,
        };
        stand(
            Subject::Seat(seat),
            amount,
            spots[seat].stack,
            PileShape::STACK,
            shade,
        );
    }
    for (index, &amount) in resting.pots.iter().enumerate() {
        let offset = pot_spot(index, resting.pots.len());
        stand(
            Subject::Pot(index),
            amount,
            layout.pot + offset,
            PileShape::pot(resting.pots.len()),
            Shade::Lit,
        );
    }
    for (seat, &amount) in resting
        .bets
        .iter()
        .enumerate()
        .filter(|(_, amount)| **amount > 0)
    {
        stand(
            Subject::Bet(seat),
            amount,
            spots[seat].bet,
            PileShape::bet(spots.len()),
            Shade::Lit,
        );
    }

    let spot = |site| match site {
        Site::Stack(seat) => spots[seat].stack,
        Site::Bet(seat) => spots[seat].bet,
        Site::Pot => layout.pot,
    };
    for slide in moment.slides {
        let at = spot(slide.from).lerp(spot(slide.to), moment.progress);
        let lift = 2.0 * moment.progress * (1.0 - moment.progress);
        setter.moving_pile(slide.amount, at.extend(lift));
    }
    piles
}

/// Where one of `count` pots stands, from the middle of the pots' spot.
pub(super) fn pot_spot(index: usize, count: usize) -> Vec2 {
    let in_row = |pitch: f32| (index as f32 - (count - 1) as f32 / 2.0) * pitch;
    match count {
        1 | 2 => Vec2::X * in_row(4.6),
        3 | 4 => Vec2::X * in_row(6.6 / (count - 1) as f32),
        _ => {
            let row = if index.is_multiple_of(2) { -0.9 } else { 0.9 };
            Vec2::new(in_row((7.0 / (count - 1) as f32).max(1.02)), row)
        }
    }
}
