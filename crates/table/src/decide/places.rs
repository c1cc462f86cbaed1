//! Commands about the order of the seats. The chairs move with their players, so that the blinds
//! go on as they would have, and nobody owes one for it.

use super::Draft;
use crate::event::GameEvent;
use crate::refusal::require;
use crate::{Chips, MAX_SEATS, PlayerId, Refusal};

const CHAIRS: std::ops::Range<u8> = 0..MAX_SEATS as u8;

impl Draft<'_> {
    /// Brings a free chair to a player's left, and gives its number.
    pub(super) fn make_room(&mut self, neighbour: PlayerId) -> Result<u8, Refusal> {
        let beside = self.chair_of(neighbour)?;
        let free = CHAIRS.filter(|&chair| self.game.sitter(chair).is_none());
        // An empty chair that holds a dead button or blind has a part to play where it is.
        let cost = |&chair: &u8| {
            (
                self.game.is_marked(chair),
                chair < beside,
                chair.abs_diff(beside),
            )
        };
        let free = free
            .min_by_key(cost)
            .map_or_else(|| self.free_chair(), Ok)?;
        self.move_chair(free, Some(beside))
    }

    pub(super) fn place(
        &mut self,
        player: PlayerId,
        after: Option<PlayerId>,
        chips: Option<Chips>,
    ) -> Result<(), Refusal> {
        let (account, name) = (self.own_seat(player)?, self.name(player));
        let is_new = !account.has_played && !self.game.is_in_hand(player);
        let stack = account.stack;
        if !is_new {
            self.host_only("move a player with no blind owed")?;
            self.between_hands("change seats")?;
        }
        require!(after != Some(player), "nobody can sit beside themselves");
        let beside = after
            .map(|neighbour| self.chair_of(neighbour))
            .transpose()?;
        let chair = self.chair_of(player)?;
        let before = (0..chair).rfind(|&chair| self.game.sitter(chair).is_some());
        let chips = chips.filter(|&chips| chips != stack);
        require!(
            before != beside || chips.is_some(),
            "{name} sits there already"
        );
        if before != beside {
            let (blinds, level) = self.before.blinds_at(self.now);
            let button = |draft: &Self| draft.game.next_deal(blinds, level).ok()?.button();
            let (dealer, was_marked) = (button(self), self.game.is_marked(chair));
            self.move_chair(chair, beside)?;
            // The blinds must not follow one player across the table, so they start afresh.
            let is_upset = was_marked || button(self) != dealer;
            if let Some(dealer) = dealer.filter(|_| is_upset && self.game.live().is_none()) {
                self.emit(GameEvent::Button(dealer))?;
            }
        }
        let Some(chips) = chips else {
            return Ok(());
        };
        require!(
            is_new,
            "{name} has played already: buy more chips with a rebuy"
        );
        let to = self.first_purchase(chips)?;
        self.check_room(to.saturating_sub(stack))?;
        self.emit(GameEvent::Corrected {
            player,
            from: stack,
            to,
        })
    }

    pub(super) fn draw(&mut self, seats: bool) -> Result<(), Refusal> {
        self.host_only("hold a draw")?;
        self.between_hands("hold a draw")?;
        let (blinds, level) = self.before.blinds_at(self.now);
        self.game.next_deal(blinds, level)?;
        // Nobody can time a tap to the host's millisecond.
        let mut random = fastrand::Rng::with_seed(self.now ^ (self.before.steps as u64) << 44);
        if seats {
            let (mut order, free): (Vec<u8>, Vec<u8>) =
                CHAIRS.partition(|&chair| self.game.sitter(chair).is_some());
            random.shuffle(&mut order);
            self.arrange(&[order, free].concat())?;
        }
        let ready = self.game.survivors().filter(|held| held.stack > 0);
        let ready = ready.filter(|held| !held.sitting_out || self.game.is_tournament());
        let dealer = random.choice(ready.map(|held| held.id).collect::<Vec<_>>());
        dealer.map_or(Ok(()), |dealer| self.emit(GameEvent::Button(dealer)))
    }

    fn chair_of(&self, player: PlayerId) -> Result<u8, Refusal> {
        let chair = self.known(player)?.chair;
        chair.ok_or_else(|| Refusal::illegal(format!("{} has left the table", self.name(player))))
    }

    /// Carries a chair to the left of another, or to the first place, and gives its new number.
    fn move_chair(&mut self, chair: u8, beside: Option<u8>) -> Result<u8, Refusal> {
        let mut order: Vec<u8> = CHAIRS.filter(|&other| other != chair).collect();
        let neighbour = order.iter().position(|&other| Some(other) == beside);
        let place = neighbour.map_or(0, |index| index + 1);
        order.insert(place, chair);
        self.arrange(&order)?;
        Ok(place as u8)
    }

    /// Stands the chairs in this order.
    fn arrange(&mut self, order: &[u8]) -> Result<(), Refusal> {
        if order.is_sorted() {
            return Ok(());
        }
        let mut numbers = vec![0; MAX_SEATS];
        for (number, &chair) in CHAIRS.zip(order) {
            numbers[usize::from(chair)] = number;
        }
        self.emit(GameEvent::Arranged(numbers))
    }
}
