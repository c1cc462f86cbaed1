//! Chairs, purchases and finishing places.

use super::{Account, Game};
use crate::event::{Mismatch, Positions, ensure};
use crate::{Chips, MAX_CHIPS, MAX_SEATS, PlayerId};

impl Account {
    /// Whether they left without having played, and so never entered a tournament.
    pub(crate) fn is_no_show(&self) -> bool {
        self.chair.is_none() && !self.has_played
    }

    /// Adds the chips bought during a hand, and lets a leaver go.
    pub(super) fn settle(&mut self) {
        let chips = std::mem::take(&mut self.queued);
        let gained = chips as i64 + std::mem::take(&mut self.due);
        let stack = self.stack as i64 + gained;
        // Chips that must go back and have been lost since count as bought.
        self.stack = stack.max(0) as Chips;
        self.bought += gained - stack.min(0);
        if std::mem::take(&mut self.leaving) {
            self.chair = None;
        }
    }
}

impl Game {
    /// Every chip of the night, with those still queued.
    pub(crate) fn chips(&self) -> Chips {
        let held = |account: &Account| account.stack + account.queued + account.due.max(0) as Chips;
        self.accounts.iter().map(held).sum()
    }

    pub(crate) fn sitter(&self, chair: u8) -> Option<&Account> {
        self.accounts.iter().find(|held| held.chair == Some(chair))
    }

    pub(crate) fn free_chair(&self) -> Option<u8> {
        (0..MAX_SEATS as u8).find(|&chair| self.sitter(chair).is_none())
    }

    /// The player who has won a tournament, or has every chip at a cash table.
    pub(crate) fn champion(&self) -> Option<PlayerId> {
        let mut standing = self.seated().filter(|a| a.stack > 0 && a.out.is_none());
        let champion = standing.next()?;
        let alone = standing.next().is_none() && self.hands > 0 && self.live().is_none();
        let has_beaten = self.is_tournament() || self.seated().count() > 1;
        (alone && has_beaten).then_some(champion.id)
    }

    /// A player's finishing place in a tournament, from 1.
    pub(crate) fn place(&self, account: &Account) -> Option<usize> {
        let Some(out) = account.out.filter(|_| !account.is_no_show()) else {
            return (self.is_tournament() && self.champion() == Some(account.id)).then_some(1);
        };
        let outlasted = |other: &&Account| other.out.is_none_or(|later| later > out);
        Some(1 + self.field().filter(outlasted).count())
    }

    /// A tournament's entrants.
    pub(crate) fn field(&self) -> impl Iterator<Item = &Account> + Clone {
        self.accounts.iter().filter(|held| !held.is_no_show())
    }

    /// Seats a newcomer, or one who had left. After an undo their chair may be taken: any will do.
    pub(super) fn seat(&mut self, player: PlayerId, chair: u8) -> Result<(), Mismatch> {
        let is_free = usize::from(chair) < MAX_SEATS && self.sitter(chair).is_none();
        let chair = if is_free {
            Some(chair)
        } else {
            self.free_chair()
        };
        ensure(chair.is_some(), "the table is full")?;
        let owes_blind = self.hands > 0;
        match self.account_mut(player) {
            Ok(account) => {
                account.out = account.out.filter(|_| account.has_played);
                (account.chair, account.owes_blind) = (chair, owes_blind);
            }
            Err(_) => self.accounts.push(Account {
                id: player,
                chair,
                stack: 0,
                bought: 0,
                queued: 0,
                due: 0,
                entries: 0,
                has_add_on: false,
                has_played: false,
                sitting_out: false,
                leaving: false,
                owes_blind,
                posting: false,
                straddling: false,
                out: None,
            }),
        }
        Ok(())
    }

    pub(super) fn buy(&mut self, player: PlayerId, chips: Chips) -> Result<(), Mismatch> {
        self.account_mut(player)?.entries += 1;
        self.hand_out(player, chips)
    }

    pub(super) fn add_on(&mut self, player: PlayerId, chips: Chips) -> Result<(), Mismatch> {
        self.account_mut(player)?.has_add_on = true;
        self.hand_out(player, chips)
    }

