//! Equity and odds in every game, against plain enumeration.

mod plain;

use std::time::Duration;

use plain::{cards, choices, set};
use pokar_cards::{
    Card, Category, Equity, EquityError, HandOdds, Method, Options, Progress, Share, Variant,
    VariantSpot,
};

#[derive(Debug)]
struct Case {
    variant: Variant,
    hands: Vec<Vec<Card>>,
    board: Vec<Card>,
    dead: Vec<Card>,
}

impl Case {
    /// `hands` are parted by `|`.
    fn of(variant: Variant, hands: &str, board: &str, dead: &str) -> Case {
        Case {
            variant,
            hands: hands.split('|').map(cards).collect(),
            board: cards(board),
            dead: cards(dead),
        }
    }

    /// A case in which most of the deck is dead, so that a plain count is quick.
    fn random(variant: Variant, rng: &mut fastrand::Rng) -> Case {
        let (players, shown) = (rng.usize(2..=4), [0, 3, 3, 4, 4, 5][rng.usize(..6)]);
        let size = players * variant.dealt() + 5 + rng.usize(..=2);
        let mut deck = plain::shuffled(variant, size, rng);
        deck.truncate(size);
        let dead = (variant.deck() - set(&deck)).iter().collect();
        let mut known = vec![variant.dealt(); players];
        for _ in 0..if shown == 0 { 0 } else { rng.usize(..=2) } {
            known[rng.usize(..players)] = variant.dealt() - rng.usize(1..=variant.dealt().min(3));
        }
        let mut take = |count: usize| deck.split_off(deck.len() - count);
        Case {
            variant,
            board: take(shown),
            hands: known.into_iter().map(take).collect(),
            dead,
        }
    }

    fn spot(&self) -> Result<VariantSpot, EquityError> {
        VariantSpot::new(self.variant, &self.hands, &self.board, &self.dead)
    }

    fn equity(&self, options: Options) -> Equity {
        let spot = self.spot().unwrap();
        spot.equity(&options, &Progress::default()).unwrap()
    }

    /// Each player's [`figures`], from a look at every deal.
    fn plain(&self) -> Vec<[f64; 5]> {
        let named = set(&[&self.hands.concat()[..], &self.board, &self.dead].concat());
        let (mut sums, mut deals) = (vec![[0.0; 5]; self.hands.len()], 0.0);
        let deck: Vec<Card> = (self.variant.deck() - named).iter().collect();
        self.each_deal(&mut Vec::new(), &deck, &mut |hands, board| {
            deals += 1.0;
            let [highs, lows] = winners(self.variant, hands, board);
            let pots: Vec<_> = [&highs, &lows]
                .into_iter()
                .filter(|w| !w.is_empty())
                .collect();
            for (player, sums) in sums.iter_mut().enumerate() {
                let won = pots.iter().filter(|winners| winners.contains(&player));
                let part = won
                    .map(|w| 1.0 / (w.len() * pots.len()) as f64)
                    .sum::<f64>();
                let (high, low) = (highs.contains(&player), lows.contains(&player));
                let events = [part == 1.0, part > 0.0 && part < 1.0, high, low];
                sums[0] += part;
                (1..)
                    .zip(events)
                    .for_each(|(i, event)| sums[i] += f64::from(event));
            }
        });
        sums.iter()
            .map(|sums| sums.map(|sum| sum / deals))
            .collect()
    }

    fn each_deal(
        &self,
        hands: &mut Vec<Vec<Card>>,
        deck: &[Card],
        visit: &mut impl FnMut(&[Vec<Card>], &[Card]),
    ) {
        let Some(known) = self.hands.get(hands.len()) else {
            for more in choices(deck, 5 - self.board.len()) {
                visit(hands, &[&self.board[..], &more].concat());
            }
            return;
        };
        let is_kept = known.len() == self.variant.kept();
        let missing = if is_kept {
            0
        } else {
            self.variant.dealt() - known.len()
        };
        for more in choices(deck, missing) {
            let left: Vec<Card> = (set(deck) - set(&more)).iter().collect();
            hands.push(self.variant.keeps(&[&known[..], &more].concat()));
            self.each_deal(hands, &left, visit);
            hands.pop();
        }
    }
}

/// The players with the best high, and those with the best low.
fn winners(variant: Variant, hands: &[Vec<Card>], board: &[Card]) -> [Vec<usize>; 2] {
    fn best<T: Ord>(hands: Vec<Option<T>>) -> Vec<usize> {
        let best = hands.iter().max().filter(|best| best.is_some());
        (0..hands.len())
            .filter(|&i| Some(&hands[i]) == best)
            .collect()
    }
    let highs = hands.iter().map(|h| Some(plain::high(variant, h, board)));
    let lows = hands.iter().map(|h| plain::low(variant, h, board));
    [best(highs.collect()), best(lows.collect())]
}

