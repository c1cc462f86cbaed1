//! How a front end writes names and amounts.

use pokar_table::{Cents, Chips, Name, PlayerId, View, Wording};

use crate::amount::{self, Style};

/// The longest name that is used as it is, in characters.
const LONGEST: usize = 12;

/// What to call each player of one night, and how to write its amounts. No two get the same name.
#[derive(Clone, Debug)]
pub struct Voice {
    /// Each name and its short form.
    nicknames: Vec<(String, String)>,
    pub(crate) chips: Style,
    money: fn(Cents) -> String,
}

impl Voice {
    /// For a terminal or a script: whole names, and amounts as they are typed.
    pub fn plain() -> Self {
        Self {
            nicknames: Vec::new(),
            chips: amount::plain,
            money: |sum| sum.to_string(),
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
            chips: amount::chips,
            money: amount::price,
        }
    }

    /// The [brief](Self::brief) voice for the players of a view.
    pub fn at(view: &View) -> Self {
        Self::brief(view.seats.iter().map(|seat| &seat.name))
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
        (self.chips)(chips)
    }

    fn money(&self, sum: Cents) -> String {
        (self.money)(sum)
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
