//! The lines that choose the game, and call bomb pots.

use anyhow::{Context, bail};
use pokar_table::{Bomb, Command, GameType, Limit, Rotation};

use super::Reader;
use crate::amount::read as number;

impl Reader<'_> {
    pub(super) fn game_command(
        &self,
        verb: &str,
        rest: &[&str],
    ) -> anyhow::Result<Option<Command>> {
        let mut games = self.view.settings.games.clone();
        let text = rest.join(" ");
        let lower: Vec<String> = rest.iter().map(|word| word.to_lowercase()).collect();
        match (
            verb,
            &lower.iter().map(String::as_str).collect::<Vec<_>>()[..],
        ) {
            ("deal", [_, ..]) => return self.pick(&text).map(Some),
            ("nolow", []) | ("no", ["low"]) => {
                let pot = self.view.showdown.as_ref();
                let winners = pot.and_then(|pot| pot.high_winners.clone());
                let winners = winners.context("no low half waits: name the high first")?;
                return Ok(Some(Command::Win(winners)));
            }
            ("game" | "games", [_, ..]) => games.list = GameType::read_list(&text, None)?,
            ("limit", [_, ..]) => {
                let limit: Limit = text.parse()?;
                games.list.iter_mut().for_each(|game| game.limit = limit);
            }
            ("rotate", ["off"]) => games.rotation = None,
            ("rotate", [] | ["orbit"]) => games.rotation = Some(Rotation::Orbit),
            ("rotate", [hands] | [hands, "hands"]) => {
                games.rotation = Some(Rotation::Hands(count(hands)?));
            }
            ("cap", ["off"]) => games.cap = None,
            ("cap", [raises]) => {
                let cap = number(raises)?.try_into();
                games.cap = Some(cap.ok().context("for so many raises, type: cap off")?);
            }
            ("bomb", ["off"]) if self.view.is_bomb_called || games.bombs.is_none() => {
                return Ok(Some(Command::Bomb(None)));
            }
            ("bomb", ["off"]) => games.bombs = None,
            ("bomb", [chips, terms @ ..]) => {
                let (has_two_boards, terms) = match terms {
                    ["double", terms @ ..] => (true, terms),
                    terms => (false, terms),
                };
                let bomb = Bomb::new(self.stake(chips)?, has_two_boards);
                match terms {
                    [] => return Ok(Some(Command::Bomb(Some(bomb)))),
                    ["every", hands] | ["every", hands, "hands"] => {
                        games.bombs = Some((count(hands)?, bomb));
                    }
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(Command::Games(games)))
    }

    /// A game that names no limit is the one on the table's list that has its cards.
    fn pick(&self, text: &str) -> anyhow::Result<Command> {
        let list = &self.view.settings.games.list;
        let with = |limit| GameType::read_list(text, limit);
        let [usual] = with(None)?[..] else {
            bail!("a hand is one game");
        };
        let is_meant =
            |game: &&GameType| with(Some(game.limit)).is_ok_and(|meant| meant == [**game]);
        let listed = list
            .iter()
            .find(is_meant)
            .filter(|_| !list.contains(&usual));
        Ok(Command::DealGame(*listed.unwrap_or(&usual)))
    }
}

fn count(word: &str) -> anyhow::Result<u32> {
    Ok(number(word)?.try_into().unwrap_or(u32::MAX))
}
