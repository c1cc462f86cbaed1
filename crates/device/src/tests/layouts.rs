//! The buffers that phones hand over.

use pokar_vision::glam::{Vec2, Vec3};
use pokar_vision::{Anchor, ColorSpace, Frame, Intrinsics, Pose, Tracker, Viewpoint, render};

use crate::{CameraError, Plane, RawImage, Rotation};

const ROTATIONS: [Rotation; 4] = [
    Rotation::None,
    Rotation::Quarter,
    Rotation::Half,
    Rotation::ThreeQuarters,
];

fn nv12(frame: &Frame) -> RawImage<'_> {
    let stride = 2 * frame.chroma_size().0;
    RawImage {
        width: frame.width(),
        height: frame.height(),
        luma: Plane::new(frame.luma(), 0, frame.width(), 1),
        cb: Plane::new(frame.chroma(), 0, stride, 2),
        cr: Plane::new(frame.chroma(), 1, stride, 2),
        colors: frame.colors,
        lens: frame.lens,
    }
}

fn copied(image: RawImage, rotation: Rotation) -> Frame {
    let mut frame = Frame::default();
    image.copy_to(&mut frame, rotation).unwrap();
    frame
}

#[test]
fn padded_planar_and_interleaved_buffers_give_one_frame() {
    // Rows are padded with 99, except the last.
    let luma = [1, 2, 3, 99, 4, 5, 6, 99, 7, 8, 9];
    let (cb, cr) = ([10, 11, 99, 12, 13], [20, 21, 99, 22, 23]);
    let nv21 = [20, 10, 21, 11, 99, 99, 22, 12, 23, 13];
    for (cb, cr) in [
        (Plane::new(&cb, 0, 3, 1), Plane::new(&cr, 0, 3, 1)),
        (Plane::new(&nv21, 1, 6, 2), Plane::new(&nv21[..9], 0, 6, 2)),
    ] {
        let image = RawImage {
            width: 3,
            height: 3,
            luma: Plane::new(&luma, 0, 4, 1),
            cb,
            cr,
            colors: ColorSpace::Video709,
            lens: None,
        };
        let frame = copied(image, Rotation::None);
        assert_eq!(frame.luma(), [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        assert_eq!(frame.chroma(), [10, 20, 11, 21, 12, 22, 13, 23]);
        assert_eq!(frame.colors, ColorSpace::Video709);
        let turned = copied(image, Rotation::Quarter);
        assert_eq!(turned.luma(), [7, 4, 1, 8, 5, 2, 9, 6, 3]);
        assert_eq!(turned.chroma(), [12, 22, 10, 20, 13, 23, 11, 21]);
    }
}

#[test]
fn rotations_add_up() {
    let mut frame = Frame::default();
    let rgb: Vec<u8> = (0..3 * 150 * 70)
        .map(|i: u32| (i * i % 251) as u8)
        .collect();
    frame.set_rgb(150, 70, &rgb);
    frame.lens = Some(Intrinsics {
        focal: 100.0,
        center: Vec2::new(70.0, 30.0),
    });
    let mut turned = frame.clone();
    for rotation in ROTATIONS {
        assert_eq!(copied(nv12(&frame), rotation), turned, "{rotation:?}");
        turned = copied(nv12(&turned), Rotation::Quarter);
    }
    assert_eq!(turned, frame);
}

#[test]
fn the_camera_stands_in_one_place_however_its_frame_is_turned() {
    let view = Viewpoint {
        pose: Pose::orbit(0.5, 0.6, 1.0),
        lens: Intrinsics {
            focal: 500.0,
            center: Vec2::new(260.0, 165.0),
        },
        mirrored: false,
    };
    let mut frame = Frame::default();
    render(&mut frame, 480, 360, Anchor::Mat, &view);
    frame.lens = Some(view.lens);
    for rotation in ROTATIONS {
        let found = Tracker::default()
            .photo(&copied(nv12(&frame), rotation))
            .unwrap();
        let offset: Vec3 = found.view.pose.position - view.pose.position;
        assert!(offset.length() < 0.001, "{rotation:?}: {offset}");
    }
}

#[test]
fn impossible_buffers_are_refused() {
    let mut frame = Frame::default();
    frame.set_grey(4, 4, &[0; 16]);
    let good = nv12(&frame);
    let refusal = |image: RawImage| image.copy_to(&mut Frame::default(), Rotation::Half).err();
    for luma in [
        Plane::new(&frame.luma()[1..], 0, 4, 1),
        Plane::new(frame.luma(), 99, 4, 1),
        Plane::new(frame.luma(), 0, usize::MAX, usize::MAX),
    ] {
        assert_eq!(
            refusal(RawImage { luma, ..good }),
            Some(CameraError::Truncated)
        );
    }
    for width in [0, 8193] {
        assert_eq!(
            refusal(RawImage { width, ..good }),
            Some(CameraError::Size(width, 4))
        );
    }
}
