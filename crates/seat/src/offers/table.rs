//! The offers for the table as a whole: the deal, the pots, undo, the clock and the devices.

use std::sync::Arc;

use pokar_rules::MAX_RUNS;
use pokar_table::{Awaited, Cents, Command, Device, Half, Move, PlayerId, Seat, Showdown};

use super::{Offer, Offers, Query, WinnersAsk};
use crate::{ViewExt, words};

impl Offers<'_> {
    /// All that could be done that is not [for one player](Self::for_player), open or not. Of the
    /// raises it has the least and the most, and of the splits, the one between everyone.
    pub fn for_table(&self) -> Vec<Offer> {
        let view = self.view;
        let mut offers = vec![self.deal(), self.undo(), self.misdeal(), self.newcomer()];
        if let Some(turn) = &view.turn {
            let raises = turn
                .raise
                .iter()
                .flat_map(|range| [*range.start(), *range.end()]);
            let moves = [Move::Fold, Move::Check, Move::Call].into_iter();
            let moves = moves.chain(raises.map(Move::RaiseTo));
            offers.extend(moves.map(|action| self.play(turn, action)));
        }
        if let Some(pot) = &view.showdown {
            let win = |&player| {
                self.command(
                    format!("{} wins", self.name(player)),
                    Command::Win(vec![player]),
                )
            };
            offers.extend(pot.eligible.iter().map(win));
            offers.push(self.command("Split", Command::Win(pot.eligible.clone())));
            offers.extend(view.live().map(|seat| self.muck(seat)));
            offers.extend((1..=MAX_RUNS).map(|runs| self.run_it(runs)));
        }
        offers.extend(self.picks().concat().into_iter().map(|pick| pick.offer));
        offers.push(self.bomb_pot());
        offers.extend(view.showdown.iter().filter_map(|pot| self.no_low(pot)));
        offers.extend(self.clock().into_iter().flatten());
        offers.extend(view.turn.iter().filter_map(|turn| self.check_around(turn)));
        offers.extend(view.showdown.iter().flat_map(|pot| self.sweeps(pot)));
        offers.extend(self.draws().into_iter().chain([
            self.last_hands(),
            self.banker(),
            self.end(),
        ]));
        offers.extend(self.reaward(view.hand));
        offers.extend(view.devices.iter().map(|device| self.removal(device)));
        offers
    }

    /// Starts the next hand. It asks first if the clock stands, or the last hand has been played.
    pub fn deal(&self) -> Offer {
        self.deal_by(format!("Deal hand {}", self.view.hand + 1), Command::Deal)
    }

    pub(super) fn deal_by(&self, label: String, command: Command) -> Offer {
        let is_pick = command != Command::Deal;
        let deal = self.command(&label, command);
        let clock = self.view.clock_at(self.now).filter(|_| deal.is_open());
        let (state, restart) = match clock {
            _ if self.view.awaited == Awaited::Closing => {
                return deal.confirmed(
                    "One more hand?",
                    "The last hand has been played.",
                    "Deal another",
                );
            }
            Some(clock) if clock.on_break => ("It is the break.", "End the break"),
            Some(clock) if clock.paused => ("The clock is paused.", "Restart the clock"),
            _ => return deal,
        };
        let on = self.command(restart, Command::DealOn);
        if is_pick {
            return deal.confirmed("Deal all the same?", state, "Deal");
        }
        if !on.is_open() {
            return deal.confirmed(
                "Deal all the same?",
                format!("{state} Only the host can change that."),
                "Deal",
            );
        }
        let options = vec![on, self.command("Just deal", Command::Deal)];
        self.choice(
            &label,
            format!("{state} {restart} with this hand?"),
            options,
        )
    }

    /// Takes back a step.
    pub fn undo(&self) -> Offer {
        let step = self
            .view
            .undo_step
            .as_ref()
            .map(|step| step.tell(self.voice));
        let offer = self.command("Undo", Command::Undo);
        offer.confirmed("Undo this step?", step.unwrap_or_default(), "Take it back")
    }

    /// Calls the hand off.
    pub fn misdeal(&self) -> Offer {
        let body = "Every chip goes back to its stack, and the hand is dealt again.";
        self.command("Misdeal", Command::Misdeal)
            .confirmed("Misdeal?", body, "Call it off")
    }

    /// Asks for the winners of the pot that waits.
    pub fn winners(&self, pot: &Showdown) -> WinnersAsk {
        WinnersAsk {
            title: format!("Who wins {}?", pot.which),
            amount: pot.amount,
            eligible: pot.eligible.clone(),
            command: Arc::new(Command::Win),
        }
    }

    /// The word that goes under a player's name, on the button that gives them this pot.
    pub fn win_caption(&self, pot: &Showdown) -> &'static str {
        match (pot.which.half, pot.which.has_two_boards.then_some(pot.run)) {
            (Some(Half::High), _) => "wins high",
            (Some(_), _) => "wins low",
            (None, Some(0)) => "wins first",
            (None, Some(_)) => "wins second",
            (None, None) => "wins",
        }
    }

    /// Where several pots wait, an open offer for each player who could be given them all.
    pub fn sweeps(&self, pot: &Showdown) -> Vec<Offer> {
        let several = pot.eligible.iter().filter(|_| self.view.pot() > pot.amount);
        let offers =
            several.map(|&player| self.command(self.name(player), Command::WinAll(player)));
        offers.filter(Offer::is_open).collect()
    }

    /// The same as one offer, for where there is no room for all.
    pub fn sweep_choice(&self, pot: &Showdown) -> Offer {
        let (label, question) = match pot.which.side {
            None if pot.which.half.is_some() => ("Scoop", "Who wins the whole pot?"),
            _ => ("All pots", "Who wins every pot?"),
        };
        self.choice(label, question, self.sweeps(pot))
    }

    /// Gives a hand up at the showdown.
    pub fn muck(&self, seat: &Seat) -> Offer {
        let title = format!("{} mucks?", self.name(seat.id));
        let offer = self.command("Muck", Command::Muck(seat.id));
        offer.confirmed(title, "A mucked hand cannot win.", "Muck the hand")
    }

    /// This device's vote on how often to run the board. A host who is not in the hand speaks for
    /// its first player, and then [for each of the rest](Self::run_it_for).
    pub fn run_it(&self, runs: usize) -> Offer {
        let is_in_hand = self.view.live().any(|seat| seat.mine);
        let first = self.view.live().next().map(|seat| seat.id);
        let player = first.filter(|_| !is_in_hand);
        self.command(
            words::sentence(words::times(runs)),
            Command::RunIt { runs, player },
        )
    }

    /// The button that opens the vote, and whether a rival's proposal waits for this device.
    pub fn run_it_label(&self) -> (String, bool) {
        let live = || self.view.live();
        let proposed =
            (live().filter(|seat| !seat.mine)).find_map(|seat| seat.runs.filter(|&runs| runs > 1));
        match proposed.filter(|_| live().any(|seat| seat.mine && seat.runs != proposed)) {
            Some(runs) => (format!("Run it {}?", words::times(runs)), true),
            None => ("Run it twice".to_owned(), false),
        }
    }

    /// The words above the vote.
    pub fn run_it_query(&self) -> Query {
        let body = "The rest of the board is dealt that many times, each for an equal share. \
                    Everyone in the hand must agree.";
        Query::new("Run it more than once?", body, "Agree")
    }

    /// The vote of a player on another device.
    pub fn run_it_for(&self, player: PlayerId, runs: usize) -> Offer {
        let label = format!("{} agrees to {}", self.name(player), words::times(runs));
        self.command(
            label,
            Command::RunIt {
                runs,
                player: Some(player),
            },
        )
    }

    /// In a tournament: a level down, pausing or going on, and a level up.
    pub fn clock(&self) -> Option<[Offer; 3]> {
        let reading = self.view.clock_at(self.now)?;
        let pause = if reading.paused { "Go on" } else { "Pause" };
        Some([
            self.command("Level down", Command::Level(reading.level - 1)),
            self.command(pause, Command::Pause(!reading.paused)),
            self.command("Level up", Command::Level(reading.level + 1)),
        ])
    }

    /// What the host can do with another device.
    pub fn for_device(&self, device: &Device) -> Offer {
        let options = vec![self.removal(device).grave(), self.hand_over(device)];
        self.choice(&device.which.tell(self.voice), "", options)
    }

    /// Shuts a device out.
    pub fn removal(&self, device: &Device) -> Offer {
        let title = format!("Remove {}?", device.which.tell(self.voice));
        let body =
            "It is shut out of this table. Its players stay, with their chips, on this device.";
        self.command("Remove", Command::RemoveDevice(device.id))
            .confirmed(title, body, "Remove it")
    }

    /// Sets the price of a starting stack. It asks first if hands have been played at another.
    pub fn buy_in(&self, price: Option<Cents>) -> Offer {
        let offer = self.command("Buy-in", Command::BuyIn(price));
        let Some(hands) = self.view.repriced_by(price) else {
            return offer;
        };
        let body = format!(
            "A night has one price, so this also changes what was won and lost in the {} so far. \
             To play for other stakes from here on, settle up and open a new table.",
            words::count(hands, "hand")
        );
        offer.confirmed("Reprice the whole night?", body, "Reprice it")
    }

    /// Whether this device may change the stakes and the house rules.
    pub fn may_configure(&self) -> bool {
        self.allows(&Command::Hints(!self.view.settings.hints))
    }
}
