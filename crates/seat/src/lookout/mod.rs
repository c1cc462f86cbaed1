//! What a camera that watches the table makes of it: cards to enter, and moves to make.
//!
//! A front end gives a [`Lookout`] what is seen in each frame, with a [`Brief`] of the game and the
//! [`Seating`], and carries out the [`Deed`] that comes back. The two travel as JSON, so that a page
//! keeps its own lookout, and its pictures.

mod brief;
mod dealer;
mod grip;
mod seating;

use pokar_scene::{Handling, Lying};
use pokar_sight::Watched;
use pokar_table::{Cards, Command, Mark, PlayerId};
use serde::{Deserialize, Serialize};

pub use self::brief::Brief;
use self::brief::Turn;
use self::dealer::Dealer;
use self::grip::{Countdown, Grip};
pub use self::seating::Seating;
use crate::{staging, words};

/// A knock that is seen this soon after a turn has begun, in seconds, was made before it.
const KNOCK_SECONDS: f64 = 0.7;
/// For how many seconds the last entry is shown, to be checked.
const MEND_SECONDS: f64 = 10.0;

/// What hands may do in front of this device's camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HandAids {
    /// Two knocks check.
    pub knocks: bool,
    /// Chips that are pushed forward call or bet.
    pub pushes: bool,
    /// A hand that plays with its stack riffles it.
    pub riffles: bool,
}

impl Default for HandAids {
    fn default() -> Self {
        Self {
            knocks: true,
            pushes: true,
            riffles: true,
        }
    }
}

/// Something to do at the table. A new kind should break the build of every front end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Deed {
    /// Tell the table of cards.
    Enter(Command),
    /// The player to act has knocked.
    Knock,
    /// The player to act has pushed chips in, and the countdown is over.
    Push,
}

/// What the lookout has to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outlook {
    /// Where the cards lie that the table knows.
    pub lying: Vec<Lying>,
    /// What a hand is doing to its chips.
    pub handling: Option<Handling>,
    /// The whole seconds until pushed chips count.
    pub countdown: Option<u32>,
    /// What was just entered, while an undo would take it back.
    pub entered: Option<Entered>,
    /// Cards are to be read in the next frames.
    pub reads: bool,
}

/// Cards that the camera has entered. If they are wrong, undo, and offer them to be corrected.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entered {
    /// "The camera read K♥ 9♥ 4♣".
    pub words: String,
    /// Whose they are. With none, they are the board.
    pub player: Option<PlayerId>,
    /// All of that holder's.
    pub cards: Cards,
}

/// Follows one camera through the hands of a night. Its clock is the camera's.
#[derive(Default)]
#[non_exhaustive]
pub struct Lookout {
    /// What this device's player has switched on.
    pub aids: HandAids,
    dealer: Dealer,
    /// The last entry, and its time.
    entered: Option<(Command, f64)>,
    /// The turn that hands may play, and the time at which it began.
    turn: ((Option<Mark>, Option<Turn>), f64),
    knocks: u32,
    grips: Vec<Grip>,
    countdown: Option<Countdown>,
    now: f64,
}

