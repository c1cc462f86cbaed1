//! Advisors playing each other, with virtual cards.

use pokar_cards::{Card, CardSet, Holding};
use pokar_rules::{Chips, Hand, Phase, Setup};

use crate::dice::{Deck, mix};
use crate::reading::{Memo, chips_in_play};
use crate::{Advisor, Notes, Situation};

/// The hands after which the players forget each other: about a long night.
pub(crate) const NIGHT: u64 = 200;
/// Fine enough that rounding a bet changes nothing.
const BIG_BLIND: Chips = 100;
const STACK: Chips = 100 * BIG_BLIND;
/// The boards over which an all-in is paid.
const RUNOUTS: usize = 200;
const NAMES: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

/// Deals `hands` hands, and has every line-up of 2 to 9 seats play the very same ones. Each hand
/// starts from 100 big blinds, and the button moves on.
///
/// It gives the first seat's results in big blinds, by line-up and then by hand.
pub(crate) fn play(lineups: &[Vec<&Advisor>], hands: u64, seed: u64) -> Vec<Vec<f64>> {
    let mut notes = vec![Notes::default(); lineups.len()];
    let mut results = vec![Vec::with_capacity(hands as usize); lineups.len()];
    let seats = lineups.first().map_or(0, Vec::len);
    for number in 0..hands {
        let deal = Deal::new(seats, mix(seed, number));
        let seat_at = |position: usize| (position + number as usize) % seats;
        let names: Vec<&str> = (0..seats)
            .map(|position| NAMES[seat_at(position)])
            .collect();
        let first = (0..seats)
            .position(|position| seat_at(position) == 0)
            .unwrap_or(0);
        for ((lineup, notes), results) in lineups.iter().zip(&mut notes).zip(&mut results) {
            let advisors: Vec<&Advisor> = (0..seats)
                .map(|position| lineup[seat_at(position)])
                .collect();
            let hand = deal
                .play(&advisors, notes, &names)
                .expect("the vote gives only legal actions");
            results.push(deal.winnings(&hand, first) / BIG_BLIND as f64);
            notes.record_with(&hand, &names, &deal.memo);
        }
    }
    results
}

struct Deal {
    holes: Vec<[Card; 2]>,
    board: [Card; 5],
    seed: u64,
    memo: Memo,
}

impl Deal {
    fn new(seats: usize, seed: u64) -> Self {
        let mut deck = Deck::without([], mix(seed, 0));
        Self {
            holes: (0..seats).map(|_| [deck.draw(), deck.draw()]).collect(),
            board: [(); 5].map(|()| deck.draw()),
            seed,
            memo: Memo::default(),
        }
    }

    /// Plays up to the award of the pot, with the cards of a showdown face up.
    fn play(&self, advisors: &[&Advisor], notes: &Notes, names: &[&str]) -> Option<Hand> {
        let stacks = vec![STACK; advisors.len()];
        let mut hand = Hand::new(Setup::with_blinds(&stacks, BIG_BLIND / 2, BIG_BLIND)).ok()?;
        while let Phase::Betting(player) = hand.phase() {
            if hand.boards()[0].len() < hand.board_due() {
                hand.set_board(0, &self.board[..hand.board_due()]).ok()?;
            }
            // The same dice in the same spot, so that line-ups differ only where their choices do.
            let seed = mix(self.seed, 2 + hand.plays().len() as u64);
            let situation = Situation::new(&hand, self.holes[player], notes, names, seed).ok()?;
            let advice = advisors[player].advise(&situation.sharing(&self.memo));
            let action = advice.pick(&mut fastrand::Rng::with_seed(mix(seed, 2)));
            hand.act(player, action).ok()?;
        }
        if hand.phase() == Phase::Showdown {
            hand.set_board(0, &self.board).ok()?;
            for player in hand.live().collect::<Vec<_>>() {
                hand.show(player, self.holes[player]).ok()?;
            }
        }
        Some(hand)
    }

    /// A player's gain in chips. An all-in before the river pays its mean over many boards, which
    /// has the same expectation as one board and far less luck. Equal stacks make no side pot.
    fn winnings(&self, hand: &Hand, player: usize) -> f64 {
        let gain = hand.players()[player].stack as f64 - STACK as f64;
        if hand.phase() != Phase::Showdown || hand.players()[player].folded {
            return gain;
        }
        let known = &self.board[..hand.street().board_len()];
        let mut deck = Deck::without(
            self.holes.iter().flatten().chain(known).copied(),
            mix(self.seed, 1),
        );
        let table = Holding::from(CardSet::from_iter(known.iter().copied()));
        let runouts = if known.len() == 5 { 1 } else { RUNOUTS };
        let share = |_| {
            deck.gather();
            let table = (known.len()..5).fold(table, |table, _| table + deck.draw());
            let rank =
                |player: usize| (table + self.holes[player][0] + self.holes[player][1]).rank();
            let mine = rank(player);
            match hand.live().any(|rival| rank(rival) > mine) {
                true => 0.0,
                false => 1.0 / hand.live().filter(|&rival| rank(rival) == mine).count() as f64,
            }
        };
        gain + chips_in_play(hand) as f64 * (0..runouts).map(share).sum::<f64>() / runouts as f64
    }
}
