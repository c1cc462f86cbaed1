//! Each fast method against plain enumeration, on seeded random questions.

use fastrand::Rng;

use super::*;
use crate::{Card, CardSet, Range, Rank, StartingHand, Suit, evaluate};

struct Question {
    ranges: Vec<Range>,
    board: Vec<Card>,
    dead: Vec<Card>,
}

/// Deals every hand and every runout, one by one. `None` if there is no deal.
fn plainly(question: &Question) -> Option<Vec<[f64; 3]>> {
    fn runouts(deck: &[Card], board: CardSet, visit: &mut impl FnMut(CardSet)) {
        if board.len() == 5 {
            return visit(board);
        }
        for (place, &card) in deck.iter().enumerate() {
            runouts(&deck[..place], board | card.into(), visit);
        }
    }
    let board: CardSet = question.board.iter().copied().collect();
    let known = board | question.dead.iter().copied().collect();
    let mut deals = vec![(Vec::new(), known, 1.0)];
    for range in &question.ranges {
        let hands: Vec<_> = range
            .hands()
            .map(|(c, w)| (CardSet::from_iter(c), w))
            .collect();
        let mut longer = Vec::new();
        for (holes, used, weight) in deals {
            for &(hole, share) in hands.iter().filter(|(hole, _)| !hole.meets(used)) {
                longer.push(([&holes[..], &[hole]].concat(), used | hole, weight * share));
            }
        }
        deals = longer;
    }
    let (mut sums, mut total) = (vec![[0.0; 3]; question.ranges.len()], 0.0);
    for (holes, used, weight) in deals {
        runouts(&(!used).iter().collect::<Vec<_>>(), board, &mut |board| {
            let mut ranks = [None; MAX_PLAYERS];
            for (rank, &hole) in ranks.iter_mut().zip(&holes) {
                *rank = Some(evaluate(hole | board));
            }
            let best = ranks.iter().max().unwrap();
            let ways = ranks.iter().filter(|&rank| rank == best).count();
            for (sum, _) in sums
                .iter_mut()
                .zip(&ranks)
                .filter(|(_, rank)| *rank == best)
            {
                sum[0] += weight / ways as f64;
                sum[if ways == 1 { 1 } else { 2 }] += weight;
            }
            total += weight;
        });
    }
    (total > 0.0).then(|| {
        sums.iter()
            .map(|sum| sum.map(|part| part / total))
            .collect()
    })
}

/// A question small enough to enumerate. Few ranks or few suits make ranges clash, and make ties
/// and flushes common; whole starting hands with whole dead ranks keep the suits symmetric.
fn random_question(rng: &mut Rng) -> Question {
    loop {
        let players = [2, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10][rng.usize(..12)];
        let mut ranks = Rank::ALL;
        rng.shuffle(&mut ranks);
        let (ranks, unused) = ranks.split_at(rng.usize(4..=13));
        let in_suits = |&rank: &Rank| Suit::ALL.map(|suit| Card::new(rank, suit));
        let mut dead: Vec<Card> = unused.iter().flat_map(in_suits).collect();
        let mut deck: Vec<Card> = ranks.iter().flat_map(in_suits).collect();
        rng.shuffle(&mut deck);
        if rng.bool() {
            deck.sort_by_key(|card| card.suit() == Suit::Hearts);
            let from = deck.len() * 2 / 3;
            rng.shuffle(&mut deck[from..]);
        }
        let board = deck.split_off(deck.len() - [0, 0, 1, 2, 3, 3, 4, 5][rng.usize(..8)]);
        dead.extend(deck.drain(..[0, 0, 1, 3][rng.usize(..4)]));

        let symmetric = rng.bool();
        let mut item = |rng: &mut Rng| {
            let weight = ["", "", ":0.5", ":0.013"][rng.usize(..4)];
            rng.shuffle(&mut deck);
            let hand = StartingHand::new(deck[0].rank(), deck[1].rank(), rng.bool());
            match rng.u8(..20) {
                0 => "random".to_owned(),
                1..6 if !symmetric => format!("{hand}{weight}"),
                _ if symmetric => format!("{hand}{weight}"),
                _ => format!("{}{}{weight}", deck[0], deck[1]),
            }
        };
        let ranges: Vec<Range> = (0..players)
            .map(|_| {
                (0..rng.usize(1..=1 + 8 / players))
                    .map(|_| item(rng))
                    .collect::<Vec<_>>()
            })
            .map(|items| items.join(",").parse().unwrap())
            .collect();
        let known: CardSet = board.iter().chain(&dead).copied().collect();
        let live = |range: &Range| {
            range
                .hands()
                .filter(|(c, _)| !known.meets(CardSet::from_iter(*c)))
                .count()
        };
        let deals: f64 = ranges.iter().map(|range| live(range) as f64).product();
        let Some(spare) = deck.len().checked_sub(2 * players) else {
            continue;
        };
        if (1.0..300_000.0).contains(&(deals * spot::choose(spare, 5 - board.len()))) {
            return Question {
                ranges,
                board,
                dead,
            };
        }
    }
}

