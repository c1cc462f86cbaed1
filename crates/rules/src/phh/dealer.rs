//! Takes a record's actions to the engine.
//!
//! The engine judges the betting and awards the pots. It needs no cards, so what a record adds is
//! checked here: the deal, and that each street is dealt before its betting.

use pokar_cards::{Card, CardSet, Variant};
use pokar_plumbing::spelled;

use super::action::{Dealt, Step};
use super::amount::Unit;
use crate::{Action, Hand, MAX_RUNS, Phase, Violation};

#[derive(Clone, Default)]
struct Seat {
    dealt: usize,
    /// The hole cards that are known.
    known: Vec<Card>,
    /// Has had a turn at the showdown.
    showed: bool,
    /// Has turned every card face up. The record may know them even so.
    tabled: bool,
    /// Has made the check of [`Dealer::is_idle_check`].
    checked_idly: bool,
}

pub(super) struct Dealer {
    pub(super) hand: Hand,
    /// The rule that the last action broke, and was let off.
    pub(super) waived: Option<String>,
    is_lenient: bool,
    unit: Unit,
    seats: Vec<Seat>,
    /// The board of each run so far.
    boards: Vec<Vec<Dealt>>,
    seen: CardSet,
}

fn name(position: usize) -> String {
    format!("p{}", position + 1)
}

fn street_after(cards: usize) -> &'static str {
    match cards {
        0 => "flop",
        3 => "turn",
        _ => "river",
    }
}

impl Dealer {
    pub(super) fn new(hand: Hand, unit: Unit, is_lenient: bool) -> Self {
        Self {
            seats: vec![Seat::default(); hand.players().len()],
            boards: vec![Vec::new(); hand.boards().len()],
            hand,
            waived: None,
            is_lenient,
            unit,
            seen: CardSet::default(),
        }
    }

    fn variant(&self) -> Variant {
        self.hand.terms().game.variant
    }

    pub(super) fn explain(&self, violation: Violation) -> String {
        violation.explain(name, |chips| self.unit.amount(chips).to_string())
    }

    /// Refuses an action for breaking a rule or, if the reading is lenient, notes the rule.
    fn waive(&mut self, rule: Violation) -> Result<(), String> {
        if !self.is_lenient {
            return Err(self.explain(rule));
        }
        self.waived = Some(self.explain(rule));
        Ok(())
    }

    pub(super) fn apply(&mut self, step: Step) -> Result<(), String> {
        let each = self.variant().dealt();
        let undealt = self.seats.iter().position(|seat| seat.dealt < each);
        match (step, undealt) {
            (Step::Nothing, _) => Ok(()),
            (Step::DealHole(player, cards), _) => self.deal_hole(player, &cards),
            (_, Some(player)) => {
                let (player, count, unknown) = (name(player), spelled(each), "??".repeat(each));
                Err(format!(
                    "{player} is not yet dealt {count} cards: if they are unknown, write d dh {player} {unknown}"
                ))
            }
            (Step::DealBoard(cards), _) => self.deal_board(&cards),
            (Step::Fold(player), _) => self.bet(player, Action::Fold),
            (Step::RaiseTo(player, total), _) => {
                self.bet(player, Action::RaiseTo(self.unit.chips(total)?))
            }
            // A bomb pot's record has checks before the flop, for readers that know no such pot.
            (Step::CheckOrCall(_), _)
                if self.hand.terms().is_bomb_pot && self.boards[0].is_empty() =>
            {
                Ok(())
            }
            (Step::CheckOrCall(player), _) if self.is_idle_check(player) => {
                self.seats[player].checked_idly = true;
                Ok(())
            }
            (Step::CheckOrCall(player), _) => {
                let owes = self.hand.options().is_some_and(|options| options.call > 0);
                self.bet(player, if owes { Action::Call } else { Action::Check })
            }
            (Step::Muck(player), _) => self.muck(player),
            (Step::Show(player, cards), _) => self.show(player, cards),
        }
    }

    fn take_from_deck(&mut self, card: Card) -> Result<(), String> {
        if !self.variant().deck().contains(card) {
            return Err(self.explain(Violation::NotInDeck(card)));
        }
        if self.seen.insert(card) {
            return Ok(());
        }
        Err(
            match self
                .seats
                .iter()
                .position(|seat| seat.known.contains(&card))
            {
                Some(holder) => format!("a deck has one {card}, and {} holds it", name(holder)),
                None => format!("a deck has one {card}, and it is on the board"),
            },
        )
    }

