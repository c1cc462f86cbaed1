//! Adding the nights up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use pokar_table::Name;

use super::index::{Digest, Outcome};
use super::{Alias, Archive, Chart, Day, Span, Tender};
use crate::words;

/// The two kinds of night, whose figures stay apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// Cash games.
    Cash,
    /// Tournaments.
    Tournament,
}

/// Who is up over a span of dates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Season {
    /// The dates.
    pub span: Span,
    /// The one kind of night that is left after [`Self::only`].
    pub kind: Option<Kind>,
    /// Money comes before chips, then the tender with more nights, and then cash games.
    pub leagues: Vec<League>,
    /// How many nights of the span are hidden.
    pub hidden: u64,
    /// How many journals cannot be read, and so have no date either.
    pub unreadable: u64,
    /// The renames during these nights by which earlier nights count under a new name.
    pub renames: Vec<Alias>,
}

/// The nights of one kind that were settled in one tender.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct League {
    /// Which kind they are.
    pub kind: Kind,
    /// What the amounts are in.
    pub tender: Tender,
    /// How many there are.
    pub nights: u64,
    /// How many are unfinished tournaments, which count as they stand.
    pub provisional: u64,
    /// The best first.
    pub records: Vec<Record>,
    /// The players' profit, night by night, in the same order.
    pub chart: Chart,
}

/// One player's nights in a league.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The name by which they go.
    pub name: Name,
    /// The sum of their results.
    pub tally: Tally,
    /// In how many they won something.
    pub nights_up: u64,
    /// Their best result.
    pub best: i64,
}

/// Some nights, and what a player won or lost in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many nights.
    pub nights: u64,
    /// In the tender's smallest unit.
    pub net: i64,
}

/// One player's nights of both kinds, in one tender.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// The name by which they go.
    pub name: Name,
    /// Their cash games.
    pub cash: Tally,
    /// Their tournaments.
    pub tournaments: Tally,
}

impl Kind {
    /// What a sentence calls one night of this kind.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Cash => "cash game",
            Self::Tournament => "tournament",
        }
    }

    /// What a heading calls nights of this kind.
    pub fn title(self) -> &'static str {
        match self {
            Self::Cash => "Cash games",
            Self::Tournament => "Tournaments",
        }
    }
}

impl Total {
    /// Both kinds together.
    pub fn both(&self) -> Tally {
        Tally {
            nights: self.cash.nights + self.tournaments.nights,
            net: self.cash.net.saturating_add(self.tournaments.net),
        }
    }
}

impl Archive {
    /// Adds up the nights that were opened in `span`, and are not hidden.
    pub fn season(&self, span: Span) -> Season {
        self.season_of(span, &|_| true)
    }

    /// The same for some of the players, with nothing about anyone else.
    pub(super) fn season_of(&self, span: Span, is_wanted: &dyn Fn(&Name) -> bool) -> Season {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let (mut hidden, mut unreadable, mut renames) = (0, 0, Vec::new());
        for digest in &self.digests {
            let (night, day) = (&digest.summary, Day::at(digest.summary.opened_ms));
            let is_hidden = self.notes.hides(night.id);
            unreadable += u64::from(night.fault.is_some() && !is_hidden);
            let aliases = self.people.aliases.iter().filter(|_| span.contains(day));
            renames.extend(
                aliases
                    .filter(|it| it.renamed_in == Some(night.id) && is_wanted(&it.into))
                    .cloned(),
            );
            let counts = span.contains(day) && night.players.iter().any(is_wanted);
            match digest.played().filter(|_| counts) {
                None => {}
                Some(_) if is_hidden => hidden += 1,
                Some(outcome) => {
                    let kind = match night.tournament {
                        true => Kind::Tournament,
                        false => Kind::Cash,
                    };
                    let group = groups.entry((outcome.tender, kind)).or_default();
                    group.push((day, digest, outcome));
                }
            }
        }
        let league =
            |(&(tender, kind), nights): (_, &Vec<_>)| self.league(kind, tender, nights, is_wanted);
        let mut season = Season {
            span,
            kind: None,
            leagues: groups.iter().map(league).collect(),
            hidden,
            unreadable,
            renames,
        };
        season.sort();
        season
    }

