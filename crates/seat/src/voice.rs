//! How a front end writes names and amounts.

use std::sync::Arc;

use pokar_table::{
    Blinds, Card, Cents, Chips, Name, Night, Plain, PlayerId, Settings, Unit, View, Wording,
};

use crate::amount::{self, Counting};
use crate::words;

/// The longest name that is used as it is, in characters.
const LONGEST: usize = 12;

/// What to call each player of one night, and how to write its amounts. No two get the same name.
#[derive(Clone, Debug)]
pub struct Voice {
    /// Each name and its short form.
    nicknames: Vec<(String, String)>,
    settings: Arc<Settings>,
    chips: Unit,
    is_plain: bool,
}

impl Voice {
    /// For a terminal or a script: whole names, and amounts and cards as they are typed.
    pub fn plain(settings: &Arc<Settings>) -> Self {
        Self {
            nicknames: Vec::new(),
            settings: settings.clone(),
            chips: settings.chip_unit().bare(),
            is_plain: true,
        }
    }

    /// For a screen: long names are shortened, so that the words after them stay in sight, and
    /// digits are grouped.
    pub fn brief<'a>(names: impl IntoIterator<Item = &'a Name>) -> Self {
        let names: Vec<&str> = names.into_iter().map(Name::as_str).collect();
        let forms: Vec<_> = names.iter().map(|name| short_forms(name)).collect();
        let choose = |(name, own): (&&str, &Vec<String>)| {
            let is_unique =
                |form: &&String| forms.iter().filter(|theirs| theirs.contains(form)).count() == 1;
            (
                name.to_string(),
                own.iter()
                    .find(is_unique)
                    .map_or_else(|| name.to_string(), String::clone),
            )
        };
        Self {
            nicknames: names.iter().zip(&forms).map(choose).collect(),
            settings: Arc::default(),
            chips: Unit::default(),
            is_plain: false,
        }
    }

    /// The [brief](Self::brief) voice of a view, in the unit that its table plays in.
    pub fn at(view: &View) -> Self {
        Self {
            settings: view.settings.clone(),
            chips: view.settings.chip_unit(),
            ..Self::brief(view.seats.iter().map(|seat| &seat.name))
        }
    }

    /// The same voice, with stacks and bets counted as this device's player likes.
    pub fn counting(self, view: &View, counting: Counting) -> Self {
        let unit = counting.unit(&view.settings, view.blinds);
        let is_own = unit == view.settings.chip_unit();
        Self {
            chips: if is_own { self.chips } else { unit },
            ..self
        }
    }

    /// The [brief](Self::brief) voice of a whole night.
    pub fn of_night(night: &Night) -> Self {
        Self {
            settings: night.settings().clone(),
            chips: night.settings().chip_unit(),
            ..Self::brief(&night.players())
        }
    }

    /// The same voice, with no name shortened.
    pub(crate) fn with_whole_names(self) -> Self {
        Self {
            nicknames: Vec::new(),
            ..self
        }
    }

    /// The unit of stacks and bets.
    pub fn unit(&self) -> &Unit {
        &self.chips
    }

    /// The table's own unit, in which its stakes are given however stacks are counted.
    pub fn stakes(&self) -> Unit {
        self.fitted(self.settings.chip_unit())
    }

    /// The unit of results and payments.
    pub fn results(&self) -> Unit {
        self.fitted(self.settings.result_unit())
    }

    /// Writes a stack or a bet with its unit: `40 chips` or `€1.50`.
    pub fn counted(&self, chips: Chips) -> String {
        amount::named(&self.chips, chips)
    }

    /// The same in the table's own unit.
    pub fn stake(&self, chips: Chips) -> String {
        amount::named(&self.stakes(), chips)
    }

    /// Writes blinds as `500/1,000`, with any ante after them.
    pub fn blinds(&self, blinds: Blinds) -> String {
        let unit = self.stakes();
        amount::blinds(blinds, |chips| unit.write(chips))
    }

    fn fitted(&self, unit: Unit) -> Unit {
        if self.is_plain { unit.bare() } else { unit }
    }

    /// What to call a player.
    pub fn of(&self, name: &Name) -> String {
        self.name(name.as_str())
    }

    /// What to call a player of `view`.
    pub fn player(&self, view: &View, player: PlayerId) -> String {
        view.seat(player)
            .map_or_else(String::new, |seat| self.of(&seat.name))
    }
}

impl Wording for Voice {
    fn name(&self, name: &str) -> String {
        let pair = self.nicknames.iter().find(|(long, _)| long == name);
        pair.map_or(name, |(_, short)| short).to_owned()
    }

    fn chips(&self, chips: Chips) -> String {
        self.chips.write(chips)
    }

    fn money(&self, sum: Cents) -> String {
        (self.fitted(self.settings.money_unit())).write(self.settings.coins(sum))
    }

    fn owed(&self, amount: u64) -> String {
        self.results().write(amount)
    }

    fn cards(&self, cards: &[Card]) -> String {
        if self.is_plain {
            Plain.cards(cards)
        } else {
            words::suited(cards)
        }
    }
}

/// What a name could go by, the most natural first.
fn short_forms(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    if letters.len() <= LONGEST {
        return vec![name.to_owned()];
    }
    let head = |count: usize| {
        letters[..count]
            .iter()
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    let first_word = letters
        .iter()
        .position(|&letter| matches!(letter, ' ' | '-'));
    let mut forms = Vec::new();
    if let Some(length) = first_word.filter(|length| (3..=LONGEST).contains(length)) {
        let initial = name.rsplit([' ', '-']).find_map(|word| word.chars().next());
        forms.push(head(length));
        forms.extend(initial.map(|initial| format!("{} {initial}.", head(length))));
    }
    let tail: String = letters[letters.len() - 4..].iter().collect();
    forms.extend([
        head(LONGEST - 3) + "…",
        format!("{}…{tail}", head(LONGEST - 5)),
    ]);
    forms
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(names: &[&str]) -> (Vec<Name>, Voice) {
        let names: Vec<Name> = names.iter().map(|name| name.parse().unwrap()).collect();
        let nicknames = Voice::brief(&names);
        (names, nicknames)
    }

    #[test]
    fn a_long_name_gets_the_shortest_form_that_is_nobody_elses() {
        let cases = [
            ("Zoë Müller", "Zoë Müller"),
            ("Étienne-François", "Étienne"),
            ("Anna", "Anna"),
            ("Anna Karenina", "Anna K."),
            ("Wolfeschlegelstein", "Wolfeschl…"),
            ("Christopher Smith", "Christo…mith"),
            ("Christopher Stone", "Christo…tone"),
            ("Alexander A Green", "Alexander A Green"),
            ("Alexander B Green", "Alexander B Green"),
        ];
        let (names, nicknames) = table(&cases.map(|(name, _)| name));
        for (name, (_, short)) in names.iter().zip(cases) {
            assert_eq!(nicknames.of(name), short);
        }
    }
}
