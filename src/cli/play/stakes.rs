//! The options that set a new table's stakes and house rules.

use anyhow::{Context, anyhow, bail, ensure};
use pokar_plumbing::Number;
use pokar_table::{AddOn, Blinds, Breaks, Cents, Currency, Refusal, Settings, Tournament, Unit};

use super::games::GameOptions;
use crate::cli::number;

/// The players that a ladder is built for, where more may join.
const USUAL_ENTRANTS: u64 = 8;

#[derive(clap::Args)]
#[command(next_help_heading = "Table")]
pub(super) struct Stakes {
    /// What each player sits down with, in chips or at a money table in money [default: 100]
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    stack: Option<String>,
    /// The small and the big blind. With decimals, as in 0.25/0.50, the table plays in money
    #[arg(long, value_name = "SMALL/BIG", default_value = "1/2", value_parser = blinds)]
    blinds: String,
    /// The currency, such as EUR or JPY. A cash game then plays in money
    #[arg(long, value_name = "CODE")]
    currency: Option<Currency>,
    /// The chip to which splits and bet sizes are rounded [default: in money, the largest that pays the blinds]
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    smallest_chip: Option<String>,
    /// An ante from every player
    #[arg(long, value_name = "AMOUNT", value_parser = amount)]
    ante: Option<String>,
    /// An ante that the big blind pays for the table [default: one big blind]
    #[arg(long, value_name = "AMOUNT", conflicts_with = "ante", value_parser = amount)]
    bb_ante: Option<Option<String>>,
    /// What a starting stack costs, such as 20 or 12.50
    #[arg(long, value_name = "PRICE")]
    buy_in: Option<Cents>,
    /// What one chip is worth, such as 0.25
    #[arg(long, value_name = "PRICE", conflicts_with = "buy_in")]
    chip_value: Option<Cents>,
    /// Let players see their odds during a hand
    #[arg(long)]
    odds: bool,
    /// Let players ask the coach for hints and reviews
    #[arg(long)]
    hints: bool,
    /// Let a camera that watches the table enter the board and the hands that are shown
    #[arg(long)]
    camera_deals: bool,
    /// Play until one has every chip, with rising blinds
    #[arg(long)]
    tournament: bool,
    /// How long a level lasts [default: 15]
    #[arg(long, value_name = "MINUTES", requires = "tournament", value_parser = number::whole::<u32>)]
    level_minutes: Option<u32>,
    /// Each level's blinds, such as 1/2,2/4,5/10/10 [default: rising from --blinds]
    #[arg(
        long,
        value_name = "BLINDS",
        value_parser = levels,
        requires = "tournament"
    )]
    levels: Vec<Levels>,
    /// Each place's share in percent, such as 50,30,20 [default: by the size of the field]
    #[arg(long, value_name = "PERCENTS", requires = "tournament")]
    payouts: Vec<String>,
    /// For how many levels players may rebuy [default: none]
    #[arg(long, value_name = "COUNT", requires = "tournament", value_parser = number::whole::<u32>)]
    rebuy_levels: Option<u32>,
    /// Build the levels for a game of about this many minutes
    #[arg(long, value_name = "MINUTES", requires = "tournament", conflicts_with = "levels", value_parser = number::within::<u32>(10..=1440))]
    length: Option<u32>,
    /// How many players that ladder is for [default: in hotseat those named, and otherwise 8]
    #[arg(long, value_name = "COUNT", requires = "length", value_parser = number::within::<u64>(2..=200))]
    entrants: Option<u64>,
    /// Take a break after each so many levels
    #[arg(long, value_name = "LEVELS", requires = "tournament", value_parser = number::whole::<u32>)]
    break_every: Option<u32>,
    /// How long a break lasts
    #[arg(long, value_name = "MINUTES", default_value_t = 10, requires = "break_every", value_parser = number::whole::<u32>)]
    break_minutes: u32,
    /// Chips that each player may buy once, such as 10:5000
    #[arg(long, value_name = "PRICE:CHIPS", requires = "tournament")]
    addon: Option<AddOn>,
    /// The part of each buy-in that goes to whoever knocks its player out
    #[arg(long, value_name = "PRICE", requires = "tournament")]
    bounty: Option<Cents>,
    #[command(flatten)]
    games: GameOptions,
}

/// An amount, whose unit only the other options can tell.
pub(super) fn amount(text: &str) -> anyhow::Result<String> {
    Number::read(text)?;
    Ok(text.to_owned())
}

/// Blinds that can be read in some unit.
fn blinds(text: &str) -> Result<String, Refusal> {
    let read = |places| Blinds::read(text, &Unit::money("", places));
    read(0).or_else(|refusal| {
        read(4).map_err(|other| if has_decimals(text) { other } else { refusal })
    })?;
    Ok(text.to_owned())
}

fn has_decimals(blinds: &str) -> bool {
    (blinds.split('/')).any(|part| Number::read(part).is_ok_and(|number| number.has_decimals()))
}

