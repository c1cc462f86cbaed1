//! Whether a command still means what its sender meant by it.
//!
//! A friend's rebuy must not void a call that was already on its way, so only the steps that bear
//! on a command make it stale.

use crate::event::{Event, GameEvent};
use crate::{Command, Mark, Night, Refusal, RefusalKind};

impl Night {
    /// Refuses `command` if the table has moved on since its sender saw `seen`.
    pub(crate) fn check_fresh(&self, command: &Command, seen: Mark) -> Result<(), Refusal> {
        let stale = |cause: &str| {
            Err(Refusal::new(
                RefusalKind::Stale,
                format!("the table has moved on: {cause}"),
            ))
        };
        let Some(unseen) = self.since(seen) else {
            return stale("it has set aside a step that this device had shown");
        };
        let voids = |event: &Event| match event {
            Event::Game(event) => voids(event, command),
            Event::Undone(_) => true,
            Event::Roster(_) | Event::Clock(_) => false,
        };
        match unseen.iter().find(|entry| entry.events.iter().any(voids)) {
            Some(entry) => stale(&self.describe(entry)),
            None => Ok(()),
        }
    }
}

fn voids(event: &GameEvent, command: &Command) -> bool {
    use GameEvent::{
        Acted, Awarded, AwardedHalf, Bought, Corrected, Ended, Misdealt, Moved, Mucked, RunIt,
    };
    let turns_hand = event.deal().is_some() || matches!(event, Ended(_) | Misdealt);
    match *command {
        Command::Undo => true,
        Command::End(_) => !matches!(event, GameEvent::Paid(_) | GameEvent::Unpaid(_)),
        // Both players may tick one payment off at once.
        Command::Paid { from, to, .. } => {
            matches!(event, GameEvent::Paid(paid) if (paid.from, paid.to) == (from, to))
        }
        Command::Deal
        | Command::DealGame(_)
        | Command::DealOn
        | Command::Act(_)
        | Command::ActFor(..)
        | Command::CheckAround
        | Command::Win(_)
        | Command::WinAll(_) => {
            turns_hand
                || matches!(
                    event,
                    Acted { .. } | Awarded(_) | AwardedHalf(..) | Mucked(_) | RunIt(_)
                )
        }
        Command::Show(..)
        | Command::Muck(_)
        | Command::Board { .. }
        | Command::RunIt { .. }
        | Command::Misdeal
        | Command::Straddle(..)
        | Command::Bomb(_)
        | Command::LastHands(_)
        | Command::Draw { .. }
        | Command::Button(_) => turns_hand,
        Command::Rebuy(buyer, _) => matches!(*event, Bought { player, .. } if player == buyer),
        Command::Correct(..) | Command::Transfer { .. } => {
            turns_hand
                || matches!(
                    event,
                    Bought { .. } | Corrected { .. } | Moved { .. } | GameEvent::Reawarded { .. }
                )
        }
        Command::Reseat(..) => {
            matches!(
                event,
                GameEvent::Reseated { .. } | GameEvent::Seated { .. } | GameEvent::Arranged(_)
            )
        }
        _ => false,
    }
}
