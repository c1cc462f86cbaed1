//! `pokar marker`.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use image::ImageFormat;
use pokar_device::{CameraError, FilmWriter};
use pokar_plumbing::{Readers, replace_file};
use pokar_vision::{Footage, Frame, mat};

use super::console::Out;
use super::number;

/// Write the mat that chips stand on, to print or to show on a screen
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pokar marker --out mat.pdf --paper letter\n  pokar marker --out mat.png"
)]
pub(super) struct Args {
    /// The file to write, ending in .pdf or .png; or in .y4m, for a film of the mat on a table
    #[arg(long, value_name = "FILE", default_value = "mat.pdf")]
    out: PathBuf,
    /// The page size of a PDF
    #[arg(long, value_enum, ignore_case = true, default_value = "a4")]
    paper: Paper,
    /// The width of a PNG, in pixels
    #[arg(long, default_value_t = 2376, value_parser = number::within::<u32>(297..=8192))]
    width: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Paper {
    A4,
    Letter,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let name = args.out.display();
    let write = |bytes: Vec<u8>| {
        replace_file(&args.out, &bytes, Readers::Usual)
            .with_context(|| format!("cannot write {name}"))
    };
    let kind = args
        .out
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let advice = match kind.to_str() {
        Some("pdf") => {
            write(mat::pdf(match args.paper {
                Paper::A4 => mat::Paper::A4,
                Paper::Letter => mat::Paper::Letter,
            }))?;
            "Print it at any size."
        }
        Some("png") => {
            let mut png = Cursor::new(Vec::new());
            mat::picture(args.width).write_to(&mut png, ImageFormat::Png)?;
            write(png.into_inner())?;
            "Print it at any size, or show it on a screen laid flat."
        }
        Some("y4m") => {
            write_film(&args.out)?;
            "Give it to --camera to see chips on the mat without a camera."
        }
        _ => bail!("cannot tell what to write to {name}: end its name in .pdf, .png or .y4m"),
    };
    writeln!(Out, "Wrote {name}. {advice}")?;
    Ok(ExitCode::SUCCESS)
}

/// The demo's film, in four seconds.
fn write_film(path: &Path) -> Result<(), CameraError> {
    const FRAMES: u8 = 120;
    let (mut footage, mut frame) = (Footage::new(false), Frame::default());
    let (width, height) = footage.size();
    let mut film = FilmWriter::create(path, width, height)?;
    (0..FRAMES).try_for_each(|index| {
        footage.draw(
            Footage::SECONDS * f32::from(index) / f32::from(FRAMES),
            &mut frame,
        );
        film.write(&frame)
    })
}
