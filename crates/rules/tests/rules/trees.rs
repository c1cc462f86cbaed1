//! Every betting tree for small stacks, walked beside the [`Model`].

use std::collections::HashSet;

use pokar_rules::{Action, AnteKind, Chips, Hand, Phase, Setup, Terms};

use crate::model::Model;
use crate::{pots, terms};

#[derive(Default)]
struct Walk {
    deepest: Chips,
    chips: Chips,
    decisions: u64,
    showdowns: HashSet<Vec<(Chips, Vec<usize>)>>,
}

/// What [`Hand::options`] offers, in the order of [`Walk::every_action`].
fn listed(hand: &Hand) -> Vec<Action> {
    let Some(options) = hand.options() else {
        return Vec::new();
    };
    let stay = [Action::Check, Action::Call][usize::from(options.call > 0)];
    let raises = options.raise.into_iter().flatten().map(Action::RaiseTo);
    [Action::Fold, stay].into_iter().chain(raises).collect()
}

impl Walk {
    fn every_action(&self) -> impl Iterator<Item = Action> + use<> {
        let raises = (0..=self.deepest + 1).map(Action::RaiseTo);
        [Action::Fold, Action::Check, Action::Call]
            .into_iter()
            .chain(raises)
    }

    fn check_chips(&self, hand: &Hand) {
        let held: Chips = hand.players().iter().map(|p| p.stack + p.bet).sum();
        let middle: Chips = hand.pots().iter().map(|pot| pot.amount).sum();
        assert_eq!(held + middle, self.chips, "{hand:?}");
    }

    fn bet(&mut self, hand: &Hand, model: &Model) {
        self.check_chips(hand);
        let (legal, options) = (listed(hand), hand.options());
        let to_act = options.as_ref().map(|options| options.player);
        assert_eq!(to_act, model.to_act(), "{hand:?}");
        assert_eq!(legal, model.legal(), "{hand:?}");

        let mut refusing = hand.clone();
        for player in 0..=hand.players().len() {
            for action in self.every_action() {
                if to_act != Some(player) || !legal.contains(&action) {
                    let refused = refusing.act(player, action).is_err();
                    assert!(refused, "{action:?} by {player} in {hand:?}");
                }
            }
        }
        assert_eq!(&refusing, hand);

        let Some(options) = options else {
            assert_eq!((hand.stacks(), pots(hand)), model.result(), "{hand:?}");
            if self.showdowns.insert(pots(hand)) {
                self.award(hand);
            }
            return;
        };
        self.decisions += 1;
        for action in legal {
            let (mut hand, mut model) = (hand.clone(), model.clone());
            let play = hand.act(options.player, action).unwrap();
            assert!(action != Action::Call || play.paid == options.call);
            model.act(action);
            self.bet(&hand, &model);
        }
    }

    /// Names every set of players as the winners of each pot in turn.
    fn award(&self, hand: &Hand) {
        self.check_chips(hand);
        let Some((amount, eligible)) = pots(hand).pop() else {
            return assert_eq!(hand.phase(), Phase::Over);
        };
        let count = hand.players().len();
        for bits in 1..1 << count {
            let winners: Vec<usize> = (0..count).filter(|p| bits >> p & 1 == 1).collect();
            let mut next = hand.clone();
            let allowed = winners.iter().all(|winner| eligible.contains(winner));
            assert_eq!(next.award(&winners).is_ok(), allowed, "{hand:?}");
            if allowed {
                let mut stacks = hand.stacks();
                for &winner in winners.iter().cycle().take(amount as usize) {
                    stacks[winner] += 1;
                }
                assert_eq!(next.stacks(), stacks, "{winners:?} in {hand:?}");
                self.award(&next);
            }
        }
    }
}

/// Walks the trees of all stacks from 1 to `deepest` at blinds of 1 and 2, after `change`. `first`
/// is who opens the betting. Returns the number of decisions met.
fn walk(players: u32, deepest: Chips, first: usize, change: impl Fn(&mut Setup)) -> u64 {
    walk_on(Terms::default(), players, deepest, first, change)
}

