//! The rules of one hand, through the public interface.

mod betting;
mod drawing;
mod forced_bets;
mod games;
mod limits;
mod model;
mod showdown;
mod trees;

use pokar_rules::{Action, Chips, GameType, Hand, Setup, Terms, Violation};

/// Blinds of 25 and 50, in their usual places.
fn setup(stacks: &[Chips]) -> Setup {
    Setup::with_blinds(stacks, 25, 50)
}

/// Plays each word of `script` for whoever is to act: `fold`, `check`, `call`, or a total to
/// raise to.
#[track_caller]
fn play(setup: Setup, script: &str) -> Hand {
    play_on(setup, Terms::default(), script)
}

fn terms(game: &str) -> Terms {
    game.parse::<GameType>().unwrap().into()
}

#[track_caller]
fn play_on(setup: Setup, terms: Terms, script: &str) -> Hand {
    let mut hand = Hand::on_terms(setup, terms).unwrap();
    for word in script.split_whitespace() {
        if let Err(rule) = attempt(&mut hand, word) {
            panic!("{word} in {script:?}: {rule}");
        }
    }
    hand
}

#[track_caller]
fn attempt(hand: &mut Hand, word: &str) -> Result<(), Violation> {
    let action = match word {
        "fold" => Action::Fold,
        "check" => Action::Check,
        "call" => Action::Call,
        total => Action::RaiseTo(total.parse().unwrap()),
    };
    hand.act(to_act(hand), action).map(drop)
}

#[track_caller]
fn to_act(hand: &Hand) -> usize {
    hand.options().expect("nobody is to act").player
}

/// Each pot's chips and players, main pot first.
fn pots(hand: &Hand) -> Vec<(Chips, Vec<usize>)> {
    let pots = hand.pots().into_iter();
    pots.map(|pot| (pot.amount, pot.eligible)).collect()
}
