//! `pokar anchor`, and the `--anchor` of other commands.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use pokar_device::Film;
use pokar_sight::picture_file;
use pokar_vision::glam::{Affine2, Vec2};
use pokar_vision::{Frame, Outline, Picture};
use serde_json::json;

use super::console::{self, Out};
use super::data::Data;

/// Make a magazine, a place mat or any flat picture the anchor, in place of the mat
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  pokar anchor table.jpg\n  \
                        pokar anchor table.jpg --corners 210,80 630,95 700,420 160,400")]
pub(super) struct Args {
    /// A photo that has it in the middle, taken from any side
    #[arg(required_unless_present = "forget")]
    photo: Option<PathBuf>,
    /// Its four corners in the photo, in order round it [default: those that are found]
    #[arg(long, value_name = "X,Y", num_args = 4, action = clap::ArgAction::Set, value_parser = corner)]
    corners: Vec<Vec2>,
    /// Forget the picture
    #[arg(long, conflicts_with_all = ["photo", "corners", "json"])]
    forget: bool,
    #[command(flatten)]
    data: Data,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn corner(text: &str) -> anyhow::Result<Vec2> {
    let number = |text: &str| text.trim().parse().ok().filter(|at: &f32| at.is_finite());
    let corner = (text.split_once(',')).and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)));
    corner.context("write the pixels from the left and from the top, as in 210,80")
}

pub(super) fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let file = args.data.path()?.join(Picture::FILE_NAME);
    let Some(photo) = &args.photo else {
        picture_file::remove(&file).with_context(|| format!("cannot remove {}", file.display()))?;
        writeln!(Out, "No picture is remembered.")?;
        return Ok(ExitCode::SUCCESS);
    };
    let (frame, in_file) = read_photo(photo)?;
    let corners = match <[Vec2; 4]>::try_from(&args.corners[..]) {
        Ok(given) => given.map(|at| in_file.inverse().transform_point2(at)),
        Err(_) => {
            let outline = Outline::of(&frame);
            if !outline.is_found {
                console::warn("no outline was found, so the middle of the photo is taken");
            }
            outline.corners
        }
    };
    let picture = Picture::learn(&frame, corners).with_context(|| photo.display().to_string())?;
    picture_file::write(&file, &picture)
        .with_context(|| format!("cannot write {}", file.display()))?;
    let corners = corners.map(|at| in_file.transform_point2(at).round().as_ivec2().to_array());
    if args.json {
        writeln!(
            Out,
            "{}",
            json!({ "file": file.to_string_lossy(), "corners": corners })
        )?;
    } else {
        let corners = corners.map(|[x, y]| format!("{x},{y}")).join(" ");
        writeln!(
            Out,
            "{}: the picture with corners {corners}",
            file.display()
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A file that `pokar anchor` wrote, or a photo that is all picture.
pub(super) fn read(path: &Path) -> anyhow::Result<Picture> {
    let name = || path.display().to_string();
    if path.extension() == Path::new(Picture::FILE_NAME).extension() {
        return Picture::from_bytes(&picture_file::read(path).with_context(name)?)
            .with_context(name);
    }
    let picture = Picture::new(&read_photo(path)?.0).with_context(name)?;
    if let Some(flaw) = picture.flaw() {
        console::warn(format!("{}: {flaw}", name()));
    }
    Ok(picture)
}

/// With the way from the frame's pixels to the file's.
pub(super) fn read_photo(path: &Path) -> anyhow::Result<(Frame, Affine2)> {
    let (mut film, mut frame) = (Film::open(path)?, Frame::default());
    ensure!(film.is_photo(), "{}: not one photo", path.display());
    film.read(&mut frame)?;
    Ok((frame, film.in_file()))
}
