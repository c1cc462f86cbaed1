//! The camera's work while AR is on: the anchor, the arms, and what they do at the table.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use pokar_seat::lookout::{Brief, Deed, HandAids, Lookout, Outlook, Seating};
use pokar_seat::words::sentence;
use pokar_sight::{Quarry, Spotter, framing_advice};
use pokar_vision::glam::Vec2;
use pokar_vision::{Frame, Outline};
use serde::{Deserialize, Serialize};

use crate::picture::Picture;
use crate::seen::Seen;
use crate::{Bulk, Outcome, export};

thread_local! {
    static EYE: RefCell<Eye> = RefCell::default();
}

export! {
    see => |shot, bulk| EYE.with_borrow_mut(|eye| eye.see(&shot, bulk)),
    outline => |picture, bulk| EYE.with_borrow_mut(|eye| eye.outline(&picture, bulk)),
    learn => |corners, bulk| EYE.with_borrow_mut(|eye| eye.learn(corners, bulk)),
    recall => |(), bulk| EYE.with_borrow_mut(|eye| eye.recall(bulk.given)),
    improved => |(), bulk| EYE.with_borrow_mut(|eye| {
        bulk.answered.extend(eye.spotter.take_improved().iter().flat_map(|it| it.to_bytes()));
        Ok(())
    }),
    call_off => |(), _| {
        EYE.with_borrow_mut(|eye| eye.lookout.call_off());
        Ok(())
    },
    forget => |(), _| {
        EYE.with_borrow_mut(|eye| eye.spotter.reset());
        Ok(())
    },
}

#[derive(Default)]
struct Eye {
    spotter: Spotter,
    /// The last frame, whose memory is used again.
    frame: Arc<Frame>,
    lookout: Lookout,
    reads: bool,
}

/// A frame, and the table as the page has it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Shot {
    picture: Picture,
    seconds: f64,
    brief: Brief,
    seating: Option<Seating>,
    aids: HandAids,
    is_busy: bool,
}

/// `Looked` in `types.d.ts`.
#[derive(Serialize)]
struct Looked {
    #[serde(flatten)]
    seen: Seen,
    #[serde(flatten)]
    outlook: Outlook,
    deed: Option<Deed>,
}

/// `Framed` in `types.d.ts`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Framed {
    size: (usize, usize),
    corners: [[f32; 2]; 4],
    is_found: bool,
    /// Before and after a corner is moved.
    advice: [&'static str; 2],
}

impl Eye {
    /// Outlines what would be learnt from the camera's next frame.
    fn outline(&mut self, picture: &Picture, bulk: &Bulk) -> Outcome<Framed> {
        let frame = Arc::make_mut(&mut self.frame);
        picture.fill(frame, bulk.given)?;
        let outline = Outline::of(frame);
        Ok(Framed {
            size: (frame.width(), frame.height()),
            corners: outline.corners.map(Into::into),
            is_found: outline.is_found,
            advice: [false, true].map(|is_moved| framing_advice(outline.is_found, is_moved)),
        })
    }

    /// Makes a part of the last frame the anchor. The bulk bytes of the answer are what to keep.
    fn learn(&mut self, corners: [[f32; 2]; 4], bulk: &mut Bulk) -> Outcome<()> {
        let learnt = pokar_vision::Picture::learn(&self.frame, corners.map(Vec2::from));
        let learnt = learnt.map_err(|flaw| sentence(&flaw.to_string()))?;
        bulk.answered = learnt.to_bytes();
        self.spotter.set_picture(Some(learnt));
        Ok(())
    }

    /// Takes the bytes that were kept. With none, there is no picture.
    fn recall(&mut self, bytes: &[u8]) -> Outcome<()> {
        let kept = (!bytes.is_empty()).then(|| pokar_vision::Picture::from_bytes(bytes));
        let kept = kept
            .transpose()
            .map_err(|error| sentence(&error.to_string()))?;
        self.spotter.set_picture(kept);
        Ok(())
    }

    /// Looks in the camera's next frame. The bulk bytes of the answer are the upright frame's luma
    /// and chroma, and then the levels of the arms' mask.
    fn see(&mut self, shot: &Shot, bulk: &mut Bulk) -> Outcome<Looked> {
        let frame = Arc::make_mut(&mut self.frame);
        shot.picture.fill(frame, bulk.given)?;
        frame.time = Duration::try_from_secs_f64(shot.seconds).unwrap_or_default();
        let mut quarry = Quarry::default();
        (quarry.anchor, quarry.arms, quarry.lying) = (true, true, self.reads);
        let glance = self.spotter.look(self.frame.clone(), quarry);
        let (frame, arms) = (&glance.frame, glance.arms.as_deref());
        let levels = arms.map_or(&[][..], |arms| arms.levels());
        bulk.answered = [frame.luma(), frame.chroma(), levels].concat();
        self.lookout.aids = shot.aids;
        let (brief, watched) = (&shot.brief, &glance.watched);
        let deed = (self.lookout).look(brief, watched, shot.seating.as_ref(), shot.is_busy);
        let outlook = self.lookout.outlook(brief, watched);
        self.reads = outlook.reads;
        let seen = Seen {
            size: (frame.width(), frame.height()),
            colors: frame.colors,
            sighting: glance.sighting.map(Into::into),
            arms: arms.map(|arms| arms.size()),
        };
        Ok(Looked {
            seen,
            outlook,
            deed,
        })
    }
}
