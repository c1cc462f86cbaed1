//! Random taps: whatever a player presses, nothing breaks and no button is refused.

use egui::accesskit::Role;
use egui::{Shape, vec2};
use egui_kittest::kittest::NodeT;
use fastrand::Rng;
use pokar_seat::practice::MIXED;
use pokar_table::{Settings, Tournament};

use super::driver::{Device, PHONE, text};
use crate::stage::Input;
use crate::theme::ORANGE;

/// Buttons that leave or end the table, or that send what the player typed, which may well be refused.
const LEFT_ALONE: [&str; 11] = [
    "Close table",
    "Remove it",
    "End it",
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

/// Taps one thing, and returns its name.
fn tap_one(device: &mut Device, random: &mut Rng) -> String {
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
    let input = match random.u8(..10) {
        0 => Input::TappedSeat(random.usize(..5)),
        1 => Input::Back,
        _ => {
            let label = random.choice(labels).expect("a dead end");
            device.tap_at(device.control(&label).unwrap().rect().center());
            return label;
        }
    };
    device.input(input.clone());
    format!("{input:?}")
}

/// Taps on the devices of one table, and fails at the first refusal. Returns how many steps each
/// brought about.
fn tap_at_random(devices: &mut [Device], seed: u64, taps: usize) -> Vec<u64> {
    let mut random = Rng::with_seed(seed);
    let (mut trail, mut steps, mut turn) = (Vec::new(), vec![0; devices.len()], 0);
    devices[0].see("Menu");
    for _ in 0..taps {
        // A tap on a table that has moved on is rightly refused, so none is made.
        let marks = devices.iter().filter_map(Device::mark);
        let newest = marks.max_by_key(|mark| mark.seq()).unwrap();
        let device = &mut devices[turn];
        device.until("step", |device| {
            device.mark().unwrap().seq() >= newest.seq()
        });
        device.pause();
        trail.push(tap_one(device, &mut random));
        device.pause();
        assert!(
            !complains(device),
            "seed {seed}: {trail:?} was refused: {:?}",
            device.texts()
        );
        steps[turn] += device.mark().unwrap().seq() - newest.seq();
        if device.control("Close").is_none() && device.control("Back").is_none() {
            turn = random.usize(..devices.len());
        }
    }
    steps
}

fn short_stacks(seed: u64) -> Settings {
    let mut settings = Settings::default();
    settings.stack = 20;
    settings.hints = seed >= 2;
    settings.tournament = (seed % 2 == 1).then(|| Tournament::rising_from(settings.blinds, 15));
    settings
}

#[test]
fn no_button_on_offer_is_refused() {
    for seed in 0..4 {
        let device = Device::hotseat(&["Ann", "Bo", "Cy", "Di"], short_stacks(seed));
        tap_at_random(&mut [device], seed, 150);
    }
}

#[test]
fn no_button_of_a_guest_or_of_its_host_is_refused() {
    for seed in 0..3 {
        let mut host = Device::host(&["Ann"], short_stacks(seed));
        let guest = Device::guest(&mut host, &["Bo", "Cy"]);
        host.tap("Back");
        let steps = tap_at_random(&mut [host, guest], seed, 450);
        assert!(
            steps.iter().all(|&steps| steps > 0),
            "seed {seed}: {steps:?}"
        );
    }
}

#[test]
fn no_button_of_a_practice_is_refused() {
    for seed in 0..2 {
        let mut setup = super::practice::setup(2 + seed, MIXED);
        setup.settings.stack = 20;
        tap_at_random(&mut [Device::practice(setup)], seed as u64, 200);
    }
}

#[test]
#[should_panic(expected = "The name Bo is taken")]
fn the_monkey_notices_a_refusal() {
    let mut device = Device::heads_up();
    device.input(Input::TappedSeat(0));
    device.tap("Rename");
    device.fill("New name", "Bo");
    device.tap("Rename");
    tap_at_random(&mut [device], 0, 1);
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
