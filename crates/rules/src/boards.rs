//! The cards that are known: the boards, the hands that were shown, and running it again.

use pokar_cards::{Card, CardSet};

use crate::{Hand, MAX_RUNS, Phase, Player, Violation};

impl Hand {
    /// Tables a player's two hole cards. It is [`Self::show_cards`] for the games that have two.
    pub fn show(&mut self, player: usize, cards: [Card; 2]) -> Result<(), Violation> {
        self.show_cards(player, &cards)
    }

    /// Tables all of a player's hole cards, once the betting is over. Showing again corrects them.
    pub fn show_cards(&mut self, player: usize, cards: &[Card]) -> Result<(), Violation> {
        self.live_player(player)?;
        self.require_showdown()?;
        let (count, kept) = (cards.len(), self.terms.game.variant.kept());
        if count != kept {
            return Err(Violation::HandSize { count, kept });
        }
        let mut changed = self.players.clone();
        (changed[player].tabled, changed[player].shown) = (cards.to_vec(), cards.try_into().ok());
        self.check_one_deck(&changed, &self.boards)?;
        self.players = changed;
        Ok(())
    }

    /// How many board cards have been dealt, or can be with no more betting.
    pub fn board_due(&self) -> usize {
        if self.phase == Phase::Showdown {
            5
        } else {
            self.street.board_len()
        }
    }

    /// How many cards all the boards begin with: those dealt before the betting ended, unless
    /// there have been two boards from the start.
    pub fn common_cards(&self) -> usize {
        match self.terms.has_two_boards {
            true => 0,
            false => self.street.board_len(),
        }
    }

    /// Records or corrects the whole board of one run. The [common cards](Self::common_cards) change
    /// in all of them.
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
        let common = self.common_cards();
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
        self.can_cut_again() && self.street.next().is_some() && !self.terms.has_two_boards
    }

    /// Deals the rest of the board `runs` times, each for an equal part of every pot. Odd chips
    /// go to the first runs.
    pub fn run_it(&mut self, runs: usize) -> Result<(), Violation> {
        if !(1..=MAX_RUNS).contains(&runs) {
            return Err(Violation::RunCount);
        }
        if self.terms.has_two_boards {
            return Err(Violation::TwoBoards);
        }
        if !self.can_run_again() {
            return Err(Violation::CannotRunAgain);
        }
        let (variant, common) = (self.terms.game.variant, self.common_cards());
        let needed = self.players.len() * variant.dealt() + common + runs * (5 - common);
        if needed > variant.deck().len() {
            return Err(Violation::DeckRunsOut { runs });
        }
        let common = self.boards[0].iter().take(common).copied().collect();
        self.boards.resize(runs, common);
        self.cut_again();
        Ok(())
    }

    fn check_one_deck(&self, players: &[Player], boards: &[Vec<Card>]) -> Result<(), Violation> {
        let common = self.common_cards();
        let later_runs = boards[1..]
            .iter()
            .flat_map(|board| board.iter().skip(common));
        let holes = players.iter().flat_map(|player| &player.tabled);
        let (deck, mut seen) = (self.terms.game.variant.deck(), CardSet::default());
        for &card in boards[0].iter().chain(later_runs).chain(holes) {
            if !deck.contains(card) {
                return Err(Violation::NotInDeck(card));
            }
            if !seen.insert(card) {
                return Err(Violation::DuplicateCard(card));
            }
        }
        Ok(())
    }
}
