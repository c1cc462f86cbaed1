//! Works out which chips moved between two states of the table, and slides them.
//!
//! A change plays as up to three waves of slides, as a dealer would make it: chips are put forward
//! or taken back, the bets are swept into the pot, and the pot is paid out.

use std::collections::VecDeque;

use crate::tween::ease;
use crate::{Sound, Table};

/// The time that chips take to slide from one spot to the next.
pub const SLIDE_SECONDS: f64 = 0.38;
/// With more waves than this waiting, the older ones are skipped.
const LONGEST_QUEUE: usize = 4;

/// Where chips can rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Stack(usize),
    Bet(usize),
    Pot,
}

/// Chips on their way from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    pub from: Site,
    pub to: Site,
    pub amount: u64,
}

/// The chips at rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Amounts {
    pub stacks: Vec<u64>,
    pub bets: Vec<u64>,
    pub pots: Vec<u64>,
}

impl Amounts {
    fn of(table: &Table) -> Self {
        Self {
            stacks: table.seats.iter().map(|seat| seat.stack).collect(),
            bets: table.seats.iter().map(|seat| seat.bet).collect(),
            pots: table.pots.iter().copied().filter(|&pot| pot > 0).collect(),
        }
    }

    /// `None` if it overflows.
    fn total(&self) -> Option<u64> {
        let mut all = self.stacks.iter().chain(&self.bets).chain(&self.pots);
        all.try_fold(0u64, |sum, &amount| sum.checked_add(amount))
    }

    fn at_seat(&mut self, place: Site) -> Option<&mut u64> {
        match place {
            Site::Stack(seat) => Some(&mut self.stacks[seat]),
            Site::Bet(seat) => Some(&mut self.bets[seat]),
            Site::Pot => None,
        }
    }

    /// Makes the slides that are not empty, and returns them with what stays put meanwhile.
    fn wave(&mut self, mut slides: Vec<Slide>) -> Option<Wave> {
        slides.retain(|slide| slide.amount > 0);
        for slide in &slides {
            if let Some(source) = self.at_seat(slide.from) {
                *source -= slide.amount;
            }
        }
        let resting = self.clone();
        for slide in &slides {
            if let Some(target) = self.at_seat(slide.to) {
                *target += slide.amount;
            }
        }
        (!slides.is_empty()).then_some(Wave {
            resting,
            slides,
            heard: false,
        })
    }
}

/// Slides that happen together.
#[derive(Debug)]
struct Wave {
    resting: Amounts,
    slides: Vec<Slide>,
    heard: bool,
}

/// The chips at one moment.
pub(crate) struct ChipsNow<'a> {
    pub resting: &'a Amounts,
    pub slides: &'a [Slide],
    /// How far the slides have got, from 0 to 1.
    pub progress: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Motion {
    latest: Amounts,
    waves: VecDeque<Wave>,
    /// When the first of `waves` began.
    began: f64,
}

impl Motion {
    pub(crate) fn follow(&mut self, table: &Table, now: f64) {
        while now >= self.began + SLIDE_SECONDS && self.waves.pop_front().is_some() {
            self.began += SLIDE_SECONDS;
        }
        let amounts = Amounts::of(table);
        if amounts == self.latest {
            return;
        }
        let waves = waves_between(&self.latest, &amounts);
        if waves.is_empty() || self.waves.len() + waves.len() > LONGEST_QUEUE {
            self.waves.clear();
        }
        if self.waves.is_empty() {
            self.began = now;
        }
        self.waves.extend(waves);
        self.latest = amounts;
    }

    pub(crate) fn moment(&self, now: f64) -> ChipsNow<'_> {
        let wave = self.waves.front();
        ChipsNow {
            resting: wave.map_or(&self.latest, |wave| &wave.resting),
            slides: wave.map_or(&[], |wave| &wave.slides),
            progress: ease(((now - self.began) / SLIDE_SECONDS) as f32),
        }
    }

    /// The sound of the wave under way, the first time that it is asked for.
    pub(crate) fn take_sound(&mut self, small_blind: u64) -> Option<Sound> {
        let wave = self.waves.front_mut().filter(|wave| !wave.heard)?;
        wave.heard = true;
        let amount: u64 = wave.slides.iter().map(|slide| slide.amount).sum();
        let blinds = amount / small_blind.max(1);
        Some(match wave.slides.first()? {
            Slide { to: Site::Pot, .. } => Sound::Sweep { blinds },
            Slide {
                from: Site::Pot,
                to: Site::Stack(_),
                ..
            } => Sound::Win { blinds },
            _ => Sound::Bet { blinds },
        })
    }

    pub(crate) fn moving(&self) -> bool {
        !self.waves.is_empty()
    }
}

