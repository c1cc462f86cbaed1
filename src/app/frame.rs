//! The order in which a frame's work is done, and the egui passes in the middle of it.
//!
//! ```text
//! Update    Sense     the clock, the platform and the camera fill in the sensors
//!           (passes)  egui runs one, or more if it must measure something first:
//!                       BeforeScreens   gestures are read
//!                       (the screens)   they read the sensors, and answer with a stage
//!                       AfterScreens    Obey, Picture, Draw, Follow
//!           Pace      the next frame is asked for, if anything needs one
//!           Describe  the probe notes what was drawn
//! ```
//!
//! So what is sensed in a frame is on the screen at the end of the same frame.

use std::time::Instant;

use bevy::asset::AssetEventSystems;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiFullOutput, EguiInput, EguiPostUpdateSet,
    PrimaryEguiContext,
};
use egui::{Context, Event};

use super::screens;

/// The parts of [`Update`], which run once a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum EachFrame {
    Sense,
    Passes,
    Pace,
    Describe,
}

/// Runs at the start of each egui pass. Only a frame's first pass has events.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BeforeScreens;

/// Runs in each egui pass, once the screens have answered.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct AfterScreens;

/// The parts of [`AfterScreens`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum EachPass {
    /// Do what the stage asks of the devices.
    Obey,
    /// Place the camera's picture.
    Picture,
    /// Set out the table, or what takes its place.
    Draw,
    /// Act on what was drawn: play its sounds, and tell the screens of it.
    Follow,
}

/// The frame being drawn.
#[derive(Resource)]
pub(super) struct ThisFrame {
    pub egui: Context,
    /// Seconds since the window opened.
    pub now: f64,
    /// Bevy's own clock stands still between frames, which here can be minutes apart.
    opened: Instant,
}

pub(super) fn plugin(app: &mut App) {
    use {EachFrame::*, EachPass::*};
    app.configure_sets(Update, (Sense, Passes, Pace, Describe).chain())
        .configure_sets(AfterScreens, (Obey, Picture, Draw, Follow).chain());
    // Otherwise letters new to egui's font texture stay blank until another frame is drawn.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
    // These systems are tiny, and a phone's services must be called from the main thread.
    for label in [
        Update.intern(),
        BeforeScreens.intern(),
        AfterScreens.intern(),
    ] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
    app.add_systems(Startup, spawn_camera)
        .add_systems(Update, run_passes.in_set(Passes));
}

fn spawn_camera(mut commands: Commands) {
    let settings = EguiContextSettings {
        run_manually: true,
        ..default()
    };
    let mut context = EguiContext::default();
    commands.insert_resource(ThisFrame {
        egui: context.get_mut().clone(),
        now: 0.0,
        opened: Instant::now(),
    });
    commands.spawn((Camera2d, Msaa::Off, PrimaryEguiContext, context, settings));
}

fn run_passes(world: &mut World, egui: &mut QueryState<(&mut EguiInput, &mut EguiFullOutput)>) {
    let Ok(mut input) = egui.single_mut(world).map(|(mut input, _)| input.take()) else {
        return;
    };
    let mut frame = world.resource_mut::<ThisFrame>();
    frame.now = frame.opened.elapsed().as_secs_f64();
    input.time = Some(frame.now);
    let ctx = frame.egui.clone();
    // bevy_egui reports the modifiers in every frame, and egui answers any event with another.
    let unchanged = Event::ModifiersChanged(ctx.input(|input| input.modifiers));
    if input.events == [unchanged] {
        input.events.clear();
    }
    let output = ctx.run_ui(input, |ui| {
        world.run_schedule(BeforeScreens);
        // No system can borrow the `Ui`, so this one is called by name.
        screens::show(world, ui);
        world.run_schedule(AfterScreens);
    });
    if let Ok((_, mut slot)) = egui.single_mut(world) {
        slot.0 = Some(output);
    }
}
