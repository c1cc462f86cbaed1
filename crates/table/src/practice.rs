//! A table with a virtual deck, for one player against opponents that a program plays.
//!
//! It is an ordinary night of two devices, kept in memory. The house is the host: it holds the
//! deck and the opponents' seats. The player is its guest.

use pokar_cards::Card;
use pokar_rules::{Phase, Street};

use crate::decide::NoUndo;
use crate::event::{Entry, Event, RosterEvent};
use crate::game::Live;
use crate::refusal::require;
use crate::view::Viewer;
use crate::{
    Awaited, Cards, Command, DeviceId, DeviceKey, Games, Link, Mark, Move, Name, Night, Plain,
    PlayerId, Refusal, Role, Settings, TableId, View,
};

const HOUSE: DeviceId = DeviceId(0);
const GUEST: DeviceId = DeviceId(1);
const PLAYER: PlayerId = PlayerId(0);
const ONLY_HOLDEM: &str = "the coach knows only no-limit hold'em, so a practice plays nothing else";

/// The step that the house takes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// This opponent acts.
    Move(PlayerId),
    /// The board is dealt up to this many cards.
    Board(usize),
    /// This player's cards are turned over.
    Show(PlayerId),
    /// This player has no chips, and buys a starting stack.
    Rebuy(PlayerId),
}

/// A practice, which is never saved.
#[derive(Debug)]
pub struct PracticeTable {
    night: Night,
    random: fastrand::Rng,
    /// The board's five cards, then two for each player.
    deck: Vec<Card>,
    /// The `seq` of each step that the player has taken since the deal.
    undoable: Vec<u64>,
}

impl PracticeTable {
    /// Seats the player on the button, and the opponents clockwise from there. The same `seed`
    /// deals the same cards, however the hands are played. Times are milliseconds since 1970.
    pub fn new(
        settings: &Settings,
        player: &Name,
        opponents: &[Name],
        seed: u64,
        now: u64,
    ) -> Result<Self, Refusal> {
        require!(!opponents.is_empty(), "a practice takes an opponent");
        require!(settings.tournament.is_none(), "a practice is a cash game");
        require!(settings.games == Games::default(), "{ONLY_HOLDEM}");
        let players = [std::slice::from_ref(player), opponents].concat();
        let table = TableId(now.to_be_bytes());
        let mut events = Night::opening(table, true, DeviceKey([0; 16]), settings, &players)?;
        events.extend([
            Event::Roster(RosterEvent::Joined(DeviceKey([1; 16]))),
            Event::Roster(RosterEvent::Assigned(PLAYER, GUEST)),
        ]);
        let mut table = Self {
            night: Night::empty(),
            random: fastrand::Rng::with_seed(seed),
            deck: Card::all().collect(),
            undoable: Vec::new(),
        };
        table.push(HOUSE, events, now)?;
        Ok(table)
    }

    /// Every step so far. It holds no card that has not been shown.
    pub fn night(&self) -> &Night {
        &self.night
    }

    /// Takes a command of the player, who saw the table at `seen`.
    ///
    /// An undo goes back to before the player's last step of this hand, and keeps the cards.
    pub fn play(&mut self, command: &Command, seen: Mark, now: u64) -> Result<(), Refusal> {
        self.night.check_fresh(command, seen)?;
        if *command == Command::Undo {
            return self.undo(now);
        }
        let by = sender(command, self.dealer_is_busy())?;
        self.step(by, command, now)?;
        if *command == Command::Deal {
            self.random.shuffle(&mut self.deck);
            self.undoable.clear();
        } else {
            self.undoable.push(self.night.mark().seq);
        }
        Ok(())
    }

    /// What the house does next. With none, the table waits for the player.
    pub fn due(&self) -> Option<Due> {
        let game = &self.night.game;
        let Some(live) = game.live() else {
            let busted = game.seated().find(|account| account.stack == 0)?.id;
            let rebuy = Command::Rebuy(busted, game.settings.stack);
            let has_room = self.night.decide(HOUSE, &rebuy, 0).is_ok();
            return has_room.then_some(Due::Rebuy(busted));
        };
        let hand = &live.hand;
        let known = hand.boards()[0].len();
        let next_card = Due::Board(known.max(2) + 1);
        match hand.phase() {
            _ if known < hand.street().board_len() => Some(next_card),
            Phase::Betting(position) => Some(live.player(position))
                .filter(|&player| player != PLAYER)
                .map(Due::Move),
            Phase::Showdown => Some(next_to_show(live).map_or(next_card, Due::Show)),
            Phase::Over => None,
        }
    }

    /// Takes the step that is [due](Self::due), if one is. `choose` plays an opponent's turn, and
    /// is given no hidden card but that opponent's two.
    pub fn advance(
        &mut self,
        now: u64,
        choose: impl FnOnce(&Night, PlayerId, [Card; 2]) -> Move,
    ) -> Result<(), Refusal> {
        let command = match self.due() {
            None => return Ok(()),
            Some(Due::Move(player)) => Command::Act(choose(&self.night, player, self.hole(player))),
            Some(Due::Board(count)) => Command::Board {
                run: 0,
                cards: Cards(self.deck[..count].to_vec()),
            },
            Some(Due::Show(player)) => Command::Show(player, Cards(self.hole(player).to_vec())),
            Some(Due::Rebuy(player)) => Command::Rebuy(player, self.night.game.settings.stack),
        };
        self.step(HOUSE, &command, now)
    }

