//! The hand that the demo plays, and what it says.

use pokar_seat::lookout::Seating;
use pokar_sight::Mime;
use pokar_table::{Cards, Command, Move, PlayerId, View};

pub(super) const PLAYERS: [&str; 3] = ["Ann", "Bo", "Cy"];
const ANN: usize = 0;
const CY: usize = 2;

/// One caption, and the step that is taken as it appears.
pub(super) struct Beat {
    step: Step,
    pub caption: &'static str,
}

enum Step {
    Wait,
    Rebuy(usize, u64),
    Deal,
    Act(Move),
    /// The same, by a hand in the film.
    Gesture(usize, Move),
    Riffle(usize),
    Board(&'static str),
    Show(usize, &'static str),
}

const fn beat(step: Step, caption: &'static str) -> Beat {
    Beat { step, caption }
}

/// Everyone starts with 100 at blinds of 1/2, and Ann has the button.
pub(super) const BEATS: &[Beat] = &[
    beat(
        Step::Wait,
        "This is a generated film of the printed mat. The chips stand round it as they would through your camera.",
    ),
    beat(
        Step::Rebuy(ANN, 100),
        "Ann buys 100 more. The ledger keeps count, and says who pays whom at the end.",
    ),
    beat(
        Step::Deal,
        "One tap on Deal posts the blinds. The cards come from your own deck.",
    ),
    beat(
        Step::Act(Move::RaiseTo(6)),
        "Ann raises to 6. Only legal moves have a button.",
    ),
    beat(Step::Act(Move::Fold), "Bo folds, with a tap or a swipe."),
    beat(
        Step::Gesture(CY, Move::Call),
        "Cy calls by pushing chips in. A countdown leaves time to call it off.",
    ),
    beat(
        Step::Board("Kh9h4c"),
        "Ann deals real cards. If the table wishes, the camera enters them.",
    ),
    beat(
        Step::Gesture(CY, Move::Check),
        "Cy checks, with two knocks on the table.",
    ),
    beat(
        Step::Riffle(ANN),
        "Ann plays with her chips while she thinks.",
    ),
    beat(Step::Act(Move::RaiseTo(13)), "Ann bets the pot."),
    beat(Step::Act(Move::RaiseTo(94)), "Cy goes all-in!"),
    beat(
        Step::Act(Move::Call),
        "Ann calls, and nobody has to count a chip.",
    ),
    beat(Step::Show(ANN, "KsQd"), "Ann shows a pair of kings."),
    beat(
        Step::Show(CY, "AhJh"),
        "Cy needs a heart or an ace. Each seat shows its chance of winning.",
    ),
    beat(Step::Board("Kh9h4c2s"), "The turn is no help to Cy."),
    beat(
        Step::Board("Kh9h4c2s7h"),
        "A heart! The app names the best hand and pays the pot. Play on, if you like.",
    ),
];

impl Beat {
    /// How long it stays: time to watch the chips move, and to read.
    pub(super) fn seconds(&self) -> f64 {
        1.6 + 0.04 * self.caption.len() as f64
    }

    /// What the film shows of it. The camera then takes its step.
    pub(super) fn mime(&self, seating: &Seating) -> Option<Mime> {
        let cards = |text: &str| Cards::try_from(text.to_owned()).ok();
        Some(match self.step {
            Step::Gesture(seat, Move::Check) => Mime::Knock(seating.stack(seat)?),
            Step::Gesture(seat, _) => Mime::Push(seating.stack(seat)?),
            Step::Riffle(seat) => Mime::Riffle(seating.stack(seat)?),
            Step::Board(text) => Mime::Deal(seating.stack(ANN)?, cards(text)?.0),
            Step::Show(seat, text) => Mime::Show(seating.stack(seat)?, cards(text)?.0),
            _ => return None,
        })
    }

    pub(super) fn command(&self, view: &View) -> Option<Command> {
        let player = |seat: usize| -> Option<PlayerId> { Some(view.seats.get(seat)?.id) };
        let cards = |text: &str| Cards::try_from(text.to_owned()).ok();
        Some(match self.step {
            Step::Wait | Step::Riffle(_) => return None,
            Step::Rebuy(seat, chips) => Command::Rebuy(player(seat)?, chips),
            Step::Deal => Command::Deal,
            Step::Act(action) | Step::Gesture(_, action) => Command::Act(action),
            Step::Board(text) => Command::Board {
                run: 0,
                cards: cards(text)?,
            },
            Step::Show(seat, text) => Command::Show(player(seat)?, cards(text)?),
        })
    }
}
