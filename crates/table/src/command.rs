//! What a device can ask of the table.

use pokar_rules::Action;
use serde::{Deserialize, Serialize};

use crate::{Blinds, Cards, Cents, Chips, DeviceId, Name, PlayerId};

/// A betting action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// Gives up the hand.
    Fold,
    /// Passes, with nothing to call.
    Check,
    /// Matches the bet, or goes all-in for less.
    Call,
    /// Bets or raises, to this total for the round.
    RaiseTo(Chips),
}

impl From<Action> for Move {
    fn from(action: Action) -> Self {
        match action {
            Action::Fold => Self::Fold,
            Action::Check => Self::Check,
            Action::Call => Self::Call,
            Action::RaiseTo(total) => Self::RaiseTo(total),
        }
    }
}

/// One request. If it is accepted, it is one step of the night.
///
/// A command that names a player takes that player's device or the host, unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Starts the next hand. Any device with a seat may.
    Deal,
    /// Acts for the player whose turn it is, who must be on this device.
    Act(Move),
    /// Acts for a named player. This is how the host moves for one who is absent.
    ActFor(PlayerId, Move),
    /// Names the winners of the next pot. From a guest who is among them, it is only a claim.
    Win(Vec<PlayerId>),
    /// Tables a player's two cards, once the betting is over.
    Show(PlayerId, Cards),
    /// Gives up at the showdown.
    Muck(PlayerId),
    /// Records or corrects a whole board. Any device may.
    Board {
        /// Which board, from 0.
        run: usize,
        /// All its known cards.
        cards: Cards,
    },
    /// Agrees to run the board 1, 2 or 3 times. It takes effect when all in the hand agree.
    RunIt {
        /// How many times.
        runs: usize,
        /// Who agrees. With none, all this device's players in the hand do.
        player: Option<PlayerId>,
    },
    /// Takes back a step: a guest's own until another player moves, or for the host, the last.
    Undo,
    /// Calls the hand off and gives every chip back. Host only.
    Misdeal,
    /// Buys more chips. During a hand they wait for its end.
    Rebuy(PlayerId, Chips),
    /// Sets a stack between hands. The difference counts as bought, or cashed out. Host only.
    Correct(PlayerId, Chips),
    /// Moves chips between stacks, between hands, which changes both results.
    Transfer {
        /// Who gives.
        from: PlayerId,
        /// Who receives.
        to: PlayerId,
        /// How many chips.
        chips: Chips,
    },
    /// Seats a new player on this device.
    Add(Name),
    /// Changes a player's name.
    Rename(PlayerId, Name),
    /// Stays seated, but is dealt no cards. In a tournament, posts the blinds and folds.
    SitOut(PlayerId),
    /// Comes back after sitting out or leaving.
    SitIn(PlayerId),
    /// Posts a big blind to be dealt in at once (`true`), or waits for the big blind.
    Post(PlayerId, bool),
    /// Straddles the next hand (`true`), or takes that back.
    Straddle(PlayerId, bool),
    /// Leaves the table and cashes out. During a hand, folds in turn first.
    Leave(PlayerId),
    /// Moves to a chair, from 0, between hands. Only the host can swap with a player in it.
    Reseat(PlayerId, usize),
    /// Gives a player the button for the next hand, and deals everyone in. Host only.
    Button(PlayerId),
    /// Changes a cash game's blinds from the next hand. Host only.
    Blinds(Blinds),
    /// Makes the big blind pay the ante for the table, or everyone pay it. Host only.
    BigBlindAnte(bool),
    /// Sets the price of a starting stack. Host only.
    BuyIn(Option<Cents>),
    /// Allows or forbids odds during a hand. Host only.
    LiveOdds(bool),
    /// Allows or forbids the coach's hints. Host only.
    Hints(bool),
    /// Stops (`true`) or restarts the blind clock. Host only.
    Pause(bool),
    /// Moves the blind clock to the start of a level, from 1. Host only.
    Level(usize),
    /// Lets another device play this player's seat. Host only.
    MoveSeat(PlayerId, DeviceId),
    /// Shuts a device out. Its seats pass to the host. Host only.
    RemoveDevice(DeviceId),
}
