//! Borrowing the system's typefaces for names in scripts that ours lack.
//!
//! They are far too large to embed, so one is looked for only when such a name first appears.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, Id};
use skrifa::raw::FontRead;
use skrifa::raw::tables::cmap::Cmap;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::theme::{self, BODY};

/// Where Android, Apple's systems, Windows and Linux keep typefaces.
const FOLDERS: [&str; 6] = [
    "/system/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
    "/usr/share/fonts",
    "/usr/local/share/fonts",
];
const DEPTH: usize = 4;
/// Words in a file's name that make it a later choice than a plain sans serif.
const STYLES: [&str; 9] = [
    "bold",
    "italic",
    "oblique",
    "light",
    "thin",
    "black",
    "condensed",
    "mono",
    "serif",
];
/// The most searches in one run, since each may read every typeface's list of letters.
const SEARCHES: usize = 24;
/// The largest typeface that is read, in bytes.
const LARGEST: u64 = 100 << 20;

#[derive(Clone, Default)]
struct Looked {
    letters: HashSet<char>,
    searches: usize,
    /// The frame of the last search. What it found is loaded for the next.
    frame: Option<u64>,
}

/// Makes a coming frame able to draw `text`, if the system has typefaces for it.
pub(super) fn cover(ctx: &Context, text: &str) {
    cover_from(ctx, text, &FOLDERS.map(Path::new));
}

fn cover_from(ctx: &Context, text: &str, folders: &[&Path]) {
    let frame = Some(ctx.cumulative_frame_nr());
    let looked = |work: &dyn Fn(&mut Looked) -> bool| {
        ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::new("system fonts"))))
    };
    for letter in text.chars().filter(|letter| !letter.is_ascii()) {
        if looked(&|looked| looked.frame == frame) {
            return ctx.request_repaint();
        }
        if !looked(&|looked| looked.searches < SEARCHES && looked.letters.insert(letter))
            || is_drawable(ctx, letter)
        {
            continue;
        }
        looked(&|looked| {
            (looked.searches, looked.frame) = (looked.searches + 1, frame);
            true
        });
        if let Some(font) = find(folders, letter) {
            ctx.add_font(font);
            ctx.request_repaint();
        }
    }
}

fn is_drawable(ctx: &Context, letter: char) -> bool {
    ctx.fonts(|fonts| {
        let fonts = fonts.definitions();
        let chain = &fonts.families[&theme::regular(BODY).family];
        let mut files = chain.iter().filter_map(|name| fonts.font_data.get(name));
        files.any(|file| has_letter(&file.font, letter))
    })
}

fn has_letter(file: &[u8], letter: char) -> bool {
    FontRef::from_index(file, 0).is_ok_and(|font| font.charmap().map(letter).is_some())
}

/// The plainest typeface with `letter` in it, set to go behind ours.
fn find(folders: &[&Path], letter: char) -> Option<FontInsert> {
    let mut files = Vec::new();
    folders
        .iter()
        .for_each(|folder| list(folder, DEPTH, &mut files));
    files.sort_by_cached_key(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let name = name.to_lowercase();
        let styles = STYLES.iter().filter(|style| name.contains(**style)).count();
        (styles, !name.contains("sans"), name)
    });
    // egui panics on a file that it cannot parse, so the whole of it is checked too.
    let (path, bytes) = files
        .iter()
        .filter(|path| lists_letter(path, letter).is_some())
        .filter_map(|path| Some((path, fs::read(path).ok()?)))
        .find(|(_, bytes)| has_letter(bytes, letter))?;
    let behind = |font: egui::FontId| InsertFontFamily {
        family: font.family,
        priority: FontPriority::Lowest,
    };
    Some(FontInsert {
        name: path.display().to_string(),
        data: FontData::from_owned(bytes),
        families: [theme::regular(BODY), theme::bold(BODY)].map(behind).into(),
    })
}

fn list(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let kind = path.extension().unwrap_or_default().to_ascii_lowercase();
        // Apple's last resort has a box for every letter.
        let is_boxes = path.file_stem().is_some_and(|name| name == "LastResort");
        if path.is_dir() && depth > 0 {
            list(&path, depth - 1, files);
        } else if path.is_file() && !is_boxes && ["ttf", "otf", "ttc"].iter().any(|&k| kind == k) {
            files.push(path);
        }
    }
}

/// Whether a file has an outline for `letter`, from its table of contents and its list of letters.
fn lists_letter(path: &Path, letter: char) -> Option<()> {
    let mut file = File::open(path).ok()?;
    (file.metadata().ok()?.len() <= LARGEST).then_some(())?;
    let mut read = |offset: u32, length: u32| {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(offset.into())).ok()?;
        (&file).take(length.into()).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    };
    let head = read(0, 4096)?;
    let font = FontRef::from_index(&head, 0).ok()?;
    let table = |tag: &[u8; 4]| {
        let mut tables = font.table_directory().table_records().iter();
        tables.find(|table| table.tag() == Tag::new(tag))
    };
    [b"glyf", b"CFF ", b"CFF2"].into_iter().find_map(table)?;
    // egui draws no colour, and such a typeface's outlines are blank.
    [b"COLR", b"sbix"]
        .into_iter()
        .find_map(table)
        .is_none()
        .then_some(())?;
    let letters = table(b"cmap").and_then(|table| read(table.offset(), table.length()))?;
    let letters = Cmap::read(skrifa::raw::FontData::new(&letters)).ok()?;
    letters.map_codepoint(letter).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::widgets::icon;

    #[test]
    fn the_plainest_whole_typeface_with_a_missing_letter_goes_behind_ours() {
        let folder = tempfile::tempdir().unwrap();
        let with: &[u8] = include_bytes!("../fonts/MaterialIcons-Regular.ttf");
        let without: &[u8] = include_bytes!("../fonts/Inter-Bold.otf");
        fs::create_dir(folder.path().join("deeper")).unwrap();
        for (name, bytes) in [
            ("ASans-Bold.ttf", with),
            ("BSans.ttf", &with[..500]),
            ("CSans.ttf", &[b'x'; 5000]),
            ("DSans.otf", without),
            ("deeper/ESans.TTF", with),
            ("FSans.ttf", with),
        ] {
            fs::write(folder.path().join(name), bytes).unwrap();
        }

        let name = format!("Zoë Ж {}{} \u{10fffd}", icon::SCAN, icon::LEAVE);
        let mut harness = egui_kittest::Harness::new_ui(|ui| {
            if theme::ready(ui) {
                cover_from(ui, &name, &[Path::new("missing"), folder.path()]);
            }
        });
        harness.run_steps(6);
        let mut borrowed = harness
            .ctx
            .fonts(|fonts| fonts.definitions().families[&theme::bold(BODY).family].clone());
        borrowed.retain(|name| Path::new(name).starts_with(folder.path()));
        assert!(
            matches!(&borrowed[..], [only] if only.ends_with("ESans.TTF")),
            "{borrowed:?}"
        );
    }
}
