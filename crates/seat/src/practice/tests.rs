use pokar_table::Chips;

use super::*;
use crate::{Voice, coaching};

fn setup(opponents: usize, style: &str, seed: u64) -> Setup {
    Setup {
        player: USUAL_NAME.parse().unwrap(),
        opponents,
        styles: Style::open(style).unwrap(),
        settings: Settings::default(),
        seed,
    }
}

/// Takes the player's step, and all that follow until the table waits for them again.
fn play(practice: &mut Practice, command: &Command) -> View {
    practice.play(command, practice.night().mark(), 0).unwrap();
    while practice.due().is_some() {
        practice.advance(0).unwrap();
    }
    practice.view(0)
}

fn play_at_random(setup: &Setup, hands: u64) -> Practice {
    let mut practice = Practice::new(setup, 0).unwrap();
    let mut random = fastrand::Rng::with_seed(setup.seed);
    let mut view = practice.view(0);
    while practice.night().hands_played() < hands {
        view = play(&mut practice, &random.choice(view.legal).unwrap());
        let chips: Chips = view.seats.iter().map(|seat| seat.stack + seat.bet).sum();
        let standings = practice.night().settlement().standings;
        let bought: i64 = standings.iter().map(|standing| standing.bought).sum();
        assert_eq!((chips + view.pot()) as i64, bought, "seed {}", setup.seed);
        let is_busted = view.seats.iter().any(|seat| seat.stack == 0);
        assert!(view.street.is_some() || !is_busted, "seed {}", setup.seed);
    }
    practice
}

#[test]
fn every_style_plays_hands_to_their_end_at_every_size_and_keeps_the_chips() {
    let styles = [MIXED, "coach", "threshold", "caller", "maniac"];
    for seed in 0..40 {
        let mut setup = setup(1 + seed % 8, styles[seed % 5], seed as u64);
        setup.settings.stack = [100, 9, 2000][seed % 3];
        setup.settings.blinds.ante = seed as u64 % 7 / 5;
        play_at_random(&setup, 25);
    }
}

#[test]
fn a_seed_plays_the_same_practice() {
    let steps = |seed| {
        play_at_random(&setup(4, MIXED, seed), 10)
            .night()
            .steps(999)
    };
    assert_eq!(steps(1), steps(1));
    assert_ne!(steps(1), steps(2));
}

#[test]
fn the_same_move_after_an_undo_gets_the_same_replies() {
    let mut practice = Practice::new(&setup(5, MIXED, 3), 0).unwrap();
    let mut view = practice.view(0);
    for _ in 0..40 {
        let command = view.legal[usize::from(view.turn.is_some())].clone();
        view = play(&mut practice, &command);
        if command != Command::Deal {
            play(&mut practice, &Command::Undo);
            let again = play(&mut practice, &command);
            assert_eq!((&again.seats, &again.boards), (&view.seats, &view.boards));
        }
    }
}

#[test]
fn a_mixed_table_shares_the_styles_evenly_and_takes_no_players_name() {
    let mut setup = setup(8, MIXED, 1);
    setup.player = "ADA".parse().unwrap();
    let practice = Practice::new(&setup, 0).unwrap();
    for wanted in pokar_coach::Profile::BUILT_IN {
        let seats = practice.styles().filter(|(_, style)| *style == wanted);
        assert_eq!(seats.count(), 2, "{wanted}");
    }
    for opponents in [0, 9] {
        let refused = Practice::new(
            &Setup {
                opponents,
                ..setup.clone()
            },
            0,
        );
        assert!(refused.is_err_and(|error| error.to_string().contains("1 to 8")));
    }
}

/// A coach that faults its own advice would teach nothing.
#[test]
fn every_hint_is_legal_and_no_review_faults_a_player_who_follows_them() {
    for seed in 0..4 {
        let mut practice = Practice::new(&setup(1 + 2 * seed, MIXED, seed as u64), 0).unwrap();
        let (memory, voice) = (&mut Memory::default(), Voice::plain(&Default::default()));
        for _ in 0..15 {
            let mut view = play(&mut practice, &Command::Deal);
            while view.turn.is_some() {
                let hint = coaching::hint(practice.night(), &view, memory, &voice).unwrap();
                assert!(hint.reason.ends_with('.'), "{hint:?}");
                view = play(&mut practice, &Command::Act(hint.action));
            }
            let seat = &view.seats[0];
            if let Ok(slips) = coaching::review(practice.night(), &view, seat, memory, &voice) {
                assert!(slips.is_empty(), "seed {seed}: {slips:?}");
            }
        }
    }
}
