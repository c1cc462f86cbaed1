//! The pipeline, with films for its camera.

#[path = "../../reader/tests/reader/table.rs"]
mod table;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use pokar_device::FilmWriter;
use pokar_sight::{CardNews, Findings, Glance, Pipeline, Quarry, Reception, Spotter};
use pokar_vision::glam::Vec3;
use pokar_vision::{Anchor, Frame, Intrinsics, Pose, Viewpoint, render};
use qrcode::{Color, QrCode};
use tempfile::TempDir;

use self::table::Table;

/// Only a failing test waits this out.
const PATIENCE: Duration = Duration::from_secs(60);

/// A pipeline that plays a looping film.
struct Rig {
    pipeline: Pipeline,
    woken: Receiver<()>,
    folder: TempDir,
}

impl Rig {
    fn new(frames: &[Frame]) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("film.y4m");
        let mut film = FilmWriter::create(&path, frames[0].width(), frames[0].height()).unwrap();
        frames.iter().for_each(|frame| film.write(frame).unwrap());
        let (sender, woken) = mpsc::channel();
        let wake = move || _ = sender.send(());
        Self {
            pipeline: Pipeline::new(folder.path().into(), wake),
            woken,
            folder,
        }
    }

    fn deck_file(&self) -> PathBuf {
        self.folder.path().join("deck.json")
    }

    fn aim(&mut self, choose: impl FnOnce(&mut Quarry)) {
        let film = self.folder.path().join("film.y4m");
        self.pipeline.aim(film.to_str(), quarry(choose));
    }

    fn next(&mut self) -> Findings {
        self.woken.recv_timeout(PATIENCE).unwrap();
        self.pipeline.poll()
    }

    fn glance(&self) -> &Glance {
        match self.pipeline.reception() {
            Reception::Showing(glance) => glance,
            other => panic!("no frame is shown: {other:?}"),
        }
    }

    /// The card reader's next news that is no reading.
    fn answer(&mut self) -> CardNews {
        let is_answer = |news: &CardNews| !matches!(news, CardNews::Read(_));
        let answer = (0..2000).find_map(|_| self.next().cards.into_iter().find(is_answer));
        answer.expect("the card reader gave no answer")
    }
}

fn quarry(choose: impl FnOnce(&mut Quarry)) -> Quarry {
    let mut quarry = Quarry::default();
    choose(&mut quarry);
    quarry
}

fn qr_code(text: &str) -> Frame {
    let code = QrCode::new(text).unwrap();
    let dark = |x: usize, y: usize| x.max(y) < code.width() && code[(x, y)] == Color::Dark;
    let grey = (0..240 * 240usize).map(|at| {
        let [x, y] = [at % 240, at / 240].map(|x| (x / 6).wrapping_sub(6));
        if dark(x, y) { 20 } else { 230 }
    });
    let mut frame = Frame::default();
    frame.set_grey(240, 240, &grey.collect::<Vec<u8>>());
    frame
}

fn which(frames: &[Frame], glance: &Glance) -> usize {
    let is_shown = |known: &Frame| known.luma() == glance.frame.luma();
    frames.iter().position(is_shown).unwrap()
}

#[test]
fn each_frame_comes_with_its_own_pose() {
    let views = [0.0, 0.04, 0.08, 0.12, 0.06].map(|spin| Viewpoint {
        pose: Pose::orbit(0.45, 0.6, spin),
        lens: Intrinsics::centered(640, 480, 600.0),
        mirrored: false,
    });
    let frames = views.map(|view| {
        let mut frame = Frame::default();
        render(&mut frame, 640, 480, Anchor::Mat, &view);
        frame
    });
    let (mut rig, corner) = (Rig::new(&frames), Vec3::new(0.14, 0.0, 0.1));
    rig.aim(|quarry| quarry.anchor = true);
    for _ in 0..20 {
        rig.next();
        let sighting = rig.glance().sighting.expect("the mat was missed");
        let shown = views[which(&frames, rig.glance())];
        let [drawn, truth] = [sighting.view, shown].map(|view| view.project(corner).unwrap());
        assert!(drawn.distance(truth) < 1.0, "{drawn} is not {truth}");
    }
}

