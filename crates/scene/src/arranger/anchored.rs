//! Whole tables on an anchor, through many cameras.

use std::f32::consts::{PI, TAU};

use emath::{pos2, vec2};
use pokar_vision::{Intrinsics, Pose, Target, Viewpoint};

use super::tests::{Blank, crowded, free_areas};
use super::*;
use crate::layout::fit::{LIFE_SIZE, REAL_BOARD};
use crate::onlooker::tests::sighted;
use crate::{Card, Finger, Form, Letter, Lying, Onlooker, Surface};

/// Labels of about the sizes that the front ends give them.
struct Sized(f32);

impl Lettering for Sized {
    fn chip_face(&self, value: u64) -> String {
        Blank.chip_face(value)
    }

    fn letter(&self, _: char) -> Option<Letter> {
        None
    }

    fn label_size(&self, subject: Subject, _: u64) -> emath::Vec2 {
        self.0
            * match subject {
                Subject::Seat(_) => vec2(60.0, 36.0),
                Subject::Bet(_) => vec2(30.0, 18.0),
                _ => vec2(66.0, 20.0),
            }
    }
}

/// A camera whose picture is the `free` part of the window.
#[derive(Clone, Copy, Debug)]
struct Camera {
    anchor: Target,
    view: Viewpoint,
    free: Rect,
}

impl Camera {
    /// The view's shorter side spans `span` metres at the mat's middle.
    fn new(free: Rect, span: f32, tilt: f32, spin: f32) -> Self {
        let lens = Intrinsics {
            focal: 1.1 * free.size().max_elem(),
            center: Vec2::new(free.center().x, free.center().y),
        };
        let pose = Pose::orbit(span * lens.focal / free.size().min_elem(), tilt, spin);
        let view = Viewpoint {
            pose,
            lens,
            mirrored: false,
        };
        Self {
            anchor: Target::Mat,
            view,
            free,
        }
    }

    fn random(random: &mut fastrand::Rng, free: Rect, least: f32, most: f32) -> Self {
        let span = least * (most / least).powf(random.f32());
        let mut camera = Self::new(free, span, random.f32(), TAU * random.f32());
        camera.view.mirrored = random.bool();
        camera
    }

    /// Moves until the anchor is near an edge of the picture.
    fn slide(&mut self, random: &mut fastrand::Rng) {
        let out = Vec2::from_angle(TAU * random.f32());
        let out = 0.44 * out / out.abs().max_element();
        let pixel = self.view.lens.center + out * Vec2::new(self.free.width(), self.free.height());
        self.view.pose.position -= self.view.on_table(pixel).unwrap();
    }

    fn shoot(&self, table: &Table, touch: Option<Touch>) -> Shot {
        let (mut onlooker, mut arranger) = (Onlooker::default(), Arranger::default());
        let (free, seen) = (self.free, sighted(self.anchor, self.view));
        let lettering = Sized(crate::text_scale(free.size()));
        let [_, shot] = [0.0, 0.6].map(|now| {
            let vantage = onlooker.look(table, free, free, seen, now);
            let cues = Cues {
                touch,
                ..Cues::at(now)
            };
            let scene = arranger.arrange(table, &vantage, &lettering, cues);
            Shot { scene, vantage }
        });
        shot
    }

    fn seen(&self, at: Vec2) -> Pos2 {
        let pixel = self.view.project(Vec3::new(at.x, 0.0, at.y)).unwrap();
        pos2(pixel.x, pixel.y)
    }

    /// Points all over five real cards in a row across the viewer.
    fn real_board(&self) -> impl Iterator<Item = Pos2> {
        let across = (self.view.pose.rotation * Vec3::X).xz();
        let grid = (-12..=12)
            .flat_map(|x| (-4..=4).map(move |y| Vec2::new(x as f32 / 12.0, y as f32 / 4.0)));
        grid.map(move |share| self.seen(across.rotate(0.97 * share * REAL_BOARD)))
    }
}

struct Shot {
    scene: Scene,
    vantage: Vantage,
}

impl Shot {
    fn pieces(&self, form: Form) -> impl Iterator<Item = &Piece> + Clone {
        self.scene
            .pieces
            .iter()
            .filter(move |piece| piece.form == form)
    }

