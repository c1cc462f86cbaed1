//! The calculator's answer: a first figure at once, then the best one.

use pokar_cards::{
    Card, Equity, EquityError, Method, Options, Progress, Range, Spot, Variant, VariantSpot,
};

use crate::job::Run;

/// The standard error of the first figure.
const ROUGH: f64 = 0.004;

/// What the players may hold.
#[derive(Clone, PartialEq)]
pub(super) enum Hands {
    Holdem(Vec<Range>),
    /// Each one's known cards, in a game without ranges.
    Other(Variant, Vec<Vec<Card>>),
}

#[derive(Clone, PartialEq)]
pub(super) struct Question {
    pub(super) hands: Hands,
    pub(super) board: Vec<Card>,
    pub(super) dead: Vec<Card>,
    /// Asks for every deal to be counted, with this estimate to show meanwhile.
    pub(super) count_from: Option<Equity>,
}

#[derive(Clone)]
pub(super) struct Estimate {
    pub(super) equity: Equity,
    pub(super) status: Status,
}

#[derive(Clone, PartialEq)]
pub(super) enum Status {
    Working,
    Done,
    Stopped,
    TooLongToCount,
}

pub(super) type Answer = Result<Estimate, EquityError>;

pub(super) fn work_out(question: &Question, run: &Run<Answer>) {
    run.post(refine(question, run));
}

fn refine(question: &Question, run: &Run<Answer>) -> Answer {
    let Question { board, dead, .. } = question;
    let spot = match &question.hands {
        Hands::Holdem(ranges) => Spot::new(ranges, board, dead)?.into(),
        Hands::Other(game, hands) => VariantSpot::new(*game, hands, board, dead)?,
    };
    let quick = Options {
        method: Method::MonteCarlo,
        standard_error: ROUGH,
        ..Options::default()
    };
    let (rough, method) = match &question.count_from {
        Some(estimate) => (estimate.clone(), Method::Exact),
        None => (spot.equity(&quick, &Progress::default())?, Method::Auto),
    };
    run.post(Ok(Estimate {
        equity: rough.clone(),
        status: Status::Working,
    }));

    // One core is left for the window.
    let options = Options {
        method,
        threads: pokar_plumbing::cores() - 1,
        ..Options::default()
    };
    let (equity, status) = match spot.equity(&options, &run.progress) {
        Ok(equity) if equity.exact || !run.progress.is_stopped() => (equity, Status::Done),
        Ok(equity) if equity.samples > rough.samples => (equity, Status::Stopped),
        Ok(_) | Err(EquityError::Stopped) => (rough, Status::Stopped),
        Err(EquityError::TooManyDeals) => (rough, Status::TooLongToCount),
        Err(error) => return Err(error),
    };
    Ok(Estimate { equity, status })
}
