use image::{Rgb, imageops};
use pokar_cards::Card;
use pokar_reader::{Deck, FileError, Layout, TeachError};
use pokar_vision::Frame;
use tempfile::NamedTempFile;

use crate::cards;
use crate::table::Table;

fn load(text: &str) -> Result<Layout, FileError> {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Layout::load(file.path())
}

/// The five places of `Table::row`, each measured a little differently.
fn board(with_suits: bool) -> Layout {
    let place = |at: usize| {
        let (left, top) = (37 + 150 * at, 90 + at % 2);
        let suit = format!("suit = [{left}, 114, 17, 17]\n");
        let suit = if with_suits { &suit[..] } else { "" };
        format!("[[place]]\nname = '{at}'\nrank = [{left}, {top}, 17, 23]\n{suit}")
    };
    let places: String = (0..5).map(place).collect();
    load(&format!("size = [800, 360]\n{places}")).unwrap()
}

/// A screenshot of a four-colour deck: green clubs and blue diamonds.
fn four_colours(row: &str) -> Frame {
    let mut table = Table::row(row);
    let suits: Vec<_> = row.split(' ').map(|card| &card[1..]).collect();
    for (x, _, Rgb([red, green, blue])) in table.0.enumerate_pixels_mut() {
        match suits[(x.saturating_sub(25) as usize / 150).min(4)] {
            "c" => *green = 140.max(*green),
            "d" => std::mem::swap(red, blue),
            _ => {}
        }
    }
    table.frame()
}

fn taught(layout: &Layout, picture: impl Fn(&str) -> Frame) -> Deck {
    let mut deck = Deck::default();
    for row in ["2c 3d 4h 5s 6c", "7d 8h 9s Tc Jd", "Qh Ks Ac 2d 3h"] {
        let shown: Vec<_> = cards(row).into_iter().map(Some).collect();
        layout.teach(&picture(row), &shown, &mut deck).unwrap();
    }
    assert!(deck.missing_ranks().is_empty() && deck.missing_suits().is_empty());
    deck
}

fn read(layout: &Layout, frame: &Frame, deck: &Deck) -> String {
    let words = layout.read(frame, deck).into_iter().map(|place| {
        let word = |card: Option<Card>| card.map_or("?".into(), |card| card.to_string());
        place.index.map_or("-".into(), |index| word(index.card()))
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn one_card_of_each_rank_teaches_all_52_by_colour_or_by_pip() {
    let plain = |row: &str| Table::row(row).frame();
    let names: Vec<_> = Card::all().chain(Card::all().take(3)).collect();
    for (layout, picture) in [
        (board(false), four_colours as fn(&str) -> Frame),
        (board(true), plain),
    ] {
        let deck = taught(&layout, picture);
        for row in names.chunks(5) {
            let row = row
                .iter()
                .map(Card::to_string)
                .collect::<Vec<_>>()
                .join(" ");
            assert_eq!(read(&layout, &picture(&row), &deck), row);
        }
    }
}

#[test]
fn two_colours_without_pips_are_not_guessed() {
    let layout = board(false);
    let deck = taught(&layout, |row| Table::row(row).frame());
    let frame = Table::row("As Kh Qd Jc 9h").frame();
    assert_eq!(read(&layout, &frame, &deck), "? ? ? ? ?");
}

#[test]
fn empty_places_and_backs_hold_no_card_at_any_size_of_screen() {
    let layout = board(true);
    let deck = taught(&layout, |row| Table::row(row).frame());
    let table = Table::row("Qs Xd 7c");
    let larger = imageops::resize(&table.0, 1200, 540, imageops::Triangle);
    for frame in [table.frame(), Table(larger).frame()] {
        assert!(layout.fits(&frame));
        assert_eq!(read(&layout, &frame, &deck), "- Qs - 7c -");
    }
    assert!(!layout.fits(&Table::new(800, 600).frame()));
}

#[test]
fn a_faulty_lesson_teaches_nothing() {
    let (layout, mut deck) = (board(true), Deck::default());
    let (frame, card) = (Table::row("Qs 8d 7c").frame(), Some(cards("Qs")[0]));
    let error = layout.teach(&frame, &[None, card, None, None, card], &mut deck);
    assert_eq!(error, Err(TeachError::EmptyPlace("4".into())));
    let error = layout.teach(&frame, &[card], &mut deck).unwrap_err();
    assert!(error.to_string().contains("5 places"));
    assert!(deck.is_empty());
}

#[test]
fn a_faulty_layout_says_what_is_wrong() {
    let place = |rank: &str| format!("[[place]]\nname = 'flop'\nrank = {rank}\n");
    let sized = |places: String| format!("size = [100, 100]\n{places}");
    let good = place("[1, 1, 9, 9]");
    assert!(load(&format!("\u{feff}{}", sized(good.clone()))).is_ok());
    for (text, cause) in [
        (good.clone(), "size"),
        (format!("size = [nan, 5]\n{good}"), "size"),
        (sized("place = []".into()), "from 1 to 256"),
        (sized(good.repeat(2)), "two places"),
        (sized(good.replace("rank", "rnak")), "line 4"),
        (sized(place("[95, 1, 9, 9]")), "\"flop\""),
        (sized(place("[1, 1, 0, 9]")), "\"flop\""),
        (sized(place("[nan, 1, 9, 9]")), "\"flop\""),
    ] {
        let error = load(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
