//! Each player's result, summing to zero to the cent, and what is still owed.

use super::{Payment, Settlement, Standing, payments};
use crate::game::{Account, Game};
use crate::roster::Roster;
use crate::{Night, PlayerId};

/// Keeps the sum of every player's result within 64 bits.
const MAX_VALUE: i128 = 1 << 54;

/// What things cost, in the unit of the results.
pub(crate) struct Prices {
    in_money: bool,
    /// A starting stack, with its bounty.
    entry: i128,
    add_on: i128,
    bounty: i128,
    /// All of a tournament's prizes.
    pub(crate) pool: i128,
}

impl Night {
    /// Who owes what, as of the last finished hand.
    pub fn settlement(&self) -> Settlement {
        self.game.settlement(&self.roster)
    }
}

impl Game {
    pub(crate) fn prices(&self) -> Prices {
        let settings = &self.settings;
        let (stack, coins) = (i128::from(settings.stack), |price| {
            i128::from(settings.coins(price))
        });
        let price = settings
            .buy_in
            .map(coins)
            .or(settings.in_money.then_some(stack));
        let [entries, add_ons] =
            [entries_of, add_ons_of].map(|count| self.accounts.iter().map(count).sum::<i128>());
        let largest = self.accounts.iter().map(|held| net_chips(held).abs()).max();
        let exposure = largest.unwrap_or(0).max(entries * stack);
        let price = price.filter(|price| exposure * price / stack < MAX_VALUE);
        let rules = settings.tournament.as_ref();
        let add_on = rules.and_then(|rules| rules.add_on);
        let add_on = add_on.map_or(0, |offer| {
            price.map_or(offer.chips.into(), |_| coins(offer.price))
        });
        let bounty = price
            .and(rules)
            .and_then(|rules| rules.bounty)
            .map_or(0, coins);
        let entry = price.unwrap_or(stack);
        Prices {
            in_money: price.is_some(),
            entry,
            add_on,
            bounty,
            pool: rules.map_or(0, |_| (entry - bounty) * entries + add_on * add_ons),
        }
    }

    /// Every player's night, the best result first.
    pub(crate) fn standings(&self, roster: &Roster) -> Vec<Standing> {
        let (prices, prizes) = (self.prices(), self.prizes());
        let bounties = self.bounties(prices.bounty);
        let results: Vec<i64> = match &prizes {
            Some(prizes) => {
                let cost =
                    |held| prices.entry * entries_of(held) + prices.add_on * add_ons_of(held);
                let accounts = self.accounts.iter().enumerate();
                accounts
                    .map(|(index, held)| prizes[index] + bounties[index] - cost(held) as i64)
                    .collect()
            }
            None => {
                let exact = self
                    .accounts
                    .iter()
                    .map(|held| net_chips(held) * prices.entry);
                round(&exact.collect::<Vec<_>>(), self.settings.stack.into(), 0)
            }
        };
        let standing = |(index, account): (usize, &Account)| {
            let side = |player| i64::from(player == account.id);
            let paid = self
                .books
                .paid
                .iter()
                .map(|paid| (side(paid.from) - side(paid.to)) * paid.amount as i64);
            Some(Standing {
                player: account.id,
                name: roster.name(account.id)?.clone(),
                bought: account.bought,
                stack: account.stack,
                place: self.place(account),
                prize: prizes.as_ref().map(|prizes| prizes[index]),
                result: results[index],
                bounties: (prices.bounty > 0).then_some(bounties[index]),
                balance: results[index] + paid.sum::<i64>(),
            })
        };
        let mut standings: Vec<_> = self
            .accounts
            .iter()
            .enumerate()
            .filter_map(standing)
            .collect();
        standings.sort_by_key(|standing| {
            let is_no_show = self
                .account(standing.player)
                .is_some_and(Account::is_no_show);
            (
                is_no_show && self.is_tournament(),
                standing.place,
                -standing.result,
            )
        });
        standings
    }

    pub(crate) fn settlement(&self, roster: &Roster) -> Settlement {
        let standings = self.standings(roster);
        let index = |player: PlayerId| {
            standings
                .iter()
                .position(|standing| standing.player == player)
        };
        let paid = self.books.paid.iter();
        let paid =
            paid.filter_map(|paid| Some((index(paid.from)?, index(paid.to)?, paid.amount as i64)));
        let paid: Vec<_> = paid.collect();
        let banker = self.books.banker.and_then(index);
        let each = |figure: fn(&Standing) -> i64| standings.iter().map(figure).collect::<Vec<_>>();
        let owed = match banker {
            Some(banker) => payments::through(banker, &each(|standing| standing.balance)),
            None => payments::remaining(each(|standing| standing.result), &paid),
        };
        let payment = |(from, to, amount): (usize, usize, i64)| Payment {
            from: standings[from].name.clone(),
            to: standings[to].name.clone(),
            amount,
            payer: standings[from].player,
            payee: standings[to].player,
        };
        let in_money = self.prices().in_money;
        let is_open = |held| self.place(held).is_none();
        Settlement {
            in_money,
            currency: self.settings.currency.filter(|_| in_money),
            provisional: self.is_tournament() && !self.is_closed() && self.field().any(is_open),
            payments: owed.into_iter().map(payment).collect(),
            paid: paid.into_iter().map(payment).collect(),
            banker: banker.map(|banker| standings[banker].name.clone()),
            is_ended: self.is_closed(),
            standings,
        }
    }
}

/// The buy-ins that a player owes to a tournament's prizes.
fn entries_of(account: &Account) -> i128 {
    if account.is_no_show() {
        0
    } else {
        account.entries.into()
    }
}

fn add_ons_of(account: &Account) -> i128 {
    (account.has_add_on && !account.is_no_show()).into()
}

fn net_chips(account: &Account) -> i128 {
    (account.stack as i64 - account.bought).into()
}

/// Divides each of `exact` by `scale`, so that they sum to `total`. The largest remainders round up.
pub(super) fn round(exact: &[i128], scale: i128, total: i128) -> Vec<i64> {
    let mut rounded: Vec<i128> = exact.iter().map(|value| value.div_euclid(scale)).collect();
    let mut order: Vec<usize> = (0..exact.len()).collect();
    order.sort_by_key(|&index| -exact[index].rem_euclid(scale));
    let short = total - rounded.iter().sum::<i128>();
    for &index in order.iter().take(usize::try_from(short).unwrap_or(0)) {
        rounded[index] += 1;
    }
    rounded.into_iter().map(|value| value as i64).collect()
}
