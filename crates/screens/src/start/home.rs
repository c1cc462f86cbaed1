//! The first screen.

use egui::{Align2, Key, Rect, Ui};
use pokar_link::Opening;
use pokar_seat::words;
use pokar_table::NightSummary;

use super::{Join, NewPractice, NewTable, Next, Nights, Start, nights};
use crate::env::Env;
use crate::help::Help;
use crate::odds::Calculator;
use crate::preferences::Preferences;
use crate::stage::{self, Input, Request};
use crate::theme::{self, BODY, GAP, GOLD, MARGIN, MUTED, ORANGE, TOUCH};
use crate::toast::pill;
use crate::widgets::{Button, Dock, Row, Tone, cells, columns, icon, strip, text, within};

const ROW: f32 = TOUCH + 8.0;
/// The height kept for the offer to resume.
const OFFER: f32 = 74.0;

#[derive(Default)]
pub(crate) struct Home {
    /// The night to offer, or why the data folder cannot be used. Read when first shown.
    last: Option<Result<Option<NightSummary>, String>>,
}

impl Home {
    pub(super) fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Next> {
        let last = self.last.get_or_insert_with(|| {
            let night = env.folder()?.last_night();
            Ok(night.inspect(|night| follow_renames(night, &mut env.preferences)))
        });
        let offer = last.as_ref().ok().and_then(Option::as_ref);
        let height = 4.0 * ROW + 3.0 * GAP + offer.map_or(0.0, |_| OFFER + GAP);
        let dock = Dock::new(ui, height);
        let table = title(ui, dock.free);
        if let Err(reason) = &*last {
            pill(
                ui,
                table,
                Align2::CENTER_BOTTOM,
                &words::sentence(reason),
                ORANGE,
            );
        }
        env.stage.free = Some(table);
        env.stage.table = still_life();
        if env.sensors.inputs.contains(&Input::Back) {
            env.request(Request::Quit);
        }

        let spare = dock.inside.height() - height;
        let menu = dock.inside.with_min_y(dock.inside.top() + spare / 2.0);
        within(ui, "home", menu, |ui| {
            let resume = offer.and_then(|night| resume(ui, night, env.sensors.now_ms));
            let play = ways_to_play(ui, env);
            resume.or(play.or(tools(ui, env)).map(Next::Page))
        })
    }
}

/// Makes the next table's form offer the names with which the last night ended.
fn follow_renames(night: &NightSummary, preferences: &mut Preferences) {
    let typed = match night.linked {
        true => &mut preferences.own_players,
        false => &mut preferences.players,
    };
    let before = typed.clone();
    for (old, new) in &night.renames {
        let place = before.iter().position(|name| old.matches(name));
        if let Some(place) = place.filter(|_| !typed.iter().any(|name| new.matches(name))) {
            typed[place] = new.to_string();
        }
    }
}

/// Writes the app's name at the top of `free`, and returns the rest.
fn title(ui: &Ui, free: Rect) -> Rect {
    let (size, above) = if free.height() < 450.0 {
        (36.0, MARGIN)
    } else {
        (52.0, 3.0 * MARGIN)
    };
    let (name, rest) = free.split_top_bottom_at_y(free.top() + above + 1.2 * size);
    let (motto, rest) = rest.split_top_bottom_at_y(rest.top() + 2.0 * MARGIN);
    text::line(
        ui,
        name,
        Align2::CENTER_BOTTOM,
        "PokAR",
        theme::bold(size),
        GOLD,
    );
    text::line(
        ui,
        motto,
        Align2::CENTER_TOP,
        "Bring a deck. The chips are here.",
        theme::regular(BODY),
        MUTED,
    );
    rest
}

/// Something to stand on the table behind the menu.
fn still_life() -> stage::Table {
    let seat = |name: &str, stack| stage::Seat {
        name: name.to_owned(),
        stack,
        ..stage::Seat::default()
    };
    stage::Table {
        seats: vec![seat("You", 364), seat("A friend", 236)],
        board: "AKQJT"
            .chars()
            .map(|rank| Some(stage::Card { rank, suit: 's' }))
            .collect(),
        pots: vec![40],
        button: Some(0),
        small_blind: 1,
        ..stage::Table::default()
    }
}

fn resume(ui: &mut Ui, night: &NightSummary, now: u64) -> Option<Next> {
    let note = format!(
        "{}\n{}",
        nights::players(night),
        nights::describe(night, now)
    );
    let tapped = Row::new("Resume")
        .icon(icon::RESTART)
        .note(&note)
        .tapped(ui);
    tapped
        .then_some(Opening::Resume {
            night: Some(night.id),
        })
        .and_then(Next::table)
}

fn ways_to_play(ui: &mut Ui, env: &mut Env) -> Option<Start> {
    let (shared, linked) = (strip(ui, ROW), columns(strip(ui, ROW), 2));
    let hotseat = Button::new("Play on this device")
        .icon(icon::PLAY)
        .primary()
        .keys(&[Key::Enter]);
    let hotseat = hotseat.fired(ui, shared);
    let host = Button::new("Host")
        .icon(icon::HOST)
        .tone(Tone::Calm)
        .fired(ui, linked[0]);
    let join = Button::new("Join")
        .icon(icon::SCAN)
        .tone(Tone::Calm)
        .fired(ui, linked[1]);
    let alone = columns(strip(ui, ROW), 2);
    if Button::new("Demo").icon(icon::DEMO).fired(ui, alone[1]) {
        return Some(Start::demo(env));
    }
    let practice = Button::new("Practice").icon(icon::PRACTICE);
    if practice.keys(&[Key::P]).fired(ui, alone[0]) {
        let form = NewPractice::new(&env.preferences);
        return Some(Start::Practice(Box::new(form)));
    }
    if hotseat || host {
        return Some(Start::NewTable(Box::new(NewTable::new(
            &env.preferences,
            host,
        ))));
    }
    join.then(|| Start::Join(Join::new(&env.preferences)))
}

fn tools(ui: &mut Ui, env: &mut Env) -> Option<Start> {
    type Open = fn(&mut Env) -> Start;
    let tools: [(char, &str, Open); 5] = [
        (icon::HISTORY, "Nights", |env| {
            Start::Nights(Box::new(Nights::new(env)))
        }),
        (icon::ODDS, "Odds", |env| {
            Start::Odds(Box::new(Calculator::new(&env.crew)))
        }),
        (icon::MAT, "Mat", |_| Start::Mat),
        (icon::HELP, "Help", |_| Start::Help(Help::default())),
        (icon::SETTINGS, "Options", |env| {
            env.request(Request::ListCameras);
            Start::Options
        }),
    ];
    let mut next = None;
    for ((icon, label, open), rect) in tools.into_iter().zip(cells(ui, tools.len(), 5, ROW)) {
        if Button::tile(icon, label).tone(Tone::Quiet).fired(ui, rect) {
            next = Some(open(env));
        }
    }
    next
}
