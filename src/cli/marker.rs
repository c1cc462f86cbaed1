//! `pokar marker`.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use image::ImageFormat;
use pokar_vision::mat;

/// Write the mat that chips stand on, to print or to show on a screen
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pokar marker --out mat.pdf --paper letter\n  pokar marker --out mat.png"
)]
pub(super) struct Args {
    /// The file to write, ending in .pdf or .png
    #[arg(long, value_name = "FILE", default_value = "mat.pdf")]
    out: PathBuf,
    /// The page size of a PDF
    #[arg(long, value_enum, ignore_case = true, default_value = "a4")]
    paper: Paper,
    /// The width of a PNG, in pixels
    #[arg(long, default_value_t = 2376, value_parser = clap::value_parser!(u32).range(297..=8192))]
    width: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Paper {
    A4,
    Letter,
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (name, kind) = (args.out.display(), args.out.extension().unwrap_or_default());
    let bytes = if kind.eq_ignore_ascii_case("pdf") {
        mat::pdf(match args.paper {
            Paper::A4 => mat::Paper::A4,
            Paper::Letter => mat::Paper::Letter,
        })
    } else if kind.eq_ignore_ascii_case("png") {
        let mut png = Cursor::new(Vec::new());
        mat::picture(args.width).write_to(&mut png, ImageFormat::Png)?;
        png.into_inner()
    } else {
        bail!("cannot tell what to write to {name}: end its name in .pdf or .png");
    };
    fs::write(&args.out, bytes).with_context(|| format!("cannot write {name}"))?;
    writeln!(
        io::stdout(),
        "Wrote {name}. Print it at any size, or show it on a screen laid flat."
    )?;
    Ok(ExitCode::SUCCESS)
}
