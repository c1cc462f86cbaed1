//! Chips on a filmed mat: the real app and the real page, over frames whose pose is known.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use image::{Rgb, RgbImage};
use pokar_device::FilmWriter;
use pokar_vision::glam::{Vec2, Vec3};
use pokar_vision::{Anchor, Frame, Intrinsics, Pose, Tracker, Viewpoint, render};
use qrcode::QrCode;
use tempfile::TempDir;

use crate::harness::{App, Chips, Probe};

const PORTRAIT: (u32, u32) = (390, 844);
const LANDSCAPE: (u32, u32) = (844, 390);
const TOLERANCE: f32 = 2.0;
/// Half the side of the two magenta squares that show where the picture is in the window.
const MARK: usize = 8;

/// A camera that stands still.
struct Shot {
    size: (usize, usize),
    anchor: Anchor,
    view: Viewpoint,
}

impl Shot {
    fn new(size: (usize, usize), anchor: Anchor, pose: Pose, mirrored: bool) -> Self {
        let lens = Intrinsics::centered(size.0, size.1, 1000.0);
        Self {
            size,
            anchor,
            view: Viewpoint {
                pose,
                lens,
                mirrored,
            },
        }
    }

    /// The marks' centres, which lie between pixels.
    fn marks(&self) -> [(usize, usize); 2] {
        let (x, y) = (self.size.0 / 2, self.size.1 / 2);
        if x > y {
            [(x - 380, y + 160), (x + 380, y - 200)]
        } else {
            [(x - 200, y + 290), (x + 200, y - 290)]
        }
    }

    fn frame(&self) -> Frame {
        let (width, height) = self.size;
        let mut frame = Frame::default();
        render(&mut frame, width, height, self.anchor, &self.view);
        let mut rgb = frame.to_rgb();
        for (x, y) in self.marks() {
            for row in y - MARK..y + MARK {
                let pixels = &mut rgb[3 * (row * width + x - MARK)..][..6 * MARK];
                pixels
                    .chunks_mut(3)
                    .for_each(|pixel| pixel.copy_from_slice(&[255, 0, 255]));
            }
        }
        frame.set_rgb(width, height, &rgb);
        frame
    }

    /// Takes the frame's pixels to the screenshot's, going by the marks alone.
    fn to_window(&self, screenshot: &RgbImage) -> impl Fn(Vec2) -> Vec2 {
        let magenta = pixels(screenshot, |[r, g, b]| r > 170 && g < 60 && b > 150);
        let middle = mean(&magenta);
        let (left, right): (Vec<Vec2>, Vec<Vec2>) = magenta.iter().partition(|at| at.x < middle.x);
        let [from, to] = self
            .marks()
            .map(|(x, y)| Vec2::new(x as f32, y as f32) - 0.5);
        let (left, right) = (mean(&left), mean(&right));
        let scale = left.distance(right) / from.distance(to);
        assert!(
            (right - left).angle_to(to - from).abs() < 0.01,
            "the picture is stretched or flipped"
        );
        move |point| (point - from.midpoint(to)) * scale + left.midpoint(right)
    }
}

fn pixels(picture: &RgbImage, keep: impl Fn([u8; 3]) -> bool) -> Vec<Vec2> {
    let kept = picture
        .enumerate_pixels()
        .filter(|(_, _, Rgb(colour))| keep(*colour));
    kept.map(|(x, y, _)| Vec2::new(x as f32, y as f32))
        .collect()
}

fn mean(points: &[Vec2]) -> Vec2 {
    assert!(!points.is_empty(), "a mark is out of sight");
    points.iter().sum::<Vec2>() / points.len() as f32
}

fn bounds(points: impl IntoIterator<Item = Vec2>) -> (Vec2, Vec2) {
    points
        .into_iter()
        .fold((Vec2::MAX, Vec2::MIN), |(min, max), at| {
            (min.min(at), max.max(at))
        })
}

/// Points round the top and bottom edges.
fn rims(chips: Chips) -> impl Iterator<Item = Vec3> {
    (0..128).map(move |step| {
        let out = Vec2::from_angle(step as f32 * std::f32::consts::TAU / 128.0) * chips.radius;
        Vec3::from(chips.foot) + Vec3::new(out.x, (step % 2) as f32 * chips.height, out.y)
    })
}

