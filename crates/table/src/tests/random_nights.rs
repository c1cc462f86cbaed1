//! Seeded nights of random commands, with every invariant checked after each.

use fastrand::Rng;
use pokar_rules::phh;

use crate::testing::{Table, chips_bought, chips_shown, random_command};
use crate::*;

fn random_table(random: &mut Rng) -> Table {
    let mut settings = Settings {
        stack: random.u64(3..60),
        ..Settings::default()
    };
    settings.buy_in = random.bool().then(|| Cents(random.i64(1..5000)));
    if random.u8(..3) == 0 {
        let mut rules = Tournament::rising_from("1/2/1".parse().unwrap(), 5);
        rules.rebuy_levels = random.u32(..6);
        rules.add_on = random.bool().then(|| AddOn::new(Cents(300), 7));
        rules.bounty = settings
            .buy_in
            .map(|price| Cents(price.0 / 2 + 1))
            .filter(|_| random.bool());
        settings.tournament = Some(rules);
    }
    let parties = ["A B", "C", "D E F", "", "G H I"];
    Table::open(&parties[..random.usize(1..=5)], &settings)
}

/// What an undo must bring back.
fn position(view: &View) -> impl PartialEq + std::fmt::Debug + use<> {
    (
        view.seats.clone(),
        view.hand,
        view.pots.clone(),
        view.turn.clone(),
        view.boards.clone(),
        view.settings.clone(),
    )
}

fn check_legal(table: &Table, device: usize, random: &mut Rng) {
    let view = table.view_of(device);
    let accepts = |command: &Command| {
        table
            .night()
            .decide(DeviceId(device as u8), command, table.now.wall)
            .is_ok()
    };
    let plain = [Move::Fold, Move::Check, Move::Call]
        .map(Command::Act)
        .into_iter()
        .chain([Command::Deal]);
    for command in plain.chain(view.seats.iter().map(|seat| Command::Win(vec![seat.id]))) {
        let is_agreement = view
            .showdown
            .as_ref()
            .is_some_and(|pot| pot.claim.clone().map(Command::Win) == Some(command.clone()));
        assert!(
            is_agreement || view.legal.contains(&command) == accepts(&command),
            "{command:?}"
        );
    }
    let listed = view.legal.iter().filter_map(|command| match command {
        Command::Act(Move::RaiseTo(total)) => Some(*total),
        _ => None,
    });
    let (least, most) = (listed.clone().min().unwrap_or(1), listed.max().unwrap_or(0));
    for total in [least - 1, least, most, most + 1, random.u64(..100)] {
        assert_eq!(
            (least..=most).contains(&total),
            accepts(&Command::Act(Move::RaiseTo(total))),
            "raise {total}"
        );
    }
    assert_eq!(view.undo.is_some(), accepts(&Command::Undo));
}

/// The big blind goes to the next player dealt in, and the hand is played in chair order.
fn check_deal(before: &Night, after: &Night) {
    let Some(deal) = after.entries.last().unwrap().deal() else {
        return;
    };
    let chairs = &after.game.hand.as_ref().unwrap().chairs;
    assert!(
        chairs
            .iter()
            .zip(chairs.iter().cycle().skip(1))
            .filter(|(a, b)| a > b)
            .count()
            == 1,
        "{chairs:?}"
    );
    assert!(chairs[..2].contains(&deal.chairs.big), "{deal:?}");
    if let (Some(last), None) = (before.game.positions, before.game.next_button) {
        let next = (1..MAX_SEATS as u8)
            .map(|step| (last.big + step) % MAX_SEATS as u8)
            .find(|chair| chairs.contains(chair));
        assert_eq!(next, Some(deal.chairs.big), "{deal:?} after {last:?}");
    }
}

fn replay_stacks(text: &str) -> Vec<Vec<Chips>> {
    let stacks = |replay: phh::Replay| {
        let amounts = replay.outcome.unwrap().stacks.into_iter();
        amounts
            .map(|stack| stack.unwrap().to_string().parse().unwrap())
            .collect()
    };
    phh::History::decode(text.as_bytes())
        .unwrap()
        .replay()
        .map(stacks)
        .collect()
}

fn check_ledger(night: &Night) {
    let settlement = night.settlement();
    assert_eq!(
        settlement
            .standings
            .iter()
            .map(|standing| standing.result)
            .sum::<i64>(),
        0
    );
    for standing in &settlement.standings {
        let paid = |payment: &Payment| {
            payment.amount
                * (i64::from(payment.to == standing.name)
                    - i64::from(payment.from == standing.name))
        };
        assert_eq!(
            settlement
                .payments
                .iter()
                .chain(&settlement.paid)
                .map(paid)
                .sum::<i64>(),
            standing.result
        );
    }
    let text = night.phh();
    let replayed = if text.is_empty() {
        Vec::new()
    } else {
        replay_stacks(&text)
    };
    assert_eq!(replayed.len() as u64, night.hands_played());
    for (number, stacks) in (1..).zip(replayed) {
        let frames = night.hand_record(number).unwrap().frames;
        let total = |frame: &Frame| {
            frame
                .stacks
                .iter()
                .chain(&frame.bets)
                .chain(&frame.pots)
                .sum::<Chips>()
        };
        assert!(
            frames.iter().all(|frame| total(frame) == total(&frames[0])),
            "hand {number}"
        );
        assert_eq!(frames.last().unwrap().stacks, stacks, "hand {number}");
    }
    assert!(
        night
            .chart()
            .iter()
            .all(|series| series.stacks.len() as u64 == night.hands_played() + 1)
    );
}

fn play(seed: u64) -> u64 {
    let mut random = Rng::with_seed(seed);
    let mut table = random_table(&mut random);
    for _ in 0..300 {
        table.now.wall += random.u64(..10_000);
        let device = random.usize(..table.devices.len());
        check_legal(&table, device, &mut random);
        let (before, shown) = (table.night().clone(), position(&table.view()));
        let command = random_command(&mut random, &table.view_of(device));
        let is_accepted = table.send(device, command.clone()).is_ok();
        assert_eq!(
            table.night().mark().seq(),
            before.mark().seq() + u64::from(is_accepted),
            "{command:?}"
        );
        assert_eq!(
            chips_shown(&table.view()),
            chips_bought(table.night()),
            "{command:?}"
        );
        assert!(
            table
                .night()
                .game
                .hand
                .as_ref()
                .is_none_or(|hand| !hand.derailed)
        );
        if !is_accepted {
            continue;
        }
        check_deal(&before, table.night());
        if !matches!(command, Command::Undo | Command::Level(_)) && random.u8(..8) == 0 {
            table.send(device, Command::Undo).unwrap();
            assert_eq!(position(&table.view()), shown, "{command:?}");
        }
    }
    check_ledger(table.night());
    for disk in &table.disks {
        let reread = Replica::new(testing::key(0), disk.night(), disk.clone(), 0)
            .view(table.now)
            .unwrap();
        assert_eq!(
            (reread.mark, reread.pots, reread.turn),
            (table.view().mark, table.view().pots, table.view().turn)
        );
    }
    table.night().hands_played()
}

#[test]
fn chips_are_conserved_and_what_is_listed_is_what_is_accepted() {
    let play =
        |seed| std::panic::catch_unwind(|| play(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
    let hands: u64 = (0..testing::rounds(60)).map(play).sum();
    assert!(hands > 200, "only {hands} hands were played");
}
