//! A table whose devices the test drives.

use super::{Memory, key, names};
use crate::*;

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
