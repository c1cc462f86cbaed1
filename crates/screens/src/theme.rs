//! Colours, typefaces and spacing.
//!
//! Light text on dark, nearly opaque panels reads in a dim room and over a camera's picture. Gains
//! are blue and losses orange, and both carry a sign, so nothing rests on red against green.

use std::sync::Arc;

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle};

/// Behind a full page.
pub const INK: Color32 = Color32::from_rgb(0x0e, 0x14, 0x17);
/// Panels that lie over the table.
pub(crate) const GLASS: Color32 = Color32::from_rgba_premultiplied(0x0e, 0x14, 0x17, 0xf9);
/// Cards and sheets.
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x18, 0x21, 0x26);
/// Buttons.
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x28, 0x35, 0x3c);
pub const LINE: Color32 = Color32::from_rgb(0x3a, 0x4a, 0x53);
pub const TEXT: Color32 = Color32::from_rgb(0xf4, 0xf1, 0xe9);
pub const MUTED: Color32 = Color32::from_rgb(0xa9, 0xb6, 0xbc);
/// The main action, and whatever is picked.
pub const GOLD: Color32 = Color32::from_rgb(0xf2, 0xbf, 0x4f);
/// Gains and links.
pub(crate) const BLUE: Color32 = Color32::from_rgb(0x7c, 0xc4, 0xf7);
/// Checking and calling.
pub(crate) const DEEP_BLUE: Color32 = Color32::from_rgb(0x1d, 0x5f, 0x94);
/// Losses, errors and what cannot be taken back.
pub const ORANGE: Color32 = Color32::from_rgb(0xff, 0x9d, 0x6e);

/// One colour for each hand in the odds calculator, after Okabe and Ito's palette for colour-blind readers.
pub(crate) const SERIES: [Color32; 10] = [
    GOLD,
    Color32::from_rgb(0x56, 0xb4, 0xe9),
    Color32::from_rgb(0xe0, 0x8c, 0xbb),
    Color32::from_rgb(0x2b, 0xc4, 0x98),
    Color32::from_rgb(0xf0, 0x74, 0x1e),
    TEXT,
    Color32::from_rgb(0x7d, 0x86, 0xff),
    Color32::from_rgb(0xf0, 0xf0, 0x60),
    Color32::from_rgb(0x93, 0xa1, 0xa8),
    Color32::from_rgb(0xb4, 0xe0, 0xc8),
];

pub(crate) fn player_colour(name: &str) -> Color32 {
    let [red, green, blue] = pokar_seat::player_colour(name);
    Color32::from_rgb(red, green, blue)
}

/// The least width and height of anything that can be tapped, in points.
pub(crate) const TOUCH: f32 = 48.0;
/// The space between neighbours.
pub(crate) const GAP: f32 = 8.0;
/// The space inside a panel's edge.
pub(crate) const MARGIN: f32 = 12.0;
pub(crate) const RADIUS: u8 = 12;

/// Text sizes, in points.
pub(crate) const SMALL: f32 = 13.0;
pub(crate) const BODY: f32 = 16.0;
pub(crate) const TITLE: f32 = 20.0;

const BOLD_FAMILY: &str = "bold";
const ICON_FAMILY: &str = "icons";

pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD_FAMILY.into()))
}

pub(crate) fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(ICON_FAMILY.into()))
}

/// Applies the theme if need be, and says whether its fonts can be used yet. egui loads fonts
/// between frames, so the first call answers no and asks for another frame.
pub(crate) fn ready(ctx: &Context) -> bool {
    let family = bold(BODY).family;
    let loaded = ctx.fonts(|fonts| fonts.definitions().families.contains_key(&family));
    if !loaded {
        ctx.set_fonts(fonts());
        ctx.set_theme(egui::Theme::Dark);
        ctx.all_styles_mut(restyle);
        ctx.request_repaint();
    }
    loaded
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    // egui's own fonts stay behind ours, for the suits and for emoji in names.
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(FontId, &[u8]); 3] = [
        (regular(BODY), include_bytes!("../fonts/Inter-Medium.otf")),
        (bold(BODY), include_bytes!("../fonts/Inter-Bold.otf")),
        (
            icons(BODY),
            include_bytes!("../fonts/MaterialIcons-Regular.ttf"),
        ),
    ];
    for (FontId { family, .. }, bytes) in faces {
        let name = family.to_string();
        fonts
            .font_data
            .insert(name.clone(), Arc::new(FontData::from_static(bytes)));
        let chain = std::iter::once(name).chain(fallbacks.iter().cloned());
        fonts.families.insert(family, chain.collect());
    }
    fonts
}

fn restyle(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, regular(SMALL)),
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Heading, bold(TITLE)),
        (TextStyle::Monospace, FontId::monospace(BODY)),
    ]
    .into();
    // Each frame redraws the 3D table too, so panels appear at once and the cursor does not blink.
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = egui::Vec2::splat(GAP);
    style.spacing.button_padding = egui::vec2(MARGIN, GAP);
    style.spacing.scroll.dormant_handle_opacity = 0.3;
    style.spacing.scroll.floating_width = 3.0;
    style.spacing.scroll.bar_width = 6.0;

    let visuals = &mut style.visuals;
    *visuals = egui::Visuals::dark();
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(2.0, GOLD);
    visuals.weak_text_color = Some(MUTED);
    visuals.panel_fill = INK;
    visuals.window_fill = PANEL;
    visuals.extreme_bg_color = INK;
    visuals.faint_bg_color = PANEL;
    visuals.hyperlink_color = BLUE;
    visuals.warn_fg_color = GOLD;
    visuals.error_fg_color = ORANGE;
    visuals.selection.bg_fill = DEEP_BLUE;
    visuals.selection.stroke = Stroke::new(1.5, TEXT);
    let widgets = &mut visuals.widgets;
    for widget in [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
        &mut widgets.open,
    ] {
        widget.bg_fill = RAISED;
        widget.weak_bg_fill = RAISED;
        widget.bg_stroke = Stroke::new(1.0, LINE);
        widget.fg_stroke = Stroke::new(1.5, TEXT);
        widget.corner_radius = RADIUS.into();
        widget.expansion = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio of WCAG 2.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |colour: Color32| {
            let linear = egui::Rgba::from(colour);
            0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
        };
        let ratio = luminance(a) / luminance(b);
        ratio.max(ratio.recip())
    }

    #[test]
    fn all_text_is_legible_even_over_a_white_camera_picture() {
        // The window blends in linear light, which lets more through than egui's own blending.
        let glass_on_white = egui::Rgba::WHITE.blend(GLASS.into()).into();
        for ground in [INK, PANEL, RAISED, glass_on_white] {
            for ink in [TEXT, MUTED, GOLD, BLUE, ORANGE] {
                assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
        assert!(contrast(TEXT, DEEP_BLUE) >= 4.5);
    }

    #[test]
    fn a_name_has_one_legible_colour_that_few_others_share() {
        assert_eq!(player_colour("Zoë"), player_colour("ZOË"));
        let colours = (0..200).map(|number| player_colour(&format!("Player {number}")));
        let colours: std::collections::HashSet<_> = colours.collect();
        assert!(colours.len() > 170, "{}", colours.len());
        for colour in colours {
            assert!(contrast(colour, PANEL) >= 4.5, "{colour:?}");
        }
    }
}
