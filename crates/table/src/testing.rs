//! What the tests share: a store in memory, a table driven by hand, and random commands.

use std::cell::RefCell;
use std::rc::Rc;

use fastrand::Rng;

use crate::*;

/// A disk that outlives the replica that writes to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory(pub(crate) Rc<RefCell<Disk>>);

#[derive(Debug, Default)]
pub(crate) struct Disk {
    pub(crate) log: Vec<Entry>,
    pub(crate) aside: Vec<(Entry, String)>,
    pub(crate) is_full: bool,
}

impl Memory {
    pub(crate) fn night(&self) -> Option<Night> {
        let log = &self.0.borrow().log;
        let mut night = Night::empty();
        log.iter()
            .for_each(|entry| night.push(entry.clone()).unwrap());
        (!log.is_empty()).then_some(night)
    }

    fn write(&self, change: impl FnOnce(&mut Disk)) -> Result<(), JournalError> {
        let mut disk = self.0.borrow_mut();
        if disk.is_full {
            return Err(JournalError::Full("memory".into()));
        }
        change(&mut disk);
        Ok(())
    }
}

impl Store for Memory {
    fn append(&mut self, entries: &[Entry]) -> Result<(), JournalError> {
        self.write(|disk| disk.log.extend_from_slice(entries))
    }

    fn replace(&mut self, log: &[Entry], dropped: &[(Entry, String)]) -> Result<(), JournalError> {
        self.write(|disk| {
            disk.log = log.to_vec();
            disk.aside.extend_from_slice(dropped);
        })
    }

    fn set_aside(&self) -> Vec<String> {
        self.0
            .borrow()
            .aside
            .iter()
            .map(|(_, words)| words.clone())
            .collect()
    }
}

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

