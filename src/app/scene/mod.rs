//! Has [`pokar_scene`] set the table out, hands its pieces to the renderer, and paints its labels.

mod labels;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use egui::Rect;
use pokar_scene::{Arranger, Cues, Onlooker, Scene, Sighted, Touch};
use pokar_screens::stage::Backdrop;

use self::labels::Pen;
use super::frame::{AfterScreens, EachPass, ThisFrame};
use super::pacing::Pacer;
use super::render::{Drawing, set_glyphs};
use super::screens::Staged;

/// Where the table is seen from.
#[derive(Resource, Default)]
pub(super) struct Outlook {
    pub onlooker: Onlooker,
    /// The anchor in the picture that is being shown.
    pub sighted: Option<Sighted>,
}

/// What the player's finger is doing to a stack.
#[derive(Resource, Default)]
pub(super) struct Finger(pub Option<Touch>);

/// The table as it was last drawn, unless something else was.
#[derive(Resource, Default)]
pub(super) struct Arranged(pub Option<Shown>);

pub(super) struct Shown {
    /// The part of the window that it had.
    pub free: Rect,
    /// Its pieces have gone to the [`Drawing`].
    pub scene: Scene,
    /// What each label says, in words, and where.
    pub captions: Vec<(String, Rect)>,
}

pub(super) fn plugin(app: &mut App) {
    let table = (make_glyphs, choose_vantage, arrange).chain();
    app.init_resource::<Outlook>()
        .init_resource::<Finger>()
        .init_resource::<Arranged>()
        .add_systems(
            AfterScreens,
            (table.run_if(shows_table), clear.run_if(not(shows_table))).in_set(EachPass::Draw),
        );
}

fn shows_table(staged: Res<Staged>) -> bool {
    staged.backdrop == Backdrop::Table
}

fn clear(mut drawing: ResMut<Drawing>, mut arranged: ResMut<Arranged>) {
    (drawing.vantage, arranged.0) = (None, None);
}

fn make_glyphs(mut drawing: ResMut<Drawing>, frame: Res<ThisFrame>, pacer: Res<Pacer>) {
    // The screens load their fonts during the opening frames.
    if drawing.glyphs.levels().is_empty() && !pacer.is_opening() {
        drawing.glyphs = set_glyphs(&frame.egui);
    }
}

fn choose_vantage(
    mut outlook: ResMut<Outlook>,
    staged: Res<Staged>,
    frame: Res<ThisFrame>,
    mut drawing: ResMut<Drawing>,
    mut pacer: ResMut<Pacer>,
) {
    let Outlook { onlooker, sighted } = &mut *outlook;
    let (free, clear) = (staged.free(), staged.clear_of_notices(staged.free()));
    let vantage = onlooker.look(&staged.table, free, clear, *sighted, frame.now);
    drawing.vantage = Some(vantage);
    if onlooker.moving(frame.now) {
        pacer.hurry();
    }
}

fn arrange(
    mut arranger: Local<Arranger>,
    staged: Res<Staged>,
    frame: Res<ThisFrame>,
    finger: Res<Finger>,
    mut drawing: ResMut<Drawing>,
    mut arranged: ResMut<Arranged>,
    mut pacer: ResMut<Pacer>,
) {
    let Some(vantage) = &drawing.vantage else {
        return;
    };
    let mut cues = Cues::at(frame.now);
    cues.touch = (finger.0).filter(|touch| !staged.hands_off || matches!(touch, Touch::Peek(_)));
    cues.hide_chips = staged.hide_chips;
    let pen = Pen::new(&staged.table, &staged.painter, &drawing.glyphs);
    let mut scene = arranger.arrange(&staged.table, vantage, &pen, cues);
    staged.paint_under(pen.paint(&scene.labels));
    let captions = pen.captions(&scene.labels);
    drawing.pieces = std::mem::take(&mut scene.pieces);
    arranged.0 = Some(Shown {
        free: staged.free(),
        scene,
        captions,
    });
    if arranger.moving(frame.now) {
        pacer.hurry();
    }
}
