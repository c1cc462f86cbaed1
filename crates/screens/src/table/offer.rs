//! Taking an offer: at once, or after whatever it has to ask.

use egui::Ui;
use pokar_seat::offers::{AmountAsk, Ask, Offer};
use pokar_table::Mark;

use super::confirm::{Confirm, Deed};
use super::form::FormSheet;
use super::winners::Winners;
use super::{Cx, Overlay};
use crate::theme::TOUCH;
use crate::widgets::{AmountPrompt, Answer, Button, Sheet, Tone, cells, is_wide, text};

impl Cx<'_> {
    /// Sends an offer's command, or opens its question. If it is closed, says why.
    ///
    /// A new name is asked where the offer is listed, so that is left to the caller.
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
                let prompt = AmountPrompt::new(query.title, query.verb, amount.suggestion);
                let mut prompt = prompt.unit(amount.unit.clone()).hint(query.body);
                if let Some(range) = amount.range.clone() {
                    prompt = prompt.range(range);
                }
                self.open(AmountSheet { prompt, amount });
            }
            Ask::Choice(question, options) => self.open(ChoiceSheet {
                title: offer.label,
                question,
                options,
                deal: self.view.deal,
            }),
            Ask::Form(query, form) => self.open(FormSheet::new(query, form)),
            Ask::Winners(ask) => self.open(Winners::past(ask)),
            _ => {}
        }
    }
}

/// Adds a button for each offer that deserves one, and returns the index of the one tapped.
pub(super) fn buttons(ui: &mut Ui, cx: &Cx, offers: &[Offer]) -> Option<usize> {
    let shown = offers
        .iter()
        .enumerate()
        .filter(|(_, offer)| offer.is_shown());
    let across = if is_wide(ui) { 3 } else { 2 };
    let places = cells(ui, shown.clone().count(), across, TOUCH);
    let mut chosen = None;
    for ((index, offer), rect) in shown.zip(places) {
        let tone = if offer.is_grave {
            Tone::Danger
        } else {
            Tone::Plain
        };
        if Button::new(&offer.label)
            .tone(tone)
            .enabled(cx.armed)
            .fired(ui, rect)
        {
            chosen = Some(index);
        }
    }
    chosen
}

/// A question with a button for each answer. It closes when a hand is dealt.
struct ChoiceSheet {
    title: String,
    question: String,
    options: Vec<Offer>,
    deal: Option<Mark>,
}

impl Overlay for ChoiceSheet {
    fn is_sheet(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) -> bool {
        let (chosen, dismissed) = Sheet::new(&self.title).wide().show(ui, |ui| {
            if !self.question.is_empty() {
                text::body(ui, &self.question);
            }
            buttons(ui, cx, &self.options)
        });
        if let Some(index) = chosen {
            cx.take(self.options[index].clone());
        }
        chosen.is_some() || dismissed || cx.view.deal != self.deal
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
