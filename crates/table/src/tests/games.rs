//! Choosing the game, bomb pots, and the showdowns of the other games.

use pokar_cards::parse_cards;

use crate::Command::{Deal, DealGame, Misdeal, Undo};
use crate::testing::Table;
use crate::*;

fn game(text: &str) -> GameType {
    text.parse().unwrap()
}

fn games(list: &str, rotation: Option<Rotation>) -> Games {
    Games {
        list: GameType::read_list(list, None).unwrap(),
        rotation,
        ..Games::default()
    }
}

fn open(parties: &[&str], games: Games) -> Table {
    let settings = Settings {
        games,
        ..Settings::default()
    };
    Table::open(parties, &settings)
}

fn bomb(chips: Chips, has_two_boards: bool) -> Command {
    Command::Bomb(Some(Bomb::new(chips, has_two_boards)))
}

/// Plays so many hands, and tells of each.
fn tell_hands<T>(table: &mut Table, count: usize, tell: impl Fn(&View) -> T) -> Vec<T> {
    let mut play = |_| {
        let foreseen = table.view().next_kind;
        table.run([Deal]);
        let view = table.view();
        assert_eq!(view.kind, foreseen);
        table.fold_round();
        tell(&view)
    };
    (0..count).map(&mut play).collect()
}

fn variants(table: &mut Table, count: usize) -> String {
    tell_hands(table, count, |view| &view.kind.game.variant.key()[..1]).concat()
}

fn enter(table: &mut Table, boards: &[&str], holes: &[(&str, &str)]) {
    let cards = |text| Cards(parse_cards(text).unwrap());
    for (run, board) in boards.iter().enumerate() {
        let cards = cards(board);
        table.run([Command::Board { run, cards }]);
    }
    for (name, hole) in holes {
        table.run([Command::Show(table.id(name), cards(hole))]);
    }
}

#[test]
fn a_change_of_game_waits_for_the_next_hand() {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Deal, Command::Games(games("omaha", None))]);
    assert_eq!(table.view().turn.unwrap().raise, Some(4..=100));
    table.fold_round();
    table.run([Deal]);
    let view = table.view();
    assert_eq!(view.last, "Hand 2 is dealt: pot-limit Omaha");
    assert_eq!(view.dealing.unwrap(), "Deal four cards each, Cy first");
    assert_eq!(view.turn.unwrap().raise, Some(4..=7));
}

#[test]
fn a_rotation_moves_on_after_an_orbit_or_so_many_hands() {
    let rotate = |rotation| {
        open(
            &["Ann Bo Cy"],
            games("holdem omaha pineapple", Some(rotation)),
        )
    };
    assert_eq!(variants(&mut rotate(Rotation::Orbit), 10), "hhhoooppph");
    let mut table = rotate(Rotation::Hands(2));
    assert_eq!(variants(&mut table, 3), "hho");
    table.run([Deal, Misdeal, bomb(3, false)]);
    assert_eq!(variants(&mut table, 4), "oopp");
}

#[test]
fn a_rotation_passes_over_a_game_that_the_deck_cannot_serve() {
    let nine = "A B C D E F G H I";
    let mut table = open(
        &[nine],
        games("holdem omaha5 omaha", Some(Rotation::Hands(1))),
    );
    let played = tell_hands(&mut table, 3, |view| view.kind.game.variant);
    assert_eq!(played, [Variant::Holdem, Variant::Omaha, Variant::Holdem]);
}

#[test]
fn a_table_refuses_more_players_than_the_deck_can_serve() {
    let mut table = open(&["A B C D E F G H I"], games("omaha5", None));
    assert_eq!(
        table.view().waiting,
        "A deck serves only 8 at five-card Omaha"
    );
    assert!(table.refusal(0, Deal).contains("have a player sit out"));
    table.run([Command::SitOut(table.id("I")), bomb(1, true)]);
    assert!(
        table
            .refusal(0, Deal)
            .contains("serves 7 players at five-card Omaha on two boards")
    );
    table.run([Command::Bomb(None), Deal]);
}

#[test]
fn in_dealers_choice_the_dealer_or_the_host_picks_from_the_list() {
    let mut table = open(&["Ann", "Bo", "Cy"], games("holdem omaha", None));
    table.run([Deal]);
    table.fold_round();
    let omaha = DealGame(game("omaha"));
    assert_eq!(table.view().waiting, "Bo picks the game");
    assert_eq!(table.view_of(2).legal, []);
    assert!(table.view_of(1).legal.contains(&omaha));
    for command in [Deal, omaha.clone(), bomb(5, false)] {
        assert_eq!(table.refusal(2, command), "it is Bo's choice");
    }
    assert!(
        table
            .refusal(1, DealGame(game("pineapple")))
            .contains("not on this table's list")
    );
    assert_eq!(table.send(1, omaha), Ok(()));
    assert_eq!(table.view_of(2).kind.game, game("omaha"));
    table.fold_round();
    assert_eq!(variants(&mut table, 1), "o");
}

#[test]
fn a_dead_small_blind_counts_toward_a_pot_sized_raise() {
    let mut table = open(&["Ann Bo Cy Di"], games("omaha", None));
    table.run([Deal]);
    table.fold_round();
    table.run([Command::Leave(table.id("Cy")), Deal]);
    let view = table.view();
    assert_eq!((view.total_pot(), view.turn.unwrap().full_pot), (2, 7));
}

#[test]
fn the_tables_cap_holds_in_fixed_limit() {
    let mut games = games("holdem:fixed", None);
    games.cap = Some(1);
    let mut table = open(&["Ann Bo"], games);
    table.run([Deal, Command::Act(Move::RaiseTo(4))]);
    let refusal = table.refusal(0, Command::Act(Move::RaiseTo(6)));
    assert_eq!(refusal, "the round is capped at a bet and one raise");
}

