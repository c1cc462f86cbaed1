//! The camera's picture, under the chips and over them.

use glam::Mat3;
use pokar_vision::{Anchor, Intrinsics, Pose, Viewpoint};

use super::*;
use crate::onlooker::tests::sighted;
use crate::{Onlooker, Table};

const FREE: Rect = Rect::from_min_max(pos2(0.0, 40.0), pos2(400.0, 340.0));

fn frame(width: usize, height: usize) -> Frame {
    let mut frame = Frame::default();
    frame.reshape(width, height);
    frame
}

/// One piece, under a picture in which a mask of 40 by 30 cells has ten points to a cell.
fn drawing(is_anchored: bool, arms: Mask) -> Drawing {
    let view = Viewpoint {
        pose: Pose::orbit(0.6, 0.7, 0.0),
        lens: Intrinsics::centered(400, 380, 400.0),
        mirrored: false,
    };
    let seen = sighted(Anchor::Mat, view).filter(|_| is_anchored);
    let (mut onlooker, table) = (Onlooker::default(), Table::default());
    let [_, vantage] = [0.0, 2.0].map(|now| onlooker.look(&table, FREE, FREE, seen, now));
    let chips = Piece::new(Form::Chips, glam::Vec3::ZERO, glam::Vec2::ONE, Vec4::ONE);
    Drawing {
        size: vec2(400.0, 600.0),
        pixels_per_point: 2.0,
        arms: Some(Arc::new(arms)),
        picture: Some(PictureArea::filling(&frame(800, 600), FREE)),
        vantage: Some(vantage),
        pieces: vec![chips],
        ..Drawing::default()
    }
}

/// It reaches in from the lower edge.
fn arm() -> Mask {
    let is_arm = |cell: usize| (10..14).contains(&(cell % 40)) && cell / 40 >= 20;
    Mask::new(
        40,
        (0..1200).map(|cell| 255 * u8::from(is_arm(cell))).collect(),
    )
}

fn shaders(drawing: &Drawing) -> Vec<Shader> {
    drawing.batch().runs.iter().map(|run| run.0).collect()
}

#[test]
fn an_arm_is_drawn_last_and_only_as_far_as_it_reaches() {
    let drawing = drawing(true, arm());
    assert_eq!(
        shaders(&drawing),
        [Shader::Picture, Shader::Pieces, Shader::Arms]
    );
    let instances = drawing.batch().instances;
    let [rect, .., opacity, whole] = instances[2];
    assert_eq!(rect, [190.0, 470.0, 290.0, 680.0]);
    assert_eq!((whole, opacity[0]), (instances[0][1], 1.0));
}

#[test]
fn nothing_hides_the_chips_on_the_felt_or_under_an_empty_mask() {
    assert!(!shaders(&drawing(false, arm())).contains(&Shader::Arms));
    for mask in [
        Mask::default(),
        Mask::new(40, vec![0; 1200]),
        Mask::new(9, vec![255]),
    ] {
        assert_eq!(
            shaders(&drawing(true, mask)),
            [Shader::Picture, Shader::Pieces]
        );
    }
}

#[test]
fn any_cameras_picture_fills_an_upright_phones_view_undistorted() {
    for (width, height) in [(720, 1280), (480, 640), (1280, 720)] {
        for tall in [300.0, 430.0, 560.0, 780.0] {
            let free = FREE.with_max_y(FREE.top() + tall);
            let area = PictureArea::filling(&frame(width, height), free);
            assert!(area.shown.expand(0.01).contains_rect(free));
            let Mat3 { x_axis, y_axis, .. } = area.to_window;
            assert_eq!(x_axis.x, y_axis.y);
        }
    }
}