    /// What the chips, the button and any drawn cards cover in the window.
    fn solids(&self) -> Vec<Rect> {
        let pieces = [Form::Chips, Form::Button, Form::Card].map(|form| self.pieces(form));
        let rect = |piece: &Piece| {
            let (low, high) = (piece.half.extend(0.0), piece.half.extend(piece.height));
            self.vantage
                .projection
                .bounds(piece.at - low, piece.at + high)
                .unwrap()
        };
        pieces.into_iter().flatten().map(rect).collect()
    }

    fn label(&self, subject: Subject) -> Option<Rect> {
        let mut labels = self.scene.labels.iter();
        labels
            .find(|label| label.subject == subject)
            .map(|label| label.rect)
    }

    fn assert_whole(&self, seats: usize, told: &str) {
        let is_in_view = |rect: &Rect| self.vantage.free.contains_rect(*rect);
        assert!(self.solids().iter().all(is_in_view), "out of view: {told}");
        assert_eq!(self.scene.labels.len(), 2 * seats + 1, "{told}");
        let feet = self.pieces(Form::Chips).chain(self.pieces(Form::Button));
        let feet: Vec<Vec3> = feet
            .map(|piece| piece.at)
            .filter(|at| at.z == 0.0)
            .collect();
        for (index, foot) in feet.iter().enumerate() {
            let is_apart = |other: &Vec3| other.distance(*foot) > 1.95;
            assert!(feet[..index].iter().all(is_apart), "chips in chips: {told}");
        }
    }
}

/// Everyone has a bet, and there is a pot. No card is known.
fn betting(seats: usize) -> Table {
    Table {
        board: vec![None; 3],
        ..crowded(seats)
    }
}

/// Each number of seats in each window, `rounds` times, with words that say which.
fn cases(rounds: u64) -> impl Iterator<Item = (fastrand::Rng, Rect, usize, String)> {
    let tables = move || free_areas().flat_map(|free| (2..=10).map(move |seats| (free, seats)));
    let all = (0..rounds).flat_map(move |_| tables()).zip(0..);
    all.map(|((free, seats), seed)| {
        let told = format!("seed {seed}, {seats} seats in {free}");
        (fastrand::Rng::with_seed(seed), free, seats, told)
    })
}

#[test]
fn the_whole_scene_is_in_view_when_the_mat_is_first_found() {
    for (mut random, free, seats, told) in cases(8) {
        let mut camera = Camera::random(&mut random, free, 0.15, 2.0);
        if random.bool() {
            camera.slide(&mut random);
        }
        let shot = camera.shoot(&betting(seats), None);
        shot.assert_whole(seats, &told);
        assert!(shot.scene.chip_radius.unwrap() < LIFE_SIZE + 1e-6, "{told}");
    }
}

#[test]
fn the_middle_is_left_to_the_real_board_and_the_seats_go_evenly_round_it() {
    for (mut random, free, seats, told) in cases(6) {
        let camera = Camera::random(&mut random, free, 0.55, 1.2);
        let shot = camera.shoot(&betting(seats), None);
        let solids = shot.solids();
        for point in camera.real_board() {
            assert!(!solids.iter().any(|rect| rect.contains(point)), "{told}");
        }
        let Scene { places, centre, .. } = &shot.scene;
        assert!(centre.unwrap().length() < 1e-3, "{told}");
        let to_camera = (camera.view.pose.rotation * Vec3::NEG_Y).xz();
        let hand = if camera.view.mirrored { -1.0 } else { 1.0 };
        let bearing = |seat: usize| hand * to_camera.angle_to(places[seat % seats].stack);
        assert!(bearing(0).abs() < 0.02, "{told}");
        let spacing = TAU / seats as f32;
        for (seat, place) in places.iter().enumerate() {
            let off = (bearing(seat) - seat as f32 * spacing + PI).rem_euclid(TAU) - PI;
            assert!(off.abs() < 0.62 * spacing.min(1.0), "{told}");
            let gap = (bearing(seat + 1) - bearing(seat)).rem_euclid(TAU);
            assert!((0.4 * spacing..2.3 * spacing).contains(&gap), "{told}");
            let is_rival = |other: &SeatPlace| {
                other.stack.distance(place.bet) < place.stack.distance(place.bet)
            };
            assert!(
                place.bet.length() < place.stack.length() && !places.iter().any(is_rival),
                "{told}"
            );
        }
    }
}

