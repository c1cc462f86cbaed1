//! Borrowing the system's typefaces for names in scripts that ours lack.
//!
//! They are far too large to embed, so one is looked for only when such a name first appears.

use std::collections::HashSet;
use std::sync::LazyLock;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, Id};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use skrifa::{FontRef, MetadataProvider, Tag};

use super::theme::{self, BODY};

static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    // fontdb knows where every other system keeps its typefaces.
    if cfg!(target_os = "android") {
        system.load_fonts_dir("/system/fonts");
    }
    system
});
/// The most searches in one run, since each may read every typeface's list of letters.
const SEARCHES: usize = 24;
/// The largest typeface that is read, in bytes.
const LARGEST: usize = 100 << 20;

#[derive(Clone, Default)]
struct Looked {
    letters: HashSet<char>,
    searches: usize,
    /// The frame of the last search. What it found is loaded for the next.
    frame: Option<u64>,
}

/// Makes a coming frame able to draw `text`, if the system has typefaces for it.
pub(super) fn cover(ctx: &Context, text: &str) {
    cover_from(ctx, text, &SYSTEM);
}

fn cover_from(ctx: &Context, text: &str, system: &LazyLock<Database>) {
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
        if let Some(font) = find(system, letter) {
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
        files.any(|file| has_letter(&file.font, file.index, letter))
    })
}

/// Whether egui can draw `letter` from a typeface. It panics on a file that it cannot parse.
fn has_letter(file: &[u8], index: u32, letter: char) -> bool {
    FontRef::from_index(file, index).is_ok_and(|font| {
        let has = |tag: &[u8; 4]| font.table_data(Tag::new(tag)).is_some();
        // egui draws no colour, and such a typeface's outlines are blank.
        [b"glyf", b"CFF ", b"CFF2"].into_iter().any(has)
            && ![b"COLR", b"sbix"].into_iter().any(has)
            && font.charmap().map(letter).is_some()
    })
}

/// The plainest typeface with `letter` in it, set to go behind ours.
fn find(system: &Database, letter: char) -> Option<FontInsert> {
    // Apple's last resort has a box for every letter.
    let is_real = |face: &&FaceInfo| !face.post_script_name.contains("LastResort");
    let mut faces: Vec<&FaceInfo> = system.faces().filter(is_real).collect();
    faces.sort_by_key(|&face| {
        let name = &face.post_script_name;
        let is_styled =
            face.style != Style::Normal || face.stretch != Stretch::Normal || face.monospaced;
        let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
        (
            is_styled,
            weight,
            name.contains("Serif"),
            !name.contains("Sans"),
            name,
        )
    });
    let read = |file: &[u8], index| {
        let is_usable = file.len() <= LARGEST && has_letter(file, index, letter);
        is_usable.then(|| FontData {
            index,
            ..FontData::from_owned(file.to_vec())
        })
    };
    let mut faces = faces.into_iter();
    let (face, data) =
        faces.find_map(|face| Some((face, system.with_face_data(face.id, read)??)))?;
    let behind = |font: egui::FontId| InsertFontFamily {
        family: font.family,
        priority: FontPriority::Lowest,
    };
    Some(FontInsert {
        name: format!("system {}", face.post_script_name),
        data,
        families: [theme::regular(BODY), theme::bold(BODY)].map(behind).into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::widgets::icon;

    const ICONS: &[u8] = include_bytes!("../fonts/MaterialIcons-Regular.ttf");
    const LETTERS: &[u8] = include_bytes!("../fonts/Inter-Bold.otf");

    /// Files under these names and weights, whatever they say of themselves.
    fn system() -> Database {
        let mut system = Database::new();
        system.load_font_data(LETTERS.to_vec());
        let model = system.faces().next().unwrap().clone();
        for (name, weight, file) in [
            ("ASans-Bold", Weight::BOLD, ICONS),
            ("BSans", Weight::NORMAL, &ICONS[..500]),
            ("CSans", Weight::NORMAL, &[b'x'; 5000]),
            ("DSans", Weight::NORMAL, LETTERS),
            ("DSansLastResort", Weight::NORMAL, ICONS),
            ("DSerif", Weight::NORMAL, ICONS),
            ("ESans", Weight::NORMAL, ICONS),
            ("FSans", Weight::NORMAL, ICONS),
        ] {
            system.push_face_info(FaceInfo {
                source: fontdb::Source::Binary(std::sync::Arc::new(file)),
                post_script_name: name.to_owned(),
                weight,
                ..model.clone()
            });
        }
        system
    }

    #[test]
    fn the_suits_need_no_borrowed_typeface() {
        let mut harness = egui_kittest::Harness::new_ui(|ui| {
            theme::ready(ui);
        });
        harness.run_steps(2);
        let cards = pokar_cards::parse_cards("AcKdQhJs").unwrap();
        for letter in pokar_seat::words::suited(&cards).chars() {
            assert!(is_drawable(&harness.ctx, letter), "{letter}");
        }
    }

    #[test]
    fn the_plainest_whole_typeface_with_a_missing_letter_goes_behind_ours() {
        let system: LazyLock<Database> = LazyLock::new(system);
        let name = format!("Zoë Ж {}{} \u{10fffd}", icon::SCAN, icon::LEAVE);
        let mut harness = egui_kittest::Harness::new_ui(|ui| {
            if theme::ready(ui) {
                cover_from(ui, &name, &system);
            }
        });
        harness.run_steps(6);
        let mut borrowed = harness
            .ctx
            .fonts(|fonts| fonts.definitions().families[&theme::bold(BODY).family].clone());
        borrowed.retain(|name| name.starts_with("system"));
        assert_eq!(borrowed, ["system ESans"]);
    }
}
