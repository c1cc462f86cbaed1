//! Whole tables, from the stage to pieces and labels.

use bevy::math::Mat3;
use egui::{Context, LayerId, RawInput, vec2};
use pokar_screens::stage::{Card, Seat};
use pokar_vision::{Anchor, Intrinsics, Pose, Sighting, Viewpoint};

use super::*;
use crate::app::render::Form;
use crate::app::viewer::{Seen, Viewer};

/// About what the panels leave of 390x844, 844x390 and 1280x720, and of smaller phones.
const FREE: [(f32, f32); 5] = [
    (390.0, 560.0),
    (540.0, 390.0),
    (900.0, 720.0),
    (390.0, 430.0),
    (500.0, 320.0),
];

fn crowded(seats: usize) -> Stage {
    let seat = |index: usize| Seat {
        name: format!("Wolfgang Amadeus Mozart {index}"),
        stack: 12_345_678 * (index as u64 + 1),
        bet: 2_500_000,
        to_act: index == 1,
        ..Seat::default()
    };
    let table = Table {
        seats: (0..seats).map(seat).collect(),
        pots: vec![45_000_000],
        board: vec![
            Some(Card {
                rank: 'T',
                suit: 'd'
            });
            5
        ],
        button: Some(1),
        nearest: 0,
        small_blind: 5000,
    };
    Stage {
        table,
        ..Stage::default()
    }
}

/// The scene once everything has come to rest.
fn settle(stage: &Stage, free: Rect, seen: Option<Seen>) -> (Scene, Vantage) {
    let (ctx, mut viewer, mut dealer) = (Context::default(), Viewer::default(), Dealer::default());
    let mut last = None;
    for now in [0.0, 2.0] {
        let output = ctx.run_ui(RawInput::default(), |_| {
            let vantage = viewer.look(stage.table.seats.len(), free, seen, now);
            let painter = Painter::new(ctx.clone(), LayerId::background(), free);
            let glyphs = Glyphs::default();
            let tools = Tools {
                vantage: &vantage,
                glyphs: &glyphs,
                painter: &painter,
                touch: None,
                now,
            };
            last = Some((dealer.set(stage, tools), vantage));
        });
        output.drop_without_applying_deltas();
    }
    assert!(!dealer.moving(2.0) && !viewer.moving(2.0));
    last.unwrap()
}

fn free_areas() -> impl Iterator<Item = Rect> {
    FREE.into_iter()
        .map(|(width, height)| Rect::from_min_size(Pos2::new(7.0, 60.0), vec2(width, height)))
}

fn assert_legible(scene: &Scene, free: Rect, labels: usize) {
    assert_eq!(scene.captions.len(), labels, "in {free}");
    for (index, (text, rect)) in scene.captions.iter().enumerate() {
        assert!(free.contains_rect(*rect), "{text} leaves {free}");
        for (other, earlier) in &scene.captions[..index] {
            assert!(
                !rect.intersects(*earlier),
                "{text} covers {other} in {free}"
            );
        }
    }
}

#[test]
fn every_table_fits_with_no_label_on_another_or_on_a_card() {
    for (free, seats) in free_areas().flat_map(|free| (2..=9).map(move |seats| (free, seats))) {
        let (scene, vantage) = settle(&crowded(seats), free, None);
        assert_legible(&scene, free, 2 * seats + 1);
        for piece in scene
            .pieces
            .iter()
            .filter(|piece| matches!(piece.form, Form::Chips | Form::Card))
        {
            let half = piece.half.extend(0.0);
            let rect = vantage
                .lens
                .bounds(piece.at - half, piece.at + half)
                .unwrap();
            assert!(free.contains_rect(rect), "{seats} seats leave {free}");
            assert!(
                rect.width() >= free.height() / 30.0,
                "{seats} seats in {free} are too small: {rect}"
            );
            let covered = scene
                .captions
                .iter()
                .any(|(_, label)| label.intersects(rect.shrink(3.0)));
            assert!(
                piece.form == Form::Chips || !covered,
                "{seats} seats in {free} cover a card"
            );
        }
    }
}

#[test]
fn a_nine_way_all_in_shows_every_pot() {
    let mut stage = crowded(9);
    stage.table.pots = vec![9_000_000; 8];
    for seat in &mut stage.table.seats {
        (seat.stack, seat.bet, seat.status) = (0, 0, Status::AllIn);
        seat.note = Some("11%".to_owned());
        seat.cards = vec![
            Card {
                rank: 'A',
                suit: 's'
            };
            2
        ];
    }
    for free in free_areas() {
        assert_legible(&settle(&stage, free, None).0, free, 17);
    }
}

#[test]
fn counts_stay_in_sight_however_the_camera_is_held() {
    for (distance, tilt) in [(0.06, 1.1), (0.2, 0.0), (0.5, 0.8), (3.0, 1.3)] {
        let lens = Intrinsics::centered(400, 550, 500.0);
        let view = Viewpoint {
            pose: Pose::orbit(distance, tilt, 0.5),
            lens,
            mirrored: false,
        };
        let white = bevy::math::Vec3::ONE;
        let sighting = Sighting {
            anchor: Anchor::Mat,
            view,
            white,
            coasting: false,
        };
        for free in free_areas() {
            assert_legible(
                &settle(&crowded(9), free, Some((sighting, Mat3::IDENTITY))).0,
                free,
                19,
            );
        }
    }
}

#[test]
fn the_chosen_seat_is_nearest() {
    let mut stage = crowded(7);
    stage.table.nearest = 4;
    let (scene, _) = settle(&stage, free_areas().next().unwrap(), None);
    let lowest = scene
        .targets
        .iter()
        .max_by(|a, b| a.rect.bottom().total_cmp(&b.rect.bottom()));
    assert_eq!(lowest.unwrap().seat, 4);
}

#[test]
fn hiding_the_chips_keeps_the_counts() {
    let free = free_areas().next().unwrap();
    let (scene, _) = settle(
        &Stage {
            hide_chips: true,
            ..crowded(3)
        },
        free,
        None,
    );
    assert!(scene.pieces.iter().all(|piece| piece.form != Form::Chips));
    assert_legible(&scene, free, 7);
}

#[test]
fn no_chips_stand_in_other_chips_or_on_cards() {
    for (free, seats) in free_areas().flat_map(|free| (2..=9).map(move |seats| (free, seats))) {
        let mut stage = crowded(seats);
        stage.table.pots = vec![4_500_000; seats - 1];
        let (scene, _) = settle(&stage, free, None);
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
fn each_bet_is_nearest_to_its_own_stack() {
    for (free, seats) in free_areas().flat_map(|free| (2..=9).map(move |seats| (free, seats))) {
        let layout = Layout::new(seats, Vec2::new(free.width(), free.height()));
        for slot in 0..seats {
            // A stack's height and label put its middle, as seen, a little beyond its spot.
            let seen = |other: usize| layout.spots(other as f32).stack + Vec2::Y * 1.5;
            let distance = |other| seen(other).distance(layout.spots(slot as f32).bet);
            let nearest = (0..seats).min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            assert_eq!(nearest, Some(slot), "{seats} seats in {free}");
        }
    }
}
