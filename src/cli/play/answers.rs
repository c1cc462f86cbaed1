//! Answers to the questions that a terminal seat can ask.

use anyhow::{Context, ensure};
use pokar_cards::{Category, HandOdds, Options, Progress, Range, Spot};
use pokar_seat::coaching::Memory;
use pokar_table::{Card, Night, PlayerId, Role, Seat, Status, View};
use serde_json::json;

use super::json;
use super::parse::{HELP, Question};
use super::text::cards;
use super::{advice, text};
use crate::cli::columns::columns;
use crate::cli::report::{self, Report};

const PRACTICE_HELP: &str = include_str!("practice.txt");

pub(super) fn answer(
    question: &Question,
    view: &View,
    night: &Night,
    memory: &mut Memory,
) -> anyhow::Result<Report> {
    Ok(match question {
        Question::Help if view.role == Role::Practice => Report::words("help", PRACTICE_HELP),
        Question::Help => Report::words("help", HELP),
        Question::State => Report {
            text: text::table(view),
            json: json::state(view),
        },
        Question::Settle => report::settlement(night),
        Question::Devices => devices(view),
        Question::History(hand) => report::hand(night, *hand)?,
        Question::Log(count) => {
            let steps = night.steps(usize::try_from(*count).unwrap_or(usize::MAX));
            Report {
                text: steps.join("\n") + "\n",
                json: json!({"type": "log", "steps": steps}),
            }
        }
        Question::Odds(player) => odds(view, *player)?,
        Question::Hint => advice::hint(night, view, memory)?,
        Question::Review(player) => advice::review(night, view, *player, memory)?,
        Question::Export { file, results } => report::export(night, file, *results, false)?,
    })
}

fn devices(view: &View) -> Report {
    let (mut rows, mut objects) = (Vec::new(), Vec::new());
    for device in &view.devices {
        let seats = view.seats.iter().filter(|seat| seat.device == device.id);
        let players: Vec<&str> = seats.map(|seat| seat.name.as_str()).collect();
        let notes = [
            (device.host, "host"),
            (device.mine, "this device"),
            (!device.online, "offline"),
        ];
        let notes: Vec<&str> = notes
            .iter()
            .filter(|note| note.0)
            .map(|note| note.1)
            .collect();
        let who = if players.is_empty() {
            "no seat".into()
        } else {
            players.join(", ")
        };
        rows.push(vec![device.id.number().to_string(), who, notes.join(", ")]);
        objects.push(json!({
            "device": device.id.number(), "players": players,
            "host": device.host, "you": device.mine, "online": device.online,
        }));
    }
    Report {
        text: columns("><<", &rows),
        json: json!({"type": "devices", "devices": objects}),
    }
}

fn odds(view: &View, player: Option<PlayerId>) -> anyhow::Result<Report> {
    ensure!(view.street.is_some(), "no hand is in play");
    let in_hand = view
        .seats
        .iter()
        .filter(|seat| matches!(seat.status, Status::Playing | Status::AllIn));
    let in_hand: Vec<&Seat> = in_hand.collect();
    let run = view.showdown.as_ref().map_or(0, |pot| pot.run);
    if let Some(hands) = in_hand
        .iter()
        .map(|seat| seat.shown)
        .collect::<Option<Vec<_>>>()
    {
        return all_in_odds(view, &in_hand, &hands, run);
    }
    ensure!(
        view.settings.live_odds,
        "odds are off at this table: {}",
        advice::remedy(view, "odds on")
    );
    let to_act = view.turn.as_ref().map(|turn| turn.player);
    let noted = in_hand
        .iter()
        .filter(|seat| player.is_none_or(|player| player == seat.id));
    let noted = noted.filter_map(|seat| Some((seat, seat.hole?)));
    let (seat, hole) = noted
        .max_by_key(|(seat, _)| Some(seat.id) == to_act)
        .context("note your cards first, as in: hole AhKd")?;
    let odds = HandOdds::new(hole, &view.boards[run], in_hand.len() - 1)?;
    let turn = view
        .turn
        .as_ref()
        .filter(|turn| turn.player == seat.id && turn.call > 0);
    let price = turn.map(|turn| turn.call as f64 / (turn.call + turn.at_stake) as f64);

    let mut text = format!(
        "{}: {}. {} of the pot against random hands",
        seat.name,
        odds.name,
        percent(odds.share.equity)
    );
    text += &price.map_or("\n".into(), |price| {
        format!("; a call needs {}\n", percent(price))
    });
    let outs = |kind: Category| -> Vec<Card> {
        odds.outs
            .iter()
            .filter(|outs| outs.0 == kind)
            .flat_map(|outs| outs.1.iter())
            .collect()
    };
    let kinds = Category::ALL
        .into_iter()
        .zip(odds.by_river)
        .filter(|&(_, chance)| chance > 0.0);
    let row = |(kind, chance): (Category, f64)| {
        vec![
            kind.to_string(),
            percent(chance),
            cards(&outs(kind)).join(" "),
        ]
    };
    let mut rows = vec![
        ["By the river", "Chance", "Outs"]
            .map(String::from)
            .to_vec(),
    ];
    rows.extend(kinds.clone().rev().map(row));
    let kinds = kinds.map(|(kind, chance)| json!({"kind": kind.to_string(), "chance": chance, "outs": cards(&outs(kind))}));
    let json = json!({
        "type": "odds", "name": seat.name, "hand": odds.name, "pot_odds": price,
        "equity": odds.share.equity, "win": odds.share.win, "tie": odds.share.tie,
        "by_river": kinds.collect::<Vec<_>>(),
    });
    Ok(Report {
        text: text + &columns("<><", &rows),
        json,
    })
}

fn all_in_odds(
    view: &View,
    seats: &[&Seat],
    hands: &[[Card; 2]],
    run: usize,
) -> anyhow::Result<Report> {
    let board = &view.boards[run];
    let mut dead: Vec<Card> = view.boards.concat();
    dead.retain(|card| !board.contains(card));
    dead.sort_unstable();
    dead.dedup();
    let ranges: Vec<Range> = hands.iter().map(|&hand| hand.into()).collect();
    let equity =
        Spot::new(&ranges, board, &dead)?.equity(&Options::default(), &Progress::default())?;
    let shares = seats.iter().zip(hands).zip(&equity.players);
    let rows = shares.clone().map(|((seat, hand), share)| {
        vec![
            seat.name.to_string(),
            cards(hand).join(" "),
            percent(share.equity),
        ]
    });
    let players = shares.map(|((seat, _), share)| json!({"name": seat.name, "equity": share.equity, "win": share.win, "tie": share.tie}));
    Ok(Report {
        text: columns("<<>", &rows.collect::<Vec<_>>()),
        json: json!({"type": "equity", "players": players.collect::<Vec<_>>()}),
    })
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}
