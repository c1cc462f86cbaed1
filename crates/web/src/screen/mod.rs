//! All that a page draws and offers at one moment. `page/types.d.ts` has the same types.
//!
//! It is made from the page's own view of the table, by the code that the window uses, so the
//! page's script needs no rule and no word of poker.

mod button;
mod cards;
mod controls;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use pokar_cards::Progress;
use pokar_link::{Page, PageError, StandIn, now_ms};
use pokar_scene::{Sound, Table};
use pokar_seat::amount::Counting;
use pokar_seat::lookout::Brief;
use pokar_seat::odds::AllIn;
use pokar_seat::status::{self, Stress};
use pokar_seat::{Moment, Offers, Tastes, ViewExt, Voice, amount, clock, games, sizes, staging};
use pokar_table::{Command, DeviceKey, Facts, Mark, PlayerId, Seat, View, Wording};
use serde::Serialize;
use serde_json::{Value, json};

pub(crate) use self::button::Button;
use self::button::Until;
use self::cards::CardEntry;
use self::controls::Controls;
use crate::files;

/// How many past steps a wide screen lists.
const LOG: usize = 16;

/// A screen on its way to a page.
#[derive(Serialize)]
pub(crate) struct Sent {
    /// Tells one run of the server from the next.
    run: u64,
    /// Within a run, a later screen has a higher one. They can overtake each other on the way.
    serial: u64,
    /// Equal screens have equal versions.
    pub(crate) version: String,
    screen: Value,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Screen {
    /// A page of another build reloads itself.
    build: &'static str,
    /// It goes back with each command.
    mark: Mark,
    /// Each changes when the questions that last [until](Until) it must close. New buttons also
    /// ignore taps for a moment after `moment` has changed.
    moment: String,
    last_undo: String,
    round: String,
    /// The pots and the live bets together.
    pot: Option<String>,
    /// The game, unless the table plays only no-limit hold'em.
    game: Option<String>,
    blinds: String,
    facts: Vec<String>,
    is_tournament: bool,
    /// What to say if this differs from the last screen's.
    level: Option<String>,
    log: Vec<String>,
    last: String,
    headline: String,
    stress: Stress,
    prompt: Option<String>,
    /// It differs for each turn of this page's players.
    turn: Option<String>,
    sound: Option<Sound>,
    table: Table,
    /// The pots and the sum of the bets, in words.
    pots: Vec<String>,
    /// The table's seats come first, in its order.
    players: Vec<Player>,
    newcomer: Option<Button>,
    bomb_pot: Option<Button>,
    undo: Button,
    /// A shared display has none.
    controls: Option<Controls>,
    cards: CardEntry,
    /// For the camera, which passes it on unread.
    brief: Brief,
    /// As the host has them for this page.
    tastes: Tastes,
    /// The units that this table can be counted in.
    countings: Vec<(Counting, &'static str)>,
    /// How sizes are typed.
    sizes_hint: &'static str,
}

#[derive(Serialize)]
struct Player {
    id: PlayerId,
    name: String,
    stack: String,
    bet: Option<String>,
    state: String,
    mine: bool,
    buttons: Vec<Button>,
    /// What a tap on the seat does at a showdown.
    award: Option<Button>,
}

/// What every part of a screen is made from.
#[derive(Clone, Copy)]
pub(crate) struct Cx<'a> {
    view: &'a View,
    voice: &'a Voice,
    pub(crate) offers: Offers<'a>,
}

impl<'a> Cx<'a> {
    pub(crate) fn new(view: &'a View, voice: &'a Voice, now: u64) -> Self {
        let offers = Offers::new(view, voice, now);
        Self {
            view,
            voice,
            offers,
        }
    }
}

type Equities = Vec<(PlayerId, f64)>;

/// Makes the screens of one table.
pub(crate) struct Screens {
    stand_in: StandIn,
    run: u64,
    serial: Cell<u64>,
    /// The last all-in, whose odds every page shows.
    all_in: RefCell<Option<(AllIn, Equities)>>,
    /// Each page keeps its own, and sends them again when a screen lacks them.
    tastes: RefCell<HashMap<DeviceKey, Tastes>>,
}

impl Screens {
    pub(crate) fn new(stand_in: StandIn) -> Self {
        Self {
            stand_in,
            run: now_ms(),
            serial: Cell::new(0),
            all_in: RefCell::default(),
            tastes: RefCell::default(),
        }
    }

    pub(crate) fn set_tastes(&self, page: Page, tastes: Tastes) {
        self.tastes.borrow_mut().insert(page.key(), tastes);
    }

