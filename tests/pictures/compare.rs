//! Compares a picture with its reference in this folder.
//!
//! A picture that differs is saved beside its reference as `.new.png`, with a `.diff.png` that
//! marks where. With `POKAR_RENEW=1` it becomes the reference instead.

use std::fs;
use std::path::{Path, PathBuf};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};

/// Colours are stored in steps of this many levels, which makes the files much smaller.
const STEP: u8 = 4;

/// How far a picture may be from its reference.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance {
    /// A pixel differs if a channel is off by more than this.
    pub levels: u8,
    /// How many pixels may differ.
    pub pixels: usize,
}

/// Says how the picture differs from `name.png` in the folder for a window of `size`, if it does.
pub(crate) fn check(
    name: &str,
    size: (u32, u32),
    picture: &RgbImage,
    tolerance: Tolerance,
) -> Option<String> {
    let folder = format!("tests/pictures/{}x{}", size.0, size.1);
    let path: PathBuf = [env!("CARGO_MANIFEST_DIR"), &folder, name].iter().collect();
    let renew = std::env::var_os("POKAR_RENEW").is_some_and(|value| value == "1");
    check_at(&path.with_extension("png"), picture, tolerance, renew)
}

pub(crate) fn check_at(
    path: &Path,
    picture: &RgbImage,
    tolerance: Tolerance,
    renew: bool,
) -> Option<String> {
    let mut picture = picture.clone();
    picture.iter_mut().for_each(|level| *level -= *level % STEP);
    let [new, diff] = ["new.png", "diff.png"].map(|ending| path.with_extension(ending));
    _ = [&new, &diff].map(fs::remove_file);

    let (fault, marks) = match image::open(path).map(|reference| reference.into_rgb8()) {
        Ok(reference) if reference.dimensions() == picture.dimensions() => {
            let (count, marks) = differences(&reference, &picture, tolerance.levels);
            if count <= tolerance.pixels {
                return None;
            }
            let fault = format!("{count} pixels differ, marked in {}", diff.display());
            (fault, Some(marks))
        }
        Ok(_) => (format!("{} has another size", path.display()), None),
        Err(error) => (format!("cannot read {}: {error}", path.display()), None),
    };
    if renew {
        save(path, &picture);
        return None;
    }
    save(&new, &picture);
    marks.iter().for_each(|marks| save(&diff, marks));
    Some(format!("{fault}. If that is meant, set POKAR_RENEW=1"))
}

/// How many pixels differ, and the picture dimmed with those in magenta.
fn differences(reference: &RgbImage, picture: &RgbImage, levels: u8) -> (usize, RgbImage) {
    let (mut count, mut marks) = (0, picture.clone());
    for (mark, was) in marks.pixels_mut().zip(reference.pixels()) {
        let differs = (0..3).any(|channel| mark[channel].abs_diff(was[channel]) > levels);
        count += usize::from(differs);
        *mark = Rgb(if differs {
            [255, 0, 255]
        } else {
            mark.0.map(|level| level / 3)
        });
    }
    (count, marks)
}

fn save(path: &Path, picture: &RgbImage) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let file = fs::File::create(path).unwrap();
    // Filters only hide the runs of flat colour from the compressor.
    let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::NoFilter);
    picture.write_with_encoder(encoder).unwrap();
}
