//! What a screen says of the table: what it waits for, what just happened, and what to do next.

use pokar_table::{
    Fact, Link, Payout, PlayerId, Role, Seat, Showdown, Status, Turn, View, Wording,
};

use crate::display::Spotlight;
use crate::{ViewExt, Voice, words};

/// How much a headline asks for attention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub enum Stress {
    /// It is somebody else's affair.
    Quiet,
    /// It concerns this device.
    Plain,
    /// Play is held up.
    Warning,
    /// Somebody has gone out of a tournament, or won it.
    Event,
}

/// What the table waits for, or between hands, who won.
pub fn headline(view: &View, voice: &Voice) -> (String, Stress) {
    let awaited = || view.awaited.tell(voice);
    if let Some(spotlight) = spotlight(view, voice) {
        return (spotlight.sentence(), Stress::Event);
    }
    let words = match (view.link, &view.turn, &view.showdown) {
        (Link::HostLost, ..) => return ("The host does not answer".to_owned(), Stress::Warning),
        (Link::TakingOver | Link::Removed, ..) => return (awaited(), Stress::Warning),
        (_, Some(turn), _) => return whose_turn(view, turn, voice),
        _ if view.is_apps_turn() && view.street.is_some() => return (awaited(), Stress::Quiet),
        (_, _, Some(pot)) => who_wins(view, pot, voice),
        _ => match (sole_winner(view), result(view)) {
            _ if view.champion.is_some() || view.is_ended => awaited(),
            (Some(seat), _) => format!("{} wins {}", voice.of(&seat.name), voice.chips(seat.won)),
            (None, _) if is_divided(view) => takings(view, voice),
            (None, Some(Fact::Won(payout))) => payout.tell_winners(voice),
            (None, Some(result)) => result.tell(voice),
            (None, None) => awaited(),
        },
    };
    (words, Stress::Plain)
}

fn spotlight(view: &View, voice: &Voice) -> Option<Spotlight> {
    let is_idle = view.link == Link::Up && view.street.is_none();
    is_idle.then(|| Spotlight::of(view, voice)).flatten()
}

fn whose_turn(view: &View, turn: &Turn, voice: &Voice) -> (String, Stress) {
    let name = voice.player(view, turn.player);
    let (who, stress) = match turn.mine {
        true if view.features().passed_around || view.is_shared() => {
            (format!("{name} to act"), Stress::Plain)
        }
        true => ("Your turn".to_owned(), Stress::Plain),
        false if view.seat(turn.player).is_some_and(|seat| !seat.online) => {
            return (format!("Waiting for {name}, offline"), Stress::Warning);
        }
        false => (format!("Waiting for {name}"), Stress::Quiet),
    };
    match turn.call {
        0 => (who, stress),
        call => (format!("{who} · {} to call", voice.chips(call)), stress),
    }
}

fn who_wins(view: &View, pot: &Showdown, voice: &Voice) -> String {
    let name = |player: &PlayerId| voice.player(view, *player);
    match pot.claim.as_deref() {
        None => format!("Who wins {} ({})?", pot.which, voice.chips(pot.amount)),
        Some([winner]) => format!("{} claims {}", name(winner), pot.which),
        Some([first, second]) => format!("{} and {} split?", name(first), name(second)),
        Some(winners) => format!("A split between {} is claimed", winners.len()),
    }
}

/// The player who took every pot of the last hand, if one did.
fn sole_winner(view: &View) -> Option<&Seat> {
    let mut winners = view.seats.iter().filter(|seat| seat.won > 0);
    winners.next().filter(|_| winners.next().is_none())
}

/// Whether the last hand's main pot went in parts, to a high and a low or on two boards.
fn is_divided(view: &View) -> bool {
    matches!(result(view), Some(Fact::Won(paid)) if paid.pot.half.is_some() || paid.pot.has_two_boards)
}

