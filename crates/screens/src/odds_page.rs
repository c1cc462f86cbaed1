//! The odds calculator as a page.

use egui::Ui;

use super::odds::Calculator;
use super::widgets::Page;

/// Shows the page, and says whether the player went back.
pub(super) fn show(ui: &mut Ui, calculator: &mut Calculator) -> bool {
    let page = Page::new("Odds calculator")
        .wide()
        .fixed()
        .show(ui, |ui| calculator.show(ui));
    page.back && !calculator.back()
}
