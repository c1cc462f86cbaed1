//! The devices at a linked table, and what to do when the host is gone.

use egui::Ui;
use pokar_seat::ViewExt;
use pokar_seat::offers::Query;
use pokar_table::{Device, Link};

use super::confirm::{Confirm, Deed, close_table};
use super::pages::LedgerPage;
use super::rows::Rows;
use super::{Cx, Overlay};
use crate::ledger::Tab;
use crate::theme::{BLUE, ORANGE};
use crate::widgets::{Button, Page, Row, Sheet, columns, icon, text};

/// The controls while this device is out of touch with the host.
pub(super) fn show_lost_link(ui: &mut Ui, cx: &mut Cx, rows: Rows) {
    let places = columns(rows.minor, 2);
    if Button::new("Results so far")
        .enabled(cx.settled)
        .fired(ui, places[0])
    {
        cx.open(LedgerPage::new(cx, Tab::Results));
    }
    if Button::new("Close table")
        .enabled(cx.settled)
        .fired(ui, places[1])
    {
        close_table(cx);
    }
    let lost = cx.view.link == Link::HostLost;
    if lost
        && Button::new("Take over as host")
            .icon(icon::HOST)
            .enabled(cx.settled)
            .fired(ui, rows.main)
    {
        let body = "Do this only if the host's device is off or gone, and on one device alone. \
                    The others follow by themselves, and the old host comes back as a guest.";
        let query = Query::new("Become the host?", body, "Take over");
        cx.open(Confirm::new(cx.view, query, Deed::TakeOver));
    }
}

pub(super) struct DevicesPage;

impl Overlay for DevicesPage {
    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let page = Page::new("Devices").show(ui, |ui| {
            cx.view.devices.iter().for_each(|device| row(ui, cx, device));
            if cx.view.is_host() {
                text::hint(ui, "Tap a device to remove it, or to make it the host. To give a seat to another device, open that player under Players.");
            }
        });
        page.back
    }
}

fn row(ui: &mut Ui, cx: &mut Cx, device: &Device) {
    let view = cx.view;
    let players: Vec<String> = view
        .seated()
        .filter(|seat| seat.device == device.id)
        .map(|seat| cx.voice.of(&seat.name))
        .collect();
    let players = if players.is_empty() {
        "No seat".to_owned()
    } else {
        players.join(", ")
    };
    let facts = [
        device.host.then_some("Host"),
        device.mine.then_some("This device"),
        Some(&players),
    ];
    let note = facts.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let (glyph, state, colour) = if device.online {
        (icon::PHONE, "Online", BLUE)
    } else {
        (icon::OFFLINE, "Offline", ORANGE)
    };
    let label = device.which.tell(cx.voice);
    let row = Row::new(&label)
        .tinted_icon(glyph, colour)
        .note(&note)
        .tinted_value(state, colour);
    let offer = cx.offers.for_device(device);
    if !offer.is_open() {
        row.show(ui);
    } else if row.tapped(ui) {
        cx.take(offer);
    }
}

/// A sheet that lists the steps that are set aside.
pub(super) struct SetAside;

impl Overlay for SetAside {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let (read, dismissed) = Sheet::new("These steps do not count").show(ui, |ui| {
            text::hint(
                ui,
                "The table went on without them. Play them again if they should stand.",
            );
            cx.view
                .set_aside
                .iter()
                .for_each(|step| text::body(ui, step));
            Button::new("OK")
                .primary()
                .enabled(cx.settled)
                .show(ui)
                .clicked()
        });
        read || dismissed
    }
}
