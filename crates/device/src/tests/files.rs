//! Photos, folders and videos.

use std::fs;
use std::path::Path;
use std::time::Duration;

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, GrayImage, ImageEncoder, Luma, Rgba, RgbaImage};
use pokar_vision::Frame;

use crate::{CameraError, Film, FilmWriter};

pub(super) fn save_grey(path: &Path, level: u8) {
    GrayImage::from_pixel(6, 4, Luma([level]))
        .save(path)
        .unwrap();
}

fn read_all(path: &Path) -> Vec<Result<Frame, CameraError>> {
    let mut film = match Film::open(path) {
        Ok(film) => film,
        Err(error) => return vec![Err(error)],
    };
    let next = || {
        let mut frame = Frame::default();
        film.read(&mut frame)
            .map(|got| got.then_some(frame))
            .transpose()
    };
    std::iter::from_fn(next).collect()
}

fn read_bytes(name: &str, bytes: &[u8]) -> Vec<Result<Frame, CameraError>> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    read_all(&folder.path().join(name))
}

#[test]
fn a_folder_plays_in_counting_order_past_a_bad_frame() {
    let folder = tempfile::tempdir().unwrap();
    for (name, level) in [
        ("f10.png", 10),
        ("f9.PNG", 9),
        ("f001.png", 1),
        ("._f2.png", 2),
    ] {
        save_grey(&folder.path().join(name), level);
    }
    fs::write(folder.path().join("f5.jpg"), "text").unwrap();
    fs::write(folder.path().join("notes.txt"), "text").unwrap();
    let frames = read_all(folder.path());
    let levels: Vec<_> = frames
        .iter()
        .map(|f| f.as_ref().ok().map(|f| f.luma()[0]))
        .collect();
    assert_eq!(levels, [Some(1), None, Some(9), Some(10)]);
    assert!(
        frames[1]
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("f5.jpg: not a JPEG")
    );
}

#[test]
fn a_written_video_reads_back_and_survives_being_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("film.y4m");
    let mut writer = FilmWriter::create(&path, 5, 3).unwrap();
    let mut frame = Frame::default();
    assert!(writer.write(&frame).is_err());
    frame.set_rgb(5, 3, &(0..45).map(|i| 5 * i).collect::<Vec<_>>());
    (0..3).for_each(|_| writer.write(&frame).unwrap());
    let bytes = fs::read(&path).unwrap();
    let frames = read_bytes("cut.y4m", &bytes[..bytes.len() - 1]);
    assert_eq!(frames.len(), 2);
    assert_eq!(frames[0], Ok(frame));
    assert_eq!(frames[1].as_ref().unwrap().time.as_millis(), 33);
}

#[test]
fn every_chroma_layout_of_a_video_is_read() {
    for (layout, chroma, wanted) in [
        ("Cmono", &[][..], [128; 4]),
        ("C420mpeg2", &[1, 2, 7, 8], [1, 7, 2, 8]),
        ("C422", &[1, 2, 0, 0, 7, 8, 0, 0], [1, 7, 2, 8]),
        ("C444", &[1, 0, 2, 0, 0, 0, 7, 0, 8, 0, 0, 0], [1, 7, 2, 8]),
    ] {
        let header = format!("YUV4MPEG2 W3 H2 F0:0 {layout}\nFRAME\nabcdef");
        let frame = read_bytes("a.Y4M", &[header.as_bytes(), chroma].concat())
            .remove(0)
            .unwrap();
        assert_eq!(
            (frame.luma(), frame.chroma()),
            (&b"abcdef"[..], &wanted[..]),
            "{layout}"
        );
        assert_eq!(frame.time, Duration::ZERO);
    }
}

#[test]
fn a_photo_is_turned_upright_and_transparency_is_white() {
    // A TIFF header, then one field: orientation 6, a quarter turn clockwise.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    let dark_on_the_left = [[0; 8], [255; 8]].concat().repeat(8);
    encoder
        .write_image(&dark_on_the_left, 16, 8, ExtendedColorType::L8)
        .unwrap();
    let frame = read_bytes("no-extension", &jpeg).remove(0).unwrap();
    assert_eq!((frame.width(), frame.height()), (8, 16));
    assert!(frame.luma()[7] < 10 && frame.luma()[120] > 245);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clear.png");
    RgbaImage::from_fn(2, 1, |x, _| Rgba([0, 0, 0, 255 * x as u8]))
        .save(&path)
        .unwrap();
    assert_eq!(read_all(&path).remove(0).unwrap().luma(), [255, 0]);
}

