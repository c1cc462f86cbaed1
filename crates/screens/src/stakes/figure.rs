//! The numbers in a table's settings: how each is asked for, and what it sets.

use pokar_seat::words;
use pokar_table::{AddOn, Bomb, Breaks, Cents, Rotation, Settings, Tournament, Unit};

use super::LEVEL_MINUTES;
use super::forced::Forced;
use crate::widgets::AmountPrompt;

#[derive(Clone, Copy)]
pub(super) enum Figure {
    Stack,
    /// One forced bet of a tournament level, or with no level, of the first hand.
    Forced(Option<usize>, Forced),
    Chip,
    BuyIn,
    Bounty,
    Minutes,
    RebuyLevels,
    Length,
    /// It follows a length of this many minutes.
    Entrants(u32),
    BreakEvery,
    /// It follows the number of levels between breaks.
    BreakMinutes(u32),
    AddOnChips,
    /// It follows the add-on's chips.
    AddOnPrice(u64),
    /// The hands for which a game of a rotation lasts.
    Stint,
    Cap,
    BombEvery,
    /// It follows the number of hands from one bomb pot to the next.
    BombChips(u32),
}

impl Figure {
    pub(super) fn prompt(self, settings: &Settings) -> AmountPrompt {
        let rules = settings.tournament.as_ref();
        let of = |read: fn(&Tournament) -> Option<u32>, usual| {
            rules.and_then(read).unwrap_or(usual).into()
        };
        let coins = |price: Option<Cents>| price.map_or(0, |price| settings.coins(price));
        let (chips, money, count) = (settings.chip_unit(), settings.money_unit(), Unit::default());
        let (add_on, games) = (rules.and_then(|rules| rules.add_on), &settings.games);
        let price = format!(
            "The price of {}. Zero is play money.",
            words::count(settings.stack, "chip")
        );
        let (title, value, unit, hint) = match self {
            Self::Stack => ("Starting stack", settings.stack, chips, ""),
            Self::Forced(level, bet) => {
                let level = rules.zip(level).map(|(rules, level)| rules.levels[level]);
                (
                    bet.name(),
                    bet.of(level.unwrap_or(settings.blinds)),
                    chips,
                    "",
                )
            }
            Self::Chip => (
                "Smallest chip",
                settings.chip(),
                chips,
                "Splits and the usual bets are rounded to it.",
            ),
            Self::BuyIn => ("Buy-in", coins(settings.buy_in), money, &*price),
            Self::Bounty => (
                "Bounty",
                coins(rules.and_then(|rules| rules.bounty)),
                money,
                "This part of each buy-in goes to whoever knocks its player out.",
            ),
            Self::Minutes => (
                "Minutes a level",
                of(|rules| Some(rules.level_minutes), 0),
                count,
                "",
            ),
            Self::RebuyLevels => (
                "Levels with rebuys",
                of(|rules| Some(rules.rebuy_levels), 0),
                count,
                "Zero makes it a freezeout.",
            ),
            Self::Length => (
                "Minutes to play",
                180,
                count,
                "Breaks count too. Zero gives the usual levels.",
            ),
            Self::Entrants(_) => (
                "How many players?",
                8,
                count,
                "More players bring more chips, which take longer.",
            ),
            Self::BreakEvery => (
                "Levels between breaks",
                of(|rules| Some(rules.breaks?.every), 4),
                count,
                "Zero is no break.",
            ),
            Self::BreakMinutes(_) => (
                "Minutes a break",
                of(|rules| Some(rules.breaks?.minutes), 10),
                count,
                "",
            ),
            Self::AddOnChips => (
                "Chips in the add-on",
                add_on.map_or(settings.stack, |add_on| add_on.chips),
                chips,
                "Each player may buy it once. Zero is no add-on.",
            ),
            Self::AddOnPrice(_) => (
                "Price of the add-on",
                coins(add_on.map(|add_on| add_on.price).or(settings.buy_in)),
                money,
                "It goes to the prizes.",
            ),
            Self::Stint => (
                "Hands of each game",
                match games.rotation {
                    Some(Rotation::Hands(hands)) => hands.into(),
                    _ => 0,
                },
                count,
                "Zero is an orbit, in which everyone deals once.",
            ),
            Self::Cap => (
                "Raises in a round",
                games.cap.unwrap_or(0).into(),
                count,
                "They follow the bet, in fixed limit. Zero is no cap.",
            ),
            Self::BombEvery => (
                "A bomb pot every",
                games.bombs.map_or(10, |(every, _)| every.into()),
                count,
                "So many hands. Zero is none, but one can still be called from the menu.",
            ),
            Self::BombChips(_) => (
                "Each player pays",
                (games.bombs).map_or(2 * settings.first_blinds().big, |(_, bomb)| bomb.chips),
                chips,
                "It takes the place of the blinds.",
            ),
        };
        AmountPrompt::new(title, "Set to", value)
            .unit(unit)
            .hint(hint)
    }

