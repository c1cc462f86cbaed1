//! Every screen at the three sizes, with nine long names and stacks in the millions.

use egui::Vec2;
use pokar_table::{Cents, Settings, Tournament};

use super::driver::{DESKTOP, Device, PHONE, SIDEWAYS};
use crate::stage::{CameraState, Input};

const NINE: [&str; 9] = [
    "Maximiliane Wolfeschlegelsteinhausen II",
    "Étienne-François",
    "Nguyễn Thị Minh Khai",
    "WWWWWWWWWWWWWW",
    "Александра",
    "Ødegård",
    "Konstantinos Papadopoulos",
    "María de los Ángeles",
    "Jo",
];

fn millions() -> Settings {
    let mut settings = Settings::default();
    settings.stack = 25_000_000;
    settings.blinds = "125000/250000/25000".parse().unwrap();
    settings.buy_in = Some(Cents(125_000));
    settings.live_odds = true;
    settings.hints = true;
    settings
}

/// Taps through `path` from the screen that is showing, and audits the screen at its end.
#[track_caller]
fn visit(device: &mut Device, screen: &str, path: &[&str]) {
    picture(device, screen, path, &[]);
}

/// The same, and at these sizes compares the screen with its reference picture.
#[track_caller]
fn picture(device: &mut Device, screen: &str, path: &[&str], sizes: &[Vec2]) {
    device.tap_all(path);
    device.audit_and_compare(screen, &NINE, sizes);
}

#[test]
fn the_start_screens_fit() {
    let mut device = Device::launch(None);
    picture(&mut device, "start home", &[], &[PHONE, DESKTOP]);
    picture(
        &mut device,
        "start new table",
        &["Play on this device"],
        &[PHONE],
    );
    visit(&mut device, "buy-in", &["Buy-in None"]);
    visit(
        &mut device,
        "new tournament",
        &["Close", "Tournament", "Add a player"],
    );
    visit(&mut device, "levels", &["Levels 30"]);
    visit(&mut device, "prizes", &["Close", "Prizes Automatic"]);
    visit(&mut device, "host", &["Close", "Back", "Host"]);
    picture(&mut device, "start join", &["Back", "Join"], &[PHONE]);
    device.app().sensors.camera =
        CameraState::Failed("no camera was found: plug one in, or type the code".into());
    visit(&mut device, "scan", &["No seat", "Scan the QR code"]);
    visit(
        &mut device,
        "no nights",
        &["Type the code instead", "Back", "Nights"],
    );
    visit(&mut device, "mat", &["Back", "Mat"]);
    picture(&mut device, "start rankings", &["Back", "Help"], &[PHONE]);
    visit(&mut device, "course", &["A hand"]);
    visit(&mut device, "controls", &["Controls"]);
    visit(&mut device, "options", &["Back", "Options"]);
    visit(&mut device, "new practice", &["Back", "Practice"]);
    picture(
        &mut device,
        "start calculator",
        &["Back", "Odds"],
        &[DESKTOP],
    );
}

#[test]
fn the_calculator_fits_every_game() {
    let mut device = Device::launch(None);
    let games = ["Odds", "Add a player", "Game: Hold'em", "Five-card Omaha"];
    visit(&mut device, "calculator games", &games);
    device.tap_all(&["Done", "Player 1: Any five cards"]);
    device.pick("Ah Kh Qd 3d 2c");
    visit(&mut device, "calculator hand", &[]);
    device.tap("Done");
    device.see("Count every deal");
    picture(&mut device, "calculator omaha", &[], &[PHONE]);
    device.tap_all(&["Game: Five-card Omaha", "Omaha high-low", "Done"]);
    device.see("Count every deal");
    visit(&mut device, "calculator high-low", &[]);
    let board = [
        "Game: Omaha high-low",
        "Short deck",
        "Done",
        "Board: no cards",
    ];
    visit(&mut device, "calculator short deck", &board);
    device.harness.set_size(SIDEWAYS);
    device.tap_all(&["Add a player"; 7]);
    device.see("Player 10");
}