impl Lookout {
    /// Takes in a frame, which may be the same as the last. Nothing is asked for while this device
    /// `is_busy` with another command. With no `seating`, the anchor is not in view.
    pub fn look(
        &mut self,
        brief: &Brief,
        watched: &Watched,
        seating: Option<&Seating>,
        is_busy: bool,
    ) -> Option<Deed> {
        let seconds = watched.seconds - std::mem::replace(&mut self.now, watched.seconds);
        // Time goes back when the camera is opened again.
        if seconds < 0.0 {
            self.entered = None;
        }
        if self.turn.0 != (brief.deal, brief.turn) || seconds < 0.0 {
            self.turn = ((brief.deal, brief.turn), self.now);
            self.call_off();
        }
        self.dealer.follow(brief);
        let knocks = watched.knock.map_or(0, |knock| knock.1);
        let is_new = std::mem::replace(&mut self.knocks, knocks) != knocks;
        let Some(seating) = seating.filter(|seating| seating.seats() == brief.seats.len()) else {
            self.call_off();
            return None;
        };
        let acting = brief.turn.map(|turn| turn.seat);
        self.follow_hands(watched, seating, acting, seconds);
        if is_busy {
            return None;
        }
        if let Some(command) = self.dealer.entry(brief, watched, seating) {
            self.entered = Some((command.clone(), self.now));
            return Some(Deed::Enter(command));
        }
        let knocks = watched.knock.filter(|_| is_new).is_some_and(|(hand, _)| {
            let riffles = |grip: &Grip| grip.hand == hand.id && grip.has_riffled();
            acting.is_some() && seating.owner(&hand) == acting && !self.grips.iter().any(riffles)
        });
        if knocks && self.aids.knocks && self.now > self.turn.1 + KNOCK_SECONDS {
            self.call_off();
            return Some(Deed::Knock);
        }
        let now = self.now;
        let over = self.countdown.take_if(|countdown| countdown.left(now) == 0);
        over.map(|_| Deed::Push)
    }

    /// Drops the chips that a hand holds or has pushed, so that they make no move.
    pub fn call_off(&mut self) {
        self.countdown = None;
        self.grips.iter_mut().for_each(Grip::let_go);
    }

    /// What to show after the last [look](Self::look).
    pub fn outlook(&self, brief: &Brief, watched: &Watched) -> Outlook {
        let open = brief.open();
        let outline = |lying: &pokar_sight::Lying| {
            let card = lying.card.filter(|&card| open.contains(card))?;
            Some(Lying::new(staging::card(card), lying.corners()))
        };
        let lying: Vec<Lying> = watched.cards.iter().filter_map(outline).collect();
        let is_allowed = |handling: &Handling| match handling {
            Handling::Riffle(_) => self.aids.riffles,
            _ => true,
        };
        let mut handlings = self.grips.iter().filter_map(|grip| grip.handling(self.now));
        let pushed = self.countdown.as_ref().map(Countdown::handling);
        let stands = |(command, time): &&(Command, f64)| {
            brief.undoable.as_ref() == Some(command) && self.now < time + MEND_SECONDS
        };
        let entered = self.entered.as_ref().filter(stands);
        Outlook {
            reads: brief.lacks_cards() || (brief.is_in_play && lying.len() < open.len()),
            lying,
            handling: pushed.or_else(|| handlings.find(is_allowed)),
            countdown: (self.countdown.as_ref()).map(|countdown| countdown.left(self.now)),
            entered: entered.and_then(|(command, _)| describe(command, brief)),
        }
    }

    fn follow_hands(
        &mut self,
        watched: &Watched,
        seating: &Seating,
        acting: Option<usize>,
        seconds: f64,
    ) {
        let pusher = acting.filter(|_| self.aids.pushes);
        (self.countdown).take_if(|countdown| pusher.is_none() || !countdown.stands(watched));
        for grip in &mut self.grips {
            if let Some(countdown) = grip.follow(watched, pusher, seconds) {
                self.countdown = Some(countdown);
            }
        }
        self.grips.retain(|grip| !grip.is_over(watched));
        for hand in &watched.hands {
            if !self.grips.iter().any(|grip| grip.hand == hand.id) {
                self.grips.extend(Grip::begin(hand, seating, watched));
            }
        }
    }
}

fn describe(entry: &Command, brief: &Brief) -> Option<Entered> {
    let (player, cards) = match entry {
        Command::Board { cards, .. } => (None, cards.clone()),
        Command::Show(player, cards) => (Some(*player), cards.clone()),
        _ => return None,
    };
    let seat = brief.seats.iter().find(|seat| Some(seat.player) == player);
    let whose = seat.map_or(String::new(), |seat| format!(" for {}", seat.name));
    Some(Entered {
        words: format!("The camera read {}{whose}", words::suited(&cards)),
        player,
        cards,
    })
}
