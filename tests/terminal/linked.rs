use serde_json::json;
use tempfile::TempDir;

use crate::seat::{Seat, browse, rows, run, stacks};

pub(crate) fn table(data: &[TempDir]) -> Vec<Seat> {
    let mut host = Seat::start(
        data[0].path(),
        &["host", "--name", "P0", "--listen", "127.0.0.1:0"],
    );
    let invite = host.next("invite")["invite"].as_str().unwrap().to_owned();
    let mut seats = vec![host];
    for (index, folder) in data.iter().enumerate().skip(1) {
        seats.push(Seat::start(
            folder.path(),
            &["join", &invite, "--name", &format!("P{index}")],
        ));
        seats
            .iter_mut()
            .for_each(|seat| drop(seat.until("seq", index + 1)));
    }
    seats
}

#[test]
fn a_move_made_while_the_host_is_dead_arrives_when_it_resumes() {
    let data = [(); 2].map(|()| TempDir::new().unwrap());
    let [mut host, mut guest] = table(&data).try_into().ok().unwrap();
    host.send("deal\ncall");
    guest.until("to_act", "P1");
    drop(host);
    assert_eq!(guest.until("link", "host_lost")["offline"], json!(["P0"]));
    guest.send("raise 8");
    let mut host = Seat::start(data[0].path(), &["resume"]);
    assert_eq!(stacks(&host.until("seq", 5)), [98, 92]);
    assert_eq!(guest.until("seq", 5)["epoch"], 1);
}

#[test]
fn a_takeover_typed_the_moment_the_host_dies_goes_through() {
    let data = [(); 3].map(|()| TempDir::new().unwrap());
    let [host, mut second, mut third] = table(&data).try_into().ok().unwrap();
    drop(host);
    second.send("takeover\ndeal\nfor P0 fold");
    assert_eq!(third.until("to_act", "P1")["epoch"], 2);
    let mut old_host = Seat::start(data[0].path(), &["resume"]);
    assert_eq!(old_host.until("seq", 6)["role"], "guest");
}

#[test]
fn lines_after_a_takeover_wait_for_it() {
    let data = [(); 3].map(|()| TempDir::new().unwrap());
    drop(table(&data));
    let input = "takeover\ndeal\nfor P0 fold\n";
    let rows = rows(&run(data[1].path(), &["resume", "--json"], input));
    assert_eq!(rows.last().unwrap()["last"], "P0 folds (by the host)");
}

#[test]
fn a_guest_with_piped_input_plays_it_all_before_it_exits() {
    let data = [(); 2].map(|()| TempDir::new().unwrap());
    let mut host = Seat::start(
        data[0].path(),
        &["host", "--display", "--listen", "127.0.0.1:0"],
    );
    let code = host.next("invite")["code"].as_str().unwrap().to_owned();
    let output = run(
        data[1].path(),
        &["join", &code, "--players", "Ann,Bo", "--json"],
        "deal\nfold\n".repeat(101),
    );
    assert_eq!(stacks(rows(&output).last().unwrap()), [99, 101]);
    assert_eq!(stacks(&host.until("seq", 204)), [99, 101]);
}

#[test]
fn the_page_is_served_unless_the_night_was_opened_without_it() {
    let is_served = |invite: &str| browse(invite, "GET /", "").contains("<title>PokAR");
    for has_page in [true, false] {
        let data = TempDir::new().unwrap();
        let args = [
            "host",
            "--name",
            "Ann",
            "--listen",
            "127.0.0.1:0",
            "--no-web",
        ];
        let opening = &args[..args.len() - usize::from(has_page)];
        for args in [opening, &["resume"]] {
            let mut host = Seat::start(data.path(), args);
            let invite = host.next("invite");
            let (link, web) = (invite["invite"].as_str().unwrap(), invite["web"].as_str());
            assert_eq!(web.is_some(), has_page);
            assert!(web.is_none_or(|web| web.ends_with(link) && is_served(web)));
            assert!(has_page || !is_served(link));
        }
    }
}
