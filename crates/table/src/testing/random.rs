//! Seeded commands, nights and damage.

use fastrand::Rng;

use super::Table;
use crate::*;

/// How many seeds a random test runs: `POKAR_ROUNDS`, or else a number that is quick.
pub(crate) fn rounds(quick: u64) -> u64 {
    std::env::var("POKAR_ROUNDS").map_or(quick, |rounds| rounds.parse().unwrap())
}

/// Damages bytes in one of the ways that find a reader's faults.
pub(crate) fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..=bytes.len());
    let end = (start + random.usize(..6)).min(bytes.len());
    let patch: Vec<u8> = match random.u8(..6) {
        0 => Vec::new(),
        1 => bytes[start..end].repeat(random.usize(2..40)),
        2 => [&[253][..], &[255; 8]].concat(),
        3 => (start..end).map(|_| random.u8(..)).collect(),
        _ => {
            if let Some(byte) = bytes.get_mut(start) {
                *byte = byte.wrapping_add(random.u8(..5)).wrapping_sub(2);
            }
            return;
        }
    };
    bytes.splice(start..end, patch);
}

/// A linked night of random commands.
pub(crate) fn random_night(seed: u64, steps: usize) -> Table {
    let mut random = Rng::with_seed(seed);
    let mut settings = Settings {
        stack: 20,
        buy_in: Some(Cents(700)),
        ..Settings::default()
    };
    settings.tournament = (seed % 2 == 1).then(|| Tournament::rising_from(settings.blinds, 5));
    let mut table = Table::open(&["Ann Bo", "Cy", "Di"], &settings);
    for _ in 0..steps {
        let device = random.usize(..3);
        let _ = table.send(device, random_command(&mut random, &table.view_of(device)));
    }
    table
}

/// Any command at all, more often than not with a chance of being accepted.
pub(crate) fn random_command(random: &mut Rng, view: &View) -> Command {
    if random.u8(..10) < 6
        && let Some(command) = random.choice(&view.legal)
    {
        return command.clone();
    }
    let mut player = || {
        random
            .choice(&view.seats)
            .map_or(PlayerId(0), |seat| seat.id)
    };
    let (one, other) = (player(), player());
    let to_act = view.turn.as_ref().map_or(one, |turn| turn.player);
    let chips = random.u64(..=view.settings.stack);
    let mut dealt = |count| {
        Cards(
            (0..count)
                .filter_map(|_| Card::from_index(random.u8(..52)))
                .collect(),
        )
    };
    let (hole, board) = (dealt(view.kind.game.variant.kept()), dealt(5));
    let on = random.bool();
    if random.u8(..4) == 0 {
        return hosts_command(random, view, [one, other], chips);
    }
    match random.u8(..32) {
        0..=2 => Command::Undo,
        3 => Command::Misdeal,
        4 | 5 => Command::Rebuy(one, if on { view.settings.stack } else { chips }),
        6 => Command::Correct(one, chips),
        7 => Command::Transfer {
            from: one,
            to: other,
            chips,
        },
        8 => Command::Add(format!("N{}", random.u8(..20)).parse().unwrap()),
        9 => Command::SitOut(one),
        10..=12 => Command::SitIn(one),
        13 => Command::Post(one, on),
        14 | 15 => Command::Straddle(one, random.u8(..4) > 0),
        16 if on => Command::Leave(one),
        17 => Command::Reseat(one, random.usize(..10)),
        18 if on => Command::Button(one),
        19 => Command::Blinds(Blinds {
            small: 1,
            big: random.u64(1..5),
            ante: random.u64(..3),
        }),
        20 => Command::BigBlindAnte(on),
        21 | 22 => Command::Show(one, hole),
        23 => Command::Board {
            run: random.usize(..2),
            cards: board,
        },
        24 => Command::Muck(one),
        25 => Command::RunIt {
            runs: random.usize(..5),
            player: on.then_some(one),
        },
        26 => Command::Win(vec![one, other]),
        27 => Command::Level(random.usize(..4)),
        28 => Command::Act(Move::RaiseTo(chips)),
        _ => Command::ActFor(to_act, if on { Move::Call } else { Move::Check }),
    }
}

/// A command about money, places or pace. One in hundreds ends the night.
fn hosts_command(
    random: &mut Rng,
    view: &View,
    [one, other]: [PlayerId; 2],
    chips: Chips,
) -> Command {
    let (on, (from, to, amount)) = (random.bool(), (one, other, chips));
    let (after, chips) = (random.bool().then_some(other), on.then_some(chips));
    let bomb = Bomb::new(random.u64(..9), random.bool());
    match random.u8(..17) {
        14 => Command::Bomb(on.then_some(bomb)),
        15 | 16 => Command::Games(random_games(random, bomb)),
        0 => Command::AddAt {
            name: format!("N{}", random.u8(..20)).parse().unwrap(),
            after,
            chips,
        },
        1 | 2 => Command::Place {
            player: one,
            after,
            chips,
        },
        3 => Command::Draw { seats: on },
        4 => Command::SmallestChip(Some(random.u64(1..4))),
        5 => Command::CheckAround,
        6 => Command::WinAll(one),
        7 => Command::AddOn(one),
        8 => Command::Paid { from, to, amount },
        9 => Command::Banker(after),
        10 if random.u8(..40) == 0 => Command::End(if on { Chop::Chips } else { Chop::ChipModel }),
        10 => Command::LastHands(on.then_some(2)),
        _ => Command::Reaward {
            hand: view.hand.saturating_sub(random.u64(..3)),
            pot: random.usize(..3) / 2,
            run: None,
            half: [None, Some(Half::High), Some(Half::Low)][random.usize(..3)],
            winners: if on { vec![one] } else { vec![one, other] },
        },
    }
}

fn random_games(random: &mut Rng, bomb: Bomb) -> Games {
    let game = |random: &mut Rng| {
        let variant = Variant::ALL[random.usize(..Variant::ALL.len())];
        GameType::new(variant, Limit::ALL[random.usize(..3)])
    };
    Games {
        list: (0..random.u8(1..4)).map(|_| game(random)).collect(),
        rotation: [None, Some(Rotation::Orbit), Some(Rotation::Hands(2))][random.usize(..3)],
        cap: random.bool().then(|| random.u8(..5)),
        bombs: (random.u8(..3) == 0).then(|| (random.u32(1..6), bomb)),
    }
}