#[test]
fn the_demo_fits_with_its_longest_caption() {
    let mut device = Device::launch(None);
    // The script waits for the camera.
    device.app().sensors.camera = CameraState::Starting;
    device.tap("Demo");
    device.see("Deal hand 1");
    picture(&mut device, "demo opening", &[], &[DESKTOP]);
    device.tap("Next");
    device.see("Ann buys 100");
    device.tap("Next");
    device.see("Hand 1 is dealt");
    visit(&mut device, "taken over", &["Take over"]);
}

#[test]
fn a_nine_handed_night_fits() {
    let mut device = Device::hotseat(&NINE, millions());
    device.see("Deal hand 1");
    picture(&mut device, "nine before the deal", &[], &[PHONE]);
    device.input(Input::TappedSeat(0));
    picture(&mut device, "nine player", &[], &[PHONE]);
    visit(&mut device, "chairs", &["Change seat"]);
    visit(&mut device, "players", &["Close", "Players"]);
    visit(
        &mut device,
        "correction",
        &["Jo 25,000,000", "Correct the stack"],
    );
    device.key_in("5000000", "Set to 5,000,000");
    picture(
        &mut device,
        "nine betting",
        &["Back", "Deal hand 1"],
        &[PHONE, SIDEWAYS, DESKTOP],
    );
    picture(
        &mut device,
        "nine keypad",
        &["Type an amount"],
        &[PHONE, SIDEWAYS],
    );
    picture(
        &mut device,
        "nine hole cards",
        &["Close", "Cards"],
        &[PHONE],
    );
    device.pick("Ah Kh");
    visit(&mut device, "hidden hint", &["Back", "Hint"]);
    picture(&mut device, "nine menu", &["Close", "Menu"], &[PHONE]);
    visit(&mut device, "stakes", &["Stakes"]);
    visit(&mut device, "all-in", &["Back", "All-in 24.9M"]);
    picture(
        &mut device,
        "nine facing an all-in",
        &["Go all-in"],
        &[PHONE],
    );
    for call in
        ["24,975,000"; 4]
            .into_iter()
            .chain(["4,975,000", "24,975,000", "24,850,000", "24,725,000"])
    {
        device.tap_all(&[&format!("Call all-in {call}"), "Go all-in"]);
    }
    device.see("Who wins side pot 1");
    picture(&mut device, "nine showdown", &[], &[PHONE, SIDEWAYS]);
    visit(&mut device, "run it", &["Run it twice"]);
    visit(&mut device, "show cards", &["Close", "Show cards"]);
    visit(
        &mut device,
        "winners",
        &["Back", "Pick the winner", "Maximiliane"],
    );
    device.tap_all(&[
        "Award 160,000,000 to Maximiliane",
        "Split",
        "Jo",
        "Ødegård",
        "Split 45,000,000 between 2",
    ]);
    device.see("Hand 1 is over");
    picture(&mut device, "nine after the hand", &[], &[DESKTOP]);
    visit(&mut device, "pots", &["The pots"]);
    visit(&mut device, "undo", &["Close", "Undo"]);
    picture(
        &mut device,
        "nine results",
        &["Cancel", "Menu", "Settle up"],
        &[PHONE],
    );
    picture(&mut device, "nine chart", &["Chart"], &[DESKTOP]);
    picture(&mut device, "nine statistics", &["Stats"], &[PHONE]);
    visit(&mut device, "export", &["Export"]);
    visit(&mut device, "exported", &["Hands as PHH"]);
    visit(&mut device, "hands", &["Hands"]);
    picture(
        &mut device,
        "nine replay",
        &["Hand 1", "Last step"],
        &[SIDEWAYS],
    );
    visit(
        &mut device,
        "resume",
        &["Back", "Back", "Menu", "Close table", "Close it"],
    );
    visit(&mut device, "nights", &["Nights"]);
    device.tap("Statistics");
    device.see("Styles, over");
    visit(&mut device, "all nights", &[]);
}

