//! A played hand as PHH.

use std::fmt::Display;
use std::ops::Range;

use pokar_cards::Card;

use super::game::{self, BOMB_FIELD, CAP_FIELD, DEAD_BLIND_FIELD};
use super::{CHIP_FIELD, WINNERS_FIELD, position_of_entry};
use crate::{
    Action, AnteKind, Award, Chips, Hand, Limit, Part, Phase, Player, Street, USUAL_CAP, Verdict,
};

/// What a history says of a hand beyond its play. Empty lists and `None` are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The hand's number, which must differ from the others in its file.
    pub number: u64,
    /// Names, by position.
    pub players: Vec<String>,
    /// Seat numbers from 1, by position.
    pub seats: Vec<usize>,
    /// The tournament's blind level, from 1.
    pub level: Option<usize>,
}

/// Writes a hand, finished or not, as one table of a `.phhs` file. Tables can be joined as they
/// are.
///
/// Cards that were never shown or entered are written `??`. Where the cards do not account for the
/// awards, the losers muck or, if the rules forbid that, the field `_pokar_winners` lists the
/// winners. So every hand reads back to the same stacks, except one that is unfinished after a
/// [muck in an all-in](Hand::concede).
pub fn write(hand: &Hand, details: &Details) -> String {
    write_money(hand, details, 0, None)
}

/// As [`write`], for a hand whose chips are coins: amounts get this many `places` after the point.
/// `currency` is a code of ISO 4217.
pub fn write_money(hand: &Hand, details: &Details, places: u8, currency: Option<&str>) -> String {
    let one = 10u64.pow(places.min(8).into());
    let sum = |chips: Chips| match usize::from(places) {
        0 => chips.to_string(),
        places => format!("{}.{:0places$}", chips / one, chips % one),
    };
    let (setup, terms) = (hand.setup(), hand.terms());
    let count = setup.entrants.len();
    let entries = || (0..count).map(|entry| position_of_entry(entry, count));
    // Other readers take a short stack's big-blind ante before its blind, unless told what was paid.
    let one_pays = setup
        .entrants
        .iter()
        .filter(|entrant| entrant.ante > 0)
        .count()
        == 1;
    let ante = |p: usize| {
        if one_pays {
            setup.forced_bets(p).0
        } else {
            setup.entrants[p].ante
        }
    };
    let blind = |p: usize| match setup.entrants[p] {
        entrant if entrant.post > entrant.blind => format!("-{}", sum(entrant.post)),
        entrant => sum(entrant.blind),
    };
    let ending = Ending::of(hand);

    let mut text = format!("[{}]\n", details.number);
    let mut field = |name: &str, value: &dyn Display| text += &format!("{name} = {value}\n");
    field("variant", &format!("'{}'", game::code(terms.game)));
    field("ante_trimming_status", &(setup.antes == AnteKind::Matched));
    field("antes", &list(entries().map(ante).map(sum)));
    field("blinds_or_straddles", &list(entries().map(blind)));
    if terms.game.limit == Limit::Fixed {
        field("small_bet", &sum(setup.min_bet));
        field(
            "big_bet",
            &sum(terms.fixed_bet(setup.min_bet, Street::Turn)),
        );
    } else {
        field("min_bet", &sum(setup.min_bet));
    }
    field(
        "starting_stacks",
        &list(setup.entrants.iter().map(|entrant| sum(entrant.stack))),
    );
    field(
        "actions",
        &list(
            actions(hand, &ending, sum)
                .iter()
                .map(|action| format!("'{action}'")),
        ),
    );
    field("hand", &details.number);
    if let Some(level) = details.level {
        field("level", &level);
    }
    if let Some(currency) = currency {
        field("currency", &quoted(currency));
    }
    if hand.chip > 1 || places > 0 {
        field(CHIP_FIELD, &sum(hand.chip));
    }
    if terms.is_bomb_pot {
        field(BOMB_FIELD, &terms.boards());
    }
    if terms.cap != Some(USUAL_CAP) {
        field(CAP_FIELD, &terms.cap.unwrap_or(0));
    }
    if terms.dead_blind > 0 {
        field(DEAD_BLIND_FIELD, &sum(terms.dead_blind));
    }
    if !details.seats.is_empty() {
        field("seats", &list(details.seats.iter()));
    }
    if !details.players.is_empty() {
        field(
            "players",
            &list(details.players.iter().map(|name| quoted(name))),
        );
    }
    if hand.phase() == Phase::Over {
        field(
            "finishing_stacks",
            &list(hand.stacks().into_iter().map(sum)),
        );
    }
    if let Ending::Named(awards) | Ending::Conceded(awards) = &ending {
        let pots = awards.iter();
        let pots = pots.map(|award| list(award.winners().map(|player| player + 1)));
        field(WINNERS_FIELD, &list(pots));
    }
    text + "\n"
}