/// Nothing slides when seats or chips have come or gone: the new table simply appears.
fn waves_between(old: &Amounts, new: &Amounts) -> Vec<Wave> {
    if old.stacks.len() != new.stacks.len() || old.total().is_none() || old.total() != new.total() {
        return Vec::new();
    }
    let seats = 0..new.stacks.len();
    let slide = |from, to, amount| Slide { from, to, amount };
    let mut now = old.clone();

    let put_forward = seats.clone().flat_map(|seat| {
        let paid = old.stacks[seat].saturating_sub(new.stacks[seat]);
        let gained = new.stacks[seat].saturating_sub(old.stacks[seat]);
        let returned = gained.min(old.bets[seat].saturating_sub(new.bets[seat]));
        [
            slide(Site::Stack(seat), Site::Bet(seat), paid),
            slide(Site::Bet(seat), Site::Stack(seat), returned),
        ]
    });
    let put_forward = now.wave(put_forward.collect());

    let sweep = seats.clone().map(|seat| {
        slide(
            Site::Bet(seat),
            Site::Pot,
            now.bets[seat].saturating_sub(new.bets[seat]),
        )
    });
    let sweep = sweep.collect();
    let sweep = now.wave(sweep);

    now.pots.clone_from(&new.pots);
    let pay = seats.flat_map(|seat| {
        [
            slide(
                Site::Pot,
                Site::Stack(seat),
                new.stacks[seat] - now.stacks[seat],
            ),
            slide(Site::Pot, Site::Bet(seat), new.bets[seat] - now.bets[seat]),
        ]
    });
    let pay = pay.collect();
    let pay = now.wave(pay);

    [put_forward, sweep, pay].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::Site::{Bet, Pot, Stack};
    use super::*;
    use crate::Seat;

    fn table(seats: &[(u64, u64)], pot: u64) -> Table {
        let seat = |&(stack, bet)| Seat {
            stack,
            bet,
            ..Seat::default()
        };
        Table {
            seats: seats.iter().map(seat).collect(),
            pots: vec![pot],
            ..Table::default()
        }
    }

    fn slides(old: &Table, new: &Table) -> Vec<Vec<(Site, Site, u64)>> {
        let waves = waves_between(&Amounts::of(old), &Amounts::of(new));
        let list = |wave: &Wave| {
            wave.slides
                .iter()
                .map(|s| (s.from, s.to, s.amount))
                .collect()
        };
        waves.iter().map(list).collect()
    }

    #[test]
    fn a_closing_call_goes_forward_before_the_bets_are_swept() {
        assert_eq!(
            slides(
                &table(&[(94, 6), (98, 2)], 0),
                &table(&[(94, 0), (94, 0)], 12)
            ),
            [
                vec![(Stack(1), Bet(1), 4)],
                vec![(Bet(0), Pot, 6), (Bet(1), Pot, 6)]
            ]
        );
    }

    #[test]
    fn a_fold_returns_the_bet_and_pays_the_pot() {
        assert_eq!(
            slides(
                &table(&[(84, 10), (94, 0)], 12),
                &table(&[(106, 0), (94, 0)], 0)
            ),
            [vec![(Bet(0), Stack(0), 10)], vec![(Pot, Stack(0), 12)]]
        );
    }

    #[test]
    fn each_wave_is_heard_once_as_it_begins() {
        let tables = [
            table(&[(940, 60), (980, 20)], 0),
            table(&[(940, 0), (940, 0)], 120),
            table(&[(1060, 0), (940, 0)], 0),
        ];
        let (mut motion, mut heard) = (Motion::default(), Vec::new());
        for frame in 0..30 {
            motion.follow(&tables[frame / 10], frame as f64 / 10.0);
            heard.extend(motion.take_sound(10).map(|sound| (frame, sound)));
        }
        assert_eq!(
            heard,
            [
                (10, Sound::Bet { blinds: 4 }),
                (14, Sound::Sweep { blinds: 12 }),
                (20, Sound::Win { blinds: 12 })
            ]
        );
    }

    #[test]
    fn a_rebuy_or_a_new_seat_appears_at_once() {
        let old = table(&[(0, 0), (200, 0)], 0);
        assert!(slides(&old, &table(&[(100, 0), (200, 0)], 0)).is_empty());
        assert!(slides(&old, &table(&[(0, 0), (200, 0), (0, 0)], 0)).is_empty());
    }

    #[test]
    fn any_run_of_changes_shows_every_chip_once_and_ends_on_the_last() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut motion = Motion::default();
        let mut now = 0.0;
        for _ in 0..2000 {
            let mut cuts: Vec<u64> = (0..6).map(|_| random.u64(..=30)).collect();
            cuts.extend([0, 30]);
            cuts.sort_unstable();
            let part = |index: usize| cuts[index + 1] - cuts[index];
            let seats = [0, 2, 4].map(|index| (part(index), part(index + 1)));
            now += random.f64();
            motion.follow(&table(&seats, part(6)), now);
            let moment = motion.moment(now);
            let sliding: u64 = moment.slides.iter().map(|slide| slide.amount).sum();
            assert_eq!(moment.resting.total(), Some(30 - sliding));
        }
        let last = table(&[(10, 0), (10, 0), (5, 5)], 0);
        motion.follow(&last, now);
        motion.follow(&last, now + 2.0);
        assert!(!motion.moving());
        assert_eq!(*motion.moment(now + 2.0).resting, Amounts::of(&last));
    }
}
