//! Entering real cards: whose this device may enter, and which are already elsewhere.

use pokar_cards::{Card, CardSet};
use pokar_table::{Cards, Command, PlayerId, Seat, View};

use crate::{Offers, ViewExt};

/// Whose cards are being entered. A new kind should break the build of every front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// A player's own.
    Player(PlayerId),
    /// The board of one run, from 0.
    Board(usize),
}

impl Holder {
    /// The command that tells the table of these cards.
    pub fn command(self, cards: Vec<Card>) -> Command {
        let cards = Cards(cards);
        match self {
            Self::Player(player) => Command::Show(player, cards),
            Self::Board(run) => Command::Board { run, cards },
        }
    }
}

impl Offers<'_> {
    /// The cards that this device may enter now: its own players', any that the host would let it
    /// show, and the boards.
    pub fn holders(&self) -> Vec<Holder> {
        let view = self.view;
        let shown = view.seats.iter().flat_map(|seat| &seat.tabled).copied();
        let (variant, open) = (
            view.kind.game.variant,
            shown.chain(view.boards.concat()).collect(),
        );
        let spare: Vec<Card> = (variant.deck() - open)
            .iter()
            .take(variant.kept())
            .collect();
        let may_show = |player| self.allows(&Holder::Player(player).command(spare.clone()));
        let players = view.live().filter(|seat| seat.mine || may_show(seat.id));
        let boards = (0..view.boards.len()).filter(|_| view.street.is_some() && view.board_due > 0);
        let players = players.map(|seat| Holder::Player(seat.id));
        players.chain(boards.map(Holder::Board)).collect()
    }

    /// Those of the [holders](Self::holders) whose cards the table lacks.
    pub fn missing_cards(&self) -> Vec<Holder> {
        let (view, mut holders) = (self.view, self.holders());
        holders.retain(|&holder| match holder {
            Holder::Player(player) => view.seat(player).is_some_and(|seat| seat.tabled.is_empty()),
            Holder::Board(run) => view.boards[run].len() < view.board_due,
        });
        holders
    }

    /// The cards that someone who wants to enter some most likely means.
    pub fn likeliest_holder(&self) -> Holder {
        let view = self.view;
        let board = Holder::Board(view.run());
        match view.own_player() {
            _ if view.showdown.is_some() => self.missing_cards().first().copied().unwrap_or(board),
            Some(seat) if seat.noted.is_empty() || view.is_board_known() => Holder::Player(seat.id),
            _ => board,
        }
    }
}

/// The cards that a holder cannot have: those that lie open elsewhere, and those that the game's
/// deck lacks.
pub fn taken(view: &View, holder: Holder) -> CardSet {
    open(view, holder) | !view.kind.game.variant.deck()
}

/// On a shared device another player's noted cards are left out, since a key that cannot be pressed
/// would give them away.
fn open(view: &View, holder: Holder) -> CardSet {
    let others = (view.seats.iter()).filter(|seat| Holder::Player(seat.id) != holder);
    let hands = others.flat_map(|seat| match view.is_shared() {
        true => &seat.tabled,
        false => known_cards(seat),
    });
    // Runs share the cards that were dealt before the all-in.
    let boards = view
        .boards
        .iter()
        .enumerate()
        .filter(|&(run, _)| match holder {
            Holder::Player(_) => true,
            Holder::Board(own) => run != own && view.kind.has_two_boards(),
        });
    hands
        .chain(boards.flat_map(|(_, board)| board))
        .copied()
        .collect()
}

/// A player's cards as this device knows them: those tabled, or else those noted, or else none.
pub fn known_cards(seat: &Seat) -> &[Card] {
    match seat.tabled.is_empty() {
        true => &seat.noted,
        false => &seat.tabled,
    }
}

/// The cards to look for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wanted {
    /// Whose they are: "The board".
    pub title: String,
    /// The words on the button that accepts them.
    pub accept: &'static str,
    /// Those entered before, which stay in front of the new ones.
    pub known: Vec<Card>,
    /// How many there are in all.
    pub count: usize,
    /// Cards that lie open elsewhere and may come into view.
    pub open: CardSet,
    /// Cards that other players hold hidden.
    pub hidden: CardSet,
    /// They are hole cards that are not being shown.
    pub is_secret: bool,
}

impl Wanted {
    /// How many cards are still to be read.
    pub fn missing(&self) -> usize {
        self.count.saturating_sub(self.known.len())
    }

    /// The cards that may well be in view, and are to be passed over.
    pub fn expected(&self) -> CardSet {
        self.open | self.known.iter().copied().collect()
    }
}

impl Offers<'_> {
    /// What to call a holder's cards.
    pub fn holder_label(&self, holder: Holder) -> String {
        match holder {
            Holder::Player(player) if self.is_only_mine(player) => "My cards".to_owned(),
            Holder::Player(player) => self.name(player),
            Holder::Board(run) if self.view.boards.len() > 1 => format!("Board {}", run + 1),
            Holder::Board(_) => "Board".to_owned(),
        }
    }

    /// What to know before entering a holder's cards, if anything.
    pub fn holder_note(&self, holder: Holder) -> Option<&'static str> {
        let variant = self.view.kind.game.variant;
        let has_discard = matches!(holder, Holder::Player(_)) && variant.kept() < variant.dealt();
        has_discard.then_some("Enter the two cards that are kept.")
    }

    /// The button that scans a holder's cards, unless they have been shown.
    pub fn scan_label(&self, holder: Holder) -> Option<String> {
        Some(match holder {
            Holder::Board(_) => "Scan the board".to_owned(),
            Holder::Player(player) if !self.view.seat(player)?.tabled.is_empty() => return None,
            Holder::Player(player) if self.is_only_mine(player) => "Scan my cards".to_owned(),
            Holder::Player(player) => format!("Scan {}'s cards", self.name(player)),
        })
    }

    fn is_only_mine(&self, player: PlayerId) -> bool {
        !self.view.is_shared() && self.view.seat(player).is_some_and(|seat| seat.mine)
    }

    /// What a scan for this holder looks for. A board that is complete is read again from the start.
    pub fn wanted(&self, holder: Holder) -> Wanted {
        let view = self.view;
        let others = (view.seats.iter()).filter(|seat| Holder::Player(seat.id) != holder);
        let mut wanted = Wanted {
            title: "The board".to_owned(),
            accept: "Set the board",
            known: Vec::new(),
            count: view.board_due,
            open: open(view, holder),
            hidden: others.flat_map(|seat| &seat.noted).copied().collect(),
            is_secret: matches!(holder, Holder::Player(_)) && view.showdown.is_none(),
        };
        match holder {
            Holder::Player(player) => {
                (wanted.title, wanted.count) = (self.name(player), view.kind.game.variant.kept());
                wanted.accept = match view.showdown {
                    Some(_) => "Show these cards",
                    None => "Use these cards",
                };
            }
            Holder::Board(run) => {
                if view.boards.len() > 1 {
                    wanted.title = self.holder_label(holder);
                }
                let own = &view.boards[run];
                if own.len() < view.board_due {
                    wanted.known.clone_from(own);
                }
                let boards = view.boards.iter().flatten().copied();
                wanted.open |= boards.filter(|card| !own.contains(card)).collect();
            }
        }
        wanted
    }
}
