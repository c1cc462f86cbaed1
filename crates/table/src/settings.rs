//! The stakes and house rules of a table.

use std::fmt;
use std::str::FromStr;

use pokar_plumbing::Unit;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CENTS, MAX_STACK};
use crate::refusal::require;
use crate::{Cents, Chips, Currency, Games, MAX_CHIPS, Refusal, Tournament, Wording};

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
    /// The currency of prices and results. With none, money has two decimals and no sign.
    #[serde(default)]
    pub currency: Option<Currency>,
    /// The table plays in money: each chip is the currency's smallest coin, so there is no buy-in.
    #[serde(default)]
    pub in_money: bool,
    /// The chip to which a split pot and the usual sizes of a bet are rounded.
    #[serde(default)]
    pub smallest_chip: Option<Chips>,
    /// A camera that watches the table enters its cards, so any device may show any player's.
    #[serde(default)]
    pub camera_deals: bool,
    /// What is played.
    #[serde(default)]
    pub games: Games,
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
            currency: None,
            in_money: false,
            smallest_chip: None,
            camera_deals: false,
            games: Games::default(),
        }
    }
}

impl Settings {
    /// Says what is wrong with these settings, if anything.
    pub fn check(&self) -> Result<(), Refusal> {
        let range = match self.in_money {
            true => format!("{} to {}", self.chips(1), self.chips(MAX_STACK)),
            false => format!("1 to {MAX_STACK} chips"),
        };
        require!(
            (1..=MAX_STACK).contains(&self.stack),
            "a starting stack is {range}"
        );
        require!(
            !self.in_money || self.tournament.is_none(),
            "a tournament is played in chips: give whole blinds, and a buy-in"
        );
        require!(
            !self.in_money || self.buy_in.is_none(),
            "this table plays in money, so a stack costs what it holds"
        );
        self.buy_in
            .map_or(Ok(()), |price| self.check_price("a buy-in", price))?;
        self.blinds.check()?;
        self.games.check()?;
        require!(
            (1..=self.first_blinds().big.max(1)).contains(&self.chip()),
            "the smallest chip is above zero, and at most the big blind"
        );
        (self.tournament.as_ref()).map_or(Ok(()), |tournament| tournament.check(self))
    }

    pub(crate) fn check_price(&self, thing: &str, price: Cents) -> Result<(), Refusal> {
        let most = Cents(MAX_CENTS as i64);
        require!(
            price.0 > 0 && price <= most,
            "{thing} costs from 0.01 to {most}"
        );
        require!(
            self.price(self.coins(price)) == price,
            "{thing} cannot cost {price}: this currency has no cents"
        );
        Ok(())
    }

    /// The blinds of a cash game, or those with which a tournament begins.
    pub fn first_blinds(&self) -> Blinds {
        let first = self
            .tournament
            .as_ref()
            .and_then(|rules| rules.levels.first());
        *first.unwrap_or(&self.blinds)
    }

    /// Sets a cash game's blinds. A smallest chip that cannot pay them gives way to one that can.
    pub fn set_blinds(&mut self, blinds: Blinds) {
        let largest = blinds.largest_chip();
        let fitted = |chip| {
            if largest.is_multiple_of(chip) {
                chip
            } else {
                largest
            }
        };
        (self.blinds, self.smallest_chip) = (blinds, self.smallest_chip.map(fitted));
    }

    /// The smallest chip, which is 1 unless one is set.
    pub fn chip(&self) -> Chips {
        self.smallest_chip.unwrap_or(1)
    }

    /// The multiple of the smallest chip that is nearest to an amount.
    pub fn rounded(&self, chips: Chips) -> Chips {
        let chip = self.chip().max(1);
        chips.saturating_add(chip / 2) / chip * chip
    }
}

impl Blinds {
    /// Reads `SMALL/BIG` or `SMALL/BIG/ANTE`, with each amount in `unit`.
    pub fn read(text: &str, unit: &Unit) -> Result<Self, Refusal> {
        let parts: Result<Vec<Chips>, _> = text.split('/').map(|part| unit.read(part)).collect();
        let form = match unit.places() {
            0 => "write blinds in whole chips, like 1/2, or 1/2/1 with an ante",
            _ => "write blinds like 0.25/0.50, or 0.25/0.50/0.25 with an ante",
        };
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

    /// "1/2", or "1/2/1" with an ante.
    pub fn tell(self, words: &dyn Wording) -> String {
        let forced = [self.small, self.big]
            .into_iter()
            .chain((self.ante > 0).then_some(self.ante));
        forced
            .map(|chips| words.chips(chips))
            .collect::<Vec<_>>()
            .join("/")
    }

    /// The largest chip with which each of these can be paid exactly.
    pub fn largest_chip(self) -> Chips {
        fn common(a: Chips, b: Chips) -> Chips {
            if b == 0 { a } else { common(b, a % b) }
        }
        common(common(self.small, self.big), self.ante).max(1)
    }

    pub(crate) fn check(self) -> Result<(), Refusal> {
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
        f.write_str(&self.tell(&crate::Plain))
    }
}

impl FromStr for Blinds {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        Self::read(text, &Unit::default())
    }
}
