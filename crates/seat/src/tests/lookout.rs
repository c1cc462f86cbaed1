//! What a camera's findings come to at a real table.

use std::f32::consts::TAU;

use pokar_cards::parse_cards;
use pokar_scene::Handling;
use pokar_sight::{Hand, Lying, Watched};
use pokar_table::{Cards, Move};
use pokar_vision::glam::Vec2;
use pokar_vision::{Intrinsics, Pose, Viewpoint};

use super::*;
use crate::Voice;
use crate::lookout::{Brief, Deed, Lookout, Outlook, Seating};

const FRAME: f64 = 1.0 / 30.0;

/// A device with a camera, which enters what it reads and lists the moves that it sees.
struct Camera {
    device: Device,
    lookout: Lookout,
    watched: Watched,
    moves: Vec<Deed>,
    /// It has shown chips in a hand, or a riffle.
    handled: Vec<Handling>,
}

fn dealing() -> Settings {
    let mut settings = Settings::default();
    settings.camera_deals = true;
    settings
}

impl Camera {
    fn on(device: Device) -> Self {
        Self {
            device,
            lookout: Lookout::default(),
            watched: Watched::default(),
            moves: Vec::new(),
            handled: Vec::new(),
        }
    }

    /// Ann has the button, and sits nearest.
    fn at(settings: Settings, lines: &str) -> Self {
        let mut camera = Self::on(Device::hotseat(&["Ann", "Bo", "Cy"], settings));
        camera.device.play(lines);
        camera.wait(1.0);
        camera
    }

    fn seating(&self) -> Seating {
        let view = Viewpoint {
            pose: Pose::orbit(0.7, 0.5, 0.0),
            lens: Intrinsics::centered(640, 480, 600.0),
            mirrored: false,
        };
        Seating::around(self.device.view().seats.len(), 0, &view)
    }

    fn stack(&self, seat: usize) -> Vec2 {
        self.seating().stack(seat).unwrap()
    }

    /// As a page gets it.
    fn brief(&self) -> Brief {
        let view = self.device.view();
        serde_json::from_value(serde_json::json!(Brief::of(&view, &Voice::at(&view)))).unwrap()
    }

    fn outlook(&self) -> Outlook {
        self.lookout.outlook(&self.brief(), &self.watched)
    }

    fn frame(&mut self) {
        self.watched.seconds += FRAME;
        match self
            .lookout
            .look(&self.brief(), &self.watched, Some(&self.seating()), false)
        {
            Some(Deed::Enter(command)) => self.device.send(command).unwrap(),
            deed => self.moves.extend(deed),
        }
        self.handled.extend(self.outlook().handling);
    }

    fn wait(&mut self, seconds: f64) {
        (0..(seconds / FRAME) as u32).for_each(|_| self.frame());
    }

    /// Gives the board that the table then has.
    fn sees_row(&mut self, row: &str) -> String {
        let old = std::mem::replace(&mut self.watched.board, parse_cards(row).unwrap());
        self.watched
            .cards
            .retain(|lying| !old.contains(&lying.card.unwrap()));
        let place = |(&card, slot)| Lying::new(Some(card), Vec2::X * 0.07 * slot);
        let laid = self
            .watched
            .board
            .iter()
            .zip([-2.0, -1.0, 0.0, 1.0, 2.0])
            .map(place);
        self.watched.cards.extend(laid);
        self.wait(0.2);
        String::from(Cards(self.device.view().boards[0].clone()))
    }

    /// Gives the names of all who have then shown.
    fn sees_pair(&mut self, cards: &str, at: Vec2, along: Vec2) -> Vec<String> {
        let place = |(card, side)| Lying::new(Some(card), at + along.normalize() * side);
        let laid = parse_cards(cards)
            .unwrap()
            .into_iter()
            .zip([-0.03, 0.03])
            .map(place);
        self.watched.cards.extend(laid);
        self.wait(0.2);
        let view = self.device.view();
        let shown = view.seats.iter().filter(|seat| seat.shown.is_some());
        shown.map(|seat| seat.name.to_string()).collect()
    }

