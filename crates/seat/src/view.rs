//! Questions that every front end asks of a view.

use pokar_table::{Blinds, Card, ClockReading, Command, HandKind, Role, Seat, Status, Turn, View};

/// What a kind of table has. Front ends ask this, and not which kind it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Features {
    /// People deal real cards, and may enter them. Otherwise the app deals.
    pub real_deck: bool,
    /// The night is saved, and is settled up at its end.
    pub real_stakes: bool,
    /// People come and go. Otherwise a program plays the other seats.
    pub real_players: bool,
    /// There are other devices, or can be.
    pub linked: bool,
    /// This device lets others in.
    pub invites: bool,
    /// Every player uses this one device.
    pub passed_around: bool,
}

/// What follows from a [`View`] at a glance.
pub trait ViewExt {
    /// What this kind of table has.
    fn features(&self) -> Features;

    /// The players who have a chair, clockwise.
    fn seated(&self) -> impl Iterator<Item = &Seat>;

    /// The players who can still win the hand in play.
    fn live(&self) -> impl Iterator<Item = &Seat>;

    /// Whether several players look at this screen, so that nobody's cards may lie open on it.
    fn is_shared(&self) -> bool;

    /// The turn, if it is that of a player on this device.
    fn own_turn(&self) -> Option<&Turn>;

    /// This device's player who is to act, or else its first in the hand.
    fn own_player(&self) -> Option<&Seat>;

    /// Whether the table waits for a player whose device is out of reach. Any other is most likely
    /// in a pocket, which is no news.
    fn is_held_up_by(&self, seat: &Seat) -> bool;
    /// Whether this device can deal the next hand.
    fn can_deal(&self) -> bool;

    /// Whether the app has a step to take, as the dealer or an opponent, before the player can.
    fn is_apps_turn(&self) -> bool;

    /// The cards that the app has dealt its player. Real cards that were noted are never these.
    fn dealt_cards(&self) -> Option<[Card; 2]>;

    /// The game of the hand in play or, between hands, of the next.
    fn current_kind(&self) -> HandKind;

    /// The run whose board matters now: the one being awarded, or else the last. Of two boards that
    /// are being bet on, it is the first that lacks cards.
    fn run(&self) -> usize;

    /// The known cards of that run's board.
    fn known_board(&self) -> &[Card];

    /// Whether every board card that the players have bet on is known.
    fn is_board_known(&self) -> bool;

    /// A tournament's clock at `now`, in milliseconds since 1970.
    fn clock_at(&self, now: u64) -> Option<ClockReading>;

    /// The blinds of the hand in play, or those that a deal would post at `now`. A level can end
    /// between two views.
    fn blinds_at(&self, now: u64) -> Blinds;
}

impl ViewExt for View {
    fn features(&self) -> Features {
        let is_real = self.role != Role::Practice;
        Features {
            real_deck: is_real,
            real_stakes: is_real,
            real_players: is_real,
            linked: matches!(self.role, Role::Host | Role::Guest),
            invites: self.role == Role::Host,
            passed_around: self.role == Role::Hotseat,
        }
    }

    fn seated(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.chair.is_some())
    }

    fn live(&self) -> impl Iterator<Item = &Seat> {
        let has_cards = |seat: &Seat| matches!(seat.status, Status::Playing | Status::AllIn);
        self.seated()
            .filter(move |seat| self.street.is_some() && has_cards(seat))
    }

    fn is_shared(&self) -> bool {
        self.seated().filter(|seat| seat.mine).count() > 1
    }

    fn own_turn(&self) -> Option<&Turn> {
        self.turn.as_ref().filter(|turn| turn.mine)
    }

    fn own_player(&self) -> Option<&Seat> {
        let acting = self.own_turn().and_then(|turn| self.seat(turn.player));
        acting.or_else(|| self.live().find(|seat| seat.mine))
    }

    fn is_held_up_by(&self, seat: &Seat) -> bool {
        !seat.online
            && self
                .turn
                .as_ref()
                .is_some_and(|turn| turn.player == seat.id)
    }

    fn can_deal(&self) -> bool {
        self.legal.contains(&Command::Deal)
    }

    fn is_apps_turn(&self) -> bool {
        !self.features().real_players && self.legal.is_empty()
    }

    fn dealt_cards(&self) -> Option<[Card; 2]> {
        let hole = self.seats.iter().find_map(|seat| seat.hole);
        hole.filter(|_| !self.features().real_deck)
    }

    fn current_kind(&self) -> HandKind {
        self.street.map_or(self.next_kind, |_| self.kind)
    }

    fn run(&self) -> usize {
        let short = self
            .boards
            .iter()
            .position(|board| board.len() < self.board_due);
        let last = self.boards.len().saturating_sub(1);
        let last = short.filter(|_| self.turn.is_some()).unwrap_or(last);
        self.showdown.as_ref().map_or(last, |pot| pot.run)
    }

    fn known_board(&self) -> &[Card] {
        self.boards.get(self.run()).map_or(&[], Vec::as_slice)
    }

    fn is_board_known(&self) -> bool {
        let is_known = |board: &Vec<Card>| {
            self.street
                .is_some_and(|street| board.len() >= street.board_len())
        };
        self.boards.iter().skip(self.run()).all(is_known)
    }

    fn clock_at(&self, now: u64) -> Option<ClockReading> {
        Some(
            self.clock
                .as_ref()?
                .read(self.settings.tournament.as_ref()?, now),
        )
    }

    fn blinds_at(&self, now: u64) -> Blinds {
        let reading = self
            .clock_at(now)
            .filter(|_| self.street.is_none() && !self.is_replay);
        reading.map_or(self.blinds, |reading| reading.blinds)
    }
}
