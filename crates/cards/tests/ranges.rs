//! The range notation.

use fastrand::Rng;
use pokar_cards::{Card, ParseRangeError, Range, RangeWarning, StartingHand};

fn range(text: &str) -> Range {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn each_form_holds_the_hands_that_it_names() {
    for (text, spelled_out, combos) in [
        ("AhKh", "KhAh", 1.0),
        ("JJ+", "JJ,QQ,KK,AA", 24.0),
        ("22-44", "44,33,22", 18.0),
        ("44-22", "44,33,22", 18.0),
        ("AQs+", "AQs,AKs", 8.0),
        ("KT+", "KTs,KJs,KQs,KTo,KJo,KQo", 48.0),
        ("T9s+", "T9s", 4.0),
        ("KTo", "TKo", 12.0),
        ("AK", "AKs,AKo", 16.0),
        ("A2s-A4s", "A2s,A3s,A4s", 12.0),
        ("J9o-97o", "J9o,T8o,97o", 36.0),
        ("Kxs", "AKs,K2s+", 48.0),
        ("random", "100%", 1326.0),
        ("0.1%", "AA", 6.0),
        ("2.5%", "TT+,AKs", 34.0),
        ("1%-2.5%", "QQ-TT,AKs", 22.0),
        ("AKs:0.5,QQ", "QQ,AKs@50", 8.0),
        ("[25]AKs,AQs[/25],QQ", "AQs+:25%,QQ", 8.0),
        ("QQ+,KK:0,AA:0.5", "QQ,AA:.5", 9.0),
    ] {
        assert_eq!(range(text), range(spelled_out), "{text}");
        assert_eq!(range(text).combos(), combos, "{text}");
    }
}

#[test]
fn case_and_spacing_do_not_matter() {
    for (typed, plain) in [
        ("ahKH", "AhKh"),
        (" A♥  10♥ ", "AhTh"),
        ("jj + ; aq S+\n22 – 66,", "JJ+,AQs+,22-66"),
        ("1010+ a10s 109s", "TT+,ATs,T9s"),
        ("22 15 %", "15%,22"),
        ("22 33 AK AsQs", "22,33,AK,AsQs"),
        ("AK : 0.5 22", "AK:0.5,22"),
        ("RANDOM", "random"),
    ] {
        assert_eq!(range(typed), range(plain), "{typed}");
    }
}

#[test]
fn a_percentage_is_met_to_within_half_a_starting_hand() {
    for percent in 1..=100 {
        let wanted = f64::from(percent) * 13.26;
        assert!(
            (Range::best(percent.into()).combos() - wanted).abs() <= 6.0,
            "{percent}%"
        );
    }
}

#[test]
fn a_typo_is_quoted_with_advice() {
    for (text, item, advice) in [
        ("QQ+,AKx,JJ", "AKx", "put a comma"),
        ("QQ+,AZs", "AZs", "write hands such as"),
        ("AKQJ", "AKQJ", "put a comma"),
        ("AhAh", "AhAh", "one card twice"),
        ("AhK", "AhK", "both cards a suit"),
        ("AKh", "AKh", "both cards a suit"),
        ("Ah", "Ah", "two cards"),
        ("AAs", "AAs", "cannot be suited"),
        ("22-AKs", "22-AKs", "both ends"),
        ("A2s-A5o", "A2s-A5o", "one end is suited"),
        ("150%", "150%", "at most 100%"),
        ("AK:50", "AK:50", "a weight from 0 to 1"),
    ] {
        let said = text.parse::<Range>().unwrap_err().to_string();
        assert!(
            said.contains(&format!("\"{item}\"")) && said.contains(advice),
            "{said}"
        );
    }
    assert_eq!(" , ".parse::<Range>(), Err(ParseRangeError::Empty));
    assert_eq!("AA:0".parse::<Range>(), Err(ParseRangeError::Empty));
    assert_eq!(
        "AA,".repeat(30_000).parse::<Range>(),
        Err(ParseRangeError::TooLong)
    );
}

#[test]
fn a_range_reads_back_from_its_own_text() {
    let mut rng = Rng::with_seed(1);
    let mut deck: Vec<Card> = Card::all().collect();
    for _ in 0..200 {
        let mut painted = Range::best(rng.f64() * 100.0);
        for hand in StartingHand::all() {
            if rng.u8(..8) == 0 {
                painted.set(hand, [0.0, 1.0, rng.f64()][rng.usize(..3)]);
            }
        }
        rng.shuffle(&mut deck);
        let original = range(&format!("{painted},{}{}:0.3", deck[0], deck[1]));
        assert_eq!(range(&original.to_string()), original);
    }
    assert_eq!(
        range("22-44,AA,KK,A9s-AJs,KQo").to_string(),
        "KK+,44-22,AJs-A9s,KQo"
    );
}

#[test]
fn no_text_makes_the_reader_panic() {
    let mut rng = Rng::with_seed(1);
    let letters: Vec<char> = "AKT2901sohx+-:@%., []/♥é".chars().collect();
    let mut read = 0;
    for _ in 0..50_000 {
        let text: String = (0..rng.usize(..9))
            .map(|_| letters[rng.usize(..letters.len())])
            .collect();
        read += usize::from(text.parse::<Range>().is_ok());
    }
    assert!(read > 100);
}

#[test]
fn one_card_goes_with_each_of_the_others() {
    let card = "7d".parse().unwrap();
    let range = Range::holding(card);
    assert_eq!(range.combos(), 51.0);
    assert!(range.hands().all(|(cards, _)| cards.contains(&card)));
}

#[test]
fn the_forms_of_push_fold_charts_are_read() {
    for (typed, plain) in [
        ("Ax+", "A2+"),
        ("Qx+", "A2+,K2+,Q2+"),
        ("22+ Kxs+ Axo+", "22+,A2s+,K2s+,A2o+"),
        ("Any two", "random"),
        ("100.0%, Any two cards", "random"),
        ("ATC", "random"),
        ("96s+86s+", "96s+,86s+"),
    ] {
        assert_eq!(range(typed), range(plain), "{typed}");
    }
}

#[test]
fn a_decimal_comma_is_read_as_one_or_is_asked_about() {
    for (typed, plain) in [
        ("AA:0,75;KK:0,33;AKs", "AA:0.75;KK:0.33;AKs"),
        ("AA:0,5,KK:0,125,QQ:1,00", "AA:0.5,KK:0.125,QQ"),
        (
            "AK@33,3 AQ:12,5% [62,5]AJ[/62,5]",
            "AK@33.3 AQ:12.5% AJ@62.5",
        ),
        ("7,5%-12,5%", "7.5%-12.5%"),
        ("22,33,T9,15%", "22 33 T9 15%"),
        ("AA:1,77,AK@50,66,AQ:0.5,55", "AA 77 AK@50 66 AQ:0.5 55"),
        ("QQ+,KK:0,77+", "QQ+ KK:0 77+"),
    ] {
        assert_eq!(range(typed), range(plain), "{typed}");
    }
    for text in ["AA:0,75", "AA:0,75 KK:0,33", "22,5%"] {
        let said = text.parse::<Range>().unwrap_err().to_string();
        assert!(said.contains("decimal comma"), "{text}: {said}");
    }
}

#[test]
fn a_leading_share_that_is_the_lists_own_size_adds_no_hand() {
    let list = "44+ A9s+ A5s AJo+ K9s+ KQo QTs+ JTs 98s";
    for label in ["12.8%,", "12,8%", "13%,"] {
        let (read, warnings) = Range::read(&format!("{label} {list}")).unwrap();
        assert_eq!(read, range(list));
        assert!(matches!(warnings[..], [RangeWarning::ShareIsLabel(_)]));
    }
    assert_eq!(Range::read("1%,AK").unwrap(), (range("AK, 1%"), vec![]));
    let (_, warnings) = Range::read("14.8%, 22+").unwrap();
    assert_eq!(warnings, [RangeWarning::ShareIsAdded(14.8)]);
}

#[test]
fn a_plus_after_a_connector_comes_with_a_warning() {
    let (read, warnings) = Range::read("T9s+,AKs+,T8s+,99+").unwrap();
    assert_eq!(read, range("T9s,AKs,T8s,99+"));
    assert!(matches!(&warnings[..], [only] if only.to_string().contains("write T9s-AKs")));
}
