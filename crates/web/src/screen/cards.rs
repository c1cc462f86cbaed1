//! What a page needs in order to take its players' cards, and the board.
//!
//! The page keeps its players' cards to itself until they are shown, so nothing here depends on them.

use pokar_cards::CardSet;
use pokar_seat::ViewExt;
use pokar_seat::entry::{Holder, taken};
use pokar_seat::odds::{self, NoOdds, Situation};
use pokar_table::{Cards, Mark, PlayerId};
use serde::Serialize;
use serde_json::Value;

use super::Cx;
use super::button::{Button, Tone, Until, template};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CardEntry {
    /// The hand in play. The page forgets the cards of any other.
    deal: Option<Mark>,
    holders: Vec<Entry>,
    /// The player whose odds to give under the table.
    player: Option<PlayerId>,
    /// Several players look at this screen, so nobody's cards may lie open on it.
    is_shared: bool,
    is_showdown: bool,
    has_odds: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    label: String,
    /// What to know before entering its cards.
    note: Option<&'static str>,
    /// `None` for a board.
    player: Option<PlayerId>,
    /// How many cards it has been dealt.
    count: usize,
    /// Those that the table knows.
    known: Cards,
    /// The table lacks some of them.
    is_missing: bool,
    /// Cards that lie open elsewhere.
    taken: Cards,
    /// It tells the table of the cards, where that can be done now.
    command: Option<Value>,
    muck: Option<Button>,
    scan: Option<Scan>,
    /// What the player's odds rest on, or why they have none.
    odds: Option<Result<Situation, &'static str>>,
}

#[derive(Serialize)]
struct Scan {
    label: String,
    accept: &'static str,
    /// Cards that stay in front of those read.
    known: Cards,
    missing: usize,
    expected: Cards,
}

fn listed(cards: CardSet) -> Cards {
    Cards(cards.iter().collect())
}

impl CardEntry {
    pub(super) fn of(cx: Cx) -> Self {
        let (view, missing) = (cx.view, cx.offers.missing_cards());
        let entry = |holder| Entry::of(cx, holder, missing.contains(&holder));
        Self {
            deal: view.deal.filter(|_| view.street.is_some()),
            holders: cx.offers.holders().into_iter().map(entry).collect(),
            player: view.own_player().map(|seat| seat.id),
            is_shared: view.is_shared(),
            is_showdown: view.showdown.is_some(),
            has_odds: view.settings.live_odds && view.seats.iter().any(|seat| seat.mine),
        }
    }
}

impl Entry {
    fn of(cx: Cx, holder: Holder, is_missing: bool) -> Self {
        let (view, wanted) = (cx.view, cx.offers.wanted(holder));
        let (seat, known) = match holder {
            Holder::Board(run) => (None, view.boards[run].clone()),
            Holder::Player(player) => {
                let seat = view.seat(player);
                (seat, seat.map_or(Vec::new(), |seat| seat.tabled.clone()))
            }
        };
        let can_tell = seat.is_none() || (is_missing && view.showdown.is_some());
        let muck = seat
            .map(|seat| cx.offers.muck(seat))
            .filter(|muck| muck.is_open());
        let odds = seat.filter(|_| odds::check(view).is_ok()).map(|seat| {
            Situation::of(view, seat).map_err(|lack| match lack {
                NoOdds::Board => "Enter the board to see your odds",
                _ => "There are no odds now",
            })
        });
        Self {
            label: cx.offers.holder_label(holder),
            note: cx.offers.holder_note(holder),
            player: seat.map(|seat| seat.id),
            count: wanted.count,
            known: Cards(known),
            is_missing,
            taken: listed(taken(view, holder)),
            command: can_tell.then(|| template(&holder.command(Vec::new()), &"".into())),
            muck: muck.map(|muck| Button::of(cx, muck).tone(Tone::Danger).until(Until::Moment)),
            scan: cx.offers.scan_label(holder).map(|label| Scan {
                label,
                accept: wanted.accept,
                known: Cards(wanted.known.clone()),
                missing: wanted.missing(),
                expected: listed(wanted.expected()),
            }),
            odds,
        }
    }
}
