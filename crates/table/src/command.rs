//! What a device can ask of the table.

use pokar_rules::Action;
use serde::{Deserialize, Serialize};

use crate::{Blinds, Bomb, Cards, Cents, Chips, DeviceId, GameType, Games, Half, Name, PlayerId};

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
    /// Starts the next hand. Any device with a seat may, but in dealer's choice it takes the dealer's
    /// or the host, and deals the last game again.
    Deal,
    /// Acts for the player whose turn it is, who must be on this device.
    Act(Move),
    /// Acts for a named player. This is how the host moves for one who is absent.
    ActFor(PlayerId, Move),
    /// Names the winners of the next pot. From a guest who is among them, it is only a claim.
    Win(Vec<PlayerId>),
    /// Tables a player's cards, once the betting is over. Where the camera deals, any device may.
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
    /// Seats a new player on this device, at a place and with chips of their choice.
    AddAt {
        /// Who comes.
        name: Name,
        /// On whose left they sit. With none, they take the first free chair.
        after: Option<PlayerId>,
        /// What they buy. With none, or in a tournament, it is a starting stack.
        chips: Option<Chips>,
    },
    /// Moves a player to another's left, with no blind owed for it. It takes the host, unless the
    /// player has played no hand yet.
    Place {
        /// Who moves.
        player: PlayerId,
        /// On whose left they sit. With none, they take the first seat.
        after: Option<PlayerId>,
        /// What one who has played no hand buys, in place of what they bought on sitting down.
        chips: Option<Chips>,
    },
    /// Draws for the button and, if `seats`, for the seats too. Host only.
    Draw {
        /// The seats are drawn as well.
        seats: bool,
    },
    /// Makes another device the host. It must be in touch. Host only.
    HandOver(DeviceId),
    /// Calls the last so many hands, not counting one in play, or takes the call back. Host only.
    LastHands(Option<u32>),
    /// Sets the chip to which splits are rounded, from the next hand. Host only.
    SmallestChip(Option<Chips>),
    /// Checks for this device's players in turn, until the round ends or another device is to act.
    CheckAround,
    /// Gives every pot that is still open to one player. A guest cannot give them to their own.
    WinAll(PlayerId),
    /// Restarts the blind clock or ends its break, and deals. Host only.
    DealOn,
    /// Buys a tournament's add-on. During a hand the chips wait for its end.
    AddOn(PlayerId),
    /// Gives a pot of a finished hand to its real winners. Host only.
    Reaward {
        /// The hand's number, from 1.
        hand: u64,
        /// 0 for the only or the main pot, or a side pot's number.
        pot: usize,
        /// Which board's part of it, from 0. With none, all of it.
        run: Option<usize>,
        /// Which half of it, in a high-low game. With none, both.
        half: Option<Half>,
        /// Who should have had it.
        winners: Vec<PlayerId>,
    },
    /// Records money that changed hands. Either player's device may, or the host.
    Paid {
        /// Who paid.
        from: PlayerId,
        /// Who was paid.
        to: PlayerId,
        /// In the unit of the [`Settlement`](crate::Settlement).
        amount: u64,
    },
    /// Takes back the record of such a payment.
    Unpaid {
        /// Who was said to have paid.
        from: PlayerId,
        /// Who was said to have been paid.
        to: PlayerId,
        /// As it was recorded.
        amount: u64,
    },
    /// Settles through one player or, with none, by the fewest payments. Host only.
    Banker(Option<PlayerId>),
    /// Ends the night between hands. Nothing changes its results afterwards, not even an undo.
    /// Host only.
    End(Chop),
    /// Lets the cameras that watch the table enter its cards, or stops them. Host only.
    CameraDeals(bool),
    /// Sets the games, from the next hand. Host only.
    Games(Games),
    /// In dealer's choice, starts the next hand as this game. It takes the dealer or the host.
    DealGame(GameType),
    /// Makes the next hand a bomb pot, or takes that back. It takes the host or, in dealer's choice,
    /// the dealer.
    Bomb(Option<Bomb>),
}

/// How those who are still in a tournament share its open prizes when it is ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Chop {
    /// By each one's chance of each place: the independent chip model.
    #[default]
    ChipModel,
    /// Each gets the lowest open prize, and the rest goes by their chips.
    Chips,
    /// These amounts, in the unit of the [`Settlement`](crate::Settlement). One player may be left
    /// out, and gets the rest.
    Agreed(Vec<(PlayerId, u64)>),
}

impl Command {
    /// Whether it can be taken after the night's end, since it changes no result.
    pub(crate) fn outlasts_the_night(&self) -> bool {
        matches!(
            self,
            Self::Paid { .. }
                | Self::Unpaid { .. }
                | Self::Banker(_)
                | Self::Undo
                | Self::Leave(_)
                | Self::Rename(..)
                | Self::MoveSeat(..)
                | Self::RemoveDevice(_)
                | Self::HandOver(_)
        )
    }
}
