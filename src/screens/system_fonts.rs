//! Borrowing the system's typefaces for names in Chinese, Japanese and Korean.
//!
//! They are far too large to embed, so one is read only when such a name first appears.

use std::path::Path;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, Id};

use super::theme::{self, BODY};

/// Where Android, Linux and macOS keep a typeface for all three languages.
const EAST_ASIAN: [&str; 5] = [
    "/system/fonts/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
];
/// Typefaces for one script, tried after those.
const HAN: [&str; 2] = [
    "C:/Windows/Fonts/msyh.ttc",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
];
const HANGUL: [&str; 1] = ["C:/Windows/Fonts/malgun.ttf"];

/// Makes the next frame able to draw `text`, if the system has a typeface for it.
pub(super) fn cover(ctx: &Context, text: &str) {
    for letter in text.chars() {
        let own: &[&str] = match letter {
            '\u{3000}'..='\u{9fff}' => &HAN,
            '\u{ac00}'..='\u{d7af}' => &HANGUL,
            _ => continue,
        };
        add_first(
            ctx,
            Id::new(own),
            EAST_ASIAN.iter().chain(own).map(Path::new),
        );
    }
}

/// Puts the first of `paths` that holds a typeface behind ours. It looks once for each `script`.
fn add_first<'a>(ctx: &Context, script: Id, mut paths: impl Iterator<Item = &'a Path>) {
    if ctx.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(script), true)) {
        return;
    }
    let read = |path: &Path| {
        Some((
            path.display().to_string(),
            std::fs::read(path).ok().filter(|bytes| is_font(bytes))?,
        ))
    };
    if let Some((name, bytes)) = paths.find_map(read) {
        let behind = |font: egui::FontId| InsertFontFamily {
            family: font.family,
            priority: FontPriority::Lowest,
        };
        let families = [theme::regular(BODY), theme::bold(BODY)].map(behind).into();
        ctx.add_font(FontInsert {
            name,
            data: FontData::from_owned(bytes),
            families,
        });
        ctx.request_repaint();
    }
}

/// egui panics on a file that does not begin as a typeface.
fn is_font(bytes: &[u8]) -> bool {
    let tags: [&[u8]; 3] = [b"\0\x01\0\0", b"OTTO", b"ttcf"];
    bytes.len() > 100_000 && tags.iter().any(|tag| bytes.starts_with(tag))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_file_that_is_a_typeface_goes_behind_ours() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["missing", "junk", "good", "later"].map(|name| folder.path().join(name));
        let typeface = include_bytes!("../../assets/fonts/MaterialIcons-Regular.ttf");
        std::fs::write(&paths[1], vec![b'x'; typeface.len()]).unwrap();
        paths[2..]
            .iter()
            .for_each(|path| std::fs::write(path, typeface).unwrap());

        let mut harness = egui_kittest::Harness::new_ui(|ui| {
            if theme::ready(ui) {
                add_first(
                    ui,
                    Id::new("script"),
                    paths.iter().map(|path| path.as_path()),
                );
            }
        });
        harness.run();
        let chain = harness
            .ctx
            .fonts(|fonts| fonts.definitions().families[&theme::bold(BODY).family].clone());
        assert_eq!(chain.last(), Some(&paths[2].display().to_string()));
    }
}