    fn sees_hand_of(&mut self, seat: usize, cards: &str) -> Vec<String> {
        self.sees_pair(cards, 0.7 * self.stack(seat), self.stack(seat).perp())
    }

    fn sees_knock(&mut self, seat: usize) -> usize {
        let hand = Hand::new(1, 0.3 * self.stack(seat), 1.2 * self.stack(seat), 0.0);
        self.watched.knock = Some((hand, self.watched.knock.map_or(1, |knock| knock.1 + 1)));
        self.frame();
        self.moves
            .drain(..)
            .filter(|deed| *deed == Deed::Knock)
            .count()
    }

    /// The arm of a seat goes from place to place, in so many seconds each, and then out of view.
    fn sees_arm(&mut self, seat: usize, path: &[(f64, Vec2)]) {
        let from = 1.5 * self.stack(seat);
        let (mut at, back) = (from, [(0.5, from)]);
        for &(seconds, to) in path.iter().chain(&back) {
            let frames = (seconds / FRAME).round() as u32;
            let step = (to - at) / frames as f32;
            for _ in 0..frames {
                at += step;
                self.watched.hands =
                    vec![Hand::new(7, at, 1.05 * from, step.length() / FRAME as f32)];
                self.frame();
            }
        }
        self.watched.hands.clear();
        self.frame();
    }

    fn sees_push(&mut self, seat: usize) {
        let (stack, bet) = (self.stack(seat), 0.55 * self.stack(seat));
        self.sees_arm(seat, &[(0.5, stack), (0.6, stack), (0.5, bet), (0.3, bet)]);
    }

    fn pushes(&mut self) -> usize {
        self.wait(3.5);
        self.moves
            .drain(..)
            .filter(|deed| *deed == Deed::Push)
            .count()
    }
}

const FLOP: &str = "deal; call; call; check";
const ALL_IN: &str = "deal; allin; fold; call";

#[test]
fn each_street_is_entered_once_it_is_due_from_either_end_of_the_row() {
    let mut camera = Camera::at(dealing(), "deal");
    assert!(!camera.outlook().reads);
    assert_eq!(camera.sees_row("Kh9h4c"), "");
    camera.device.play("call; call; check");
    assert!(camera.outlook().reads);
    assert_eq!(camera.sees_row("Kh9h4c"), "Kh9h4c");
    let outlook = camera.outlook();
    assert_eq!((outlook.reads, outlook.lying.len()), (false, 3));
    assert_eq!(outlook.entered.unwrap().words, "The camera read K♥ 9♥ 4♣");

    assert_eq!(camera.sees_row("2sKh9h4c"), "Kh9h4c");
    assert_eq!(
        camera.outlook().lying.len(),
        3,
        "a card that is not due is not shown"
    );
    camera.device.play("check; check; check");
    assert_eq!(camera.sees_row("2sKh9h4c"), "Kh9h4c2s");
    camera.device.play("check; check; check");
    assert_eq!(camera.sees_row("2sKh9h4c7h"), "Kh9h4c2s7h");
}

#[test]
fn nothing_is_entered_unless_the_table_has_said_so_or_when_it_is_run_twice() {
    let mut camera = Camera::at(Settings::default(), FLOP);
    assert!(!camera.outlook().reads);
    assert_eq!(camera.sees_row("Kh9h4c"), "");
    camera.device.play("camera on");
    assert_eq!(camera.sees_row("Kh9h4c"), "Kh9h4c");

    let mut camera = Camera::at(dealing(), &format!("{ALL_IN}; run 2"));
    assert_eq!(camera.sees_row("Kh9h4c"), "");
}

#[test]
fn a_misread_card_stays_out_once_it_is_undone_and_does_not_hold_up_the_turn() {
    let mut camera = Camera::at(dealing(), FLOP);
    camera.sees_row("Kh9h4c");
    camera.device.play("undo");
    assert_eq!(
        (camera.sees_row("Kh9h4c"), camera.outlook().entered),
        (String::new(), None)
    );
    camera.device.play("check; check; check");
    assert_eq!(camera.sees_row("Kh9h4c2s"), "");
    camera.device.play("board Kh9d4c");
    assert_eq!(camera.sees_row("Kh9h4c2s"), "Kh9d4c2s");
}

