//! A tournament's structure: its levels, breaks, add-on and bounty.

use std::str::FromStr;

use pokar_plumbing::Unit;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_LEVELS, MAX_STACK};
use crate::refusal::require;
use crate::{Blinds, Cents, Chips, MAX_CHIPS, Refusal, Settings};

const MINUTE_MS: u64 = 60_000;
/// Levels beyond the length wanted, for a game that runs late.
const SPARE_LEVELS: usize = 8;

/// A game with rising blinds, played until one player has every chip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tournament {
    /// The blinds of each level. The last level never ends.
    pub levels: Vec<Blinds>,
    /// How long a level lasts.
    pub level_minutes: u32,
    /// Each place's share of the prizes in percent, the winner's first. When empty, it follows the
    /// size of the field: 100 up to four players, 65/35 up to six, then 50/30/20.
    ///
    /// Where a share is no whole percent, all are in hundredths of a percent, and add up to 10,000.
    pub payouts: Vec<u32>,
    /// For how many levels players may rebuy.
    pub rebuy_levels: u32,
    /// The rests between levels.
    #[serde(default)]
    pub breaks: Option<Breaks>,
    /// The extra chips that each player may buy once.
    #[serde(default)]
    pub add_on: Option<AddOn>,
    /// The part of each buy-in that goes to whoever knocks its player out.
    #[serde(default)]
    pub bounty: Option<Cents>,
}

/// When a tournament's players rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breaks {
    /// One comes after each so many levels.
    pub every: u32,
    /// How long one lasts.
    pub minutes: u32,
}

/// Chips that each player of a tournament may buy once. Written `PRICE:CHIPS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AddOn {
    /// What it costs, all of which goes to the prizes.
    pub price: Cents,
    /// What it buys.
    pub chips: Chips,
}

impl Breaks {
    /// A break of `minutes` after each `every` levels.
    pub fn new(every: u32, minutes: u32) -> Self {
        Self { every, minutes }
    }
}

impl AddOn {
    /// `chips` for `price`.
    pub fn new(price: Cents, chips: Chips) -> Self {
        Self { price, chips }
    }
}

impl FromStr for AddOn {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let form = || Refusal::illegal("write an add-on as its price and its chips, like 10:5000");
        let (price, chips) = text.split_once(':').ok_or_else(form)?;
        let chips = Unit::default().read(chips).map_err(Refusal::of_number)?;
        Ok(Self::new(price.parse()?, chips))
    }
}

impl Tournament {
    /// Thirty levels that begin at `first` and grow by about half each, with no rebuys.
    pub fn rising_from(first: Blinds, level_minutes: u32) -> Self {
        let round = round_amounts(&[10, 15, 20, 30, 50, 75]);
        let mut levels = vec![first];
        let mut last = first.big.max(1);
        for small in round.filter(|small| 2 * small <= MAX_CHIPS) {
            if levels.len() < 30 && 2 * small >= last.saturating_add(last / 4 + 1) {
                last = 2 * small;
                levels.push(first.raised_to(small));
            }
        }
        Self {
            levels,
            level_minutes,
            payouts: Vec::new(),
            rebuy_levels: 0,
            breaks: None,
            add_on: None,
            bounty: None,
        }
    }