fn film(path: &Path, frames: &[(&Frame, usize)]) {
    let mut film = FilmWriter::create(path, frames[0].0.width(), frames[0].0.height()).unwrap();
    for &(frame, count) in frames {
        (0..count).for_each(|_| film.write(frame).unwrap());
    }
}

/// Two players, each with one column of red chips.
fn play(camera: &Path, window: (u32, u32)) -> App {
    let table = [
        "hotseat",
        "--players",
        "Ann,Bo",
        "--stack",
        "20",
        "--blinds",
        "5/10",
    ];
    App::start(
        &[&table[..], &["--camera", camera.to_str().unwrap()]].concat(),
        window,
    )
}

fn anchored(probe: &Probe) -> bool {
    probe.settled && !probe.chips.is_empty()
}

fn assert_chips_stand_where_they_belong(name: &str, shot: &Shot, window: (u32, u32)) {
    let folder = TempDir::new().unwrap();
    let photo = folder.path().join("photo.png");
    let (width, height) = (shot.size.0 as u32, shot.size.1 as u32);
    RgbImage::from_raw(width, height, shot.frame().to_rgb())
        .unwrap()
        .save(&photo)
        .unwrap();
    let app = play(&photo, window);
    let chips = app.wait_until("chips on the mat", anchored).chips;
    assert_outlines(name, shot, &chips, &app.screenshot(name));
}

/// Checks the page's chips likewise, in Chromium with `shot` for its camera.
fn assert_the_page_has_them(name: &str, shot: &Shot, window: (u32, u32)) {
    let folder = TempDir::new().unwrap();
    let [camera, picture] = ["mat.y4m", "page.png"].map(|file| folder.path().join(file));
    film(&camera, &[(&shot.frame(), 2)]);
    let browser = Command::new("node")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/page/film.js"))
        .arg(&camera)
        .args([window.0.to_string(), window.1.to_string()])
        .arg(&picture)
        .env("POKAR", env!("CARGO_BIN_EXE_pokar"))
        .stderr(Stdio::inherit())
        .output()
        .expect("scripts/test installs what this needs");
    assert!(browser.status.success());
    let chips: Vec<Chips> = serde_json::from_slice(&browser.stdout).unwrap();
    assert_outlines(name, shot, &chips, &image::open(picture).unwrap().to_rgb8());
}

/// Compares the outline of each column's red pixels with the true pose's view of that column.
fn assert_outlines(name: &str, shot: &Shot, chips: &[Chips], screenshot: &RgbImage) {
    let to_window = shot.to_window(screenshot);
    let red = pixels(screenshot, |[r, g, b]| r > 60 && r / 2 > g && r / 2 > b);
    let columns: Vec<&[Chips]> = chips
        .chunk_by(|a, b| (a.foot[0] - b.foot[0]).hypot(a.foot[2] - b.foot[2]) < a.radius)
        .collect();
    assert_eq!(columns.len(), 2);
    let mut worst = 0.0f32;
    for column in columns {
        assert!(column[0].foot[1].abs() < 1e-6, "the column floats");
        let outline = column.iter().copied().flat_map(rims);
        let (min, max) = bounds(outline.map(|point| to_window(shot.view.project(point).unwrap())));
        assert!(
            (max - min).min_element() > 6.0 * TOLERANCE,
            "too small to judge"
        );
        let near = red
            .iter()
            .filter(|at| at.distance(min.midpoint(max)) < min.distance(max));
        let (seen_min, seen_max) = bounds(near.copied());
        let errors = [seen_min - 0.5 - min, seen_max + 0.5 - max];
        worst = errors
            .iter()
            .fold(worst, |worst, error| worst.max(error.abs().max_element()));
    }
    println!("{name}: the chips' outline is off by at most {worst:.2} px");
    assert!(worst <= TOLERANCE, "{name}: off by {worst} px");
}

#[test]
fn chips_stand_on_the_mat_in_portrait() {
    let shot = Shot::new(
        (720, 1280),
        Anchor::Mat,
        Pose::orbit(0.5, 0.75, 0.35),
        false,
    );
    assert_chips_stand_where_they_belong("ar-portrait", &shot, PORTRAIT);
    assert_the_page_has_them("page-portrait", &shot, PORTRAIT);
}

