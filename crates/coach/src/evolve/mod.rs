//! Tuning a profile by self-play: winners breed, and losers are replaced.

mod breed;
mod checkpoint;

use pokar_plumbing::share_out;
use serde::{Deserialize, Serialize};

use crate::dice::mix;
use crate::self_play::{self, NIGHT};
use crate::{Advisor, Profile, Setting, Watch};

/// How an evolution is run. The same plan gives the same profile, on any number of threads.
#[derive(Clone, Debug)]
pub struct Plan {
    /// What the first generation varies from.
    pub start: Profile,
    /// Fixed opponents. With the start, they take a third of the other seats.
    pub against: Vec<Profile>,
    /// The members of each generation: 4 to 256.
    pub population: usize,
    /// The hands that each member plays in a generation: 1 to 10,000,000.
    pub hands: u64,
    /// The sizes of the tables, from 2 to 9, taken in turn.
    pub seats: Vec<usize>,
    /// Decides every card and mutation.
    pub seed: u64,
}

/// Why an evolution cannot start or resume.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EvolveError {
    /// The plan is outside its limits.
    #[error("{0}")]
    Plan(&'static str),
    /// The checkpoint belongs to a plan that differs in this.
    #[error("it was saved by a run with another {0}")]
    OtherPlan(&'static str),
    /// The checkpoint cannot be read.
    #[error("it is not a checkpoint that this PokAR can read: {0}")]
    Damaged(String),
}

/// An evolution in progress.
#[derive(Clone, Debug)]
pub struct Evolution {
    plan: Plan,
    settings: Vec<Setting>,
    /// Every generation so far, each with its best member first.
    generations: Vec<Vec<Member>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Member {
    /// Big blinds per 100 hands, above the mean of its generation.
    result: f64,
    values: Vec<f64>,
}

/// One tuned setting, and how its values fared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trait {
    /// Its key in a profile, such as `threshold.flop.call`.
    pub name: String,
    /// Its value in the starting profile.
    pub start: f64,
    /// Its value in the evolved profile.
    pub evolved: f64,
    /// One for each member of each generation.
    pub trials: Vec<Trial>,
}

/// One member's value of a [`Trait`], and its result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// From 0.
    pub generation: usize,
    /// The value that it played with.
    pub value: f64,
    /// Big blinds per 100 hands, above the mean of its generation.
    pub result: f64,
}

impl Evolution {
    /// An evolution with no generation played yet.
    pub fn new(plan: Plan) -> Result<Self, EvolveError> {
        let settings: Vec<Setting> = plan
            .start
            .settings()
            .into_iter()
            .map(|(_, setting)| setting)
            .collect();
        let fault = match () {
            () if !(4..=256).contains(&plan.population) => "the population must be from 4 to 256",
            () if !(1..=10_000_000).contains(&plan.hands) => {
                "the hands must be from 1 to 10,000,000"
            }
            () if plan.seats.is_empty()
                || plan.seats.iter().any(|seats| !(2..=9).contains(seats)) =>
            {
                "a table has 2 to 9 seats"
            }
            () if settings.iter().all(|setting| setting.tuned.is_none()) => {
                "the starting profile has nothing to tune"
            }
            () => {
                return Ok(Self {
                    plan,
                    settings,
                    generations: Vec::new(),
                });
            }
        };
        Err(EvolveError::Plan(fault))
    }

    /// How many generations have been played.
    pub fn generations(&self) -> usize {
        self.generations.len()
    }

    /// Breeds and plays one more generation. If `watch` stops it, nothing changes and the answer
    /// is `false`.
    ///
    /// Every member plays the same cards against the same opponents, drawn from the generation
    /// itself, so that members are ranked by their choices and hardly by their luck.
    pub fn advance(&mut self, threads: usize, watch: Watch) -> bool {
        let plan = &self.plan;
        let seed = mix(plan.seed ^ 0x65_766f_6c76, self.generations.len() as u64);
        let mut rng = fastrand::Rng::with_seed(seed);
        let population = match self.generations.last() {
            None => breed::founders(
                &plan.start.values,
                &self.settings,
                plan.population,
                &mut rng,
            ),
            Some(parents) => breed::next(parents, &self.settings, self.generations.len(), &mut rng),
        };
        let members: Vec<Advisor> = population
            .iter()
            .map(|values| Advisor::new(&self.profile(values.clone())))
            .collect();
        let fixed: Vec<Advisor> = [&plan.start]
            .into_iter()
            .chain(&plan.against)
            .map(Advisor::new)
            .collect();

        let tables = plan.hands.div_ceil(NIGHT);
        let winnings = share_out(tables, threads, watch, |table| {
            let mut rng = fastrand::Rng::with_seed(mix(seed, 2 * table));
            let rival = |_| {
                let pool = if rng.u32(..3) == 0 { &fixed } else { &members };
                &pool[rng.u32(..pool.len() as u32) as usize]
            };
            let rivals: Vec<&Advisor> = (1..plan.seats[table as usize % plan.seats.len()])
                .map(rival)
                .collect();
            let lineups: Vec<_> = members
                .iter()
                .map(|member| [&[member], &rivals[..]].concat())
                .collect();
            let results = self_play::play(
                &lineups,
                NIGHT.min(plan.hands - table * NIGHT),
                mix(seed, 2 * table + 1),
            );
            results
                .iter()
                .map(|hands| hands.iter().sum())
                .collect::<Vec<f64>>()
        });
        if (winnings.len() as u64) < tables {
            return false;
        }
        let rate = |member: usize| {
            100.0 * winnings.iter().map(|table| table[member]).sum::<f64>() / plan.hands as f64
        };
        let mean = (0..members.len()).map(rate).sum::<f64>() / members.len() as f64;
        let member = |(index, values)| Member {
            result: breed::tidy(rate(index) - mean),
            values,
        };
        let mut generation: Vec<Member> = population.into_iter().enumerate().map(member).collect();
        generation.sort_by(|a, b| b.result.total_cmp(&a.result));
        self.generations.push(generation);
        true
    }

    /// The mean of the last generation's winners, which is steadier than the single best.
    pub fn best(&self) -> Profile {
        let Some(winners) = self.generations.last().map(|last| breed::winners(last)) else {
            return self.plan.start.clone();
        };
        let mean = |(index, setting): (usize, &Setting)| match setting.tuned {
            Some(_) => breed::tidy(
                winners
                    .iter()
                    .map(|member| member.values[index])
                    .sum::<f64>()
                    / winners.len() as f64,
            ),
            None => self.plan.start.values[index],
        };
        self.profile(self.settings.iter().enumerate().map(mean).collect())
    }

    /// The results so far against each tuned setting.
    pub fn traits(&self) -> Vec<Trait> {
        let best = self.best();
        let settings = self.plan.start.settings().into_iter().enumerate();
        let tuned = settings.filter(|(_, (_, setting))| setting.tuned.is_some());
        let describe = |(index, (name, _)): (usize, (String, Setting))| {
            let trials = self
                .generations
                .iter()
                .enumerate()
                .flat_map(|(generation, members)| {
                    members.iter().map(move |member| Trial {
                        generation,
                        value: member.values[index],
                        result: member.result,
                    })
                });
            Trait {
                name,
                start: self.plan.start.values[index],
                evolved: best.values[index],
                trials: trials.collect(),
            }
        };
        tuned.map(describe).collect()
    }

    fn profile(&self, values: Vec<f64>) -> Profile {
        let mut profile = self.plan.start.clone();
        profile.values = values;
        profile
    }
}
