//! Answering the newest question off the frame loop.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use pokar_cards::Progress;

use crate::stage::Wake;

#[cfg(test)]
thread_local!(static WORKERS: std::cell::RefCell<Vec<thread::JoinHandle<()>>> = Default::default());

/// Waits for the work that this thread's screens began, and says whether there was any.
#[cfg(test)]
pub(crate) fn finish_jobs() -> bool {
    let workers = WORKERS.take();
    let any = !workers.is_empty();
    for worker in workers {
        worker.join().unwrap();
    }
    any
}

/// The work on one question, shared with the thread that does it.
pub(crate) struct Run<A> {
    pub(super) progress: Progress,
    answer: Mutex<Option<A>>,
    wake: Wake,
}

impl<A> Run<A> {
    /// Gives an answer, or a better one, and asks for a frame to show it.
    pub(crate) fn post(&self, answer: A) {
        *self.answer.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
        (self.wake)();
    }
}

/// Works on one question at a time. A new question, or a drop, stops the work on the last.
pub(crate) struct Job<Q, A> {
    wake: Wake,
    work: fn(&Q, &Run<A>),
    current: Option<(Q, Arc<Run<A>>)>,
}

impl<Q: Clone + PartialEq + Send + 'static, A: Clone + Send + 'static> Job<Q, A> {
    pub(crate) fn new(wake: Wake, work: fn(&Q, &Run<A>)) -> Self {
        Self {
            wake,
            work,
            current: None,
        }
    }

    /// The answer to `question` so far, and never one to an earlier question.
    pub(crate) fn ask(&mut self, question: &Q) -> Option<A> {
        if self
            .current
            .as_ref()
            .is_none_or(|(asked, _)| asked != question)
        {
            self.start(question);
        }
        let (_, run) = self.current.as_ref()?;
        run.answer
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    fn start(&mut self, question: &Q) {
        self.forget();
        let run = Arc::new(Run {
            progress: Progress::default(),
            answer: Mutex::new(None),
            wake: Arc::clone(&self.wake),
        });
        let (work, asked, shared) = (self.work, question.clone(), Arc::clone(&run));
        match thread::Builder::new()
            .name("odds".into())
            .spawn(move || work(&asked, &shared))
        {
            Ok(_worker) => {
                self.current = Some((question.clone(), run));
                #[cfg(test)]
                WORKERS.with_borrow_mut(|workers| workers.push(_worker));
            }
            // The next frame tries again.
            Err(error) => tracing::warn!("cannot start a thread for the odds: {error}"),
        }
    }
}

impl<Q, A> Job<Q, A> {
    pub(super) fn progress(&self) -> Option<&Progress> {
        self.current.as_ref().map(|(_, run)| &run.progress)
    }

    /// Stops the work and drops its answer.
    pub(super) fn forget(&mut self) {
        if let Some((_, run)) = self.current.take() {
            run.progress.stop();
        }
    }
}

impl<Q, A> Drop for Job<Q, A> {
    fn drop(&mut self) {
        self.forget();
    }
}
