//! Each player's result, summing to zero to the cent.

use super::{Payment, Settlement, Standing, payments};
use crate::game::{Account, Game};
use crate::{Night, Tournament};

/// Keeps the sum of every player's result within 64 bits.
const MAX_VALUE: i128 = 1 << 54;

impl Night {
    /// Who owes what, as of the last finished hand.
    pub fn settlement(&self) -> Settlement {
        let game = &self.game;
        let settings = &game.settings;
        let accounts = &game.accounts;
        let price = settings
            .buy_in
            .map(|price| i128::from(settings.coins(price)));
        let price = price.or(settings.in_money.then_some(settings.stack.into()));
        let worth = |chips: i128| price.map(|price| chips * price / i128::from(settings.stack));
        let entries: i128 = accounts.iter().map(entries_of).sum();
        let largest = accounts
            .iter()
            .map(|held| i128::from(net_chips(held).abs()))
            .max();
        let exposure = largest
            .unwrap_or(0)
            .max(entries * i128::from(settings.stack));
        let in_money = worth(exposure).is_some_and(|cents| cents < MAX_VALUE);
        let entry = price.filter(|_| in_money).unwrap_or(settings.stack.into());

        let prizes = settings
            .tournament
            .as_ref()
            .map(|rules| prizes(game, rules, entry * entries));
        let results: Vec<i64> = match &prizes {
            Some(prizes) => {
                let paid = accounts
                    .iter()
                    .map(|held| (entry * entries_of(held)) as i64);
                prizes
                    .iter()
                    .zip(paid)
                    .map(|(prize, paid)| prize - paid)
                    .collect()
            }
            None => {
                let exact = accounts
                    .iter()
                    .map(|held| i128::from(net_chips(held)) * entry);
                round(&exact.collect::<Vec<_>>(), settings.stack.into(), 0)
            }
        };
        let standing = |(index, account): (usize, &Account)| {
            Some(Standing {
                player: account.id,
                name: self.roster.name(account.id)?.clone(),
                bought: account.bought,
                stack: account.stack,
                place: game.place(account),
                prize: prizes.as_ref().map(|prizes| prizes[index]),
                result: results[index],
            })
        };
        let mut standings: Vec<_> = accounts.iter().enumerate().filter_map(standing).collect();
        standings.sort_by_key(|standing| {
            let is_no_show = game
                .account(standing.player)
                .is_some_and(Account::is_no_show);
            (
                is_no_show && game.is_tournament(),
                standing.place,
                -standing.result,
            )
        });
        let results: Vec<i64> = standings.iter().map(|standing| standing.result).collect();
        let payment = |(from, to, amount): (usize, usize, i64)| Payment {
            from: standings[from].name.clone(),
            to: standings[to].name.clone(),
            amount,
        };
        Settlement {
            in_money,
            currency: settings.currency.filter(|_| in_money),
            provisional: game.is_tournament()
                && game.field().any(|held| game.place(held).is_none()),
            payments: payments::fewest(&results)
                .into_iter()
                .map(payment)
                .collect(),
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

fn net_chips(account: &Account) -> i64 {
    account.stack as i64 - account.bought
}

/// Divides each of `exact` by `scale`, so that they sum to `total`. The largest remainders round up.
fn round(exact: &[i128], scale: i128, total: i128) -> Vec<i64> {
    let mut rounded: Vec<i128> = exact.iter().map(|value| value.div_euclid(scale)).collect();
    let mut order: Vec<usize> = (0..exact.len()).collect();
    order.sort_by_key(|&index| -exact[index].rem_euclid(scale));
    let short = total - rounded.iter().sum::<i128>();
    for &index in order.iter().take(usize::try_from(short).unwrap_or(0)) {
        rounded[index] += 1;
    }
    rounded.into_iter().map(|value| value as i64).collect()
}

/// Each account's part of `pool`. Players who tie share their places' prizes.
fn prizes(game: &Game, rules: &Tournament, pool: i128) -> Vec<i64> {
    let accounts = &game.accounts;
    let shares = rules.shares(game.field().count());
    let share = |place: usize| shares.get(place).map_or(0.0, |&share| f64::from(share));
    let still_in = accounts
        .iter()
        .filter(|held| held.out.is_none() && held.chair.is_some());
    let stacks: Vec<f64> = still_in
        .clone()
        .map(|held| held.stack.max(1) as f64)
        .collect();
    let chances = chip_model(&stacks, share);
    let weight = |account: &Account| {
        let percent = match still_in.clone().position(|held| held.id == account.id) {
            Some(index) => chances[index],
            None if account.is_no_show() => 0.0,
            None => {
                let first = game
                    .place(account)
                    .map_or(accounts.len(), |place| place - 1);
                let tied = game
                    .field()
                    .filter(|other| other.out == account.out)
                    .count();
                (first..first + tied).map(share).sum::<f64>() / tied as f64
            }
        };
        (percent * 1e12).round() as i128
    };
    let weights: Vec<i128> = accounts.iter().map(weight).collect();
    let exact: Vec<i128> = weights.iter().map(|weight| weight * pool).collect();
    round(&exact, weights.iter().sum::<i128>().max(1), pool)
}

/// Each stack's expected share, if the chance of finishing next-highest is its part of the chips.
fn chip_model(stacks: &[f64], share: impl Fn(usize) -> f64) -> Vec<f64> {
    let mut expected = vec![0.0; stacks.len()];
    // The chance that exactly this set of players takes the top places.
    let mut chance = vec![0.0; 1 << stacks.len()];
    chance[0] = 1.0;
    for placed in 0..chance.len() {
        let others = (0..stacks.len()).filter(|player| placed >> player & 1 == 0);
        let chips: f64 = others.clone().map(|player| stacks[player]).sum();
        for player in others {
            let next = chance[placed] * stacks[player] / chips;
            expected[player] += next * share(placed.count_ones() as usize);
            chance[placed | 1 << player] += next;
        }
    }
    expected
}
