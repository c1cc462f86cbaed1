//! The payments that settle a night: the fewest, or all through one banker.

/// Above this many open results, the search for groups that cancel out would be slow.
const MAX_EXACT: usize = 20;

/// The payments still to make after those `paid`. Making one of the fewest leaves the others as
/// they were, so that a list can be ticked off.
pub(super) fn remaining(
    mut owed: Vec<i64>,
    paid: &[(usize, usize, i64)],
) -> Vec<(usize, usize, i64)> {
    let mut plan = fewest(&owed);
    for payment @ &(payer, payee, amount) in paid {
        owed[payer] += amount;
        owed[payee] -= amount;
        match plan.iter().position(|planned| planned == payment) {
            Some(index) => drop(plan.remove(index)),
            None => plan = fewest(&owed),
        }
    }
    plan
}

/// Those who owe pay the banker, who then pays those who are owed.
pub(super) fn through(banker: usize, owed: &[i64]) -> Vec<(usize, usize, i64)> {
    let others = || {
        owed.iter()
            .enumerate()
            .filter(|&(player, _)| player != banker)
    };
    let debts = others()
        .filter(|&(_, &sum)| sum < 0)
        .map(|(player, sum)| (player, banker, -sum));
    let credits = others()
        .filter(|&(_, &sum)| sum > 0)
        .map(|(player, &sum)| (banker, player, sum));
    debts.chain(credits).collect()
}

/// Payments as (payer, payee, amount), by index into `results`, which sum to zero.
///
/// A group of `n` players whose results cancel needs `n - 1` payments, so the fewest payments come
/// from the most groups.
fn fewest(results: &[i64]) -> Vec<(usize, usize, i64)> {
    let mut open: Vec<usize> = (0..results.len()).filter(|&i| results[i] != 0).collect();
    let mut payments = Vec::new();
    // Two results that cancel are a group in some best answer.
    while let Some(pair) = cancelling_pair(&open, results) {
        open.retain(|index| !pair.contains(index));
        settle_group(&pair, results, &mut payments);
    }
    let groups = if open.len() <= MAX_EXACT {
        most_groups(&open, results)
    } else {
        vec![open]
    };
    for group in groups {
        settle_group(&group, results, &mut payments);
    }
    payments
}

fn cancelling_pair(open: &[usize], results: &[i64]) -> Option<[usize; 2]> {
    open.iter().find_map(|&first| {
        let second = open
            .iter()
            .find(|&&other| results[other] == -results[first])?;
        Some([first, *second])
    })
}

fn most_groups(open: &[usize], results: &[i64]) -> Vec<Vec<usize>> {
    let members = |set: usize| (0..open.len()).filter(move |bit| set >> bit & 1 == 1);
    let mut sums = vec![0i64; 1 << open.len()];
    let mut groups = vec![0u8; 1 << open.len()];
    for set in 1..sums.len() {
        sums[set] = sums[set & (set - 1)] + results[open[set.trailing_zeros() as usize]];
        let best = members(set)
            .map(|bit| groups[set ^ 1 << bit])
            .max()
            .unwrap_or(0);
        groups[set] = best + u8::from(sums[set] == 0);
    }
    let mut found = Vec::new();
    let mut group = Vec::new();
    let mut set = sums.len() - 1;
    while let Some(bit) = members(set).max_by_key(|bit| groups[set ^ 1 << bit]) {
        group.push(open[bit]);
        set ^= 1 << bit;
        if sums[set] == 0 {
            found.push(std::mem::take(&mut group));
        }
    }
    found
}

/// The biggest loser pays the biggest winner, until nothing is owed.
fn settle_group(group: &[usize], results: &[i64], payments: &mut Vec<(usize, usize, i64)>) {
    let mut owed: Vec<(i64, usize)> = group.iter().map(|&index| (results[index], index)).collect();
    loop {
        owed.sort_unstable();
        let [(debt, payer), .., (credit, payee)] = &mut owed[..] else {
            return;
        };
        let amount = (-*debt).min(*credit);
        if amount <= 0 {
            return;
        }
        payments.push((*payer, *payee, amount));
        *debt += amount;
        *credit -= amount;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every way of passing the first open result on to one of the opposite sign.
    fn least_by_search(owed: &mut [i64]) -> usize {
        let Some((&mut first, rest)) = owed.split_first_mut() else {
            return 0;
        };
        if first == 0 {
            return least_by_search(rest);
        }
        let mut least = usize::MAX;
        for other in 0..rest.len() {
            if rest[other] * first < 0 {
                rest[other] += first;
                least = least.min(1 + least_by_search(rest));
                rest[other] -= first;
            }
        }
        least
    }

    #[test]
    fn payments_settle_everyone_and_are_as_few_as_a_search_finds() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut results: Vec<i64> = (0..random.usize(1..9))
                .map(|_| random.i64(-9..10))
                .collect();
            results.push(-results.iter().sum::<i64>());
            let payments = fewest(&results);
            assert_eq!(
                payments.len(),
                least_by_search(&mut results.clone()),
                "seed {seed}"
            );
            for (payer, payee, amount) in payments {
                assert!(results[payer] < 0 && results[payee] > 0, "seed {seed}");
                results[payer] += amount;
                results[payee] -= amount;
            }
            assert!(results.iter().all(|&left| left == 0), "seed {seed}");
        }
    }
}