fn figures(share: &Share) -> [f64; 5] {
    [share.equity, share.win, share.tie, share.high, share.low]
}

fn by(method: Method) -> Options {
    Options {
        method,
        standard_error: 0.002,
        ..Options::default()
    }
}

#[track_caller]
fn assert_counted(case: &Case) {
    let result = case.equity(Options {
        threads: 2,
        ..by(Method::Exact)
    });
    for (share, expected) in result.players.iter().zip(case.plain()) {
        let close = (figures(share).iter().zip(expected)).all(|(a, b)| (a - b).abs() < 1e-9);
        assert!(close, "{share:?}, not {expected:?}; {case:?}");
    }
}

#[test]
fn exact_equity_matches_a_plain_count_in_small_decks() {
    let mut rng = fastrand::Rng::with_seed(1);
    for &variant in Variant::ALL {
        (0..25).for_each(|_| assert_counted(&Case::random(variant, &mut rng)));
    }
}

#[test]
fn exact_equity_matches_a_plain_count_on_flops_from_a_full_deck() {
    let mut rng = fastrand::Rng::with_seed(2);
    for &variant in Variant::ALL {
        for _ in 0..3 {
            let deck = plain::shuffled(variant, 13, &mut rng);
            let hands = deck[3..].chunks(variant.dealt()).take(2);
            assert_counted(&Case {
                variant,
                hands: hands.map(<[Card]>::to_vec).collect(),
                board: deck[..3].to_vec(),
                dead: Vec::new(),
            });
        }
    }
}

#[test]
fn sampling_is_unbiased_and_its_standard_error_is_true() {
    let (mut rng, mut errors) = (fastrand::Rng::with_seed(3), Vec::new());
    for (seed, &variant) in (0..480).zip(Variant::ALL.iter().cycle()) {
        let case = Case::random(variant, &mut rng);
        let exact = case.equity(by(Method::Exact)).players[0];
        let sampled = case
            .equity(Options {
                seed,
                ..by(Method::MonteCarlo)
            })
            .players[0];
        assert!(sampled.standard_error <= 0.002);
        let mut pairs = figures(&sampled).into_iter().zip(figures(&exact));
        assert!(pairs.all(|(a, b)| (a - b).abs() < 0.02), "{case:?}");
        if sampled.standard_error > 1e-6 {
            errors.push((sampled.equity - exact.equity) / sampled.standard_error);
        }
    }
    let mean = |power| errors.iter().map(|e| e.powi(power)).sum::<f64>() / errors.len() as f64;
    assert!(errors.len() > 120, "{}", errors.len());
    assert!(mean(1).abs() < 0.25, "{}", mean(1));
    assert!((0.7..1.35).contains(&mean(2)), "{}", mean(2));
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let case = Case::of(Variant::OmahaHiLo, "AhAd2h3d||", "", "");
    let with = |seed, threads| {
        case.equity(Options {
            seed,
            threads,
            ..by(Method::Auto)
        })
    };
    assert!(!with(1, 1).exact);
    assert_eq!(with(1, 1), with(1, 3));
    assert_ne!(with(1, 1), with(2, 1));
}

#[test]
fn a_long_count_can_be_stopped_and_a_hopeless_one_is_refused() {
    let count = |hands, progress: &Progress| {
        let spot = Case::of(Variant::Omaha, hands, "", "").spot()?;
        spot.equity(&by(Method::Exact), progress)
    };
    let progress = Progress::default();
    assert_eq!(
        count("AhAdKhKd||", &progress),
        Err(EquityError::TooManyDeals)
    );
    std::thread::scope(|scope| {
        let run = scope.spawn(|| count("AhAdKhKd|", &progress));
        while progress.fraction() == 0.0 && !run.is_finished() {
            std::thread::sleep(Duration::from_millis(5));
        }
        progress.stop();
        assert_eq!(run.join().unwrap(), Err(EquityError::Stopped));
    });
}

#[test]
fn a_shared_low_is_a_quarter_of_the_pot() {
    let case = Case::of(Variant::OmahaHiLo, "Ah2hKdKc|Ad2cQsJs", "3c4d8sKh9h", "");
    let shares = case.equity(Options::default()).players;
    assert_eq!(figures(&shares[0]), [0.75, 0.0, 1.0, 1.0, 1.0]);
    assert_eq!(figures(&shares[1]), [0.25, 0.0, 1.0, 0.0, 1.0]);
}

#[test]
fn pineapple_keeps_the_best_two_and_the_third_is_dead() {
    for (dealt, kept) in [
        ("7c Ah Kd", "Ah Kd"),
        ("2c Ad 2d", "Ad 2d"),
        ("Ac 9h 9d", "9h 9d"),
        ("Ac Qd Jc", "Ac Jc"),
    ] {
        assert_eq!(Variant::Pineapple.keeps(&cards(dealt)), cards(kept));
    }
    let pineapple = Case::of(Variant::Pineapple, "AhKh2h|QsQd", "", "");
    let holdem = Case::of(Variant::Holdem, "AhKh|QsQd", "", "2h");
    assert_eq!(
        pineapple.equity(Options::default()),
        holdem.equity(Options::default())
    );
}

