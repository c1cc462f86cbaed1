//! This device's own commands, from the tap to the outcome.

use super::message::{Body, Request};
use super::{Now, Output, Replica};
use crate::{Command, DeviceKey, Link, Mark, Refusal, RefusalKind, Store};

/// How long a request waits for its outcome before it is sent again.
const RETRY_MS: u64 = 500;
/// Commands that may wait for the host at once.
const MAX_WAITING: usize = 64;

impl<S: Store> Replica<S> {
    /// Asks for a step. `seen` is the mark of the view on which the player decided.
    ///
    /// While the host is out of reach the command waits, and is delivered once when it is back.
    pub fn submit(&mut self, command: Command, seen: Mark, now: Now) {
        if let Err(refusal) = self.check_can_wait(&command, now) {
            self.outputs.push_back(Output::Answer(Err(refusal)));
            return;
        }
        let nonce = self.random.u32(1..);
        self.requests.push_back(Request {
            nonce,
            seen,
            command,
        });
        self.push_requests(now);
        if !self.requests.is_empty() {
            self.changed();
        }
    }

    fn check_can_wait(&self, command: &Command, now: Now) -> Result<(), Refusal> {
        let id = self.id().ok_or_else(Refusal::not_at_table)?;
        if self.requests.len() >= MAX_WAITING {
            return Err(Refusal::illegal(
                "too many commands wait for the host already",
            ));
        }
        if self.is_host() || self.link(now) == Link::Up || !self.requests.is_empty() {
            return Ok(());
        }
        match self.night.decide(id, command, now.wall) {
            Err(refusal) if refusal.kind() != RefusalKind::Claimed => Err(refusal),
            _ => Ok(()),
        }
    }

    /// Settles the waiting commands whose outcome is known, and sends the next.
    pub(super) fn push_requests(&mut self, now: Now) {
        while let Some(request) = self.requests.front().cloned() {
            let outcome = match self.id() {
                None => Err(Refusal::not_at_table()),
                Some(id) if self.has_applied(id, &request) => Ok(()),
                Some(_) if self.is_catching_up(now) => return,
                Some(id) if self.is_host() => {
                    self.requests.pop_front();
                    let outcome = self.execute(id, &request, now);
                    if self.requested_at.take().is_some() {
                        self.changed();
                    }
                    self.outputs.push_back(Output::Answer(outcome));
                    continue;
                }
                Some(_) => return self.send_request(request, now),
            };
            self.answer(outcome);
        }
    }

    fn send_request(&mut self, request: Request, now: Now) {
        let is_due = self
            .requested_at
            .is_none_or(|then| now.steady >= then + RETRY_MS);
        if let Some(host) = self
            .night
            .host()
            .filter(|_| is_due && self.link(now) == Link::Up)
        {
            self.requested_at = Some(now.steady);
            self.send(
                host,
                Body::Request {
                    request,
                    receipt: self.receipt,
                },
            );
        }
    }

    pub(super) fn handle_answer(
        &mut self,
        from: DeviceKey,
        nonce: u32,
        receipt: u32,
        refusal: Option<Refusal>,
    ) {
        if self.night.host() != Some(from) {
            return;
        }
        self.receipt = receipt;
        // An accepted command is answered by its step, once this device has that.
        let is_awaited = self
            .requests
            .front()
            .is_some_and(|request| request.nonce == nonce);
        if let Some(refusal) = refusal.filter(|_| is_awaited) {
            self.answer(Err(refusal));
        }
    }

    fn answer(&mut self, outcome: Result<(), Refusal>) {
        self.requests.pop_front();
        self.requested_at = None;
        self.changed();
        self.outputs.push_back(Output::Answer(outcome));
    }
}
