//! The offers about the night's money: payments, past pots, and its end.

use std::sync::Arc;

use pokar_table::{Chop, Command, PastPot, Payment, PlayerId, Seat, Standing, WhichPot, Wording};

use super::{AmountAsk, Ask, Form, FormAmount, Offer, Offers, Query, WinnersAsk};
use crate::words;

/// How many hands the button for the last ones calls.
const LAST_HANDS: u32 = 3;

impl Offers<'_> {
    /// Ticks one of a settlement's payments off or, if it `is_paid`, takes that back.
    pub fn tick(&self, payment: &Payment, is_paid: bool) -> Offer {
        let (from, to, amount) = (payment.payer, payment.payee, payment.amount.unsigned_abs());
        if !is_paid {
            return self.command("Paid", Command::Paid { from, to, amount });
        }
        let body = format!(
            "{} then owes {} {} more.",
            self.name(from),
            self.name(to),
            self.voice.owed(amount)
        );
        self.command("Not paid", Command::Unpaid { from, to, amount })
            .confirmed("It was not paid?", body, "Take it back")
    }

    /// Records money between this player and another. It goes the way that this one's balance does.
    pub fn payment(&self, seat: &Seat) -> Offer {
        let standings = self.view.standings();
        let balance = balance_of(&standings, seat.id);
        let settings = &self.view.settings;
        let price = settings.buy_in.map(|price| settings.coins(price));
        let price = price.or(settings.in_money.then_some(settings.stack));
        // One who is even is most likely handing over a buy-in.
        let suggestion = Some(balance.unsigned_abs())
            .filter(|&sum| sum > 0)
            .or(price)
            .unwrap_or(0);
        let with = |other: &Standing| {
            let (from, to) = if balance > 0 {
                (other.player, seat.id)
            } else {
                (seat.id, other.player)
            };
            let paid = move |amount| Command::Paid { from, to, amount };
            let title = format!("{} has paid {}", self.name(from), self.name(to));
            let query = Query::new(
                title,
                "It comes off what is owed, and changes no result.",
                "Paid",
            );
            let amount = AmountAsk::new(suggestion, self.voice.results(), paid);
            self.offer(
                self.name(other.player),
                &paid(1),
                Ask::Amount(query, amount),
            )
        };
        // The player comes last, so that the reason for a closed offer is that of a real payment.
        let (own, others): (Vec<_>, Vec<_>) =
            standings.iter().partition(|one| one.player == seat.id);
        let who = if balance > 0 {
            "Who has paid?"
        } else {
            "Who was paid?"
        };
        let question = format!("{} {who}", self.balance(seat, balance));
        let options = others.into_iter().chain(own).map(with).collect();
        let offer = self.choice("Record a payment", question, options);
        offer.moot_if(price.is_none())
    }

    /// What a player is owed or owes, in a sentence.
    pub(super) fn owed(&self, seat: &Seat) -> String {
        self.balance(seat, balance_of(&self.view.standings(), seat.id))
    }

    fn balance(&self, seat: &Seat, balance: i64) -> String {
        let (name, sum) = (self.name(seat.id), self.voice.owed(balance.unsigned_abs()));
        match balance {
            ..0 => format!("{name} owes {sum}."),
            0 => format!("{name} is even."),
            1.. => format!("{name} is owed {sum}."),
        }
    }

    /// Chooses between the fewest payments and a banker.
    pub fn banker(&self) -> Offer {
        let banker = |seat: &Seat| self.command(self.name(seat.id), Command::Banker(Some(seat.id)));
        let fewest = self.command("Fewest payments", Command::Banker(None));
        let options = self.view.seats.iter().map(banker).chain([fewest]).collect();
        let label = self
            .view
            .banker()
            .map_or("Use a banker", |_| "Change the banker");
        self.choice(
            label,
            "Those who lost pay the banker, who pays those who won.",
            options,
        )
    }

    /// Calls the last hands, or takes the call back.
    pub fn last_hands(&self) -> Offer {
        match self.view.last_hand {
            Some(_) => self.command("Play on", Command::LastHands(None)),
            None => self.command(
                format!("Last {LAST_HANDS} hands"),
                Command::LastHands(Some(LAST_HANDS)),
            ),
        }
    }

    /// The two ways to bring the night to a close.
    pub fn winding_up(&self) -> Offer {
        let question = "Everyone sees a call of the last hands. The night is ended between hands, and its results are then final.";
        self.choice("Wind up", question, vec![self.last_hands(), self.end()])
    }

    /// Ends the night. In a tournament that is not over, it asks how the prizes are shared.
    pub fn end(&self) -> Offer {
        const FINAL: &str = "No hand can follow, and the results can no longer change. Payments can still be ticked off.";
        let by_model = self.view.chop(&Chop::ChipModel);
        if by_model.len() < 2 {
            let offer = self.command("End the night", Command::End(Chop::ChipModel));
            return offer.confirmed("End the night?", FINAL, "End it").grave();
        }
        let deal = |label: &str, chop: Chop| {
            let share = |(player, prize)| {
                format!("{} gets {}.\n", self.name(player), self.voice.owed(prize))
            };
            let shares: String = self.view.chop(&chop).into_iter().map(share).collect();
            self.command(label, Command::End(chop)).confirmed(
                format!("{label}?"),
                shares + FINAL,
                "End it",
            )
        };
        let options = vec![
            deal("By the chip model", Chop::ChipModel),
            deal("By chips", Chop::Chips),
            self.agreed(&by_model),
        ];
        let question = "How do those still in share the prizes? The chip model goes by the chance of \
                        each place. By chips, each gets the lowest open prize and the rest goes by the stacks.";
        self.choice("Make a deal", question, options).grave()
    }

    /// The last player gets what the others leave, so that the amounts always add up.
    fn agreed(&self, shares: &[(PlayerId, u64)]) -> Offer {
        let (named, last) = (
            shares[..shares.len() - 1].to_vec(),
            shares[shares.len() - 1].0,
        );
        let amount = |&(player, suggestion): &(PlayerId, u64)| FormAmount {
            label: self.name(player),
            suggestion,
            usual: Vec::new(),
        };
        let open = self.voice.owed(shares.iter().map(|share| share.1).sum());
        let body = format!(
            "{} gets the rest of {open}. This ends the night.",
            self.name(last)
        );
        let trial = Command::End(Chop::Agreed(named.clone()));
        let form = Form {
            name: None,
            heading: "",
            options: Vec::new(),
            picked: 0,
            amounts: named.iter().map(amount).collect(),
            unit: self.voice.results(),
            command: Arc::new(move |_, _, amounts| {
                let players = named.iter().map(|share| share.0);
                Some(Command::End(Chop::Agreed(
                    players.zip(amounts.iter().copied()).collect(),
                )))
            }),
        };
        self.offer(
            "Agreed amounts",
            &trial,
            Ask::Form(Query::new("Agreed amounts", body, "End it"), form),
        )
    }

    /// Gives a finished hand's pot to its real winner, if it had a showdown.
    pub fn reaward(&self, hand: u64) -> Option<Offer> {
        let pots = self.view.past_pots(hand);
        let (main, others) = pots.split_first()?;
        let mut options = self.other_winners(hand, main);
        options.extend(others.iter().map(|pot| {
            let label = words::sentence(&pot.which.to_string());
            self.choice(
                &label,
                self.who_won(hand, pot),
                self.other_winners(hand, pot),
            )
        }));
        Some(self.choice("Change the winner", self.who_won(hand, main), options))
    }

    fn who_won(&self, hand: u64, pot: &PastPot) -> String {
        let (which, amount) = (pot.which, self.voice.chips(pot.amount));
        format!(
            "Who really won {which} ({amount}) of hand {hand}? The stacks, the history and the statistics follow."
        )
    }

    fn other_winners(&self, hand: u64, past: &PastPot) -> Vec<Offer> {
        let WhichPot {
            side, run, half, ..
        } = past.which;
        let command = move |winners| Command::Reaward {
            hand,
            pot: side.unwrap_or(0),
            run,
            half,
            winners,
        };
        let others = past
            .eligible
            .iter()
            .filter(|&&player| past.winners != [player]);
        let mut options: Vec<Offer> = others
            .map(|&player| self.command(self.name(player), command(vec![player])))
            .collect();
        let ask = WinnersAsk {
            title: format!("Who won {}?", past.which),
            amount: past.amount,
            eligible: past.eligible.clone(),
            command: Arc::new(command),
        };
        // The split between all may be how it went, or in a pot of a chip or two come to the same.
        let split = Some(command(past.eligible.clone())).filter(|all| self.allows(all));
        let split = split.unwrap_or_else(|| command(past.eligible[1..].to_vec()));
        options.push(self.offer("Split", &split, Ask::Winners(ask)));
        options
    }
}

fn balance_of(standings: &[Standing], player: PlayerId) -> i64 {
    let standing = standings.iter().find(|standing| standing.player == player);
    standing.map_or(0, |standing| standing.balance)
}
