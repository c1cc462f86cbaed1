//! After the betting: who wins each pot, and paying it.

use pokar_cards::{CardSet, HandRank, LowRank};

use crate::pots::share;
use crate::{Award, Chips, Contest, Half, Hand, Part, Phase, Player, Pot, Violation};

/// What the known cards say of a [`Contest`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Positions, in order.
    pub winners: Vec<usize>,
    /// The best high hand in the pot, which is theirs unless they win with a low.
    pub rank: HandRank,
}

impl Hand {
    /// What is awarded next: board by board, on each the last side pot first, and of each pot the
    /// high half before the low.
    pub fn part(&self) -> Option<&Part> {
        self.parts.last()
    }

    /// The chips and the players of the next [part](Self::part).
    pub fn contest(&self) -> Option<&Contest> {
        self.part().map(|part| &part.contest)
    }

    /// Who wins the next pot, if its board is whole and all its players have shown.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict_on(self.part()?)
    }

    /// The winners of the next pot, if the known cards settle it: those of the
    /// [verdict](Self::verdict) or, on a board that allows no low, those of the high half.
    pub fn evident_winners(&self) -> Option<Vec<usize>> {
        let board = &self.boards[self.contest()?.run];
        let has_no_low =
            || board.len() == 5 && !LowRank::is_possible(board.iter().copied().collect());
        let unopposed = || self.high_winners().filter(|_| has_no_low());
        self.verdict()
            .map(|verdict| verdict.winners)
            .or_else(unopposed)
    }

    /// Each contested pot that has been paid, with what the cards that are known now say of it.
    pub fn reviews(&self) -> impl Iterator<Item = (&Award, Option<Verdict>)> {
        self.contested()
            .map(|(part, award)| (award, self.verdict_on(part)))
    }

    fn verdict_on(&self, Part { contest, half }: &Part) -> Option<Verdict> {
        let board = Some(&self.boards[contest.run]).filter(|board| board.len() == 5)?;
        let (variant, board) = (self.terms.game.variant, board.iter().copied().collect());
        let ranks_of = |&position: &usize| {
            let hole: CardSet = self.players[position].tabled.iter().copied().collect();
            let low = (*half == Some(Half::Low)).then(|| variant.low(hole, board));
            (!hole.is_empty()).then(|| (variant.high(hole, board), low.flatten()))
        };
        let ranks: Vec<_> = (contest.eligible.iter().map(ranks_of)).collect::<Option<_>>()?;
        let rank = ranks.iter().map(|held| held.0).max()?;
        let best_low = ranks.iter().filter_map(|held| held.1).max();
        let best =
            (contest.eligible.iter().zip(&ranks)).filter(|&(_, &(high, low))| match best_low {
                Some(_) => low == best_low,
                None => high == rank,
            });
        Some(Verdict {
            winners: best.map(|(&position, _)| position).collect(),
            rank,
        })
    }

    /// If a low half is next, those who won the high half and have not mucked since. With no low,
    /// it is theirs too.
    pub fn high_winners(&self) -> Option<Vec<usize>> {
        let high = self.high_beside(self.part()?)?;
        let live: Vec<usize> = high
            .winners()
            .filter(|&p| !self.players[p].folded)
            .collect();
        (!live.is_empty()).then_some(live)
    }

    /// The award of the high half that goes with this low half.
    fn high_beside(&self, low: &Part) -> Option<&Award> {
        let (pot, run) = (low.contest.pot, low.contest.run);
        let is_high = |(part, award): &(&Part, &Award)| {
            (part.half, award.pot, award.run) == (Some(Half::High), pot, run)
        };
        let (_, award) = self.paid().find(is_high)?;
        (low.half == Some(Half::Low)).then_some(award)
    }

    /// Pays the next pot to `winners`. Odd chips go one each, clockwise from the button.
    pub fn award(&mut self, winners: &[usize]) -> Result<(), Violation> {
        self.require_showdown()?;
        let contest = self.contest().ok_or(Violation::HandOver)?;
        let winners = contest.judge(winners, |winner| self.live_player(winner).map(drop))?;
        if let Some(part) = self.parts.pop() {
            self.pay(part, &winners);
        }
        self.pay_uncontested();
        Ok(())
    }

    /// Each part that has been paid, as it stood then, and its award.
    pub fn paid(&self) -> impl Iterator<Item = (&Part, &Award)> {
        self.paid.iter().zip(&self.awards)
    }

    /// Those of them that more than one player could have won.
    pub fn contested(&self) -> impl Iterator<Item = (&Part, &Award)> {
        self.paid().filter(|(_, award)| award.contested)
    }

    /// The same, without their halves.
    pub fn decided(&self) -> impl Iterator<Item = (&Contest, &Award)> {
        self.contested().map(|(part, award)| (&part.contest, award))
    }

    /// Takes back the award at `index` among those [decided](Self::decided), and pays that pot to
    /// `winners`.
    pub fn reaward(&mut self, index: usize, winners: &[usize]) -> Result<(), Violation> {
        let mut contested = (0..self.awards.len()).filter(|&at| self.awards[at].contested);
        let index = contested.nth(index).ok_or(Violation::NoWinner)?;
        let mut winners = Some(self.paid[index].contest.judge(winners, |_| Ok(()))?);
        // A low half's odd chips depend on who won the high, so the later parts are paid again too.
        let (parts, awards) = (self.paid.split_off(index), self.awards.split_off(index));
        for &(loser, chips) in awards.iter().flat_map(|award| &award.shares) {
            self.players[loser].stack -= chips;
        }
        for (part, award) in parts.into_iter().zip(awards) {
            let winners = winners.take().unwrap_or_else(|| award.winners().collect());
            self.pay(part, &winners);
        }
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
        let is_tabled = !self.live_player(player)?.tabled.is_empty();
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
        for part in &mut self.parts {
            part.contest.eligible.retain(|&position| position != player);
        }
        self.pay_uncontested();
    }

    pub(crate) fn begin_showdown(&mut self) {
        self.phase = Phase::Showdown;
        self.parts = self.list_parts(self.layer_pots().iter().enumerate());
        self.pay_uncontested();
    }

    pub(crate) fn can_cut_again(&self) -> bool {
        self.phase == Phase::Showdown && self.contested().next().is_none()
    }

    /// Cuts the open pots into parts anew, for the boards and the smallest chip as they now are.
    pub(crate) fn cut_again(&mut self) {
        // A muck may have changed who is in a pot, so the pots are not cut afresh.
        let mut open: Vec<usize> = self.parts.iter().map(|part| part.contest.pot).collect();
        open.sort_unstable();
        open.dedup();
        self.parts = self.list_parts(open.into_iter().zip(&self.pots()));
    }

    /// Every part of these numbered pots, in the reverse of the order in which they are awarded. A
    /// pot that only one player can win is not cut.
    pub(crate) fn list_parts<'a>(
        &self,
        pots: impl Iterator<Item = (usize, &'a Pot)> + Clone,
    ) -> Vec<Part> {
        let mut parts = Vec::new();
        for run in (0..self.boards.len()).rev() {
            for (index, pot) in pots.clone() {
                let is_contested = pot.eligible.len() > 1;
                let runs = if is_contested { self.boards.len() } else { 1 };
                let halves: &[_] = match is_contested && self.terms.game.variant.has_low() {
                    true => &[Some(Half::High), Some(Half::Low)],
                    false => &[None],
                };
                for (place, &half) in halves.iter().enumerate().rev().filter(|_| run < runs) {
                    let on_board = share(pot.amount, runs, run, self.chip);
                    let contest = Contest {
                        pot: index,
                        run,
                        amount: share(on_board, halves.len(), place, self.chip),
                        eligible: pot.eligible.clone(),
                    };
                    parts.extend((contest.amount > 0).then_some(Part { contest, half }));
                }
            }
        }
        parts
    }

    pub(crate) fn live_player(&self, position: usize) -> Result<&Player, Violation> {
        match self.players.get(position) {
            None => Err(Violation::NoSuchPlayer(position)),
            Some(_) if self.phase == Phase::Over => Err(Violation::HandOver),
            Some(player) if player.folded => Err(Violation::Folded(position)),
            Some(player) => Ok(player),
        }
    }

    pub(crate) fn require_showdown(&self) -> Result<(), Violation> {
        match self.phase {
            Phase::Betting(to_act) => Err(Violation::StillBetting { to_act }),
            Phase::Showdown => Ok(()),
            Phase::Over => Err(Violation::HandOver),
        }
    }

    fn pay_uncontested(&mut self) {
        let is_uncontested = |part: &Part| part.contest.eligible.len() == 1;
        while let Some(index) = self.parts.iter().rposition(is_uncontested) {
            let part = self.parts.remove(index);
            let winner = part.contest.eligible[0];
            self.pay(part, &[winner]);
        }
        if self.parts.is_empty() {
            self.phase = Phase::Over;
        }
    }

    fn pay(&mut self, part: Part, winners: &[usize]) {
        let contest = &part.contest;
        // Those who share both halves split the whole as evenly as they can (TDA rule 20).
        let high = self.high_beside(&part);
        let high = high.filter(|high| high.winners().eq(winners.iter().copied()));
        let earlier: Chips = high
            .iter()
            .flat_map(|high| &high.shares)
            .map(|share| share.1)
            .sum();
        let of = |amount, index| share(amount, winners.len(), index, self.chip);
        let amounts = (0..).map(|index| of(earlier + contest.amount, index) - of(earlier, index));
        let shares: Vec<_> = winners.iter().copied().zip(amounts).collect();
        for &(winner, chips) in &shares {
            self.players[winner].stack += chips;
        }
        self.awards.push(Award {
            pot: contest.pot,
            run: contest.run,
            contested: contest.eligible.len() > 1,
            shares,
        });
        self.paid.push(part);
    }
}