    /// Replaces the levels after the first with a ladder that should end the game in about
    /// `minutes`, breaks included. `players` each start with `stack` and take any add-on, and each
    /// blind is a multiple of `chip`.
    ///
    /// A tournament tends to end when the big blind is a twentieth of all the chips, so the blinds
    /// grow evenly to that in the time given, and go on for some levels more.
    pub fn fit_length(&mut self, minutes: u32, stack: Chips, players: u64, chip: Chips) {
        let Some(&first) = self.levels.first() else {
            return;
        };
        let is_in_time = |&index: &usize| self.start_ms(index) < u64::from(minutes) * MINUTE_MS;
        let rises = (1..MAX_LEVELS - SPARE_LEVELS)
            .take_while(is_in_time)
            .count()
            .max(1);
        let (start, chip) = (first.big.max(1) as f64 / 2.0, chip.max(1));
        let each = stack as f64 + self.add_on.map_or(0.0, |add_on| add_on.chips as f64);
        let growth = (each * players as f64 / 40.0 / start)
            .max(1.0)
            .powf(1.0 / rises as f64);
        let round = round_amounts(&[10, 12, 15, 20, 25, 30, 40, 50, 60, 80]);
        let round = round.chain((1..10).map(|count| chip.saturating_mul(count)));
        let round: Vec<Chips> = round.filter(|small| small.is_multiple_of(chip)).collect();
        self.levels.truncate(1);
        for level in 1..=rises + SPARE_LEVELS {
            let overtime = level.saturating_sub(rises) as i32;
            let wanted =
                start * growth.powi(level.min(rises) as i32) * growth.max(1.4).powi(overtime);
            let miss = |small: Chips| (small as f64 / wanted).ln().abs();
            // Within the time wanted, a level repeats where the chips allow no finer step.
            let least = self.levels[level - 1].big + Chips::from(overtime > 0);
            let fitting = round
                .iter()
                .copied()
                .filter(|small| (least..=MAX_CHIPS).contains(&small.saturating_mul(2)));
            match fitting.min_by(|&a, &b| miss(a).total_cmp(&miss(b))) {
                Some(small) => self.levels.push(first.raised_to(small)),
                None => break,
            }
        }
    }

    /// When the level at `index` begins, in milliseconds on the clock.
    pub(crate) fn start_ms(&self, index: usize) -> u64 {
        let rests = (self.breaks).map_or(0, |breaks| index as u64 / u64::from(breaks.every.max(1)));
        index as u64 * self.level_ms() + rests * self.break_ms()
    }

    pub(crate) fn level_ms(&self) -> u64 {
        u64::from(self.level_minutes.max(1)) * MINUTE_MS
    }

    pub(crate) fn break_ms(&self) -> u64 {
        (self.breaks).map_or(0, |breaks| u64::from(breaks.minutes) * MINUTE_MS)
    }

    /// Whether a break follows this level, counted from 1.
    pub fn has_break_after(&self, level: usize) -> bool {
        let is_due = |breaks: Breaks| level.is_multiple_of(breaks.every.max(1) as usize);
        level < self.levels.len() && self.breaks.is_some_and(is_due)
    }

    /// The last level with add-ons: the one after the rebuys or the first break, whichever is later.
    /// With neither, they never close.
    pub fn last_add_on_level(&self) -> Option<usize> {
        let last = (self.rebuy_levels).max(self.breaks.map_or(0, |breaks| breaks.every));
        (last > 0).then_some(last as usize + 1)
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), Refusal> {
        if let Some(Breaks { every, minutes }) = self.breaks {
            require!(
                (1..=MAX_LEVELS).contains(&(every as usize)) && (1..=120).contains(&minutes),
                "a break lasts 1 to 120 minutes, and comes after 1 to {MAX_LEVELS} levels"
            );
        }
        if let Some(AddOn { price, chips }) = self.add_on {
            settings.check_price("an add-on", price)?;
            require!(
                (1..=MAX_STACK).contains(&chips),
                "an add-on is 1 to {MAX_STACK} chips"
            );
        }
        if let Some(bounty) = self.bounty {
            settings.check_price("a bounty", bounty)?;
            require!(
                settings.buy_in.is_some_and(|price| bounty <= price),
                "a bounty is a part of the buy-in, so the buy-in must be at least as much"
            );
        }
        require!(
            (1..=MAX_LEVELS).contains(&self.levels.len()),
            "a tournament has 1 to {MAX_LEVELS} levels"
        );
        require!(
            (1..=600).contains(&self.level_minutes),
            "a level lasts 1 to 600 minutes"
        );
        self.check_payouts()?;
        self.levels.iter().try_for_each(|level| level.check())
    }
}

/// These numbers of tenths, times each power of ten.
fn round_amounts(tenths: &[Chips]) -> impl Iterator<Item = Chips> {
    (0..12).flat_map(move |power| tenths.iter().map(move |n| n * 10u64.pow(power) / 10))
}

impl Blinds {
    /// The level with this small blind, and an ante that has grown in step with it.
    fn raised_to(self, small: Chips) -> Self {
        let ante = u128::from(self.ante) * u128::from(2 * small) / u128::from(self.big.max(1));
        let ante = ante.min(MAX_CHIPS.into()) as Chips;
        Self {
            small,
            big: 2 * small,
            ante,
        }
    }
}
