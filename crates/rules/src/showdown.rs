//! After the betting: boards, shown cards, and the award of each pot.

use pokar_cards::{Card, CardSet, HandRank, evaluate};

use crate::pots::share;
use crate::{Award, Chips, Contest, Hand, MAX_RUNS, Phase, Player, Pot, Violation};

/// What the known cards say of a [`Contest`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Positions, in order.
    pub winners: Vec<usize>,
    /// The hand that they hold.
    pub rank: HandRank,
}

impl Hand {
    /// The pot to award next: run by run, and in each the last side pot first.
    pub fn contest(&self) -> Option<&Contest> {
        self.contests.last()
    }

    /// Who wins the next pot, if its board is whole and all its players have shown.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict_on(self.contest()?)
    }

    /// Each contested pot that has been paid, with what the cards that are known now say of it.
    pub fn reviews(&self) -> impl Iterator<Item = (&Award, Option<Verdict>)> {
        self.decided()
            .map(|(paid, award)| (award, self.verdict_on(paid)))
    }

    fn verdict_on(&self, contest: &Contest) -> Option<Verdict> {
        let board = Some(&self.boards[contest.run]).filter(|board| board.len() == 5)?;
        let rank_of = |position: usize| {
            let hole = self.players[position].shown?;
            Some(evaluate(board.iter().copied().chain(hole).collect()))
        };
        let ranks: Vec<HandRank> = contest
            .eligible
            .iter()
            .map(|&p| rank_of(p))
            .collect::<Option<_>>()?;
        let rank = *ranks.iter().max()?;
        let best = contest
            .eligible
            .iter()
            .zip(&ranks)
            .filter(|(_, held)| **held == rank);
        Some(Verdict {
            winners: best.map(|(&position, _)| position).collect(),
            rank,
        })
    }

    /// Pays the next pot to `winners`. Odd chips go one each, clockwise from the button.
    pub fn award(&mut self, winners: &[usize]) -> Result<(), Violation> {
        self.require_showdown()?;
        let contest = self.contest().ok_or(Violation::HandOver)?;
        let winners = contest.judge(winners, |winner| self.live_player(winner).map(drop))?;
        if let Some(contest) = self.contests.pop() {
            self.pay(&contest, &winners);
            self.decided
                .extend((contest.eligible.len() > 1).then_some(contest));
        }
        self.pay_uncontested();
        Ok(())
    }

    /// Each contested pot that has been paid, as it stood then, and its award.
    pub fn decided(&self) -> impl Iterator<Item = (&Contest, &Award)> {
        let contested = self.awards.iter().filter(|award| award.contested);
        self.decided.iter().zip(contested)
    }

    /// Takes back the award at `index` among those [decided](Self::decided), and pays that pot to
    /// `winners`.
    pub fn reaward(&mut self, index: usize, winners: &[usize]) -> Result<(), Violation> {
        let contest = self.decided.get(index).ok_or(Violation::NoWinner)?;
        let shares = self.split(contest, &contest.judge(winners, |_| Ok(()))?);
        let mut contested = self.awards.iter_mut().filter(|award| award.contested);
        let award = contested.nth(index).ok_or(Violation::NoWinner)?;
        for &(winner, chips) in &shares {
            self.players[winner].stack += chips;
        }
        for (loser, chips) in std::mem::replace(&mut award.shares, shares) {
            self.players[loser].stack -= chips;
        }
        Ok(())
    }

    /// Tables a player's hole cards, once the betting is over. Showing again corrects them.
    pub fn show(&mut self, player: usize, cards: [Card; 2]) -> Result<(), Violation> {
        self.live_player(player)?;
        self.require_showdown()?;
        let mut changed = self.players.clone();
        changed[player].shown = Some(cards);
        self.check_one_deck(&changed, &self.boards)?;
        self.players = changed;
        Ok(())
    }

    /// Gives up at the showdown without showing. A mucked hand is dead. As in a tournament, nobody
    /// may muck once a player is all-in.
    pub fn muck(&mut self, player: usize) -> Result<(), Violation> {
        self.live_player(player)?;
        self.require_showdown()?;
        if self.live().any(|p| self.players[p].all_in) {
            return Err(Violation::MuckWhenAllIn);
        }
        self.concede(player)
    }

    /// Mucks as in a cash game, where an all-in obliges nobody to show.
    pub fn concede(&mut self, player: usize) -> Result<(), Violation> {
        let is_tabled = self.live_player(player)?.shown.is_some();
        self.require_showdown()?;
        if is_tabled {
            return Err(Violation::MuckWhenTabled(player));
        }
        self.kill_hand(player);
        Ok(())
    }

    /// Takes a player out of the pots that wait for winners.
    pub(crate) fn kill_hand(&mut self, player: usize) {
        self.players[player].folded = true;
        for contest in &mut self.contests {
            contest.eligible.retain(|&position| position != player);
        }
        self.pay_uncontested();
    }

    /// How many board cards have been dealt, or can be with no more betting.
    pub fn board_due(&self) -> usize {
        if self.phase == Phase::Showdown {
            5
        } else {
            self.street.board_len()
        }
    }

    /// Records or corrects the whole board of one run. Cards dealt before the betting ended are
    /// common to all runs, and change in all of them.
    pub fn set_board(&mut self, run: usize, cards: &[Card]) -> Result<(), Violation> {
        if self.phase == Phase::Over {
            return Err(Violation::HandOver);
        }
        if run >= self.boards.len() {
            return Err(Violation::NoSuchRun {
                runs: self.boards.len(),
            });
        }
        if matches!(cards.len(), 1 | 2 | 6..) {
            return Err(Violation::BoardSize(cards.len()));
        }
        if cards.len() > self.board_due() {
            return Err(Violation::BoardTooEarly(self.street));
        }
        let common = self.street.board_len();
        let mut boards = self.boards.clone();
        for board in &mut boards {
            if cards.len() < common {
                board.clear();
            }
            board.splice(
                ..common.min(board.len()),
                cards.iter().take(common).copied(),
            );
        }
        boards[run] = cards.to_vec();
        self.check_one_deck(&self.players, &boards)?;
        self.boards = boards;
        Ok(())
    }

    /// Whether the players may still agree to run the rest of the board more than once.
    pub fn can_run_again(&self) -> bool {
        self.phase == Phase::Showdown
            && self.street.next().is_some()
            && !self.awards.iter().any(|award| award.contested)
    }

    /// Deals the rest of the board `runs` times, each for an equal part of every pot. Odd chips
    /// go to the first runs.
    pub fn run_it(&mut self, runs: usize) -> Result<(), Violation> {
        if !(1..=MAX_RUNS).contains(&runs) {
            return Err(Violation::RunCount);
        }
        if !self.can_run_again() {
            return Err(Violation::CannotRunAgain);
        }
        let common = self.boards[0]
            .iter()
            .take(self.street.board_len())
            .copied()
            .collect();
        self.boards.resize(runs, common);
        // A muck may have changed who is in a pot, so the pots are not cut afresh.
        let mut open: Vec<usize> = self.contests.iter().map(|contest| contest.pot).collect();
        open.sort_unstable();
        open.dedup();
        self.contests = list_contests(open.into_iter().zip(&self.pots()), runs, self.chip);
        Ok(())
    }

    pub(crate) fn begin_showdown(&mut self) {
        self.phase = Phase::Showdown;
        self.contests = list_contests(self.layer_pots().iter().enumerate(), 1, self.chip);
        self.pay_uncontested();
    }

    pub(crate) fn live_player(&self, position: usize) -> Result<&Player, Violation> {
        match self.players.get(position) {
            None => Err(Violation::NoSuchPlayer(position)),
            Some(_) if self.phase == Phase::Over => Err(Violation::HandOver),
            Some(player) if player.folded => Err(Violation::Folded(position)),
            Some(player) => Ok(player),
        }
    }

    fn require_showdown(&self) -> Result<(), Violation> {
        match self.phase {
            Phase::Betting(to_act) => Err(Violation::StillBetting { to_act }),
            Phase::Showdown => Ok(()),
            Phase::Over => Err(Violation::HandOver),
        }
    }

    fn pay_uncontested(&mut self) {
        while let Some(index) = self.contests.iter().rposition(|c| c.eligible.len() == 1) {
            let contest = self.contests.remove(index);
            self.pay(&contest, &contest.eligible);
        }
        if self.contests.is_empty() {
            self.phase = Phase::Over;
        }
    }

    fn split(&self, contest: &Contest, winners: &[usize]) -> Vec<(usize, Chips)> {
        let part = |index| share(contest.amount, winners.len(), index, self.chip);
        winners.iter().copied().zip((0..).map(part)).collect()
    }

    fn pay(&mut self, contest: &Contest, winners: &[usize]) {
        let shares = self.split(contest, winners);
        for &(winner, chips) in &shares {
            self.players[winner].stack += chips;
        }
        let contested = contest.eligible.len() > 1;
        self.awards.push(Award {
            pot: contest.pot,
            run: contest.run,
            contested,
            shares,
        });
    }

    fn check_one_deck(&self, players: &[Player], boards: &[Vec<Card>]) -> Result<(), Violation> {
        let common = self.street.board_len();
        let later_runs = boards[1..]
            .iter()
            .flat_map(|board| board.iter().skip(common));
        let holes = players
            .iter()
            .flat_map(|player| player.shown.iter().flatten());
        let mut seen = CardSet::default();
        match boards[0]
            .iter()
            .chain(later_runs)
            .chain(holes)
            .find(|&&card| !seen.insert(card))
        {
            Some(&card) => Err(Violation::DuplicateCard(card)),
            None => Ok(()),
        }
    }
}

/// Every run's part of these numbered pots, in the reverse of the order in which they are awarded.
pub(crate) fn list_contests<'a>(
    pots: impl Iterator<Item = (usize, &'a Pot)> + Clone,
    runs: usize,
    chip: Chips,
) -> Vec<Contest> {
    let parts = (0..runs).rev().flat_map(|run| {
        pots.clone().map(move |(index, pot)| Contest {
            pot: index,
            run,
            amount: share(pot.amount, runs, run, chip),
            eligible: pot.eligible.clone(),
        })
    });
    parts.filter(|contest| contest.amount > 0).collect()
}
