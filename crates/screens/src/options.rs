//! This device's options: its camera, and each aid.

use egui::{Key, Ui};
use pokar_device::Source;

use super::env::Env;
use super::theme::{GOLD, MUTED};
use super::widgets::{Button, Page, Row, icon, pressed, text, toggle};
use crate::stage::Request;

/// Shows the page, and says whether the player went back. Ask for [`Request::ListCameras`] first.
/// At a table, `more` adds the options that only matter there.
pub(super) fn show(ui: &mut Ui, env: &mut Env, more: impl FnOnce(&mut Ui, &mut Env)) -> bool {
    let page = Page::new("Options").show(ui, |ui| {
        more(ui, env);
        cameras(ui, env);
        let aids = &mut env.preferences.aids;
        text::heading(ui, "At the table");
        let note = if env.sensors.phone {
            ""
        } else {
            "The M key switches them too"
        };
        toggle(ui, &mut aids.sounds, "Chip sounds", note);
        toggle(
            ui,
            &mut aids.chips,
            "3D chips",
            "Off leaves the counts alone",
        );
        toggle(
            ui,
            &mut aids.dealing_prompts,
            "Dealing prompts",
            "“Burn one, deal the flop”",
        );
        toggle(ui, &mut aids.last_action, "Last action", "“Bo raises to 6”");
        // One of the two stays on, or there would be no way to play.
        if toggle(
            ui,
            &mut aids.buttons,
            "Buttons",
            "Off leaves a plain counter, played by gestures",
        ) {
            aids.gestures |= !aids.buttons;
        }
        let note = "Double-tap to check, swipe down to fold, push chips in to call or bet";
        if toggle(ui, &mut aids.gestures, "Gestures", note) {
            aids.buttons |= !aids.gestures;
        }
        let note = "With several players on this device, face the one to act";
        toggle(ui, &mut aids.follow_turn, "Turn the table", note);
        if env.sensors.phone {
            toggle(ui, &mut aids.buzz, "Buzz on your turn", "");
        }
    });
    page.back
}

/// Tells the window which aids are on, after obeying the mute key.
pub(super) fn apply(ui: &Ui, env: &mut Env) {
    let aids = &mut env.preferences.aids;
    if pressed(ui, Key::M) {
        aids.sounds ^= true;
        env.toast
            .inform(if aids.sounds { "sound on" } else { "sound off" });
    }
    env.stage.hide_chips = !aids.chips;
    env.stage.muted = !aids.sounds;
    env.stage.hands_off = !aids.gestures;
}

fn cameras(ui: &mut Ui, env: &mut Env) {
    text::heading(ui, "Camera");
    let mut on = env.camera_on;
    if toggle(ui, &mut on, "Chips on the mat", "Off stands them on felt") {
        env.switch_camera(on);
    }
    if env.camera_on {
        let hands = &mut env.preferences.hands;
        toggle(
            ui,
            &mut hands.knocks,
            "Knock to check",
            "Two knocks on the real table",
        );
        let note = "A hand takes them along, to call or bet";
        toggle(ui, &mut hands.pushes, "Push chips by hand", note);
        toggle(
            ui,
            &mut hands.riffles,
            "Riffle by hand",
            "A hand that plays with its stack",
        );
    }
    let current = env.camera();
    for camera in &env.sensors.cameras {
        let (mark, colour) = if camera.id == current {
            (icon::CHECK, GOLD)
        } else {
            (icon::CAMERA, MUTED)
        };
        if Row::new(&camera.name).tinted_icon(mark, colour).tapped(ui) {
            env.preferences.camera = Some(camera.id.clone());
            env.launch_camera = None;
        }
    }
    if !env
        .sensors
        .cameras
        .iter()
        .any(|camera| camera.id == current)
    {
        let note = match &env.launch_camera {
            Some(camera) if matches!(Source::parse(camera), Source::Generated { .. }) => {
                "Using the demo's film.".into()
            }
            Some(camera) => format!("Using {camera}, from the command line."),
            None if env.sensors.cameras.is_empty() => {
                "No camera was found. The whole game works without one.".into()
            }
            None => "The camera picked last time is gone. Pick another.".into(),
        };
        text::hint(ui, &note);
    }
    if Button::new("Look for cameras")
        .icon(icon::RESTART)
        .show(ui)
        .clicked()
    {
        env.request(Request::ListCameras);
    }
}
