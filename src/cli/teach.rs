//! `pokar teach`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use pokar_cards::{Card, parse_cards};
use pokar_reader::{Deck, Reader};

use super::anchor::read_photo;
use super::console::{self, Out};
use super::deck::{DeckOptions, check_shape};

/// Teach the card reader a deck that it misreads, or the cards of a layout
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  pokar teach Kh=roi.jpg Qs=dame.jpg Jd=valet.jpg\n  \
                        pokar teach --layout table.toml Ah,Kd,2c,7s,Td,_,_=flop.png"
)]
pub(super) struct Args {
    /// A card and a photo of it alone; with a layout, a card or _ for each place, and a picture.
    /// With none, say what has been taught
    #[arg(value_name = "CARDS=PHOTO", value_parser = lesson)]
    lessons: Vec<Lesson>,
    /// First forget all that was taught
    #[arg(long)]
    forget: bool,
    #[command(flatten)]
    deck: DeckOptions,
}

#[derive(Clone)]
struct Lesson {
    cards: Vec<Option<Card>>,
    photo: PathBuf,
}

fn lesson(text: &str) -> anyhow::Result<Lesson> {
    let Some((list, photo)) = text.split_once('=') else {
        bail!("write the card, = and the photo, as in Kh=king.jpg");
    };
    let mut cards = Vec::new();
    for (at, run) in list.split('_').enumerate() {
        cards.extend((at > 0).then_some(None));
        cards.extend(parse_cards(run)?.into_iter().map(Some));
    }
    ensure!(cards.iter().any(Option::is_some), "no card comes before =");
    Ok(Lesson {
        cards,
        photo: photo.into(),
    })
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (layout, path) = (args.deck.layout()?, args.deck.path()?);
    // Even --forget reads the file first, so that a mistyped --deck cannot overwrite another file.
    let before = Deck::load_or_empty(&path)?;
    let mut deck = match args.forget {
        true => Deck::default(),
        false => before.clone(),
    };
    let reader = Reader::default();
    let mut status = ExitCode::SUCCESS;
    for Lesson { cards, photo } in &args.lessons {
        let taught = read_photo(photo).and_then(|(frame, _)| {
            let teach = |deck: &mut Deck| match (&layout, &cards[..]) {
                (Some(layout), _) => {
                    check_shape(layout, &frame)?;
                    Ok(layout.teach(&frame, cards, deck)?)
                }
                (None, &[Some(card)]) => Ok(reader.teach(&frame, card, deck)?),
                (None, _) => bail!("without --layout, give one card for each photo"),
            };
            teach(&mut deck).with_context(|| photo.display().to_string())
        });
        if let Err(error) = taught {
            console::error(error);
            status = ExitCode::FAILURE;
        }
    }
    if deck != before {
        deck.save(&path)?;
    }
    writeln!(Out, "{}: {}", path.display(), summary(&deck))?;
    Ok(status)
}

fn summary(deck: &Deck) -> String {
    let ranks = deck.missing_ranks().into_iter().map(|r| r.to_string());
    let suits = deck.missing_suits().into_iter().map(|s| s.name().into());
    let missing: Vec<String> = ranks.chain(suits).collect();
    match (deck.is_empty(), missing.is_empty()) {
        (true, _) => "nothing is taught".to_owned(),
        (_, true) => "every rank and suit is taught".to_owned(),
        (_, false) => format!("taught, but not yet shown: {}", missing.join(" ")),
    }
}
