//! The rules a second time, in the terms that a dealer would use, to hold the engine to. It keeps a
//! queue of those who owe a turn, and builds the pots one chip at a time.

use std::collections::VecDeque;

use pokar_rules::{Action, AnteKind, Chips, Limit, Setup, Terms};

#[derive(Clone, Default)]
struct Seat {
    stack: Chips,
    bet: Chips,
    /// Chips from earlier rounds that others had to match.
    earlier: Chips,
    folded: bool,
    /// The sizes of the raises since this player's last turn of the round.
    raises_since: Option<Vec<Chips>>,
}

#[derive(Clone)]
pub(crate) struct Model {
    seats: Vec<Seat>,
    queue: VecDeque<usize>,
    rounds_left: u8,
    big_blind: Chips,
    /// The sizes of this round's bet and raises. Before the flop the largest blind is the bet.
    raises: Vec<Chips>,
    dead: Chips,
    terms: Terms,
    /// What the blinds lack of their full size.
    unposted: Chips,
}

impl Model {
    /// `first` is the position that would act first if everyone had chips.
    pub(crate) fn new(setup: &Setup, terms: Terms, first: usize) -> Model {
        let all_ante = setup.entrants.iter().all(|entrant| entrant.ante > 0);
        let (mut seats, mut antes) = (Vec::new(), Vec::new());
        for entrant in &setup.entrants {
            let mut stack = entrant.stack;
            let mut pay = |owed: Chips| {
                let paid = owed.min(stack);
                stack -= paid;
                paid
            };
            let early_ante = if all_ante { pay(entrant.ante) } else { 0 };
            let bet = pay(entrant.blind + entrant.post);
            antes.push(early_ante + if all_ante { 0 } else { pay(entrant.ante) });
            seats.push(Seat {
                stack,
                bet,
                ..Seat::default()
            });
        }
        let blinds = setup.entrants.iter().map(|entrant| entrant.blind);
        let posted: Chips = seats.iter().map(|seat| seat.bet).sum();
        let owed: Chips = setup.entrants.iter().map(|e| e.blind + e.post).sum();
        let mut model = Model {
            terms,
            unposted: owed - posted + terms.dead_blind,
            seats,
            queue: VecDeque::new(),
            rounds_left: if terms.is_bomb_pot { 2 } else { 3 },
            big_blind: setup.min_bet,
            raises: vec![blinds.max().unwrap()],
            dead: antes.iter().sum(),
        };
        if setup.antes == AnteKind::Matched {
            model.dead = 0;
            for (seat, ante) in model.seats.iter_mut().zip(antes) {
                seat.earlier = ante;
            }
        }
        model.line_up(first, setup.entrants.len());
        model.settle();
        model
    }

    pub(crate) fn to_act(&self) -> Option<usize> {
        self.queue.front().copied()
    }

    pub(crate) fn legal(&self) -> Vec<Action> {
        let Some(player) = self.to_act() else {
            return Vec::new();
        };
        let (seat, level) = (&self.seats[player], self.level());
        let free = self.owed(player) == 0;
        let mut legal = vec![
            Action::Fold,
            if free { Action::Check } else { Action::Call },
        ];
        let all = seat.stack + seat.bet;
        let faced: Option<Chips> = seat.raises_since.as_ref().map(|raises| raises.iter().sum());
        let full = self.raises.iter().copied().fold(self.big_blind, Chips::max);
        let (open, least, most) = match self.terms.game.limit {
            Limit::Fixed => {
                let (size, wagers) = self.wagers();
                let is_capped = self.terms.cap.is_some_and(|cap| wagers.len() > cap.into());
                let total = wagers.last().unwrap_or(&0) + size;
                (
                    !is_capped && faced.is_none_or(|faced| faced + faced >= size),
                    total,
                    total,
                )
            }
            limit => {
                let seen: Chips = self.seats.iter().map(|seat| seat.earlier + seat.bet).sum();
                let preflop = if self.rounds_left == 3 {
                    self.unposted
                } else {
                    0
                };
                let pot = self.dead + seen + preflop + level - seat.bet;
                let most = if limit == Limit::Pot {
                    level + pot.max(full)
                } else {
                    all
                };
                (faced.is_none_or(|faced| faced >= full), level + full, most)
            }
        };
        if open && self.rivals(player).any(|r| r.stack + r.bet > level) {
            let totals =
                (level + 1..=all.min(most)).filter(|&total| total >= least || total == all);
            legal.extend(totals.map(Action::RaiseTo));
        }
        legal
    }

