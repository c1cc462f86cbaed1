//! `pokar watch`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use pokar_cards::Card;
use pokar_device::Film;
use pokar_reader::Deck;
use pokar_sight::{Quarry, Spotter, Watched};
use pokar_vision::{Frame, Mask, Picture};
use serde_json::{Value, json};

use super::anchor;
use super::console::{self, Out};
use super::data::Data;

/// Follow the hands and the board in a film of the mat, as the app does with a camera
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pokar watch night.y4m\n  pokar watch frames/ --masks masks/ --json"
)]
pub(super) struct Args {
    /// A .y4m file, or a folder of frames at 30 a second
    #[arg(value_name = "FILM|FOLDER")]
    film: PathBuf,
    /// Write a PNG for each frame to this folder, which is white where a hand or an arm is
    #[arg(long, value_name = "FOLDER")]
    masks: Option<PathBuf>,
    /// Use this flat picture where there is no mat [default: the one that is remembered]
    #[arg(long, value_name = "PICTURE")]
    anchor: Option<PathBuf>,
    #[command(flatten)]
    data: Data,
    /// Print one JSON object for each event
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let mut film = Film::open(&args.film)?;
    if let Some(masks) = &args.masks {
        fs::create_dir_all(masks).with_context(|| format!("cannot make {}", masks.display()))?;
        let frames = if film.is_photo() {
            args.film.parent()
        } else {
            Some(&*args.film)
        };
        let frames = frames.map(|folder| Path::new(".").join(folder).canonicalize());
        ensure!(
            frames.and_then(Result::ok) != Some(masks.canonicalize()?),
            "the masks would be written among the frames: give --masks another folder"
        );
    }
    let (mut spotter, mut quarry) = (Spotter::default(), Quarry::default());
    let mut picture = args.anchor.clone();
    if let Ok(data) = args.data.path() {
        picture = picture.or(Some(data.join(Picture::FILE_NAME)).filter(|file| file.exists()));
        spotter.set_deck(Deck::load_or_empty(&data.join(Deck::FILE_NAME))?);
    }
    spotter.set_picture(picture.as_deref().map(anchor::read).transpose()?);
    (quarry.anchor, quarry.arms, quarry.lying) = (true, true, true);

    let mut teller = Teller::default();
    let (mut frame, mut status) = (Arc::new(Frame::default()), ExitCode::SUCCESS);
    let (mut count, mut watched, mut work, mut is_anchored) = (0, 0, Duration::ZERO, false);
    loop {
        let read = film.read(Arc::make_mut(&mut frame));
        if read == Ok(false) {
            break;
        }
        count += 1;
        if let Err(error) = read {
            console::error(error);
            status = ExitCode::FAILURE;
            continue;
        }
        let started = Instant::now();
        let glance = spotter.look(frame.clone(), quarry);
        (work, watched) = (work + started.elapsed(), watched + 1);
        is_anchored |= glance.sighting.is_some();
        for event in teller.events(&glance.watched) {
            args.print(count, event)?;
        }
        if let (Some(folder), Some(mask)) = (&args.masks, &glance.arms) {
            let mut name = match film.file() == args.film && !film.is_photo() {
                true => format!("{count:06}").into(),
                false => film.file().file_stem().unwrap_or_default().to_owned(),
            };
            name.push(".png");
            save(mask, &folder.join(name))?;
        }
    }
    if watched > 0 && !is_anchored {
        let anchor = picture.map_or("the mat", |_| "the picture");
        console::warn(format!(
            "{anchor} was never seen, so no board or knock could be"
        ));
    }
    let ms = rounded(work.as_secs_f64() * 1e3 / f64::from(watched.max(1)));
    let words = format!("done, at {ms:.2} ms a frame");
    args.print(count, (words, json!({ "type": "done", "ms": ms })))?;
    Ok(status)
}

/// In words, and as JSON.
type Event = (String, Value);

impl Args {
    fn print(&self, frame: u64, (words, mut event): Event) -> std::io::Result<()> {
        event["frame"] = frame.into();
        match self.json {
            true => writeln!(Out, "{event}"),
            false => writeln!(Out, "frame {frame}: {words}"),
        }
    }
}

/// Tells each knock and each board once.
#[derive(Default)]
struct Teller {
    knocks: u32,
    board: Vec<Card>,
}

impl Teller {
    fn events(&mut self, watched: &Watched) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some((hand, count)) = watched.knock.filter(|knock| knock.1 != self.knocks) {
            self.knocks = count;
            let [x, z] = hand.at.as_dvec2().to_array().map(rounded);
            let words = format!("two knocks at x {x:.2} m, z {z:.2} m");
            events.push((words, json!({ "type": "knock", "at": [x, z] })));
        }
        if watched.board.iter().any(|card| !self.board.contains(card)) {
            self.board.clone_from(&watched.board);
            let cards: Vec<String> = self.board.iter().map(Card::to_string).collect();
            let words = format!("board {}", cards.join(" "));
            events.push((words, json!({ "type": "board", "cards": cards })));
        }
        events
    }
}

fn save(mask: &Mask, path: &Path) -> anyhow::Result<()> {
    // A frame that is smaller than one cell has no arm in it.
    let (levels, (width, height)) = match mask.levels() {
        [] => (&[0][..], (1, 1)),
        levels => (levels, mask.size()),
    };
    image::save_buffer(
        path,
        levels,
        width as u32,
        height as u32,
        image::ColorType::L8,
    )
    .with_context(|| format!("cannot write {}", path.display()))
}

fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}
