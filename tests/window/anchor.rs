//! A magazine in place of the mat, in the real window.

#[path = "../../crates/vision/tests/tracking/cover.rs"]
#[allow(dead_code)]
mod cover;

use pokar_vision::{Intrinsics, Pose, Viewpoint};
use tempfile::TempDir;

use self::cover::Cover;
use crate::harness::App;

#[test]
fn a_picture_is_outlined_dragged_learnt_played_on_and_remembered() {
    let folder = TempDir::new().unwrap();
    let (photo, data) = (folder.path().join("photo.png"), folder.path().join("data"));
    let view = Viewpoint {
        pose: Pose::orbit(0.7, 0.6, 0.2),
        lens: Intrinsics::centered(960, 720, 900.0),
        mirrored: false,
    };
    Cover::new(1).photo(&view).save(&photo).unwrap();
    let args = [
        "hotseat",
        "--players",
        "Ann,Bo,Cy",
        "--camera",
        photo.to_str().unwrap(),
    ];
    let stands = |app: &App| {
        app.wait_until("chips on the picture", |probe| {
            probe.settled && !probe.chips.is_empty()
        })
    };

    let app = App::start_in(&data, &args, (390, 844));
    app.wait_for("No mat?");
    app.screenshot("no-mat");
    app.click("Point the camera at the mat");
    app.wait_for("If the outline is wrong");
    app.screenshot("picture");
    let [first, third] = ["Corner 1", "Corner 3"].map(|corner| app.wait_for(corner).centre());
    let goal = (third.0 + 40.0, third.1 - 30.0);
    app.act(&format!(
        "mousemove {:.0} {:.0} mousedown 1",
        first.0, first.1
    ));
    app.wait_for("Drag the corners");
    app.act(&format!("mousemove {:.0} {:.0} mouseup 1", goal.0, goal.1));
    app.wait_until("the corner to follow", |probe| {
        let corner = probe.items.iter().find(|item| item.text == "Corner 1");
        corner.is_some_and(|corner| {
            (corner.centre().0 - goal.0).hypot(corner.centre().1 - goal.1) < 3.0
        })
    });
    app.click("Stand the chips here");
    app.wait_for("The outline crosses itself");
    app.screenshot("picture-refused");
    app.click("Start again");
    app.click("Stand the chips here");
    stands(&app);
    app.click("Deal hand 1");
    app.wait_for("Ann to act");
    app.screenshot("on-a-picture");
    drop(app);

    let app = App::start_in(&data, &args, (844, 390));
    stands(&app);
    for button in ["Menu", "Options", "Use a picture", "Forget the old one"] {
        app.click(button);
    }
    app.wait_for("The picture is forgotten");
    app.screenshot("picture-sideways");
    app.click("Cancel");
    app.wait_for("No mat?");
    assert!(!data.join("anchor.picture").exists());
}