/// Asks of a night all that a screen or an export can, and checks that its chips add up.
pub(crate) fn look_everywhere(night: &Night) {
    for index in 0..3 {
        let replica = Replica::new(key(index), Some(night.clone()), Memory::default(), 0);
        replica.view(Now {
            steady: 0,
            wall: 1_800_000_000_000,
        });
    }
    (1..=night.hands_played()).for_each(|number| drop(night.hand_record(number)));
    let _ = (
        night.steps(usize::MAX),
        night.chart(),
        night.phh(),
        night.hands_csv(),
        night.results_csv(),
    );
    let standings = night.settlement().standings;
    assert_eq!(
        standings
            .iter()
            .map(|standing| standing.result)
            .sum::<i64>(),
        0
    );
    assert_eq!(
        standings
            .iter()
            .map(|standing| standing.stack)
            .sum::<Chips>(),
        chips_bought(night)
    );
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

pub(crate) fn key(index: usize) -> DeviceKey {
    DeviceKey([index as u8 + 1; 16])
}

pub(crate) fn names(list: &str) -> Vec<Name> {
    list.split_whitespace()
        .map(|name| name.parse().unwrap())
        .collect()
}

pub(crate) fn cards(text: &str) -> Cards {
    text.to_owned().try_into().unwrap()
}

/// Every chip that a view shows.
pub(crate) fn chips_shown(view: &View) -> Chips {
    view.pot()
        + view
            .seats
            .iter()
            .map(|seat| seat.stack + seat.bet)
            .sum::<Chips>()
}

/// Every chip bought, by the ledger.
pub(crate) fn chips_bought(night: &Night) -> Chips {
    night
        .game
        .accounts
        .iter()
        .map(|account| account.bought)
        .sum::<i64>() as Chips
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
    let (hole, board) = (dealt(2), dealt(5));
    let on = random.bool();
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

/// Devices joined by a perfect network, which can be cut.
pub(crate) struct Table {
    pub(crate) devices: Vec<Replica<Memory>>,
    pub(crate) disks: Vec<Memory>,
    pub(crate) now: Now,
    /// Devices that nothing reaches or leaves.
    pub(crate) cut: Vec<usize>,
    /// Every byte sent so far.
    pub(crate) traffic: Vec<u8>,
    pub(crate) answers: Vec<(usize, Result<(), Refusal>)>,
    pub(crate) notices: Vec<(usize, String)>,
}

impl Table {
    pub(crate) fn hotseat(players: &str) -> Self {
        Self::open(&[players], &Settings::default())
    }

    /// One device for each list of names. With one list, it is hotseat.
    pub(crate) fn open(parties: &[&str], settings: &Settings) -> Self {
        let mut table = Self {
            devices: Vec::new(),
            disks: Vec::new(),
            now: Now {
                steady: 1,
                wall: 1_700_000_000_000,
            },
            cut: Vec::new(),
            traffic: Vec::new(),
            answers: Vec::new(),
            notices: Vec::new(),
        };
        table.add_device();
        let players = names(parties[0]);
        table.devices[0]
            .open_table(
                TableId([7; 8]),
                parties.len() > 1,
                settings,
                &players,
                table.now,
            )
            .unwrap();
        parties[1..]
            .iter()
            .for_each(|party| table.join(party).unwrap());
        table
    }

    fn add_device(&mut self) -> usize {
        let (index, disk) = (self.devices.len(), Memory::default());
        self.devices
            .push(Replica::new(key(index), None, disk.clone(), index as u64));
        self.disks.push(disk);
        index
    }

    pub(crate) fn join(&mut self, party: &str) -> Result<(), Refusal> {
        let newcomer = key(self.devices.len());
        self.devices[0].admit(newcomer, &names(party), &[], self.now)?;
        let index = self.add_device();
        self.devices[index].trust(key(0));
        self.wait(600);
        Ok(())
    }

    pub(crate) fn deliver(&mut self) {
        while let Some((from, output)) =
            (0..self.devices.len()).find_map(|i| Some((i, self.devices[i].poll()?)))
        {
            match output {
                Output::Send(to, message) => {
                    let (to, bytes) = (usize::from(to.0[0]) - 1, message.encode());
                    if to < self.devices.len()
                        && !self.cut.contains(&from)
                        && !self.cut.contains(&to)
                    {
                        let outcome = self.devices[to].handle(
                            key(from),
                            Message::decode(&bytes).unwrap(),
                            self.now,
                        );
                        assert!(
                            matches!(outcome, Ok(()) | Err(Offence::Stranger)),
                            "{outcome:?}"
                        );
                    }
                    self.traffic.extend(bytes);
                }
                Output::Answer(answer) => self.answers.push((from, answer)),
                Output::Notice(words) => self.notices.push((from, words)),
                Output::Changed => {}
            }
        }
    }

    pub(crate) fn wait(&mut self, ms: u64) {
        for _ in 0..ms / 200 {
            self.now = Now {
                steady: self.now.steady + 200,
                wall: self.now.wall + 200,
            };
            self.devices
                .iter_mut()
                .for_each(|device| device.tick(self.now));
            self.deliver();
        }
    }

    pub(crate) fn view_of(&self, device: usize) -> View {
        self.devices[device].view(self.now).unwrap()
    }

    pub(crate) fn view(&self) -> View {
        self.view_of(0)
    }

    pub(crate) fn night(&self) -> &Night {
        self.devices[0].night()
    }

    pub(crate) fn seat(&self, name: &str) -> Seat {
        self.view()
            .seats
            .into_iter()
            .find(|seat| seat.name.matches(name))
            .unwrap()
    }

    pub(crate) fn id(&self, name: &str) -> PlayerId {
        self.seat(name).id
    }

    pub(crate) fn stacks(&self) -> Vec<Chips> {
        self.view().seats.iter().map(|seat| seat.stack).collect()
    }

    pub(crate) fn bets(&self) -> Vec<Chips> {
        self.view().seats.iter().map(|seat| seat.bet).collect()
    }

    pub(crate) fn send(&mut self, device: usize, command: Command) -> Result<(), Refusal> {
        let seen = self.devices[device].night().mark();
        self.devices[device].submit(command, seen, self.now);
        self.deliver();
        self.answers.pop().expect("an answer").1
    }

    /// Commands from the first device, all of which must be accepted.
    #[track_caller]
    pub(crate) fn run(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            assert_eq!(self.send(0, command.clone()), Ok(()), "{command:?}");
        }
    }

    #[track_caller]
    pub(crate) fn refusal(&mut self, device: usize, command: Command) -> String {
        let before = self.night().mark();
        let refusal = self.send(device, command).unwrap_err();
        assert_eq!(self.night().mark(), before);
        refusal.to_string()
    }

    /// Moves by whoever is to act, from their own device.
    #[track_caller]
    pub(crate) fn play(&mut self, moves: &[Move]) {
        for &action in moves {
            let view = self.view();
            let device = view
                .seat(view.turn.as_ref().expect("a turn").player)
                .unwrap()
                .device;
            assert_eq!(
                self.send(device.0.into(), Command::Act(action)),
                Ok(()),
                "{action:?}"
            );
        }
    }

    pub(crate) fn fold_round(&mut self) {
        while self.view().turn.is_some() {
            self.play(&[Move::Fold]);
        }
    }

    /// Calls and checks to the showdown.
    pub(crate) fn check_down(&mut self) {
        while let Some(turn) = self.view().turn {
            self.play(&[if turn.call > 0 {
                Move::Call
            } else {
                Move::Check
            }]);
        }
    }

    /// Deals, and has everyone go all-in.
    pub(crate) fn all_in(&mut self) {
        self.run([Command::Deal]);
        while let Some(turn) = self.view().turn {
            self.play(&[turn
                .raise
                .map_or(Move::Call, |range| Move::RaiseTo(*range.end()))]);
        }
    }

    pub(crate) fn win(&mut self, winners: &str) {
        self.run([Command::Win(
            winners.split(' ').map(|name| self.id(name)).collect(),
        )]);
    }
}
