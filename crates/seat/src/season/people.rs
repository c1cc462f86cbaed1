//! Which names are one player.
//!
//! Names that [match](Name::matches) always are. Others are joined by the user's merges, and then
//! by the renames in the journals, unless a rename looks like a seat that changed hands.

use std::collections::{BTreeSet, HashMap};

use pokar_table::{Name, NightSummary, TableId};

use super::index::Digest;
use super::notes::{Notes, Pair};

/// Two names that count as one player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alias {
    /// The name that is given up.
    pub from: Name,
    /// The name under which its nights count.
    pub into: Name,
    /// The night during which the player was renamed. With none, the user merged the two.
    pub renamed_in: Option<TableId>,
}

/// Everyone who is named in the nights and the notes.
#[derive(Clone, Debug, Default)]
pub(super) struct People {
    /// The place in `spellings` of each name's [key](Name::key).
    places: HashMap<String, usize>,
    spellings: Vec<Spelling>,
    pub(super) aliases: Vec<Alias>,
}

#[derive(Clone, Debug)]
struct Spelling {
    /// As it was last typed.
    name: Name,
    /// The nights that count and that ended with this name at the table, by their order.
    nights: BTreeSet<usize>,
    /// The place of the spelling by which the player goes.
    player: usize,
}

impl People {
    pub(super) fn new(digests: &[Digest], notes: &Notes) -> Self {
        let mut people = Self::default();
        for (order, digest) in digests.iter().enumerate() {
            if digest.played().is_none() || notes.hides(digest.summary.id) {
                continue;
            }
            for name in &digest.summary.players {
                let place = people.place_or_new(name);
                people.spellings[place].name = name.clone();
                people.spellings[place].nights.insert(order);
            }
        }
        for Pair { from, into } in &notes.merges {
            people.join(from, into, None);
        }
        for (order, digest) in digests.iter().enumerate() {
            for (from, into) in renames(&digest.summary) {
                if !notes.keeps_apart(from, into) && people.follows(from, into, order, digests) {
                    people.join(from, into, Some(digest.summary.id));
                }
            }
        }
        people
    }

    /// Whether a rename during the night at `order` is one player's change of name.
    fn follows(&self, from: &Name, into: &Name, order: usize, digests: &[Digest]) -> bool {
        let nights = self.nights_of(from);
        let has_history = nights.first().is_some_and(|&first| first < order);
        // Someone who plays on under the old name had lent the seat, unless they changed back.
        let changed_back = |night: usize| {
            let mut renames = renames(&digests[night].summary);
            renames.any(|(old, new)| old.matches(into.as_str()) && new.matches(from.as_str()))
        };
        let own = self.place(from).map(|place| &self.spellings[place].nights);
        let next = own.and_then(|nights| nights.range(order..).next());
        has_history
            && !self.nights_of(into).is_empty()
            && next.is_none_or(|&night| changed_back(night))
            && (self.are_one(from, into) || self.shared_night(from, into).is_none())
    }

    /// Makes one player of two, who goes by the name of the second.
    fn join(&mut self, from: &Name, into: &Name, renamed_in: Option<TableId>) {
        let places = [from, into].map(|name| self.place_or_new(name));
        let [old, new] = places.map(|place| self.spellings[place].player);
        let player = if old == new && old == places[0] {
            places[1]
        } else {
            new
        };
        if old == player {
            return;
        }
        for spelling in self.spellings.iter_mut().filter(|it| it.player == old) {
            spelling.player = player;
        }
        // A change back takes the place of the change that it undoes.
        self.aliases
            .retain(|alias| !(alias.from.matches(into.as_str()) && old == new));
        self.aliases.push(Alias {
            from: from.clone(),
            into: into.clone(),
            renamed_in,
        });
    }

    fn place(&self, name: &Name) -> Option<usize> {
        self.places.get(&name.key()).copied()
    }

    fn place_or_new(&mut self, name: &Name) -> usize {
        *self.places.entry(name.key()).or_insert_with(|| {
            self.spellings.push(Spelling {
                name: name.clone(),
                nights: BTreeSet::new(),
                player: self.spellings.len(),
            });
            self.spellings.len() - 1
        })
    }

    fn player(&self, name: &Name) -> Option<usize> {
        self.place(name).map(|place| self.spellings[place].player)
    }

    /// The name by which the player of this name goes.
    pub(super) fn name_of<'a>(&'a self, name: &'a Name) -> &'a Name {
        self.player(name)
            .map_or(name, |player| &self.spellings[player].name)
    }

    pub(super) fn are_one(&self, one: &Name, other: &Name) -> bool {
        self.name_of(one).matches(self.name_of(other).as_str())
    }

    /// The nights of the player of this name, under any of their names.
    pub(super) fn nights_of(&self, name: &Name) -> BTreeSet<usize> {
        let player = self.player(name);
        let theirs = self.spellings.iter().filter(|it| Some(it.player) == player);
        theirs.flat_map(|it| &it.nights).copied().collect()
    }

    /// Whether a night that counts, other than the one at `order`, ended with this very name.
    pub(super) fn is_used_beyond(&self, name: &Name, order: usize) -> bool {
        let own = self.place(name).map(|place| &self.spellings[place].nights);
        own.is_some_and(|nights| nights.iter().any(|&night| night != order))
    }

    /// The last night at which both players sat.
    pub(super) fn shared_night(&self, one: &Name, other: &Name) -> Option<usize> {
        let (ones, others) = (self.nights_of(one), self.nights_of(other));
        ones.intersection(&others).last().copied()
    }

    /// The names by which the players go, in no order.
    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        let own = self.spellings.iter().enumerate();
        own.filter(|(place, it)| it.player == *place)
            .map(|(_, it)| &it.name)
    }

    /// The name under which `name` counts in a night with these players. Two of one night are
    /// never one player: if a merge would make them so, each keeps their own name there.
    pub(super) fn counted_as<'a>(&'a self, name: &'a Name, night: &[Name]) -> &'a Name {
        let Some(own) = self.place(name).map(|place| &self.spellings[place]) else {
            return name;
        };
        let player = &self.spellings[own.player].name;
        let is_rival = |other: &Name| other != name && self.player(other) == Some(own.player);
        if *player == own.name || night.iter().any(is_rival) {
            &own.name
        } else {
            player
        }
    }
}

/// Each renamed player's first real name in a night, and their last.
fn renames(night: &NightSummary) -> impl Iterator<Item = (&Name, &Name)> {
    night.players.iter().filter_map(|last| {
        let former = night.renames.iter().filter(|(_, now)| now == last);
        let first = former
            .map(|(old, _)| old)
            .find(|old| !is_placeholder(old))?;
        (!is_placeholder(last) && !first.matches(last.as_str())).then_some((first, last))
    })
}

/// Whether it is a name such as `Player 2`, which the app gives to whoever has none.
fn is_placeholder(name: &Name) -> bool {
    let key = name.key();
    key.strip_prefix("player ")
        .is_some_and(|number| number.parse::<u32>().is_ok())
}