    pub(crate) fn act(&mut self, action: Action) {
        let player = self.queue.pop_front().unwrap();
        let paid = match action {
            Action::Fold | Action::Check => 0,
            Action::Call => self.owed(player),
            Action::RaiseTo(total) => {
                let raise = total - self.level();
                self.raises.push(raise);
                for since in self.seats.iter_mut().flat_map(|s| &mut s.raises_since) {
                    since.push(raise);
                }
                self.line_up(player + 1, self.seats.len() - 1);
                total - self.seats[player].bet
            }
        };
        let seat = &mut self.seats[player];
        (seat.stack, seat.bet) = (seat.stack - paid, seat.bet + paid);
        seat.folded = action == Action::Fold;
        seat.raises_since = Some(Vec::new());
        self.settle();
    }

    /// Once the betting is over: the stacks with every uncontested chip paid, and the other pots.
    pub(crate) fn result(&self) -> (Vec<Chips>, Vec<(Chips, Vec<usize>)>) {
        let put_in = |p: usize| self.seats[p].earlier;
        let everyone = || 0..self.seats.len();
        let live = || everyone().filter(|&p| !self.seats[p].folded);
        let deepest = live().map(put_in).max().unwrap();
        // Each player's n-th chip can be won by those who put in an n-th chip and did not fold.
        let nth_chips = everyone().flat_map(|p| 1..=put_in(p));
        let mut claims: Vec<Vec<usize>> = (0..self.dead)
            .map(|_| 0)
            .chain(nth_chips)
            .map(|n| live().filter(|&p| put_in(p) >= n.min(deepest)).collect())
            .collect();
        claims.sort_by_key(|claimants| std::cmp::Reverse(claimants.len()));

        let mut stacks: Vec<Chips> = self.seats.iter().map(|seat| seat.stack).collect();
        let mut pots = Vec::new();
        for chips in claims.chunk_by(|a, b| a == b) {
            match chips[0][..] {
                [only] => stacks[only] += chips.len() as Chips,
                _ => pots.push((chips.len() as Chips, chips[0].clone())),
            }
        }
        (stacks, pots)
    }

    /// In fixed limit: the size of a bet, and the totals that have counted as this round's bet and
    /// raises.
    fn wagers(&self) -> (Chips, Vec<Chips>) {
        let size = self.big_blind * if self.rounds_left < 2 { 2 } else { 1 };
        let (mut wagers, mut level) = (Vec::new(), 0);
        for raise in &self.raises {
            level += raise;
            if (level - wagers.last().unwrap_or(&0)) as f64 >= size as f64 / 2.0 {
                wagers.push(level);
            }
        }
        (size, wagers)
    }

    fn level(&self) -> Chips {
        self.raises.iter().sum()
    }

    fn rivals(&self, player: usize) -> impl Iterator<Item = &Seat> {
        let seats = self.seats.iter().enumerate();
        seats.filter_map(move |(p, seat)| (p != player && !seat.folded).then_some(seat))
    }

    fn is_alone(&self, player: usize) -> bool {
        self.rivals(player).all(|rival| rival.stack == 0)
    }

    fn owed(&self, player: usize) -> Chips {
        let seat = &self.seats[player];
        let level = match self.is_alone(player) {
            true => self.rivals(player).map(|r| r.bet).fold(0, Chips::max),
            false => self.level(),
        };
        level.saturating_sub(seat.bet).min(seat.stack)
    }

    fn line_up(&mut self, first: usize, count: usize) {
        let order = (first..first + count).map(|place| place % self.seats.len());
        let able = |&p: &usize| !self.seats[p].folded && self.seats[p].stack > 0;
        self.queue = order.filter(able).collect();
    }

    /// Skips a turn that can change nothing, and starts the next round when nobody owes one.
    fn settle(&mut self) {
        loop {
            match self.to_act() {
                Some(player) if self.is_alone(player) && self.owed(player) == 0 => {
                    self.queue.pop_front();
                    continue;
                }
                Some(_) => return,
                None => {}
            }
            for seat in &mut self.seats {
                seat.earlier += std::mem::take(&mut seat.bet);
                seat.raises_since = None;
            }
            if self.rounds_left == 0 {
                return;
            }
            self.rounds_left -= 1;
            self.raises.clear();
            self.line_up(0, self.seats.len());
        }
    }
}