#[test]
fn an_undo_that_goes_back_before_the_flop_lets_it_be_entered_again() {
    let mut camera = Camera::at(dealing(), FLOP);
    camera.sees_row("Kh9h4c");
    camera.device.play("undo; undo");
    camera.frame();
    camera.device.play("check");
    assert_eq!(camera.sees_row("Kh9h4c"), "Kh9h4c");
}

#[test]
fn the_last_hands_cards_are_not_entered_in_the_next() {
    let mut camera = Camera::at(dealing(), FLOP);
    camera.sees_row("Kh9h4c");
    camera.device.play(&format!("fold; fold; {FLOP}"));
    assert_eq!(camera.sees_row("Kh9h4c"), "");
    assert_eq!(camera.sees_row("Kh2d3d"), "Kh2d3d");
}

#[test]
fn an_all_in_is_shown_run_out_and_paid_with_no_tap() {
    let mut camera = Camera::at(dealing(), ALL_IN);
    assert_eq!(camera.sees_hand_of(0, "KsQd"), ["Ann"]);
    assert_eq!(camera.sees_hand_of(2, "AhJh"), ["Ann", "Cy"]);
    camera.sees_row("Kh9h4c2s7h");
    assert_eq!(
        camera.device.view().results,
        ["Cy wins 201: Flush, ace high"]
    );
    assert!(camera.outlook().entered.is_some());
    camera.device.play("undo");
    assert_eq!(camera.sees_row("Kh9h4c2s7h"), "");
}

#[test]
fn two_cards_are_nobodys_before_a_folded_seat_between_two_seats_or_in_the_middle() {
    let stacks = Camera::at(dealing(), ALL_IN).seating();
    let [ann, bo, cy] = [0, 1, 2].map(|seat| stacks.stack(seat).unwrap());
    for (at, along) in [
        (0.7 * bo, bo.perp()),
        (0.7 * (ann + cy), bo.perp()),
        (0.2 * ann, ann.perp()),
        (0.5 * cy, cy),
    ] {
        let mut camera = Camera::at(dealing(), ALL_IN);
        assert_eq!(camera.sees_pair("KsQd", at, along), [""; 0], "{at}");
    }
    let mut camera = Camera::at(dealing(), FLOP);
    assert_eq!(
        camera.sees_hand_of(0, "KsQd"),
        [""; 0],
        "the betting is not over"
    );
}

#[test]
fn a_guests_camera_enters_anybodys_cards_and_plays_for_its_own_player_alone() {
    let [mut host, mut guest] = Device::linked(&["Ann"], &["Bo"], dealing());
    host.play("deal");
    guest.catch_up_with(&host.view());
    let (mut host, mut guest) = (Camera::on(host), Camera::on(guest));
    guest.wait(1.0);
    assert_eq!(guest.sees_knock(0), 0);
    host.device.play("call");
    guest.device.catch_up_with(&host.device.view());
    for camera in [&mut host, &mut guest] {
        camera.wait(1.0);
        assert_eq!(camera.sees_knock(1), 1);
    }
    host.device.play("camera off");
    host.wait(1.0);
    assert_eq!(host.sees_knock(1), 0);

    host.device.play("for Bo allin; call");
    guest.device.catch_up_with(&host.device.view());
    let ann = guest.device.view().seats[0].id;
    let show = Command::Show(ann, Cards(parse_cards("KsQd").unwrap()));
    assert!(guest.device.send(show).is_err());
    host.device.play("camera on");
    guest.device.catch_up_with(&host.device.view());
    assert_eq!(guest.sees_hand_of(0, "KsQd"), ["Ann"]);
}

#[test]
fn only_the_knock_of_the_player_to_act_counts_and_only_in_their_turn() {
    let mut camera = Camera::at(Settings::default(), FLOP);
    assert_eq!([0, 2, 1].map(|seat| camera.sees_knock(seat)), [0, 0, 1]);
    camera.device.send(Command::Act(Move::Check)).unwrap();
    assert_eq!(camera.sees_knock(2), 0, "it was made before Cy's turn");
    camera.wait(1.0);
    assert_eq!((camera.moves.len(), camera.sees_knock(2)), (0, 1));
    camera.lookout.aids.knocks = false;
    assert_eq!(camera.sees_knock(2), 0);
}

