//! The betting after the flop. Player 0 acts first, and amounts are in pots as they were at the flop.

use super::Lanes;

/// The sizes of a bet on each street, as shares of the pot.
const BETS: [&[f32]; 3] = [&[0.33, 0.8], &[0.45, 1.0], &[0.5, 1.25]];
/// The size of the one raise that each street allows. On the river it is nearly always all-in.
const RAISES: [f32; 3] = [0.7, 0.8, 1.5];
pub(super) const MOST_ACTIONS: usize = 3;

pub(super) enum Node {
    Turn {
        player: usize,
        /// The number of its first action among those of the street.
        first: usize,
        next: Vec<Node>,
    },
    /// The turn is dealt.
    Card(Box<Node>),
    River(Box<Node>),
    Fold {
        player: usize,
        loss: Lanes,
    },
    /// What the better hand wins from the other.
    Showdown(Lanes),
}

pub(super) struct Tree {
    pub root: Node,
    /// How many actions each street has.
    pub actions: [usize; 3],
}

impl Tree {
    pub(super) fn new(behind: Lanes) -> Self {
        let mut grower = Grower {
            most: behind + 0.5,
            actions: [0; 3],
        };
        Self {
            root: grower.open(0, 0, Lanes::splat(0.5)),
            actions: grower.actions,
        }
    }
}

/// A player's stake is half of the first pot, and all that they have bet since.
struct Grower {
    /// The stake of a player who is all-in. A later bet is then of nothing.
    most: Lanes,
    actions: [usize; 3],
}

impl Grower {
    /// The turn of a player who may check.
    fn open(&mut self, street: usize, player: usize, stake: Lanes) -> Node {
        let mut next = vec![match player {
            0 => self.open(street, 1, stake),
            _ => self.close(street, stake),
        }];
        for &size in BETS[street] {
            next.push(self.answer(street, 1 - player, [stake, self.bet(stake, size)], true));
        }
        self.turn(street, player, next)
    }

    fn answer(
        &mut self,
        street: usize,
        player: usize,
        [own, theirs]: [Lanes; 2],
        may_raise: bool,
    ) -> Node {
        let mut next = vec![Node::Fold { player, loss: own }, self.close(street, theirs)];
        if may_raise {
            next.push(self.answer(
                street,
                1 - player,
                [theirs, self.bet(theirs, RAISES[street])],
                false,
            ));
        }
        self.turn(street, player, next)
    }

    fn close(&mut self, street: usize, stake: Lanes) -> Node {
        match street {
            0 => Node::Card(Box::new(self.open(1, 0, stake))),
            1 => Node::River(Box::new(self.open(2, 0, stake))),
            _ => Node::Showdown(stake),
        }
    }

    fn bet(&self, stake: Lanes, size: f32) -> Lanes {
        (stake * (1.0 + 2.0 * size)).min(self.most)
    }

    fn turn(&mut self, street: usize, player: usize, next: Vec<Node>) -> Node {
        let first = self.actions[street];
        self.actions[street] += next.len();
        Node::Turn {
            player,
            first,
            next,
        }
    }
}
