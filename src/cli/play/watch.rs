//! A terminal's camera. It enters cards and hears knocks, but has no chips for a hand to push.

use std::path::PathBuf;

use pokar_link::now_ms;
use pokar_seat::lookout::{Brief, Deed, Lookout, Seating};
use pokar_seat::offers::Ask;
use pokar_seat::{Offers, Sitting, ViewExt, Voice, words};
use pokar_sight::{PictureNews, Pipeline, Quarry, Reception};
use pokar_table::{Move, PlayerId};

pub(super) struct Watch {
    camera: String,
    pipeline: Pipeline,
    lookout: Lookout,
    quarry: Quarry,
    /// Who sits nearest the camera, if not this device's first player.
    pub nearest: Option<PlayerId>,
    /// What was last said of the camera, and of an entry.
    said: [Option<String>; 2],
}

impl Watch {
    /// `wake` is called for each frame.
    pub(super) fn open(
        camera: String,
        data: PathBuf,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        let mut watch = Self {
            camera,
            pipeline: Pipeline::new(data, wake),
            lookout: Lookout::default(),
            quarry: Quarry::default(),
            nearest: None,
            said: Default::default(),
        };
        (watch.quarry.anchor, watch.quarry.arms) = (true, true);
        (watch.lookout.aids.pushes, watch.lookout.aids.riffles) = (false, false);
        watch.pipeline.aim(Some(&watch.camera), watch.quarry);
        watch
    }

    pub(super) fn set_knocks(&mut self, is_on: bool) {
        self.lookout.aids.knocks = is_on;
    }

    /// Learns the picture that is outlined in the next frame, or forgets it.
    pub(super) fn set_anchor(&mut self, is_wanted: bool) {
        self.quarry.outline = is_wanted;
        if !is_wanted {
            self.pipeline.forget_picture();
        }
    }

    /// Moves on to the newest frame, and gives what there is to say of the picture.
    fn poll(&mut self) -> Vec<String> {
        let words = |news| match news {
            PictureNews::Learnt => Some("The picture is learnt.".to_owned()),
            PictureNews::Forgotten => Some("The picture is forgotten.".to_owned()),
            PictureNews::Refused(cause) | PictureNews::Failed(cause) => {
                Some(words::sentence(&cause))
            }
            _ => None,
        };
        let news = self.pipeline.poll().pictures;
        if let Reception::Showing(glance) = self.pipeline.reception()
            && let Some(outline) = glance.outline
            && std::mem::take(&mut self.quarry.outline)
        {
            self.pipeline.learn_picture(outline.corners);
        }
        news.into_iter().filter_map(words).collect()
    }

    /// Acts on the newest frame, and gives what there is to say.
    pub(super) fn look(&mut self, sitting: &mut Sitting) -> Vec<String> {
        let mut news = self.poll();
        let Some(view) = sitting.view().cloned() else {
            return news;
        };
        let mut tell = |topic: usize, words: Option<String>| {
            if self.said[topic] != words {
                news.extend(words.clone());
                self.said[topic] = words;
            }
        };
        let glance = match self.pipeline.reception() {
            Reception::Showing(glance) => glance,
            Reception::Failed(reason) => {
                tell(0, Some(reason.clone()));
                return news;
            }
            _ => return news,
        };
        let index = |player| view.seated().position(|seat| Some(seat.id) == player);
        let nearest = index(self.nearest).or_else(|| view.seated().position(|seat| seat.mine));
        let seating = (glance.sighting)
            .map(|seen| Seating::around(view.seated().count(), nearest.unwrap_or(0), &seen.view));
        let state = seating.as_ref().map_or(
            "Point the camera at the mat, or at a picture and type anchor.",
            |_| "The camera sees the table.",
        );
        tell(0, Some(state.to_owned()));

        let voice = Voice::plain(&view.settings);
        let brief = Brief::of(&view, &voice);
        let deed = (self.lookout).look(
            &brief,
            &glance.watched,
            seating.as_ref(),
            sitting.unanswered() > 0,
        );
        let outlook = self.lookout.outlook(&brief, &glance.watched);
        tell(
            1,
            outlook
                .entered
                .map(|entered| format!("{}. If that is wrong, type undo.", entered.words)),
        );
        match (deed, &view.turn) {
            (Some(Deed::Enter(command)), _) => sitting.send(command),
            (Some(Deed::Knock), Some(turn)) => {
                let check = Offers::new(&view, &voice, now_ms()).play(turn, Move::Check);
                match (check.refusal, check.ask) {
                    (Some(reason), _) => news.push(format!("A knock was seen, but {reason}.")),
                    (None, Ask::Nothing(command)) => sitting.send(command),
                    (None, _) => {}
                }
            }
            (Some(Deed::Knock | Deed::Push) | None, _) => {}
        }
        // No outline is drawn here, so the cards that the table knows need not be found.
        self.quarry.lying = brief.lacks_cards();
        self.pipeline.aim(Some(&self.camera), self.quarry);
        news
    }
}
