//! Every screen at the three sizes, with nine long names and stacks in the millions.

use pokar_table::{Cents, Settings, Tournament};

use super::driver::Device;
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
    device.tap_all(path);
    device.audit(screen, &NINE);
}

#[test]
fn the_start_screens_fit() {
    let mut device = Device::launch(None).pictured_as("start");
    visit(&mut device, "home", &[]);
    visit(&mut device, "new table", &["Play on this device"]);
    visit(&mut device, "buy-in", &["Buy-in None"]);
    visit(
        &mut device,
        "new tournament",
        &["Close", "Tournament", "Add a player"],
    );
    visit(&mut device, "levels", &["Levels 30"]);
    visit(&mut device, "prizes", &["Close", "Prizes Automatic"]);
    visit(&mut device, "host", &["Close", "Back", "Host"]);
    visit(&mut device, "join", &["Back", "Join"]);
    device.app().sensors.camera =
        CameraState::Failed("no camera was found: plug one in, or type the code".into());
    visit(&mut device, "scan", &["No seat", "Scan the QR code"]);
    visit(
        &mut device,
        "no nights",
        &["Type the code instead", "Back", "Nights"],
    );
    visit(&mut device, "mat", &["Back", "Mat"]);
    visit(&mut device, "rankings", &["Back", "Help"]);
    visit(&mut device, "course", &["A hand"]);
    visit(&mut device, "controls", &["Controls"]);
    visit(&mut device, "options", &["Back", "Options"]);
    visit(&mut device, "new practice", &["Back", "Practice"]);
    visit(&mut device, "calculator", &["Back", "Odds"]);
}

#[test]
fn the_demo_fits_with_its_longest_caption() {
    let mut device = Device::launch(None).pictured_as("demo");
    // The script waits for the camera.
    device.app().sensors.camera = CameraState::Starting;
    visit(&mut device, "opening", &["Demo"]);
    device.tap("Next");
    device.see("Ann buys 100");
    device.tap("Next");
    device.see("Hand 1 is dealt");
    visit(&mut device, "taken over", &["Take over"]);
}

#[test]
fn a_nine_handed_night_fits() {
    let mut device = Device::hotseat(&NINE, millions()).pictured_as("nine");
    device.see("Deal hand 1");
    visit(&mut device, "before the deal", &[]);
    device.input(Input::TappedSeat(0));
    visit(&mut device, "player", &[]);
    visit(&mut device, "chairs", &["Change seat"]);
    visit(&mut device, "players", &["Close", "Players"]);
    visit(
        &mut device,
        "correction",
        &["Jo 25,000,000", "Correct the stack"],
    );
    device.key_in("5000000", "Set to 5,000,000");
    visit(&mut device, "betting", &["Back", "Deal hand 1"]);
    visit(&mut device, "keypad", &["Type an amount"]);
    visit(&mut device, "hole cards", &["Close", "Cards"]);
    device.pick("Ah Kh");
    visit(&mut device, "hidden hint", &["Back", "Hint"]);
    visit(&mut device, "menu", &["Close", "Menu"]);
    visit(&mut device, "stakes", &["Stakes"]);
    visit(&mut device, "all-in", &["Back", "All-in 24.9M"]);
    visit(&mut device, "facing an all-in", &["Go all-in"]);
    for call in
        ["24,975,000"; 4]
            .into_iter()
            .chain(["4,975,000", "24,975,000", "24,850,000", "24,725,000"])
    {
        device.tap_all(&[&format!("Call all-in {call}"), "Go all-in"]);
    }
    device.see("Who wins side pot 1");
    visit(&mut device, "showdown", &[]);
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
    visit(&mut device, "after the hand", &[]);
    visit(&mut device, "pots", &["See the pots"]);
    visit(&mut device, "undo", &["Close", "Undo"]);
    visit(&mut device, "results", &["Cancel", "Menu", "Settle up"]);
    visit(&mut device, "chart", &["Chart"]);
    visit(&mut device, "statistics", &["Stats"]);
    visit(&mut device, "export", &["Export"]);
    // The file's path is new on every run.
    let album = device.album.take();
    visit(&mut device, "exported", &["Hands as PHH"]);
    device.album = album;
    visit(&mut device, "hands", &["Hands"]);
    visit(&mut device, "replay", &["Hand 1", "Last step"]);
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
    let mut host = Device::host(&NINE[..1], settings).pictured_as("host");
    let mut guest = Device::guest(&mut host, &NINE[1..2]).pictured_as("guest");
    let display = Device::guest(&mut host, &[]);
    visit(&mut host, "invite", &[]);
    drop(display);
    host.tap("Deal hand 1");
    guest.see("Waiting for");
    guest.see("1 offline");
    guest.app().sensors.camera = CameraState::Searching;
    visit(&mut guest, "waiting", &["Camera on"]);
    visit(
        &mut guest,
        "stakes of a guest",
        &["Camera off", "Menu", "Stakes"],
    );
    host.see("1 offline");
    visit(&mut host, "clock", &["Menu", "Blind clock"]);
    // Each later step would add real time to the clock, and so to the pictures.
    host.tap("Pause");
    visit(&mut host, "devices", &["Back", "Menu", "Devices"]);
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
    visit(&mut host, "claim", &[]);
    drop(host);
    guest.see("The host does not answer");
    visit(&mut guest, "host lost", &[]);
    visit(&mut guest, "takeover", &["Take over as host"]);
}

#[test]
fn a_nine_handed_practice_fits() {
    for live_odds in [false, true] {
        let mut settings = millions();
        settings.live_odds = live_odds;
        let mut device = nine_in_practice(settings);
        device.album = (!live_odds).then_some("practice");
        visit(&mut device, "opponents' turns", &[]);
        device.see("Your turn");
        visit(&mut device, "own turn", &[]);
        visit(&mut device, "hint", &["Hint"]);
        visit(&mut device, "menu", &["Close", "Menu"]);
        device.tap("Close");
        device.input(Input::TappedSeat(1));
        visit(&mut device, "opponent", &[]);
        device.tap_all(&["Close", "Call 250,000", "Skip ahead"]);
        visit(&mut device, "flop", &[]);
        visit(&mut device, "all-in", &["All-in 24.7M", "Go all-in"]);
        device.see("Turning the cards over");
        visit(&mut device, "showdown", &[]);
        device.see("Deal hand 2");
        visit(&mut device, "after the hand", &[]);
        visit(&mut device, "review", &["Review"]);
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