fn describe(
    seed: u64,
    Question {
        ranges,
        board,
        dead,
    }: &Question,
) -> String {
    format!("seed {seed}: {ranges:?} on {board:?} without {dead:?}")
}

#[test]
fn both_exact_methods_agree_with_plain_enumeration() {
    let (mut dealt, mut refused) = (0, 0);
    for seed in 0..400 {
        let question = random_question(&mut Rng::with_seed(seed));
        let case = describe(seed, &question);
        let spot = Spot::new(&question.ranges, &question.board, &question.dead);
        let Some(expected) = plainly(&question) else {
            assert!(
                spot.is_err_and(|error| error != EquityError::NoDealFound),
                "{case}"
            );
            refused += 1;
            continue;
        };
        let spot = spot.unwrap_or_else(|error| panic!("{case}: {error}"));
        type Run = fn(&Spot, usize, &Progress) -> totals::Totals;
        for (name, run) in [("matchups", matchups::run as Run), ("sweep", sweep::run)] {
            let shares =
                run(&spot, 1 + seed as usize % 2, &Progress::default()).shares(expected.len());
            for (share, expected) in shares.iter().zip(&expected) {
                let got = [share.equity, share.win, share.tie];
                let close = got.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9);
                assert!(close, "{name} gave {got:?}, not {expected:?}; {case}");
            }
        }
        dealt += 1;
    }
    assert!(
        dealt > 200 && refused > 10,
        "{dealt} dealt and {refused} refused"
    );
}

#[test]
fn monte_carlo_is_unbiased_and_its_standard_error_is_true() {
    let mut errors = Vec::new();
    for seed in 0..400 {
        let question = random_question(&mut Rng::with_seed(seed));
        let Ok(spot) = Spot::new(&question.ranges, &question.board, &question.dead) else {
            continue;
        };
        let exact = Options {
            method: Method::Exact,
            ..Options::default()
        };
        let sampled = Options {
            method: Method::MonteCarlo,
            seed,
            standard_error: 0.003,
            ..exact
        };
        let [exact, sampled] =
            [exact, sampled].map(|options| spot.equity(&options, &Progress::default()).unwrap());
        for (player, (exact, sampled)) in exact.players.iter().zip(&sampled.players).enumerate() {
            let off = sampled.equity - exact.equity;
            let case = describe(seed, &question);
            assert!(sampled.standard_error <= 0.003, "{case}");
            assert!(
                off.abs() < 5.0 * sampled.standard_error + 3e-4,
                "off by {off}; {case}"
            );
            if player == 0 && sampled.standard_error > 3e-4 {
                errors.push(off / sampled.standard_error);
            }
        }
    }
    let count = errors.len() as f64;
    let mean = errors.iter().sum::<f64>() / count;
    let spread = (errors.iter().map(|error| error * error).sum::<f64>() / count).sqrt();
    assert!(count > 150.0 && mean.abs() < 0.25, "mean {mean} of {count}");
    assert!(
        (0.85..1.15).contains(&spread),
        "errors are {spread} times what is reported"
    );
}
