//! Facts in words.

use std::fmt;

use super::{Acted, Fact, Facts, Payout, WhichDevice, WhichPot, Who, Wording};
use crate::{Card, Chips, Games, Half, HandKind, Move, Settings};

impl Facts {
    /// One sentence for each fact, with no full stops.
    pub fn sentences(&self, words: &dyn Wording) -> Vec<String> {
        self.iter().flat_map(|fact| fact.sentences(words)).collect()
    }

    /// The sentences in one line: "Bo folds. Ann wins 3".
    pub fn tell(&self, words: &dyn Wording) -> String {
        self.sentences(words).join(". ")
    }
}

impl Fact {
    /// Its one sentence, or for an undo, one for each fact that was taken back. A bomb pot's deal has
    /// two.
    pub fn sentences(&self, words: &dyn Wording) -> Vec<String> {
        if let Self::DealtAs(
            hand,
            HandKind {
                game,
                bomb: Some(bomb),
            },
        ) = *self
        {
            let dealt = Self::DealtAs(hand, game.into()).tell(words);
            return vec![dealt, format!("It is {}", bomb.tell(words))];
        }
        let Self::Undone(undone) = self else {
            return vec![self.tell(words)];
        };
        let mut undone = undone.sentences(words).into_iter();
        let first = format!("Undone: {}", undone.next().unwrap_or_default());
        std::iter::once(first).chain(undone).collect()
    }

