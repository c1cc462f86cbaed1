//! The two automata drawn in `docs/reference/rules.md`, run beside the engine.

use std::collections::{BTreeMap, BTreeSet};

use pokar_rules::{Action, Chips, Hand, Phase, Setup, Street};

const PAGE: &str = include_str!("../../../../docs/reference/rules.md");
const START: &str = "[*]";

/// A state, and the label of an arrow that leaves it.
type Arrow = (&'static str, &'static str);

#[derive(Default)]
struct Drawing {
    /// The words in each state's box.
    captions: BTreeMap<&'static str, &'static str>,
    arrows: BTreeMap<Arrow, &'static str>,
    taken: BTreeSet<Arrow>,
}

impl Drawing {
    fn read(mermaid: &'static str) -> Drawing {
        let mut drawing = Drawing::default();
        for (head, words) in mermaid.lines().filter_map(|l| l.trim().split_once(": ")) {
            let earlier = match head.split_once(" --> ") {
                Some((from, to)) => drawing.arrows.insert((from, words), to),
                None => drawing.captions.insert(head, words),
            };
            assert_eq!(earlier, None, "{head}: {words} is not deterministic");
        }
        drawing
    }

    /// Takes the first of these arrows that is drawn.
    fn follow(&mut self, from: &'static str, labels: &[&'static str]) -> &'static str {
        let mut arrows = labels.iter().map(|&label| (from, label));
        let arrow = arrows.find(|arrow| self.arrows.contains_key(arrow));
        let arrow = arrow.unwrap_or_else(|| panic!("{from} has no arrow for {labels:?}"));
        self.taken.insert(arrow);
        self.arrows[&arrow]
    }
}

/// Checks that `state`, in the drawing for `street`, describes `hand`, and goes on from there.
fn walk(drawings: &mut [Drawing; 2], street: Street, state: &'static str, hand: &Hand) {
    let which = usize::from(street != Street::Preflop);
    let expected = match hand.phase() {
        Phase::Over => "Pot awarded",
        Phase::Betting(0) if hand.street() == street => "Big blind",
        Phase::Betting(_) if hand.street() == street => "Button",
        _ => "Round over",
    };
    let caption = drawings[which].captions[state];
    assert!(caption.starts_with(expected), "{caption}: {hand:?}");
    let Some(options) = hand.options() else {
        return;
    };
    if hand.street() != street {
        assert_eq!(Some(hand.street()), street.next());
        let first = drawings[1].follow(START, &["cards dealt"]);
        return walk(drawings, hand.street(), first, hand);
    }

    let raise = ["bet", "raise"][usize::from(options.current_bet > 0)];
    let totals = options.raise.clone().into_iter().flatten();
    let mut moves = vec![(Action::Fold, "fold")];
    moves.push([(Action::Check, "check"), (Action::Call, "call")][usize::from(options.call > 0)]);
    moves.extend(totals.map(|total| (Action::RaiseTo(total), raise)));
    // The page says that a raise is missing only where a player has no chips beyond the bet.
    let mut players = hand.players().iter();
    let short = players.any(|player| player.stack + player.bet <= options.current_bet);
    assert_eq!(options.raise.is_none(), short, "{hand:?}");

    for (action, label) in moves {
        let mut next = hand.clone();
        next.act(options.player, action).unwrap();
        let all_in = action == Action::Call && next.players().iter().any(|p| p.all_in);
        let labels = ["call, and one is all-in", label];
        let state = drawings[which].follow(state, &labels[usize::from(!all_in)..]);
        walk(drawings, street, state, &next);
    }
}

#[test]
fn every_heads_up_action_is_an_arrow_and_every_arrow_is_an_action() {
    let blocks = PAGE.split("```mermaid").skip(1);
    let mut drawings = blocks.map(|block| Drawing::read(block.split("```").next().unwrap()));
    let mut drawings = [(); 2].map(|()| drawings.next().unwrap());
    let stacks = || 1..=10 as Chips;
    for (big_blind, button) in stacks().flat_map(|a| stacks().map(move |b| (a, b))) {
        let hand = Hand::new(Setup::with_blinds(&[big_blind, button], 1, 2)).unwrap();
        let label = match hand.phase() {
            Phase::Betting(_) => "blinds posted",
            _ => "a blind is all-in and covered",
        };
        let first = drawings[0].follow(START, &[label]);
        walk(&mut drawings, Street::Preflop, first, &hand);
    }
    for drawing in drawings {
        assert_eq!(drawing.taken, drawing.arrows.into_keys().collect());
    }
}