fn walk_on(
    terms: Terms,
    players: u32,
    deepest: Chips,
    first: usize,
    change: impl Fn(&mut Setup),
) -> u64 {
    let mut walk = Walk {
        deepest,
        ..Walk::default()
    };
    for code in 0..deepest.pow(players) {
        let stack = |player| 1 + code / deepest.pow(player) % deepest;
        let stacks: Vec<Chips> = (0..players).map(stack).collect();
        let mut setup = Setup::with_blinds(&stacks, 1, 2);
        change(&mut setup);
        walk.chips = stacks.iter().sum();
        let model = Model::new(&setup, terms, first);
        walk.bet(&Hand::on_terms(setup, terms).unwrap(), &model);
    }
    walk.decisions
}

#[test]
fn two_players() {
    assert!(walk(2, 12, 1, |_| {}) > 80_000);
}

#[test]
fn three_players() {
    assert!(walk(3, 7, 2, |_| {}) > 100_000);
}

#[test]
fn four_players() {
    assert!(walk(4, 5, 2, |_| {}) > 100_000);
}

#[test]
fn with_antes() {
    for (players, first) in [(2, 1), (3, 2)] {
        for kind in [AnteKind::Dead, AnteKind::Matched] {
            let antes = |setup: &mut Setup| {
                setup.antes = kind;
                for entrant in &mut setup.entrants {
                    entrant.ante = 2;
                }
            };
            assert!(walk(players, 7, first, antes) > 100);
        }
        let big_blind_ante = |setup: &mut Setup| setup.entrants[first - 1].ante = 2;
        assert!(walk(players, 6, first, big_blind_ante) > 100);
    }
}

#[test]
fn with_a_straddle_a_post_or_no_small_blind() {
    assert!(walk(3, 8, 0, |setup| setup.entrants[2].blind = 4) > 1_000);
    assert!(walk(4, 5, 3, |setup| setup.entrants[2].blind = 4) > 1_000);
    assert!(walk(4, 4, 2, |setup| setup.entrants[3].post = 2) > 1_000);
    assert!(walk(3, 5, 2, |setup| setup.entrants[0].blind = 0) > 1_000);
}

#[test]
fn pot_limit() {
    let mut terms = terms("omaha");
    assert!(walk_on(terms, 2, 13, 1, |_| {}) > 50_000);
    assert!(walk_on(terms, 3, 8, 2, |_| {}) > 100_000);
    assert!(walk_on(terms, 2, 10, 1, |setup| setup.entrants[0].ante = 1) > 1_000);
    terms.dead_blind = 1;
    assert!(walk_on(terms, 3, 8, 2, |setup| setup.entrants[0].blind = 0) > 100_000);
}

#[test]
fn fixed_limit() {
    // With a bet of 4 or 8, an all-in can be under, at or over half of it.
    let doubled = |setup: &mut Setup| {
        setup.min_bet = 4;
        setup
            .entrants
            .iter_mut()
            .for_each(|entrant| entrant.blind *= 2);
    };
    let mut terms = terms("holdem fixed");
    assert!(walk_on(terms, 2, 26, 1, doubled) > 50_000);
    assert!(walk_on(terms, 3, 12, 2, doubled) > 100_000);
    terms.cap = Some(1);
    assert!(walk_on(terms, 4, 6, 2, |_| {}) > 100_000);
    assert!(walk_on(terms, 3, 8, 0, |setup| setup.entrants[2].blind = 4) > 1_000);
}

#[test]
fn bomb_pots_at_each_limit() {
    let antes = |setup: &mut Setup| {
        setup.antes = AnteKind::Matched;
        for entrant in &mut setup.entrants {
            (entrant.ante, entrant.blind) = (2, 0);
        }
    };
    for mut terms in ["holdem", "omaha", "holdem fixed"].map(terms) {
        terms.is_bomb_pot = true;
        assert!(walk_on(terms, 2, 9, 0, antes) > 1_000);
        assert!(walk_on(terms, 3, 7, 0, antes) > 1_000);
    }
}
