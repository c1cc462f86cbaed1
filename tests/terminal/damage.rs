//! Journals that are cut, damaged, removed or copied.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::formats::copy;
use crate::linked::table;
use crate::seat::{Seat, rows, run, stacks};

fn journal(data: &Path) -> PathBuf {
    let night = fs::read_to_string(data.join("last")).unwrap();
    data.join(format!("nights/{}.jsonl", night.trim()))
}

fn change(data: &Path, edit: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(journal(data)).unwrap();
    edit(&mut bytes);
    fs::write(journal(data), bytes).unwrap();
}

fn hotseat_night(data: &Path) -> Value {
    let lines = "deal\nraise 9\ncall\nbet 5\nfold\ndeal\nfold\n".repeat(4) + "settle\n";
    let played = run(data, &["hotseat", "--json", "--players", "Ann,Bo"], lines);
    rows(&played).pop().unwrap()
}

/// Two linked devices, of which the host is stopped at step 6.
fn guest_and_stopped_host(data: &[TempDir; 2]) -> Seat {
    let [mut host, mut guest] = table(data).try_into().ok().unwrap();
    host.send("deal\nfold\ndeal\nfor P1 call");
    guest.until("seq", 6);
    guest
}

fn complaint(data: &Path, args: &[&str]) -> String {
    String::from_utf8(run(data, args, "").stderr).unwrap()
}

#[test]
fn a_host_whose_journal_is_short_damaged_or_gone_gets_it_back_from_a_guest() {
    let faults: [fn(&Path); 4] = [
        |data| change(data, |text| text.truncate(text.len() / 2)),
        |data| {
            change(data, |text| {
                text.truncate(text.iter().position(|&b| b == b'\n').unwrap() + 1)
            })
        },
        |data| change(data, |text| text[200..1400].fill(b'x')),
        |data| fs::remove_file(journal(data)).unwrap(),
    ];
    std::thread::scope(|scope| {
        for fault in faults {
            scope.spawn(move || {
                let data = [(); 2].map(|()| TempDir::new().unwrap());
                let mut guest = guest_and_stopped_host(&data);
                fault(data[0].path());
                let mut host = Seat::start(data[0].path(), &["resume"]);
                host.until("seq", 6);
                host.send("raise 10");
                let state = guest.until("seq", 7);
                assert_eq!((stacks(&state), &state["epoch"]), (vec![89, 99], &1.into()));
                let [ours, theirs] = data
                    .each_ref()
                    .map(|it| fs::read(journal(it.path())).unwrap());
                assert!(ours == theirs);
            });
        }
    });
}

#[test]
fn a_guest_with_a_damaged_journal_joins_again_and_keeps_the_damaged_file() {
    let data = [(); 2].map(|()| TempDir::new().unwrap());
    drop(guest_and_stopped_host(&data));
    change(data[1].path(), |text| text[50..90].fill(0));
    let damaged = fs::read(journal(data[1].path())).unwrap();
    let mut host = Seat::start(data[0].path(), &["resume"]);
    let invite = host.next("invite")["invite"].as_str().unwrap().to_owned();
    let mut guest = Seat::start(data[1].path(), &["join", &invite, "--name", "P1"]);
    assert_eq!(guest.until("seq", 6)["you"][0], "P1");
    let original = journal(data[1].path()).with_extension("original");
    assert_eq!(fs::read(original).unwrap(), damaged);
}

#[test]
fn a_copy_of_the_hosts_folder_stops_and_the_original_plays_on() {
    let data = [(); 3].map(|()| TempDir::new().unwrap());
    let [mut host, mut guest] = table(&data[..2]).try_into().ok().unwrap();
    copy(data[0].path(), data[2].path());
    let output = run(data[2].path(), &["resume", "--json"], "rebuy P0 50\n");
    assert!(String::from_utf8_lossy(&output.stderr).contains("already open at 127.0.0.1"));
    assert!(
        host.next("notice")["message"]
            .as_str()
            .unwrap()
            .contains("a copy")
    );
    guest.send("deal");
    assert_eq!(stacks(&host.until("seq", 3)), [99, 98]);
}

#[test]
fn a_repair_saves_the_later_hands_and_says_what_was_lost() {
    let data = TempDir::new().unwrap();
    let settlement = hotseat_night(data.path());
    change(data.path(), |text| text[1100..1600].fill(b'?'));
    for command in [&["settle"][..], &["resume", "--text"]] {
        assert!(complaint(data.path(), command).contains("`pokar repair`"));
    }
    let repair = rows(&run(data.path(), &["repair", "--json"], "")).remove(0);
    let [kept, lost] = ["kept", "lost"].map(|count| repair[count].as_u64().unwrap());
    assert!(kept + lost == 29 && (2..7).contains(&lost), "{repair}");
    assert_eq!(
        rows(&run(data.path(), &["settle", "--json"], "")),
        [settlement]
    );
}

#[test]
fn zeros_over_the_end_and_a_missing_journal_do_not_pass_in_silence() {
    let data = TempDir::new().unwrap();
    hotseat_night(data.path());
    hotseat_night(data.path());
    change(data.path(), |text| {
        text.iter_mut().rev().take(3000).for_each(|byte| *byte = 0)
    });
    assert!(complaint(data.path(), &["settle"]).contains("steps may be missing"));
    let resumed = rows(&run(data.path(), &["resume", "--json"], ""));
    assert!(resumed.iter().any(|row| row["type"] == "notice"));

    fs::remove_file(journal(data.path())).unwrap();
    for command in [&["settle"][..], &["resume", "--text"], &["repair"]] {
        assert!(complaint(data.path(), command).contains(".jsonl is missing"));
    }
}

#[test]
fn a_journal_that_is_removed_after_the_last_step_is_back_when_the_table_closes() {
    let data = TempDir::new().unwrap();
    let mut seat = Seat::start(data.path(), &["hotseat", "--players", "Ann,Bo"]);
    seat.send("deal");
    seat.until("seq", 2);
    let whole = fs::read(journal(data.path())).unwrap();
    fs::remove_file(journal(data.path())).unwrap();
    seat.quit();
    assert_eq!(fs::read(journal(data.path())).unwrap(), whole);
}

#[cfg(unix)]
#[test]
fn an_export_that_cannot_be_written_leaves_what_was_there() {
    let data = TempDir::new().unwrap();
    hotseat_night(data.path());
    let exports = data.path().join("exports");
    fs::create_dir(&exports).unwrap();
    fs::write(exports.join("old.phhs"), "earlier").unwrap();
    let script = r#"trap '' XFSZ; ulimit -f 1; cd "$1/exports"
                    "$0" export --data "$1" --force old.phhs || "$0" export --data "$1" new.phhs"#;
    assert_eq!(
        crate::seat::shell(script, data.path()).status.code(),
        Some(1)
    );
    assert_eq!(fs::read_dir(&exports).unwrap().count(), 1);
    assert_eq!(fs::read(exports.join("old.phhs")).unwrap(), b"earlier");
}
