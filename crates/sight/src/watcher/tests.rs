//! The whole of the work on a frame, over the demo's film.

use pokar_cards::{Card, parse_cards};
use pokar_vision::{Frame, Tracker};

use super::*;
use crate::{Mime, Quarry, Rehearsal, Spotter, clusters};

const NEAR: Vec2 = Vec2::new(0.0, 0.2);
const FAR: Vec2 = Vec2::new(0.26, -0.17);

struct Shoot {
    rehearsal: Rehearsal,
    mimes: Vec<Mime>,
    spotter: Spotter,
    quarry: Quarry,
    /// What happens to a frame before it is looked at.
    spoil: fn(&mut Frame),
    /// How many sampled pixels the mask and the true arm both had, and how many either had.
    overlap: (u32, u32),
}

impl Shoot {
    fn new(mimes: Vec<Mime>, spoil: fn(&mut Frame)) -> Self {
        let mut quarry = Quarry::default();
        (quarry.anchor, quarry.arms, quarry.lying) = (true, true, true);
        Self {
            rehearsal: Rehearsal::new(false, &mimes),
            mimes,
            spotter: Spotter::default(),
            quarry,
            spoil,
            overlap: (0, 0),
        }
    }

    fn frame(&mut self) -> Glance {
        let mut frame = Frame::default();
        self.rehearsal.draw(Duration::from_millis(50), &mut frame);
        (self.spoil)(&mut frame);
        let size = Vec2::new(frame.width() as f32, frame.height() as f32);
        let glance = self.spotter.look(Arc::new(frame), self.quarry);
        for (x, y) in (0..60).flat_map(|x| (0..40).map(move |y| (x, y))) {
            let share = (Vec2::new(x as f32, y as f32) + 0.5) / Vec2::new(60.0, 40.0);
            let found = glance.arms.as_ref().unwrap().covers(share);
            let is_arm = self.rehearsal.cover(share * size) > 0.5;
            self.overlap.0 += u32::from(found && is_arm);
            self.overlap.1 += u32::from(found || is_arm);
        }
        glance
    }

    /// What is watched half a second after the arm has gone, when no mask may be left.
    fn play(&mut self, mime: Mime) -> Watched {
        self.frame();
        self.mimes.push(mime);
        self.rehearsal.direct(&self.mimes);
        while self.rehearsal.is_playing() {
            self.frame();
        }
        let [.., glance] = [(); 10].map(|()| self.frame());
        assert!(
            glance
                .arms
                .unwrap()
                .levels()
                .iter()
                .all(|&level| level == 0)
        );
        glance.watched
    }

    fn assert_masks_fit(&self) {
        let share = self.overlap.0 as f32 / self.overlap.1 as f32;
        assert!(share > 0.85, "{share}");
    }
}

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

/// Noise, and an exposure that drifts by a fifth.
fn cheap_camera(frame: &mut Frame) {
    let mut random = fastrand::Rng::with_seed(frame.time.as_millis() as u64);
    let gain = 0.9 + 0.1 * frame.time.as_secs_f32().sin();
    let (luma, chroma) = frame.reshape(frame.width(), frame.height());
    luma.iter_mut()
        .for_each(|y| *y = (f32::from(*y) * gain + 10.0 * random.f32()) as u8);
    chroma
        .iter_mut()
        .for_each(|c| *c = (128.5 + (f32::from(*c) - 128.0) * gain) as u8);
}

#[test]
fn the_board_and_a_hand_are_read_as_they_are_laid_and_forgotten_once_swept() {
    let mut shoot = Shoot::new(Vec::new(), cheap_camera);
    for board in ["Kh9h4c", "Kh9h4c2s"] {
        let watched = shoot.play(Mime::Deal(NEAR, cards(board)));
        assert_eq!((watched.board, watched.knock), (cards(board), None));
    }
    let watched = shoot.play(Mime::Show(FAR, cards("AhJh")));
    let loose: Vec<Lying> = watched
        .cards
        .into_iter()
        .filter(|card| card.at.y < -0.04)
        .collect();
    let mut hand = <[_; 2]>::try_from(clusters(&loose).remove(0))
        .unwrap()
        .map(|lying| lying.card.unwrap());
    hand.sort_by_key(|card| std::cmp::Reverse(card.rank()));
    assert_eq!(hand[..], cards("AhJh"));
    shoot.assert_masks_fit();

    shoot.mimes.clear();
    let watched = shoot.play(Mime::Deal(FAR, cards("5d6d7d")));
    assert_eq!((watched.board, watched.cards.len()), (cards("5d6d7d"), 3));
}

