//! `pokar cards`.

mod annotate;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, bail};
use pokar_device::{CameraError, Film};
use pokar_reader::{Deck, Index, Layout, Reader, Reading};
use pokar_vision::Frame;
use pokar_vision::glam::{Affine2, Vec2};
use serde_json::{Value, json};

use self::annotate::Copies;
use super::console::{self, Out};
use super::deck::{DeckOptions, check_shape};

/// Read the playing cards in photos or screenshots
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pokar cards flop.jpg --annotate read.jpg\n  \
                        pokar cards shots/ --layout table.toml --json"
)]
pub(super) struct Args {
    /// Pictures (JPEG, PNG or WebP), folders of them, or .y4m films
    #[arg(required = true, value_name = "PHOTO")]
    inputs: Vec<PathBuf>,
    /// Write a copy with what was read outlined: to this .png or .jpg file, or into this folder
    #[arg(long, value_name = "FILE|FOLDER")]
    annotate: Option<PathBuf>,
    #[command(flatten)]
    deck: DeckOptions,
    /// Print one JSON object for each picture
    #[arg(long)]
    json: bool,
}

enum Method {
    Anywhere(Reader),
    Fixed(Layout),
}

struct Read {
    reading: Reading,
    /// From the pixels that were read to the file's.
    in_file: Affine2,
    /// With a layout, each place's name and what it shows.
    places: Option<Vec<(String, Option<Index>)>>,
    ms: f64,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (layout, deck) = (args.deck.layout()?, args.deck.load()?);
    if layout.is_some() && deck.is_empty() {
        bail!("a layout needs a taught deck: run `pokar teach --layout` with it first");
    }
    let method = layout.map_or_else(|| Method::Anywhere(Reader::default()), Method::Fixed);
    let copies = args.annotate.map(|to| Copies::new(to, &args.inputs));
    let mut copies = copies.transpose()?;
    let mut frame = Frame::default();
    let mut status = ExitCode::SUCCESS;
    let mut report = |file: &Path, outcome: anyhow::Result<Read>| {
        let name = file.to_string_lossy();
        if outcome.is_err() {
            status = ExitCode::FAILURE;
        }
        match (outcome, args.json) {
            (Ok(read), true) => writeln!(Out, "{}", read.as_json(&name)),
            (Ok(read), false) => writeln!(Out, "{name}: {}", read.as_text()),
            (Err(error), true) => {
                writeln!(Out, "{}", json!({ "file": name, "error": cause(&error) }))
            }
            (Err(error), false) => {
                console::error(format!("{name}: {}", cause(&error)));
                Ok(())
            }
        }
    };
    for path in &args.inputs {
        let mut film = match Film::open(path) {
            Ok(film) => film,
            Err(error) => {
                report(path, Err(error.into()))?;
                continue;
            }
        };
        loop {
            let outcome = match film.read(&mut frame) {
                Ok(false) => break,
                Ok(true) => method.read(&frame, film.in_file(), &deck),
                Err(error) => Err(error.into()),
            };
            if let (Ok(read), Some(copies)) = (&outcome, &mut copies) {
                let written = copies.write(film.file(), &frame, &read.reading);
                written.context("cannot write the annotated copy")?;
            }
            report(film.file(), outcome)?;
        }
    }
    Ok(status)
}

/// The error without the file's name.
fn cause(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(CameraError::File { cause, .. }) => cause.clone(),
        _ => format!("{error:#}"),
    }
}

impl Method {
    fn read(&self, frame: &Frame, in_file: Affine2, deck: &Deck) -> anyhow::Result<Read> {
        let started = Instant::now();
        let (reading, places) = match self {
            Method::Anywhere(reader) => (reader.read(frame, deck), None),
            Method::Fixed(layout) => {
                check_shape(layout, frame)?;
                let places = layout.read(frame, deck);
                let indices = places.iter().filter_map(|place| place.index).collect();
                let named = places.iter().map(|at| (at.name.to_owned(), at.index));
                (Reading { indices }, Some(named.collect()))
            }
        };
        Ok(Read {
            reading,
            in_file,
            places,
            ms: started.elapsed().as_secs_f64() * 1e3,
        })
    }
}

impl Read {
    fn as_json(&self, file: &str) -> Value {
        let point = |pixel: Vec2| {
            let pixel = self.in_file.transform_point2(pixel);
            pixel.to_array().map(|value| round(value.into(), 10.0))
        };
        let cards = self.reading.cards().into_iter().map(|seen| {
            json!({
                "card": seen.card.to_string(),
                "confidence": round(seen.confidence.into(), 1e3),
                "center": point(seen.center),
            })
        });
        let unsure = self.reading.unsure().map(|i| point(i.place.center()));
        let mut line = json!({
            "file": file,
            "cards": cards.collect::<Vec<_>>(),
            "unsure": unsure.collect::<Vec<_>>(),
            "ms": round(self.ms, 1e2),
        });
        if let Some(places) = &self.places {
            let place = |(name, index): &(String, _)| json!({ "name": name, "card": word(*index) });
            line["places"] = places.iter().map(place).collect();
        }
        line
    }

    fn as_text(&self) -> String {
        if let Some(places) = &self.places {
            let words = places.iter().map(|(name, index)| {
                let card = word(*index).unwrap_or("-".into());
                format!("{} {card}", name.replace(char::is_control, " "))
            });
            return words.collect::<Vec<_>>().join(", ");
        }
        let cards = self.reading.cards();
        let cards: Vec<_> = cards.iter().map(|seen| seen.card.to_string()).collect();
        let cards = match cards.is_empty() {
            true => "no cards".to_owned(),
            false => cards.join(" "),
        };
        match self.reading.unsure().count() {
            0 => cards,
            1 => format!("{cards} (not sure of 1 corner)"),
            corners => format!("{cards} (not sure of {corners} corners)"),
        }
    }
}

/// The card, `?` if the reader is not sure, or nothing if there is none.
fn word(index: Option<Index>) -> Option<String> {
    index.map(|index| index.card().map_or("?".into(), |card| card.to_string()))
}

fn round(value: f64, steps: f64) -> f64 {
    (value * steps).round() / steps
}
