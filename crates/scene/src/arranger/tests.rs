//! Whole tables, with labels of one size.

use emath::vec2;

use super::*;
use crate::layout::DISH;
use crate::{Card, Finger, Form, Letter, Onlooker, Seat, Surface, TableLayout};

/// About what the panels leave of 390x844, 844x390 and 1280x720, and of smaller phones.
const FREE: [(f32, f32); 5] = [
    (390.0, 560.0),
    (540.0, 390.0),
    (900.0, 720.0),
    (390.0, 430.0),
    (500.0, 320.0),
];

pub(super) struct Blank;

impl Lettering for Blank {
    fn chip_face(&self, _: u64) -> String {
        String::new()
    }

    fn letter(&self, _: char) -> Option<Letter> {
        None
    }

    fn label_size(&self, _: Subject, _: u64) -> emath::Vec2 {
        vec2(56.0, 36.0)
    }
}

pub(super) fn crowded(seats: usize) -> Table {
    let seat = |index: usize| Seat {
        stack: 12_345_678 * (index as u64 + 1),
        bet: 2_500_000,
        to_act: index == 1,
        ..Seat::default()
    };
    let (rank, suit) = ('T', 'd');
    Table {
        seats: (0..seats).map(seat).collect(),
        pots: vec![45_000_000],
        board: vec![Some(Card { rank, suit }); 5],
        button: Some(1),
        nearest: 0,
        small_blind: 5000,
        ..Table::default()
    }
}

/// The scene once everything has come to rest.
pub(super) fn settle(table: &Table, free: Rect) -> Scene {
    let (mut onlooker, mut arranger) = (Onlooker::default(), Arranger::default());
    let [_, scene] = [0.0, 2.0].map(|now| {
        let vantage = onlooker.look(table, free, free, None, now);
        arranger.arrange(table, &vantage, &Blank, Cues::at(now))
    });
    assert!(!arranger.moving(2.0) && !onlooker.moving(2.0));
    scene
}

pub(super) fn free_areas() -> impl Iterator<Item = Rect> {
    FREE.into_iter()
        .map(|(width, height)| Rect::from_min_size(Pos2::new(7.0, 60.0), vec2(width, height)))
}

#[test]
fn the_chosen_seat_is_nearest() {
    let mut table = crowded(7);
    table.nearest = 4;
    let scene = settle(&table, free_areas().next().unwrap());
    let lowest = scene
        .seat_areas
        .iter()
        .max_by(|a, b| a.rect.bottom().total_cmp(&b.rect.bottom()));
    assert_eq!(lowest.unwrap().seat, 4);
}

#[test]
fn no_chips_stand_in_other_chips_or_on_cards() {
    for (free, seats) in free_areas().flat_map(|free| (2..=10).map(move |seats| (free, seats))) {
        let mut table = crowded(seats);
        table.pots = vec![4_500_000; seats - 1];
        let scene = settle(&table, free);
        let on_felt = |form| {
            scene
                .pieces
                .iter()
                .filter(move |p| p.form == form && p.at.z == 0.0)
        };
        for (index, column) in on_felt(Form::Chips).enumerate() {
            let apart = |other: &Piece| other.at.distance(column.at) > 1.95;
            assert!(
                on_felt(Form::Chips).take(index).all(apart),
                "{seats} seats in {free}"
            );
            let clear =
                |card: &Piece| ((card.at - column.at).truncate().abs() - CARD).max_element() > 0.9;
            assert!(on_felt(Form::Card).all(clear), "{seats} seats in {free}");
        }
    }
}