#[test]
fn a_bomb_pot_takes_the_same_from_each_and_leaves_the_button() {
    let mut table = Table::hotseat("Ann Bo Cy");
    tell_hands(&mut table, 1, |_| ());
    let before = table.stacks();
    table.run([bomb(5, false), Deal]);
    let view = table.view();
    assert_eq!(
        (view.street, &view.pots[..]),
        (Some(Street::Flop), &[15][..])
    );
    assert_eq!(view.dealing.unwrap(), "Deal two cards each, then the flop");
    assert_eq!(
        table.stacks(),
        Vec::from_iter(before.iter().map(|stack| stack - 5))
    );
    assert!(table.seat("Bo").button);
    table.fold_round();
    table.run([Deal]);
    assert!(table.seat("Bo").button);
    assert_eq!(table.bets(), [2, 0, 1]);
}

#[test]
fn a_called_bomb_pot_outlasts_the_hand_in_play_a_misdeal_and_an_undo() {
    let mut table = Table::hotseat("Ann Bo Cy");
    table.run([Deal, bomb(5, true)]);
    table.fold_round();
    table.run([Deal, Misdeal, Deal, Undo]);
    let bombs = tell_hands(&mut table, 2, |view| view.boards.len());
    assert_eq!(bombs, [2, 1]);
    assert_eq!(
        table.refusal(0, Command::Bomb(None)),
        "no bomb pot is called"
    );
}

#[test]
fn bomb_pots_come_every_so_many_hands() {
    let games = Games {
        bombs: Some((3, Bomb::new(4, false))),
        ..Games::default()
    };
    let mut table = open(&["Ann Bo Cy"], games);
    let bombs = tell_hands(&mut table, 7, |view| u8::from(view.kind.bomb.is_some()));
    assert_eq!(bombs, [0, 0, 1, 0, 0, 1, 0]);
}

#[test]
fn the_high_and_the_low_are_named_in_turn() {
    let mut table = open(&["Ann Bo Cy"], games("omaha-hilo", None));
    table.run([bomb(5, false), Deal]);
    table.check_down();
    assert_eq!(table.view().waiting, "Who wins the high half?");
    table.win("Cy");
    let pot = table.view().showdown.unwrap();
    assert_eq!(
        (pot.amount, pot.high_winners),
        (7, Some(vec![table.id("Cy")]))
    );
    table.win("Ann Bo");
    let results = [
        "Cy wins 8 (the high half)",
        "Bo and Ann split 7 (the low half)",
    ];
    assert_eq!(table.view().results, results);
    table.run([Undo]);
    table.win("Cy");
    assert_eq!(table.view().results, ["Cy wins 15"]);
    table.run([Command::Reaward {
        hand: 1,
        pot: 0,
        run: None,
        half: Some(Half::Low),
        winners: vec![table.id("Ann")],
    }]);
    assert_eq!(table.stacks(), [102, 95, 103]);
}

#[test]
fn known_cards_decide_and_say_which_two_played() {
    let results = |board| {
        let mut table = open(&["Ann Bo"], games("omaha-hilo", None));
        table.run([Deal]);
        table.check_down();
        enter(
            &mut table,
            &[board],
            &[("Ann", "KhKcQdQs"), ("Bo", "Ah2h9c9d")],
        );
        assert_eq!(table.seat("Bo").tabled.len(), 4);
        table.view().results
    };
    assert_eq!(
        results("3c5d8hKsJd"),
        [
            "Ann wins 2 (the high half): Three of a kind, kings, jack kicker, with Kh Kc",
            "Bo wins 2 (the low half): 8-5-3-2-A low, with Ah 2h"
        ]
    );
    assert_eq!(
        results("3c4d5hKsJd"),
        ["Bo wins 4: Straight, five high, with Ah 2h; 5-4-3-2-A low, with Ah 2h"]
    );
}

#[test]
fn two_boards_are_entered_awarded_and_replayed_side_by_side() {
    let mut table = Table::hotseat("Ann Bo");
    table.run([bomb(5, true), Deal]);
    assert_eq!(
        table.view().dealing.unwrap(),
        "Deal two cards each, then two flops"
    );
    table.check_down();
    assert_eq!(table.view().waiting, "Who wins the first board?");
    let boards = ["2c7d9hQsQc", "3c8dThKsKc"];
    enter(&mut table, &boards, &[("Ann", "KhKd"), ("Bo", "QhQd")]);
    let results = table.view().results;
    assert!(results[0].starts_with("Bo wins 5 (the first board): Four of a kind"));
    assert!(results[1].starts_with("Ann wins 5 (the second board): Four of a kind"));
    let frames = table.night().hand_record(1).unwrap().frames;
    assert_eq!(
        frames[1].text,
        "The flop 2c 7d 9h. The second board is 3c 8d Th"
    );
    assert_eq!(frames.last().unwrap().stacks, [100, 100]);
    assert!(
        table
            .night()
            .hands_csv()
            .contains("\"no-limit hold'em, a bomb pot of 5 each on two boards\"")
    );
}

#[test]
fn noted_cards_are_those_of_the_game() {
    let mut table = open(&["Ann Bo"], games("omaha", None));
    table.run([Deal]);
    let ann = table.id("Ann");
    let mut note = |text| table.devices[0].note_hand(ann, &parse_cards(text).unwrap());
    assert!(
        note("AhKh")
            .unwrap_err()
            .to_string()
            .contains("keeps 4 cards")
    );
    assert_eq!(note("AhKhQdJd"), Ok(()));
    let seat = table.seat("Ann");
    assert_eq!((seat.noted.len(), seat.hole), (4, None));
}
