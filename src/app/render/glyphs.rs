//! Sets the letters of the chips and cards in the screens' bold type.

use egui::epaint::text::{Fonts, TextOptions};
use egui::{Color32, Context, FontFamily, FontId};
use pokar_scene::Glyphs;

/// The bold typeface if the screens have loaded one, and otherwise the plain one.
pub(in crate::app) fn bold_family(ctx: &Context) -> FontFamily {
    let bold = FontFamily::Name("bold".into());
    let loaded = ctx.fonts(|fonts| fonts.definitions().families.contains_key(&bold));
    if loaded {
        bold
    } else {
        FontFamily::Proportional
    }
}

pub(in crate::app) fn set_glyphs(ctx: &Context) -> Glyphs {
    let definitions = ctx.fonts(|fonts| fonts.definitions().clone());
    let mut fonts = Fonts::new(TextOptions::default(), definitions);
    let font = FontId::new(Glyphs::FONT_SIZE, bold_family(ctx));
    let mut view = fonts.with_pixels_per_point(1.0);
    let corners = |letter: char| {
        let galley = view.layout_no_wrap(letter.to_string(), font.clone(), Color32::WHITE);
        let ink = galley.rows.first()?.glyphs.first()?.uv_rect;
        let corners = [ink.min, ink.max].map(|corner| corner.map(usize::from));
        Some((corners, ink.offset.y.round() as isize))
    };
    let inks = Glyphs::LETTERS.chars().map(corners);
    let inks: Vec<_> = inks.map(Option::unwrap_or_default).collect();
    let source = fonts.image();
    let margin = |length: usize| Glyphs::CELL.saturating_sub(length) / 2;
    let (digit, digit_drop) = inks[0];
    let digit_top = margin(digit[1][1] - digit[0][1]);
    Glyphs::new(|index, x, y| {
        let ([[left, top], [right, bottom]], drop) = inks[index];
        let x = x.checked_sub(margin(right - left)).map(|x| left + x);
        let y = y.checked_sub(digit_top.saturating_add_signed(drop - digit_drop));
        let y = y.map(|y| top + y);
        let inside = x.zip(y).filter(|&(x, y)| x < right && y < bottom);
        inside.map_or(0, |at| source[at].a())
    })
}