#[test]
fn a_push_counts_down_and_can_be_called_off() {
    let mut camera = Camera::at(Settings::default(), "deal");
    camera.sees_push(0);
    assert!(matches!(camera.handled[0], Handling::Carry(0, _)));
    assert_eq!(
        (camera.outlook().countdown, camera.moves.len()),
        (Some(3), 0)
    );
    assert_eq!((camera.pushes(), camera.outlook().handling), (1, None));

    let stops: [fn(&mut Camera); 4] = [
        |camera| camera.lookout.call_off(),
        |camera| camera.watched.changed += 0.005,
        |camera| camera.lookout.aids.pushes = false,
        |camera| camera.device.play("fold"),
    ];
    for stop in stops {
        camera.lookout.aids.pushes = true;
        camera.sees_push(0);
        assert!(camera.outlook().countdown.is_some());
        stop(&mut camera);
        assert_eq!(camera.pushes(), 0);
    }
}

#[test]
fn reaching_resting_waving_and_another_players_push_are_no_move() {
    let mut camera = Camera::at(Settings::default(), "deal");
    let (stack, other) = (camera.stack(0), camera.stack(1));
    let (bet, aside) = (0.55 * stack, stack + Vec2::X * 0.15);
    let paths: [&[(f64, Vec2)]; 7] = [
        &[(2.0, bet), (0.5, bet)],
        &[(0.5, stack), (4.0, stack), (0.5, bet), (0.3, bet)],
        &[(0.5, stack), (0.6, stack), (0.5, aside), (0.3, aside)],
        &[
            (0.5, stack),
            (0.6, stack),
            (1.0, -0.5 * stack),
            (0.3, -0.5 * stack),
        ],
        &[
            (0.5, stack),
            (0.6, stack),
            (0.3, bet),
            (0.3, stack),
            (0.3, bet),
        ],
        &[
            (0.5, stack),
            (0.6, stack),
            (0.3, bet),
            (0.3, bet),
            (0.3, stack),
            (0.3, bet),
        ],
        &[
            (0.5, other),
            (0.6, other),
            (0.5, 0.55 * other),
            (0.3, 0.55 * other),
        ],
    ];
    for path in paths {
        camera.sees_arm(0, path);
        assert_eq!(camera.pushes(), 0, "{path:?}");
    }
    camera.sees_push(1);
    assert_eq!(camera.pushes(), 0);
}

#[test]
fn a_hand_that_fidgets_on_its_stack_riffles_it_and_bets_nothing() {
    for is_on in [true, false] {
        let mut camera = Camera::at(Settings::default(), "deal");
        camera.lookout.aids.riffles = is_on;
        let stack = camera.stack(0);
        let rubs = (0..12).map(|step| {
            (
                0.1,
                stack + Vec2::from_angle(step as f32 * TAU / 5.0) * 0.005,
            )
        });
        let push = [(0.5, 0.55 * stack), (0.3, 0.55 * stack)];
        camera.sees_arm(
            0,
            &[(0.5, stack)]
                .into_iter()
                .chain(rubs)
                .chain(push)
                .collect::<Vec<_>>(),
        );
        camera.handled.dedup();
        assert_eq!(
            camera.handled,
            Vec::from_iter(is_on.then_some(Handling::Riffle(0)))
        );
        assert_eq!(camera.pushes(), 0);
    }
}

#[test]
fn an_omaha_hand_is_entered_whole_and_never_taken_for_the_board() {
    let mut camera = Camera::at(dealing(), "game omaha no; deal; allin; call; fold");
    let (at, along) = (0.7 * camera.stack(1), camera.stack(1).perp().normalize());
    assert_eq!(camera.sees_pair("AhKh", at - 0.06 * along, along), [""; 0]);
    camera.sees_pair("QdJd", at + 0.06 * along, along);
    let shown = camera.device.view().seats[1].tabled.clone();
    assert_eq!(shown, parse_cards("AhKhQdJd").unwrap());
    assert_eq!(camera.sees_row("9s9c8s7c"), "");
}
