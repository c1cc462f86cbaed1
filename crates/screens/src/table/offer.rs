//! Taking an offer: at once, or after whatever it has to ask.

use egui::Ui;
use pokar_seat::offers::{AmountAsk, Ask, Offer};

use super::confirm::{Confirm, Deed};
use super::{Cx, Overlay};
use crate::widgets::{AmountPrompt, Answer};

impl Cx<'_> {
    /// Sends an offer's command, or opens its question. If it is closed, says why.
    ///
    /// A choice or a name is asked where the offer is listed, so those are left to the caller.
    pub(super) fn take(&mut self, offer: Offer) {
        if let Some(refusal) = offer.refusal {
            return self.env.toast.complain(refusal);
        }
        match offer.ask {
            Ask::Nothing(command) => self.send(command),
            Ask::Confirm(query, command) => {
                self.open(Confirm::new(self.view, query, Deed::Send(command)))
            }
            Ask::Amount(query, amount) => {
                let mut prompt =
                    AmountPrompt::new(query.title, query.verb, amount.suggestion).hint(query.body);
                if let Some(range) = amount.range.clone() {
                    prompt = prompt.range(range);
                }
                self.open(AmountSheet { prompt, amount });
            }
            _ => {}
        }
    }
}

/// The keypad, for a command that needs an amount.
struct AmountSheet {
    prompt: AmountPrompt,
    amount: AmountAsk,
}

impl Overlay for AmountSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        match self.prompt.show(ui, cx.armed) {
            Answer::Open => return false,
            Answer::Cancelled => {}
            Answer::Given(chips) => cx.send(self.amount.command(chips)),
        }
        true
    }
}
