//! What each action is worth, over deals sampled from the rivals' ranges.

use std::cmp::Ordering;

use pokar_cards::{Card, CardSet, Holding};
use pokar_rules::{Action, Chips, Hand, Street};

use super::habits::{Habits, Tendency};
use super::line::{Deed, Due, chips_in_play, facing};
use super::memo::Memo;
use super::notes::Notes;
use super::range::Range;
use crate::dice::{Deck, mix};

/// Where an action is likely to lead. Amounts are in chips.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prospect {
    /// The chance that every rival folds to it.
    pub folds: f64,
    /// The share of the pot won at a showdown against the hands that stay.
    pub equity: f64,
    /// How many players contest the pot then, this one included.
    pub players: f64,
    /// The share of that pot which the action puts in: the equity at which it breaks even.
    pub price: f64,
    /// What it gains over folding, allowing for raises and for the betting still to come.
    pub value: f64,
}

/// One rival in one sampled deal.
#[derive(Clone, Copy)]
struct Sample {
    /// Their place in their own range, from 0 (weakest) to 1.
    place: f32,
    /// A die, from 0 to 1, that decides their bluffs and slow plays.
    whim: f32,
    /// Whether their hand is too good to fold.
    is_attached: bool,
    /// Their final hand against ours.
    result: Ordering,
}

/// Sampled deals, as one seat sees a hand.
pub(crate) struct Outlook<'a> {
    hand: &'a Hand,
    seat: usize,
    rivals: Vec<(usize, &'a Habits)>,
    /// Deal by deal, a sample for each rival.
    samples: Vec<Sample>,
}

/// What [`Outlook::new`] needs beside the hand.
pub(crate) struct Sight<'a> {
    pub seat: usize,
    pub hole: [Card; 2],
    pub deeds: &'a [Deed],
    pub names: &'a [&'a str],
    pub memo: &'a Memo,
    pub deals: usize,
    pub seed: u64,
}

impl<'a> Outlook<'a> {
    pub(crate) fn new(hand: &'a Hand, notes: &'a Notes, sight: &Sight) -> Self {
        let &Sight { seat, hole, .. } = sight;
        let board = &hand.boards()[0][..hand.street().board_len()];
        let table = Holding::from(CardSet::from_iter(board.iter().copied()));
        let seen: CardSet = board.iter().copied().chain(hole).collect();
        let rivals = hand.live().filter(|&player| player != seat);
        let rivals: Vec<_> = rivals
            .map(|player| (player, notes.habits(sight.names[player])))
            .collect();
        let range = |&(player, habits): &(usize, &Habits)| {
            let own = sight.deeds.iter().filter(|deed| deed.player == player);
            Range::estimate(own, habits, board, seen, sight.memo)
        };
        let ranges: Vec<Range> = rivals.iter().map(range).collect();

        let mut rng = fastrand::Rng::with_seed(mix(sight.seed, 0));
        let mut deck = Deck::without(board.iter().copied().chain(hole), mix(sight.seed, 1));
        let mut samples = Vec::with_capacity(sight.deals * rivals.len());
        let mut held = Vec::with_capacity(rivals.len());
        for deal in 0..sight.deals {
            let mut taken = CardSet::default();
            held.clear();
            deck.gather();
            for range in &ranges {
                // The first range is swept evenly, which takes the luck out of a heads-up estimate.
                let first = match held.len() {
                    0 => (deal as f32 + rng.f32()) / sight.deals as f32,
                    _ => rng.f32(),
                };
                let places = [first]
                    .into_iter()
                    .chain(std::iter::repeat_with(|| rng.f32()));
                let mut tries = places
                    .take(20)
                    .filter_map(|place| Some((place, range.at(place)?)));
                let is_free = |card: &Card| !taken.contains(*card);
                let (place, cards, premium) =
                    match tries.find(|(_, held)| held.cards.iter().all(is_free)) {
                        Some((place, held)) => (place, held.cards, held.premium(hand.street())),
                        None => (first, [(); 2].map(|()| deck.draw_into(&mut taken)), 0.0),
                    };
                taken |= CardSet::from_iter(cards);
                held.push((place, cards, rng.f32() < premium));
            }
            let table = (board.len()..5).fold(table, |table, _| table + deck.draw_into(&mut taken));
            let mine = (table + hole[0] + hole[1]).rank();
            samples.extend(held.iter().map(|&(place, [a, b], is_attached)| Sample {
                is_attached,
                place,
                whim: rng.f32(),
                result: (table + a + b).rank().cmp(&mine),
            }));
        }
        Self {
            hand,
            seat,
            rivals,
            samples,
        }
    }

