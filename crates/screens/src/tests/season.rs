//! Past nights and the season, over nights that were saved before the app starts.

use pokar_seat::season::Day;
use pokar_table::{
    Cents, Command, DeviceKey, Folder, Journal, Move, Now, Replica, Settings, TableId, Tournament,
};

use super::driver::{Device, names};

const DAY: u64 = 86_400_000;
/// Noon in UTC on 1 March 2020.
const START: u64 = 1_583_064_000_000;

fn euros() -> Settings {
    let mut settings = Settings::default();
    settings.buy_in = Some(Cents(2000));
    settings.currency = "EUR".parse().ok();
    settings
}

/// Saves a night of one hand on the day with this number. The small blind loses to the big.
fn save(device: &Device, day: u64, settings: &Settings, players: &[&str]) {
    let (id, mut now) = (TableId(day.to_be_bytes()), Now::default());
    now.wall = START + day * DAY;
    let journal = Journal::create(Folder::browse(device.data()).journal_path(id));
    let mut table = Replica::new(DeviceKey([0; 16]), None, journal, 0);
    table
        .open_table(id, false, settings, &names(players), now)
        .unwrap();
    let folds = players[1..].iter().map(|_| Command::Act(Move::Fold));
    for command in [Command::Deal].into_iter().chain(folds) {
        table.submit(command, table.night().mark(), now);
        while table.poll().is_some() {}
    }
    assert_eq!(table.night().hands_played(), 1);
}

/// Ann loses 0.20 to Bob, to Robert and to Cy, on three days.
fn club() -> Device {
    let device = Device::launch(None);
    for (day, winner) in (0..).zip(["Bob", "Robert", "Cy"]) {
        save(&device, day, &euros(), &["Ann", winner]);
    }
    device
}

#[test]
fn the_season_is_narrowed_by_its_dates_and_its_kind() {
    let (mut device, mut tournament) = (club(), euros());
    tournament.tournament = Some(Tournament::rising_from(tournament.blinds, 15));
    save(&device, 3, &tournament, &["Di", "Ed"]);
    device.tap_all(&["Nights", "Season"]);
    device.see("Ann −€0.60");
    assert!(device.has("Chart of the profit") && !device.has("Ed +"));
    device.tap("Tournaments");
    device.see("Ed +€0.20");
    assert!(!device.has("Ann −"));

    device.tap_all(&["Cash games", "Dates All time"]);
    device.fill("First day", "02/03/2020");
    device.tap("Show these dates");
    device.see("cannot be read as a date");
    device.fill("First day", &Day::at(START + DAY).to_string());
    device.tap("Show these dates");
    device.see("Ann −€0.40");
    assert!(!device.has("Bob +"));
    device.tap_all(&["Dates Chosen", "This year"]);
    device.see("There is no cash game to add up");
}

#[test]
fn two_spellings_are_merged_in_the_season_and_the_statistics_and_parted_again() {
    let mut device = club();
    device.tap_all(&["Nights", "Season", "Merge players", "Bob", "Robert", "Back"]);
    device.see("Robert +€0.40");
    let mut device = device.restart();
    device.tap_all(&["Nights", "Statistics"]);
    device.see("Styles, over 3 hands");
    assert!(device.has("Robert") && !device.has("Bob"));
    device.tap_all(&[
        "Back",
        "Season",
        "Merge players",
        "Robert",
        "Bob Undo",
        "Back",
    ]);
    device.see("Bob +€0.20");
}

#[test]
fn a_night_is_named_hidden_shown_and_deleted() {
    let mut device = club();
    device.tap_all(&["Nights", "Name, hide or delete Ann, Cy"]);
    device.fill("Name of the night", "Cy's birthday");
    let options = "Name, hide or delete Cy's birthday";
    device.tap_all(&["Save", options, "Hide"]);
    device.see("List 1 hidden night");
    assert!(device.control(options).is_none());
    device.tap("Season");
    device.see("Ann −€0.40");
    device.tap_all(&["Back", "Statistics"]);
    device.see("Styles, over 2 hands");

    let mut device = device.restart();
    device.tap_all(&["Nights", "List 1 hidden night", options, "Show", "Season"]);
    device.see("Ann −€0.60");
    let saved = |device: &Device| Folder::browse(device.data()).night_ids().len();
    device.tap_all(&["Back", options, "Delete", "Keep it"]);
    assert_eq!(saved(&device), 3);
    device.tap_all(&[options, "Delete"]);
    device.see("Delete it");
    assert!(
        device.control("Delete it").is_none(),
        "a double tap would delete"
    );
    device.tap("Delete it");
    device.until("end of the row", |device| !device.has("Cy's birthday"));
    assert_eq!(saved(&device), 2);
}

#[test]
fn a_long_list_lays_out_only_the_rows_in_sight_and_scrolls_to_its_end() {
    let mut device = Device::launch(None);
    for day in 0..40 {
        save(&device, day, &euros(), &["Ann", &format!("No. {day}")]);
    }
    device.tap("Nights");
    device.reach("Name, hide or delete Ann, No. 39");
    let rows = device
        .texts()
        .into_iter()
        .filter(|text| text.starts_with("Ann, No."));
    assert!((8..14).contains(&rows.count()));
    for day in (1..39).rev() {
        device.reach(&format!("Ann, No. {day}"));
    }
    device.tap("Ann, No. 0");
    device.see("Ann pays No. 0");
}

#[test]
fn the_next_table_is_offered_the_new_name_of_a_renamed_player() {
    let mut device = Device::launch(None);
    device.tap("Play on this device");
    device.fill("Player 1", "Ann");
    device.fill("Player 2", "Bob");
    device.tap_all(&["Open the table", "Menu", "Players", "Bob 100", "Rename"]);
    device.fill("New name", "Robert");
    device.tap("Rename");
    device.see("Robert");
    let mut device = device.restart();
    device.tap_all(&["Play on this device", "Open the table"]);
    device.see("Deal hand 1");
    assert_eq!(device.table().seats[1].name, "Robert");
}

#[test]
fn the_season_and_its_sheets_fit() {
    let players = [
        "Maximiliane Wolfeschlegelsteinhausen II",
        "Étienne-François",
        "Nguyễn Thị Minh Khai",
        "WWWWWWWWWWWWWW",
        "Александра",
        "Ødegård",
        "Konstantinos Papadopoulos",
        "María de los Ángeles",
        "Jo",
        "Joe",
        "Ann",
    ];
    let (mut device, mut settings) = (Device::launch(None), euros());
    settings.buy_in = Some(Cents(12_500_000));
    let mut random = fastrand::Rng::with_seed(1);
    for day in 0..30 {
        let mut table = players[..9].to_vec();
        random.shuffle(&mut table);
        save(&device, day, &settings, &table[..3]);
    }
    save(&device, 30, &settings, &["Ann", "Jo"]);
    save(&device, 31, &settings, &["Ann", "Joe"]);
    let paths: [(&str, &[&str]); 8] = [
        ("past nights", &["Nights"]),
        ("night options", &["Name, hide or delete Ann, Jo"]),
        ("night deletion", &["Delete"]),
        ("season", &["Keep it", "Season"]),
        ("season dates", &["Dates All time"]),
        ("season players", &["Close", "Merge players"]),
        ("season merge", &["Joe", "Jo", "Jo"]),
        ("season without nights", &["Close", "Back", "Tournaments"]),
    ];
    for (screen, path) in paths {
        device.tap_all(path);
        device.audit(screen, &players);
    }
}
