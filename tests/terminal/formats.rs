//! Data folders as each format version wrote them. A sample is never changed once released.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::seat::{Seat, browse, rows, run, stacks};

pub(crate) fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

fn sample(name: &str) -> TempDir {
    let data = TempDir::new().unwrap();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/formats")
            .join(name),
        data.path(),
    );
    data
}

#[test]
fn the_nights_of_every_format_open_whole() {
    for name in [
        "1-cash",
        "1-tournament",
        "2-tournament",
        "2-money",
        "2-deal",
        "2-games",
    ] {
        let data = sample(name);
        let expected = fs::read_to_string(data.path().join("expected.json")).unwrap();
        let output = run(data.path(), &["resume", "--json"], "log 1000\nsettle\n");
        let rows = rows(&output);
        let find = |kind: &str| {
            rows.iter()
                .find(|row| row["type"] == kind)
                .unwrap_or_else(|| panic!("{output:?}"))
        };
        let found = json!({
            "seq": find("state")["seq"],
            "stacks": stacks(find("state")),
            "results": find("settlement")["results"],
            "steps": find("log")["steps"].as_array().unwrap().len(),
        });
        assert_eq!(
            found,
            serde_json::from_str::<serde_json::Value>(&expected).unwrap(),
            "{name}"
        );
    }
}

#[test]
fn a_format_2_night_keeps_its_payments_its_banker_and_its_currency() {
    let data = sample("2-money");
    let output = run(data.path(), &["settle", "--message"], "");
    let message = String::from_utf8(output.stdout).unwrap();
    let payments = "To settle up\nCy pays Di €0.50\nAnn pays Di €1.00\nDi pays Bo €1.50\n\n\
                    Paid\nAnn has paid Bo €1.00\n";
    assert!(
        message.trim_end().ends_with(payments.trim_end()),
        "{message}"
    );
}

#[test]
fn a_page_of_a_format_1_night_keeps_its_seat() {
    let data = sample("1-page");
    let mut host = Seat::start(data.path(), &["resume"]);
    let invite = host.next("invite");
    host.until("link", "up");
    let screen = browse(invite["web"].as_str().unwrap(), "POST /api/poll", "{}");
    assert!(screen.contains(r#""headline":"Your turn""#), "{screen}");
}