    /// Plays a legal action out against every sampled deal.
    pub(crate) fn prospect(&self, deeds: &[Deed], action: Action) -> Prospect {
        let stakes = self.stakes(deeds, action);
        let (mut stolen, mut called, mut raised) = (Sum::default(), Sum::default(), Sum::default());
        let mut raised_back = 0.0;
        let mut staying = vec![false; self.rivals.len()];
        for deal in self.samples.chunks_exact(self.rivals.len()) {
            let mut is_raised = false;
            for ((sample, rival), stays) in deal.iter().zip(&stakes.rivals).zip(&mut staying) {
                let raises = rival.raises(sample);
                *stays =
                    raises || sample.is_attached || f64::from(sample.place) >= rival.tendency.fold;
                is_raised |= raises;
            }
            let sum = match (is_raised, staying.contains(&true)) {
                (true, _) => &mut raised,
                (_, true) => &mut called,
                _ => &mut stolen,
            };
            sum.add(stakes.showdown(deal, &staying, stakes.level));
            if is_raised {
                raised_back += stakes.showdown(deal, &staying, stakes.reraise).won;
            }
        }
        let deals = stolen.deals + called.deals + raised.deals;
        let more = stakes.reraise - stakes.level;
        let standing = raised_back * self.realised(&raised, &stakes, stakes.reraise);
        let won = stolen.won
            + called.won * self.realised(&called, &stakes, stakes.level)
            + f64::max(standing - more * raised.deals, 0.0);
        // If nobody ever stays, the showdown that never comes is as good as won.
        let mut contested = if stolen.deals == deals {
            stolen
        } else {
            called
        };
        contested.add(raised);
        Prospect {
            folds: stolen.deals / deals,
            equity: contested.won / contested.pot,
            players: contested.players / contested.deals,
            price: stakes.paid * contested.deals / contested.pot,
            value: won / deals - stakes.paid,
        }
    }

    /// What a hand collects as a multiple of its equity. With betting to come, a better hand than
    /// the rivals' wins more, a worse one is often pushed out, and acting last helps either.
    fn realised(&self, sum: &Sum, stakes: &Stakes, level: f64) -> f64 {
        if sum.deals == 0.0 {
            return 1.0;
        }
        let to_come = match self.hand.street() {
            Street::Preflop => 1.0,
            Street::Flop => 0.85,
            Street::Turn => 0.55,
            Street::River => 0.0,
        };
        let room = f64::min((stakes.most - level) * sum.deals / sum.pot, 1.0);
        let edge = sum.won / sum.pot * sum.players / sum.deals - 1.0;
        let is_last = self.rivals.iter().all(|&(player, _)| player < self.seat);
        let gain = (0.6 * edge).clamp(-0.4, 0.35) + if is_last { 0.04 } else { -0.06 };
        1.0 + gain * to_come * room
    }