#[test]
fn an_impossible_question_is_told_its_cause() {
    use Variant::*;
    let nine = "|".repeat(8);
    for (case, cause) in [
        (
            Case::of(ShortDeck, "AhKh|", "Qs 5d 9c", ""),
            "short deck is played without 5d",
        ),
        (
            Case::of(Omaha, "|AhKhQhJhTh", "", ""),
            "Omaha deals 4 cards each, and player 2 has 5",
        ),
        (
            Case::of(Omaha5, &"|".repeat(9), "", ""),
            "five-card Omaha has cards for 9 players",
        ),
        (
            Case::of(Omaha5, &nine, "", "2c 3c 4c"),
            "the deck is 1 short",
        ),
        (
            Case::of(Omaha, "AhKh|Ah", "", ""),
            "Ah is both in player 1's hand and in player 2's",
        ),
        (
            Case::of(Pineapple, "AhKh2c|", "", "2c"),
            "2c is both in player 1's hand and among",
        ),
        (Case::of(Omaha, "AhKh", "", ""), "2 to 10 hands"),
        (
            Case::of(Omaha, "|", "2c3c4c5c6c7c", ""),
            "at most five cards",
        ),
    ] {
        let error = case.spot().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = HandOdds::of(Omaha, &cards("AhKh"), &[], 1).unwrap_err();
    assert_eq!(error, EquityError::HandSize(Omaha, 0, 2));
}

fn odds(variant: Variant, hole: &str, board: &str) -> HandOdds {
    HandOdds::of(variant, &cards(hole), &cards(board), 2).unwrap()
}

#[test]
fn hands_are_named_as_a_player_would_name_them() {
    use Variant::*;
    for (variant, hole, board, name) in [
        (Omaha, "Kh Ad Ah Kd", "", "Aces and kings, double-suited"),
        (Omaha, "9s 9c 8s 2d", "", "Pocket nines, single-suited"),
        (OmahaHiLo, "2c Ad 3h Ts", "", "A-T-3-2, rainbow"),
        (
            OmahaHiLo,
            "2c Ad 3h Ts",
            "4c 5c 8d",
            "High card, ace, ten kicker; 8-5-4-2-A low",
        ),
        (Pineapple, "7c Ah Kh", "", "Ace-king suited"),
        (
            Pineapple,
            "7c Ah Kh",
            "7d 7h 2c",
            "Pair of sevens, ace kicker",
        ),
        (ShortDeck, "Ah 6c", "7d 8d 9d", "Straight, nine high"),
    ] {
        assert_eq!(odds(variant, hole, board).name, name);
    }
    assert_eq!(Omaha.hand_name(&[], &[]), "");
}

#[test]
fn outs_follow_the_game() {
    let outs = |variant, hole, board| {
        let outs = odds(variant, hole, board).outs.into_iter();
        Vec::from_iter(outs.map(|(kind, cards)| (kind, cards.len())))
    };
    use Category::*;
    // One heart in the hand makes no flush, and a pair on the board is everyone's.
    assert_eq!(
        outs(Variant::Omaha, "Ah 9c 8d 2s", "7h 6h Kh"),
        [(Straight, 8), (Pair, 12)]
    );
    assert_eq!(
        outs(Variant::ShortDeck, "Ah Kh", "Ad Kd 7h 8h"),
        [(Flush, 5), (FullHouse, 4)]
    );
    assert_eq!(
        outs(Variant::Pineapple, "Ah Kh 2h", "9h 7h 3c")[0],
        (Flush, 8)
    );
}

#[test]
fn the_chances_by_the_river_match_plain_enumeration() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (round, &variant) in (0..36).zip(Variant::ALL.iter().cycle()) {
        let deck = plain::shuffled(variant, 10, &mut rng);
        let (hole, board) = (&deck[..variant.dealt()], &deck[5..8 + round / 12]);
        let left: Vec<Card> = (variant.deck() - set(hole) - set(board)).iter().collect();
        let (runouts, mut counts) = (choices(&left, 5 - board.len()), [0.0; 9]);
        for more in &runouts {
            let board = [board, more].concat();
            counts[plain::high(variant, &variant.keeps(hole), &board).1 as usize] += 1.0;
        }
        let expected = counts.map(|count| count / runouts.len() as f64);
        let odds = HandOdds::of(variant, hole, board, 1).unwrap();
        assert_eq!(odds.by_river, expected, "{variant}: {hole:?} on {board:?}");
    }
}
