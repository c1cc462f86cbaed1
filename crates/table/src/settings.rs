//! The stakes and house rules of a table.

use std::fmt;
use std::str::FromStr;

use pokar_plumbing::Number;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CENTS, MAX_LEVELS};
use crate::refusal::require;
use crate::{Cents, Chips, MAX_CHIPS, Refusal};

/// How a table plays. Start from [`Settings::default`]: 100 chips at 1/2, as a cash game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The chips with which a player sits down.
    pub stack: Chips,
    /// The forced bets of a cash game. A tournament takes them from its levels.
    pub blinds: Blinds,
    /// The big blind pays the ante, once for the table. Otherwise every player pays it.
    pub big_blind_ante: bool,
    /// What one starting stack costs. With none, the night is settled in chips.
    pub buy_in: Option<Cents>,
    /// Players may see their odds during a hand.
    pub live_odds: bool,
    /// Players may ask the coach for a hint on their turn, and for a review after the hand.
    #[serde(default)]
    pub hints: bool,
    /// With none, this is a cash game.
    pub tournament: Option<Tournament>,
}

/// The forced bets of a hand. Written `1/2`, or `1/2/1` with an ante.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blinds {
    /// The small blind.
    pub small: Chips,
    /// The big blind.
    pub big: Chips,
    /// The ante, or zero.
    pub ante: Chips,
}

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
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            stack: 100,
            blinds: Blinds {
                small: 1,
                big: 2,
                ante: 0,
            },
            big_blind_ante: false,
            buy_in: None,
            live_odds: false,
            hints: false,
            tournament: None,
        }
    }
}

impl Settings {
    /// Says what is wrong with these settings, if anything.
    pub fn check(&self) -> Result<(), Refusal> {
        let most = MAX_CHIPS / 100;
        require!(
            (1..=most).contains(&self.stack),
            "a starting stack is 1 to {most} chips"
        );
        if let Some(price) = self.buy_in {
            let most = Cents(MAX_CENTS as i64);
            require!(
                price.0 > 0 && price <= most,
                "a buy-in costs from 0.01 to {most}"
            );
        }
        self.blinds.check()?;
        self.tournament.as_ref().map_or(Ok(()), Tournament::check)
    }
}

impl Blinds {
    fn check(self) -> Result<(), Refusal> {
        require!(self.big > 0, "the big blind must be at least 1");
        require!(
            self.small <= self.big,
            "the small blind cannot be above the big blind"
        );
        require!(
            self.big.max(self.ante) <= MAX_CHIPS,
            "a blind or ante is at most {MAX_CHIPS} chips"
        );
        Ok(())
    }
}

impl fmt::Display for Blinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self {
                small,
                big,
                ante: 0,
            } => write!(f, "{small}/{big}"),
            Self { small, big, ante } => write!(f, "{small}/{big}/{ante}"),
        }
    }
}

impl FromStr for Blinds {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let parts: Result<Vec<Chips>, _> = (text.split('/'))
            .map(|part| Number::read(part)?.whole())
            .collect();
        let form = "write blinds in whole chips, like 1/2, or 1/2/1 with an ante";
        let (small, big, ante) = match parts.as_deref() {
            Ok(&[small, big]) => (small, big, 0),
            Ok(&[small, big, ante]) => (small, big, ante),
            Err(fault) if text.contains('/') => {
                return Err(Refusal::illegal(format!("{form}: {fault}")));
            }
            _ => return Err(Refusal::illegal(form)),
        };
        let blinds = Self { small, big, ante };
        blinds.check().map(|()| blinds)
    }
}

impl Tournament {
    /// Thirty levels that begin at `first` and grow by about half each, with no rebuys.
    pub fn rising_from(first: Blinds, level_minutes: u32) -> Self {
        let round =
            (0..12).flat_map(|power| [10, 15, 20, 30, 50, 75].map(|n| n * 10u64.pow(power) / 10));
        let mut levels = vec![first];
        let mut last = first.big.max(1);
        for small in round.filter(|small| 2 * small <= MAX_CHIPS) {
            if levels.len() < 30 && 2 * small >= last.saturating_add(last / 4 + 1) {
                last = 2 * small;
                let ante = u128::from(first.ante) * u128::from(last) / u128::from(first.big.max(1));
                levels.push(Blinds {
                    small,
                    big: last,
                    ante: ante.min(MAX_CHIPS.into()) as Chips,
                });
            }
        }
        Self {
            levels,
            level_minutes,
            payouts: Vec::new(),
            rebuy_levels: 0,
        }
    }

    fn check(&self) -> Result<(), Refusal> {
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