    fn stakes(&self, deeds: &[Deed], action: Action) -> Stakes {
        let (hand, players) = (self.hand, self.hand.players());
        let put_in = |player: usize| {
            let entrant = hand.setup().entrants[player];
            (entrant.stack - players[player].stack).saturating_sub(entrant.ante)
        };
        let most = |player: usize| put_in(player) + players[player].stack;
        let reach = self
            .rivals
            .iter()
            .map(|&(player, _)| most(player))
            .max()
            .unwrap_or(0);
        let reach = reach.min(most(self.seat));
        let paid = match action {
            Action::Fold | Action::Check => 0,
            Action::Call => hand.options().map_or(0, |options| options.call),
            Action::RaiseTo(total) => total - players[self.seat].bet,
        };
        // Chips that nobody can match come straight back.
        let level = (put_in(self.seat) + paid).min(reach);
        let paid = level.saturating_sub(put_in(self.seat));
        let (pot, raised) = (chips_in_play(hand), matches!(action, Action::RaiseTo(_)));
        let has_acted = |player| {
            let mut round = deeds.iter().filter(|deed| deed.street == hand.street());
            round.any(|deed| deed.player == player)
        };
        let rival = |&(player, habits): &(usize, &Habits)| {
            let call = level.min(most(player)).saturating_sub(put_in(player));
            let can_raise = most(player) > level && reach > level;
            let due = Due {
                call,
                pot: pot + paid,
                can_raise,
                raised,
            };
            let decides = call > 0 || can_raise && !has_acted(player);
            Rival {
                put_in: put_in(player) as f64,
                most: most(player) as f64,
                tendency: match decides {
                    true => habits.tendency(facing(hand, deeds, player, due)),
                    false => Tendency::default(),
                },
            }
        };
        let staked: Chips = (0..players.len()).map(put_in).sum();
        let folded = (0..players.len()).filter(|&player| players[player].folded);
        Stakes {
            paid: paid as f64,
            level: level as f64,
            reraise: f64::min(level as f64 + 0.7 * (pot + 2 * paid) as f64, reach as f64),
            most: reach as f64,
            dead: (pot - staked
                + folded
                    .map(|player| put_in(player).min(level))
                    .sum::<Chips>()) as f64,
            rivals: self.rivals.iter().map(rival).collect(),
        }
    }
}

/// The chips behind one action. Levels count all that a player has put in during the hand.
struct Stakes {
    paid: f64,
    /// Our level after the action, after a likely raise over it, and all-in.
    level: f64,
    reraise: f64,
    most: f64,
    /// Antes, and what folded players left.
    dead: f64,
    rivals: Vec<Rival>,
}

struct Rival {
    put_in: f64,
    most: f64,
    tendency: Tendency,
}

impl Rival {
    fn raises(&self, sample: &Sample) -> bool {
        let Tendency { raise, wild, .. } = self.tendency;
        let (place, whim) = (f64::from(sample.place), f64::from(sample.whim));
        if whim < wild {
            whim < wild * raise
        } else {
            place > 1.0 - raise
        }
    }
}

impl Stakes {
    /// One deal's showdown at `level`. A short rival who wins takes only the pot that they are in.
    fn showdown(&self, deal: &[Sample], staying: &[bool], level: f64) -> Sum {
        let (mut beaten_to, mut winners, mut players) = (0.0, 1.0, 1.0);
        for ((sample, rival), &stays) in deal.iter().zip(&self.rivals).zip(staying) {
            players += f64::from(u8::from(stays));
            match sample.result {
                Ordering::Greater if stays => {
                    // Above zero even for a rival all-in by the ante, who takes the dead chips.
                    beaten_to = rival.most.min(level).max(beaten_to).max(f64::MIN_POSITIVE);
                }
                Ordering::Equal if stays => winners += 1.0,
                _ => {}
            }
        }
        let mut pot = self.dead + level;
        let mut open = level - beaten_to + if beaten_to > 0.0 { 0.0 } else { self.dead };
        for (rival, &stays) in self.rivals.iter().zip(staying) {
            let given = level.min(if stays { rival.most } else { rival.put_in });
            pot += given;
            open += f64::max(given - beaten_to, 0.0);
        }
        Sum {
            deals: 1.0,
            won: open / winners,
            pot,
            players,
        }
    }
}

/// Totals over some deals.
#[derive(Clone, Copy, Default)]
struct Sum {
    deals: f64,
    won: f64,
    pot: f64,
    players: f64,
}

impl Sum {
    fn add(&mut self, other: Self) {
        self.deals += other.deals;
        self.won += other.won;
        self.pot += other.pot;
        self.players += other.players;
    }
}
