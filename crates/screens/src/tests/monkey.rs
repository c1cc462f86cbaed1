//! Random taps: whatever a player presses, nothing breaks and no button is refused.

use egui::accesskit::Role;
use egui::{Shape, vec2};
use egui_kittest::kittest::NodeT;
use pokar_seat::practice::MIXED;
use pokar_table::{Settings, Tournament};

use super::driver::{Device, PHONE, text};
use crate::stage::Input;
use crate::theme::ORANGE;

/// Buttons that leave the table, or that send what the player typed, which may well be refused.
const LEFT_ALONE: [&str; 9] = [
    "Close table",
    "Options",
    "Odds",
    "Help",
    "Set to",
    "Buy ",
    "Seat",
    "Rename",
    "Set the board",
];

fn complains(device: &Device) -> bool {
    let mut shapes = device.harness.output().shapes.iter();
    shapes
        .any(|painted| matches!(&painted.shape, Shape::Rect(plate) if plate.stroke.color == ORANGE))
}

fn tap_at_random(mut device: Device, seed: u64, taps: usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    device.see("Menu");
    let mut trail = Vec::new();
    for _ in 0..taps {
        device.pause();

        assert!(
            !complains(&device),
            "seed {seed}: {trail:?} was refused: {:?}",
            device.texts()
        );
        // A sheet's own buttons come last, from its cross on.
        let buttons = device.nodes().filter(|node| {
            node.accesskit_node().role() == Role::Button && !node.accesskit_node().is_disabled()
        });
        let mut labels: Vec<String> = buttons.filter_map(|node| text(&node)).collect();
        labels.drain(
            ..labels
                .iter()
                .rposition(|label| label == "Close")
                .unwrap_or(0),
        );
        labels.retain(|label| !LEFT_ALONE.iter().any(|start| label.starts_with(start)));
        match random.u8(..10) {
            0 => device.input(Input::TappedSeat(random.usize(..5))),
            1 => device.input(Input::Back),
            _ => {
                let label = random.choice(labels).expect("a dead end");
                let place = device.control(&label).unwrap().rect().center();
                device.tap_at(place);
                trail.push(label);
            }
        }
    }
}

#[test]
fn no_button_on_offer_is_refused() {
    for seed in 0..4 {
        let mut settings = Settings::default();
        settings.stack = 20;
        settings.hints = seed >= 2;
        settings.tournament = (seed % 2 == 1).then(|| Tournament::rising_from(settings.blinds, 15));
        let device = Device::hotseat(&["Ann", "Bo", "Cy", "Di"], settings);
        tap_at_random(device, seed, 150);
    }
}

#[test]
fn no_button_of_a_practice_is_refused() {
    for seed in 0..2 {
        let mut setup = super::practice::setup(2 + seed, MIXED);
        setup.settings.stack = 20;
        tap_at_random(Device::practice(setup), seed as u64, 200);
    }
}

#[test]
fn a_window_of_any_size_draws() {
    let mut device = Device::heads_up();
    for path in [
        &["Type an amount"][..],
        &["Close", "Cards"],
        &["Back", "Menu"],
        &["History", "Chart"],
        &["Back"],
    ] {
        device.tap_all(path);
        for size in [
            vec2(1.0, 1.0),
            vec2(90.0, 700.0),
            vec2(700.0, 60.0),
            vec2(4000.0, 2500.0),
            PHONE,
        ] {
            device.harness.set_size(size);
            device.harness.run_steps(3);
        }
    }
    device.tap("Call 1");
    device.see("Ann calls 1");
}
