//! Which game a hand is, and the house rules that bear on it.

use crate::{Chips, GameType, Street};

/// The raises that a fixed-limit round allows after its bet, unless a table sets another cap.
pub const USUAL_CAP: u8 = 4;
/// One is burnt before the flop, the turn and the river, however many boards there are.
const BURN_CARDS: usize = 3;

/// All that a [`Hand`](crate::Hand) is played by, beyond its [`Setup`](crate::Setup). The default is
/// no-limit hold'em.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// The cards and the limit.
    pub game: GameType,
    /// The betting begins on the flop. What everyone pays for that is the setup's antes.
    pub is_bomb_pot: bool,
    /// Two boards are dealt, each for half of every pot.
    pub has_two_boards: bool,
    /// In fixed limit, the most raises in a round, if there is a most.
    pub cap: Option<u8>,
    /// In fixed limit, the bet from the turn on, unless it is twice the least bet.
    pub big_bet: Option<Chips>,
    /// In pot limit, a small blind that nobody is there to post. It counts before the flop.
    pub dead_blind: Chips,
}

impl Default for Terms {
    fn default() -> Self {
        GameType::default().into()
    }
}

impl From<GameType> for Terms {
    fn from(game: GameType) -> Self {
        Self {
            game,
            is_bomb_pot: false,
            has_two_boards: false,
            cap: Some(USUAL_CAP),
            big_bet: None,
            dead_blind: 0,
        }
    }
}

impl Terms {
    /// How many boards are dealt from the flop on.
    pub fn boards(&self) -> usize {
        1 + usize::from(self.has_two_boards)
    }

    /// The most players that one deck can serve, with the boards and the burn cards.
    pub fn most_players(&self) -> usize {
        let variant = self.game.variant;
        (variant.deck().len() - 5 * self.boards() - BURN_CARDS) / variant.dealt()
    }

    /// The size of every bet and raise of a fixed-limit round, where the least bet is `small_bet`.
    pub fn fixed_bet(&self, small_bet: Chips, street: Street) -> Chips {
        match street {
            Street::Preflop | Street::Flop => small_bet,
            Street::Turn | Street::River => self.big_bet.unwrap_or(2 * small_bet),
        }
    }
}