#[test]
fn with_room_the_chips_are_life_size_and_no_label_covers_them_or_the_board() {
    let free = Rect::from_min_size(Pos2::ZERO, vec2(900.0, 720.0));
    for (mut random, _, seats, told) in cases(2) {
        let least = if seats <= 6 { 0.9 } else { 1.2 };
        let camera = Camera::random(&mut random, free, least, 1.4);
        let shot = camera.shoot(&betting(seats), None);
        let radius = shot.scene.chip_radius.unwrap();
        assert!((radius - LIFE_SIZE).abs() < 1e-6, "{radius}: {told}");
        let solids = shot.solids();
        for Label { rect, .. } in &shot.scene.labels {
            assert!(
                !solids
                    .iter()
                    .any(|solid| solid.shrink(1.0).intersects(*rect)),
                "{told}"
            );
            assert!(
                !camera.real_board().any(|point| rect.contains(point)),
                "{told}"
            );
        }
    }
}

#[test]
fn a_lone_tag_of_any_size_at_the_edge_has_the_table_in_the_middle_of_the_view() {
    for (mut random, free, seats, told) in cases(4) {
        let mut camera = Camera::random(&mut random, free, 0.12, 5.0);
        camera.anchor = Target::Tag(7);
        camera.slide(&mut random);
        let shot = camera.shoot(&betting(seats), None);
        shot.assert_whole(seats, &told);
        let centre = shot.scene.centre.unwrap();
        assert!(camera.seen(centre).distance(free.center()) < 1.0, "{told}");
        let across = (camera.view.pose.rotation * Vec3::X).xz() * shot.scene.chip_radius.unwrap();
        let points = camera.seen(centre + across).distance(camera.seen(centre));
        assert!(points > 4.9, "{points}: {told}");
    }
}

#[test]
fn a_picture_of_any_size_has_the_table_round_it_and_chips_that_suit_the_view() {
    let free = Rect::from_min_size(Pos2::ZERO, vec2(900.0, 720.0));
    for span in [0.2, 0.7, 3.0] {
        let mut camera = Camera::new(free, span, 0.6, 0.0);
        camera.anchor = Target::Picture;
        camera.view.pose.position.x += 0.14 * span;
        let shot = camera.shoot(&betting(4), None);
        shot.assert_whole(4, &format!("{span}"));
        assert!(shot.scene.centre.unwrap().length() < 1e-3, "{span}");
        assert!((0.015..0.045).contains(&(shot.scene.chip_radius.unwrap() / span)));
    }
}

#[test]
fn the_places_are_where_the_chips_are_drawn_and_there_are_none_on_the_felt() {
    let free = free_areas().nth(2).unwrap();
    let table = Table {
        nearest: 2,
        ..betting(5)
    };
    let camera = Camera::new(free, 0.8, 0.7, 2.0);
    let Shot { scene, .. } = camera.shoot(&table, None);
    assert_eq!(scene.places.len(), 5);
    for (seat, place) in scene.places.iter().enumerate() {
        let mut areas = scene.seat_areas.iter();
        assert!(
            areas.any(|area| area.seat == seat && area.rect.contains(camera.seen(place.stack)))
        );
    }
    let felt = super::tests::settle(&table, free);
    assert_eq!(
        (felt.places, felt.centre, felt.chip_radius),
        (vec![], None, None)
    );
}

fn cards(text: &str) -> Vec<Card> {
    let letters: Vec<char> = text.chars().collect();
    let card = |pair: &[char]| Card {
        rank: pair[0],
        suit: pair[1],
    };
    letters.chunks(2).map(card).collect()
}

/// Seat 0 has its own cards face down, and the others have shown theirs.
fn showdown(seats: usize) -> Table {
    let mut table = crowded(seats);
    table.board = cards("QcJh4s")
        .into_iter()
        .map(Some)
        .chain([None])
        .collect();
    for (index, seat) in table.seats.iter_mut().enumerate() {
        seat.cards = cards(["AsAh", "KsKh", "2c7d"][index.min(2)]);
        (seat.bet, seat.face_down) = (0, index == 0);
        seat.hand = Some("Pair".to_owned());
    }
    table
}

