//! Before the flop: solved ranges by position, depth and the action so far.

use pokar_cards::{Rank, StartingHand, hand_name};
use pokar_plumbing::capital;
use pokar_rules::{Action, Street};

use super::{percent, priced, short_stack};
use crate::chart::place;
use crate::course::{course, favourite};
use crate::preflop::{Betting, Plan, Role};
use crate::{Chart, Kind, Module, Opinion, Setting, Situation};

/// About the best sixth of all hands.
const STRONG: usize = 35;

pub(super) const KIND: Kind = Kind {
    name: "preflop",
    settings: &[
        Setting::new("trust", 0.9, 0.0..=1.0).tuned(0.4..=1.0),
        Setting::new("margin", 0.0, -1.0..=1.0).tuned(-0.04..=0.04),
        Setting::new("push_below", 12.0, 0.0..=50.0),
    ],
    build: |values| {
        Box::new(Preflop {
            trust: values[0] as f32,
            margin: values[1] as f32,
            push_below: values[2],
        })
    },
};

struct Preflop {
    /// How far the rivals' habits count, where there is evidence of them.
    trust: f32,
    /// What a call that is decided by its price must gain, as a share of itself.
    margin: f32,
    /// The deepest stack, in big blinds, at which the two blinds play by the exact solution.
    push_below: f64,
}

impl Module for Preflop {
    fn opinion(&self, situation: &Situation) -> Option<Opinion> {
        if situation.hand().street() != Street::Preflop {
            return None;
        }
        let exact = short_stack::push_or_fold(situation, self.push_below);
        if let Some(exact) = exact.filter(|exact| exact.is_solved) {
            return Some(exact);
        }
        let betting = Betting::read(situation, self.trust);
        let (plan, held) = (
            betting.plan(situation, self.margin),
            place(situation.hole()),
        );
        let actions = [Action::Fold, Action::Call].map(|action| situation.legal(action));
        let actions = [actions[0], actions[1], situation.raise_near(plan.raise_to)];
        // Two of those are the same action where the rules allow only one.
        let mix = |hand: usize| {
            let mut mix = [0.0; 3];
            (actions.iter().zip(&plan.strategy))
                .for_each(|(&action, shares)| mix[course(action)] += shares[hand]);
            mix
        };
        let choices = Vec::from_iter(
            actions
                .into_iter()
                .zip(plan.strategy.map(|shares| f64::from(shares[held]))),
        );
        let own = &betting.ranges[situation.options().player];
        let chart = Chart::new(|hand| (own[hand], mix(hand)));
        let telling = Telling {
            situation,
            betting: &betting,
            plan: &plan,
            chart: &chart,
        };
        let reason = capital(&telling.reason(favourite(&choices)?));
        Some(Opinion::new(choices, reason).charted(situation, || chart))
    }
}

struct Telling<'a, 'b> {
    situation: &'a Situation<'b>,
    betting: &'a Betting,
    plan: &'a Plan,
    chart: &'a Chart,
}

impl Telling<'_, '_> {
    fn reason(&self, action: Action) -> String {
        let Self {
            situation,
            betting,
            plan,
            ..
        } = self;
        let (line, own) = (&betting.line, situation.options().player);
        let (cards, seat) = (self.cards(), self.seat(own));
        let leader =
            (0..betting.seats.len()).find(|&player| Some(betting.seats[player]) == line.leader);
        let Some((leader, equity)) = leader.zip(plan.equity) else {
            return self.opening(action, &cards, &seat);
        };
        let (name, equity) = (
            situation.name(leader),
            f64::from(equity[place(situation.hole())]),
        );
        let has_position = situation
            .rivals()
            .all(|rival| rival < own || line.roles[betting.seats[rival]] == Role::Fresh);
        let side = if has_position {
            "in position"
        } else {
            "out of position"
        };
        let move_of_theirs = match line.raises {
            _ if situation.hand().players()[leader].all_in => "all-in".to_owned(),
            0 => "limp".to_owned(),
            1 => format!(
                "raise {}",
                self.seat(leader)
                    .replace("in the ", "from the ")
                    .replace("on the ", "from the ")
            ),
            2 => "three-bet".to_owned(),
            3 => "four-bet".to_owned(),
            _ => "re-raise".to_owned(),
        };
        let callers = line.calls - usize::from(line.raises == 0);
        let theirs = format!(
            "{name}'s {move_of_theirs}{}",
            ["", " and a call", " and the calls"][callers.min(2)]
        );
        let (verb, whole) = (
            ["raise", "three-bet", "four-bet", "re-raise"][line.raises.min(3)],
            self.chart.whole(),
        );
        let is_ahead = equity * (2 + callers) as f64 > 1.12;
        let range = self.share_of_range(whole.raise + whole.stay);
        match action {
            Action::RaiseTo(_) if plan.is_committed => format!(
                "{cards} wins about {} against {theirs}, and a call would leave too little to fold later, so get the rest in now.",
                percent(equity)
            ),
            Action::RaiseTo(_)
                if line.raises == 0
                    && !plan.is_priced
                    && equity * ((2 + callers) as f64) < 0.92 =>
            {
                format!(
                    "{cards} is behind {theirs}, so this raise is a bluff: it can win the pot at once, and gives up little by trying."
                )
            }
            Action::RaiseTo(_) if line.raises == 0 => format!(
                "{cards} is strong enough to raise over {theirs}, for value and to take the lead."
            ),
            Action::RaiseTo(_) if is_ahead => {
                format!("{cards} does well against {theirs}, so {verb} for value.")
            }
            Action::RaiseTo(_) => format!(
                "{cards} is a hand to {verb} against {theirs}: that can win the pot at once, and {}.",
                self.bluffing_merit()
            ),
            Action::Check => format!(
                "{cards} is not strong enough to raise over {theirs}, and the flop is free."
            ),
            _ if plan.is_priced => {
                let hindrance = format!("{side} it will too often be bet off the pot first");
                let theirs = match line.is_limped_round() {
                    true => "the limpers and the big blind".to_owned(),
                    false => theirs,
                };
                priced(
                    situation,
                    action == Action::Call,
                    &format!("{cards} wins"),
                    equity,
                    &theirs,
                    &hindrance,
                )
            }
            Action::Call if line.raises == 0 => {
                format!("{cards} is worth a cheap flop behind {theirs}, but not a raise.")
            }
            Action::Call => format!(
                "{cards} is good enough to call {theirs} {side}, and gains little by a {verb}."
            ),
            Action::Fold => {
                format!("{cards} is too weak {seat} against {theirs}. Go on with about {range}.")
            }
        }
    }