#[test]
fn five_card_hands_and_two_boards_lie_clear_of_each_other() {
    for (free, seats) in free_areas().flat_map(|free| (2..=7).map(move |seats| (free, seats))) {
        let mut table = crowded(seats);
        (table.second_board, table.hole_cards) = (Some(table.board.clone()), 5);
        for seat in &mut table.seats {
            (seat.bet, seat.cards) = (0, table.board.iter().flatten().copied().collect());
        }
        let scene = settle(&table, free);
        let cards: Vec<&Piece> = scene
            .pieces
            .iter()
            .filter(|p| p.form == Form::Card)
            .collect();
        assert_eq!(cards.len(), 10 + 5 * seats);
        for (index, card) in cards.iter().enumerate() {
            let gap =
                |other: &&Piece| (other.at - card.at).truncate().abs() - other.half - card.half;
            let clear = |other| gap(other).max_element() > -0.05;
            assert!(cards[..index].iter().all(clear), "{seats} seats in {free}");
        }
    }
}

#[test]
fn each_bet_is_nearest_to_its_own_stack() {
    for (free, seats) in free_areas().flat_map(|free| (2..=10).map(move |seats| (free, seats))) {
        let layout = TableLayout::new(seats, Vec2::new(free.width(), free.height()));
        for slot in 0..seats {
            // A stack's height and label put its middle, as seen, a little beyond its spot.
            let seen = |other: usize| layout.spots(other as f32).stack + Vec2::Y * 1.5;
            let distance = |other| seen(other).distance(layout.spots(slot as f32).bet);
            let nearest = (0..seats).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            assert_eq!(nearest, Some(slot), "{seats} seats in {free}");
        }
    }
}

#[test]
fn cards_that_lie_face_down_show_only_while_a_finger_holds_them() {
    let mut table = crowded(6);
    table.seats[0].cards = table.board.drain(..).flatten().take(2).collect();
    table.seats[0].face_down = true;
    let free = free_areas().next().unwrap();
    let vantage = Onlooker::default().look(&table, free, free, None, 0.0);
    let (mut arranger, mut finger) = (Arranger::default(), Finger::default());
    let mut frame = |finger: &mut Finger| {
        let mut cues = Cues::at(0.0);
        cues.touch = finger.take_touch(0.0);
        arranger.arrange(&table, &vantage, &Blank, cues)
    };
    let faces_and_backs = |scene: &Scene| {
        [Form::Card, Form::CardBack]
            .map(|form| scene.pieces.iter().filter(|p| p.form == form).count())
    };
    let scene = frame(&mut finger);
    assert_eq!(faces_and_backs(&scene), [0, 2]);
    let back = scene.pieces.iter().find(|p| p.form == Form::CardBack);
    let at = vantage.projection.project(back.unwrap().at).unwrap();
    let surface = Surface::new(free, &scene.seat_areas, scene.middle);
    // Sliding off the cards uncovers them, and must neither call nor fold.
    for slide in [0.0, -100.0, 100.0] {
        finger.press(at, &surface, 0.0);
        finger.drag(at + vec2(0.0, slide), &surface);
        assert_eq!(faces_and_backs(&frame(&mut finger)), [2, 0]);
        assert_eq!(finger.release(&surface, 0.1), None);
        assert_eq!(faces_and_backs(&frame(&mut finger)), [0, 2]);
    }
    finger.press(at, &surface, 0.0);
    finger.lose();
    assert_eq!(faces_and_backs(&frame(&mut finger)), [0, 2]);
}

#[test]
fn the_pot_stands_on_the_middle_line_in_a_dish_of_its_own() {
    for (free, seats) in free_areas().flat_map(|free| (2..=10).map(move |seats| (free, seats))) {
        let layout = TableLayout::new(seats, Vec2::new(free.width(), free.height()));
        assert_eq!(layout.pot.x, 0.0);
        assert!(
            layout.pot.y.abs() < 0.3 * layout.felt.y,
            "{seats} seats in {free}"
        );
        for spots in (0..seats).map(|slot| layout.spots(slot as f32)) {
            let is_outside = |at: Vec2| ((at - layout.pot).abs() - DISH).max_element() > 1.0;
            assert!(
                is_outside(spots.stack) && is_outside(spots.bet),
                "{seats} seats in {free}"
            );
        }
    }
}
