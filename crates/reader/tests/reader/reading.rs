use image::Rgb;
use pokar_cards::Card;
use pokar_reader::{Deck, Reader, Reading};
use pokar_vision::glam::{Affine2, Vec2};
use pokar_vision::{Anchor, Frame, Intrinsics, Pose, Viewpoint, render};

use crate::names;
use crate::table::{Table, placed};

fn read(frame: &Frame) -> Reading {
    Reader::default().read(frame, &Deck::default())
}

#[test]
fn every_card_is_read_at_any_rotation() {
    let deck: Vec<_> = Card::all().collect();
    for (number, batch) in deck.chunks(18).enumerate() {
        let mut table = Table::new(1320, 660);
        let middle = |at: usize| Vec2::new((at % 6) as f32, (at / 6) as f32) * 220.0 + 110.0;
        for (at, card) in batch.iter().enumerate() {
            let angle = 0.83 * (18 * number + at) as f32;
            let place = placed(middle(at).x, middle(at).y, angle, 1.0);
            table.lay(&card.to_string(), place);
        }
        let mut seen = read(&table.frame()).cards();
        seen.sort_by_key(|seen| seen.card);
        assert_eq!(seen.iter().map(|s| s.card).collect::<Vec<_>>(), batch);
        for (at, seen) in seen.iter().enumerate() {
            assert!(seen.center.distance(middle(at)) < 90.0, "{seen:?}");
        }
    }
}

#[test]
fn a_fan_is_read_from_its_corners() {
    let mut table = Table::new(640, 480);
    for (at, card) in ["9s", "6h", "Qd", "Tc", "Xs"].into_iter().enumerate() {
        let turn = placed(320.0, 420.0, 0.2 * (at as f32 - 2.0), 1.5);
        table.lay(card, turn * placed(0.0, -110.0, 0.0, 1.0));
    }
    assert_eq!(names(&read(&table.frame())), "9s 6h Qd Tc");
}

#[test]
fn a_board_is_read_at_a_slant_in_dim_warm_light() {
    let mut table = Table::new(1280, 480);
    let slant = Affine2::from_cols(Vec2::X, Vec2::new(0.2, 0.6), Vec2::new(0.0, 240.0));
    for (at, card) in ["Ah", "8d", "3c", "Js", "5h"].into_iter().enumerate() {
        table.lay(
            card,
            slant * placed(200.0 + 220.0 * at as f32, 0.0, 0.1, 1.5),
        );
    }
    for Rgb([red, green, blue]) in table.0.pixels_mut() {
        (*red, *green, *blue) = (*red / 2, *green / 5 * 2, *blue / 4);
    }
    assert_eq!(names(&read(&table.frame())), "Ah 8d 3c Js 5h");
}

#[test]
fn a_card_that_fills_a_12_megapixel_photo_is_read() {
    let mut table = Table::new(3000, 4000);
    table.lay("Kc", placed(1500.0, 2000.0, 0.05, 20.0));
    let seen = read(&table.frame()).cards();
    assert_eq!(seen.len(), 1);
    assert_eq!(seen[0].card.to_string(), "Kc");
    assert!(seen[0].center.distance(Vec2::new(1500.0, 2000.0)) < 60.0);
}

#[test]
fn backs_and_the_mat_are_not_cards() {
    assert_eq!(names(&read(&Table::row("Xc Xd").frame())), "");
    let view = Viewpoint {
        pose: Pose::orbit(0.4, 0.5, 0.3),
        lens: Intrinsics::centered(960, 540, 900.0),
        mirrored: false,
    };
    let mut frame = Frame::default();
    render(&mut frame, 960, 540, Anchor::Mat, &view);
    assert_eq!(names(&read(&frame)), "");
}

#[test]
fn frames_of_any_shape_are_taken() {
    let mut random = fastrand::Rng::with_seed(3);
    for (width, height) in [(0, 0), (1, 1), (15, 900), (16, 16), (8192, 41), (33, 57)] {
        let noise: Vec<_> = (0..3 * width * height).map(|_| random.u8(..)).collect();
        let mut frame = Frame::default();
        frame.set_rgb(width, height, &noise);
        assert_eq!(names(&read(&frame)), "", "{width}x{height}");
    }
}
