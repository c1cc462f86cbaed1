//! The betting before the flop, as the solver and the coach both see it.
//!
//! A **seat** is the number of players who act after it in the first round. So the big blind is
//! seat 0, the small blind seat 1 and the button seat 2, at a table of any size.

/// The seats that are solved. An earlier one plays as the last of these.
pub(super) const SEATS: usize = 9;

/// What a player has done so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Fresh,
    Caller,
    Raiser,
    Folded,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// By seat.
    pub roles: Vec<Role>,
    pub raises: usize,
    /// The seat of the last raiser, or else of the first to call.
    pub leader: Option<usize>,
    /// The calls of the present bet.
    pub calls: usize,
    pub limped: bool,
}

/// A decision. All lines that come to the same one are played alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub seat: usize,
    pub leader: usize,
    pub raises: usize,
    pub role: Role,
    pub limped: bool,
    /// Somebody has come in besides this player and the leader.
    pub crowded: bool,
    /// There is no raising over the bet.
    pub all_in: bool,
}

impl Line {
    pub(super) fn new(players: usize) -> Self {
        Self {
            roles: vec![Role::Fresh; players],
            raises: 0,
            leader: None,
            calls: 0,
            limped: false,
        }
    }

    /// Notes a fold, a check or call, or a raise, by its [course](crate::course).
    pub(super) fn push(&mut self, seat: usize, course: usize) {
        self.roles[seat] = [Role::Folded, Role::Caller, Role::Raiser][course];
        match self.roles[seat] {
            Role::Caller if self.leader.is_none() => {
                (self.leader, self.limped, self.calls) = (Some(seat), true, 1)
            }
            Role::Caller => self.calls += 1,
            Role::Raiser => {
                (self.leader, self.raises, self.calls) = (Some(seat), self.raises + 1, 0)
            }
            _ => {}
        }
    }

    /// Whether two or more have just called, and nobody has raised.
    pub(crate) fn is_limped_round(&self) -> bool {
        self.raises == 0 && self.calls >= 2
    }

    /// The seats that have put chips in by choice, and have not folded.
    pub(super) fn entered(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.roles.len())
            .filter(|&seat| matches!(self.roles[seat], Role::Caller | Role::Raiser))
    }

    pub(super) fn spot(&self, seat: usize, all_in: bool) -> Spot {
        let leader = self.leader.unwrap_or(seat);
        let early = seat.max(leader).saturating_sub(SEATS - 1);
        let solved = |own: usize, other: usize| match own >= other {
            true => own - early.min(own),
            false => own.min(other - early - 1),
        };
        Spot {
            seat: solved(seat, leader),
            leader: solved(leader, seat),
            raises: self.raises.min(7),
            role: self.roles[seat],
            limped: self.limped,
            crowded: self.entered().any(|other| other != seat && other != leader),
            all_in,
        }
    }

    /// Whether `seat` acts after `other` once the flop is out. Heads-up, the small blind is the button.
    pub(super) fn has_position(&self, seat: usize, other: usize) -> bool {
        let order = |seat: usize| match seat {
            0 => 1,
            1 if self.roles.len() > 2 => 0,
            _ => usize::MAX - seat,
        };
        order(seat) > order(other)
    }

    /// The usual total of a raise over a bet of `level`, from stacks of `depth`, all in big blinds.
    pub(super) fn usual_raise(&self, seat: usize, level: f32, depth: f32) -> f32 {
        let has_position = self.has_position(seat, self.leader.unwrap_or(0));
        let pick = |with: f32, without: f32| if has_position { with } else { without };
        let (calls, is_deep) = (self.calls as f32, depth > 40.0);
        let total = match self.raises {
            0 if depth < 16.0 => depth,
            0 if self.calls > 0 => {
                calls
                    + if is_deep {
                        pick(3.0, 4.0)
                    } else {
                        pick(2.0, 2.5)
                    }
            }
            0 if is_deep => pick(2.25, 3.0),
            0 => pick(2.0, 2.5),
            1 => {
                level
                    * (calls
                        + if is_deep {
                            pick(3.5, 4.6)
                        } else {
                            pick(2.8, 3.6)
                        })
            }
            _ => level * (calls / 2.0 + pick(2.2, 2.5)),
        };
        // With over a third of a stack in the pot, there is no folding the rest.
        if total > 0.36 * depth { depth } else { total }
    }
}

impl Spot {
    pub(super) fn number(self) -> u16 {
        let flags = [self.limped, self.crowded, self.all_in].map(usize::from);
        let parts = [
            (self.seat, 4),
            (self.leader, 4),
            (self.raises, 3),
            (self.role as usize, 2),
        ];
        let parts = parts.into_iter().chain(flags.map(|flag| (flag, 1)));
        parts.fold(0, |number, (part, bits)| number << bits | part as u16)
    }
}
