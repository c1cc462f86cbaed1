//! What the table keeps in sight, and what it keeps hidden.

use egui::{Rect, Shape};
use pokar_table::Settings;

use super::driver::{DESKTOP, Device, PHONE, SIDEWAYS};
use crate::stage::CameraState;

/// Where the text that begins with `words` was painted, and the room that the table was left.
fn notice_and_table(device: &mut Device, words: &str) -> (Rect, Rect) {
    device.see(words);
    let mut shapes = device.harness.output().shapes.iter();
    let ink = shapes.find_map(|clipped| match &clipped.shape {
        Shape::Text(run) if run.galley.text().starts_with(words) => {
            Some(run.visual_bounding_rect())
        }
        _ => None,
    });
    let stage = &device.app().stage;
    (ink.unwrap(), stage.clear_of_notices(stage.free.unwrap()))
}

#[test]
fn no_notice_lies_on_the_table_and_a_short_toast_does_not_move_it() {
    for size in [PHONE, SIDEWAYS, DESKTOP] {
        let mut device = Device::heads_up();
        device.harness.set_size(size);
        device.pause();
        let free = device.app().stage.free.unwrap();
        for times in [1, 2, 8] {
            device.toast(&"The blinds are now 100/200. ".repeat(times));
            let (notice, table) = notice_and_table(&mut device, "The blinds are now");
            assert!(!notice.intersects(table), "{notice} on {table}");
            assert!(times > 2 || table == free, "{table} in {free}");
        }
        // The button is under the toast, which takes no taps.
        device.tap("Camera on");
        for (state, words) in [
            (CameraState::Searching, "Point the camera"),
            (
                CameraState::Failed("no camera was found".into()),
                "No camera",
            ),
        ] {
            device.app().sensors.camera = state;
            let (notice, table) = notice_and_table(&mut device, words);
            assert!(!notice.intersects(table), "{notice} on {table}");
            assert!(table.height() > 0.7 * free.height(), "{table} in {free}");
        }
    }
}

#[test]
fn on_ones_own_device_noted_cards_are_hidden_until_held() {
    let mut host = Device::host(&["Ann"], Settings::default());
    let mut bo = Device::guest(&mut host, &["Bo"]);
    bo.tap_all(&["Deal hand 1", "Cards"]);
    bo.pick("Qh Qs");
    let place = bo.reach("Hold to look");
    bo.see("2 cards face down");
    let own = &bo.table().seats[1];
    assert!(own.cards.len() == 2 && own.face_down && !bo.has("queen"));
    bo.touch(place, true);
    bo.see("queen of hearts, queen of spades");
    bo.touch(place, false);
    bo.see("2 cards face down");
}
