//! A practice in the real window, whose opponents must play on with no input to wake it.

use crate::harness::App;
use crate::play::PORTRAIT;

#[test]
fn the_opponents_play_a_hand_out_by_themselves() {
    let args = ["practice", "--opponents", "2", "--style", "caller"];
    let app = App::start(&args, PORTRAIT);
    app.click("All-in");
    app.click("Go all-in");
    app.wait_for("Deal hand 2");
    app.click("Review");
    app.wait_for("Review of hand 1");
}