#[test]
fn netpbm_is_read_at_any_depth() {
    for (bytes, wanted) in [
        (&b"P5\n# by a camera\n2 1\n255\n\n\xff"[..], [10, 255]),
        (b"P5 2 1 1023 \x02\0\x03\xff", [128, 255]),
        (b"P6 2 1 15 \x05\x05\x05\0\0\0", [85, 0]),
    ] {
        assert_eq!(read_bytes("a.pgm", bytes).remove(0).unwrap().luma(), wanted);
    }
}

#[test]
fn a_bad_file_is_named_with_its_fault() {
    for (name, bytes, fault) in [
        ("empty.png", &b""[..], "not a JPEG"),
        ("cut.pgm", b"P5 2 2 255 abc", "cut short"),
        ("zero.ppm", b"P6 2 2 0 ", "damaged"),
        ("cut.png", b"\x89PNG\r\n\x1a\n\0\0", "damaged"),
        ("cut.jpg", b"\xff\xd8\xff\xe0\0", "damaged"),
        ("cut.webp", b"RIFF\x20\0\0\0WEBPVP8L", "damaged"),
        ("photo.HEIC", b"\0\0\0\x18ftypheic\0\0\0\0", "heif-convert"),
        ("film.mp4", b"\0\0\0\x18ftypisom\0\0\0\0", "ffmpeg -i"),
        ("vast.pgm", b"P5 20000 20000 255 ", "200 megapixels"),
        ("text.y4m", b"hello", "not a YUV4MPEG2"),
        ("deep.y4m", b"YUV4MPEG2 W2 H2 C420p10\n", "only 8-bit"),
        (
            "vast.y4m",
            b"YUV4MPEG2 W4000000000 H4000000000\n",
            "from 1 to 8192",
        ),
        ("none.y4m", b"YUV4MPEG2 W2 H2\n", "no frames"),
        ("rate.y4m", b"YUV4MPEG2 W2 H2 Fx\n", "header is damaged"),
        (
            "frame.y4m",
            b"YUV4MPEG2 W2 H2\nFRUME\n123456",
            "frame is damaged",
        ),
    ] {
        let outcome = read_bytes(name, bytes);
        assert_eq!(outcome.len(), 1, "{name}");
        let message = outcome[0].as_ref().unwrap_err().to_string();
        assert!(
            message.contains(name) && message.contains(fault),
            "{message}"
        );
    }
    let folder = tempfile::tempdir().unwrap();
    let message = read_all(folder.path()).remove(0).unwrap_err().to_string();
    assert!(message.contains("no JPEG"), "{message}");
    let wide = folder.path().join("wide.png");
    GrayImage::new(65_537, 1).save(&wide).unwrap();
    assert!(
        read_all(&wide)
            .remove(0)
            .unwrap_err()
            .to_string()
            .contains("65537 x 1")
    );
}

#[test]
fn every_photo_in_a_folder_is_read_or_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let mut webp = Vec::new();
    let encoder = image_webp::WebPEncoder::new(&mut webp);
    (encoder.encode(&[7; 6], 2, 1, image_webp::ColorType::Rgb8)).unwrap();
    fs::write(file("a.webp"), &webp).unwrap();
    fs::write(file("b"), &webp).unwrap();
    fs::write(file("c.HEIC"), b"\0\0\0\x18ftypheic\0\0\0\0").unwrap();
    fs::write(file("d.tiff"), b"II*\0").unwrap();
    fs::write(file("notes.txt"), "P1 has the button").unwrap();
    let read = read_all(folder.path())
        .into_iter()
        .map(|outcome| match outcome {
            Ok(frame) => frame.luma()[0].to_string(),
            Err(CameraError::File { path, .. }) => path.file_name().unwrap().display().to_string(),
            Err(error) => panic!("{error}"),
        });
    assert_eq!(
        read.collect::<Vec<String>>(),
        ["7", "7", "c.HEIC", "d.tiff"]
    );
}

#[test]
fn a_photo_too_wide_for_a_frame_is_shrunk_and_its_points_are_found_again() {
    let folder = tempfile::tempdir().unwrap();
    let bar = |x: u32, _| Luma([if (9000..9064).contains(&x) { 255 } else { 0 }]);
    for name in ["wide.png", "wide.jpg", "wide.pgm"] {
        let path = folder.path().join(name);
        GrayImage::from_fn(16_401, 9, bar).save(&path).unwrap();
        let (mut film, mut frame) = (Film::open(&path).unwrap(), Frame::default());
        film.read(&mut frame).unwrap();
        assert_eq!((frame.width(), frame.height()), (4101, 3), "{name}");
        let edge = frame.luma().iter().position(|&luma| luma > 128).unwrap();
        let edge = film
            .in_file()
            .transform_point2([edge as f32 - 0.5, 0.0].into());
        assert_eq!(edge.x, 8999.5, "{name}");
    }
}