    fn opening(&self, action: Action, cards: &str, seat: &str) -> String {
        let (situation, whole) = (self.situation, self.chart.whole());
        let behind = match situation.rivals().count() {
            1 => "one player".to_owned(),
            count => format!("{count} players"),
        };
        let range = self.share_of_range(whole.raise + whole.stay);
        match action {
            Action::Fold => format!(
                "{cards} is too weak to open {seat}. With {behind} to act, play about {range}."
            ),
            Action::Check => {
                format!("{cards} is not strong enough to raise, and the flop is free.")
            }
            Action::Call
                if StartingHand::best_first()
                    .take(STRONG)
                    .any(|hand| hand == situation.hole().into()) =>
            {
                format!(
                    "{cards} could raise too, but calling with some good hands {seat} keeps your calls from being attacked."
                )
            }
            Action::Call => format!("{cards} is worth a cheap flop {seat}, but not a raise."),
            Action::RaiseTo(_) if self.plan.is_shove => {
                let bet = situation.hand().players()[situation.options().player].bet;
                let depth =
                    (situation.at_risk() + bet) as f64 / situation.hand().setup().min_bet as f64;
                format!(
                    "With {depth:.0} big blinds there is no room to raise and fold, and {cards} is good enough to go all-in {seat}."
                )
            }
            Action::RaiseTo(_) => format!(
                "{cards} is strong enough to open {seat}. With {behind} to act, play about {range}."
            ),
        }
    }

    fn share_of_range(&self, share: f32) -> String {
        let is_fresh = self.betting.line.roles[self.betting.seats[self.situation.options().player]]
            == Role::Fresh;
        let of = if is_fresh {
            "hands"
        } else {
            "the hands that you play this way"
        };
        format!("{} of {of}", percent(share.into()))
    }

    fn bluffing_merit(&self) -> &'static str {
        let [a, b] = self.situation.hole();
        match a.max(b).rank() {
            _ if a.rank() == b.rank() => "a pair is seldom far behind when it is called",
            Rank::Ace => "your ace makes aces and ace-king less likely",
            _ if a.suit() == b.suit() => "it can still flop well when it is called",
            _ => "it plays badly as a call",
        }
    }

    /// "J8 offsuit", or "a pair of nines".
    fn cards(&self) -> String {
        let hole @ [a, b] = self.situation.hole();
        match (a.rank() == b.rank(), a.suit() == b.suit()) {
            (true, _) => hand_name(hole, &[]).replace("Pocket", "a pair of"),
            (_, is_suited) => format!(
                "{}{} {}",
                a.max(b).rank(),
                a.min(b).rank(),
                if is_suited { "suited" } else { "offsuit" }
            ),
        }
    }

    /// Where a position sits: "under the gun", or "in the cutoff".
    fn seat(&self, player: usize) -> String {
        let setup = self.situation.hand().setup();
        let (blind, players) = (setup.entrants[player].blind, setup.entrants.len());
        let name = match players - 1 - player {
            _ if blind > setup.min_bet => "in the straddle",
            _ if blind == setup.min_bet => "in the big blind",
            0 => "on the button",
            _ if blind > 0 => "in the small blind",
            1 => "in the cutoff",
            _ if self.betting.seats[player] == players - 1 => "under the gun",
            2 => "in the hijack",
            3 | 4 => "in middle position",
            _ => "in early position",
        };
        name.to_owned()
    }
}
