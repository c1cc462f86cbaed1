//! The offers that choose the next hand's game.

use std::sync::Arc;

use pokar_table::{Awaited, Bomb, Command, GameType, Showdown};

use super::{Ask, Form, FormAmount, Offer, Offers, Query};
use crate::{games, words};

/// The most games that get a button each.
const PICKS: usize = 6;
/// What a bomb pot usually takes from each player, in big blinds.
const USUAL_BOMBS: [u64; 3] = [2, 3, 5];

/// A button with which the dealer picks a game, and deals it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Pick {
    /// Its label is the game's short name.
    pub offer: Offer,
    /// The limit, to go under that.
    pub detail: String,
    /// It was the last hand's game.
    pub is_same: bool,
}

impl Offers<'_> {
    /// The games that this device can pick now, as two rows: the main one, and what spills over.
    pub fn picks(&self) -> [Vec<Pick>; 2] {
        let (view, list) = (self.view, &self.view.settings.games.list);
        let deal = |label, game| self.deal_by(label, Command::DealGame(game));
        let pick = |&game: &GameType| Pick {
            offer: deal(games::short_name(game.variant), game),
            detail: game.limit.to_string(),
            is_same: game == view.next_kind.game,
        };
        let is_choice = view.settings.games.is_dealers_choice();
        let mut picks: Vec<Pick> = list.iter().filter(|_| is_choice).map(pick).collect();
        if !picks.iter().any(|pick| pick.offer.is_open()) {
            return Default::default();
        }
        if picks.len() > PICKS {
            let rest = list[PICKS - 1..].iter();
            let rest = rest.map(|&game| deal(words::sentence(&game.to_string()), game));
            picks.truncate(PICKS - 1);
            picks.push(Pick {
                offer: self.choice("Other", "", rest.collect()),
                detail: "games".to_owned(),
                is_same: false,
            });
        }
        let spill = picks.split_off(picks.len().min(4));
        [picks, spill]
    }

    /// Makes the next hand a bomb pot or, once one is called, takes that back.
    pub fn bomb_pot(&self) -> Offer {
        if self.view.is_bomb_called {
            return self.command("No bomb pot", Command::Bomb(None));
        }
        let usual = USUAL_BOMBS.map(|blinds| blinds * self.view.blinds.big);
        let last = (self.view.kind.bomb).or(self.view.settings.games.bombs.map(|bombs| bombs.1));
        let bomb = last.unwrap_or(Bomb::new(usual[0], false));
        let form = Form {
            name: None,
            heading: "Dealt on",
            options: ["One board", "Two boards"].map(String::from).into(),
            picked: bomb.has_two_boards.into(),
            amounts: vec![FormAmount {
                label: "Each player pays".to_owned(),
                suggestion: bomb.chips,
                usual: usual.into(),
            }],
            unit: self.voice.stakes(),
            command: Arc::new(|_, picked, amounts| {
                let bomb = Bomb::new(*amounts.first()?, picked == 1);
                Some(Command::Bomb(Some(bomb)))
            }),
        };
        let body = "The next hand has no blinds, and its betting begins on the flop.";
        let ask = Ask::Form(Query::new("A bomb pot", body, "Call it"), form);
        let offer = self.offer("Bomb pot", &Command::Bomb(Some(bomb)), ask);
        offer.moot_if(matches!(self.view.awaited, Awaited::TournamentWon(_)))
    }

    /// For a low half: says that nobody has a low, so that it goes to the winners of the high.
    pub fn no_low(&self, pot: &Showdown) -> Option<Offer> {
        let offer = self.command("No low", Command::Win(pot.high_winners.clone()?));
        offer.is_open().then_some(offer)
    }
}
