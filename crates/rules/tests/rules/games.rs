//! What the games change at the deal and the showdown: Omaha, high-low, short deck and bomb pots.

use pokar_cards::{Variant, parse_cards};
use pokar_rules::{
    AnteKind, Chips, Entrant, GameType, Half, Hand, Limit, Phase, Setup, SetupError, Street, Terms,
    Violation,
};

use crate::{play_on, pots, setup, terms, to_act};

/// Antes of `each` and no blinds.
fn bomb(game: &str, stacks: &[Chips], each: Chips, boards: usize) -> (Setup, Terms) {
    let entrant = |&stack| Entrant {
        stack,
        ante: each,
        ..Entrant::default()
    };
    let setup = Setup {
        entrants: stacks.iter().map(entrant).collect(),
        min_bet: 2,
        antes: AnteKind::Matched,
    };
    let mut terms = terms(game);
    (terms.is_bomb_pot, terms.has_two_boards) = (true, boards == 2);
    (setup, terms)
}

/// A showdown at which each has put in all of their stack.
fn all_in(game: &str, stacks: &[Chips], boards: usize) -> Hand {
    let (setup, terms) = bomb(game, stacks, 9000, boards);
    Hand::on_terms(setup, terms).unwrap()
}

fn by_cards(mut hand: Hand, boards: &[&str], holes: &[&str]) -> Vec<Chips> {
    for (run, board) in boards.iter().enumerate() {
        hand.set_board(run, &parse_cards(board).unwrap()).unwrap();
    }
    for (player, hole) in holes.iter().enumerate() {
        hand.show_cards(player, &parse_cards(hole).unwrap())
            .unwrap();
    }
    while let Some(verdict) = hand.verdict() {
        hand.award(&verdict.winners).unwrap();
    }
    assert_eq!(hand.phase(), Phase::Over);
    hand.stacks()
}

fn named(mut hand: Hand, winners: &[&[usize]]) -> Hand {
    winners
        .iter()
        .for_each(|winners| hand.award(winners).unwrap());
    assert_eq!(hand.phase(), Phase::Over);
    hand
}

#[test]
fn in_omaha_exactly_two_cards_play() {
    let hand = all_in("omaha", &[10, 10], 1);
    let stacks = by_cards(hand, &["2h7h9hJhKs"], &["AhAcAdQs", "3h4h5c6c"]);
    assert_eq!(stacks, [0, 20]);
}

#[test]
fn in_short_deck_a_flush_beats_a_full_house_and_an_ace_can_be_low() {
    let winner =
        |board, holes: [&str; 2]| by_cards(all_in("short-deck", &[10, 10], 1), &[board], &holes);
    assert_eq!(winner("6h7hKhKs9d", ["Kd9c", "AhJh"]), [0, 20]);
    assert_eq!(winner("6h7c8dKsQd", ["KdKc", "Ah9s"]), [0, 20]);
}

#[test]
fn a_player_shows_the_cards_of_the_game_from_its_deck() {
    let show = |game, cards| all_in(game, &[10, 10], 1).show_cards(0, &parse_cards(cards).unwrap());
    let wrong_size = |count, kept| Err(Violation::HandSize { count, kept });
    assert_eq!(show("omaha", "AhKh"), wrong_size(2, 4));
    assert_eq!(show("omaha5", "AhKhQhJh"), wrong_size(4, 5));
    assert_eq!(show("pineapple", "AhKhQh"), wrong_size(3, 2));
    assert_eq!(show("pineapple", "AhKh"), Ok(()));
    assert_eq!(
        show("short-deck", "Ah5h"),
        Err(Violation::NotInDeck("5h".parse().unwrap()))
    );
}

#[test]
fn a_low_of_eight_or_better_takes_half() {
    let split = |board, low| {
        by_cards(
            all_in("omaha-hilo", &[10, 10], 1),
            &[board],
            &["KhKcQdQs", low],
        )
    };
    assert_eq!(split("3c5d8hKsJd", "Ah2h9c9d"), [10, 10]);
    assert_eq!(split("3c5d9hKsJd", "Ah2h8c8d"), [20, 0]);
    assert_eq!(split("3c5d8hKsJd", "Ah9s9c9d"), [20, 0]);
}

#[test]
fn a_shared_low_is_quartered() {
    let holes = ["KhKcAd2s", "Ah2h9c9d"];
    let stacks = by_cards(all_in("omaha-hilo", &[10, 10], 1), &["3c5d8hKsJd"], &holes);
    assert_eq!(stacks, [15, 5]);
}

#[test]
fn a_low_outside_a_side_pot_takes_none_of_it() {
    let holes = ["Ah2h9c9d", "KhKcQdQs", "JhJcTdTs"];
    let stacks = by_cards(
        all_in("omaha-hilo", &[10, 30, 30], 1),
        &["3c5d8hKsJd"],
        &holes,
    );
    assert_eq!(stacks, [15, 55, 0]);
}

#[test]
fn the_odd_chip_goes_high() {
    let hand = all_in("omaha-hilo", &[5, 5, 5], 1);
    assert_eq!(hand.part().unwrap().half, Some(Half::High));
    assert_eq!(named(hand.clone(), &[&[2], &[0]]).stacks(), [7, 0, 8]);
    let hand = all_in("omaha-hilo", &[25, 25, 25], 1).with_smallest_chip(25);
    assert_eq!(named(hand, &[&[2], &[0]]).stacks(), [25, 0, 50]);
}

#[test]
fn the_odd_chip_of_a_half_goes_left_of_the_button() {
    let hand = all_in("omaha-hilo", &[6, 6, 6], 1);
    assert_eq!(named(hand, &[&[1, 2], &[0, 2]]).stacks(), [5, 5, 8]);
}