#[test]
fn chips_stand_on_the_mat_in_landscape() {
    let shot = Shot::new((1280, 720), Anchor::Mat, Pose::orbit(0.5, 0.85, 2.8), false);
    assert_chips_stand_where_they_belong("ar-landscape", &shot, LANDSCAPE);
    assert_the_page_has_them("page-landscape", &shot, LANDSCAPE);
}

#[test]
fn chips_stand_on_a_mirrored_mat() {
    let shot = Shot::new((1280, 720), Anchor::Mat, Pose::orbit(0.52, 0.7, -1.2), true);
    assert_chips_stand_where_they_belong("ar-mirrored", &shot, (1280, 720));
}

#[test]
fn chips_stand_on_a_lone_tag() {
    let shot = Shot::new(
        (1280, 720),
        Anchor::Tag(7),
        Pose::orbit(0.45, 0.8, 0.4),
        false,
    );
    assert_chips_stand_where_they_belong("ar-tag", &shot, LANDSCAPE);
}

#[test]
fn chips_go_to_the_felt_when_the_mat_is_lost_and_come_back_with_it() {
    let mat = Shot::new((960, 540), Anchor::Mat, Pose::orbit(0.6, 0.7, 0.0), false).frame();
    let mut covered = Frame::default();
    covered.set_grey(960, 540, &vec![90; 960 * 540]);
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("film.y4m");
    film(&path, &[(&mat, 75), (&covered, 90)]);

    let app = play(&path, LANDSCAPE);
    app.wait_until("chips on the mat", anchored);
    app.wait_for("Point the camera at the mat");
    assert!(app.has("Ann 20"), "the counts stay");
    app.wait_until("chips on the mat again", anchored);
}

#[test]
fn a_camera_that_fails_says_why_and_leaves_the_table() {
    let app = play(Path::new("no-such-film.y4m"), LANDSCAPE);
    app.wait_for("such-film.y4m");
    app.wait_for("Bo 20");
}

#[test]
fn the_mat_on_a_screen_can_be_tracked() {
    let app = App::start(&[], PORTRAIT);
    app.click("Mat");
    let screenshot = app.screenshot("mat");
    let mut frame = Frame::default();
    frame.set_rgb(PORTRAIT.0 as usize, PORTRAIT.1 as usize, &screenshot);
    let sighting = Tracker::default()
        .photo(&frame)
        .expect("no mat on the screen");
    assert_eq!(
        (sighting.anchor, sighting.view.mirrored),
        (Anchor::Mat, false)
    );
}

#[test]
fn a_guest_joins_by_scanning_the_hosts_code() {
    let folder = TempDir::new().unwrap();
    let mut host = Command::new(env!("CARGO_BIN_EXE_pokar"))
        .args([
            "host",
            "--name",
            "Ann",
            "--listen",
            "127.0.0.1:0",
            "--json",
            "--data",
        ])
        .arg(folder.path().join("host"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(host.stdout.take().unwrap()).lines();
    let invite = lines.find_map(|line| {
        let line: serde_json::Value = serde_json::from_str(&line.unwrap()).unwrap();
        line["web"].as_str().map(str::to_owned)
    });
    let code = QrCode::new(invite.unwrap()).unwrap();
    let photo = folder.path().join("code.png");
    let picture = RgbImage::from_fn(640, 640, |x, y| {
        let [x, y] = [x, y].map(|x| (x as usize / 7).wrapping_sub(16));
        let dark = x.max(y) < code.width() && code[(x, y)] == qrcode::Color::Dark;
        Rgb([if dark { 30 } else { 220 }; 3])
    });
    picture.save(&photo).unwrap();

    let args = [
        "--camera",
        photo.to_str().unwrap(),
        "--listen",
        "127.0.0.1:0",
    ];
    let app = App::start(&args, PORTRAIT);
    app.click("Join");
    app.click("Your name");
    app.type_text("Bo");
    app.click("Scan the QR code");
    app.wait_for("Ann 100");
    app.wait_for("Bo 100");
    // Waiting closes the host's input, which ends it.
    assert!(host.wait().unwrap().success());
}
