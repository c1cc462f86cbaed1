//! Random hands are written and read back.

use fastrand::Rng;
use pokar_cards::{Card, Variant};
use pokar_rules::phh::{Details, write};
use pokar_rules::{Action, AnteKind, GameType, Hand, Limit, Phase, Setup, Terms};

use crate::{replay, stacks};

fn random_setup(rng: &mut Rng) -> Setup {
    let deepest = [12, 60, 400][rng.usize(..3)];
    let stacks: Vec<u64> = (0..rng.usize(2..=9))
        .map(|_| rng.u64(1..=deepest))
        .collect();
    let mut setup = Setup::with_blinds(&stacks, 2, 4);
    let big_blind = usize::from(stacks.len() > 2);
    match rng.u8(..8) {
        0 => setup.entrants[big_blind].ante = 4,
        1 | 2 => {
            setup
                .entrants
                .iter_mut()
                .for_each(|entrant| entrant.ante = 2);
            setup.antes = if rng.bool() {
                AnteKind::Matched
            } else {
                AnteKind::Dead
            };
        }
        _ => {}
    }
    match rng.u8(..10) {
        0 if stacks.len() > 3 => setup.entrants[2].blind = 8,
        1 if stacks.len() > 3 => setup.entrants[3].post = 4,
        2 if stacks.len() > 2 => setup.entrants[0].blind = 0,
        _ => {}
    }
    setup
}

/// Any game at all, with `setup` made to suit it.
fn random_terms(rng: &mut Rng, setup: &mut Setup) -> Terms {
    let variant = Variant::ALL[rng.usize(..Variant::ALL.len())];
    let mut terms = Terms::from(GameType::new(variant, Limit::ALL[rng.usize(..3)]));
    terms.cap = [terms.cap, Some(1), None][rng.usize(..3)];
    terms.dead_blind = if setup.entrants[0].blind == 0 { 2 } else { 0 };
    if rng.u8(..3) == 0 {
        (terms.is_bomb_pot, terms.has_two_boards) = (true, rng.bool());
        setup.antes = AnteKind::Matched;
        for entrant in &mut setup.entrants {
            (entrant.ante, entrant.blind, entrant.post) = (5, 0, 0);
        }
    }
    setup.entrants.truncate(terms.most_players());
    terms
}

/// Plays a hand of no-limit hold'em, or of `any_game`, to its end. If `careless`, cards go unrecorded, winners are named at random, and
/// the hand may stop at any step.
fn random_hand(rng: &mut Rng, careless: bool, any_game: bool) -> Hand {
    let slip = |rng: &mut Rng, one_in: u8| careless && rng.u8(..one_in) == 0;
    let mut setup = random_setup(rng);
    let terms = any_game.then(|| random_terms(rng, &mut setup));
    let mut hand = Hand::on_terms(setup, terms.unwrap_or_default()).unwrap();
    let variant = hand.terms().game.variant;
    let mut deck: Vec<Card> = variant.deck().iter().collect();
    rng.shuffle(&mut deck);
    let common = deck.split_off(deck.len() - 5);
    let holes: Vec<Card> = deck
        .drain(..variant.kept() * hand.players().len())
        .collect();
    while let Some(options) = hand.options() {
        if slip(rng, 60) {
            return hand;
        }
        if !careless || rng.bool() {
            hand.set_board(0, &common[..hand.board_due()]).unwrap();
        }
        let action = match (rng.u8(..10), options.raise) {
            (0, Some(range)) => Action::RaiseTo(*range.start()),
            (1, Some(range)) => Action::RaiseTo(rng.u64(range)),
            (2, _) => Action::Fold,
            (3 | 4, _) if options.call > 0 => Action::Fold,
            _ if options.call > 0 => Action::Call,
            _ => Action::Check,
        };
        hand.act(options.player, action).unwrap();
    }
    // Mucks in an all-in are written as the awards that they led to, so such a hand is finished.
    let concedes = slip(rng, 3);
    if concedes && rng.bool() {
        let _ = hand.concede(rng.usize(..hand.players().len()));
    }
    if hand.can_run_again() && rng.u8(..8) == 0 {
        let _ = hand.run_it(rng.usize(2..=3));
    }
    for run in 0..hand.boards().len() {
        let kept = if run == 0 { 5 } else { hand.common_cards() };
        let mut board = common[..kept].to_vec();
        board.extend(deck.drain(..5 - board.len()));
        if hand.phase() == Phase::Showdown && !slip(rng, 3) {
            hand.set_board(run, &board).unwrap();
        }
    }
    for player in hand.live().collect::<Vec<_>>() {
        let mucked = rng.u8(..6) == 0 && hand.muck(player).is_ok();
        if !mucked && hand.phase() == Phase::Showdown && !slip(rng, 2) {
            let hole = holes.chunks(variant.kept()).nth(player).unwrap();
            hand.show_cards(player, hole).unwrap();
        }
    }
    while let Some(contest) = hand.contest().filter(|_| concedes || !slip(rng, 20)) {
        let mut named = contest.eligible.clone();
        if concedes && rng.bool() && hand.concede(named[rng.usize(..named.len())]).is_ok() {
            continue;
        }
        rng.shuffle(&mut named);
        named.truncate(rng.usize(1..=2));
        let verdict = hand.verdict().filter(|_| !slip(rng, 4));
        hand.award(&verdict.map_or(named, |verdict| verdict.winners))
            .unwrap();
    }
    hand
}