    fn deal_hole(&mut self, player: usize, cards: &[Dealt]) -> Result<(), String> {
        let missing = || self.explain(Violation::NoSuchPlayer(player));
        let dealt = self.seats.get(player).ok_or_else(missing)?.dealt + cards.len();
        if cards.is_empty() || dealt > self.variant().dealt() {
            return Err(format!(
                "a player is dealt {} cards, and {} would have {dealt}",
                spelled(self.variant().dealt()),
                name(player)
            ));
        }
        self.seats[player].dealt = dealt;
        for &card in cards.iter().flatten() {
            self.take_from_deck(card)?;
            self.seats[player].known.push(card);
        }
        Ok(())
    }

    /// The board that gets the next cards, and how many it has. Two boards grow side by side.
    fn shortest_board(&self) -> (usize, usize) {
        let lengths = self.boards.iter().map(Vec::len).enumerate();
        lengths.min_by_key(|&(_, dealt)| dealt).unwrap_or_default()
    }

    fn deal_board(&mut self, cards: &[Dealt]) -> Result<(), String> {
        let common = self.hand.street().board_len();
        let (mut run, mut dealt) = self.shortest_board();
        let has_two_boards = self.hand.terms().has_two_boards;
        match self.hand.phase() {
            // Players may ask to see the cards that would have come.
            Phase::Over => return self.waive(Violation::HandOver),
            _ if dealt < self.hand.board_due() => {}
            _ if common == 5 => return Err("a board has only five cards".into()),
            Phase::Betting(to_act) => return Err(self.explain(Violation::StillBetting { to_act })),
            _ if has_two_boards => return Err(self.explain(Violation::TwoBoards)),
            _ if self.boards.len() == MAX_RUNS => return Err(self.explain(Violation::RunCount)),
            // PHH has no action for agreeing to run it again: the cards just follow.
            Phase::Showdown => {
                self.boards.push(self.boards[0][..common].to_vec());
                (run, dealt) = (self.boards.len() - 1, common);
            }
        }
        if cards.len() != if dealt == 0 { 3 } else { 1 } {
            let size = if dealt == 0 {
                "three cards"
            } else {
                "one card"
            };
            let again = if run > 0 && !has_two_boards {
                "to run it again, "
            } else {
                ""
            };
            return Err(format!(
                "{again}the {} has {size}, not {}",
                street_after(dealt),
                cards.len()
            ));
        }
        cards
            .iter()
            .flatten()
            .try_for_each(|&card| self.take_from_deck(card))?;
        self.boards[run].extend(cards);
        Ok(())
    }

    fn bet(&mut self, player: usize, action: Action) -> Result<(), String> {
        let (_, dealt) = self.shortest_board();
        if matches!(self.hand.phase(), Phase::Betting(_)) && dealt < self.hand.board_due() {
            return Err(format!(
                "the round is over, and the {} must be dealt",
                street_after(dealt)
            ));
        }
        let played = match self.is_lenient {
            true => self.hand.act_leniently(player, action),
            false => self.hand.act(player, action).map(|_| None),
        };
        match played {
            Ok(waived) => waived.map_or(Ok(()), |rule| self.waive(rule)),
            // Some sites go on asking for checks when nobody can bet.
            Err(rule @ (Violation::AllIn(_) | Violation::BettingOver))
                if action == Action::Check =>
            {
                self.waive(rule)
            }
            Err(rule) => Err(self.explain(rule)),
        }
    }

    fn muck(&mut self, player: usize) -> Result<(), String> {
        let Err(rule) = self.hand.muck(player) else {
            return Ok(());
        };
        match rule {
            Violation::MuckWhenAllIn | Violation::MuckWhenTabled(_) => {
                self.waive(rule)?;
                self.hand.kill_hand(player);
                Ok(())
            }
            // The winner of an uncontested pot throws the cards away too.
            Violation::HandOver | Violation::Folded(_) => self.waive(rule),
            _ => Err(self.explain(rule)),
        }
    }

    /// Where a round ends with one player who has chips and has not had a turn, pokerkit still has
    /// them check. It changes nothing, so it is allowed but not needed.
    fn is_idle_check(&self, player: usize) -> bool {
        let street = self.hand.street();
        let round = || {
            self.hand
                .plays()
                .iter()
                .filter(|play| play.street == street)
        };
        self.hand.phase() == Phase::Showdown
            && self
                .hand
                .live()
                .any(|live| live == player && !self.hand.players()[live].all_in)
            && round().all(|play| play.player != player)
            && self.boards[0].len() == street.board_len()
            && self
                .seats
                .iter()
                .all(|seat| !seat.showed && !seat.checked_idly)
    }