#[test]
fn those_who_share_both_halves_split_the_whole_evenly() {
    let mut hand = named(all_in("omaha-hilo", &[6, 6, 6], 1), &[&[0, 1], &[0, 1]]);
    assert_eq!(hand.stacks(), [9, 9, 0]);
    hand.reaward(0, &[2]).unwrap();
    assert_eq!(hand.stacks(), [5, 4, 9]);
}

#[test]
fn a_board_that_allows_no_low_leaves_the_low_half_to_the_high() {
    let evident = |board| {
        let mut hand = all_in("omaha-hilo", &[6, 6], 1);
        hand.set_board(0, &parse_cards(board).unwrap()).unwrap();
        assert_eq!(hand.evident_winners(), None);
        hand.award(&[1]).unwrap();
        assert_eq!(hand.high_winners(), Some(vec![1]));
        hand.evident_winners()
    };
    assert_eq!(evident("Ah2c2d9sKs"), Some(vec![1]));
    assert_eq!(evident("Ah2c8d9sKs"), None);
    assert_eq!(evident("Ah9cKd"), None);
}

#[test]
fn a_bomb_pot_begins_on_the_flop_left_of_the_button() {
    for stacks in [&[100, 100][..], &[100, 3, 100]] {
        let (setup, terms) = bomb("holdem", stacks, 5, 1);
        let hand = Hand::on_terms(setup, terms).unwrap();
        assert_eq!((hand.street(), to_act(&hand)), (Street::Flop, 0));
        assert_eq!(hand.options().unwrap().raise, Some(2..=95));
    }
    let (setup, terms) = bomb("holdem", &[100, 3, 100], 5, 1);
    let short = Hand::on_terms(setup, terms).unwrap();
    assert_eq!(pots(&short), [(9, vec![0, 1, 2]), (4, vec![0, 2])]);
    assert_eq!(
        Hand::on_terms(crate::setup(&[900, 900]), terms),
        Err(SetupError::BlindInBombPot)
    );
}

#[test]
fn two_boards_share_no_card_and_each_wins_half() {
    let mut hand = all_in("holdem", &[5, 5, 5], 2);
    assert_eq!(hand.run_it(2), Err(Violation::TwoBoards));
    hand.set_board(0, &parse_cards("2c7d9h").unwrap()).unwrap();
    assert_eq!(hand.boards()[1], []);
    assert_eq!(
        hand.set_board(1, &parse_cards("2c8dTh").unwrap()),
        Err(Violation::DuplicateCard("2c".parse().unwrap()))
    );
    let boards = ["2c7d9hQsQc", "3c8dThKsKc"];
    assert_eq!(
        by_cards(hand, &boards, &["KhKd", "QhQd", "4h4d"]),
        [7, 8, 0]
    );
}

#[test]
fn two_boards_of_high_low_make_four_parts_and_a_fold_makes_one() {
    let hand = all_in("omaha-hilo", &[5, 5, 5], 2);
    assert_eq!(named(hand, &[&[0], &[1], &[2], &[0]]).stacks(), [7, 4, 4]);
    let (setup, terms) = bomb("omaha-hilo", &[50, 50], 5, 2);
    assert_eq!(play_on(setup, terms, "fold").awards().len(), 1);
}

#[test]
fn a_deck_serves_only_so_many_players() {
    let most = |game, boards| bomb(game, &[], 1, boards).1.most_players();
    let games = ["holdem", "omaha", "omaha5", "short-deck", "pineapple"];
    assert_eq!(games.map(|game| most(game, 1)), [22, 11, 8, 14, 14]);
    assert_eq!(games.map(|game| most(game, 2)), [19, 9, 7, 11, 13]);
    let deal = |players| Hand::on_terms(setup(&vec![900; players]), terms("omaha5")).map(drop);
    assert_eq!(
        [deal(8), deal(9)],
        [Ok(()), Err(SetupError::DeckTooSmall(8))]
    );
}

#[test]
fn a_board_is_run_only_as_often_as_the_deck_allows() {
    let mut hand = play_on(setup(&[50; 8]), terms("omaha5"), &"call ".repeat(7));
    assert_eq!(hand.run_it(3), Err(Violation::DeckRunsOut { runs: 3 }));
    assert_eq!(hand.run_it(2), Ok(()));
}

#[test]
fn games_are_read_as_people_write_them() {
    let fixed_omaha = GameType::new(Variant::OmahaHiLo, Limit::Fixed);
    for text in [
        "omaha-hilo fixed",
        "omaha-hilo:fixed",
        " Fixed-limit Omaha high-low",
        "limit omaha hi/lo",
        "fixed Hi-lo",
    ] {
        assert_eq!(text.parse(), Ok(fixed_omaha), "{text}");
    }
    for &variant in Variant::ALL {
        for game in Limit::ALL
            .iter()
            .map(|&limit| GameType::new(variant, limit))
        {
            assert_eq!(game.to_string().parse(), Ok(game));
            assert_eq!(String::from(game).parse(), Ok(game));
        }
    }
    let list = |text| {
        GameType::read_list(text, None)
            .map(|games| Vec::from_iter(games.iter().map(GameType::to_string)))
    };
    let both = ["no-limit short deck", "pot-limit Omaha"];
    assert_eq!(list("short-deck omaha").unwrap(), both);
    assert_eq!(list("Short deck, Omaha,").unwrap(), both);
    for text in ["", " , ", "stud", "omaha pot fixed", "pot"] {
        assert!(list(text).is_err(), "{text}");
    }
}
