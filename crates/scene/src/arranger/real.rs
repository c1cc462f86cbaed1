//! What is really on the table. Its cards are outlined and named, and its hands move the chips.

use emath::{Rect, vec2};
use glam::{Vec2, Vec3};

use super::setter::Setter;
use crate::label::Counted;
use crate::layout::Spots;
use crate::{Card, Handling, Subject, Table, Touch, Vantage};

/// Cards that are being looked at are named this many points higher, above the finger.
const FINGER: f32 = 44.0;

/// What a finger would do to have the effect of the real hand.
pub(super) fn real_touch(table: &Table, vantage: &Vantage) -> Option<Touch> {
    Some(match table.handling? {
        Handling::Riffle(seat) => Touch::Riffle(seat),
        Handling::Carry(seat, [x, z]) => {
            let from_mat = vantage.to_mat?.inverse();
            let at = from_mat.transform_point3(Vec3::new(x, 0.0, z));
            Touch::Carry(seat, vantage.projection.project(at)?)
        }
    })
}

/// Outlines the lying cards that the table knows, and returns what should be labelled.
pub(super) fn mark_cards(
    setter: &mut Setter,
    table: &Table,
    vantage: &Vantage,
    spots: &[Spots],
    touch: Option<Touch>,
) -> Vec<Counted> {
    let Some(to_mat) = vantage.to_mat.filter(|_| !table.virtual_cards) else {
        return Vec::new();
    };
    let from_mat = to_mat.inverse();
    let to_table = |at: Vec2| from_mat.transform_point3(Vec3::new(at.x, 0.0, at.y));
    // What the outlines of some cards cover in the window, and whether each card has one.
    let mut outline = |cards: &[Card]| {
        let rects: Vec<Option<Rect>> = (cards.iter())
            .map(|&card| {
                let lying = table.lying.iter().find(|lying| lying.card == card)?;
                setter.real_card(lying.corners.map(|at| to_table(at).truncate()))
            })
            .collect();
        let all = rects.iter().flatten().copied().reduce(Rect::union);
        (all, rects.iter().all(Option::is_some))
    };
    let spot = |at: Vec2| (vantage.projection.project(at.extend(0.0))).map(Rect::from_pos);
    let mut labels = Vec::new();
    let mut label = |subject, rect: Option<Rect>| {
        labels.extend(rect.map(|rect| Counted {
            subject,
            amount: 0,
            rect,
        }));
    };

    let boards = table
        .board
        .iter()
        .chain(table.second_board.iter().flatten());
    let board: Vec<Card> = boards.flatten().copied().collect();
    if !board.is_empty() {
        let outlined = outline(&board).0;
        let place = outlined.or(vantage.real_board).or(spot(Vec2::ZERO));
        label(Subject::Board, place);
    }
    for (index, (seat, spots)) in table.seats.iter().zip(spots).enumerate() {
        if seat.cards.is_empty() {
            continue;
        }
        if !seat.face_down {
            let (outlined, is_whole) = outline(&seat.cards);
            if seat.hand.is_some() || seat.chances.is_some() {
                label(Subject::Hand(index), outlined);
            }
            if !is_whole {
                label(Subject::Cards(index), spot(spots.shown));
            }
            continue;
        }
        let beside = spot(spots.stack + Vec2::new(5.0, -1.5));
        if touch == Some(Touch::Peek(index)) {
            let above = beside.map(|rect| rect.translate(vec2(0.0, -FINGER)));
            label(Subject::Cards(index), above);
        } else {
            label(Subject::Hidden(index), beside);
        }
    }
    labels
}
