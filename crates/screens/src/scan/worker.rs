//! Reads frames on a thread of its own, so that drawing and tracking keep their pace.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use pokar_cards::Card;
use pokar_reader::{Deck, Reader, Reading};
use pokar_vision::Frame;

use crate::stage::Wake;

pub(super) enum Job {
    Read(Arc<Frame>),
    Teach(Arc<Frame>, Card),
    Forget,
}

pub(super) enum Answer {
    Read(Reading),
    Taught,
    Forgotten,
    /// The cause and a remedy.
    Failed(String),
}

/// Dropping it ends the thread, and with it every frame that it was given.
pub(super) struct Worker {
    jobs: Sender<Job>,
    /// Each with whether a taught deck is then in use.
    answers: Receiver<(Answer, bool)>,
    unanswered: usize,
    pub has_deck: bool,
}

impl Worker {
    pub(super) fn start(deck_file: PathBuf, wake: Wake) -> Self {
        let ((jobs, inbox), (outbox, answers)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            let reader = Reader::default();
            let answer = |answer, deck: &Deck| {
                if outbox.send((answer, !deck.is_empty())).is_ok() {
                    wake();
                }
            };
            let mut deck = Deck::load_or_empty(&deck_file).unwrap_or_else(|error| {
                answer(Answer::Failed(error.to_string()), &Deck::default());
                Deck::default()
            });
            for job in inbox {
                let (changed, done) = match job {
                    Job::Read(frame) => {
                        answer(Answer::Read(reader.read(&frame, &deck)), &deck);
                        continue;
                    }
                    Job::Teach(frame, card) => {
                        let mut changed = deck.clone();
                        let taught = reader.teach(&frame, card, &mut changed);
                        let taught = taught.map(|()| changed).map_err(anyhow::Error::from);
                        (taught, Answer::Taught)
                    }
                    Job::Forget => (Ok(Deck::default()), Answer::Forgotten),
                };
                let saved = changed.and_then(|changed| {
                    // A file that cannot be read may be a newer PokAR's, so it is not replaced.
                    Deck::load_or_empty(&deck_file)?;
                    changed.save(&deck_file)?;
                    deck = changed;
                    Ok(done)
                });
                answer(
                    saved.unwrap_or_else(|error| Answer::Failed(error.to_string())),
                    &deck,
                );
            }
        };
        // If it cannot start, `work` is dropped, and `answer` reports the closed channel.
        let thread = std::thread::Builder::new().name("card reader".to_owned());
        if let Err(error) = thread.spawn(work) {
            tracing::warn!("cannot start the card reader: {error}");
        }
        Self {
            jobs,
            answers,
            unanswered: 0,
            has_deck: false,
        }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.unanswered == 0
    }

    pub(super) fn send(&mut self, job: Job) {
        self.unanswered += 1;
        self.jobs.send(job).ok();
    }

    pub(super) fn answer(&mut self) -> Option<Answer> {
        match self.answers.try_recv() {
            Ok((answer, has_deck)) => {
                self.unanswered = self.unanswered.saturating_sub(1);
                self.has_deck = has_deck;
                Some(answer)
            }
            Err(TryRecvError::Disconnected) if self.unanswered > 0 => {
                self.unanswered = 0;
                let cause = "the card reader has stopped; pick the cards by hand";
                Some(Answer::Failed(cause.to_owned()))
            }
            Err(_) => None,
        }
    }
}
