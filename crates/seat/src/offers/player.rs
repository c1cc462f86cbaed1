//! The offers for one player: chips, sitting out, seating and leaving.

use pokar_table::{Command, Device, Fact, MAX_SEATS, Seat, Status, Wording};

use super::{AmountAsk, Ask, Offer, Offers, Query};
use crate::ViewExt;

impl<'a> Offers<'a> {
    /// All that could be done for a player, open or not, in the order of their buttons.
    pub fn for_player(&self, seat: &Seat) -> Vec<Offer> {
        let id = seat.id;
        let is_gone = seat.place.is_some() || seat.leaving;
        vec![
            self.rebuy(seat),
            self.add_on(seat),
            self.sit_in(seat),
            self.command("Sit out", Command::SitOut(id))
                .moot_if(is_gone),
            self.post(seat).moot_if(is_gone || seat.sitting_out),
            self.command("Wait for the blind", Command::Post(id, false)),
            self.straddle(seat),
            self.place(seat),
            self.chairs(seat),
            self.command("Give the button", Command::Button(id))
                .moot_if(seat.button),
            self.correction(seat),
            self.gifts(seat),
            self.payment(seat),
            self.devices(seat),
            self.offer(
                "Rename",
                &Command::Rename(id, self.free_name()),
                Ask::Name(id),
            ),
            self.leave(seat),
        ]
    }

    /// The open offers that this device's players most likely want before the next deal.
    pub fn before_the_deal(&self) -> Vec<(&'a Seat, Offer)> {
        let own = || self.view.seated().filter(|seat| seat.mine);
        let to_play = own().filter_map(|seat| {
            let offer = match seat.status {
                Status::Busted => self.rebuy(seat),
                _ if seat.sitting_out => self.sit_in(seat),
                Status::Waiting => self.post(seat),
                _ => return None,
            };
            Some((seat, offer))
        });
        let is_shared = self.view.is_shared();
        let is_late = |seat: &&Seat| seat.is_new && self.view.hand > 0 && !is_shared;
        let places = own().filter(is_late).map(|seat| (seat, self.place(seat)));
        let gone = self
            .view
            .seats
            .iter()
            .filter(|seat| seat.mine || self.view.is_host());
        let has_just_left = |seat: &&Seat| {
            let mut facts = self.view.last_step.iter();
            facts.any(|fact| matches!(fact, Fact::Left(who) if who.id == seat.id))
        };
        // What a tournament's leaver is owed is not known until it ends.
        let payments = gone
            .filter(|_| self.view.clock.is_none())
            .filter(has_just_left)
            .map(|seat| {
                let label = "Payment".to_owned();
                (
                    seat,
                    Offer {
                        label,
                        ..self.payment(seat)
                    },
                )
            });
        let is_break = self
            .view
            .clock_at(self.now)
            .is_some_and(|clock| clock.on_break);
        let add_ons = own()
            .filter(|_| is_break)
            .map(|seat| (seat, self.add_on(seat)));
        // Among several players, the button's straddle would stand here before every hand.
        let may_straddle = own().filter(|seat| {
            !(is_shared && seat.button) || seat.straddling || self.view.seated().count() == 3
        });
        let straddles = may_straddle.map(|seat| (seat, self.straddle(seat)));
        let offers = payments
            .chain(places)
            .chain(to_play)
            .chain(add_ons)
            .chain(straddles);
        offers.filter(|(_, offer)| offer.is_shown()).collect()
    }

    /// Whether the last hand's several pots deserve a button beside those. A newcomer has more use
    /// for the room.
    pub fn lists_pots(&self) -> bool {
        let has_newcomer = self.view.seated().any(|seat| seat.mine && seat.is_new);
        self.view.outcome.len() > 1 && (self.view.is_shared() || !has_newcomer)
    }

    fn add_on(&self, seat: &Seat) -> Offer {
        let rules = self.view.settings.tournament.as_ref();
        let body = rules.and_then(|rules| rules.add_on).map(|add_on| {
            let (chips, price) = (
                self.voice.stake(add_on.chips),
                self.voice.money(add_on.price),
            );
            format!("It is {chips} for {price}, once.")
        });
        let title = format!("{} adds on?", self.name(seat.id));
        self.command("Add on", Command::AddOn(seat.id)).confirmed(
            title,
            body.unwrap_or_default(),
            "Add on",
        )
    }

