//! Who pays whom, ticking that off, and sharing the night.

use egui::Ui;
use pokar_seat::listing::Section;
use pokar_seat::offers::Offer;
use pokar_seat::settling;
use pokar_table::{Night, Payment, Settlement};

use super::{Live, export};
use crate::env::Env;
use crate::stage::Request;
use crate::theme::TOUCH;
use crate::widgets::{Button, cells, icon, section_with, text};

/// Returns the offer that was tapped.
pub(super) fn show(
    ui: &mut Ui,
    env: &mut Env,
    night: &Night,
    settlement: &Settlement,
    live: Option<Live>,
) -> Option<Offer> {
    let mut taken = list(
        ui,
        &settling::payments(settlement),
        &settlement.payments,
        false,
        live,
    );
    if let Some(paid) = settling::paid(settlement) {
        taken = list(ui, &paid, &settlement.paid, true, live).or(taken);
    }
    share(ui, env, night, settlement);
    let Some((offers, is_armed)) = live else {
        if !settlement.payments.is_empty() {
            text::hint(ui, "Resume the night to tick payments off.");
        }
        return None;
    };
    let mut more = vec![offers.banker(), offers.end()];
    more.retain(Offer::is_shown);
    for (offer, rect) in more.iter().zip(cells(ui, more.len(), 2, TOUCH)) {
        if Button::new(&offer.label).fired(ui, rect) {
            taken = Some(offer.clone());
        }
    }
    taken.filter(|_| is_armed)
}

fn list(
    ui: &mut Ui,
    section: &Section,
    payments: &[Payment],
    are_paid: bool,
    live: Option<Live>,
) -> Option<Offer> {
    let offer =
        |index: usize| Some(live?.0.tick(&payments[index], are_paid)).filter(Offer::is_open);
    let tick = if are_paid {
        icon::TICKED
    } else {
        icon::UNTICKED
    };
    offer(section_with(ui, section, |index| {
        offer(index).map(|_| tick)
    })?)
}

/// Phones have no clipboard in this build, and hand the message to another app.
fn share(ui: &mut Ui, env: &mut Env, night: &Night, settlement: &Settlement) {
    let button = match env.sensors.phone {
        true => Button::new("Share the night").icon(icon::EXPORT),
        false => Button::new("Copy the night as a message").icon(icon::COPY),
    };
    if !button.show(ui).clicked() {
        return;
    }
    let message = settling::message(night, settlement);
    if !env.sensors.phone {
        ui.copy_text(message);
        return env.toast.inform("copied: paste it into your group's chat");
    }
    match export::write(&env.data, night, ".txt", &message) {
        Ok(file) => env.request(Request::Share(file)),
        Err(reason) => env.toast.complain(reason),
    }
}
