//! Answering the newest question off the frame loop.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use pokar_cards::Progress;

use crate::stage::Wake;

/// What all the jobs of one app share: the way to ask for a frame, and how many are at work.
#[derive(Clone)]
pub(crate) struct Crew {
    pub wake: Wake,
    working: Arc<AtomicUsize>,
}

impl Crew {
    pub(crate) fn new(wake: Wake) -> Self {
        let working = Arc::default();
        Self { wake, working }
    }

    /// Whether any job's thread has yet to end.
    #[cfg(test)]
    pub(crate) fn is_busy(&self) -> bool {
        self.working.load(Ordering::Acquire) > 0
    }
}

/// Counts one thread as working until it is dropped.
struct Shift(Arc<AtomicUsize>);

impl Drop for Shift {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Release);
    }
}

/// The work on one question, shared with the thread that does it.
pub(crate) struct Run<A> {
    pub progress: Progress,
    answer: Mutex<Option<A>>,
    wake: Wake,
}

impl<A: Clone> Run<A> {
    /// Gives an answer, or a better one, and asks for a frame to show it.
    pub(crate) fn post(&self, answer: A) {
        *self.answer.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
        (self.wake)();
    }

    fn answer(&self) -> Option<A> {
        self.answer
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}

/// Works on one question at a time. A new question, or a drop, stops the work on the last.
pub(crate) struct Job<Q, A> {
    crew: Crew,
    current: Option<(Q, Arc<Run<A>>)>,
    /// What [`Job::latest`] gave last.
    shown: Option<A>,
}

impl<Q: Clone + PartialEq + Send + 'static, A: Clone + Send + 'static> Job<Q, A> {
    pub(crate) fn new(crew: &Crew) -> Self {
        Self {
            crew: crew.clone(),
            current: None,
            shown: None,
        }
    }

    /// The answer to `question` so far, and never one to an earlier question. If the question is
    /// new, `work` starts on it.
    pub(crate) fn ask(
        &mut self,
        question: &Q,
        work: impl FnOnce(&Q, &Run<A>) + Send + 'static,
    ) -> Option<A> {
        if self
            .current
            .as_ref()
            .is_none_or(|(asked, _)| asked != question)
        {
            self.start(question, work);
        }
        self.current.as_ref()?.1.answer()
    }

    /// Like [`Job::ask`] for work with one answer, but the last answer stands until the next comes,
    /// so that a page does not blink.
    pub(crate) fn latest(
        &mut self,
        question: &Q,
        work: impl FnOnce() -> A + Send + 'static,
    ) -> Option<A> {
        let answer = self.ask(question, |_, run| run.post(work()));
        self.shown = answer.or(self.shown.take());
        self.shown.clone()
    }

    fn start(&mut self, question: &Q, work: impl FnOnce(&Q, &Run<A>) + Send + 'static) {
        self.stop();
        let run = Arc::new(Run {
            progress: Progress::default(),
            answer: Mutex::new(None),
            wake: Arc::clone(&self.crew.wake),
        });
        self.crew.working.fetch_add(1, Ordering::Relaxed);
        let shift = Shift(Arc::clone(&self.crew.working));
        let (asked, shared) = (question.clone(), Arc::clone(&run));
        let work = move || {
            work(&asked, &shared);
            drop(shift);
        };
        match thread::Builder::new().name("job".into()).spawn(work) {
            Ok(_) => self.current = Some((question.clone(), run)),
            // The next frame tries again.
            Err(error) => tracing::warn!("cannot start a thread: {error}"),
        }
    }
}

impl<Q, A> Job<Q, A> {
    pub(crate) fn progress(&self) -> Option<&Progress> {
        self.current.as_ref().map(|(_, run)| &run.progress)
    }

    /// Stops the work and drops its answer.
    pub(crate) fn forget(&mut self) {
        self.stop();
        self.shown = None;
    }

    fn stop(&mut self) {
        if let Some((_, run)) = self.current.take() {
            run.progress.stop();
        }
    }
}

impl<Q, A> Drop for Job<Q, A> {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn an_answer_wakes_the_window_and_stands_only_where_it_is_asked_to() {
        let (waker, woken) = mpsc::channel();
        let crew = Crew::new(Arc::new(move || _ = waker.send(())));
        let mut job = Job::new(&crew);
        job.latest(&1, || "one");
        woken.recv().unwrap();
        assert_eq!(job.latest(&1, || unreachable!()), Some("one"));

        let (answer, held_back) = mpsc::channel();
        assert_eq!(
            job.latest(&2, move || held_back.recv().unwrap()),
            Some("one")
        );
        assert_eq!(job.ask(&2, |_, _| unreachable!()), None);
        assert!(crew.is_busy());
        answer.send("two").unwrap();
        woken.recv().unwrap();
        assert_eq!(job.latest(&2, || unreachable!()), Some("two"));
    }
}
