//! The camera's work while AR is on: finding the anchor, and the arms over the table.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use pokar_sight::{Quarry, Spotter};
use pokar_vision::Frame;

use crate::picture::Picture;
use crate::seen::Seen;
use crate::{Bulk, Outcome, export};

thread_local! {
    static EYE: RefCell<Eye> = RefCell::default();
}

export! {
    see => |(picture, seconds), bulk| EYE.with_borrow_mut(|eye| eye.see(&picture, seconds, bulk)),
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
}

impl Eye {
    /// Looks in the camera's next frame. The bulk bytes of the answer are the upright frame's luma
    /// and chroma, and then the levels of the arms' mask.
    fn see(&mut self, picture: &Picture, seconds: f64, bulk: &mut Bulk) -> Outcome<Seen> {
        let frame = Arc::make_mut(&mut self.frame);
        picture.fill(frame, bulk.given)?;
        frame.time = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let mut quarry = Quarry::default();
        (quarry.anchor, quarry.arms) = (true, true);
        let glance = self.spotter.look(self.frame.clone(), quarry);
        let (frame, arms) = (&glance.frame, glance.arms.as_deref());
        let levels = arms.map_or(&[][..], |arms| arms.levels());
        bulk.answered = [frame.luma(), frame.chroma(), levels].concat();
        Ok(Seen {
            size: (frame.width(), frame.height()),
            colors: frame.colors,
            sighting: glance.sighting.map(Into::into),
            arms: arms.map(|arms| arms.size()),
        })
    }
}
