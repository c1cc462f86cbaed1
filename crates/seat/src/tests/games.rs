//! The lines, the sizes and the odds of the other games.

use pokar_cards::Progress;
use pokar_table::{Settings, View};

use super::Device;
use crate::odds::{AllIn, NoOdds, Prospects};
use crate::{Offers, Tastes, Voice, games, line, words};

fn after(lines: &str) -> Device {
    let mut device = Device::hotseat(&["Ann", "Bo", "Cy"], Settings::default());
    device.play(lines);
    device
}

fn presets(view: &View) -> Vec<(String, u64)> {
    let voice = Voice::at(view);
    let presets =
        Offers::new(view, &voice, 0).presets(view.turn.as_ref().unwrap(), &Tastes::default());
    presets
        .into_iter()
        .map(|preset| (preset.label, preset.total))
        .collect()
}

#[test]
fn lines_set_the_games() {
    for (lines, games) in [
        ("game Omaha", "pot-limit Omaha"),
        (
            "game omaha fixed; cap 3",
            "fixed-limit Omaha, raises capped at 3",
        ),
        ("limit pot", "pot-limit hold'em"),
        (
            "game short deck, omaha:no",
            "dealer's choice of short deck and no-limit Omaha",
        ),
        (
            "game holdem omaha; rotate 5",
            "hold'em and Omaha, 5 hands each",
        ),
        (
            "bomb 2bb double every 8",
            "no-limit hold'em, a bomb pot of 4 each on two boards every 8 hands",
        ),
        (
            "bomb 5 every 8; bomb 9; bomb off; bomb off",
            "no-limit hold'em",
        ),
    ] {
        let view = after(lines).view();
        assert_eq!(view.settings.games.tell(&*view.settings), games);
    }
}

#[test]
fn a_wrong_line_about_games_names_its_fault() {
    let view = after("game omaha; deal").view();
    for (typed, fault) in [
        ("game stud", "the games are holdem"),
        ("limit half", "no, pot or fixed"),
        ("bomb 5 thrice", "write it as: bomb CHIPS"),
        ("cap 300", "cap off"),
        ("nolow", "name the high first"),
        ("hole Ann AhKd", "a player has 4 cards, not 2"),
    ] {
        let said = line::parse(typed, &view).unwrap_err().to_string();
        assert!(said.contains(fault), "{typed}: {said}");
    }
}

#[test]
fn the_dealer_names_a_listed_game_with_or_without_its_limit() {
    let list = "game holdem:fixed omaha omaha:no";
    for (typed, game) in [
        ("holdem", "fixed-limit hold'em"),
        ("omaha", "pot-limit Omaha"),
        ("omaha no", "no-limit Omaha"),
    ] {
        let view = after(&format!("{list}; deal {typed}")).view();
        assert_eq!(view.kind.game.to_string(), game);
    }
    let view = after(list).view();
    for command in &view.legal {
        let read = line::parse(&line::write(command, &view).unwrap(), &view);
        assert_eq!(read.unwrap(), Some(line::Input::Command(command.clone())));
    }
}

#[test]
fn all_in_is_refused_above_the_pot_and_pot_is_never_rounded_above_it() {
    let mut device = after("game omaha; blinds 5/10; chip 10; deal");
    let line::Input::Command(all_in) = line::parse("allin", &device.view()).unwrap().unwrap()
    else {
        panic!();
    };
    let refusal = device.send(all_in).unwrap_err().to_string();
    assert_eq!(refusal, "the limit is the pot: the most is 35");
    let sizes = [("2.5x", 30), ("3x", 30), ("Pot", 35)];
    assert_eq!(
        presets(&device.view()),
        sizes.map(|(label, total)| (label.into(), total))
    );
    device.play("pot");
    assert_eq!(device.view().last, "Ann raises to 35");
}

#[test]
fn a_past_half_or_board_is_given_again_by_name() {
    let showdown = "game omaha-hilo; bomb 8 double; deal; check around; check around; check around";
    let device = after(&format!("{showdown}; winall Ann; reaward 1 board 2 low Bo"));
    let stacks: Vec<u64> = device.view().seats.iter().map(|seat| seat.stack).collect();
    assert_eq!(stacks, [110, 98, 92]);
}

#[test]
fn odds_on_two_boards_need_both_and_are_their_mean() {
    let mut device =
        after("odds on; game omaha; bomb 5 double; deal; hole Bo KhKd4s5s; board 1 KsKc2d");
    let prospects = |device: &Device| Prospects::of(&device.view(), &device.view().seats[1]);
    assert_eq!(prospects(&device), Err(NoOdds::Board));
    device.play("board 2 9c9d9h");
    let odds = prospects(&device).unwrap().hand.odds().unwrap();
    assert!(odds.name.starts_with("Four of a kind") && odds.name.contains(" / Full house"));
    assert!((0.75..0.9).contains(&odds.share.equity), "{odds:?}");
}

#[test]
fn an_all_in_of_high_low_counts_each_half() {
    let all_in = "game omaha-hilo no; sitout Cy; deal; call; check; check around; allin; call";
    let device = after(&format!(
        "{all_in}; board 3c5d8hKs; show Ann KhKcQdQs; show Bo Ah2h9c9d"
    ));
    let shares = AllIn::of(&device.view())
        .unwrap()
        .unwrap()
        .equities(&Progress::default());
    // Bo has the low whatever comes, and four fours of 40 cards give him the high too.
    let shares: Vec<String> = shares
        .iter()
        .map(|share| words::percent(share.1, 0))
        .collect();
    assert_eq!(shares, ["45%", "55%"]);
}

#[test]
fn the_banner_names_the_game_in_play_or_a_new_one_to_come() {
    for (lines, banner) in [
        ("deal", None),
        ("game omaha", Some("Pot-limit Omaha")),
        ("deal; game omaha", Some("No-limit hold'em")),
        (
            "deal; game omaha; fold; fold",
            Some("Next: Pot-limit Omaha"),
        ),
        (
            "game omaha holdem; deal; fold; fold",
            Some("Dealer's choice"),
        ),
        (
            "bomb 5 double; deal",
            Some("No-limit hold'em · Bomb pot of 5, two boards"),
        ),
    ] {
        let view = after(lines).view();
        let wordings = games::banner(&view, &Voice::at(&view));
        assert_eq!(wordings.first().map(String::as_str), banner, "{lines}");
    }
}
