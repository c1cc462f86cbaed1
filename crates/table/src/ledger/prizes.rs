//! A tournament's prizes and bounties.

use super::settle::round;
use crate::game::{Account, Game};
use crate::refusal::require;
use crate::{Chop, PlayerId, Refusal, Tournament, Wording};

impl Game {
    /// Each account's prize: as it was fixed at the end, or else by the chip model.
    pub(super) fn prizes(&self) -> Option<Vec<i64>> {
        let rules = self.settings.tournament.as_ref()?;
        let Some(fixed) = &self.books.closed else {
            return Some(by_chip_model(self, rules, self.prices().pool));
        };
        let prize = |account: &Account| {
            let own = fixed.iter().filter(|prize| prize.0 == account.id);
            own.map(|prize| prize.1 as i64).sum()
        };
        Some(self.accounts.iter().map(prize).collect())
    }

    /// What each paid place gets, the winner's first.
    pub(crate) fn ladder(&self) -> Vec<i64> {
        let (rules, pool) = (self.settings.tournament.iter(), self.prices().pool);
        let shares = rules.flat_map(|rules| rules.shares(self.field().count()));
        let exact: Vec<i128> = shares
            .clone()
            .map(|&share| i128::from(share) * pool)
            .collect();
        round(
            &exact,
            shares.map(|&share| i128::from(share)).sum::<i128>().max(1),
            pool,
        )
    }

    /// Every entrant's prize, if the tournament ended now and its survivors shared so.
    pub(crate) fn chop(
        &self,
        chop: &Chop,
        words: &dyn Wording,
    ) -> Result<Vec<(PlayerId, u64)>, Refusal> {
        let prizes = self.accounts.iter().zip(self.prizes().unwrap_or_default());
        let entrants = prizes.filter(|(account, _)| !account.is_no_show());
        let mut prizes: Vec<_> = entrants
            .map(|(account, prize)| (account.id, prize as u64))
            .collect();
        let left: Vec<&Account> = self.survivors().collect();
        let place = |player| left.iter().position(|held| held.id == player);
        let theirs = prizes.iter().filter(|prize| place(prize.0).is_some());
        let open: u64 = theirs.map(|prize| prize.1).sum();
        let shares = match chop {
            Chop::ChipModel => return Ok(prizes),
            Chop::Chips => self.by_chips(&left, open),
            Chop::Agreed(amounts) => as_agreed(&left, open, amounts, words)?,
        };
        for (player, prize) in &mut prizes {
            *prize = place(*player).map_or(*prize, |index| shares[index]);
        }
        Ok(prizes)
    }

    fn by_chips(&self, left: &[&Account], open: u64) -> Vec<u64> {
        let count = left.len().max(1);
        let lowest = self
            .ladder()
            .get(count - 1)
            .map_or(0, |&prize| prize as u64);
        let lowest = lowest.min(open / count as u64);
        let rest = i128::from(open - lowest * left.len() as u64);
        let stacks = left.iter().map(|held| i128::from(held.stack.max(1)));
        let exact: Vec<i128> = stacks.clone().map(|stack| stack * rest).collect();
        let shares = round(&exact, stacks.sum::<i128>().max(1), rest).into_iter();
        shares.map(|share| lowest + share as u64).collect()
    }

    /// What bounties bring each account. Of a shared one, the odd coins go to the first.
    pub(super) fn bounties(&self, each: i128) -> Vec<i64> {
        let won = |account: &Account| {
            let shares = self.books.bounties.iter().flat_map(|bounty| {
                let (sum, ways) = (each * i128::from(bounty.count), bounty.to.len() as i128);
                let own = (0..)
                    .zip(&bounty.to)
                    .filter(|&(_, &winner)| winner == account.id);
                own.map(move |(index, _)| sum / ways + i128::from(index < sum % ways))
            });
            let kept = if account.is_no_show() {
                0
            } else {
                self.bounties_on(account)
            };
            (shares.sum::<i128>() + each * i128::from(kept)) as i64
        };
        self.accounts.iter().map(won).collect()
    }
}

fn as_agreed(
    left: &[&Account],
    open: u64,
    amounts: &[(PlayerId, u64)],
    words: &dyn Wording,
) -> Result<Vec<u64>, Refusal> {
    let amount = |held: &&Account| {
        amounts
            .iter()
            .find(|named| named.0 == held.id)
            .map(|named| named.1)
    };
    let named: Vec<Option<u64>> = left.iter().map(amount).collect();
    require!(
        named.iter().flatten().count() == amounts.len() && amounts.len() + 1 >= left.len(),
        "give one amount for each player who is still in, or for all but one"
    );
    let total = amounts
        .iter()
        .fold(0, |sum: u64, named| sum.saturating_add(named.1));
    require!(
        total == open || total < open && amounts.len() < left.len(),
        "the amounts add up to {}, and the open prizes to {}",
        words.owed(total),
        words.owed(open)
    );
    Ok(named
        .iter()
        .map(|amount| amount.unwrap_or(open - total))
        .collect())
}

/// Each account's part of `pool`. Players who tie share their places' prizes.
fn by_chip_model(game: &Game, rules: &Tournament, pool: i128) -> Vec<i64> {
    let accounts = &game.accounts;
    let shares = rules.shares(game.field().count());
    let share = |place: usize| shares.get(place).map_or(0.0, |&share| f64::from(share));
    let still_in = game.survivors();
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
