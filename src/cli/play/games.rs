//! The options that set a new table's games.

use anyhow::{Context, ensure};
use pokar_table::{Bomb, GameType, Games, Limit, Rotation, Unit};

use super::stakes::amount;
use crate::cli::number;

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub(super) struct GameOptions {
    /// holdem, omaha, omaha5, omaha-hilo, short-deck or pineapple. Several, with commas between
    /// them, are dealer's choice. One can have a limit of its own, as in omaha-hilo:fixed
    #[arg(long, value_name = "GAME", default_value = "holdem", value_parser = list)]
    game: Vec<String>,
    /// no, pot or fixed [default: pot for the Omaha games, and otherwise no]
    #[arg(long)]
    limit: Option<Limit>,
    /// Play the games in turn, each for so many hands [default: an orbit]
    #[arg(long, value_name = "HANDS", value_parser = number::whole::<u32>)]
    rotate: Option<Option<u32>>,
    /// The most raises in a round of fixed limit, or 0 for any number [default: 4]
    #[arg(long, value_name = "RAISES", value_parser = number::whole::<u8>)]
    cap: Option<u8>,
    /// Make one hand in so many a bomb pot
    #[arg(long, value_name = "HANDS", requires = "bomb", value_parser = number::whole::<u32>)]
    bomb_every: Option<u32>,
    /// What each player pays in those bomb pots
    #[arg(long, value_name = "AMOUNT", requires = "bomb_every", value_parser = amount)]
    bomb: Option<String>,
    /// Deal those bomb pots on two boards
    #[arg(long, requires = "bomb_every")]
    double_board: bool,
}

/// Games whose limits only another option can tell.
fn list(text: &str) -> anyhow::Result<String> {
    GameType::read_list(text, None)?;
    Ok(text.to_owned())
}

impl GameOptions {
    /// `unit` is what the table's amounts are typed in.
    pub(super) fn games(&self, unit: &Unit) -> anyhow::Result<Games> {
        let mut games = Games::default();
        games.list = GameType::read_list(&self.game.join(","), self.limit)?;
        games.rotation = (self.rotate).map(|hands| hands.map_or(Rotation::Orbit, Rotation::Hands));
        ensure!(
            games.rotation.is_none() || games.list.len() > 1,
            "--rotate takes several games, as in --game holdem,omaha"
        );
        games.cap = self.cap.or(games.cap).filter(|&cap| cap > 0);
        if let Some((every, chips)) = self.bomb_every.zip(self.bomb.as_ref()) {
            let chips = unit.read(chips).context("--bomb")?;
            games.bombs = Some((every, Bomb::new(chips, self.double_board)));
        }
        Ok(games)
    }
}
