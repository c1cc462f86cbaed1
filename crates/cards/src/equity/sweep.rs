//! Exact equity by listing the runouts.
//!
//! On each board the hands of the two widest ranges are ranked once and swept from weakest to
//! strongest. A running total of the weight passed so far, in all and for each card, gives the
//! weight of the weaker hands that share no card with a hand. So the work grows with the sum of
//! the two ranges, not their product. Any other players' hands are listed in full.

use super::combo::Combo;
use super::spot::choose;
use super::totals::{Tally, Totals};
use super::{Progress, Spot};
use crate::bag::Bag;
use crate::eval::{RankKey, flush};
use crate::{Card, CardSet, Holding, Suit};

/// A weight in each of the two swept ranges.
type Pair = [f64; 2];

#[derive(Clone, Copy)]
struct Entry {
    set: CardSet,
    cards: [u8; 2],
    weights: Pair,
}

/// What decides a hand's strength on some kind of board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Decider {
    Ranks(RankKey),
    /// The ranks that it holds in the suit of its flush.
    Flush(u16),
}

/// Hands that are equally strong on every board of some kind.
type Group = (Decider, Vec<Entry>);

/// Groups the hands for boards with `on_board` cards of `suit`, and no more of another.
fn group(entries: &[Entry], suit: usize, on_board: u32) -> Vec<Group> {
    let decider = |entry: &Entry| match entry.set.ranks_in(suit) {
        ranks if ranks.count_ones() + on_board >= 5 => Decider::Flush(ranks),
        _ => {
            let [a, b] = entry.cards.map(|card| RankKey::of(usize::from(card / 4)));
            Decider::Ranks(a + b)
        }
    };
    let mut sorted = entries.to_vec();
    sorted.sort_by_cached_key(decider);
    let runs = sorted.chunk_by(|a, b| decider(a) == decider(b));
    runs.map(|run| (decider(&run[0]), run.to_vec())).collect()
}

/// For each suit, the first suit with which it can be swapped without changing the question.
fn suit_classes(spot: &Spot) -> [usize; 4] {
    let swappable = |a: usize, b: usize| {
        let swap = |card: Card| match card.suit() as usize {
            suit if suit == a || suit == b => Card::new(card.rank(), Suit::ALL[a + b - suit]),
            _ => card,
        };
        let holds_mirror = |hands: &[Combo], hand: &Combo| {
            let [x, y] = hand.cards.map(swap);
            let found = hands.binary_search_by_key(&[x.max(y), x.min(y)], |other| other.cards);
            found.is_ok_and(|place| hands[place].weight == hand.weight)
        };
        [spot.board, spot.dead]
            .iter()
            .all(|cards| cards.ranks_in(a) == cards.ranks_in(b))
            && spot
                .players
                .iter()
                .all(|hands| hands.iter().all(|hand| holds_mirror(hands, hand)))
    };
    [0, 1, 2, 3].map(|suit| {
        (0..suit)
            .find(|&other| swappable(other, suit))
            .unwrap_or(suit)
    })
}

/// How many boards this one stands for by swapping suits; `None` if another stands for it.
fn mirror_images(board: CardSet, classes: [usize; 4]) -> Option<f64> {
    let mut images = 1.0;
    for suit in 1..4 {
        let (mut alike, mut equal) = (1.0, 1.0);
        for earlier in (0..suit).filter(|&earlier| classes[earlier] == classes[suit]) {
            if board.ranks_in(earlier) < board.ranks_in(suit) {
                return None;
            }
            alike += 1.0;
            equal += f64::from(u8::from(board.ranks_in(earlier) == board.ranks_in(suit)));
        }
        images = images * alike / equal;
    }
    Some(images)
}

/// A rough time for [`run`], in nanoseconds.
pub(super) fn cost(spot: &Spot) -> f64 {
    let sizes: Vec<f64> = spot
        .narrowest_first()
        .iter()
        .map(|&p| spot.players[p].len() as f64)
        .collect();
    let (listed, swept) = sizes.split_at(sizes.len() - 2);
    let hands = (swept[0] + swept[1]).min(1326.0);
    let runouts = choose(52 - spot.known().len(), spot.to_come());
    let classes = suit_classes(spot);
    let alike = |suit: usize| (0..=suit).filter(|&s| classes[s] == classes[suit]).count() as f64;
    let boards = (1.2 * runouts / (0..4).map(alike).product::<f64>()).clamp(1.0, runouts.max(1.0));
    let sweeps = listed.iter().product::<f64>() * (150.0 + 6.0 * hands);
    hands * 500.0 + runouts * 10.0 + boards * (20.0 * hands.min(120.0) + sweeps)
}

/// Calls `visit` with `held` plus each choice of `more` cards of `deck`, and with the cards that
/// come before all those chosen.
fn each_choice<'a>(
    deck: &'a [Card],
    held: CardSet,
    more: usize,
    visit: &mut impl FnMut(CardSet, &'a [Card]),
) {
    if more == 0 {
        return visit(held, deck);
    }
    for (place, &card) in deck.iter().enumerate() {
        each_choice(&deck[..place], held | card.into(), more - 1, visit);
    }
}

