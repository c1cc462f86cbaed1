//! The state of a hand, and what can be read from it.

use pokar_cards::Card;

use crate::limits::Round;
use crate::{AnteKind, Award, Chips, Part, Play, Setup, SetupError, Street, Terms};

/// What a hand waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The player at this position is to act.
    Betting(usize),
    /// The betting is over, and a pot waits for its winners.
    Showdown,
    /// Every chip is back in a stack.
    Over,
}

/// One player's part in a hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// Chips behind.
    pub stack: Chips,
    /// Chips in front of the player in this round.
    pub bet: Chips,
    /// Out of the hand, by a fold or by mucking.
    pub folded: bool,
    /// Has put every chip in, and had them all called.
    pub all_in: bool,
    /// The [tabled](Self::tabled) cards, in a game in which they are two.
    pub shown: Option<[Card; 2]>,
    pub(crate) tabled: Vec<Card>,
    /// Chips in the pots that others had to match.
    pub(crate) staked: Chips,
    /// The bet that stood once this player last acted in this round.
    pub(crate) acted_at: Option<Chips>,
}

impl Player {
    /// Their hole cards once they are shown, and until then none.
    pub fn tabled(&self) -> &[Card] {
        &self.tabled
    }
}

/// One hand, from the blinds to the last award. A refused step changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand {
    pub(crate) setup: Setup,
    pub(crate) terms: Terms,
    pub(crate) players: Vec<Player>,
    pub(crate) phase: Phase,
    pub(crate) street: Street,
    pub(crate) round: Round,
    /// Antes that belong to the main pot whole.
    pub(crate) dead: Chips,
    pub(crate) plays: Vec<Play>,
    /// The known cards of each run's board.
    pub(crate) boards: Vec<Vec<Card>>,
    /// Pots that wait for winners; the last is next.
    pub(crate) parts: Vec<Part>,
    pub(crate) awards: Vec<Award>,
    /// What each of `awards` was for, as it stood when it was paid.
    pub(crate) paid: Vec<Part>,
    /// The chip that a split does not break.
    pub(crate) chip: Chips,
}

impl Hand {
    /// A hand of no-limit hold'em, as [`Self::on_terms`] begins one.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        Self::on_terms(setup, Terms::default())
    }

    /// Posts the antes and blinds. If that leaves nobody to bet, the hand is at its showdown.
    pub fn on_terms(setup: Setup, terms: Terms) -> Result<Self, SetupError> {
        setup.check(&terms)?;
        let mut dead = 0;
        let mut players = Vec::with_capacity(setup.entrants.len());
        for (position, entrant) in setup.entrants.iter().enumerate() {
            let (ante, bet) = setup.forced_bets(position);
            let staked = if setup.antes == AnteKind::Matched {
                ante
            } else {
                0
            };
            dead += ante - staked;
            let stack = entrant.stack - ante - bet;
            players.push(Player {
                stack,
                bet,
                staked,
                all_in: stack == 0,
                ..Player::default()
            });
        }
        let current_bet = setup
            .entrants
            .iter()
            .map(|e| e.blind.max(e.post))
            .max()
            .unwrap_or(0);
        let (street, last_blind) = match terms.is_bomb_pot {
            true => (Street::Flop, setup.entrants.len() - 1),
            false => (Street::Preflop, setup.last_blind()),
        };
        let mut hand = Self {
            players,
            phase: Phase::Betting(last_blind),
            street,
            round: Round::default(),
            dead,
            plays: Vec::with_capacity(2 * setup.entrants.len()),
            boards: vec![Vec::new(); terms.boards()],
            parts: Vec::new(),
            awards: Vec::new(),
            paid: Vec::new(),
            chip: 1,
            setup,
            terms,
        };
        hand.open_round(current_bet);
        hand.pass_turn(last_blind);
        Ok(hand)
    }

    /// The same hand, in which pots are split in whole chips of this size.
    pub fn with_smallest_chip(self, chip: Chips) -> Self {
        let chip = chip.max(1);
        let mut hand = Self { chip, ..self };
        // Where the forced bets left nobody to act, the pots have been cut already.
        if hand.plays.is_empty() && hand.can_cut_again() {
            hand.cut_again();
        }
        hand
    }

    /// What the hand started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// A new hand of the same setup and terms, on which its plays can be made again.
    pub fn afresh(&self) -> Result<Self, SetupError> {
        Self::on_terms(self.setup.clone(), self.terms)
    }

    /// Which game it is.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// What the hand waits for.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// The round being bet, or the one in which the betting ended.
    pub fn street(&self) -> Street {
        self.street
    }

    /// The players, by position.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// Each player's chips behind, by position.
    pub fn stacks(&self) -> Vec<Chips> {
        self.players.iter().map(|player| player.stack).collect()
    }

    /// Every betting action so far.
    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    /// The known cards of the board: one board, unless the hand has two or is run again.
    pub fn boards(&self) -> &[Vec<Card>] {
        &self.boards
    }

    /// The pots paid so far.
    pub fn awards(&self) -> &[Award] {
        &self.awards
    }

    /// The positions of the players who have not folded.
    pub fn live(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.players.len()).filter(|&position| !self.players[position].folded)
    }
}