    /// "Bo raises to 6".
    pub fn tell(&self, words: &dyn Wording) -> String {
        let name = |who: &Who| who.tell(words);
        let chips = |chips: &Chips| words.chips(*chips);
        let all = |players: &[Who], one: &str, many: &str| {
            let verb = if players.len() == 1 { one } else { many };
            format!("{} {verb}", list(players.iter().map(name)))
        };
        match self {
            Self::Opened => "The table opens".into(),
            Self::Configured(changed) => settings(changed, words),
            Self::Seated(players) => all(players, "sits down", "sit down"),
            Self::Bought(who, amount) => format!("{} buys {}", name(who), chips(amount)),
            Self::Corrected(who, from, to) => {
                let (name, from, to) = (name(who), chips(from), chips(to));
                format!("{name}'s stack is corrected from {from} to {to}")
            }
            Self::Gave(from, to, amount) => {
                format!("{} gives {} to {}", name(from), chips(amount), name(to))
            }
            Self::SittingOut(who, true) => format!("{} sits out", name(who)),
            Self::SittingOut(who, false) => format!("{} is back", name(who)),
            Self::Posting(who, true) => format!("{} will post a big blind", name(who)),
            Self::Posting(who, false) => format!("{} waits for the big blind", name(who)),
            Self::Straddling(who, true) => format!("{} straddles", name(who)),
            Self::Straddling(who, false) => format!("{} will not straddle", name(who)),
            Self::Left(who) => format!("{} leaves", name(who)),
            Self::Reseated(who, chair) => format!("{} moves to seat {}", name(who), chair + 1),
            Self::Button(who) => format!("{} gets the button", name(who)),
            Self::Dealt(hand) => format!("Hand {hand} is dealt"),
            Self::BlindsPosted(who) => {
                format!("{} has the button. The blinds are posted", name(who))
            }
            Self::Round(street, board) if board.is_empty() => format!("The {street}"),
            Self::Round(street, board) => format!("The {street} {}", words.cards(board)),
            Self::Acted(acted) => acted.tell(words),
            Self::Shown(who, cards) => format!("{} shows {}", name(who), words.cards(cards)),
            Self::Mucked(who) => format!("{} mucks", name(who)),
            Self::Board(_, cards) if cards.is_empty() => "The board is cleared".into(),
            Self::Board(0, cards) => format!("The board is {}", words.cards(cards)),
            Self::Board(run, cards) => {
                format!("The {} board is {}", ordinal(*run), words.cards(cards))
            }
            Self::Agreed(who, runs) => format!("{} would run it {}", name(who), times(*runs)),
            Self::RunIt(runs) => format!("The board is run {}", times(*runs)),
            Self::Won(payout) => match payout.tell_hand(words) {
                Some(hand) => format!("{}: {hand}", payout.tell_winners(words)),
                None => payout.tell_winners(words),
            },
            Self::TookBlindBack(who) => format!("{} takes the blind back", name(who)),
            Self::Gained(who, amount) => format!("{} gains {}", name(who), chips(amount)),
            Self::KnockedOut(players) => all(players, "is out", "are out"),
            Self::Misdealt => "Misdeal: every bet goes back".into(),
            Self::Paused(true) => "The clock is paused".into(),
            Self::Paused(false) => "The clock runs again".into(),
            Self::Level(level) => format!("Level {level} begins"),
            Self::Joined(device) => format!("Device {} joins", device.number()),
            Self::Removed(device) => format!("Device {} is removed", device.number()),
            Self::TookOver(device) => format!("{} is the host now", device.tell(words)),
            Self::Renamed(_, new) => format!("A name is changed to {}", words.name(new.as_str())),
            Self::Assigned(who, device) => {
                format!("{} plays on device {}", name(who), device.number())
            }
            Self::Repriced(1) => "The new buy-in reprices the hand played".into(),
            Self::Repriced(hands) => format!("The new buy-in reprices all {hands} hands played"),
            Self::Restored => "A lost result is worked out from later stacks".into(),
            Self::Resumed => "The host goes on".into(),
            Self::Arranged => "The seats are in a new order".into(),
            Self::LastHand(Some(hand)) => format!("Hand {hand} will be the last"),
            Self::LastHand(None) => "The night goes on".into(),
            Self::AddedOn(who, amount) => format!("{} adds on {}", name(who), chips(amount)),
            Self::Bounty(winners, who) => format!(
                "{} the bounty on {}",
                all(winners, "takes", "share"),
                name(who)
            ),
            Self::Reawarded(hand, winners) => {
                format!("{} hand {hand} after all", all(winners, "wins", "split"))
            }
            Self::Paid(from, to, sum) => {
                format!("{} has paid {} {}", name(from), name(to), words.owed(*sum))
            }
            Self::Unpaid(from, to, sum) => format!(
                "{} has not paid {} {}",
                name(from),
                name(to),
                words.owed(*sum)
            ),
            Self::Banker(Some(who)) => format!("{} is the banker", name(who)),
            Self::Banker(None) => "The night is settled by the fewest payments".into(),
            Self::Ended => "The night has ended".into(),
            Self::DealtAs(hand, kind) => format!("Hand {hand} is dealt: {}", kind.tell(words)),
            Self::BombCalled(Some(bomb)) => format!("The next hand is {}", bomb.tell(words)),
            Self::BombCalled(None) => "The bomb pot is called off".into(),
            Self::BombPosted(who, bomb) => {
                format!("{} has the button. It is {}", name(who), bomb.tell(words))
            }
            Self::Undone(facts) => format!("Undone: {}", facts.tell(words)),
        }
    }
}

impl Acted {
    fn tell(&self, words: &dyn Wording) -> String {
        let (name, chips) = (self.player.tell(words), words.chips(self.chips));
        let action = match self.action {
            Move::Fold => "folds".to_owned(),
            Move::Check => "checks".to_owned(),
            Move::Call => format!("calls {chips}"),
            Move::RaiseTo(_) if self.opens => format!("bets {chips}"),
            Move::RaiseTo(_) => format!("raises to {chips}"),
        };
        let all_in = if self.all_in { ", all-in" } else { "" };
        let by_host = if self.by_host { " (by the host)" } else { "" };
        format!("{name} {action}{all_in}{by_host}")
    }
}

impl Payout {
    /// What won, if the cards are known: "Flush, ace high, with Ah Kh; 8-6-4-2-A low, with Ah 2c".
    pub fn tell_hand(&self, words: &dyn Wording) -> Option<String> {
        let with = |hand: String, played: &[Vec<Card>]| {
            let known = played.iter().filter(|cards| !cards.is_empty());
            match played {
                [] => hand,
                _ => format!(
                    "{hand}, with {}",
                    list(known.map(|cards| words.cards(cards)))
                ),
            }
        };
        let high = self
            .hand
            .map(|hand| with(hand.to_string(), &self.high_cards));
        let low = self
            .low
            .map(|low| with(format!("{low} low"), &self.low_cards));
        high.into_iter()
            .chain(low)
            .reduce(|high, low| format!("{high}; {low}"))
    }

