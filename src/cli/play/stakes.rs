//! The options that set a new table's stakes and house rules.

use anyhow::{Context, anyhow, ensure};
use pokar_table::{Blinds, Cents, Chips, Refusal, Settings, Tournament};

use crate::cli::number;

#[derive(clap::Args)]
#[command(next_help_heading = "Table")]
pub(super) struct Stakes {
    /// The chips with which each player sits down
    #[arg(long, value_name = "CHIPS", default_value_t = Settings::default().stack, value_parser = number::whole::<Chips>)]
    stack: Chips,
    /// The small and the big blind
    #[arg(long, value_name = "SMALL/BIG", default_value_t = Settings::default().blinds)]
    blinds: Blinds,
    /// An ante from every player
    #[arg(long, value_name = "CHIPS", value_parser = number::whole::<Chips>)]
    ante: Option<Chips>,
    /// An ante that the big blind pays for the table [default: one big blind]
    #[arg(long, value_name = "CHIPS", conflicts_with = "ante", value_parser = number::whole::<Chips>)]
    bb_ante: Option<Option<Chips>>,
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
    pub(super) fn settings(self) -> anyhow::Result<Settings> {
        let mut settings = Settings::default();
        settings.stack = self.stack;
        settings.blinds = self.blinds;
        let usual = if self.blinds.ante > 0 {
            self.blinds.ante
        } else {
            self.blinds.big
        };
        let ante = self
            .ante
            .or(self.bb_ante.map(|chips| chips.unwrap_or(usual)));
        settings.blinds.ante = ante.unwrap_or(self.blinds.ante);
        settings.big_blind_ante = self.bb_ante.is_some();
        settings.live_odds = self.odds;
        settings.hints = self.hints;
        settings.buy_in = self.buy_in;
        if let Some(Cents(each)) = self.chip_value {
            let price = i64::try_from(self.stack)
                .ok()
                .and_then(|stack| stack.checked_mul(each));
            settings.buy_in = Some(Cents(
                price.context("a stack of such chips costs too much")?,
            ));
        }
        if self.tournament {
            let mut tournament =
                Tournament::rising_from(settings.blinds, self.level_minutes.unwrap_or(15));
            if !self.levels.is_empty() {
                tournament.levels = self.levels.concat();
            }
            tournament
                .set_payouts(&self.payouts.join(","))
                .context("--payouts")?;
            tournament.rebuy_levels = self.rebuy_levels.unwrap_or(0);
            settings.tournament = Some(tournament);
        }
        settings.check()?;
        Ok(settings)
    }
}
