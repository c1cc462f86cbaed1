//! Reads cards, and keeps the taught deck's file, on a thread of its own.

use std::collections::VecDeque;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use pokar_cards::Card;
use pokar_reader::Deck;

use crate::{CardSpotter, DeckState, Glance, Wake};

/// What the card reader has done.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CardNews {
    /// A frame that was shown a moment ago, now with its [`Glance::cards`].
    Read(Box<Glance>),
    /// A card was learnt, and the deck saved.
    Taught,
    /// The taught deck was emptied.
    Forgotten,
    /// The cause and a remedy, in words for the player.
    Failed(String),
}

pub(crate) enum Errand {
    Load,
    Read(Box<Glance>),
    Teach(Box<Glance>, Card),
    Forget,
}

/// Dropping it ends the thread, and with it every frame that it was given.
pub(crate) struct ReaderThread {
    errands: Sender<Errand>,
    /// One for each errand, with whether a taught deck is then in use.
    answers: Receiver<(Option<CardNews>, bool)>,
    /// For each errand still to be answered, whether it changes the deck.
    unanswered: VecDeque<bool>,
    taught: bool,
}

impl ReaderThread {
    pub(crate) fn start(deck_file: PathBuf, wake: Wake) -> Self {
        let ((errands, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            let mut spotter = CardSpotter::default();
            for errand in inbox {
                let news = run(errand, &mut spotter, &deck_file)
                    .unwrap_or_else(|error| Some(CardNews::Failed(error.to_string())));
                if outbox.send((news, !spotter.deck.is_empty())).is_ok() {
                    wake();
                }
            }
        };
        // If it cannot start, `work` is dropped, and `take` reports the closed channel.
        let thread = std::thread::Builder::new().name("card reader".to_owned());
        if let Err(error) = thread.spawn(work) {
            tracing::warn!("cannot start the card reader: {error}");
        }
        let mut reader = Self {
            errands,
            answers,
            unanswered: VecDeque::new(),
            taught: false,
        };
        reader.send(Errand::Load);
        reader
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.unanswered.is_empty()
    }

    pub(crate) fn deck(&self) -> DeckState {
        DeckState {
            taught: self.taught,
            changing: self.unanswered.contains(&true),
        }
    }

    pub(crate) fn send(&mut self, errand: Errand) {
        let changes_deck = matches!(errand, Errand::Teach(..) | Errand::Forget);
        self.unanswered.push_back(changes_deck);
        self.errands.send(errand).ok();
    }

    /// All that has been done since the last call, oldest first.
    pub(crate) fn take(&mut self) -> Vec<CardNews> {
        let mut all = Vec::new();
        while !self.is_idle() {
            match self.answers.try_recv() {
                Ok((news, taught)) => {
                    self.unanswered.pop_front();
                    self.taught = taught;
                    all.extend(news);
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.unanswered.clear();
                    let cause = "the card reader has stopped; pick the cards by hand";
                    all.push(CardNews::Failed(cause.to_owned()));
                }
            }
        }
        all
    }
}

fn run(
    errand: Errand,
    spotter: &mut CardSpotter,
    deck_file: &Path,
) -> Result<Option<CardNews>, Box<dyn Error>> {
    let (deck, done) = match errand {
        Errand::Load => {
            spotter.deck = Deck::load_or_empty(deck_file)?;
            return Ok(None);
        }
        Errand::Read(mut glance) => {
            spotter.look(&mut glance);
            return Ok(Some(CardNews::Read(glance)));
        }
        Errand::Teach(glance, card) => (spotter.taught(&glance, card)?, CardNews::Taught),
        Errand::Forget => (Deck::default(), CardNews::Forgotten),
    };
    // A file that cannot be read may be a newer PokAR's, so it is not replaced.
    Deck::load_or_empty(deck_file)?;
    deck.save(deck_file)?;
    spotter.deck = deck;
    Ok(Some(done))
}