const NAMES: [&str; 9] = [
    "Ann",
    "O'Neil",
    "\"Doc\"",
    "a\\b",
    "two\nlines",
    "[2]",
    "Zoë 🂡",
    "\u{1b}[31m\0",
    "# ‘x’\u{feff}",
];

fn details(hand: &Hand, number: u64) -> Details {
    let count = hand.players().len();
    let players = NAMES[..count].iter().map(|&name| name.into()).collect();
    Details {
        number,
        players,
        seats: (1..=count).collect(),
        level: Some(1),
    }
}

#[test]
fn every_hand_reads_back_to_the_same_stacks_and_names() {
    for seed in 0..30_000 {
        let careless = seed % 2 == 0;
        let hand = random_hand(&mut Rng::with_seed(seed), careless, seed >= 10_000);
        let details = details(&hand, seed);
        let text = write(&hand, &details);
        let outcome = replay(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(stacks(&outcome), format!("{:?}", hand.stacks()), "{text}");
        assert_eq!(outcome.finished, hand.phase() == Phase::Over, "{text}");
        assert_eq!(outcome.hand.terms().game, hand.terms().game, "{text}");
        assert_eq!(outcome.players, details.players);
        assert!(careless || !text.contains("_pokar_winners"), "{text}");
    }
}

#[test]
fn a_pot_given_by_word_of_mouth_is_written_as_a_muck() {
    let mut hand = Hand::new(Setup::with_blinds(&[100, 100], 1, 2)).unwrap();
    hand.act(1, Action::Call).unwrap();
    while let Some(options) = hand.options() {
        hand.act(options.player, Action::Check).unwrap();
    }
    hand.award(&[1]).unwrap();
    assert_eq!(
        write(
            &hand,
            &Details {
                number: 3,
                ..Details::default()
            }
        ),
        "[3]\nvariant = 'NT'\nante_trimming_status = false\nantes = [0, 0]\n\
         blinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [100, 100]\n\
         actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 cc', 'p1 cc', 'd db ??????', 'p1 cc', \
         'p2 cc', 'd db ??', 'p1 cc', 'p2 cc', 'd db ??', 'p1 cc', 'p2 cc', 'p1 sm']\n\
         hand = 3\nfinishing_stacks = [98, 102]\n\n"
    );
}

#[test]
#[ignore = "writes the file named by POKAR_PHH_OUT, for benchmarks/replay/agree.py"]
fn write_hands_for_pokerkit() {
    let table = |any_game, seed| {
        let hand = random_hand(&mut Rng::with_seed(seed), false, any_game);
        write(&hand, &details(&hand, seed))
    };
    let is_standard = |text: &String| {
        let has_code = |code| text.contains(&format!("variant = '{code}'"));
        ["FT", "PO", "FO/8", "NS"].into_iter().any(has_code) && !text.contains("_boards = 2")
    };
    let others = (3_001..).map(|seed| table(true, seed)).filter(is_standard);
    let holdem = (1..=3_000).map(|seed| table(false, seed));
    let text: String = holdem.chain(others.take(2_000)).collect();
    std::fs::write(std::env::var_os("POKAR_PHH_OUT").unwrap(), text).unwrap();
}
