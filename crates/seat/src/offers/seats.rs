//! The offers about who sits where, and who hosts.

use std::sync::Arc;

use pokar_table::{Command, Device, Name, PlayerId, Seat};

use super::{Ask, Form, FormAmount, Offer, Offers, Query};
use crate::ViewExt;

impl Offers<'_> {
    /// Seats another player on this device, at a place and with a buy-in.
    pub fn newcomer(&self) -> Offer {
        let command = |name: Option<Name>, after, chips| {
            Some(Command::AddAt {
                name: name?,
                after,
                chips,
            })
        };
        let form = Form {
            name: Some("New player's name"),
            ..self.place_form(None, command)
        };
        let ask = Ask::Form(Query::new("A late arrival", "", "Seat"), form);
        self.offer("Add a player", &Command::Add(self.free_name()), ask)
    }

    /// Moves a player with no blind owed. One who has yet to play picks their buy-in too.
    pub fn place(&self, seat: &Seat) -> Offer {
        let player = seat.id;
        let form = self.place_form(Some(seat), move |_, after, chips| {
            Some(Command::Place {
                player,
                after,
                chips,
            })
        });
        let has_choice = form.options.len() > 1 || !form.amounts.is_empty();
        let is_first = self
            .view
            .seated()
            .next()
            .is_some_and(|first| first.id == player);
        let last = self.view.seated().last().map(|last| last.id);
        let trial = Command::Place {
            player,
            after: last.filter(|_| is_first),
            chips: None,
        };
        let query = Query::new(format!("A place for {}", self.name(player)), "", "Sit here");
        let offer = self.offer("Pick a place", &trial, Ask::Form(query, form));
        offer.moot_if(!has_choice)
    }

    /// Moves a player to this index among those seated, as a drag does.
    pub fn drag(&self, player: PlayerId, index: usize) -> Offer {
        let others = self.view.seated().filter(|seat| seat.id != player);
        let after = others.take(index).last().map(|seat| seat.id);
        self.command(
            "Move",
            Command::Place {
                player,
                after,
                chips: None,
            },
        )
    }

    fn place_form(
        &self,
        mover: Option<&Seat>,
        command: impl Fn(Option<Name>, Option<PlayerId>, Option<u64>) -> Option<Command>
        + Send
        + Sync
        + 'static,
    ) -> Form {
        let (settings, own) = (&self.view.settings, mover.map(|seat| seat.id));
        let seated = || self.view.seated().map(|seat| seat.id);
        let others: Vec<PlayerId> = seated().filter(|&other| Some(other) != own).collect();
        let before = seated().take_while(|&other| Some(other) != own).count();
        let stack = settings.stack;
        let buy_in = FormAmount {
            label: "Buys in for".to_owned(),
            suggestion: mover.map_or(stack, |seat| seat.stack),
            usual: vec![settings.rounded(stack / 2).max(1), stack, 2 * stack],
        };
        let may_buy = settings.tournament.is_none() && mover.is_none_or(|seat| seat.is_new);
        Form {
            name: None,
            heading: "Sits on the left of",
            options: others.iter().map(|&other| self.name(other)).collect(),
            picked: before
                .checked_sub(1)
                .unwrap_or(others.len().saturating_sub(1)),
            amounts: Vec::from_iter(may_buy.then_some(buy_in)),
            unit: self.voice.stakes(),
            command: Arc::new(move |name, picked, amounts| {
                command(name, others.get(picked).copied(), amounts.first().copied())
            }),
        }
    }

    /// Drawing for the seats and the button, and for the button alone.
    pub fn draws(&self) -> [Offer; 2] {
        let body = "Everyone gets a new seat and one gets the button, by chance. Nobody owes a blind for it.";
        [
            self.command("Draw for seats", Command::Draw { seats: true })
                .confirmed("Draw for seats?", body, "Draw"),
            self.command("Draw for the button", Command::Draw { seats: false }),
        ]
    }

    /// Makes another device the host.
    pub fn hand_over(&self, device: &Device) -> Offer {
        let title = format!("Make {} the host?", device.which.tell(self.voice));
        let body = "It decides every step from here on, and this device plays as a guest. \
                    Players in a browser scan its code to get their seats back.";
        let offer = self.command("Make it the host", Command::HandOver(device.id));
        offer
            .confirmed(title, body, "Hand over")
            .moot_if(!device.online)
    }
}
