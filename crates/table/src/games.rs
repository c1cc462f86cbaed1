//! Which games a table plays, how the next is chosen, and its bomb pots.

use std::fmt;

use pokar_rules::{GameType, Terms, USUAL_CAP};
use serde::{Deserialize, Serialize};

use crate::facts::list;
use crate::limits::MAX_STACK;
use crate::refusal::require;
use crate::{Chips, Limit, Refusal, Wording};

/// The games of a table. The default is no-limit hold'em alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Games {
    /// One game or more, each once.
    pub list: Vec<GameType>,
    /// How long each is played before the next. With none, the dealer picks one for each hand.
    pub rotation: Option<Rotation>,
    /// In fixed limit, the most raises in a round, if there is a most.
    pub cap: Option<u8>,
    /// One hand in this many is such a bomb pot.
    pub bombs: Option<(u32, Bomb)>,
}

/// How long a game of a rotation lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rotation {
    /// As many hands as there are players.
    Orbit,
    /// This many hands.
    Hands(u32),
}

/// A bomb pot: everyone pays the same in place of the blinds, and the betting begins on the flop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bomb {
    /// What each player pays.
    pub chips: Chips,
    /// Two boards are dealt, each for half of every pot.
    pub has_two_boards: bool,
}

/// Which game one hand is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HandKind {
    /// The cards and the limit.
    pub game: GameType,
    /// It is this bomb pot.
    pub bomb: Option<Bomb>,
}

impl Default for Games {
    fn default() -> Self {
        Self {
            list: vec![GameType::default()],
            rotation: None,
            cap: Some(USUAL_CAP),
            bombs: None,
        }
    }
}

impl Games {
    /// Whether the dealer picks the game of each hand.
    pub fn is_dealers_choice(&self) -> bool {
        self.list.len() > 1 && self.rotation.is_none()
    }

    fn has_fixed_limit(&self) -> bool {
        self.list.iter().any(|game| game.limit == Limit::Fixed)
    }

    /// All of it in running text: "hold'em and fixed-limit Omaha, an orbit each".
    pub fn tell(&self, words: &dyn Wording) -> String {
        let name = |game: &GameType| match self.list.len() > 1 && game.has_usual_limit() {
            true => game.variant.to_string(),
            false => game.to_string(),
        };
        let games = list(self.list.iter().map(name));
        let mut parts = vec![match self.rotation {
            _ if self.list.len() == 1 => games,
            Some(rotation) => format!("{games}, {rotation} each"),
            None => format!("dealer's choice of {games}"),
        }];
        if self.has_fixed_limit() && self.cap != Some(USUAL_CAP) {
            let cap = self.cap.map(|cap| format!("raises capped at {cap}"));
            parts.push(cap.unwrap_or("no cap on raises".into()));
        }
        parts.extend(
            (self.bombs).map(|(every, bomb)| format!("{} every {every} hands", bomb.tell(words))),
        );
        parts.join(", ")
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        require!(!self.list.is_empty(), "a table plays at least one game");
        for (index, game) in self.list.iter().enumerate() {
            require!(!self.list[..index].contains(game), "{game} is named twice");
        }
        require!(
            self.rotation != Some(Rotation::Hands(0)),
            "a game of a rotation lasts at least one hand"
        );
        require!(self.cap != Some(0), "a cap allows at least one raise");
        let Some((every, bomb)) = self.bombs else {
            return Ok(());
        };
        require!(every > 1, "a bomb pot comes every second hand at most");
        bomb.check()
    }
}

/// "an orbit" or "5 hands".
impl fmt::Display for Rotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Orbit => f.write_str("an orbit"),
            Self::Hands(1) => f.write_str("one hand"),
            Self::Hands(hands) => write!(f, "{hands} hands"),
        }
    }
}

impl Bomb {
    /// A bomb pot of so many chips each, on one board or two.
    pub fn new(chips: Chips, has_two_boards: bool) -> Self {
        Self {
            chips,
            has_two_boards,
        }
    }

    /// "a bomb pot of 5 each on two boards".
    pub fn tell(self, words: &dyn Wording) -> String {
        let boards = ["", " on two boards"][usize::from(self.has_two_boards)];
        format!("a bomb pot of {} each{boards}", words.chips(self.chips))
    }

    pub(crate) fn check(self) -> Result<(), Refusal> {
        require!(self.chips > 0, "a bomb pot takes chips from everyone");
        require!(
            self.chips <= MAX_STACK,
            "a bomb pot takes at most {MAX_STACK} chips from each"
        );
        Ok(())
    }
}

impl HandKind {
    /// Whether two boards are dealt.
    pub fn has_two_boards(self) -> bool {
        self.bomb.is_some_and(|bomb| bomb.has_two_boards)
    }

    /// "pot-limit Omaha, a bomb pot of 5 each".
    pub fn tell(self, words: &dyn Wording) -> String {
        match self.bomb {
            Some(bomb) => format!("{}, {}", self.game, bomb.tell(words)),
            None => self.game.to_string(),
        }
    }

    /// Its terms, with the usual house rules.
    pub fn terms(self) -> Terms {
        let mut terms = Terms::from(self.game);
        (terms.is_bomb_pot, terms.has_two_boards) = (self.bomb.is_some(), self.has_two_boards());
        terms
    }
}

impl From<GameType> for HandKind {
    fn from(game: GameType) -> Self {
        Self { game, bomb: None }
    }
}
