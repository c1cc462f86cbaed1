//! Showing the mat on this screen, for other devices to stand their chips on.

use egui::{Align2, Key, Rect, Ui, Vec2};

use super::env::Env;
use super::theme::{GAP, LINE, TOUCH};
use super::toast::pill;
use super::widgets::{Button, icon, is_wide, safe_rect};
use crate::stage::Backdrop;

/// Shows the mat, and says whether the player went back.
pub(super) fn show(ui: &mut Ui, env: &mut Env) -> bool {
    let safe = safe_rect(ui);
    let corner = Rect::from_min_size(safe.min + Vec2::splat(GAP), Vec2::splat(TOUCH));
    // Nothing of ours may cover a tag.
    let free = if is_wide(ui) {
        safe.shrink2(Vec2::X * (TOUCH + 2.0 * GAP))
    } else {
        let hint = "Lay this screen flat, and point the other devices' cameras at it.";
        pill(ui, safe, Align2::CENTER_BOTTOM, hint, LINE);
        safe.shrink2(Vec2::Y * (TOUCH + 4.0 * GAP))
    };
    env.stage.backdrop = Backdrop::Mat;
    env.stage.free = Some(free);
    env.stage.camera = None;
    env.stage.keep_awake = true;
    Button::symbol(icon::BACK, "Back")
        .keys(&[Key::Escape])
        .fired(ui, corner)
}