type Levels = Vec<Blinds>;

/// Commas part the levels, unless the blinds have commas of their own.
fn levels(list: &str) -> anyhow::Result<Levels> {
    let read = |marks: &[char]| -> Result<Levels, _> {
        let levels = list.split(marks).map(|level| level.trim_matches(','));
        levels
            .filter(|level| !level.is_empty())
            .map(str::parse)
            .collect()
    };
    let levels = read(&[','])
        .or_else(|_| read(&[' ', ';']))
        .map_err(|refusal: Refusal| {
            anyhow!("{refusal}. Where blinds have commas, put spaces between the levels")
        })?;
    ensure!(!levels.is_empty(), "give at least one level");
    Ok(levels)
}

impl Stakes {
    /// `players` is how many will play, where that is known.
    pub(super) fn settings(self, players: Option<usize>) -> anyhow::Result<Settings> {
        let mut settings = Settings::default();
        settings.currency = self.currency;
        settings.in_money = self.is_in_money(&settings)?;
        let unit = settings.chip_unit();
        let read = |option: &'static str, text: &Option<String>| {
            text.as_ref()
                .map(|text| unit.read(text).context(option))
                .transpose()
        };
        let price = self.buy_in.filter(|_| settings.in_money);
        let stack = read("--stack", &self.stack)?.or(price.map(|price| settings.coins(price)));
        settings.stack = stack.map_or_else(|| unit.read(&settings.stack.to_string()), Ok)?;
        let blinds = Blinds::read(&self.blinds, &unit).context("--blinds")?;
        let usual = if blinds.ante > 0 {
            blinds.ante
        } else {
            blinds.big
        };
        let big_ante = self
            .bb_ante
            .as_ref()
            .map(|text| read("--bb-ante", text))
            .transpose()?;
        let ante = read("--ante", &self.ante)?.or(big_ante.map(|chips| chips.unwrap_or(usual)));
        settings.blinds = Blinds {
            ante: ante.unwrap_or(blinds.ante),
            ..blinds
        };
        settings.big_blind_ante = self.bb_ante.is_some();
        settings.smallest_chip = read("--smallest-chip", &self.smallest_chip)?
            .or(settings.in_money.then(|| settings.blinds.largest_chip()));
        settings.games = self.games.games(&unit)?;
        settings.live_odds = self.odds;
        settings.hints = self.hints;
        settings.camera_deals = self.camera_deals;
        settings.buy_in = self.buy_in.filter(|_| !settings.in_money);
        if let Some(Cents(each)) = self.chip_value {
            let price = i64::try_from(settings.stack)
                .ok()
                .and_then(|stack| stack.checked_mul(each));
            settings.buy_in = Some(Cents(
                price.context("a stack of such chips costs too much")?,
            ));
        }
        if self.tournament {
            let players = self.entrants.or(players.map(|count| count as u64));
            settings.tournament = Some(self.rules(&settings, players.unwrap_or(USUAL_ENTRANTS))?);
        }
        settings.check()?;
        Ok(settings)
    }

    /// A currency makes a money table too, unless the options put a price on chips.
    fn is_in_money(&self, settings: &Settings) -> anyhow::Result<bool> {
        let stack = (self.stack.as_ref()).map(|stack| settings.money_unit().read(stack).ok());
        let differs = |price| stack.is_some_and(|stack| stack != Some(settings.coins(price)));
        let has_price = self.chip_value.is_some() || self.buy_in.is_some_and(differs);
        let are_whole = self.blinds.parse::<Blinds>().is_ok();
        match (has_decimals(&self.blinds), self.tournament || has_price) {
            (true, true) if are_whole => Ok(false),
            (true, true) if self.tournament => {
                bail!("a tournament is played in chips: give whole blinds, and a --buy-in")
            }
            (true, true) => bail!(
                "blinds with decimals are money, so a stack costs what it holds: give --stack alone"
            ),
            (has_decimals, has_chips) => {
                Ok(!has_chips && (has_decimals || self.currency.is_some()))
            }
        }
    }

    fn rules(&self, settings: &Settings, players: u64) -> anyhow::Result<Tournament> {
        let mut rules = Tournament::rising_from(settings.blinds, self.level_minutes.unwrap_or(15));
        if !self.levels.is_empty() {
            rules.levels = self.levels.concat();
        }
        rules
            .set_payouts(&self.payouts.join(","))
            .context("--payouts")?;
        rules.rebuy_levels = self.rebuy_levels.unwrap_or(0);
        rules.breaks = self
            .break_every
            .map(|every| Breaks::new(every, self.break_minutes));
        (rules.add_on, rules.bounty) = (self.addon, self.bounty);
        if let Some(minutes) = self.length {
            rules.fit_length(minutes, settings.stack, players, settings.chip());
        }
        Ok(rules)
    }
}
