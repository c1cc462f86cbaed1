//! Whole tables, with their labels in real type.

use bevy::math::Mat3;
use egui::{Context, LayerId, Painter, Pos2, RawInput, Rect, vec2};
use pokar_plumbing::Unit;
use pokar_scene::{
    Arranger, Card, Cues, Form, Glyphs, Lettering, Onlooker, Piece, Seat, Sighted, Status, Table,
    Vantage,
};
use pokar_screens::stage::Stage;
use pokar_vision::{Fix, Intrinsics, Pose, Target, Viewpoint};

use super::labels::Pen;
use crate::app::render::set_glyphs;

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
        ..Table::default()
    };
    Stage {
        table,
        ..Stage::default()
    }
}

struct Settled {
    pieces: Vec<Piece>,
    captions: Vec<(String, Rect)>,
}

/// The scene once everything has come to rest.
fn settle(stage: &Stage, free: Rect, sighted: Option<Sighted>) -> (Settled, Vantage) {
    let (mut onlooker, mut arranger) = (Onlooker::default(), Arranger::default());
    let (ctx, glyphs, mut last) = (Context::default(), Glyphs::default(), None);
    for now in [0.0, 2.0] {
        let output = ctx.run_ui(RawInput::default(), |_| {
            let vantage = onlooker.look(&stage.table, free, free, sighted, now);
            let painter = Painter::new(ctx.clone(), LayerId::background(), free);
            let pen = Pen::new(&stage.table, &painter, &glyphs);
            let mut cues = Cues::at(now);
            cues.hide_chips = stage.hide_chips;
            let scene = arranger.arrange(&stage.table, &vantage, &pen, cues);
            let (captions, pieces) = (pen.captions(&scene.labels), scene.pieces);
            last = Some((Settled { pieces, captions }, vantage));
        });
        output.drop_without_applying_deltas();
    }
    assert!(!arranger.moving(2.0) && !onlooker.moving(2.0));
    last.unwrap()
}

fn free_areas() -> impl Iterator<Item = Rect> {
    FREE.into_iter()
        .map(|(width, height)| Rect::from_min_size(Pos2::new(7.0, 60.0), vec2(width, height)))
}

fn assert_legible(scene: &Settled, free: Rect, labels: usize) {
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
    for (free, seats) in free_areas().flat_map(|free| (2..=10).map(move |seats| (free, seats))) {
        let (scene, vantage) = settle(&crowded(seats), free, None);
        assert_legible(&scene, free, 2 * seats + 1);
        for piece in scene
            .pieces
            .iter()
            .filter(|piece| matches!(piece.form, Form::Chips | Form::Card))
        {
            let half = piece.half.extend(0.0);
            let rect = vantage
                .projection
                .bounds(piece.at - half, piece.at + half)
                .unwrap();
            assert!(free.contains_rect(rect), "{seats} seats leave {free}");
            assert!(
                rect.width() >= free.height() / if seats < 10 { 30.0 } else { 36.0 },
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
fn a_full_tables_all_in_shows_every_pot() {
    [9, 10].into_iter().for_each(assert_every_pot_shows);
}

fn assert_every_pot_shows(seats: usize) {
    let mut stage = crowded(seats);
    stage.table.pots = vec![9_000_000; seats - 1];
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
        assert_legible(&settle(&stage, free, None).0, free, 2 * seats - 1);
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
        let sighting = Fix::new(Target::Mat, view);
        for free in free_areas() {
            assert_legible(
                &settle(&crowded(9), free, Some((sighting, Mat3::IDENTITY))).0,
                free,
                // The board's cards are named, since they are not drawn.
                20,
            );
        }
    }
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
fn every_character_of_a_chips_face_can_be_drawn() {
    let (ctx, table) = (Context::default(), Table::default());
    let output = ctx.run_ui(RawInput::default(), |ui| {
        let glyphs = set_glyphs(&ctx);
        let pen = Pen::new(&table, ui.painter(), &glyphs);
        let faces = (0..6).map(|power| pen.chip_face(25 * 1000u64.pow(power)));
        let faces: Vec<_> = faces.collect();
        assert_eq!(faces, ["25", "25k", "25M", "25B", "25T", "25Q"]);
        let cents = [5, 10, 25, 250].map(|value| Unit::money("€", 2).face(value));
        for letter in (faces.concat() + &cents.concat()).chars() {
            assert!(pen.letter(letter).is_some(), "{letter}");
        }
    });
    output.drop_without_applying_deltas();
}

/// A moment of a night in euros: uneven stacks, some folded, and either bets or side pots.
fn home_game(random: &mut fastrand::Rng) -> Stage {
    let names = ["Marcus", "Priya", "Bo", "Hannelore", "Christopher"];
    let (seats, pots) = (random.usize(2..=10), random.usize(1..=3));
    let seat = |index: usize| {
        let (is_folded, most) = (random.u8(..3) == 0, 100 << random.u8(..4));
        Seat {
            name: names[index % names.len()].to_owned(),
            stack: 25 * random.u64(1..most),
            bet: if is_folded || pots > 1 {
                0
            } else {
                25 * random.u64(..most / 4)
            },
            status: if is_folded {
                Status::Folded
            } else {
                Status::Playing
            },
            to_act: index == 1,
            ..Seat::default()
        }
    };
    let mut stage = crowded(0);
    let table = &mut stage.table;
    table.seats = (0..seats).map(seat).collect();
    table.seats[0].cards = table.board[..2].iter().flatten().copied().collect();
    table.pots = (0..pots.min(seats - 1))
        .map(|_| 25 * random.u64(3..400))
        .collect();
    (table.button, table.small_blind) = (Some(random.usize(..seats)), 25);
    table.unit = Unit::money("€", 2);
    stage
}

#[test]
fn no_label_covers_chips_a_card_or_the_button() {
    for (seed, free) in (0..100).flat_map(|seed| free_areas().take(3).map(move |free| (seed, free)))
    {
        let stage = home_game(&mut fastrand::Rng::with_seed(seed));
        let (scene, vantage) = settle(&stage, free, None);
        let bets = stage.table.seats.iter().filter(|seat| seat.bet > 0).count();
        assert_legible(
            &scene,
            free,
            stage.table.seats.len() + stage.table.pots.len() + bets,
        );
        let is_solid =
            |piece: &&Piece| matches!(piece.form, Form::Chips | Form::Card | Form::Button);
        let solids = scene.pieces.iter().filter(is_solid).map(|piece| {
            let (low, high) = (piece.half.extend(0.0), piece.half.extend(piece.height));
            let bounds = vantage.projection.bounds(piece.at - low, piece.at + high);
            (piece.form, bounds.unwrap())
        });
        for (text, label) in &scene.captions {
            let covered = solids
                .clone()
                .find(|(_, rect)| rect.shrink(1.0).intersects(*label));
            let chips = solids.clone().filter(|(form, _)| *form == Form::Chips);
            let gap = chips.map(|(_, rect)| rect.distance_to_pos(label.clamp(rect.center())));
            let gap = gap.fold(f32::INFINITY, f32::min);
            assert_eq!(covered, None, "seed {seed}: {text} in {free}");
            assert!(gap < 30.0, "seed {seed}: {text} strays {gap} in {free}");
        }
    }
}
