//! When to ask for the camera, and what to say until it is granted.

#![allow(
    clippy::missing_const_for_thread_local,
    reason = "wrongly raised for Android"
)]

use std::cell::Cell;

use crate::CameraError;

/// What the system says about the player's consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Consent {
    Granted,
    Refused,
    /// Never asked, or the question is on the screen.
    Undecided,
    /// Android does not tell a refusal from no answer. But its question takes the focus from our
    /// window, so if we have asked and have the focus, the answer was no.
    Withheld {
        focused: bool,
    },
}

thread_local! {
    /// A [`Camera`](crate::Camera) is one thread, which tries again each second. So the player is
    /// asked once each time that they turn the camera on.
    static ASKED: Cell<bool> = const { Cell::new(false) };
}

/// Succeeds if the camera may be opened. `ask` shows the system's question, and does not wait.
pub(crate) fn require(consent: Consent, ask: impl FnOnce()) -> Result<(), CameraError> {
    match consent {
        Consent::Granted => Ok(()),
        Consent::Refused => Err(CameraError::Denied),
        Consent::Withheld { focused: true } if ASKED.get() => Err(CameraError::Denied),
        Consent::Undecided | Consent::Withheld { .. } => {
            if !ASKED.replace(true) {
                ask();
            }
            Err(CameraError::Asking)
        }
    }
}

#[cfg(test)]
mod tests {
    use CameraError::{Asking, Denied};
    use Consent::*;

    use super::*;

    const IN_FRONT: Consent = Withheld { focused: true };
    const BEHIND: Consent = Withheld { focused: false };

    /// One camera's attempts: what each came to, and how many questions the player saw.
    fn attempts(consents: &'static [Consent]) -> (Vec<Result<(), CameraError>>, u32) {
        let camera = std::thread::spawn(move || {
            let mut questions = 0;
            let outcomes = consents
                .iter()
                .map(|&consent| require(consent, || questions += 1));
            (outcomes.collect(), questions)
        });
        camera.join().unwrap()
    }

    #[test]
    fn one_question_stands_until_it_is_answered() {
        let granted = (vec![Err(Asking), Err(Asking), Ok(())], 1);
        assert_eq!(attempts(&[Undecided, Undecided, Granted]), granted);
        assert_eq!(attempts(&[IN_FRONT, BEHIND, Granted]), granted);
    }

    #[test]
    fn a_refusal_is_not_asked_again_and_settings_can_undo_it() {
        let outcomes = vec![Err(Asking), Err(Denied), Err(Denied), Ok(())];
        assert_eq!(
            attempts(&[IN_FRONT, IN_FRONT, IN_FRONT, Granted]),
            (outcomes.clone(), 1)
        );
        assert_eq!(
            attempts(&[Undecided, Refused, Refused, Granted]),
            (outcomes, 1)
        );
    }

    #[test]
    fn turning_the_camera_on_again_asks_again_where_the_system_may_allow_it() {
        for _ in 0..2 {
            assert_eq!(attempts(&[IN_FRONT, IN_FRONT]).1, 1);
        }
        assert_eq!(attempts(&[Refused]), (vec![Err(Denied)], 0));
        assert_eq!(attempts(&[Granted]), (vec![Ok(())], 0));
    }
}
