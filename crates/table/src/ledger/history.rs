//! Finished hands, step by step, and the stacks over the night.

use pokar_rules::{Hand, Street};

use super::{Frame, HandRecord, Series};
use crate::event::Act;
use crate::game::{Game, Live};
use crate::view::{board_dealt, pot_sizes};
use crate::{Acted, Fact, Facts, Night, PlayerId};

impl Night {
    /// The game before each deal, then as it stands.
    pub(super) fn games(&self) -> impl Iterator<Item = &Game> {
        self.checkpoints
            .iter()
            .map(|(_, game)| game)
            .chain([&self.game])
    }

    /// The finished hands, in order.
    pub(super) fn hands(&self) -> impl Iterator<Item = &Live> {
        self.games()
            .filter_map(|game| game.hand.as_deref())
            .filter(|hand| hand.is_over())
            .map(|hand| self.game.amended(hand))
    }

    /// Each player's stack over the night.
    pub fn chart(&self) -> Vec<Series> {
        let mut points: Vec<&Game> = self.games().collect();
        points.dedup_by_key(|game| game.hands);
        let series = |player: PlayerId| {
            let stack = |game: &&Game| {
                let account = game.account(player)?;
                let has_played = game
                    .hand
                    .as_ref()
                    .is_some_and(|h| h.position(player).is_some());
                // A pot that was given again later counts from its own hand.
                let later = self
                    .game
                    .books
                    .amendments
                    .iter()
                    .skip(game.books.amendments.len());
                let changes = later
                    .filter(|pot| pot.number <= game.hands)
                    .flat_map(|pot| &pot.changes);
                let own = changes
                    .filter(|change| change.0 == player)
                    .map(|change| change.1);
                let stack = account
                    .stack
                    .saturating_add_signed(account.due + own.sum::<i64>());
                (account.chair.is_some() || has_played).then_some(stack)
            };
            Some(Series {
                name: self.roster.name(player)?.clone(),
                stacks: points.iter().map(stack).collect(),
            })
        };
        self.game
            .accounts
            .iter()
            .filter_map(|account| series(account.id))
            .collect()
    }

    /// A finished hand, by its number from 1.
    pub fn hand_record(&self, number: u64) -> Option<HandRecord> {
        let after = self
            .checkpoints
            .partition_point(|(_, game)| game.hands < number);
        let game = self
            .checkpoints
            .get(after)
            .map_or(&self.game, |(_, game)| game);
        let live = game
            .hand
            .as_deref()
            .filter(|live| live.deal.hand == number && live.is_over())?;
        let live = self.game.amended(live);
        let told = |frame: Frame| Frame {
            text: frame.facts.tell(&**self.settings()),
            ..frame
        };
        let outcome = live.outcome(&self.roster);
        Some(HandRecord {
            number,
            players: live
                .players()
                .filter_map(|p| self.roster.name(p).cloned())
                .collect(),
            summary: outcome.tell(&**self.settings()),
            outcome,
            kind: live.deal.ruling.kind,
            frames: self.frames(live)?.into_iter().map(told).collect(),
        })
    }

    fn frames(&self, live: &Live) -> Option<Vec<Frame>> {
        let played = &live.hand;
        let who = |position| self.roster.who(live.player(position));
        let mut hand = played.afresh().ok()?;
        let mut now = Frame {
            text: String::new(),
            facts: Facts::default(),
            street: Street::Preflop,
            stacks: hand.stacks(),
            bets: hand.players().iter().map(|player| player.bet).collect(),
            folded: vec![false; live.chairs.len()],
            shown: vec![None; live.chairs.len()],
            pots: pot_sizes(&hand),
            board: Vec::new(),
            board_due: 0,
            tabled: vec![Vec::new(); live.chairs.len()],
            second_board: None,
        };
        let button = who(live.chairs.len() - 1);
        let mut frames = vec![now.after(match live.deal.ruling.kind.bomb {
            Some(bomb) => Fact::BombPosted(button, bomb),
            None => Fact::BlindsPosted(button),
        })];
        for play in played.plays() {
            if play.street != now.street {
                now.collect(&hand);
                now.street = play.street;
                now.deal(played, 0, play.street.board_len());
                let second = now.second_board.clone().filter(|cards| !cards.is_empty());
                let round = [Fact::Round(play.street, now.board.clone())].into_iter();
                let facts = round.chain(second.map(|cards| Fact::Board(1, cards)));
                frames.push(now.after_all(Facts(facts.collect())));
            }
            let opens = hand.options()?.current_bet == 0;
            hand.act(play.player, play.action).ok()?;
            now.stacks[play.player] -= play.paid;
            now.bets[play.player] += play.paid;
            now.folded[play.player] = hand.players()[play.player].folded;
            let act = Act::new(play.action, play.paid, opens);
            let acted = Acted::new(who(play.player), act, now.stacks[play.player] == 0);
            frames.push(now.after(Fact::Acted(acted)));
        }
        self.add_payouts(live, now, &mut frames);
        Some(frames)
    }

    /// Goes on from the last bet, working backwards from the hand's result.
    fn add_payouts(&self, live: &Live, mut now: Frame, frames: &mut Vec<Frame>) {
        let played = &live.hand;
        now.bets.fill(0);
        now.pots.clear();
        now.stacks = live.result.clone().unwrap_or(now.stacks);
        if live.derailed || played.awards().is_empty() {
            frames.push(now.after_all(live.outcome(&self.roster)));
            return;
        }
        for award in played.awards() {
            now.pots.resize(now.pots.len().max(award.pot + 1), 0);
            for &(winner, chips) in &award.shares {
                now.stacks[winner] -= chips;
                now.pots[award.pot] += chips;
            }
        }
        now.shown = played.players().iter().map(|player| player.shown).collect();
        now.tabled = played
            .players()
            .iter()
            .map(|player| player.tabled().to_vec())
            .collect();
        now.folded = played
            .players()
            .iter()
            .map(|player| player.folded)
            .collect();
        for fact in live.outcome(&self.roster).iter() {
            let Fact::Won(payout) = fact else { continue };
            now.deal(played, payout.pot.run.unwrap_or(0), board_dealt(played));
            let shares = payout.shares.iter();
            for (winner, chips) in
                shares.filter_map(|(who, chips)| Some((live.position(who.id)?, chips)))
            {
                now.stacks[winner] += chips;
                now.pots[payout.pot.side.unwrap_or(0)] -= chips;
            }
            frames.push(now.after(fact.clone()));
        }
    }
}

impl Frame {
    /// This table, as `fact` left it.
    fn after(&self, fact: Fact) -> Self {
        self.after_all(Facts(vec![fact]))
    }

    fn after_all(&self, facts: Facts) -> Self {
        Self {
            facts,
            ..self.clone()
        }
    }

    /// Sweeps the bets into the pots, as `hand` has done.
    fn collect(&mut self, hand: &Hand) {
        self.bets.fill(0);
        self.stacks = hand.stacks();
        self.pots = pot_sizes(hand);
    }

    fn deal(&mut self, played: &Hand, run: usize, count: usize) {
        let known = |run: usize| played.boards()[run].iter().take(count).copied().collect();
        (self.board, self.second_board) = match played.terms().has_two_boards {
            true => (known(0), Some(known(1))),
            false => (known(run.min(played.boards().len() - 1)), None),
        };
        self.board_due = count;
    }
}
