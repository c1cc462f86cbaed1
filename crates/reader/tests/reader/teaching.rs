use pokar_reader::{Deck, Reader, TeachError};
use tempfile::TempDir;

use crate::names;
use crate::table::{Table, placed};

fn teach(deck: &mut Deck, shown: &str, card: &str) -> Result<(), TeachError> {
    Reader::default().teach(&Table::row(shown).frame(), card.parse().unwrap(), deck)
}

fn french() -> Deck {
    let mut deck = Deck::default();
    for (shown, card) in [("Rs", "Ks"), ("Dh", "Qh"), ("Vd", "Jd")] {
        teach(&mut deck, shown, card).unwrap();
    }
    deck
}

#[test]
fn french_courts_are_unsure_until_taught_and_then_read_in_any_suit() {
    let mut table = Table::new(1200, 320);
    for (at, card) in ["Vs", "Dc", "Rh", "9d", "As"].into_iter().enumerate() {
        let place = placed(150.0 + 225.0 * at as f32, 160.0, 0.6 * at as f32, 1.25);
        table.lay(card, place);
    }
    let reader = Reader::default();
    let untaught = reader.read(&table.frame(), &Deck::default());
    assert_eq!(names(&untaught), "9d As");
    assert!(untaught.unsure().count() >= 3);
    let taught = reader.read(&table.frame(), &french());
    assert_eq!(names(&taught), "Js Qc Kh 9d As");
}

#[test]
fn teaching_overrules_a_sure_mistake_and_the_last_lesson_stands() {
    let (mut deck, frame) = (Deck::default(), Table::row("Kc 8h").frame());
    teach(&mut deck, "Ks", "Qs").unwrap();
    assert_eq!(names(&Reader::default().read(&frame, &deck)), "Qc 8h");
    teach(&mut deck, "Ks", "Ks").unwrap();
    assert_eq!(names(&Reader::default().read(&frame, &deck)), "Kc 8h");
}

#[test]
fn a_lesson_needs_exactly_one_card_in_view() {
    let mut deck = Deck::default();
    assert_eq!(teach(&mut deck, "Xs", "Ks"), Err(TeachError::NoIndex));
    for shown in ["Rs Dh", "Ks Kh", "2c Rs"] {
        assert_eq!(teach(&mut deck, shown, "Ks"), Err(TeachError::SeveralCards));
    }
    assert!(deck.is_empty());
}

#[test]
fn a_deck_survives_its_file_and_a_damaged_file_is_named() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/deck.json");
    assert_eq!(Deck::load_or_empty(&path), Ok(Deck::default()));
    let deck = french();
    deck.save(&path).unwrap();
    assert_eq!(Deck::load(&path).as_ref(), Ok(&deck));
    assert_eq!(deck.missing_ranks().len(), 10);
    assert_eq!(deck.missing_suits().len(), 1);

    let text = std::fs::read_to_string(&path).unwrap();
    for (damaged, cause) in [
        (text[..text.len() / 2].to_owned(), "damaged"),
        (text.replacen("\"Ks\"", "\"Kx\"", 1), "example 1"),
        (
            text.replacen("\"mask\": [", "\"mask\": [\"0\",", 1),
            "example 1",
        ),
        (text.replacen("deck\": 1", "deck\": 2", 1), "update PokAR"),
        ("[".repeat(100_000), "damaged"),
        (" ".repeat(5 << 20), "over 4 MiB"),
    ] {
        std::fs::write(&path, damaged).unwrap();
        let error = Deck::load_or_empty(&path).unwrap_err().to_string();
        assert!(
            error.contains(cause) && error.contains("deck.json"),
            "{error}"
        );
    }
}
