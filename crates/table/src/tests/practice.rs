//! The virtual deck and the house's steps, with opponents that move at random.

use std::collections::{HashMap, HashSet};

use crate::*;

fn open(opponents: usize, stack: Chips, seed: u64) -> PracticeTable {
    let name = |index: usize| format!("P{index}").parse::<Name>().unwrap();
    let opponents: Vec<Name> = (1..=opponents).map(name).collect();
    let settings = Settings {
        stack,
        ..Settings::default()
    };
    PracticeTable::new(&settings, &name(0), &opponents, seed, 0).unwrap()
}

fn send(table: &mut PracticeTable, command: Command) -> Result<(), Refusal> {
    table.play(&command, table.night().mark(), 0)
}

fn check_or_call(night: &Night) -> Move {
    let options = night.latest_hand().unwrap().hand.options().unwrap();
    [Move::Check, Move::Call][usize::from(options.call > 0)]
}

fn any_move(night: &Night, random: &mut fastrand::Rng) -> Move {
    let options = night.latest_hand().unwrap().hand.options().unwrap();
    match (random.u8(..6), options.raise) {
        (0, _) => Move::Fold,
        (1, Some(totals)) => Move::RaiseTo(random.u64(totals)),
        _ => check_or_call(night),
    }
}

/// Takes the player's step, and then the house's, with opponents who check and call.
fn play(table: &mut PracticeTable, command: Command) -> View {
    send(table, command).unwrap();
    while table.due().is_some() {
        table
            .advance(0, |night, _, _| check_or_call(night))
            .unwrap();
    }
    table.view(0)
}

#[test]
fn hands_run_to_their_end_with_one_deck_and_every_chip() {
    for seed in 0..32 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut table = open(
            1 + seed as usize % 8,
            [1, 3, 20, 100][seed as usize / 8],
            seed,
        );
        let mut given = HashMap::new();
        while table.night().hands_played() < 40 {
            let view = table.view(0);
            let chips: Chips = view.seats.iter().map(|seat| seat.stack + seat.bet).sum();
            let standings = table.night().settlement().standings;
            let bought: i64 = standings.iter().map(|standing| standing.bought).sum();
            assert_eq!((chips + view.pot()) as i64, bought, "seed {seed}");
            assert_eq!(view.legal.is_empty(), table.due().is_some(), "seed {seed}");

            let mut seen: HashSet<Card> = view.boards[0].iter().copied().collect();
            for seat in &view.seats {
                assert!(seat.mine || seat.hole.is_none(), "seed {seed}");
                assert!(seat.shown.is_none() || view.turn.is_none(), "seed {seed}");
                let held = seat.hole.or(given.get(&(view.hand, seat.id)).copied());
                assert!(
                    seat.shown
                        .zip(held)
                        .is_none_or(|(shown, held)| shown == held)
                );
                let cards = held.or(seat.shown);
                assert!(cards.into_iter().flatten().all(|card| seen.insert(card)));
            }

            if view.undo.is_some() && random.u8(..20) == 0 {
                send(&mut table, Command::Undo).unwrap();
            } else if let Some(command) = random.choice(view.legal) {
                send(&mut table, command).unwrap();
            } else {
                let choose = |night: &Night, player, hole| {
                    assert_eq!(*given.entry((view.hand, player)).or_insert(hole), hole);
                    any_move(night, &mut random)
                };
                table.advance(0, choose).unwrap();
            }
        }
    }
}

#[test]
fn every_card_is_dealt_about_as_often() {
    let mut table = open(1, 1_000_000, 5);
    let mut counts = [0.0_f64; 52];
    for _ in 0..2600 {
        let view = play(&mut table, Command::Deal);
        for card in view.seats[0].hole.unwrap() {
            counts[usize::from(card.index())] += 1.0;
        }
        play(&mut table, Command::Act(Move::Fold));
    }
    let chi_square: f64 = counts.iter().map(|n| (n - 100.0).powi(2) / 100.0).sum();
    // The 0.1% and 99.9% points, with 51 degrees of freedom.
    assert!((25.0..88.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn a_seed_deals_the_same_cards_however_they_are_played() {
    let third_hand = |seed, all_in: bool| {
        let mut table = open(2, 100, seed);
        for _ in 0..2 {
            let turn = play(&mut table, Command::Deal).turn.unwrap();
            let shove = turn.raise.map_or(Move::Call, |r| Move::RaiseTo(*r.end()));
            let action = if all_in { shove } else { Move::Fold };
            play(&mut table, Command::Act(action));
        }
        play(&mut table, Command::Deal).seats[0].hole.unwrap()
    };
    assert_eq!(third_hand(1, true), third_hand(1, false));
    assert_ne!(third_hand(1, false), third_hand(2, false));
}

#[test]
fn an_undo_goes_back_to_the_players_own_move_and_no_further_than_the_deal() {
    let mut table = open(3, 100, 1);
    let before = play(&mut table, Command::Deal);
    let after = play(&mut table, Command::Act(Move::RaiseTo(100)));
    assert!(
        table
            .night()
            .steps(4)
            .iter()
            .any(|s| s.ends_with("buys 100"))
    );
    assert_eq!(after.undo.as_deref(), Some("P0 raises to 100, all-in"));

    let undone = play(&mut table, Command::Undo);
    assert_eq!(undone.last, "Undone: P0 raises to 100, all-in");
    assert_eq!(undone.mark.seq(), after.mark.seq() + 1);
    assert_eq!((&undone.seats, &undone.turn), (&before.seats, &before.turn));
    assert!(undone.undo.is_none() && send(&mut table, Command::Undo).is_err());

    let again = play(&mut table, Command::Act(Move::RaiseTo(100)));
    assert_eq!((again.boards, again.results), (after.boards, after.results));
}

#[test]
fn the_player_cannot_do_the_houses_work() {
    let mut table = open(1, 100, 1);
    let view = play(&mut table, Command::Deal);
    let (own, rival) = (view.seats[0].id, view.seats[1].id);
    send(&mut table, Command::Act(Move::RaiseTo(100))).unwrap();
    assert!(send(&mut table, Command::ActFor(rival, Move::Fold)).is_err());
    table.advance(0, |_, _, _| Move::Call).unwrap();
    let flop = Cards(pokar_cards::parse_cards("AhKhQh").unwrap());
    for command in [
        Command::Win(vec![rival]),
        Command::Show(own, Cards(flop[..2].to_vec())),
        Command::Board {
            run: 0,
            cards: flop,
        },
        Command::Misdeal,
        Command::Rebuy(rival, 1),
        Command::Leave(own),
        Command::Add("Cy".parse().unwrap()),
    ] {
        let refusal = send(&mut table, command).unwrap_err();
        assert!(refusal.to_string().contains("practice"), "{refusal}");
    }
}