    pub(crate) fn of(&self, page: Page) -> Result<Sent, PageError> {
        let view = self.stand_in.view(page)?;
        let steps: Vec<Facts> = self
            .stand_in
            .read(|night| night.last_steps(LOG + 1).collect())?;
        let tastes = self
            .tastes
            .borrow()
            .get(&page.key())
            .cloned()
            .unwrap_or_default();
        let screen = json!(Screen::of(
            &view,
            &steps,
            &self.equities(&view),
            tastes,
            now_ms()
        ));
        self.serial.update(|serial| serial + 1);
        Ok(Sent {
            run: self.run,
            serial: self.serial.get(),
            version: digest(&screen),
            screen,
        })
    }

    fn equities(&self, view: &View) -> Equities {
        let Some(Ok(all_in)) = AllIn::of(view) else {
            return Vec::new();
        };
        let mut last = self.all_in.borrow_mut();
        last.take_if(|(known, _)| *known != all_in);
        let work_out = || (all_in.clone(), all_in.equities(&Progress::default()));
        last.get_or_insert_with(work_out).1.clone()
    }
}

fn digest(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

impl Screen {
    fn of(
        view: &View,
        steps: &[Facts],
        equities: &[(PlayerId, f64)],
        tastes: Tastes,
        now: u64,
    ) -> Self {
        let voice = &Voice::at(view).counting(view, tastes.counting);
        let cx = Cx::new(view, voice, now);
        let offers = cx.offers;
        let (headline, stress) = status::headline(view, voice);
        let reading = clock::running(view, now);
        let facts = [
            reading.map(|reading| clock::summary(&reading).0),
            status::last_hands(view),
            status::aids(view).map(String::from),
            status::dealer(view, voice),
        ];
        let earlier = &steps[..steps.len().saturating_sub(1)];
        let nearest = view.seated().position(|seat| seat.mine).unwrap_or(0);
        let newcomer = Some(offers.newcomer()).filter(|offer| offer.is_open());
        Self {
            build: files::build(),
            mark: view.mark,
            moment: digest(&format!("{:?}", Moment::of(view))),
            last_undo: digest(&view.undo),
            round: status::round(view),
            pot: status::pot(view, voice).map(|pot| format!("Total pot {pot}")),
            game: games::banner(view, voice).into_iter().next(),
            bomb_pot: Button::all_shown(cx, vec![offers.bomb_pot()]).pop(),
            is_tournament: view.clock.is_some(),
            blinds: format!(
                "Blinds {}",
                amount::blinds(view.blinds_at(now), |chips| voice.stakes().compact(chips))
            ),
            facts: facts.into_iter().flatten().collect(),
            level: reading.as_ref().map(clock::announcement),
            log: earlier.iter().map(|step| step.tell(voice)).collect(),
            last: status::last_step(view, voice).join(". "),
            headline,
            stress,
            prompt: status::prompt(view, voice, true),
            turn: (view.own_turn())
                .map(|turn| digest(&format!("{:?}", (view.deal, view.street, turn)))),
            sound: staging::sound(view),
            table: staging::table(view, voice, equities, nearest),
            pots: pots(view, voice),
            players: view.seats.iter().map(|seat| Player::of(cx, seat)).collect(),
            newcomer: newcomer.map(|offer| Button::of(cx, offer)),
            undo: Button::of(cx, offers.undo()).until(Until::LastUndo),
            controls: view
                .seats
                .iter()
                .any(|seat| seat.mine)
                .then(|| Controls::of(cx, &tastes)),
            cards: CardEntry::of(cx),
            brief: Brief::of(view, voice),
            countings: Counting::choices(&view.settings),
            sizes_hint: sizes::FORM,
            tastes,
        }
    }
}

fn pots(view: &View, voice: &Voice) -> Vec<String> {
    let names = (0..).map(|pot| match pot {
        0 => "Pot".to_owned(),
        side => format!("Side pot {side}:"),
    });
    let bets = ("Bets".to_owned(), view.total_pot() - view.pot());
    let piles = names.zip(view.pots.iter().copied()).chain([bets]);
    let told = |(name, chips)| (chips > 0).then(|| format!("{name} {}", voice.chips(chips)));
    piles.filter_map(told).collect()
}

impl Player {
    fn of(cx: Cx, seat: &Seat) -> Self {
        // A guest can do nothing for another device's player, and asking takes time.
        let offers = if seat.mine {
            cx.offers.for_player(seat)
        } else {
            Vec::new()
        };
        let pot = cx.view.showdown.as_ref();
        let may_win = |_: &_| cx.offers.allows(&Command::Win(vec![seat.id]));
        Self {
            id: seat.id,
            name: seat.name.to_string(),
            stack: cx.voice.chips(seat.stack),
            bet: (seat.bet > 0).then(|| format!("bet {}", cx.voice.chips(seat.bet))),
            state: status::player(cx.view, seat, cx.voice),
            mine: seat.mine,
            buttons: Button::all_shown(cx, offers),
            award: pot
                .filter(may_win)
                .map(|pot| controls::winners(cx, pot, "", vec![seat.id])),
        }
    }
}