fn list(items: impl Iterator<Item = impl Display>) -> String {
    format!(
        "[{}]",
        items
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// A string with only the escapes of TOML 1.0, which is all that Python reads.
fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() || letter == '\u{feff}' => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// How the record accounts for the awards.
enum Ending<'a> {
    /// The actions and the cards do.
    Plain,
    /// All but this player muck.
    YieldTo(usize),
    /// The winners of these pots are listed.
    Named(Vec<&'a Award>),
    /// The same, in place of the mucks, which a strict reader refuses in an all-in, and which would
    /// come too early for one who has won a part.
    Conceded(Vec<&'a Award>),
}

/// The players who did not fold, though they may have mucked.
fn at_showdown(hand: &Hand) -> Vec<usize> {
    let folded = |p: usize| {
        let mut plays = hand.plays().iter();
        plays.any(|play| (play.player, play.action) == (p, Action::Fold))
    };
    (0..hand.players().len()).filter(|&p| !folded(p)).collect()
}

/// The award of each pot that would be contested if nobody had mucked, in the order of award.
fn awards_without_mucks<'a>(hand: &'a Hand, players: &[usize]) -> Vec<&'a Award> {
    let mut unmucked = hand.clone();
    for &player in players {
        unmucked.players[player].folded = false;
    }
    let parts = unmucked.list_parts(unmucked.layer_pots().iter().enumerate());
    let contested = parts
        .iter()
        .rev()
        .filter(|part| part.contest.eligible.len() > 1);
    let award = |Part { contest, half }: &Part| {
        let own = hand
            .paid()
            .filter(|(part, _)| part.contest.pot == contest.pot && part.half == *half);
        // A pot that a muck left to one player may have been paid whole, before the runs were agreed.
        own.map(|(_, award)| award)
            .find(|paid| paid.run == contest.run || !paid.contested && paid.run < contest.run)
    };
    contested.map_while(award).collect()
}

impl<'a> Ending<'a> {
    fn of(hand: &'a Hand) -> Self {
        let left = at_showdown(hand);
        let anyone = |is: fn(&Player) -> bool| left.iter().any(|&p| is(&hand.players()[p]));
        let mut winners = hand.awards().iter().flat_map(Award::winners);
        let has_winner_mucked = winners.any(|winner| hand.players()[winner].folded);
        if has_winner_mucked || anyone(|player| player.folded) && anyone(|player| player.all_in) {
            return Ending::Conceded(awards_without_mucks(hand, &left));
        }
        let by_cards = |(award, verdict): (&Award, Option<Verdict>)| {
            verdict.is_some_and(|verdict| verdict.winners.into_iter().eq(award.winners()))
        };
        let waiting = hand.phase() == Phase::Showdown;
        if !waiting && hand.reviews().all(by_cards) {
            return Ending::Plain;
        }
        let mut winners = hand.awards().iter().flat_map(Award::winners);
        if let Some(winner) = winners.next()
            && winners.all(|other| other == winner)
            && !waiting
            && hand.live().all(|p| {
                let player = &hand.players()[p];
                !player.all_in && (p == winner || player.tabled().is_empty())
            })
        {
            return Ending::YieldTo(winner);
        }
        Ending::Named(hand.reviews().map(|(award, _)| award).collect())
    }
}

fn cards(known: &[Card], places: Range<usize>) -> String {
    places
        .map(|place| known.get(place).map_or("??".into(), Card::to_string))
        .collect()
}

/// The actions that take `boards` from `from` cards to `to`, side by side.
fn deals(boards: &[Vec<Card>], from: usize, to: usize) -> impl Iterator<Item = String> {
    let streets = [0..3, 3..4, 4..5].into_iter();
    let due = streets.filter(move |places| from <= places.start && places.end <= to);
    due.flat_map(move |places| {
        (boards.iter()).map(move |board| format!("d db {}", cards(board, places.clone())))
    })
}

fn actions(hand: &Hand, ending: &Ending, sum: impl Fn(Chips) -> String) -> Vec<String> {
    let (terms, everyone) = (hand.terms(), 0..hand.players().len());
    let hole = |p: usize, count| cards(hand.players()[p].tabled(), 0..count);
    let deal = |p| format!("d dh p{} {}", p + 1, hole(p, terms.game.variant.dealt()));
    let mut actions: Vec<_> = everyone.clone().map(deal).collect();
    if terms.is_bomb_pot {
        let has_chips = |&p: &usize| hand.setup().entrants[p].stack > hand.setup().forced_bets(p).0;
        let checks: Vec<_> = everyone.filter(has_chips).collect();
        let checks = checks.iter().filter(|_| checks.len() > 1);
        actions.extend(checks.map(|p| format!("p{} cc", p + 1)));
    }

    let runs = hand.boards().chunks(terms.boards());
    let first_run = &hand.boards()[..terms.boards()];
    let mut dealt = Street::Preflop.board_len();
    for play in hand.plays() {
        actions.extend(deals(first_run, dealt, play.street.board_len()));
        dealt = play.street.board_len();
        actions.push(match play.action {
            Action::Fold => format!("p{} f", play.player + 1),
            Action::Check | Action::Call => format!("p{} cc", play.player + 1),
            Action::RaiseTo(total) => format!("p{} cbr {}", play.player + 1, sum(total)),
        });
    }
    let common = hand.street().board_len();
    actions.extend(deals(first_run, dealt, common));

    let at_showdown = at_showdown(hand);
    if at_showdown.len() > 1 && !matches!(hand.phase(), Phase::Betting(_)) {
        let shows = at_showdown
            .iter()
            .filter(|&&p| !hand.players()[p].tabled().is_empty());
        let kept = terms.game.variant.kept();
        actions.extend(shows.map(|&p| format!("p{} sm {}", p + 1, hole(p, kept))));
        actions.extend(runs.flat_map(|boards| deals(boards, common, 5)));
        let mucks = at_showdown.iter().filter(|&&p| match *ending {
            Ending::YieldTo(winner) => p != winner,
            Ending::Conceded(_) => false,
            _ => hand.players()[p].folded,
        });
        actions.extend(mucks.map(|p| format!("p{} sm", p + 1)));
    }
    actions
}
