//! Plays the scenes for the README's pictures. `docs/screenshots/make` runs them.

use tempfile::TempDir;

use crate::harness::App;
use crate::play::PORTRAIT;

fn click_all(app: &App, buttons: &[&str]) {
    buttons.iter().for_each(|button| app.click(button));
}

/// Moves the pointer off the last button, and saves the window.
fn save(app: &App, name: &str) {
    app.act("mousemove 1 300");
    app.screenshot(&format!("readme-{name}"));
}

#[test]
#[ignore = "run by docs/screenshots/make"]
fn the_demo() {
    let app = App::start(&["demo"], PORTRAIT);
    for words in ["Pot 13", "Cy checks", "Cy goes all-in"] {
        app.wait_for(words);
    }
    app.wait_for("The camera read A♥ J♥ for Cy");
    app.settle();
    app.glimpse("readme-ar");
}

#[test]
#[ignore = "run by docs/screenshots/make"]
fn six_handed_and_settling_up() {
    let data = TempDir::new().unwrap();
    let table = [
        "hotseat",
        "--players",
        "Ann,Bo,Cy,Di,Ed,Flo",
        "--stack",
        "1000",
        "--blinds",
        "5/10",
    ];
    let app = App::start_in(data.path(), &table, (1280, 720));
    click_all(
        &app,
        &[
            "Deal hand 1",
            "Pot 35",
            "Raise to 35",
            "Fold",
            "Call",
            "Call",
            "Fold",
            "Call",
            "Cards",
            "Board",
        ],
    );
    click_all(
        &app,
        &[
            "A",
            "hearts",
            "10",
            "spades",
            "7",
            "diamonds",
            "Set the board",
        ],
    );
    click_all(&app, &["Check", "⅔ pot", "Bet", "Raise to"]);
    save(&app, "table");
    click_all(
        &app,
        &[
            "Fold",
            "Fold",
            "Fold",
            "Menu",
            "Stakes",
            "Buy-in",
            "2",
            "0",
            "Set to 20.00",
        ],
    );
    app.wait_for("Buy-in 20.00");
    drop(app);

    let app = App::start_in(data.path(), &["resume"], PORTRAIT);
    click_all(&app, &["Menu", "Settle up"]);
    app.wait_for("Di pays Flo 2.64");
    save(&app, "ledger");
}
