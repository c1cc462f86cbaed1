use pokar_cards::Card;
use pokar_coach::{
    Advisor, Kind, MODULES, Module, Notes, Opinion, Profile, Situation, SituationError,
};
use pokar_rules::Action::{self, Call, Check, Fold, RaiseTo};
use pokar_rules::{AnteKind, Hand, Setup, Street};

use crate::{NAMES, advisor, hand, hint, hole, shipped};

#[test]
fn modules_share_the_vote_by_weight() {
    let spot = hand(&[200, 200], "", "");
    let vote = "[always_call]\nweight = 3\n[always_raise]\nweight = 1";
    let advice = hint(&advisor(vote), &spot, "7s2d");
    assert_eq!(advice.choices(), [(Call, 0.75), (RaiseTo(6), 0.25)]);
    assert!(advice.reason().contains("never folds"));
    let mut rng = fastrand::Rng::with_seed(1);
    let calls = (0..4000).filter(|_| advice.pick(&mut rng) == Call).count();
    assert!((2900..3100).contains(&calls), "{calls}");

    let sharp = hint(&advisor(&format!("sharpness = 2\n{vote}")), &spot, "7s2d");
    assert!((sharp.choices()[0].1 - 0.9).abs() < 1e-9);
}

struct Fixed(Vec<(Action, f64)>);

impl Module for Fixed {
    fn opinion(&self, _: &Situation) -> Option<Opinion> {
        Some(Opinion::new(self.0.clone(), "Because."))
    }
}

fn own(build: fn(&[f64]) -> Box<dyn Module>) -> Advisor {
    let kinds = [
        MODULES,
        &[Kind {
            name: "own",
            settings: &[],
            build,
        }],
    ]
    .concat();
    Advisor::new(&Profile::parse("[own]", &kinds).unwrap())
}

#[test]
fn sizes_do_not_split_the_vote_for_raising() {
    let module = own(|_| {
        Box::new(Fixed(vec![
            (Call, 0.4),
            (RaiseTo(4), 0.25),
            (RaiseTo(6), 0.35),
        ]))
    });
    assert_eq!(
        hint(&module, &hand(&[200, 200], "", ""), "7s2d").best(),
        RaiseTo(6)
    );
}

#[test]
fn a_careless_module_still_gives_a_legal_distribution() {
    let module = own(|_| {
        Box::new(Fixed(vec![
            (RaiseTo(9999), 1.0),
            (Fold, 1.0),
            (Call, f64::NAN),
            (Call, -1.0),
        ]))
    });
    let advice = hint(&module, &hand(&[200, 200], "c", ""), "7s2d");
    assert_eq!(advice.choices(), [(RaiseTo(200), 0.5), (Check, 0.5)]);
    let silent = own(|_| Box::new(Fixed(Vec::new())));
    assert_eq!(
        hint(&silent, &hand(&[200, 200], "", ""), "7s2d").choices(),
        [(Fold, 1.0)]
    );
}

#[test]
fn a_view_that_makes_no_sense_is_refused_with_its_cause() {
    let notes = Notes::default();
    let error = |hand: Hand, cards, names| {
        Situation::new(&hand, hole(cards), &notes, &NAMES[..names], 0).err()
    };
    let deep = |actions, board| hand(&[200, 200], actions, board);
    assert_eq!(
        error(deep("f", ""), "AsAd", 2),
        Some(SituationError::NoTurn)
    );
    assert_eq!(
        error(deep("c x", ""), "AsAd", 2),
        Some(SituationError::BoardUnknown(Street::Flop))
    );
    assert_eq!(
        error(deep("c x", "As7d2c"), "AsAd", 2),
        Some(SituationError::CardTwice("As".parse().unwrap()))
    );
    assert_eq!(
        error(deep("", ""), "AsAd", 1),
        Some(SituationError::Names {
            names: 1,
            players: 2
        })
    );
}

#[test]
fn advice_is_a_legal_distribution_at_any_table() {
    let advisors = Profile::BUILT_IN.map(shipped);
    let mut notes = Notes::default();
    for seed in 0..250 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let deepest = [3, 12, 60, 400, 1 << 40][rng.usize(..5)];
        let stacks: Vec<u64> = (0..rng.usize(2..=10))
            .map(|_| rng.u64(1..=deepest))
            .collect();
        let mut setup = Setup::with_blinds(&stacks, rng.u64(1..=2), 2);
        setup.antes = [AnteKind::Dead, AnteKind::Matched][rng.usize(..2)];
        let ante = rng.u64(..3);
        setup
            .entrants
            .iter_mut()
            .for_each(|entrant| entrant.ante = ante);
        if let Some(straddler) = setup.entrants.get_mut(2).filter(|_| rng.u8(..5) == 0) {
            straddler.blind = 4;
        }
        let (mut hand, names) = (Hand::new(setup).unwrap(), &NAMES[..stacks.len()]);
        let mut deck: Vec<Card> = Card::all().collect();
        rng.shuffle(&mut deck);
        let held = |player: usize| [deck[5 + 2 * player], deck[6 + 2 * player]];
        while let Some(options) = hand.options() {
            hand.set_board(0, &deck[..hand.board_due()]).unwrap();
            let situation =
                Situation::new(&hand, held(options.player), &notes, names, seed).unwrap();
            let advice = advisors[3].advise(&situation);
            let total: f64 = advice.choices().iter().map(|(_, share)| share).sum();
            assert!((total - 1.0).abs() < 1e-9, "seed {seed}");
            assert!(
                !advice.reason().contains("NaN") && !advice.reason().starts_with("No module"),
                "seed {seed}"
            );
            for &(action, _) in advice.choices() {
                assert!(
                    hand.clone().act(options.player, action).is_ok(),
                    "seed {seed}"
                );
                let prospect = situation.prospect(action);
                assert!(
                    prospect.value.is_finite() && (0.0..=1.0 + 1e-9).contains(&prospect.equity),
                    "seed {seed}: {prospect:?}"
                );
            }
            let action = advisors[rng.usize(..4)].advise(&situation).pick(&mut rng);
            hand.act(options.player, action).unwrap();
        }
        if hand.set_board(0, &deck[..5]).is_ok() {
            hand.live()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|player| hand.show(player, held(player)).unwrap());
        }
        notes.record(&hand, names);
    }
}