    fn league(
        &self,
        kind: Kind,
        tender: Tender,
        nights: &[(Day, &Digest, &Outcome)],
        is_wanted: &dyn Fn(&Name) -> bool,
    ) -> League {
        let mut results: BTreeMap<&str, (&Name, Vec<Option<i64>>)> = BTreeMap::new();
        for (order, (_, digest, outcome)) in nights.iter().enumerate() {
            for (name, result) in outcome.results.iter().filter(|it| is_wanted(&it.0)) {
                let name = self.counted_as(name, &digest.summary.players);
                let blank = || (name, vec![None; nights.len()]);
                let (_, own) = results.entry(name.as_str()).or_insert_with(blank);
                *own[order].get_or_insert(0) += result;
            }
        }
        let with_record = |(name, results): (_, Vec<_>)| (Record::new(name, &results), results);
        let mut players: Vec<_> = results.into_values().map(with_record).collect();
        players.sort_by_key(|(record, _)| Reverse(record.tally.net));
        let days = nights.iter().map(|&(day, ..)| day);
        let lines = players.iter().map(|(it, results)| (&it.name, &results[..]));
        League {
            kind,
            tender,
            nights: nights.len() as u64,
            provisional: nights.iter().filter(|(.., it)| it.provisional).count() as u64,
            chart: Chart::new(tender.unit(), days, lines),
            records: players.into_iter().map(|(record, _)| record).collect(),
        }
    }
}

impl Record {
    fn new(name: &Name, results: &[Option<i64>]) -> Self {
        let results = results.iter().flatten().copied();
        Self {
            name: name.clone(),
            tally: Tally {
                nights: results.clone().count() as u64,
                net: results.clone().fold(0, i64::saturating_add),
            },
            nights_up: results.clone().filter(|&result| result > 0).count() as u64,
            best: results.max().unwrap_or(0),
        }
    }
}

impl League {
    /// Writes `Cash games`, `Tournaments in EUR` and so on.
    pub fn title(&self) -> String {
        match self.tender {
            Tender::Money => self.kind.title().to_owned(),
            tender => format!("{} in {tender}", self.kind.title()),
        }
    }
}

impl Season {
    /// Keeps only the leagues of this kind and this tender, where they are given.
    pub fn only(mut self, kind: Option<Kind>, tender: Option<Tender>) -> Self {
        self.leagues.retain(|league| {
            kind.is_none_or(|kind| kind == league.kind)
                && tender.is_none_or(|tender| tender == league.tender)
        });
        self.kind = kind.or(self.kind);
        self.sort();
        self
    }

    fn sort(&mut self) {
        let mut nights = BTreeMap::new();
        for league in &self.leagues {
            *nights.entry(league.tender).or_insert(0) += league.nights;
        }
        self.leagues.sort_by_key(|&League { tender, kind, .. }| {
            let is_chips = tender == Tender::Chips;
            (is_chips, Reverse(nights[&tender]), tender, kind)
        });
    }

    /// The tenders that were played in, in the order of the leagues.
    pub fn tenders(&self) -> Vec<Tender> {
        let mut tenders: Vec<_> = self.leagues.iter().map(|league| league.tender).collect();
        tenders.dedup();
        tenders
    }

    /// Everyone who played in a tender, the best first.
    pub fn totals(&self, tender: Tender) -> Vec<Total> {
        let mut totals = BTreeMap::new();
        for league in self.leagues.iter().filter(|it| it.tender == tender) {
            for record in &league.records {
                let total = totals.entry(record.name.as_str()).or_insert(Total {
                    name: record.name.clone(),
                    cash: Tally::default(),
                    tournaments: Tally::default(),
                });
                match league.kind {
                    Kind::Cash => total.cash = record.tally,
                    Kind::Tournament => total.tournaments = record.tally,
                }
            }
        }
        let mut totals: Vec<Total> = totals.into_values().collect();
        totals.sort_by_key(|total| Reverse(total.both().net));
        totals
    }

    /// What a reader must know to trust the figures, in sentences.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.leagues.is_empty() {
            let noun = self.kind.map_or("night", Kind::noun);
            remarks.push(format!("There is no {noun} to add up {}.", self.span));
        }
        if let [others @ .., last] = &self.tenders()[..]
            && !others.is_empty()
        {
            let others: Vec<String> = others.iter().map(Tender::to_string).collect();
            let others = others.join(", in ");
            remarks.push(format!(
                "Nights in {others} and in {last} are never added together."
            ));
        }
        if !self.renames.is_empty() {
            let write = |Alias { from, into, .. }: &Alias| format!("{from} as {into}");
            let renames: Vec<String> = self.renames.iter().map(write).collect();
            remarks.push(format!("Counted after a rename: {}.", renames.join(", ")));
        }
        let provisional = self.leagues.iter().map(|league| league.provisional).sum();
        let counts = [
            (
                "Counted by the chip model",
                provisional,
                "unfinished tournament",
                "",
            ),
            ("Left out", self.hidden, "hidden night", ""),
            ("Left out", self.unreadable, "night", " that cannot be read"),
        ];
        for (fate, count, noun, why) in counts.into_iter().filter(|it| it.1 > 0) {
            remarks.push(format!("{fate}: {}{why}.", words::count(count, noun)));
        }
        remarks
    }
}
