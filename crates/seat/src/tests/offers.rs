//! What is offered is exactly what the host accepts.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use fastrand::Rng;
use pokar_table::{
    Command, GameType, MAX_SEATS, Move, Plain, RefusalKind, Settings, Tournament, View,
};

use super::Device;
use crate::offers::{Ask, Offer};
use crate::practice::{MIXED, Setup, Style};
use crate::{Offers, Plan, ViewExt, Voice};

/// Each command that the offers lead to, with why it is closed. Amounts and names are ones that
/// fit, since what a player types is the host's to judge.
fn offered(view: &View) -> Vec<(Command, Option<String>)> {
    fn add(offer: &Offer, view: &View, all: &mut Vec<(Command, Option<String>)>) {
        let name = || format!("N{}", view.mark.seq()).parse().unwrap();
        let command = match &offer.ask {
            Ask::Nothing(command) | Ask::Confirm(_, command) => command.clone(),
            Ask::Name(player) => Command::Rename(*player, name()),
            Ask::Form(_, form) => {
                let amounts: Vec<u64> = form.amounts.iter().map(|one| one.suggestion).collect();
                // Any place but the one that a player has already.
                let picked = (form.picked + 1) % form.options.len().max(1);
                if offer.is_moot {
                    return;
                }
                form.command(Some(name()), picked, &amounts).unwrap()
            }
            Ask::Winners(pot) => {
                let mut splits = [&pot.eligible[..], &pot.eligible[1..]]
                    .map(|winners| pot.command(winners))
                    .into_iter();
                let is_open = |command: &Command| view.check(command, 0, &Plain).is_ok();
                return assert_eq!(offer.is_open(), splits.any(|command| is_open(&command)));
            }
            Ask::Amount(_, amount) => fitted(amount.command(1), view),
            Ask::Choice(_, options) => {
                assert_eq!(offer.is_open(), options.iter().any(Offer::is_open));
                return options.iter().for_each(|option| add(option, view, all));
            }
        };
        all.push((command, offer.refusal.as_ref().map(ToString::to_string)));
    }
    let (voice, mut all) = (Voice::plain(&Default::default()), Vec::new());
    let offers = Offers::new(view, &voice, pokar_link::now_ms());
    let players = view.seats.iter().flat_map(|seat| offers.for_player(seat));
    for offer in players.chain(offers.for_table()) {
        add(&offer, view, &mut all);
    }
    all
}

/// A correction must change the stack.
fn fitted(command: Command, view: &View) -> Command {
    match command {
        Command::Correct(id, 1) if view.seat(id).unwrap().stack == 1 => Command::Correct(id, 2),
        command => command,
    }
}

/// Commands made with no regard to the offers or the rules.
fn any_command(view: &View, random: &mut Rng) -> Command {
    let [id, other] = [(); 2].map(|()| random.choice(&view.seats).unwrap().id);
    let device = random.choice(&view.devices).unwrap().id;
    let chips = view
        .settings
        .tournament
        .as_ref()
        .map_or(1, |_| view.settings.stack);
    let action = random
        .choice([Move::Fold, Move::Check, Move::Call])
        .unwrap();
    let is_own = view.seat(id).unwrap().mine;
    let commands = [
        Command::Deal,
        Command::Undo,
        Command::Misdeal,
        if is_own {
            Command::Act(action)
        } else {
            Command::ActFor(id, action)
        },
        Command::Win(vec![id]),
        Command::Muck(id),
        Command::Rebuy(id, chips),
        fitted(Command::Correct(id, 1), view),
        Command::Transfer {
            from: id,
            to: other,
            chips: 1,
        },
        Command::SitOut(id),
        Command::SitIn(id),
        Command::Post(id, random.bool()),
        Command::Straddle(id, random.bool()),
        Command::Leave(id),
        Command::Reseat(id, random.usize(..MAX_SEATS)),
        Command::Button(id),
        Command::Pause(random.bool()),
        Command::MoveSeat(id, device),
    ];
    random.choice(commands).unwrap()
}

/// The kinds of command that were accepted and refused.
#[derive(Default)]
struct Met {
    accepted: HashSet<Discriminant<Command>>,
    refused: HashSet<Discriminant<Command>>,
}

