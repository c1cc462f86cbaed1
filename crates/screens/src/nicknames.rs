//! Short forms of long names, so that the words after a name stay in sight.

use pokar_seat::amount;
use pokar_table::{Name, View};

/// The longest name that is used as it is, in characters.
const LONGEST: usize = 12;

/// What to call each player of one night. No two get the same.
#[derive(Default)]
pub(super) struct Nicknames {
    /// Each name and its short form, the longest first, since one name may begin with another.
    pairs: Vec<(String, String)>,
}

impl Nicknames {
    pub(super) fn new<'a>(names: impl IntoIterator<Item = &'a Name>) -> Self {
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
        let mut pairs: Vec<_> = names.iter().zip(&forms).map(choose).collect();
        pairs.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self { pairs }
    }

    pub(super) fn at(view: &View) -> Self {
        Self::new(view.seats.iter().map(|seat| &seat.name))
    }

    pub(super) fn of(&self, name: &Name) -> String {
        let pair = self.pairs.iter().find(|(long, _)| long == name.as_str());
        pair.map_or_else(|| name.to_string(), |(_, short)| short.clone())
    }

    /// Rewrites the table's words with short names, and with amounts in groups of three digits.
    pub(super) fn abridge(&self, words: &str) -> String {
        self.sentences(words).join(". ")
    }

    /// The same, a sentence at a time. A full stop in a name ends none.
    pub(super) fn sentences(&self, words: &str) -> Vec<String> {
        let (mut sentences, mut written, mut rest) = (Vec::new(), String::new(), words);
        while let Some(first) = rest.chars().next() {
            if let Some(next) = rest.strip_prefix(". ") {
                sentences.push(std::mem::take(&mut written));
                rest = next;
                continue;
            }
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let name = self
                .pairs
                .iter()
                .find(|(name, _)| name.len() >= digits && rest.starts_with(name));
            let taken = name.map_or(digits.max(first.len_utf8()), |(name, _)| name.len());
            match (name, rest[..taken].parse()) {
                (Some((_, short)), _) => written += short,
                (None, Ok(amount)) if first != '0' => written += &amount::chips(amount),
                _ => written += &rest[..taken],
            }
            rest = &rest[taken..];
        }
        sentences.push(written);
        sentences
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

    fn table(names: &[&str]) -> (Vec<Name>, Nicknames) {
        let names: Vec<Name> = names.iter().map(|name| name.parse().unwrap()).collect();
        let nicknames = Nicknames::new(&names);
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

    #[test]
    fn a_full_stop_in_a_name_ends_no_sentence() {
        let (_, nicknames) = table(&["Dr. No", "Bo"]);
        assert_eq!(
            nicknames.sentences("Dr. No folds. Bo wins 3"),
            ["Dr. No folds", "Bo wins 3"]
        );
    }

    #[test]
    fn amounts_are_grouped_but_digits_in_names_are_not() {
        let (_, nicknames) = table(&["Bo 2000", "2", "Étienne-François"]);
        let sentence = "Bo 2000 gives 25000 to Étienne-François. 2 pays 1250.05";
        assert_eq!(
            nicknames.abridge(sentence),
            "Bo 2000 gives 25,000 to Étienne. 2 pays 1,250.05"
        );
    }
}
