//! Which files are pictures or films, and what to do with those that cannot be read.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use image::ImageFormat;

pub(super) const READ: &str = "JPEG, PNG, WebP, PGM or PPM";

const HEIC: &str = "not a JPEG but a HEIC or AVIF photo: export it as a JPEG, or convert it with \
                    `heif-convert photo.heic photo.jpg`, or on a Mac with `sips -s format jpeg \
                    photo.heic --out photo.jpg`. An iPhone takes JPEGs with Settings > Camera > \
                    Formats > Most Compatible";
const VIDEO: &str = "a compressed video is not read: convert it with `ffmpeg -i film.mp4 -pix_fmt \
                     yuv420p film.y4m`";

/// How to convert a file that begins so, if it is one of the kinds that phones make.
fn conversion(start: &[u8]) -> Option<&'static str> {
    match (start.get(..4)?, start.get(4..8)?, start.get(8..12)?) {
        (_, b"ftyp", [b'h', b'e', ..] | b"mif1" | b"msf1" | b"avif" | b"avis") => Some(HEIC),
        (_, b"ftyp" | b"moov", _) | (b"\x1a\x45\xdf\xa3", ..) | (b"RIFF", _, b"AVI ") => {
            Some(VIDEO)
        }
        _ => None,
    }
}

/// The format of a file that can be read, or else why it cannot.
pub(super) fn of(start: &[u8]) -> Result<ImageFormat, String> {
    use ImageFormat::{Jpeg, Png, Pnm, WebP};
    match (image::guess_format(start), conversion(start)) {
        (Ok(format @ (Jpeg | Png | Pnm | WebP)), _) => Ok(format),
        (_, Some(advice)) => Err(advice.into()),
        _ => Err(format!(
            "not a {READ} picture; convert it, or a video to .y4m"
        )),
    }
}

/// Enough of a file's first bytes to tell its kind.
pub(super) fn start(file: &mut File) -> std::io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(32).read_to_end(&mut start).map(|_| start)
}

/// Whether a file in a folder is meant as a picture or a film, be it one that can be read or not.
pub(super) fn is_picture(path: &Path) -> bool {
    const OTHERS: [&str; 7] = ["heic", "heif", "jxl", "dng", "cr2", "nef", "arw"];
    let looks_so = |start: Vec<u8>| {
        // Plain text can begin as these two formats do.
        let is_telling = |format| !matches!(format, ImageFormat::Pnm | ImageFormat::Bmp);
        image::guess_format(&start).is_ok_and(is_telling) || conversion(&start).is_some()
    };
    ImageFormat::from_path(path).is_ok()
        || super::has_extension(path, &OTHERS)
        || File::open(path)
            .and_then(|mut file| start(&mut file))
            .is_ok_and(looks_so)
}