    /// Who won how much, without the hand: "Ann and Bo split 40 (side pot 1)".
    pub fn tell_winners(&self, words: &dyn Wording) -> String {
        let shares = self.shares.iter();
        let total = shares
            .clone()
            .fold(0, |sum: Chips, share| sum.saturating_add(share.1));
        let verb = if shares.len() == 1 { "wins" } else { "split" };
        let names = list(shares.map(|share| share.0.tell(words)));
        let text = format!("{names} {verb} {}", words.chips(total));
        match self.pot {
            pot if pot == WhichPot::default() => text,
            pot => format!("{text} ({pot})"),
        }
    }
}

impl Who {
    /// Their name.
    pub fn tell(&self, words: &dyn Wording) -> String {
        words.name(&self.name)
    }
}

impl WhichDevice {
    /// "Ann's device", or "Device 3" for one with no seat.
    pub fn tell(&self, words: &dyn Wording) -> String {
        match &self.owner {
            Some(owner) => format!("{}'s device", owner.tell(words)),
            None => format!("Device {}", self.id.number()),
        }
    }
}

/// "the pot", "side pot 2", "the main pot, second run", "the first board" or "the low half".
impl fmt::Display for WhichPot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = self.run.map(ordinal);
        let pot = self.side.map(|side| match side {
            0 => "the main pot".to_owned(),
            side => format!("side pot {side}"),
        });
        let whole = match (pot, run, self.has_two_boards) {
            (pot, None, _) => pot,
            (None, Some(run), true) => Some(format!("the {run} board")),
            (Some(pot), Some(run), true) => Some(format!("{pot}, {run} board")),
            (pot, Some(run), false) => Some(format!(
                "{}, {run} run",
                pot.as_deref().unwrap_or("the pot")
            )),
        };
        let half = self.half.map(|half| match half {
            Half::High => "the high half",
            _ => "the low half",
        });
        match (half, whole) {
            (Some(half), Some(whole)) => write!(f, "{half} of {whole}"),
            (half, whole) => f.write_str(half.or(whole.as_deref()).unwrap_or("the pot")),
        }
    }
}

fn settings(settings: &Settings, words: &dyn Wording) -> String {
    let games = Some(&settings.games).filter(|games| **games != Games::default());
    let mut parts = Vec::from_iter(games.map(|games| games.tell(words)));
    if settings.tournament.is_none() {
        parts.push(format!("blinds {}", settings.blinds.tell(words)));
    }
    if settings.big_blind_ante {
        parts.push("big-blind ante".into());
    }
    parts.extend(
        settings
            .smallest_chip
            .map(|chip| format!("smallest chip {}", words.chips(chip))),
    );
    if let Some(price) = settings.buy_in {
        let (stack, price) = (words.chips(settings.stack), words.money(price));
        parts.push(format!("{stack} chips for {price}"));
    }
    for (aid, on) in [("odds", settings.live_odds), ("hints", settings.hints)] {
        parts.push(format!("{aid} {}", if on { "on" } else { "off" }));
    }
    parts.extend(settings.camera_deals.then(|| "the camera deals".into()));
    format!("The table now plays {}", parts.join(", "))
}

/// "Ann", "Ann and Bo", or "Ann, Bo and Cy".
pub(crate) fn list(names: impl Iterator<Item = String>) -> String {
    let names: Vec<String> = names.collect();
    match names.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => "nobody".into(),
    }
}

/// A run of the board, counted from 0.
fn ordinal(run: usize) -> &'static str {
    ["first", "second", "third"].get(run).unwrap_or(&"next")
}

fn times(runs: usize) -> &'static str {
    match runs {
        1 => "once",
        2 => "twice",
        _ => "three times",
    }
}
