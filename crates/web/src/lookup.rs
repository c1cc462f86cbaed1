//! What a page can look up, such as the results. It is worked out on a copy of the night.

use std::cell::RefCell;
use std::sync::Arc;

use pokar_coach::stats::PlayerStats;
use pokar_link::{StandIn, now_ms};
use pokar_seat::display::Display;
use pokar_seat::listing::{self, Row, Section};
use pokar_seat::statistics::{Count, KEY, PLAY, RESULTS};
use pokar_seat::{ViewExt, Voice, amount, clock, games, help, settling, words};
use pokar_table::{Cards, GameType, Night, View};
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use crate::reply::Fault;
use crate::screen::{Button, Cx};

/// How many hands a list holds.
const HANDS: u64 = 30;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Topic {
    Results,
    /// The finished hands, from this one back. With none, from the last.
    Hands(Option<u64>),
    Hand(u64),
    Statistics,
    StatisticsOf(GameType),
    Stakes,
    Clock,
    Display,
    Help,
}

/// `Listing` in `page/types.d.ts`.
#[derive(Default, Serialize)]
pub(crate) struct Listing {
    sections: Vec<Section>,
    /// What each row of the first section leads to, if its rows lead anywhere.
    links: Vec<Topic>,
    /// The cards beside each row of the first section, if it has any.
    cards: Vec<Cards>,
    /// What is worth pasting into a message.
    copy: String,
    /// What a tap does on some rows, each of which is given by its section and its place in it.
    ticks: Vec<(usize, usize, Button)>,
    display: Option<Display>,
}

pub(crate) struct Library {
    stand_in: StandIn,
    /// The copy that was last read, so that the next needs only the steps since.
    night: RefCell<Option<Arc<Night>>>,
}

impl Library {
    pub(crate) fn new(stand_in: StandIn) -> Self {
        let night = RefCell::default();
        Self { stand_in, night }
    }

    pub(crate) async fn look(&self, topic: Topic, view: View) -> Result<Listing, Fault> {
        let night = match self.night.take() {
            Some(copy) if copy.mark() == view.mark => Ok(copy),
            Some(mut copy) => {
                let own = Arc::make_mut(&mut copy);
                self.stand_in.read(|night| own.follow(night)).map(|()| copy)
            }
            None => self.stand_in.read(Night::clone).map(Arc::new),
        };
        let night = night.map_err(Fault::internal)?;
        self.night.replace(Some(night.clone()));
        let listing = spawn_blocking(move || listing(topic, &night, &view)).await;
        listing
            .map_err(Fault::internal)?
            .ok_or_else(Fault::not_found)
    }
}

fn listing(topic: Topic, night: &Night, view: &View) -> Option<Listing> {
    let (voice, mut listing) = (Voice::at(view), Listing::default());
    listing.sections = match topic {
        Topic::Results => return Some(results(night, Cx::new(view, &voice, now_ms()))),
        Topic::Display => {
            listing.display = Display::of(view, now_ms());
            Vec::new()
        }
        Topic::Hands(_) | Topic::Statistics if night.hands_played() == 0 => {
            vec![Section::new("No hand has been finished yet.", [])]
        }
        Topic::Hands(newest) => return Some(hands(night, newest.unwrap_or(u64::MAX), &voice)),
        Topic::Hand(number) => {
            let record = night.hand_record(number)?;
            let steps = record
                .frames
                .iter()
                .map(|frame| Row::new(frame.facts.tell(&voice), "", ""));
            vec![Section::new(games::hand_title(&record), steps)]
        }
        Topic::Statistics => return Some(statistics(night, None)),
        Topic::StatisticsOf(game) => return Some(statistics(night, Some(game))),
        Topic::Stakes => vec![listing::stakes(view)],
        Topic::Clock => {
            let reading = view.clock_at(now_ms())?;
            let mut levels = clock::levels(view.settings.tournament.as_ref()?, &reading);
            levels.heading = "Levels".to_owned();
            let figures = Display::of(view, now_ms())?.figures();
            vec![
                Section::new("", [clock::face(view, &reading)]),
                figures,
                levels,
            ]
        }
        Topic::Help => {
            let rankings = help::rankings(view.current_kind().game.variant).into_iter();
            let rankings =
                rankings.map(|(name, note, cards)| (Row::new(name, note, ""), Cards(cards)));
            let rows: Vec<Row>;
            (rows, listing.cards) = rankings.unzip();
            let row = |(title, note): (&str, &str)| Row::new(title, note, "");
            let [games, limits] = help::games();
            vec![
                Section::new("Rankings", rows),
                help::rules(view, &voice),
                Section::new("A hand", help::COURSE.map(row)),
                Section::new("Gestures", help::GESTURES.map(row)),
                games,
                limits,
            ]
        }
    };
    Some(listing)
}