#[test]
fn only_virtual_cards_are_drawn_on_an_anchor_and_nothing_darkens_the_table() {
    for (mut random, free, seats, told) in cases(1) {
        let (camera, mut table) = (Camera::random(&mut random, free, 0.3, 1.0), showdown(seats));
        let count =
            |shot: &Shot| [Form::Card, Form::CardBack].map(|form| shot.pieces(form).count());
        let shot = camera.shoot(&table, None);
        assert_eq!(count(&shot), [0, 0], "{told}");
        assert!(shot.pieces(Form::Shadow).all(|shadow| shadow.half.x < 2.2));
        table.virtual_cards = true;
        let shot = camera.shoot(&table, None);
        assert_eq!(count(&shot), [2 * seats + 1, 3], "{told}");
        assert!(
            shot.solids().iter().all(|rect| free.contains_rect(*rect)),
            "{told}"
        );
        assert_eq!(shot.scene.labels.len(), seats + 1, "{told}");
    }
}

fn lying(card: &str, at: Vec2, angle: f32) -> Lying {
    let corner =
        |(x, y)| at + Vec2::from_angle(angle).rotate(Vec2::new(x, y) * Vec2::new(0.0315, 0.044));
    Lying::new(
        cards(card)[0],
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner),
    )
}

#[test]
fn the_real_cards_that_the_table_knows_are_outlined_and_named() {
    for mirrored in [false, true] {
        let mut camera = Camera::new(free_areas().nth(2).unwrap(), 0.9, 0.6, 0.3);
        camera.view.mirrored = mirrored;
        let mut table = showdown(3);
        table.pots.clear();
        table.lying = vec![
            lying("Qc", Vec2::new(-0.14, 0.0), 0.1),
            lying("Ks", Vec2::new(-0.2, -0.16), 0.9),
            lying("Kh", Vec2::new(-0.14, -0.18), -2.0),
            // A card that nobody has entered, a secret one, and one that lies nowhere.
            lying("9d", Vec2::new(0.1, 0.0), 0.0),
            lying("As", Vec2::new(0.0, 0.2), 0.0),
            lying("Jh", Vec2::NAN, 0.0),
        ];
        let shot = camera.shoot(&table, None);
        assert_eq!(shot.pieces(Form::Outline).count(), 3);
        let topmost = shot.scene.pieces.iter().rev();
        assert_eq!(
            topmost
                .take_while(|piece| piece.form == Form::RealCard)
                .count(),
            3
        );
        for (piece, lying) in shot.pieces(Form::Outline).zip(&table.lying) {
            for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                let out = Vec2::from_angle(piece.angle).rotate(piece.half * Vec2::new(x, y));
                let corner = shot
                    .vantage
                    .to_mat
                    .unwrap()
                    .transform_point3(piece.at + out.extend(0.0));
                assert!(
                    lying
                        .corners
                        .iter()
                        .any(|real| real.distance(corner.xz()) < 0.009)
                );
            }
        }
        let name = shot.label(Subject::Hand(1)).unwrap();
        let corners = table.lying[1..3].iter().flat_map(|lying| lying.corners);
        let gaps = corners.map(|corner| name.distance_to_pos(camera.seen(corner)));
        assert!((1.0..50.0).contains(&gaps.fold(f32::INFINITY, f32::min)));
        let has = |subject| shot.label(subject).is_some();
        assert!(has(Subject::Board) && has(Subject::Cards(2)));
        assert!(
            ![Subject::Cards(1), Subject::Hand(2), Subject::Hand(0)]
                .into_iter()
                .any(has)
        );
    }
}

#[test]
fn ones_own_cards_are_named_only_while_a_finger_holds_their_label() {
    let free = free_areas().next().unwrap();
    let (camera, table) = (Camera::new(free, 0.6, 0.6, 0.0), showdown(4));
    let shot = camera.shoot(&table, None);
    assert_eq!(shot.label(Subject::Cards(0)), None);
    let (at, mut finger) = (
        shot.label(Subject::Hidden(0)).unwrap().center(),
        Finger::default(),
    );
    finger.press(
        at,
        &Surface::new(free, &shot.scene.seat_areas, shot.scene.middle),
        0.0,
    );
    let held = camera.shoot(&table, finger.take_touch(0.0));
    assert!(!held.label(Subject::Cards(0)).unwrap().contains(at));
    assert_eq!(held.label(Subject::Hidden(0)), None);
}
