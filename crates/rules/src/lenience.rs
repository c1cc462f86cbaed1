//! Actions that our rules forbid and other rule books allow, for reading other people's records.

use crate::{Action, Hand, Phase, Play, Violation};

impl Hand {
    /// Like [`Self::act`], but it also takes a bet or raise of any size above the standing bet,
    /// even from a player who may not raise, and a fold from a player who has nothing left to do.
    /// It gives the rule of ours that it let pass, if there was one.
    pub fn act_leniently(
        &mut self,
        player: usize,
        action: Action,
    ) -> Result<Option<Violation>, Violation> {
        use Violation::{
            AllIn, BetTooSmall, BettingOver, Capped, NobodyToRaise, NotReopened, NotTheFixedSize,
            OverThePot, RaiseTooSmall, TooShortToRaise, UnderHalfABet,
        };
        let Err(broken) = self.act(player, action) else {
            return Ok(None);
        };
        match (action, &broken) {
            (Action::Fold, AllIn(_) | BettingOver) => self.fold_out_of_turn(player),
            (
                Action::RaiseTo(total),
                BetTooSmall { .. }
                | RaiseTooSmall { .. }
                | NotReopened { .. }
                | UnderHalfABet { .. }
                | Capped { .. }
                | NotTheFixedSize { .. }
                | OverThePot { .. }
                | NobodyToRaise
                | TooShortToRaise(_),
            ) => {
                let (stack, bet) = (self.players[player].stack, self.players[player].bet);
                if total > self.round.bet && total <= stack + bet {
                    self.carry_out(player, action, total - bet);
                } else if total == stack + bet {
                    // Some sites write every all-in as a raise.
                    self.act(player, Action::Call)?;
                } else {
                    return Err(broken);
                }
            }
            _ => return Err(broken),
        }
        Ok(Some(broken))
    }

    fn fold_out_of_turn(&mut self, player: usize) {
        self.plays.push(Play {
            player,
            street: self.street,
            action: Action::Fold,
            paid: 0,
        });
        let Phase::Betting(to_act) = self.phase else {
            return self.kill_hand(player);
        };
        self.players[player].folded = true;
        self.pass_turn(to_act + self.players.len() - 1);
    }
}
