//! The two rows of buttons under the table, laid out as the window has them.

use pokar_rules::MAX_RUNS;
use pokar_seat::offers::{AdvanceOffer, MoveLabel, Offer, Pick, Preset};
use pokar_seat::{Tastes, ViewExt, words};
use pokar_table::{Chips, Command, Move, PlayerId, Seat, Showdown, Status, Turn, Wording};
use serde::Serialize;
use serde_json::{Value, json};

use super::button::{Ask, Button, Tone, Until, template};
use super::{Cx, digest};

/// The most buttons with words that fit in a row.
const IN_A_ROW: usize = 3;
const DIGITS: [&[&str]; 4] = [&["1"], &["2"], &["3"], &["4"]];

#[derive(Default, Serialize)]
pub(super) struct Controls {
    /// Bet sizes and side matters.
    minor: Vec<Button>,
    /// Why there are no sizes.
    note: Option<String>,
    /// Nearest the thumb. A turn has the fold, the check or call, and any raise, in that order.
    main: Vec<Button>,
    /// What a double tap on the table does.
    knock: Option<Button>,
    /// The player to act, if they are this page's, and whether they face a bet.
    acting: Option<(PlayerId, bool)>,
    /// It checks for several players, and stands after the fold.
    around: Option<Button>,
    advances: Vec<Advance>,
}

/// A move that can be chosen before its turn. The page keeps the choice to itself.
#[derive(Serialize)]
struct Advance {
    /// The choice stands for as long as each screen has this.
    id: String,
    label: String,
    /// What to send if it has been chosen, now that its turn has come.
    due: Option<Value>,
}

impl Controls {
    pub(super) fn of(cx: Cx, tastes: &Tastes) -> Self {
        let controls = match (&cx.view.turn, &cx.view.showdown) {
            (Some(turn), _) if turn.mine => betting(cx, turn, tastes),
            (Some(_), _) => Self {
                minor: ways_back_in(cx),
                ..Self::default()
            },
            (None, Some(pot)) => showdown(cx, pot),
            (None, None) => between(cx),
        };
        let advance = |offer: AdvanceOffer| Advance {
            id: digest(&format!("{:?}", offer.advance)),
            label: offer.label,
            due: offer.due.map(|action| json!(Command::Act(action))),
        };
        let advances = cx.offers.advances().into_iter().map(advance).collect();
        Self {
            advances,
            ..controls
        }
    }
}

fn play(cx: Cx, turn: &Turn, action: Move) -> Button {
    let label = MoveLabel::of(cx.view, turn, action);
    let mut button = Button::of(cx, cx.offers.play(turn, action)).until(Until::Moment);
    button.label = label.verb.to_owned();
    let button = button.detail(label.amount.map(|chips| cx.voice.chips(chips)));
    match action {
        Move::Fold => button.tone(Tone::Danger).keys(&["f"]),
        Move::Check | Move::Call => button.tone(Tone::Calm).keys(&["c"]),
        Move::RaiseTo(_) => button.tone(Tone::Primary).keys(&["r", "b"]),
    }
}

/// The third of a turn's moves.
fn raise(cx: Cx, turn: &Turn, total: Chips) -> Button {
    let mut button = play(cx, turn, Move::RaiseTo(total));
    if MoveLabel::of(cx.view, turn, Move::RaiseTo(total)).is_all_in {
        let verb = cx.offers.raise_query(turn).verb;
        let verb = verb.trim_end_matches(" to");
        button.spoken = Some(format!("{verb} all-in {}", cx.voice.chips(total)));
    }
    button
}

fn betting(cx: Cx, turn: &Turn, tastes: &Tastes) -> Controls {
    let mut main = vec![
        play(cx, turn, Move::Fold),
        play(cx, turn, cx.offers.stay_in(turn)),
    ];
    main.extend(
        turn.raise
            .iter()
            .map(|range| raise(cx, turn, *range.start())),
    );
    Controls {
        minor: sizes(cx, turn, tastes).unwrap_or_default(),
        note: cx.offers.no_raise(turn),
        main,
        knock: Some(play(cx, turn, Move::Check)),
        acting: Some((turn.player, turn.call > 0)),
        around: (cx.offers.check_around(turn))
            .map(|offer| Button::of(cx, offer).tone(Tone::Calm).keys(&["x"])),
        advances: Vec::new(),
    }
}

