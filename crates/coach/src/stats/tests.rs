use pokar_rules::{Action, Hand, Setup};

use super::*;

const NAMES: [&str; 4] = ["Ann", "Bo", "Cy", "Di"];

/// Plays `f` (fold), `c` (check or call) and totals to raise to, in turn.
fn play_from(setup: Setup, moves: &str) -> Hand {
    let mut hand = Hand::new(setup).unwrap();
    for word in moves.split_whitespace() {
        let options = hand.options().unwrap();
        let action = match word {
            "f" => Action::Fold,
            "c" if options.call == 0 => Action::Check,
            "c" => Action::Call,
            total => Action::RaiseTo(total.parse().unwrap()),
        };
        hand.act(options.player, action).unwrap();
    }
    hand
}

fn play(stacks: &[Chips], moves: &str) -> Hand {
    play_from(Setup::with_blinds(stacks, 1, 2), moves)
}

fn count<'a>(hands: impl IntoIterator<Item = &'a Hand>) -> Vec<PlayerStats> {
    let mut statistics = Statistics::default();
    for hand in hands {
        statistics.add(&Played::new(hand, &NAMES));
    }
    statistics.players()
}

/// One rate of each player in a hand, as `times/chances`.
fn rates(hand: &Hand, rate: fn(&PlayerStats) -> Rate) -> String {
    let text = |player: &PlayerStats| format!("{}/{}", rate(player).times, rate(player).chances);
    count([hand]).iter().map(text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_walk_is_a_hand_but_no_decision() {
    let hand = play(&[100; 3], "f f");
    assert_eq!(rates(&hand, |p| p.vpip), "0/1 0/0 0/1");
    let big_blind = &count([&hand])[1];
    assert_eq!((big_blind.hands, big_blind.vpip.share()), (1, None));
    assert_eq!(big_blind.bb_per_100(), Some(50.0));
}

#[test]
fn completing_the_small_blind_is_voluntary_and_checking_the_big_is_not() {
    let hand = play(&[100; 3], "f c c");
    assert_eq!(rates(&hand, |p| p.vpip), "1/1 0/1 0/1");
    assert_eq!(rates(&hand, |p| p.pfr), "0/1 0/1 0/1");
}

#[test]
fn a_hand_counts_once_however_often_a_player_raises() {
    let hand = play(&[100; 3], "6 18 f 40 100 f");
    assert_eq!(rates(&hand, |p| p.pfr), "1/1 0/1 1/1");
    assert_eq!(rates(&hand, |p| p.three_bet), "1/1 0/0 0/0");
}

#[test]
fn a_limper_has_a_chance_to_3_bet() {
    let hand = play(&[100; 4], "c 8 f c 30 f f");
    assert_eq!(rates(&hand, |p| p.three_bet), "0/1 0/1 1/1 0/0");
}

#[test]
fn one_who_cannot_raise_has_no_chance_to_3_bet() {
    let hand = play(&[10, 100, 100], "20 c f");
    assert_eq!(rates(&hand, |p| p.three_bet), "0/0 0/1 0/0");
    assert_eq!(rates(&play(&[100; 2], "100 c"), |p| p.three_bet), "0/0 0/0");
}

#[test]
fn a_straddle_is_no_raise() {
    let mut setup = Setup::with_blinds(&[100; 4], 1, 2);
    setup.entrants[2].blind = 4;
    let hand = play_from(setup, "12 f f f");
    assert_eq!(rates(&hand, |p| p.pfr), "0/1 0/1 0/1 1/1");
    assert_eq!(rates(&hand, |p| p.three_bet), "0/1 0/1 0/1 0/0");
    assert_eq!(count([&hand])[2].net_bb, -2.0);
}

#[test]
fn aggression_is_counted_after_the_flop() {
    let players = count([&play(&[100; 2], "6 c  c 4 12 c  10 c  20 f")]);
    assert_eq!((players[0].bets, players[0].aggression()), (3, None));
    assert_eq!(players[1].aggression(), Some(0.5));
}

#[test]
fn one_who_mucks_reaches_the_showdown_and_loses_it() {
    let mut hand = play(&[100; 4], "f c c c  4 c f  c c  c c");
    hand.muck(0).unwrap();
    assert_eq!(rates(&hand, |p| p.showdowns), "1/1 1/1 0/0 0/1");
    assert_eq!(rates(&hand, |p| p.showdowns_won), "0/1 1/1 0/0 0/0");
}

#[test]
fn a_pot_that_nobody_called_for_is_no_showdown() {
    let hand = play(&[100; 2], "c c  2 f");
    assert_eq!(rates(&hand, |p| p.showdowns), "0/1 0/1");
    assert_eq!(rates(&hand, |p| p.showdowns_won), "0/0 0/0");
    assert_eq!(rates(&play(&[100; 2], "6 f"), |p| p.showdowns), "0/0 0/0");
}

#[test]
fn a_side_pot_won_by_a_fold_is_no_showdown_won() {
    let mut hand = play(&[10, 100, 100], "20 c c  10 f");
    hand.award(&[0]).unwrap();
    assert_eq!(rates(&hand, |p| p.showdowns_won), "1/1 0/1 0/0");
}

#[test]
fn both_players_win_a_split() {
    let mut hand = play(&[100; 2], "100 c");
    hand.award(&[0, 1]).unwrap();
    assert_eq!(rates(&hand, |p| p.showdowns), "1/1 1/1");
    assert_eq!(rates(&hand, |p| p.showdowns_won), "1/1 1/1");
}

#[test]
fn an_unfinished_hand_counts_its_decisions_and_no_result() {
    let (betting, waiting) = (play(&[100; 2], "6 c c"), play(&[100; 2], "100 c"));
    let bo = &count([&betting, &waiting])[1];
    assert_eq!((bo.hands, bo.pfr.times, bo.showdowns.chances), (2, 2, 1));
    assert_eq!((bo.bb_per_100(), bo.showdowns_won.share()), (None, None));
}

#[test]
fn each_hand_is_won_in_its_own_big_blinds() {
    let endless = play(&[1 << 56; 2], "6 f");
    let high = play_from(Setup::with_blinds(&[9000; 2], 50, 100), "f");
    let bo = &count([&endless, &high])[1];
    assert_eq!((bo.net_bb, bo.bb_per_100()), (0.5, Some(25.0)));
}

#[test]
fn breaks_are_left_out_of_the_pace_whatever_the_order_of_the_hands() {
    let (hand, mut statistics) = (play(&[100; 2], "f"), Statistics::default());
    for minute in [
        Some(2),
        Some(61),
        None,
        Some(0),
        Some(6),
        Some(60),
        Some(62),
    ] {
        let mut played = Played::new(&hand, &NAMES);
        played.dealt_ms = minute.map(|minute| minute * 60_000);
        statistics.add(&played);
    }
    let ann = &statistics.players()[0];
    assert_eq!((ann.hands, ann.timed_hands), (7, 4));
    assert_eq!(ann.hands_per_hour(), Some(30.0));
    assert_eq!(count([&hand])[0].hands_per_hour(), None);
}

fn hands_by_name(tables: &[&[&str]]) -> String {
    let (hand, mut statistics) = (play(&[100; 2], "f"), Statistics::default());
    for names in tables {
        statistics.add(&Played::new(&hand, names));
    }
    let text = |player: &PlayerStats| format!("{} {}", player.name, player.hands);
    let players: Vec<String> = statistics.players().iter().map(text).collect();
    players.join(", ")
}

#[test]
fn letter_case_tells_players_apart_only_once_they_have_met() {
    assert_eq!(
        hands_by_name(&[&["Zoë", "Bo"], &["bo", "ZOË"]]),
        "Bo 2, Zoë 2"
    );
    assert_eq!(
        hands_by_name(&[&["Bo", "Cy"], &["bo", "Bo"], &["bo", "Cy"]]),
        "Bo 2, bo 2, Cy 2"
    );
}

#[test]
fn a_player_with_no_name_is_known_by_position() {
    assert_eq!(hands_by_name(&[&[], &["", "Bo"]]), "p1 2, Bo 1, p2 1");
}

fn styles(hands: &[(usize, Hand)]) -> Vec<String> {
    let all = hands.iter().flat_map(|(n, h)| std::iter::repeat_n(h, *n));
    let name = |player: &PlayerStats| player.style().map_or("-".into(), |s| s.to_string());
    count(all).iter().map(name).collect()
}

#[test]
fn a_style_needs_ten_decisions() {
    let bullied = || play(&[100; 2], "6 c  c 4 c  c 4 f");
    assert_eq!(styles(&[(9, bullied())]), ["-", "-"]);
    assert_eq!(
        styles(&[(10, bullied())]),
        ["loose-passive", "loose-aggressive"]
    );
}

#[test]
fn the_same_vpip_is_tight_heads_up_and_loose_at_a_full_table() {
    let heads_up = [(5, play(&[100; 2], "100 f")), (5, play(&[100; 2], "f"))];
    assert_eq!(styles(&heads_up)[1], "tight-aggressive");
    let four = [
        (5, play(&[100; 4], "f 6 f f")),
        (5, play(&[100; 4], "f f f")),
    ];
    assert_eq!(styles(&four)[2..], ["tight-passive", "loose-aggressive"]);
}