/// "Ann wins 8, Bo 7", in the order in which they were first paid.
fn takings(view: &View, voice: &Voice) -> String {
    let mut winners: Vec<&Seat> = view.seats.iter().filter(|seat| seat.won > 0).collect();
    let pays = |fact: &Fact, seat: &Seat| matches!(fact, Fact::Won(paid) if paid.shares.iter().any(|share| share.0.id == seat.id));
    winners.sort_by_key(|seat| view.outcome.iter().position(|fact| pays(fact, seat)));
    let verbs = ["wins "].into_iter().chain(std::iter::repeat(""));
    let told = |(seat, verb): (&Seat, _)| {
        format!("{} {verb}{}", voice.of(&seat.name), voice.chips(seat.won))
    };
    match winners.len() {
        count @ 4.. => format!("{count} players share the pot"),
        _ => Vec::from_iter(winners.into_iter().zip(verbs).map(told)).join(", "),
    }
}

/// What won the last hand's main pot, if the cards are known. Several hands are named briefly.
fn winning_hands(view: &View, voice: &Voice) -> Option<String> {
    let Fact::Won(last) = result(view)? else {
        return None;
    };
    if !is_divided(view) && last.low.is_none() {
        return last.tell_hand(voice);
    }
    let parts = view.outcome.iter().filter_map(|fact| match fact {
        Fact::Won(paid) if paid.pot.side == last.pot.side => Some(paid),
        _ => None,
    });
    let names = parts.flat_map(|paid| {
        let low = paid.low.map(|low| format!("{low} low"));
        paid.hand
            .map(|hand| hand.short_name())
            .into_iter()
            .chain(low)
    });
    names.reduce(|one, other| format!("{one} · {other}"))
}

/// How the last hand's main pot went.
fn result(view: &View) -> Option<&Fact> {
    view.outcome.last().filter(|_| view.street.is_none())
}

/// The sentences of the last step, less one that the [`headline`] says already.
pub fn last_step(view: &View, voice: &Voice) -> Vec<String> {
    let has_spotlight = spotlight(view, voice).is_some();
    let has_result = view.link == Link::Up && view.champion.is_none() && !has_spotlight;
    let is_headline = |paid: &Payout| match (sole_winner(view), result(view)) {
        (Some(_), Some(_)) if paid.pot.half.is_some() => true,
        (None, _) if is_divided(view) => false,
        (Some(seat), Some(_)) => {
            matches!(&paid.shares[..], [(who, chips)] if (who.id, *chips) == (seat.id, seat.won))
        }
        (None, Some(Fact::Won(main))) => main.shares == paid.shares,
        _ => false,
    };
    let is_news = |fact: &&Fact| match fact {
        Fact::Won(paid) => !(has_result && is_headline(paid)),
        Fact::KnockedOut(_) => !has_spotlight || view.champion.is_some(),
        Fact::Ended => false,
        _ => true,
    };
    let news = view.last_step.iter().filter(is_news);
    news.flat_map(|fact| fact.sentences(voice)).collect()
}

/// What to do now, away from the screen. `with_dealing` lets it say what to do with the deck.
pub fn prompt(view: &View, voice: &Voice, with_dealing: bool) -> Option<String> {
    let is_claiming = view.showdown.as_ref().is_some_and(|pot| pot.claim_is_mine);
    Some(match (view.link, result(view)) {
        (Link::HostLost, _) => "Play is paused until it does".to_owned(),
        (Link::TakingOver | Link::Removed, _) => return None,
        _ if view.is_ended => return None,
        _ if let Some(hands) = winning_hands(view, voice) => hands,
        _ if !view.features().real_deck => return None,
        (_, Some(_)) if view.champion.is_none() => view.awaited.tell(voice),
        _ if is_claiming => "A rival or the host must agree".to_owned(),
        _ if view.settings.camera_deals
            && view.turn.is_some()
            && view.board_due > 0
            && view.is_board_known() =>
        {
            return None;
        }
        _ => view
            .to_deal
            .as_ref()
            .filter(|_| with_dealing)?
            .tell_in(view.kind, voice),
    })
}

/// What closing the table on this device means.
pub fn on_closing(view: &View) -> &'static str {
    match view.role {
        Role::Hotseat => "The night is saved. Resume it from the start screen.",
        Role::Host => {
            "The night is saved. The others wait until you resume it, or until one of them takes over."
        }
        Role::Practice => "A practice is not saved. Its hands can be exported from History.",
        Role::Guest => {
            "You keep your seat and your chips. Resume from the start screen to come back."
        }
    }
}