fn sizes(cx: Cx, turn: &Turn, tastes: &Tastes) -> Option<Vec<Button>> {
    let (least, most) = turn.raise.clone()?.into_inner();
    let size = |(preset, keys): (Preset, _)| {
        let raise = Box::new(raise(cx, turn, preset.total));
        Button::new(preset.label, Ask::Size { raise })
            .detail(preset.amount)
            .keys(keys)
    };
    let presets = Some(cx.offers.presets(turn, tastes)).filter(|presets| !presets.is_empty())?;
    let mut buttons: Vec<Button> = presets.into_iter().zip(DIGITS).map(size).collect();
    let largest = play(cx, turn, Move::RaiseTo(most));
    let keypad = Ask::Amount {
        query: cx.offers.raise_query(turn),
        suggestion: least,
        unit: cx.voice.unit().clone(),
        range: Some([least, most]),
        step: Some(cx.view.settings.chip()),
        command: template(&Command::Act(Move::RaiseTo(Chips::MAX)), &Chips::MAX.into()),
        top: Some(Box::new(largest.ask.clone())),
    };
    buttons.extend(cx.offers.all_in(turn).map(|total| {
        let all_in = largest.detail(cx.voice.unit().compact(total));
        all_in.tone(Tone::Plain).keys(&["a", "4"])
    }));
    buttons.push(
        Button::new("Type an amount", keypad)
            .keys(&["k"])
            .until(Until::Moment),
    );
    Some(buttons)
}

fn for_player(cx: Cx, (seat, offer): (&Seat, Offer)) -> Button {
    Button::of(cx, offer).detail(cx.view.is_shared().then(|| cx.voice.of(&seat.name)))
}

/// What those who watch a hand can do to be in the next. Another player may deal it at once.
fn ways_back_in(cx: Cx) -> Vec<Button> {
    let is_out = |(seat, _): &(&Seat, Offer)| {
        seat.queued == 0
            && (seat.is_new || matches!(seat.status, Status::Busted | Status::SittingOut))
    };
    let offers = cx.offers.before_the_deal().into_iter().filter(is_out);
    offers
        .take(IN_A_ROW)
        .map(|offer| for_player(cx, offer))
        .collect()
}

fn between(cx: Cx) -> Controls {
    let (view, mut minor) = (cx.view, Vec::new());
    if cx.offers.lists_pots() {
        let pots = Ask::Choice {
            title: format!("Hand {}", view.hand),
            lines: view.outcome.iter().map(|pot| pot.tell(cx.voice)).collect(),
            buttons: Vec::new(),
        };
        minor.push(Button::new("The pots", pots).until(Until::Moment));
    }
    minor.extend(
        cx.offers
            .before_the_deal()
            .into_iter()
            .map(|offer| for_player(cx, offer)),
    );
    let [picks, spill] = cx.offers.picks();
    minor.truncate(IN_A_ROW - spill.len().max(1));
    minor.push(Button::new("Players", Ask::Open { sheet: "players" }));
    let pick = |pick: Pick| {
        let tone = if pick.is_same {
            Tone::Primary
        } else {
            Tone::Calm
        };
        let spoken = format!("Deal {} {}", pick.offer.label, pick.detail);
        let mut button = Button::of(cx, pick.offer).detail(pick.detail).tone(tone);
        button.spoken = Some(spoken);
        button
    };
    minor.splice(..0, spill.into_iter().map(pick));
    let picks = picks.into_iter().map(pick).zip(DIGITS);
    let mut main: Vec<Button> = picks.map(|(button, keys)| button.keys(keys)).collect();
    let deal = Some(cx.offers.deal()).filter(|deal| deal.is_open());
    let deal = deal.map(|deal| Button::of(cx, deal).keys(&["d", " "]));
    let is_over = view.champion.is_some() || view.is_ended;
    let settle = is_over.then(|| Button::new("Settle up", Ask::Open { sheet: "results" }));
    if main.is_empty() {
        main.extend(deal.clone().or(settle).map(|main| main.tone(Tone::Primary)));
    }
    Controls {
        minor,
        main,
        knock: deal,
        ..Controls::default()
    }
}