#[test]
fn a_code_is_read_only_while_it_is_looked_for() {
    let mut rig = Rig::new(&["pokar://table"; 2].map(qr_code));
    rig.aim(|quarry| quarry.anchor = true);
    assert_eq!(rig.next().code, None);
    rig.aim(|quarry| quarry.code = true);
    let read = (0..200).find_map(|_| rig.next().code);
    assert_eq!(read.as_deref(), Some("pokar://table"));
}

#[test]
fn a_code_that_stays_in_view_is_told_once_and_a_new_one_after_a_rest() {
    let mut spotter = Spotter::default();
    for (millis, shown, told) in [
        (0, "one", true),
        (100, "two", false),
        (200, "two", false),
        (300, "two", true),
        (400, "two", false),
        (600, "two", false),
        (700, "two", false),
        (4400, "two", true),
    ] {
        let mut frame = qr_code(shown);
        frame.time = Duration::from_millis(millis);
        let glance = spotter.look(Arc::new(frame), quarry(|quarry| quarry.code = true));
        assert_eq!(glance.code.as_deref(), told.then_some(shown), "{millis} ms");
    }
}

#[test]
fn cards_come_with_the_frame_that_they_were_read_in_and_only_while_looked_for() {
    let rows = ["Qh 7s", "Kd 2c", "9s 4d"];
    let frames = rows.map(|row| Table::row(row).frame());
    let mut rig = Rig::new(&frames);
    rig.aim(|quarry| quarry.cards = true);
    let mut times = Vec::new();
    while times.len() < 6 {
        for news in rig.next().cards {
            let CardNews::Read(glance) = news else {
                panic!("{news:?}");
            };
            let cards = glance.cards.as_ref().unwrap().cards();
            let cards: Vec<_> = cards.iter().map(|seen| seen.card.to_string()).collect();
            assert_eq!(cards.join(" "), rows[which(&frames, &glance)]);
            times.push(glance.frame.time);
        }
    }
    assert!(times.is_sorted_by(|a, b| a < b), "read twice: {times:?}");

    rig.aim(|quarry| quarry.anchor = true);
    assert!((0..20).all(|_| rig.next().cards.is_empty()));
}

#[test]
fn a_deck_file_that_cannot_be_read_is_reported_and_never_replaced() {
    let mut rig = Rig::new(&["Ks"; 2].map(|row| Table::row(row).frame()));
    let newer = r#"{"pokar_deck": 99}"#;
    std::fs::write(rig.deck_file(), newer).unwrap();
    let is_refusal = |news| matches!(news, CardNews::Failed(cause) if cause.contains("format 99"));
    rig.aim(|quarry| quarry.cards = true);
    assert!(is_refusal(rig.answer()));
    while !rig.next().fresh {}

    rig.pipeline.teach("Ks".parse().unwrap());
    assert!(rig.pipeline.deck().changing);
    assert!(is_refusal(rig.answer()));
    let deck = rig.pipeline.deck();
    assert!(!deck.changing && !deck.taught);
    assert_eq!(std::fs::read_to_string(rig.deck_file()).unwrap(), newer);
}

#[test]
fn dropping_the_pipeline_ends_its_threads() {
    let mut frame = Frame::default();
    frame.set_grey(64, 64, &[128; 64 * 64]);
    let mut rig = Rig::new(&[frame.clone(), frame]);
    rig.aim(|quarry| quarry.cards = true);
    assert!((0..3).any(|_| rig.next().fresh));
    drop(rig.pipeline);
    let end = (0..1000).find_map(|_| rig.woken.recv_timeout(PATIENCE).err());
    assert_eq!(end, Some(mpsc::RecvTimeoutError::Disconnected));
}