pub(super) fn run(spot: &Spot, threads: usize, progress: &Progress) -> Totals {
    let sweeper = Sweeper::new(spot, progress);
    let deck: Vec<Card> = (!spot.known()).iter().collect();
    let classes = suit_classes(spot);

    // A task is the first cards of a runout. Where those are few, it is also a slice of one
    // listed player's hands.
    let first_cards = spot.to_come().min(2);
    let mut starts = Vec::new();
    each_choice(&deck, spot.board, first_cards, &mut |board, rest| {
        starts.push((board, rest))
    });
    // Later starts have more runouts; mixing them keeps the progress even.
    fastrand::Rng::with_seed(0).shuffle(&mut starts);
    let widest_listed = sweeper
        .listed
        .first()
        .map_or(1, |&player| spot.players[player].len());
    let slices = (256 / starts.len()).clamp(1, widest_listed);

    let counted = progress.run_tasks(threads, starts.len() * slices, 0.0..1.0, |task| {
        let (start, rest) = starts[task / slices];
        let mut board = Board {
            cards: Holding::default(),
            groups: &[],
            order: Vec::new(),
            slice: (task % slices, slices),
        };
        let mut tally = Tally::new();
        each_choice(
            rest,
            start,
            spot.to_come() - first_cards,
            &mut |cards, _| {
                if let Some(weight) =
                    mirror_images(cards, classes).filter(|_| !progress.is_stopped())
                {
                    sweeper.rank_groups(cards, &mut board);
                    let nobody = Lead {
                        used: cards,
                        weight,
                        strength: 0,
                        players: 0,
                    };
                    sweeper.deal_from(0, &board, nobody, &mut tally);
                }
            },
        );
        tally.totals(spot.players.len())
    });
    counted.into_iter().fold(Totals::default(), Totals::add)
}

/// A full board, with the swept hands in order of strength.
struct Board<'a> {
    cards: Holding,
    groups: &'a [Group],
    /// Each group's strength in the high 16 bits, and its place in `groups` in the low.
    order: Vec<u32>,
    /// Which of how many slices of the first listed player's hands to deal.
    slice: (usize, usize),
}

/// The listed players' hands so far, and the best among them.
#[derive(Clone, Copy)]
struct Lead {
    used: CardSet,
    weight: f64,
    strength: u16,
    /// As bits.
    players: usize,
}

struct Sweeper<'a> {
    spot: &'a Spot,
    progress: &'a Progress,
    swept: [usize; 2],
    /// Widest first.
    listed: Vec<usize>,
    no_flush: Vec<Group>,
    /// For each suit, the groups for three, four and five of it on the board.
    flushes: [[Vec<Group>; 3]; 4],
}

