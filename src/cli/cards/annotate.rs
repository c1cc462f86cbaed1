//! Copies of pictures with what was read drawn on them.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use image::{ImageFormat, Rgb, RgbImage};
use pokar_plumbing::{Readers, replace_file};
use pokar_reader::{Index, Reading};
use pokar_vision::Frame;
use pokar_vision::glam::Vec2;

const SURE: Rgb<u8> = Rgb([20, 130, 255]);
const UNSURE: Rgb<u8> = Rgb([240, 130, 0]);
const LETTERS: &str = "23456789TJQKAcdhs?";
/// For each of the letters, seven rows of five dots.
const DOTS: [[u8; 7]; 18] = [
    [14, 17, 1, 2, 4, 8, 31],
    [30, 1, 1, 14, 1, 1, 30],
    [2, 6, 10, 18, 31, 2, 2],
    [31, 16, 30, 1, 1, 17, 14],
    [6, 8, 16, 30, 17, 17, 14],
    [31, 1, 2, 4, 8, 8, 8],
    [14, 17, 17, 14, 17, 17, 14],
    [14, 17, 17, 15, 1, 2, 12],
    [31, 4, 4, 4, 4, 4, 4],
    [7, 2, 2, 2, 2, 18, 12],
    [14, 17, 17, 17, 21, 18, 13],
    [17, 18, 20, 24, 20, 18, 17],
    [14, 17, 17, 31, 17, 17, 17],
    [0, 0, 15, 16, 16, 16, 15],
    [1, 1, 15, 17, 17, 17, 15],
    [16, 16, 30, 17, 17, 17, 17],
    [0, 0, 15, 16, 14, 1, 30],
    [14, 17, 1, 2, 4, 0, 4],
];

/// Where the copies go.
pub(super) enum Copies {
    File(PathBuf),
    /// With the names used so far.
    Folder(PathBuf, HashSet<PathBuf>),
}

impl Copies {
    pub(super) fn new(to: PathBuf, inputs: &[PathBuf]) -> anyhow::Result<Copies> {
        let is_picture = |path: &Path| {
            let format = ImageFormat::from_path(path);
            matches!(format, Ok(ImageFormat::Png | ImageFormat::Jpeg)) && !path.is_dir()
        };
        if !is_picture(&to) {
            ensure!(
                to.is_dir() || to.extension().is_none(),
                "--annotate takes a .png or .jpg file, or a folder"
            );
            std::fs::create_dir_all(&to)
                .with_context(|| format!("cannot make the folder {}", to.display()))?;
            return Ok(Copies::Folder(to, HashSet::new()));
        }
        let is_film = |path: &Path| path.is_dir() || path.extension().is_some_and(|e| e == "y4m");
        ensure!(
            inputs.len() == 1 && !is_film(&inputs[0]),
            "there are several pictures to annotate: give --annotate a folder"
        );
        ensure!(
            !to.exists() || to.canonicalize().ok() != inputs[0].canonicalize().ok(),
            "the annotated copy would replace the photo: give --annotate another name"
        );
        Ok(Copies::File(to))
    }

    pub(super) fn write(
        &mut self,
        source: &Path,
        frame: &Frame,
        reading: &Reading,
    ) -> anyhow::Result<()> {
        let path = match self {
            Copies::File(path) => path.clone(),
            Copies::Folder(folder, used) => {
                let stem = source.file_stem().unwrap_or_default().to_string_lossy();
                let mut path = folder.join(format!("{stem}.cards.jpg"));
                if used.contains(&path) {
                    path = folder.join(format!("{stem}.cards.{}.jpg", used.len() + 1));
                }
                used.insert(path.clone());
                path
            }
        };
        let (width, height) = (frame.width() as u32, frame.height() as u32);
        let mut copy = RgbImage::from_raw(width, height, frame.to_rgb()).context("no picture")?;
        let sure = reading.indices.iter().filter(|i| i.card().is_some());
        (reading.unsure().chain(sure)).for_each(|index| mark(&mut copy, index));
        let mut file = Cursor::new(Vec::new());
        copy.write_to(&mut file, ImageFormat::from_path(&path)?)?;
        let written = replace_file(&path, file.get_ref(), Readers::Usual);
        written.with_context(|| path.display().to_string())
    }
}

fn mark(picture: &mut RgbImage, index: &Index) {
    let (colour, label) = match index.card() {
        Some(card) => (SURE, card.to_string()),
        None => (UNSURE, "?".to_owned()),
    };
    let dot = (index.place.height() / 20.0).round().clamp(2.0, 16.0);
    let corners = index.place.corners();
    for (at, &from) in corners.iter().enumerate() {
        let to = corners[(at + 1) % 4];
        let steps = from.distance(to).ceil().max(1.0);
        for step in 0..=steps as u32 {
            let point = from.lerp(to, step as f32 / steps);
            fill(picture, point - dot / 3.0, Vec2::splat(dot / 1.5), colour);
        }
    }
    // The label stands off the index's top, where the card ends.
    let size = Vec2::new(label.len() as f32 * 6.0 + 1.0, 9.0) * dot;
    let top = corners[0].midpoint(corners[1]);
    let middle = top + (top - index.place.center()).normalize_or_zero() * size * 0.6;
    let room = Vec2::new(picture.width() as f32, picture.height() as f32) - size;
    let corner = (middle - size / 2.0).min(room).max(Vec2::ZERO).round();
    fill(picture, corner, size, colour);
    for (place, letter) in label.chars().filter_map(|l| LETTERS.find(l)).enumerate() {
        for (y, row) in DOTS[letter].into_iter().enumerate() {
            for x in (0..5).filter(|x| row & (16 >> x) != 0) {
                let offset = Vec2::new((1 + 6 * place + x) as f32, (1 + y) as f32) * dot;
                fill(picture, corner + offset, Vec2::splat(dot), Rgb([255; 3]));
            }
        }
    }
}

fn fill(picture: &mut RgbImage, corner: Vec2, size: Vec2, colour: Rgb<u8>) {
    let (from, to) = (
        corner.round().as_uvec2(),
        (corner + size).round().as_uvec2(),
    );
    for y in from.y..to.y.min(picture.height()) {
        for x in from.x..to.x.min(picture.width()) {
            picture.put_pixel(x, y, colour);
        }
    }
}
