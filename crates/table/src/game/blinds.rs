//! Who is dealt into the next hand, and who pays what: the dead button.

use super::{Account, Game};
use crate::event::{Deal, Positions, Ruling, Stake};
use crate::refusal::require;
use crate::{Blinds, Chips, MAX_SEATS, PlayerId, Refusal};

/// A player who could be dealt in, and their chair.
type Sitter<'a> = (u8, &'a Account);

/// How many chairs clockwise `to` lies from `from`.
fn distance(from: u8, to: u8) -> u8 {
    (to + MAX_SEATS as u8 - from) % MAX_SEATS as u8
}

impl Game {
    /// The players and the forced bets of the next hand, if it were dealt now.
    pub(crate) fn next_deal(&self, blinds: Blinds, level: Option<usize>) -> Result<Deal, Refusal> {
        require!(!self.is_closed(), "the night has ended");
        let (chairs, order) = self.line_up()?;
        let bomb = self.next_bomb();
        let big_blind_ante = self.settings.big_blind_ante && bomb.is_none();
        let all_pay_in = self.waives_posts();
        let stake = |&(chair, account): &Sitter| {
            if let Some(bomb) = bomb {
                return Stake(account.id, bomb.chips, 0, 0);
            }
            let is_big = chair == chairs.big;
            let blind = match chair {
                _ if is_big => blinds.big,
                _ if chair == chairs.small => blinds.small,
                _ => 0,
            };
            let ante = if is_big || !big_blind_ante {
                blinds.ante
            } else {
                0
            };
            let posts = account.owes_blind && !is_big && !all_pay_in && !self.is_tournament();
            Stake(account.id, ante, blind, if posts { blinds.big } else { 0 })
        };
        let mut players: Vec<Stake> = order.iter().map(stake).collect();
        for (player, chips) in self.straddles(blinds) {
            let is_announced = self.account(player).is_some_and(|held| held.straddling);
            if let Some(stake) = players.iter_mut().find(|s| s.0 == player && is_announced) {
                (stake.2, stake.3) = (chips, 0);
            }
        }
        Ok(Deal {
            hand: self.hands + 1,
            chairs,
            min_bet: blinds.big,
            big_blind_ante,
            level,
            players,
            ruling: Ruling::default(),
        })
    }

    /// The straddles announced for the next hand, and those that could be. Each doubles the one
    /// before, from the left of the big blind. The button may straddle from where it sits.
    pub(crate) fn straddles(&self, blinds: Blinds) -> Vec<(PlayerId, Chips)> {
        let mut chain = Vec::new();
        let Ok((chairs, order)) = self.line_up() else {
            return chain;
        };
        if self.is_tournament() || order.len() < 3 || self.next_bomb().is_some() {
            return chain;
        }
        let ante = if self.settings.big_blind_ante {
            0
        } else {
            blinds.ante
        };
        let mut highest = blinds.big;
        let mut is_unbroken = true;
        let after_blinds = order.iter().skip_while(|(chair, _)| *chair != chairs.big);
        for &(chair, account) in after_blinds.skip(1) {
            let is_button = order.last().is_some_and(|last| last.0 == chair);
            let may = (is_unbroken || is_button) && account.stack >= 2 * highest + ante;
            chain.extend(may.then_some((account.id, 2 * highest)));
            is_unbroken = may && account.straddling;
            highest *= 1 + Chips::from(is_unbroken);
        }
        chain
    }

    /// Everyone with chips who wants cards, by chair. A tournament deals in those who sit out too.
    fn sitters(&self) -> Vec<Sitter<'_>> {
        let plays = |account: &&Account| {
            account.stack > 0
                && account.out.is_none()
                && (self.is_tournament() || !account.sitting_out)
        };
        let seated = self.accounts.iter().filter(plays);
        let mut sitters: Vec<_> = seated.filter_map(|a| Some((a.chair?, a))).collect();
        sitters.sort_by_key(|&(chair, _)| chair);
        // The deal after a misdeal is a replay, and seats nobody new (TDA rule 35-C).
        if let Some(misdealt) = &self.misdealt {
            let was_in = |sitter: &Sitter| misdealt.has(sitter.1.id);
            if sitters.iter().filter(|sitter| was_in(sitter)).count() >= 2 {
                sitters.retain(was_in);
            }
        }
        sitters
    }

    /// Nobody waits or posts when the button is placed afresh, or there would be no game.
    fn waives_posts(&self) -> bool {
        let ready = self.sitters().iter().filter(|(_, a)| !a.owes_blind).count();
        ready < 2 || self.positions.is_none() || self.next_button.is_some()
    }

    /// The next hand's button and blinds, and its players from the left of the button.
    fn line_up(&self) -> Result<(Positions, Vec<Sitter<'_>>), Refusal> {
        let mut order = self.sitters();
        require!(
            order.len() >= 2,
            "a hand takes two players who have chips and are not sitting out"
        );
        let chosen = order
            .iter()
            .position(|(_, a)| Some(a.id) == self.next_button);
        let mut chairs = match self.positions {
            Some(last) if chosen.is_none() => self.move_on(last, &mut order),
            _ => {
                order.rotate_left(chosen.unwrap_or(0) + 1);
                Positions {
                    button: order[order.len() - 1].0,
                    small: order[0].0,
                    big: order[usize::from(order.len() > 2)].0,
                }
            }
        };
        if order.len() == 2 {
            order.sort_by_key(|&(chair, _)| chair != chairs.big);
            (chairs.button, chairs.small) = (order[1].0, order[1].0);
        }
        Ok((chairs, order))
    }

    /// The big blind moves on one player. The small blind and the button follow it by chair,
    /// whether or not anyone still sits there.
    fn move_on(&self, last: Positions, order: &mut Vec<Sitter<'_>>) -> Positions {
        order.sort_by_key(|&(chair, _)| distance(last.big, chair));
        let big = order[usize::from(order[0].0 == last.big)].0;
        // Coming in between the button and the blinds would take the best seat unpaid.
        let is_behind = |chair| distance(last.small, chair) <= distance(last.small, last.big);
        if !self.waives_posts() {
            order.retain(|&(chair, account)| {
                let may_enter = if self.is_tournament() {
                    // A late arrival may take the button or the small blind (TDA rules 8 and 10).
                    !is_behind(chair) || [last.small, last.big].contains(&chair)
                } else {
                    account.posting && !is_behind(chair)
                };
                !account.owes_blind || chair == big || may_enter
            });
        }
        let last_to_act = order[order.len() - 1].0;
        Positions {
            button: if is_behind(last_to_act) {
                last_to_act
            } else {
                last.small
            },
            small: last.big,
            big,
        }
    }

    /// Whether a player must wait for the big blind or post one, as things stand.
    pub(crate) fn owes_blind(&self, account: &Account) -> bool {
        let owes = match self.live() {
            Some(live) => live.position(account.id).is_none(),
            None => account.owes_blind && !self.waives_posts(),
        };
        owes && account.chair.is_some() && !self.is_tournament()
    }
}