impl<'a> Sweeper<'a> {
    fn new(spot: &'a Spot, progress: &'a Progress) -> Sweeper<'a> {
        let mut listed = spot.narrowest_first();
        listed.reverse();
        let swept = [listed.remove(0), listed.remove(0)];
        let mut entries: Vec<Entry> = Vec::new();
        let mut places = [[None; 52]; 52];
        for (side, player) in swept.into_iter().enumerate() {
            for hand in &spot.players[player] {
                let cards = hand.cards.map(Card::index);
                let place = places[usize::from(cards[0])][usize::from(cards[1])]
                    .get_or_insert_with(|| {
                        entries.push(Entry {
                            set: hand.set,
                            cards,
                            weights: [0.0; 2],
                        });
                        entries.len() - 1
                    });
                entries[*place].weights[side] = hand.share();
            }
        }
        let if_possible = |suit: usize, on_board: u32| {
            let now = spot.board.ranks_in(suit).count_ones();
            match (now..=now + spot.to_come() as u32).contains(&on_board) {
                true => group(&entries, suit, on_board),
                false => Vec::new(),
            }
        };
        let flushes = [0, 1, 2, 3].map(|suit| [3, 4, 5].map(|count| if_possible(suit, count)));
        Sweeper {
            spot,
            progress,
            swept,
            listed,
            no_flush: group(&entries, 0, 0),
            flushes,
        }
    }

    fn rank_groups<'s>(&'s self, cards: CardSet, board: &mut Board<'s>) {
        let count = |suit: usize| cards.ranks_in(suit).count_ones() as usize;
        let suit = (0..4).find(|&suit| count(suit) >= 3);
        board.cards = Holding::from(cards);
        board.groups = suit.map_or(&self.no_flush, |suit| &self.flushes[suit][count(suit) - 3]);
        let (key, suited) = (board.cards.ranks(), cards.ranks_in(suit.unwrap_or(0)));
        board.order.clear();
        // A group that needs a card of the board gets a meaningless strength, but also no weight.
        board
            .order
            .extend(board.groups.iter().zip(0..).map(|((decider, _), place)| {
                let strength = match *decider {
                    Decider::Ranks(ranks) => (key + ranks).strength(),
                    Decider::Flush(ranks) => flush(suited | ranks),
                };
                u32::from(strength) << 16 | place
            }));
        board.order.sort_unstable();
    }

    fn deal_from(&self, place: usize, board: &Board, lead: Lead, tally: &mut Tally) {
        let Some(&player) = self.listed.get(place) else {
            return self.sweep(board, lead, tally);
        };
        let (skip, step) = if place == 0 { board.slice } else { (0, 1) };
        for hand in self.spot.players[player].iter().skip(skip).step_by(step) {
            if hand.set.meets(lead.used) || self.progress.is_stopped() {
                continue;
            }
            let strength = (board.cards + hand.cards[0] + hand.cards[1]).rank().0;
            let still_ahead = if strength <= lead.strength {
                lead.players
            } else {
                0
            };
            let next = Lead {
                used: lead.used | hand.set,
                weight: lead.weight * hand.share(),
                strength: strength.max(lead.strength),
                players: still_ahead | usize::from(strength >= lead.strength) << player,
            };
            self.deal_from(place + 1, board, next, tally);
        }
    }

    fn sweep(&self, board: &Board, lead: Lead, tally: &mut Tally) {
        let below = |strength: u32| board.order.partition_point(|&item| item >> 16 < strength);
        let (weaker, level) = (
            below(lead.strength.into()),
            below(u32::from(lead.strength) + 1),
        );
        let mut passed = Passed {
            all: [0.0; 2],
            by_card: [[0.0; 2]; 64],
            same: 0.0,
        };
        passed.add(board, &board.order[..weaker], lead.used);
        let mut deals = passed.deals();
        tally.add(lead.players, lead.weight * deals);

        let [a, b] = self.swept.map(|player| 1 << player);
        for (stretch, sharing) in [(weaker..level, lead.players), (level..board.order.len(), 0)] {
            if stretch.is_empty() {
                continue;
            }
            let mut ahead = [0.0; 2];
            for equals in board.order[stretch].chunk_by(|x, y| x >> 16 == y >> 16) {
                passed.count_weaker(board, equals, lead.used, &mut ahead);
                passed.add(board, equals, lead.used);
            }
            let earlier = std::mem::replace(&mut deals, passed.deals());
            tally.add(sharing | a, lead.weight * ahead[0]);
            tally.add(sharing | b, lead.weight * ahead[1]);
            tally.add(
                sharing | a | b,
                lead.weight * (deals - earlier - ahead[0] - ahead[1]),
            );
        }
    }
}

/// The weight of the hands that a sweep has passed.
struct Passed {
    all: Pair,
    /// Of those that hold each card.
    by_card: [Pair; 64],
    /// The sum over hands of the product of their two weights.
    same: f64,
}

/// Calls `visit` with the cards and weights of each hand in `groups`. A hand that needs a `used`
/// card gets no weight, which is quicker than a branch that cannot be predicted.
#[inline]
fn each_hand(
    board: &Board,
    groups: &[u32],
    used: CardSet,
    mut visit: impl FnMut([usize; 2], Pair),
) {
    for &item in groups {
        for entry in &board.groups[item as usize & 0xffff].1 {
            let keep = u64::from(entry.set.meets(used)).wrapping_sub(1);
            let weights = entry
                .weights
                .map(|weight| f64::from_bits(weight.to_bits() & keep));
            visit(entry.cards.map(|card| usize::from(card % 64)), weights);
        }
    }
}

impl Passed {
    fn add(&mut self, board: &Board, groups: &[u32], used: CardSet) {
        let (mut all, mut same) = (self.all, self.same);
        let plus = |sum: Pair, weights: Pair| [sum[0] + weights[0], sum[1] + weights[1]];
        each_hand(board, groups, used, |[x, y], weights| {
            all = plus(all, weights);
            self.by_card[x] = plus(self.by_card[x], weights);
            self.by_card[y] = plus(self.by_card[y], weights);
            same += weights[0] * weights[1];
        });
        (self.all, self.same) = (all, same);
    }

    /// Adds, for each range, the weight of its hands in `groups` against the other's passed hands.
    fn count_weaker(&self, board: &Board, groups: &[u32], used: CardSet, ahead: &mut Pair) {
        let mut sum = *ahead;
        each_hand(board, groups, used, |[x, y], weights| {
            let apart = [0, 1].map(|i| self.all[i] - self.by_card[x][i] - self.by_card[y][i]);
            sum = [
                sum[0] + weights[0] * apart[1],
                sum[1] + weights[1] * apart[0],
            ];
        });
        *ahead = sum;
    }

    /// The weight of the ways to deal both ranges a passed hand. The same hand in both shares two
    /// cards, so it is taken away twice and must be put back once.
    fn deals(&self) -> f64 {
        let sharing_a_card: f64 = self.by_card[..52].iter().map(|[a, b]| a * b).sum();
        self.all[0] * self.all[1] - sharing_a_card + self.same
    }
}