    /// The figure that has to be asked for next, where two make one setting.
    pub(super) fn second(self, value: u64) -> Option<Self> {
        match self {
            _ if value == 0 => None,
            Self::Length => Some(Self::Entrants(narrow(value))),
            Self::BreakEvery => Some(Self::BreakMinutes(narrow(value))),
            Self::AddOnChips => Some(Self::AddOnPrice(value)),
            Self::BombEvery => Some(Self::BombChips(narrow(value))),
            _ => None,
        }
    }

    pub(super) fn set(self, settings: &mut Settings, value: u64) {
        let price = (value > 0).then_some(settings.price(value));
        match (self, &mut settings.tournament) {
            (Self::Stack, _) => settings.stack = value,
            (Self::Chip, _) => settings.smallest_chip = Some(value),
            (Self::BuyIn, _) => settings.buy_in = price,
            (Self::Stint, _) => {
                settings.games.rotation = Some(match value {
                    0 => Rotation::Orbit,
                    hands => Rotation::Hands(narrow(hands)),
                });
            }
            (Self::Cap, _) => settings.games.cap = value.try_into().ok().filter(|&cap| cap > 0),
            (Self::BombEvery, _) => settings.games.bombs = None,
            (Self::BombChips(every), _) => {
                let has_two_boards = settings
                    .games
                    .bombs
                    .is_some_and(|(_, bomb)| bomb.has_two_boards);
                settings.games.bombs = Some((every, Bomb::new(value, has_two_boards)));
            }
            (Self::Forced(None, bet), tournament) => {
                bet.set(&mut settings.blinds, value);
                if let Some(rules) = tournament {
                    rules.levels = Tournament::rising_from(settings.blinds, LEVEL_MINUTES).levels;
                }
            }
            (Self::Forced(Some(level), bet), Some(rules)) => {
                bet.set(&mut rules.levels[level], value);
                settings.blinds = rules.levels[0];
            }
            (Self::Length, Some(rules)) => {
                rules.levels = Tournament::rising_from(settings.blinds, LEVEL_MINUTES).levels;
            }
            (Self::Bounty, Some(rules)) => rules.bounty = price,
            (Self::Minutes, Some(rules)) => rules.level_minutes = narrow(value),
            (Self::RebuyLevels, Some(rules)) => rules.rebuy_levels = narrow(value),
            (Self::BreakEvery, Some(rules)) => rules.breaks = None,
            (Self::BreakMinutes(every), Some(rules)) => {
                rules.breaks = Some(Breaks::new(every, narrow(value)))
            }
            (Self::AddOnChips, Some(rules)) => rules.add_on = None,
            (Self::AddOnPrice(chips), Some(rules)) => {
                rules.add_on = Some(AddOn::new(price.unwrap_or_default(), chips))
            }
            (Self::Entrants(_), _) | (_, None) => {}
        }
    }
}

fn narrow(value: u64) -> u32 {
    u32::try_from(value).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_price_past_all_bounds_is_refused_and_not_taken_for_play_money() {
        let mut settings = Settings::default();
        Figure::BuyIn.set(&mut settings, u64::MAX);
        let refusal = settings.check().unwrap_err().to_string();
        assert!(refusal.contains("a buy-in costs"), "{refusal}");
        Figure::BuyIn.set(&mut settings, 0);
        assert_eq!(settings.buy_in, None);
    }
}
