//! What a tournament's shared display says to the whole room.

use pokar_table::{Fact, PlayerId, View, Who, Wording};
use serde::Serialize;

use crate::listing::{Row, Section};
use crate::{ViewExt, Voice, amount, clock, games, words};

/// The display at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Display {
    /// "Level 3", "Break", "Level 3 · paused" or "Level 3 · Omaha".
    pub period: String,
    /// What is left of it: "12:34".
    pub time: String,
    /// These blinds and the next, each with its name.
    pub blinds: Vec<(String, String)>,
    /// The players left and the average stack.
    pub field: Vec<(String, String)>,
    /// The paid places.
    pub prizes: Vec<(String, String)>,
    /// It takes the place of the clock, until the next hand.
    pub spotlight: Option<Spotlight>,
}

/// A knockout, the win or a deal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Spotlight {
    /// Whom it is about.
    pub who: String,
    /// What has happened to them: "is out in 5th".
    pub what: String,
    /// What they get, and who takes their bounty.
    pub notes: Vec<String>,
}

impl Display {
    /// The display at `now`, if this is a tournament.
    pub fn of(view: &View, now: u64) -> Option<Self> {
        let (reading, voice) = (view.clock_at(now)?, Voice::at(view).with_whole_names());
        let named = |name: &str, blinds| (name.to_owned(), amount::blinds(blinds, amount::compact));
        let next = if reading.until_break.is_some() {
            "After the break"
        } else {
            "Next"
        };
        let blinds = [
            (!reading.on_break).then(|| named("Blinds", reading.blinds)),
            reading.next.map(|(blinds, _)| named(next, blinds)),
        ];
        let standings = view.standings();
        let entrants = standings
            .iter()
            .filter(|one| one.place.is_some() || view.seated().any(|seat| seat.id == one.player));
        let left: Vec<u64> = entrants
            .clone()
            .filter(|one| one.place.is_none())
            .map(|one| one.stack)
            .collect();
        let mut field = Vec::new();
        if !left.is_empty() {
            let average = left.iter().sum::<u64>() / left.len() as u64;
            field.push((
                "Players".to_owned(),
                format!("{} of {}", left.len(), entrants.count()),
            ));
            field.push(("Average stack".to_owned(), amount::compact(average)));
        }
        let is_over = clock::running(view, now).is_none();
        let prizes: Vec<(String, i64)> = match is_over {
            true => (standings.iter())
                .filter_map(|one| {
                    Some((
                        Voice::at(view).of(&one.name),
                        one.prize.filter(|&prize| prize > 0)?,
                    ))
                })
                .collect(),
            false => (1..).map(words::ordinal).zip(view.prizes()).collect(),
        };
        let owed = |prize: i64| voice.owed(prize.unsigned_abs());
        let are_whole = prizes.iter().all(|prize| owed(prize.1).ends_with(".00"));
        let cents = if are_whole { ".00" } else { "" };
        let prize = |(place, prize)| (place, owed(prize).trim_end_matches(cents).to_owned());
        let game = games::banner(view, &voice)
            .pop()
            .map(|game| format!(" · {game}"));
        let paused = if reading.paused { " · paused" } else { "" };
        Some(Self {
            period: if is_over {
                "Tournament".to_owned()
            } else {
                clock::period(&reading) + paused + &game.unwrap_or_default()
            },
            time: if is_over {
                String::new()
            } else {
                clock::time_left(&reading)
            },
            blinds: blinds.into_iter().flatten().filter(|_| !is_over).collect(),
            field,
            prizes: prizes.into_iter().map(prize).collect(),
            spotlight: Spotlight::of(view, &voice),
        })
    }

    /// The field and the prizes as a list, for a screen that is read from close by.
    pub fn figures(&self) -> Section {
        let rows = self.field.iter().chain(&self.prizes);
        Section::new("", rows.map(|(name, figure)| Row::new(name, "", figure)))
    }
}

impl Spotlight {
    /// What the room should look up for, if anything.
    pub fn of(view: &View, voice: &Voice) -> Option<Self> {
        view.settings.tournament.as_ref()?;
        let new = |who, what: &str, notes| {
            Some(Self {
                who,
                what: what.to_owned(),
                notes,
            })
        };
        if let Some(champion) = view.champion {
            return new(
                voice.player(view, champion),
                "wins the tournament",
                Vec::new(),
            );
        }
        if view.is_ended {
            return new("A deal".to_owned(), "ends the tournament", Vec::new());
        }
        let out = view.last_step.iter().filter_map(|fact| match fact {
            Fact::KnockedOut(players) => Some(players),
            _ => None,
        });
        let out: Vec<&Who> = out.flatten().collect();
        out.first()?;
        let place = |player: PlayerId| Some(words::ordinal(view.seat(player)?.place?));
        let bounties = view
            .last_step
            .iter()
            .filter(|fact| matches!(fact, Fact::Bounty(..)));
        let prizes = view.standings().into_iter().filter_map(|one| {
            let prize = one
                .prize
                .filter(|&prize| prize > 0 && out.iter().any(|who| who.id == one.player))?;
            Some(format!(
                "{} gets {}",
                voice.of(&one.name),
                voice.owed(prize.unsigned_abs())
            ))
        });
        let notes = prizes
            .chain(bounties.map(|fact| fact.tell(voice)))
            .collect();
        match &out[..] {
            [] => None,
            [only] => new(
                only.tell(voice),
                &format!("is out in {}", place(only.id)?),
                notes,
            ),
            [others @ .., last] => {
                let others: Vec<String> = others.iter().map(|who| who.tell(voice)).collect();
                new(
                    format!("{} and {}", others.join(", "), last.tell(voice)),
                    "are out",
                    notes,
                )
            }
        }
    }

    /// It in one sentence.
    pub fn sentence(&self) -> String {
        format!("{} {}", self.who, self.what)
    }
}
