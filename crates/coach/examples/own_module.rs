//! Adds a decision module, gives it a vote, and measures what that changes.
//!
//! `cargo run --release -p pokar-coach --example own_module`

use pokar_coach::{Advisor, Duel, Kind, MODULES, Module, Opinion, Profile, Setting, Situation};
use pokar_rules::Action;

/// Bets when it acts last and everyone has checked.
struct Stab {
    size: f64,
}

impl Module for Stab {
    fn opinion(&self, situation: &Situation) -> Option<Opinion> {
        let options = situation.options();
        let is_last = situation.rivals().all(|rival| rival < options.player);
        (is_last && options.current_bet == 0).then(|| {
            let choices = [(situation.raise_by(self.size), 0.8), (Action::Check, 0.2)];
            Opinion::new(choices, "Nobody seems to want this pot.")
        })
    }
}

const STAB: Kind = Kind {
    name: "stab",
    settings: &[Setting::new("size", 0.5, 0.0..=10.0).tuned(0.2..=1.5)],
    build: |values| Box::new(Stab { size: values[0] }),
};

const PROFILE: &str = "
    [threshold]
    weight = 1

    [stab]
    weight = 4
    size = 0.6
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mine = Advisor::new(&Profile::parse(PROFILE, &[MODULES, &[STAB]].concat())?);
    let plain = Advisor::new(&Profile::open("threshold-start")?);
    let duel = Duel::play([&mine, &plain], 20_000, 0, 2, &|_| true).ok_or("no hand was played")?;
    println!("{:+.1} ± {:.1} bb/100", duel.bb_per_100, duel.ci95);
    Ok(())
}
