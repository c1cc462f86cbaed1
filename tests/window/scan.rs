//! Scanning cards in the real window, with a picture for the camera.

#[path = "../../crates/reader/tests/reader/table.rs"]
#[allow(dead_code)]
mod cards;

use image::imageops;
use pokar_reader::Deck;
use tempfile::TempDir;

use self::cards::{Table, placed};
use crate::harness::App;

#[test]
fn the_flop_is_outlined_and_entered_with_one_tap() {
    let folder = TempDir::new().unwrap();
    let photo = folder.path().join("flop.png");
    let mut table = Table::new(720, 1280);
    for (at, card) in ["Kd", "7c", "2h"].into_iter().enumerate() {
        let at = at as f32 - 1.0;
        table.lay(card, placed(360.0 + 200.0 * at, 600.0, 0.1 * at, 1.4));
    }
    table.0.save(&photo).unwrap();
    let camera = photo.to_str().unwrap();
    let args = ["hotseat", "--players", "Ann,Bo", "--camera", camera];
    let app = App::start(&args, (390, 844));
    for button in ["Deal hand 1", "Call 1", "Check", "Cards", "Board"] {
        app.click(button);
    }
    app.click("Scan the board");
    app.wait_for("king of diamonds, seven of clubs, two of hearts");
    let shot = app.screenshot("scan");
    // The seven and the two have no blue of their own.
    let is_blue = |[red, _, blue]: [u8; 3]| blue > 200 && red < 140;
    let outlined = |left: u32| {
        let corner = imageops::crop_imm(&shot, left, 235, 30, 60).to_image();
        corner.pixels().filter(|pixel| is_blue(pixel.0)).count()
    };
    assert!(outlined(143) > 60 && outlined(255) > 60 && outlined(200) == 0);
    app.click("Set the board");
    app.wait_for("Bo to act");
    app.click("Cards");
    app.click("Board");
    app.wait_for("Take back the seven of clubs");
}

#[test]
fn a_card_is_taught_from_the_picture_and_the_deck_forgotten() {
    let folder = TempDir::new().unwrap();
    let (photo, data) = (folder.path().join("card.png"), folder.path().join("data"));
    Table::row("Rs").0.save(&photo).unwrap();
    let camera = photo.to_str().unwrap();
    let args = ["hotseat", "--players", "Ann,Bo", "--camera", camera];
    let app = App::start_in(&data, &args, (390, 844));
    let is_taught = || !Deck::load(&data.join(Deck::FILE_NAME)).unwrap().is_empty();
    for button in [
        "Deal hand 1",
        "Cards",
        "Scan Ann's cards",
        "Teach deck",
        "Learn this card",
    ] {
        app.click(button);
    }
    app.wait_for("queen of hearts alone");
    assert!(is_taught());
    app.click("Forget all");
    app.click("Forget it");
    app.wait_for("king of spades alone");
    assert!(!is_taught());
}