#[test]
fn a_linked_tournament_fits() {
    let mut settings = millions();
    settings.tournament = Some(Tournament::rising_from(settings.blinds, 15));
    let mut host = Device::host(&NINE[..1], settings);
    let mut guest = Device::guest(&mut host, &NINE[1..2]);
    let display = Device::guest(&mut host, &[]);
    picture(&mut host, "host invite", &[], &[PHONE]);
    drop(display);
    host.tap("Deal hand 1");
    guest.see("Waiting for");

    guest.app().sensors.camera = CameraState::Searching;
    picture(&mut guest, "guest waiting", &["Camera on"], &[SIDEWAYS]);
    visit(
        &mut guest,
        "stakes of a guest",
        &["Camera off", "Menu", "Stakes"],
    );

    picture(&mut host, "host clock", &["Menu", "Blind clock"], &[PHONE]);
    // Each later step would add real time to the clock, and so to the pictures.
    host.tap("Pause");
    host.tap_all(&["Back", "Menu", "Devices"]);
    host.see("Offline");
    visit(&mut host, "devices", &[]);
    host.tap_all(&["Back", "Cards"]);
    host.pick("Ah Kh");
    host.see("%");
    visit(&mut host, "own odds", &[]);
    visit(&mut host, "own turn", &["Done"]);
    visit(&mut host, "hint", &["Hint"]);
    visit(
        &mut host,
        "standing by",
        &["Close", "All-in 24.9M", "Go all-in"],
    );
    guest.tap_all(&["Back", "Call all-in 24,725,000", "Go all-in"]);
    guest.tap("Étienne wins");
    guest.see("claims");
    visit(&mut guest, "claiming", &[]);
    host.see("claims");
    picture(&mut host, "host claim", &[], &[PHONE]);
    drop(host);
    guest.see("The host does not answer");
    picture(&mut guest, "guest host lost", &[], &[PHONE]);
    visit(&mut guest, "takeover", &["Take over as host"]);
}

#[test]
fn a_nine_handed_practice_fits() {
    for live_odds in [false, true] {
        let mut settings = millions();
        settings.live_odds = live_odds;
        let mut device = nine_in_practice(settings);
        let pictured = |sizes: &'static [Vec2]| if live_odds { &[] } else { sizes };
        visit(&mut device, "opponents' turns", &[]);
        device.see("Your turn");
        picture(
            &mut device,
            "practice own turn",
            &[],
            pictured(&[PHONE, DESKTOP]),
        );
        picture(&mut device, "practice hint", &["Hint"], pictured(&[PHONE]));
        visit(&mut device, "menu", &["Close", "Menu"]);
        device.tap("Close");
        device.input(Input::TappedSeat(1));
        visit(&mut device, "opponent", &[]);
        device.tap_all(&["Close", "Call 250,000", "Skip ahead"]);
        visit(&mut device, "flop", &[]);
        visit(&mut device, "all-in", &["All-in 24.7M", "Go all-in"]);
        device.see("Turning the cards over");
        picture(&mut device, "practice showdown", &[], pictured(&[PHONE]));
        device.see("Deal hand 2");
        visit(&mut device, "after the hand", &[]);
        picture(
            &mut device,
            "practice review",
            &["Review"],
            pictured(&[PHONE]),
        );
    }
}

#[test]
fn the_statistics_of_nine_fit() {
    let mut device = nine_in_practice(millions());
    device.fold_until_hand(11);
    visit(&mut device, "nine styles", &["Statistics"]);
    assert!(device.has("Chart of the styles"));
}

fn nine_in_practice(settings: Settings) -> Device {
    let mut setup = super::practice::setup(8, "caller");
    (setup.player, setup.settings) = (NINE[0].parse().unwrap(), settings);
    Device::practice(setup)
}
