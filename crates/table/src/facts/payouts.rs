//! The facts of a hand's pots: which is meant, who won it, and with what.

use pokar_cards::{Card, CardSet};
use pokar_rules::{Award, Half, Part};

use super::{Fact, Facts, Payout, WhichPot};
use crate::game::Live;
use crate::roster::Roster;

impl Live {
    pub(crate) fn which_pot(&self, Part { contest, half, .. }: &Part) -> WhichPot {
        let (hand, pot) = (&self.hand, contest.pot);
        let has_sides = hand.pots().len() > 1 || hand.awards().iter().any(|award| award.pot > 0);
        let is_cut = contest.eligible.len() > 1 && hand.boards().len() > 1
            || hand
                .awards()
                .iter()
                .any(|award| award.pot == pot && award.run > 0);
        WhichPot {
            side: (has_sides || pot > 0).then_some(pot),
            run: is_cut.then_some(contest.run),
            half: *half,
            has_two_boards: is_cut && hand.terms().has_two_boards,
        }
    }

    /// Who won a pot, and with what if the cards are known.
    fn payout(&self, roster: &Roster, part: &Part, award: &Award) -> Payout {
        let shares = award.shares.iter();
        let shares = shares.map(|&(position, chips)| (roster.who(self.player(position)), chips));
        let mut payout = Payout::new(shares.collect(), self.which_pot(part));
        let hole = |position: usize| self.hand.players()[position].tabled().iter().copied();
        let holes: Vec<CardSet> = award
            .winners()
            .map(|winner| hole(winner).collect())
            .collect();
        let board = self
            .hand
            .boards()
            .get(award.run)
            .filter(|board| board.len() == 5);
        let Some((board, &first)) = board.zip(holes.first().filter(|hole| !hole.is_empty())) else {
            return payout;
        };
        let (variant, board) = (
            self.hand.terms().game.variant,
            board.iter().copied().collect(),
        );
        let played = |five: &dyn Fn(CardSet) -> CardSet| -> Vec<Vec<Card>> {
            let holes = holes.iter().filter(|_| variant.must_play().is_some());
            holes
                .map(|&hole| (five(hole) & hole).iter().rev().collect())
                .collect()
        };
        if part.half == Some(Half::Low) {
            payout.low = variant.low(first, board);
            payout.low_cards = played(&|hole| variant.low_cards(hole, board));
        } else {
            payout.hand = Some(variant.high(first, board));
            payout.high_cards = played(&|hole| variant.high_cards(hole, board));
        }
        payout
    }

    fn is_walk(&self) -> bool {
        self.is_over() && !self.derailed && self.hand.awards().is_empty()
    }

    /// The pots paid so far.
    pub(crate) fn outcome(&self, roster: &Roster) -> Facts {
        // With a dead small blind and no call, there is no pot.
        if let (true, Some(winner)) = (self.is_walk(), self.hand.live().next()) {
            return Facts(vec![Fact::TookBlindBack(roster.who(self.player(winner)))]);
        }
        let (true, Some(result)) = (self.derailed, &self.result) else {
            let won = |(part, award)| Fact::Won(self.payout(roster, part, award));
            return Facts::joining_halves(self.hand.paid().map(won));
        };
        let entrants = self.hand.setup().entrants.iter();
        let changes = self.players().zip(result.iter().zip(entrants));
        let gains = changes
            .filter(|(_, (end, entrant))| **end > entrant.stack)
            .map(|(id, (end, entrant))| Fact::Gained(roster.who(id), end - entrant.stack));
        Facts(gains.collect())
    }
}

impl Facts {
    /// These facts, with one payout for the two halves of a pot that had the same winners.
    pub(super) fn joining_halves(facts: impl Iterator<Item = Fact>) -> Self {
        let mut facts: Vec<Fact> = facts.collect();
        facts.dedup_by(|later, earlier| match (earlier, later) {
            (Fact::Won(high), Fact::Won(low)) => high.absorb(low),
            _ => false,
        });
        Self(facts)
    }
}

impl Payout {
    pub(super) fn new(shares: Vec<(super::Who, crate::Chips)>, pot: WhichPot) -> Self {
        Self {
            shares,
            pot,
            hand: None,
            low: None,
            high_cards: Vec::new(),
            low_cards: Vec::new(),
        }
    }

    /// Takes in the low half of its pot, if the same players won that, and says whether it did.
    fn absorb(&mut self, low: &Self) -> bool {
        let winners = |payout: &Self| Vec::from_iter(payout.shares.iter().map(|share| share.0.id));
        let is_whole = (self.pot.half, low.pot.half) == (Some(Half::High), Some(Half::Low))
            && (self.pot.side, self.pot.run) == (low.pot.side, low.pot.run)
            && winners(self) == winners(low);
        if is_whole {
            for (share, more) in self.shares.iter_mut().zip(&low.shares) {
                share.1 = share.1.saturating_add(more.1);
            }
            (self.pot.half, self.low, self.low_cards) = (None, low.low, low.low_cards.clone());
        }
        is_whole
    }
}