    fn show(&mut self, player: usize, cards: Option<Vec<Dealt>>) -> Result<(), String> {
        match (self.hand.players().get(player), self.hand.phase()) {
            (None, _) => return Err(self.explain(Violation::NoSuchPlayer(player))),
            (Some(shower), _) if shower.folded => self.waive(Violation::Folded(player))?,
            (_, Phase::Betting(to_act)) => self.waive(Violation::StillBetting { to_act })?,
            _ => {}
        }

        let (dealt, kept) = (self.seats[player].known.clone(), self.variant().kept());
        let cards = match cards {
            None if dealt.len() == kept => dealt.clone(),
            None => {
                return Err(format!(
                    "{}'s cards are not known: name them, as in sm AhKd",
                    name(player)
                ));
            }
            Some(cards) if cards.len() > kept => {
                let kept = spelled(kept);
                return Err(format!("a hand has {kept} cards, not {}", cards.len()));
            }
            Some(cards) => cards.into_iter().flatten().collect(),
        };
        let mut distinct = CardSet::default();
        if let Some(&twice) = cards.iter().find(|&&card| !distinct.insert(card)) {
            return Err(self.explain(Violation::DuplicateCard(twice)));
        }
        // Cards that the record had not known may be turned over one at a time.
        let is_whole = cards.len() == kept || cards.iter().any(|card| !dealt.contains(card));
        for &card in cards.iter().filter(|card| !dealt.contains(card)) {
            if self.seats[player].known.len() == self.variant().dealt() {
                let dealt: String = dealt.iter().map(Card::to_string).collect();
                return Err(format!(
                    "{} was dealt {dealt}, and cannot show other cards",
                    name(player)
                ));
            }
            self.take_from_deck(card)?;
            self.seats[player].known.push(card);
        }
        let is_turn = !matches!(self.hand.phase(), Phase::Betting(_));
        let seat = &mut self.seats[player];
        if cards.len() == kept {
            // In pineapple, the third was thrown away.
            seat.known.retain(|card| cards.contains(card));
        }
        seat.showed |= is_turn;
        seat.tabled |= is_whole && seat.known.len() == kept;
        if !seat.tabled {
            return Ok(());
        }
        self.table_hand(player).map_err(|rule| self.explain(rule))
    }

    /// Gives the engine a player's cards, if all are known and a pot waits on them.
    fn table_hand(&mut self, player: usize) -> Result<(), Violation> {
        let (holder, known) = (&self.hand.players()[player], &self.seats[player].known);
        let is_hidden = !holder.folded && holder.tabled().is_empty();
        let is_whole = known.len() == self.variant().kept();
        match is_hidden && is_whole && self.hand.phase() == Phase::Showdown {
            true => self.hand.show_cards(player, known),
            false => Ok(()),
        }
    }

    /// After the last action, gives the engine every known board, and every known hand that was
    /// not mucked.
    pub(super) fn lay_out_cards(&mut self) -> Result<(), Violation> {
        if self.hand.phase() != Phase::Showdown {
            return Ok(());
        }
        if self.boards.len() > self.hand.boards().len() {
            self.hand.run_it(self.boards.len())?;
        }
        for (run, board) in self.boards.iter().enumerate() {
            if let Some(cards) = board.iter().copied().collect::<Option<Vec<Card>>>()
                && cards.len() == 5
            {
                self.hand.set_board(run, &cards)?;
            }
        }
        (0..self.seats.len()).try_for_each(|player| self.table_hand(player))
    }

    /// Awards the next pot, if the cards decide it.
    pub(super) fn award_by_cards(&mut self) -> Option<()> {
        // One who takes a turn at the showdown and keeps cards hidden yields to a tabled hand.
        let withheld = |&player: &usize| self.seats[player].showed && !self.seats[player].tabled;
        let contest = &mut self.hand.parts.last_mut()?.contest;
        if !contest.eligible.iter().all(withheld) {
            contest.eligible.retain(|player| !withheld(player));
        }
        let verdict = self.hand.verdict()?;
        self.hand.award(&verdict.winners).ok()
    }
}