fn showdown(cx: Cx, pot: &Showdown) -> Controls {
    // With two in the pot, a split can only be between both.
    let both = if pot.eligible.len() == 2 {
        pot.eligible.clone()
    } else {
        Vec::new()
    };
    let minor = [
        pot.can_award
            .then(|| winners(cx, pot, "Split", both).keys(&["s"])),
        Some(Button::new("Show cards", Ask::Open { sheet: "cards" })),
        (cx.offers.no_low(pot)).map(|offer| Button::of(cx, offer).tone(Tone::Calm).keys(&["n"])),
        cx.offers.run_it(2).is_open().then(|| run_it(cx)),
    ];
    let wins = |(&player, keys): (&PlayerId, _)| {
        let button = Button::new(
            cx.voice.player(cx.view, player),
            Ask::send(&Command::Win(vec![player])),
        );
        let button = button
            .detail(cx.offers.win_caption(pot).to_owned())
            .tone(Tone::Calm)
            .keys(keys);
        button.picked(pot.claim.as_deref() == Some(&[player]))
    };
    let mut main = match pot.claim.clone().filter(|_| !pot.claim_is_mine) {
        _ if !pot.can_award => Vec::new(),
        Some(claim) => vec![
            winners(cx, pot, "Someone else", Vec::new()),
            Button::new("Agree", Ask::send(&Command::Win(claim)))
                .tone(Tone::Primary)
                .keys(&["enter"]),
        ],
        None if pot.eligible.len() > IN_A_ROW => {
            vec![
                winners(cx, pot, "Pick the winner", Vec::new())
                    .tone(Tone::Primary)
                    .keys(&["enter"]),
            ]
        }
        None => pot.eligible.iter().zip(DIGITS).map(wins).collect(),
    };
    let sweeps = cx.offers.sweeps(pot);
    if main.len() + sweeps.len() <= IN_A_ROW + 1 {
        let sweep = |offer| {
            Button::of(cx, offer)
                .detail("wins all".to_owned())
                .tone(Tone::Primary)
        };
        main.extend(sweeps.into_iter().map(sweep));
    } else {
        main.push(Button::of(cx, cx.offers.sweep_choice(pot)).until(Until::Moment));
    }
    Controls {
        minor: minor.into_iter().flatten().collect(),
        main,
        ..Controls::default()
    }
}

/// Opens a sheet for picking any number of winners.
pub(super) fn winners(cx: Cx, pot: &Showdown, label: &str, picked: Vec<PlayerId>) -> Button {
    let named = |&player: &PlayerId| (player, cx.voice.player(cx.view, player));
    let ask = Ask::Winners {
        title: format!("Who wins {}?", pot.which),
        amount: cx.voice.chips(pot.amount),
        players: pot.eligible.iter().map(named).collect(),
        picked,
        command: template(&Command::Win(Vec::new()), &json!([])),
    };
    Button::new(label, ask).until(Until::Moment)
}

fn run_it(cx: Cx) -> Button {
    let (query, (label, is_asked)) = (cx.offers.run_it_query(), cx.offers.run_it_label());
    let votes = cx.view.live().filter_map(|seat| {
        Some(format!(
            "{} says {}.",
            cx.voice.of(&seat.name),
            words::times(seat.runs?)
        ))
    });
    let own = cx
        .view
        .live()
        .find(|seat| seat.mine)
        .and_then(|seat| seat.runs);
    let vote = |runs| {
        Button::of(cx, cx.offers.run_it(runs))
            .tone(Tone::Calm)
            .picked(own == Some(runs))
    };
    let ask = Ask::Choice {
        title: query.title,
        lines: [query.body].into_iter().chain(votes).collect(),
        buttons: (1..=MAX_RUNS).map(vote).collect(),
    };
    let tone = if is_asked { Tone::Primary } else { Tone::Plain };
    Button::new(label, ask).tone(tone).until(Until::Moment)
}