    /// The table as the player sees it. It offers no move while the house has a step to take.
    pub fn view(&self, now: u64) -> View {
        let game = &self.night.game;
        let is_dealt_in = game.hand.as_ref().and_then(|hand| hand.position(PLAYER));
        let hole = is_dealt_in.map(|_| (PLAYER, self.hole(PLAYER).to_vec()));
        let mut view = self.night.view(&Viewer {
            device: Some(GUEST),
            link: Link::Up,
            behind: false,
            is_catching_up: false,
            pending: false,
            online: u64::MAX,
            claim: None,
            holes: hole.as_slice(),
            set_aside: &[],
            now,
        });
        (view.role, view.to_deal, view.champion) = (Role::Practice, None, None);
        let undo = self.undo_target();
        let step = |&seq: &u64| self.night.facts(&self.night.entries[seq as usize - 1]);
        view.undo_step = undo.as_ref().ok().map(step);
        view.referee.undo = undo;
        view.referee.dealer_is_busy = Some(self.dealer_is_busy());
        if let Some(pot) = &mut view.showdown {
            (pot.can_award, pot.can_run_again, pot.can_muck) = (false, false, false);
        }
        view.awaited = match self.due() {
            None | Some(Due::Move(_)) => return view.worded(),
            Some(Due::Board(3)) => Awaited::Cards(Street::Flop),
            Some(Due::Board(4)) => Awaited::Cards(Street::Turn),
            Some(Due::Board(_)) => Awaited::Cards(Street::River),
            Some(Due::Show(_)) => Awaited::Showing,
            Some(Due::Rebuy(player)) => Awaited::Rebuy(self.night.roster.who(player)),
        };
        view.turn = None;
        view.legal.clear();
        view.worded()
    }

    fn dealer_is_busy(&self) -> bool {
        !matches!(self.due(), None | Some(Due::Move(_)))
    }

    fn undo_target(&self) -> Result<u64, NoUndo> {
        self.undoable.last().copied().ok_or(NoUndo::NoMoveYet)
    }

    /// The higher card first, as players hold them.
    fn hole(&self, player: PlayerId) -> [Card; 2] {
        let first = 5 + 2 * usize::from(player.0);
        let mut hole = [self.deck[first], self.deck[first + 1]];
        hole.sort_by_key(|card| std::cmp::Reverse(card.rank()));
        hole
    }

    fn undo(&mut self, now: u64) -> Result<(), Refusal> {
        let first = self.undo_target().map_err(|why| why.refusal(&Plain))?;
        let standing = self.night.standing.iter().rev();
        let steps = standing.map(|&index| self.night.entries[index].seq);
        let events = steps.take_while(|&seq| seq >= first).map(Event::Undone);
        self.push(HOUSE, events.collect(), now)?;
        self.undoable.pop();
        Ok(())
    }

    fn step(&mut self, by: DeviceId, command: &Command, now: u64) -> Result<(), Refusal> {
        let events = self.night.decide(by, command, now)?;
        self.push(by, events, now)
    }

    fn push(&mut self, by: DeviceId, events: Vec<Event>, now: u64) -> Result<(), Refusal> {
        let pushed = self.night.push(Entry {
            epoch: 1,
            seq: self.night.mark().seq + 1,
            at: now,
            by,
            nonce: 0,
            events,
        });
        pushed.map_err(|why| Refusal::illegal(why.to_string()))
    }
}

/// Everyone shows, clockwise from the last to bet in the final round, or else from the button's
/// left.
fn next_to_show(live: &Live) -> Option<PlayerId> {
    let hand = &live.hand;
    let mut plays = hand.plays().iter().filter(|p| p.street == hand.street());
    let bettor = plays.rfind(|play| matches!(play.action, pokar_rules::Action::RaiseTo(_)));
    let first = bettor.map_or(0, |play| play.player);
    let hidden = hand.live().filter(|&p| hand.players()[p].shown.is_none());
    let next = hidden.min_by_key(|&position| (position < first, position))?;
    Some(live.player(next))
}

/// The device in whose name the player's command is decided.
pub(crate) fn sender(command: &Command, dealer_is_busy: bool) -> Result<DeviceId, Refusal> {
    match command {
        Command::Deal | Command::Act(_) => {
            require!(!dealer_is_busy, "wait for the dealer");
            Ok(GUEST)
        }
        Command::Undo | Command::Rebuy(PLAYER, _) | Command::Straddle(PLAYER, _) => Ok(GUEST),
        Command::Blinds(_)
        | Command::BigBlindAnte(_)
        | Command::LiveOdds(_)
        | Command::Hints(_) => Ok(HOUSE),
        other => Err(Refusal::forbidden(why_not(other))),
    }
}

fn why_not(command: &Command) -> &'static str {
    match command {
        Command::Win(_)
        | Command::Show(..)
        | Command::Muck(_)
        | Command::Board { .. }
        | Command::RunIt { .. } => "in a practice the app deals, shows the cards and pays the pots",
        Command::Games(_) | Command::DealGame(_) | Command::Bomb(_) => ONLY_HOLDEM,
        Command::Misdeal => "a practice has no misdeals: fold, or undo your move",
        Command::ActFor(..) | Command::Rebuy(..) | Command::Straddle(..) => {
            "in a practice you play your own seat alone"
        }
        _ => "a practice keeps its players and its play money: start another to change them",
    }
}