/// Sends one command, which is on offer or not, and holds the host's answer to the offers.
fn try_one(device: &mut Device, random: &mut Rng, met: &mut Met, seed: u64) {
    let view = device.view();
    let mut offers = offered(&view);
    // These would end the test.
    offers.retain(|offer| !matches!(offer, (Command::RemoveDevice(_) | Command::End(_), None)));
    let open = || {
        offers
            .iter()
            .filter(|offer| offer.1.is_none())
            .map(|offer| offer.0.clone())
    };
    let mut returns = open().filter(|command| matches!(command, Command::SitIn(_)));
    let command = match random.u8(..10) {
        0..4 => random
            .choice(&view.legal)
            .cloned()
            .or_else(|| returns.next()),
        4 => random.choice(open().collect::<Vec<_>>()),
        5 | 6 => random.choice(&offers).map(|offer| offer.0.clone()),
        _ => None,
    };
    let command = command.unwrap_or_else(|| any_command(&view, random));
    let listed = offers.iter().find(|offer| offer.0 == command);
    let answer = device.send(command.clone()).err();
    let answer = answer.filter(|refusal| refusal.kind() != RefusalKind::Claimed);
    let context = format!("seed {seed}: {command:?} after {:?}", view.last);
    match (listed, answer.as_ref().map(ToString::to_string)) {
        (Some((_, reason)), answer) => assert_eq!(*reason, answer, "{context}"),
        (None, answer) => assert!(answer.is_some(), "{context} was accepted, and not offered"),
    }
    let kinds = if answer.is_none() {
        &mut met.accepted
    } else {
        &mut met.refused
    };
    kinds.insert(discriminant(&command));
}

fn short_stacks(seed: u64) -> Settings {
    let mut settings = Settings::default();
    settings.stack = 12;
    if seed >= 9 {
        settings.games.list = GameType::read_list("omaha-hilo holdem:fixed", None).unwrap();
    }
    settings.tournament = (seed % 3 == 2).then(|| {
        let mut tournament = Tournament::rising_from(settings.blinds, 600);
        tournament.rebuy_levels = 1;
        tournament
    });
    settings
}

#[test]
fn a_host_and_a_guest_are_offered_exactly_what_the_host_accepts() {
    let mut met = [Met::default(), Met::default()];
    for seed in 0..12 {
        let mut random = Rng::with_seed(seed);
        let mut devices = Device::linked(&["Ann", "Bo"], &["Cy", "Di"], short_stacks(seed));
        for _ in 0..400 {
            let turn = random.usize(..2);
            try_one(&mut devices[turn], &mut random, &mut met[turn], seed);
            let view = devices[turn].view();
            devices[1 - turn].catch_up_with(&view);
        }
    }
    let kinds = met.map(|met| (met.accepted.len(), met.refused.len()));
    assert!(
        kinds
            .iter()
            .all(|&(accepted, refused)| accepted >= 12 && refused >= 15),
        "{kinds:?}"
    );
}

#[test]
fn a_practice_offers_exactly_what_it_accepts() {
    let mut met = Met::default();
    for seed in 0..3 {
        let mut random = Rng::with_seed(seed);
        let mut setup = Setup::new("Ann".parse().unwrap(), 3, Style::open(MIXED).unwrap());
        setup.seed = seed;
        let mut device = Device::open(Plan::Practice(setup)).seated();
        for _ in 0..400 {
            try_one(&mut device, &mut random, &mut met, seed);
            if device.view().is_apps_turn() {
                device.sitting.advance().unwrap();
                device.next();
            }
        }
    }
    assert!(met.accepted.len() >= 4, "{}", met.accepted.len());
}

#[test]
fn only_an_offer_that_would_do_nothing_useful_is_open_with_no_button() {
    let mut settings = Settings::default();
    settings.buy_in = "20".parse().ok();
    let mut device = Device::hotseat(&["Ann", "Bo", "Cy"], settings);
    let mut hidden_after = |lines: &str, seat: usize| -> Vec<String> {
        device.play(lines);
        let (view, voice) = (device.view(), Voice::plain(&Default::default()));
        let offers = Offers::new(&view, &voice, 0).for_player(&view.seats[seat]);
        let hidden = offers
            .into_iter()
            .filter(|offer| offer.is_open() && !offer.is_shown());
        hidden.map(|offer| offer.label).collect()
    };
    assert_eq!(hidden_after("button Bo", 0), [""; 0]);
    assert_eq!(hidden_after("button Ann", 0), ["Give the button"]);
    assert_eq!(hidden_after("deal; leave Cy", 2), ["Sit out"]);
}