    fn hand_out(&mut self, player: PlayerId, chips: Chips) -> Result<(), Mismatch> {
        ensure(chips <= MAX_CHIPS - self.chips(), "too many chips")?;
        let must_wait = self.is_in_hand(player);
        let account = self.account_mut(player)?;
        account.queued += chips;
        account.out = None;
        if !must_wait {
            account.settle();
        }
        Ok(())
    }

    pub(super) fn correct(&mut self, id: PlayerId, from: Chips, to: Chips) -> Result<(), Mismatch> {
        ensure(!self.is_in_hand(id), "a stack changes during a hand")?;
        let room = MAX_CHIPS - self.chips();
        let account = self.account_mut(id)?;
        ensure(
            account.stack == from,
            "a correction starts from another stack",
        )?;
        ensure(to <= from + room, "too many chips")?;
        account.bought += to as i64 - from as i64;
        (account.stack, account.has_played) = (to, true);
        account.out = account.out.filter(|_| to == 0);
        Ok(())
    }

    pub(super) fn transfer(
        &mut self,
        from: PlayerId,
        to: PlayerId,
        chips: Chips,
    ) -> Result<(), Mismatch> {
        ensure(self.live().is_none(), "a stack changes during a hand")?;
        let giver = self.account_mut(from)?;
        ensure(chips <= giver.stack, "more chips are moved than are held")?;
        giver.stack -= chips;
        giver.has_played = true;
        let receiver = self.account_mut(to)?;
        receiver.stack += chips;
        (receiver.out, receiver.has_played) = (None, true);
        Ok(())
    }

    pub(super) fn leave(&mut self, player: PlayerId) -> Result<(), Mismatch> {
        let must_wait = self.is_in_hand(player);
        let account = self.account_mut(player)?;
        account.leaving = true;
        if !must_wait {
            account.settle();
        }
        Ok(())
    }

    /// Moves a player, swapping with anyone in that chair. Moving must not dodge the blinds.
    pub(super) fn reseat(&mut self, player: PlayerId, chair: u8) -> Result<(), Mismatch> {
        ensure(usize::from(chair) < MAX_SEATS, "an unknown chair")?;
        let owes_blind = self.hands > 0;
        let old = self.account_mut(player)?.chair;
        ensure(old.is_some(), "a player who has left changes chairs")?;
        for account in &mut self.accounts {
            if account.id == player {
                (account.chair, account.owes_blind) = (Some(chair), owes_blind);
            } else if account.chair == Some(chair) {
                (account.chair, account.owes_blind) = (old, owes_blind);
            }
        }
        Ok(())
    }

    /// Gives each chair its new number.
    pub(super) fn arrange(&mut self, chairs: &[u8]) -> Result<(), Mismatch> {
        let is_whole =
            chairs.len() == MAX_SEATS && (0..MAX_SEATS as u8).all(|c| chairs.contains(&c));
        ensure(is_whole, "the chairs do not add up")?;
        let moved = |chair: u8| chairs[usize::from(chair)];
        let follow = |marks: Positions| Positions {
            button: moved(marks.button),
            small: moved(marks.small),
            big: moved(marks.big),
        };
        for account in &mut self.accounts {
            account.chair = account.chair.map(moved);
        }
        self.positions = self.positions.map(follow);
        if let Ok(live) = self.live_mut() {
            live.marks = follow(live.marks);
        }
        Ok(())
    }

    /// Whether the button or a blind of the last hand, or of the one in play, lies at this chair.
    pub(crate) fn is_marked(&self, chair: u8) -> bool {
        let mut marks = self
            .positions
            .into_iter()
            .chain(self.live().map(|live| live.marks));
        marks.any(|marks| marks.marks(chair))
    }

    /// Those of a tournament who can still win it.
    pub(crate) fn survivors(&self) -> impl Iterator<Item = &Account> + Clone {
        (self.accounts.iter()).filter(|held| held.out.is_none() && held.chair.is_some())
    }

    pub(super) fn knock_out(&mut self, players: &[PlayerId]) -> Result<(), Mismatch> {
        let last = self.accounts.iter().filter_map(|held| held.out).max();
        for &player in players {
            self.account_mut(player)?.out = Some(last.map_or(0, |last| last + 1));
        }
        Ok(())
    }
}
