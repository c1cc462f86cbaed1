//! The options that set a new table's stakes and house rules.

use anyhow::Context;
use pokar_table::{Blinds, Cents, Chips, Settings, Tournament};

#[derive(clap::Args)]
#[command(next_help_heading = "Table")]
pub(super) struct Stakes {
    /// The chips with which each player sits down
    #[arg(long, value_name = "CHIPS", default_value_t = Settings::default().stack)]
    stack: Chips,
    /// The small and the big blind
    #[arg(long, value_name = "SMALL/BIG", default_value_t = Settings::default().blinds)]
    blinds: Blinds,
    /// An ante from every player
    #[arg(long, value_name = "CHIPS")]
    ante: Option<Chips>,
    /// An ante that the big blind pays for the table [default: one big blind]
    #[arg(long, value_name = "CHIPS", conflicts_with = "ante")]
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
    #[arg(long, value_name = "MINUTES", requires = "tournament")]
    level_minutes: Option<u32>,
    /// Each level's blinds, such as 1/2,2/4,5/10/10 [default: rising from --blinds]
    #[arg(
        long,
        value_name = "BLINDS",
        value_delimiter = ',',
        requires = "tournament"
    )]
    levels: Vec<Blinds>,
    /// Each place's share in percent, such as 50,30,20 [default: by the size of the field]
    #[arg(
        long,
        value_name = "PERCENTS",
        value_delimiter = ',',
        requires = "tournament"
    )]
    payouts: Vec<u32>,
    /// For how many levels players may rebuy [default: none]
    #[arg(long, value_name = "COUNT", requires = "tournament")]
    rebuy_levels: Option<u32>,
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
                tournament.levels = self.levels;
            }
            tournament.payouts = self.payouts;
            tournament.rebuy_levels = self.rebuy_levels.unwrap_or(0);
            settings.tournament = Some(tournament);
        }
        settings.check()?;
        Ok(settings)
    }
}
