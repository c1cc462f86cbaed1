//! Reading cards from a camera's frames, or from one photo.

use std::cell::RefCell;
use std::sync::Arc;

use pokar_reader::{Agreement, Index, Verdict};
use pokar_sight::{CardSpotter, Glance, advice, proposal};
use pokar_table::Cards;
use pokar_vision::Frame;
use serde::{Deserialize, Serialize};

use crate::picture::Picture;
use crate::{Outcome, export};

/// A photo stands for this many frames that agree, which is more than a scan waits for.
const STILL_FRAMES: usize = 6;

thread_local! {
    static SCANNER: RefCell<Scanner> = RefCell::default();
}

export!(read_cards => |look, bulk| SCANNER.with_borrow_mut(|scanner| scanner.read(look, bulk.given)));

#[derive(Default)]
struct Scanner {
    spotter: CardSpotter,
    /// The scan under way, by the page's number for it.
    scan: Option<(u32, Agreement)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Look {
    scan: u32,
    missing: usize,
    expected: Cards,
    /// The cards of this device's other players.
    hidden: Cards,
    picture: Picture,
    is_still: bool,
}

/// `Reading` in `types.d.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    cards: Cards,
    is_agreed: bool,
    advice: String,
    /// Each index's corners as shares of the picture's sides, and whether it was read.
    outlines: Vec<([[f32; 2]; 4], bool)>,
}

impl Scanner {
    fn read(&mut self, look: Look, bytes: &[u8]) -> Outcome<Reading> {
        let mut frame = Frame::default();
        look.picture.fill(&mut frame, bytes)?;
        let (width, height) = (frame.width() as f32, frame.height() as f32);
        let mut glance = Glance::new(Arc::new(frame));
        self.spotter.look(&mut glance);
        let reading = glance.cards.unwrap_or_default();
        self.scan.take_if(|(scan, _)| *scan != look.scan);
        let (_, agreement) = self.scan.get_or_insert_with(|| {
            let [expected, hidden] =
                [look.expected, look.hidden].map(|cards| cards.0.into_iter().collect());
            (look.scan, Agreement::new(look.missing, expected, hidden))
        });
        let mut verdict = agreement.add(reading.clone());
        for _ in (1..STILL_FRAMES).filter(|_| look.is_still) {
            verdict = agreement.add(reading.clone());
        }
        let outline = |index: &Index| {
            let corners = index
                .place
                .corners()
                .map(|at| [(at.x + 0.5) / width, (at.y + 0.5) / height]);
            (corners, index.card().is_some())
        };
        let sure = reading
            .indices
            .iter()
            .filter(|index| index.card().is_some());
        Ok(Reading {
            cards: Cards(proposal(&verdict).to_vec()),
            is_agreed: matches!(verdict, Verdict::Agreed(_)),
            advice: advice(&verdict, look.missing),
            outlines: reading.unsure().chain(sure).map(outline).collect(),
        })
    }
}