    /// Any number of chips or, in a tournament, one starting stack.
    pub fn rebuy(&self, seat: &Seat) -> Offer {
        let (settings, player, name) = (&self.view.settings, seat.id, self.name(seat.id));
        let label = if seat.stack == 0 { "Rebuy" } else { "Top up" };
        let price = settings
            .buy_in
            .map(|price| format!(", for {}", self.voice.money(price)));
        let stack = self.voice.stake(settings.stack);
        let mut body = format!("A starting stack is {stack}{}.", price.unwrap_or_default());
        if settings.tournament.is_some() {
            let offer = self.command(label, Command::Rebuy(player, settings.stack));
            return offer.confirmed(format!("{name} rebuys?"), body, "Rebuy");
        }
        if self.view.street.is_some() {
            body += " The chips come when this hand ends.";
        }
        let missing = settings.stack.saturating_sub(seat.stack + seat.queued);
        let suggestion = if missing > 0 { missing } else { settings.stack };
        let amount = AmountAsk::new(suggestion, self.voice.stakes(), move |chips| {
            Command::Rebuy(player, chips)
        });
        let query = Query::new(format!("Chips for {name}"), body, "Buy");
        self.offer(label, &amount.command(1), Ask::Amount(query, amount))
    }

    fn sit_in(&self, seat: &Seat) -> Offer {
        let label = seat.chair.map_or("Come back", |_| "Sit in");
        self.command(label, Command::SitIn(seat.id))
    }

    fn post(&self, seat: &Seat) -> Offer {
        self.command("Post to play", Command::Post(seat.id, true))
    }

    fn straddle(&self, seat: &Seat) -> Offer {
        let label = match seat.can_straddle {
            _ if seat.straddling => "No straddle".to_owned(),
            Some(cost) => format!("Straddle {}", self.voice.unit().compact(cost)),
            None => "Straddle".to_owned(),
        };
        self.command(label, Command::Straddle(seat.id, !seat.straddling))
    }

    fn chairs(&self, seat: &Seat) -> Offer {
        let chair = |chair: usize| {
            let sitter = self.view.seated().find(|other| other.chair == Some(chair));
            let sitter = sitter.map_or("free".to_owned(), |other| self.name(other.id));
            self.command(
                format!("{}: {sitter}", chair + 1),
                Command::Reseat(seat.id, chair),
            )
        };
        let question =
            "Which seat? They count clockwise, and taking a player's seat swaps the two.";
        self.choice("Change seat", question, (0..MAX_SEATS).map(chair).collect())
    }

    fn correction(&self, seat: &Seat) -> Offer {
        let player = seat.id;
        let amount = AmountAsk::new(seat.stack, self.voice.stakes(), move |chips| {
            Command::Correct(player, chips)
        });
        let query = Query::new(
            format!("Correct {}'s stack", self.name(player)),
            "For a miscount or a part cashed out. It is logged, and counts as bought or sold, not as won or lost.",
            "Set to",
        );
        let another = seat.stack.checked_sub(1).unwrap_or(1);
        self.offer(
            "Correct the stack",
            &amount.command(another),
            Ask::Amount(query, amount),
        )
    }

    fn gifts(&self, seat: &Seat) -> Offer {
        let gift = |receiver: &Seat| {
            let (from, to) = (seat.id, receiver.id);
            let mut amount = AmountAsk::new(0, self.voice.stakes(), move |chips| {
                Command::Transfer { from, to, chips }
            });
            amount.range = Some(1..=seat.stack);
            let query = Query::new(
                format!("{} to {}", self.name(from), self.name(to)),
                "It changes both results. A pot that went to the wrong player is put right in History.",
                "Give",
            );
            self.offer(
                self.name(to),
                &amount.command(1),
                Ask::Amount(query, amount),
            )
        };
        // The giver comes last, so that the reason for a closed offer is that of a real gift.
        let others = self.view.seats.iter().filter(|other| other.id != seat.id);
        self.choice(
            "Give chips",
            "Who gets the chips?",
            others.chain([seat]).map(gift).collect(),
        )
    }

    fn devices(&self, seat: &Seat) -> Offer {
        let device = |device: &Device| {
            let label = match device.mine {
                true => "This device".to_owned(),
                false => device.which.tell(self.voice),
            };
            self.command(label, Command::MoveSeat(seat.id, device.id))
        };
        let devices = self.view.devices.iter().map(device).collect();
        self.choice("Move to a device", "Which device plays this seat?", devices)
    }

    fn leave(&self, seat: &Seat) -> Offer {
        let body = match self.view.settings.tournament {
            _ if self.view.is_ended => self.owed(seat),
            Some(_) => "Their chips go out of play, and they take the lowest place still open. \
                        One who has played no hand owes no buy-in. To stop and share the prizes, \
                        the host makes a deal instead."
                .to_owned(),
            None => {
                let when = if seat.is_new || self.view.street.is_none() {
                    ""
                } else {
                    " That is before this hand."
                };
                format!(
                    "{}{when} They cash out, and can come back later.",
                    self.owed(seat)
                )
            }
        };
        let offer = self.command("Leave the table", Command::Leave(seat.id));
        offer
            .confirmed(format!("{} leaves?", self.name(seat.id)), body, "Leave")
            .grave()
    }
}
