//! What the betting so far says of each player's cards.

use pokar_cards::{CardSet, Holding};
use pokar_rules::{Action, Hand, Street};

use super::policy::{Policy, Style, Turn};
use super::step::{Belief, Step};
use crate::Situation;
use crate::dice::{Deck, mix};
use crate::preflop::Betting;
use crate::reading::{Odds, Survey, Weights, spread};

/// Each player's range, by position. It is empty for those who folded before the flop.
pub(crate) struct Story(Vec<Option<Box<Weights>>>);

impl Story {
    /// Everyone is taken to play in `style`, and the rivals as `belief` has it.
    pub(crate) fn read(situation: &Situation, style: Style, belief: Belief) -> Option<Self> {
        let (played, before) = (situation.hand(), Betting::read(situation, belief.trust));
        let folded_early = |player| {
            let mut plays = played
                .plays()
                .iter()
                .filter(|play| play.street == Street::Preflop);
            plays.any(|play| (play.player, play.action) == (player, Action::Fold))
        };
        let weights = |(player, range)| (!folded_early(player)).then(|| Box::new(spread(range)));
        let mut story = Self(before.ranges.iter().enumerate().map(weights).collect());
        let mut hand = played.afresh().ok()?;
        for (play, deed) in played.plays().iter().zip(situation.deeds()) {
            if play.street != Street::Preflop && play.action != Action::Fold {
                let survey = situation
                    .memo()
                    .survey(&situation.board()[..play.street.board_len()]);
                let mut turn = Turn::of(&hand, &survey)?;
                if let Action::RaiseTo(_) = play.action {
                    turn.bet = f32::min(play.paid as f32 - turn.call, turn.behind);
                }
                let (range, odds) = (
                    story.range(play.player)?,
                    story.odds(&hand, play.player, &survey),
                );
                let policy = Policy::new(style, turn, turn.sound_folds(), &survey, &odds, range);
                let belief = if play.player == situation.options().player {
                    Belief::SOUND
                } else {
                    belief
                };
                let step = Step {
                    survey: &survey,
                    turn,
                    policy: &policy,
                    odds: &odds,
                    seen: situation.seen(play.player, deed.facing, belief.trust),
                    tell: situation.tell(deed, belief.trust),
                    belief,
                };
                step.narrow(story.0[play.player].as_mut()?, play.action);
            }
            hand.act(play.player, play.action).ok()?;
        }
        Some(story)
    }

    pub(crate) fn range(&self, player: usize) -> Option<&Weights> {
        self.0[player].as_deref()
    }

    /// Each of the survey's holdings against the rivals of `player`.
    pub(crate) fn odds(&self, hand: &Hand, player: usize, survey: &Survey) -> Vec<Odds> {
        let rivals = hand.live().filter(|&rival| rival != player);
        survey.odds(rivals.filter_map(|rival| self.range(rival)))
    }

    /// The share of the pot that the seat's own cards win, over sampled deals.
    pub(crate) fn equity(&self, situation: &Situation, survey: &Survey) -> f32 {
        let ((deals, seed), hole) = (situation.sampling(), situation.hole());
        let board = &situation.board()[..situation.hand().street().board_len()];
        let running = |range: &Weights| {
            let free = survey
                .holdings
                .iter()
                .filter(|held| !held.cards.iter().any(|card| hole.contains(card)));
            Vec::from_iter(free.scan(0.0, |sum, held| {
                *sum += range[usize::from(held.slot)];
                Some((*sum, held.cards))
            }))
        };
        let ranges = Vec::from_iter(
            situation
                .rivals()
                .filter_map(|rival| self.range(rival))
                .map(running),
        );
        let (mut rng, mut held) = (fastrand::Rng::with_seed(mix(seed, 0)), Vec::new());
        let mut deck = Deck::without(board.iter().copied().chain(hole), mix(seed, 1));
        let table = Holding::from(CardSet::from_iter(board.iter().copied()));
        let share = |deal: usize| {
            let mut taken = CardSet::default();
            held.clear();
            deck.gather();
            for range in &ranges {
                // The first range is swept evenly, which takes the luck out of a heads-up estimate.
                let swept = held
                    .is_empty()
                    .then(|| (deal as f32 + rng.f32()) / deals as f32);
                let places = swept
                    .into_iter()
                    .chain(std::iter::repeat_with(|| rng.f32()))
                    .take(20);
                let total = range.last().map_or(0.0, |last| last.0);
                let mut tries = places
                    .filter_map(|at| range.get(range.partition_point(|held| held.0 < at * total)));
                let found =
                    tries.find(|(_, cards)| !cards.iter().any(|&card| taken.contains(card)));
                let cards = found.map_or_else(
                    || [(); 2].map(|()| deck.draw_into(&mut taken)),
                    |held| held.1,
                );
                taken |= CardSet::from_iter(cards);
                held.push(cards);
            }
            let table = (board.len()..5).fold(table, |table, _| table + deck.draw_into(&mut taken));
            let (mine, theirs) = (
                (table + hole[0] + hole[1]).rank(),
                held.iter().map(|&[a, b]| (table + a + b).rank()),
            );
            match theirs.clone().any(|rank| rank > mine) {
                true => 0.0,
                false => 1.0 / (1 + theirs.filter(|&rank| rank == mine).count()) as f32,
            }
        };
        (0..deals).map(share).sum::<f32>() / deals as f32
    }
}