fn results(night: &Night, cx: Cx) -> Listing {
    let settlement = night.settlement();
    let mut listing = Listing {
        sections: vec![
            settling::results(&settlement, night.settings()),
            settling::payments(&settlement),
        ],
        copy: settling::message(night, &settlement),
        ..Listing::default()
    };
    listing.sections.extend(settling::paid(&settlement));
    for (section, payments, are_paid) in [
        (1, &settlement.payments, false),
        (2, &settlement.paid, true),
    ] {
        let offers = payments
            .iter()
            .map(|payment| cx.offers.tick(payment, are_paid));
        let open = offers.enumerate().filter(|(_, offer)| offer.is_open());
        (listing.ticks).extend(
            open.map(|(row, offer)| (section, row, Button::of(cx, offer).picked(are_paid))),
        );
    }
    listing
}

fn hands(night: &Night, newest: u64, voice: &Voice) -> Listing {
    let newest = newest.min(night.hands_played());
    let hand = |number| {
        let record = night.hand_record(number)?;
        Some((
            Row::new(games::hand_title(&record), record.outcome.tell(voice), ""),
            Topic::Hand(number),
        ))
    };
    let older = (newest > HANDS).then(|| {
        (
            Row::new("Older hands", "", ""),
            Topic::Hands(Some(newest - HANDS)),
        )
    });
    let listed = (1..=newest).rev().take(HANDS as usize).filter_map(hand);
    let (rows, links): (Vec<Row>, _) = listed.chain(older).unzip();
    Listing {
        sections: vec![Section::new("", rows)],
        links,
        ..Listing::default()
    }
}

/// The figures of one game, or of all with a row that leads to each.
fn statistics(night: &Night, game: Option<GameType>) -> Listing {
    let mut count = Count::of(game);
    count.add_night(night);
    let choices = count.choices().into_iter().filter(|_| game.is_none());
    let choice = |(game, name, hands)| (Row::new(name, "", hands), Topic::StatisticsOf(game));
    let (rows, links): (Vec<Row>, Vec<Topic>) = choices.map(choice).unzip();
    let head = match game {
        Some(game) => Some(Section::new(words::sentence(&game.to_string()), [])),
        None => (!rows.is_empty()).then(|| Section::new("By game", rows)),
    };
    let section = |player: &PlayerStats| {
        let rows = PLAY.iter().chain(&RESULTS).map(|(title, read)| {
            let (figure, sample) = read(player);
            Row::new(*title, format!("n = {}", amount::compact(sample)), figure)
        });
        let hands = words::count(player.hands, "hand");
        Section::new(format!("{} · {hands}", player.name), rows)
    };
    let key = Section::new("What they mean", KEY.map(|line| Row::new("", line, "")));
    let players = count.statistics.players();
    Listing {
        sections: head
            .into_iter()
            .chain(players.iter().map(section))
            .chain([key])
            .collect(),
        links,
        ..Listing::default()
    }
}