#[test]
fn a_knock_is_seen_with_its_arms_side_and_playing_with_chips_is_none() {
    let mut shoot = Shoot::new(vec![Mime::Deal(NEAR, cards("Kh9h4c"))], cheap_camera);
    for (count, stack) in (1..).zip([FAR, NEAR]) {
        let (hand, seen) = shoot.play(Mime::Knock(stack)).knock.unwrap();
        assert_eq!(seen, count);
        assert!(hand.at.distance(0.55 * stack) < 0.08, "{hand:?}");
        assert!(hand.from.angle_to(stack).abs() < 0.3, "{hand:?}");
    }
    for mime in [Mime::Push(FAR), Mime::Riffle(NEAR)] {
        let watched = shoot.play(mime);
        assert_eq!(
            (watched.knock.unwrap().1, watched.board),
            (2, cards("Kh9h4c"))
        );
    }
    shoot.assert_masks_fit();
}

/// Makes the blue sleeve as white as the mat, on which it is then lost.
fn white_sleeve(frame: &mut Frame) {
    let width = frame.width();
    let (luma, chroma) = frame.reshape(width, frame.height());
    for (index, pair) in chroma.chunks_mut(2).enumerate() {
        let first = 2 * (index / (width / 2) * width + index % (width / 2));
        if pair[0] > 140 && pair[1] < 120 && luma[first] < 100 {
            pair.fill(128);
            [0, 1, width, width + 1]
                .iter()
                .for_each(|step| luma[first + step] = 225);
        }
    }
}

#[test]
fn a_court_card_is_not_taken_for_the_hand_of_an_arm_that_was_seen_in_parts() {
    for stack in [Vec2::new(0.3, 0.05), Vec2::new(0.3, -0.03)] {
        let mut shoot = Shoot::new(Vec::new(), white_sleeve);
        assert_eq!(
            shoot.play(Mime::Deal(stack, cards("Ac3hQs"))).board,
            cards("Ac3hQs")
        );
    }
}

#[test]
fn no_card_is_read_until_that_is_asked_for() {
    let mut shoot = Shoot::new(Vec::new(), |_| ());
    shoot.quarry.lying = false;
    assert_eq!(shoot.play(Mime::Deal(NEAR, cards("Kh9h4c"))).cards, []);
    shoot.quarry.lying = true;
    assert_eq!(shoot.play(Mime::Rest).board, cards("Kh9h4c"));
}

#[test]
fn frames_of_any_size_and_of_pure_noise_are_taken() {
    let (mut shoot, mut random) = (Shoot::new(Vec::new(), |_| ()), fastrand::Rng::with_seed(1));
    for (width, height) in [
        (1152, 800),
        (0, 0),
        (1, 1),
        (3, 900),
        (33, 33),
        (2000, 40),
        (641, 479),
    ] {
        shoot.frame();
        for _ in 0..4 {
            let mut frame = Frame::default();
            let (luma, chroma) = frame.reshape(width, height);
            random.fill(luma);
            random.fill(chroma);
            let glance = shoot.spotter.look(Arc::new(frame), shoot.quarry);
            assert_eq!((glance.watched.board, glance.watched.knock), (vec![], None));
        }
    }
}

#[test]
fn the_anchor_is_remembered_while_its_tags_are_hidden_and_not_once_the_lens_is_covered() {
    let (mut shoot, mut frame) = (Shoot::new(Vec::new(), |_| ()), Frame::default());
    shoot.rehearsal.draw(Duration::ZERO, &mut frame);
    let mut seen_after_two_seconds = |frame: &mut Frame| {
        let [.., last] = [(); 20].map(|()| {
            frame.time += Duration::from_millis(100);
            shoot
                .spotter
                .look(Arc::new(frame.clone()), shoot.quarry)
                .sighting
        });
        last.map(|sighting| sighting.coasting)
    };
    assert_eq!(seen_after_two_seconds(&mut frame), Some(false));
    let (width, height) = (frame.width(), frame.height());
    let view = Tracker::default().photo(&frame).unwrap().view;
    for (index, luma) in frame.reshape(width, height).0.iter_mut().enumerate() {
        let at = view.on_table(Vec2::new((index % width) as f32, (index / width) as f32));
        if at.is_some_and(|at| at.x.abs() < 0.145 && at.z.abs() < 0.1) {
            *luma = 230;
        }
    }
    assert_eq!(seen_after_two_seconds(&mut frame), Some(true));
    frame.set_grey(width, height, &vec![90; width * height]);
    assert_eq!(seen_after_two_seconds(&mut frame), None);
}
