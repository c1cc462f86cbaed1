//! Works out what the table waits for, and what to do with the deck.

use pokar_rules::{Phase, Street};

use super::{Link, Viewer};
use crate::event::Deal;
use crate::game::Live;
use crate::{Awaited, Dealing, Night};

impl Night {
    pub(super) fn awaited(&self, next: Option<&Deal>, viewer: &Viewer<'_>) -> Awaited {
        let who = |player| self.roster.who(player);
        match viewer.link {
            Link::Up => {}
            Link::HostLost => return Awaited::Host,
            Link::TakingOver if viewer.is_catching_up => return Awaited::Others,
            Link::TakingOver => return Awaited::Takeover,
            Link::Removed => return Awaited::Nothing,
        }
        if let Some(live) = self.game.live() {
            return match (live.hand.phase(), live.hand.part()) {
                _ if live.derailed => Awaited::Misdeal,
                (Phase::Betting(position), _) => Awaited::Move(who(live.player(position))),
                (_, Some(part)) => Awaited::Winner(live.which_pot(part)),
                (_, None) => Awaited::End,
            };
        }
        let (button, players) = (
            next.and_then(Deal::button),
            next.map_or(0, |deal| deal.players.len()),
        );
        let terms = self.game.next_kind(players).terms();
        match (button, self.game.champion()) {
            _ if self.game.is_closed() => Awaited::Ended,
            (Some(_), _) if self.game.last_hand == Some(self.game.hands) => Awaited::Closing,
            _ if players > terms.most_players() => {
                Awaited::FewerPlayers(terms.game.variant, terms.most_players())
            }
            (Some(button), _) if self.settings().games.is_dealers_choice() => {
                Awaited::Choice(who(button))
            }
            (Some(button), _) => Awaited::Deal(who(button), self.game.hands + 1),
            (None, Some(winner)) if self.game.is_tournament() => {
                Awaited::TournamentWon(who(winner))
            }
            (None, Some(winner)) => Awaited::AllChipsWon(who(winner)),
            (None, None) => Awaited::Players,
        }
    }

    /// The cards that are due, until somebody acts on them.
    pub(super) fn dealing(&self, live: &Live) -> Option<Dealing> {
        let hand = &live.hand;
        let street = hand.street();
        if hand.phase() != Phase::Showdown {
            let is_fresh = hand.plays().last().is_none_or(|play| play.street < street);
            return is_fresh.then(|| match hand.plays() {
                [] => Dealing::Hands(self.roster.who(live.player(0))),
                _ => Dealing::Street(street),
            });
        }
        if hand.awards().iter().any(|award| award.contested) {
            return None;
        }
        let hidden = hand.live().any(|p| hand.players()[p].tabled().is_empty());
        if street == Street::River || hand.boards().iter().all(|board| board.len() == 5) {
            return hidden.then_some(Dealing::Show);
        }
        Some(Dealing::Rest {
            after: hand.plays().last().map_or(Street::Preflop, |_| street),
            show_first: hidden,
            runs: hand.boards().len(),
        })
    }
}
