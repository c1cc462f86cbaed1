//! Going back over a finished hand for the decisions that cost most.

use pokar_cards::Card;
use pokar_rules::{Action, Hand, Street};

use crate::course::course;
use crate::reading::Memo;
use crate::{Advisor, Notes, Phrasing, Situation};

/// A smaller loss, in big blinds and as a share of the pot, is within the error of the estimates.
const LEAST_COST: f64 = 0.5;
const LEAST_SHARE: f64 = 0.08;
/// A course with more of the vote than this is a matter of taste.
const MOST_SUPPORT: f64 = 0.25;

/// A decision that was worse than another, judged only on what the player could know then.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slip {
    /// When it was made.
    pub street: Street,
    /// What the player did.
    pub played: Action,
    /// What the advisor would have done.
    pub better: Action,
    /// The estimated difference in the long run, in big blinds.
    pub cost: f64,
    /// All of that, and the reason, in sentences.
    pub text: String,
}

impl Advisor {
    /// The costly decisions of the player at `position`, who held `hole`, costliest first. Streets
    /// whose board is not known are passed over.
    pub fn review(
        &self,
        played: &Hand,
        position: usize,
        hole: [Card; 2],
        notes: &Notes,
        names: &[&str],
    ) -> Vec<Slip> {
        self.review_phrased(played, position, hole, notes, names, Phrasing::plain(names))
    }

    /// The same [review](Self::review), written in another way.
    pub fn review_phrased(
        &self,
        played: &Hand,
        position: usize,
        hole: [Card; 2],
        notes: &Notes,
        names: &[&str],
        phrasing: Phrasing<'_>,
    ) -> Vec<Slip> {
        let (mut slips, memo) = (Vec::new(), Memo::default());
        let Ok(mut hand) = played.afresh() else {
            return slips;
        };
        // A hint that is seeded with the number of plays so far gets the very same estimates.
        for (step, play) in (0..).zip(played.plays()) {
            if play.player == position
                && let Some(board) = played.boards()[0].get(..play.street.board_len())
                && hand.set_board(0, board).is_ok()
                && let Ok(situation) = Situation::new(&hand, hole, notes, names, step)
            {
                let situation = situation.phrased(phrasing).sharing(&memo).thorough();
                slips.extend(self.judge(&situation, play.action));
            }
            if hand.act(play.player, play.action).is_err() {
                break;
            }
        }
        slips.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        slips
    }

    fn judge(&self, situation: &Situation, played: Action) -> Option<Slip> {
        let advice = self.advise(situation);
        let (better, pot) = (advice.best(), situation.pot() as f64);
        let loss = situation.prospect(better).value - situation.prospect(played).value;
        let cost = loss / situation.hand().setup().min_bet as f64;
        let is_wrong = match course(played) == course(better) {
            true => loss > pot / 2.0,
            false => advice.support(played) < MOST_SUPPORT && loss > pot * LEAST_SHARE,
        };
        if !is_wrong || cost < LEAST_COST {
            return None;
        }
        let street = situation.hand().street();
        let when = match street {
            Street::Preflop => "Before the flop".into(),
            _ => format!("On the {street}"),
        };
        let [did, instead] = [played, better].map(|action| doing(action, situation));
        let decimals = usize::from(cost < 10.0);
        let text = format!(
            "{when}, {did} cost about {cost:.decimals$} big blinds against {instead}. {}",
            advice.reason()
        );
        Some(Slip {
            street,
            played,
            better,
            cost,
            text,
        })
    }
}

fn doing(action: Action, situation: &Situation) -> String {
    let (options, phrasing) = (situation.options(), situation.phrasing());
    match action {
        Action::Fold => "folding".into(),
        Action::Check => "checking".into(),
        Action::Call => format!("calling {}", phrasing.chips(options.call)),
        Action::RaiseTo(total)
            if options
                .raise
                .as_ref()
                .is_some_and(|range| *range.end() == total) =>
        {
            "going all-in".into()
        }
        Action::RaiseTo(total) if options.current_bet == 0 => {
            format!("betting {}", phrasing.chips(total))
        }
        Action::RaiseTo(total) => format!("raising to {}", phrasing.chips(total)),
    }
}