/// Which hand this is, and how far it has come.
pub fn round(view: &View) -> String {
    match (view.hand, view.street, &view.showdown) {
        (0, None, _) => "New table".to_owned(),
        (hand, _, Some(_)) => format!("Hand {hand} · Showdown"),
        (hand, Some(street), None) => {
            format!("Hand {hand} · {}", words::sentence(&street.to_string()))
        }
        (hand, None, None) => format!("Hand {hand} is over"),
    }
}

/// The pots and the live bets together, during a hand.
pub fn pot(view: &View, voice: &Voice) -> Option<String> {
    view.street.map(|_| voice.chips(view.total_pot()))
}

/// How many hands are left, once the last have been called.
pub fn last_hands(view: &View) -> Option<String> {
    let left = (view.last_hand? + u64::from(view.street.is_some())).checked_sub(view.hand)?;
    match left {
        0 => None,
        1 => Some("Last hand".to_owned()),
        _ => Some(format!("Last {left} hands")),
    }
}

/// Who has the button.
pub fn dealer(view: &View, voice: &Voice) -> Option<String> {
    let dealer = view.seated().find(|seat| seat.button)?;
    let is_next = view.hand > 0 && view.street.is_none();
    let role = if is_next { "Next dealer" } else { "Dealer" };
    Some(format!("{role}: {}", voice.of(&dealer.name)))
}

/// The help that players can get at this table, which all should know of.
pub fn aids(view: &View) -> Option<&'static str> {
    let settings = &view.settings;
    match (settings.camera_deals, settings.live_odds, settings.hints) {
        _ if !view.features().real_stakes => Some("Practice"),
        (false, true, true) => Some("Odds, hints on"),
        (false, true, false) => Some("Odds on"),
        (false, false, true) => Some("Hints on"),
        (false, false, false) => None,
        (true, true, true) => Some("Camera, odds, hints on"),
        (true, true, false) => Some("Camera deals, odds on"),
        (true, false, true) => Some("Camera deals, hints on"),
        (true, false, false) => Some("Camera deals"),
    }
}

/// A player's state in a line.
pub fn player(view: &View, seat: &Seat, voice: &Voice) -> String {
    let status = match seat.status {
        Status::Playing => None,
        Status::Folded => Some("folded"),
        Status::AllIn => Some("all-in"),
        Status::Waiting if seat.owes_blind && !seat.posting => Some("waits for the big blind"),
        Status::Waiting if view.street.is_none() && !view.is_replay => {
            Some("waits for the button to pass")
        }
        Status::Waiting => Some("not in this hand"),
        Status::SittingOut => Some("sitting out"),
        Status::Busted => seat.place.is_none().then_some("out of chips"),
        Status::Left => Some("has left"),
    };
    let flags = [
        (seat.button, "dealer"),
        (
            seat.sitting_out && seat.status != Status::SittingOut,
            "sits out next",
        ),
        (seat.leaving, "leaves after this hand"),
        (seat.owes_blind && seat.posting, "posts a blind"),
        (seat.straddling, "straddles"),
        (!seat.online && seat.chair.is_some(), "offline"),
        (
            seat.mine && !view.features().passed_around,
            "on this device",
        ),
    ];
    let mut facts: Vec<String> = seat
        .chair
        .iter()
        .map(|chair| format!("seat {}", chair + 1))
        .collect();
    facts.extend(
        seat.place
            .map(|place| format!("finished {}", words::ordinal(place))),
    );
    facts.extend(
        status
            .into_iter()
            .chain(
                flags
                    .into_iter()
                    .filter_map(|(on, flag)| on.then_some(flag)),
            )
            .map(String::from),
    );
    if seat.chair.is_none() || view.is_ended {
        let standings = view.standings().into_iter();
        let balance = standings
            .filter(|one| one.player == seat.id)
            .map(|one| one.balance)
            .sum::<i64>();
        let verb = if balance < 0 { "owes" } else { "is owed" };
        facts.extend(
            (balance != 0).then(|| format!("{verb} {}", voice.owed(balance.unsigned_abs()))),
        );
    }
    facts.extend(
        (seat.queued > 0).then(|| format!("{} more after this hand", voice.chips(seat.queued))),
    );
    words::sentence(&facts.join(" · "))
}
