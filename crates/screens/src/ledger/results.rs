//! Who won what, and who pays whom.

use egui::Ui;
use pokar_seat::listing;
use pokar_table::Settlement;

use crate::env::Env;
use crate::widgets::{Button, halves, icon, section};

pub(super) fn show(ui: &mut Ui, env: &mut Env, settlement: &Settlement, has_payments: bool) {
    halves(ui, |ui, half| {
        if half == 0 {
            section(ui, &listing::results(settlement));
        } else if has_payments {
            payments(ui, env, settlement);
        }
    });
}

fn payments(ui: &mut Ui, env: &mut Env, settlement: &Settlement) {
    section(ui, &listing::payments(settlement));
    // Phones have no clipboard in this build, and share the export instead.
    let copies = !env.sensors.phone && !settlement.payments.is_empty();
    if copies
        && Button::new("Copy as text")
            .icon(icon::COPY)
            .show(ui)
            .clicked()
    {
        ui.copy_text(listing::payments_text(settlement));
        env.toast.inform("copied");
    }
}
