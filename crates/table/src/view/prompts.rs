//! What the table waits for, and what to do with the deck, in words.

use pokar_rules::{Phase, Street};

use super::{Link, Viewer};
use crate::Night;
use crate::event::Deal;
use crate::game::Live;

impl Night {
    pub(super) fn waiting(&self, next: Option<&Deal>, viewer: &Viewer<'_>) -> String {
        let name = |player| self.roster.call(player);
        match viewer.link {
            Link::Up => {}
            Link::HostLost => return "The host is out of reach".into(),
            Link::TakingOver => return "Taking over as host".into(),
            Link::Removed => return "This device is no longer at the table".into(),
        }
        if let Some(live) = self.game.live() {
            return match (live.hand.phase(), live.hand.contest()) {
                _ if live.derailed => {
                    "This hand was begun under other rules: call a misdeal".into()
                }
                (Phase::Betting(position), _) => {
                    format!("Waiting for {}", name(live.player(position)))
                }
                (_, Some(pot)) => format!("Who wins {}?", live.pot_title(pot.pot, pot.run)),
                (_, None) => "The hand is over".into(),
            };
        }
        match (
            next.and_then(|deal| deal.players.last()),
            self.game.champion(),
        ) {
            (Some(button), _) => format!("{} deals hand {}", name(button.0), self.game.hands + 1),
            (None, Some(winner)) if self.game.is_tournament() => {
                format!("{} wins the tournament", name(winner))
            }
            (None, Some(winner)) => format!("{} has all the chips", name(winner)),
            (None, None) => "Waiting for more players".into(),
        }
    }

    /// The cards that are due, until somebody acts on them.
    pub(super) fn dealing(&self, live: &Live) -> Option<String> {
        let hand = &live.hand;
        let street = hand.street();
        if hand.phase() != Phase::Showdown {
            let is_fresh = hand.plays().last().is_none_or(|play| play.street < street);
            return is_fresh.then(|| match street {
                Street::Preflop => {
                    format!(
                        "Deal two cards each, {} first",
                        self.roster.call(live.player(0))
                    )
                }
                _ => format!("Burn one, deal the {street}"),
            });
        }
        if hand.awards().iter().any(|award| award.contested) {
            return None;
        }
        let hidden = hand.live().any(|p| hand.players()[p].shown.is_none());
        let dealt = hand.boards().iter().all(|board| board.len() == 5);
        let rest = match street {
            Street::Preflop if !dealt => "flop, turn and river",
            Street::Flop if !dealt => "turn and river",
            Street::Turn if !dealt => "river",
            _ => return hidden.then(|| "Show your cards".into()),
        };
        let burn = if hidden {
            "Show your cards, then burn"
        } else {
            "Burn"
        };
        let times = ["", "", " twice", " three times"][hand.boards().len().min(3)];
        Some(format!("{burn} and deal the {rest}{times}"))
    }
}
