//! One frame: tell the screens what happened, run them, and draw what they ask for.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use bevy::asset::AssetEventSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::{AppLifecycle, WindowResized, WindowScaleFactorChanged};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiFullOutput, EguiInput, EguiPostUpdateSet,
    PrimaryEguiContext,
};
use egui::{Context, Event, FullOutput, LayerId, Painter, RawInput, Rect, Shape, Ui, ViewportId};
use pokar_screens::Shell;
use pokar_screens::stage::{
    Backdrop, CameraChoice, CameraState, Input, Photo, Request, Sensors, Sound, Stage,
};

use super::backdrop;
use super::feed::{self, Feed, Outcome};
use super::gestures::{Gestures, Surface};
use super::pacing::Pacer;
use super::platform::Platform;
use super::probe::Probe;
use super::render::{Drawing, Glyphs, Picture};
use super::sound::Sounds;
use super::table::{Dealer, Tools};
use super::viewer::{Seen, Viewer};

/// While the camera looks for the mat, its picture shows through the felt so that it can be aimed.
const FELT_OVER_PICTURE: f32 = 0.72;
/// Frames drawn after the window opens or changes, since egui learns its size and scale late.
const SETTLING_FRAMES: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    // Otherwise letters new to egui's font texture stay blank until another frame is drawn.
    app.configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
    app.add_systems(Startup, spawn_camera)
        .add_systems(Update, (note_platform_events, run_frame).chain());
}

fn spawn_camera(mut commands: Commands) {
    let settings = EguiContextSettings {
        run_manually: true,
        ..default()
    };
    commands.spawn((Camera2d, Msaa::Off, PrimaryEguiContext, settings));
}

fn note_platform_events(
    mut director: NonSendMut<Director>,
    mut lifecycle: MessageReader<AppLifecycle>,
    mut keys: MessageReader<KeyboardInput>,
    mut resized: MessageReader<WindowResized>,
    mut rescaled: MessageReader<WindowScaleFactorChanged>,
) {
    if resized.read().count() + rescaled.read().count() + lifecycle.len() > 0 {
        director.owed = SETTLING_FRAMES;
    }
    for state in lifecycle.read() {
        let change = director.platform.follow(*state);
        director.sensors.inputs.extend(change);
    }
    let backs = keys
        .read()
        .filter(|key| key.logical_key == Key::BrowserBack && !key.state.is_pressed());
    director.sensors.inputs.extend(backs.map(|_| Input::Back));
}

fn run_frame(
    mut director: NonSendMut<Director>,
    mut drawing: ResMut<Drawing>,
    egui: Single<(&mut EguiContext, &mut EguiInput, &mut EguiFullOutput)>,
    mut exit: MessageWriter<AppExit>,
) {
    let (mut context, mut input, mut output) = egui.into_inner();
    output.0 = Some(director.frame(context.get_mut(), input.take(), &mut drawing));
    if director.quitting {
        exit.write(AppExit::Success);
    }
}

/// Everything that the window keeps from one frame to the next.
pub(super) struct Director {
    shell: Shell,
    sensors: Sensors,
    pacer: Pacer,
    platform: Platform,
    probe: Option<Probe>,
    feed: Option<Feed>,
    outcome: Outcome,
    camera_search: Option<Receiver<Vec<CameraChoice>>>,
    viewer: Viewer,
    dealer: Dealer,
    gestures: Gestures,
    sounds: Sounds,
    /// The table as it was last drawn, unless something else was.
    surface: Option<Surface>,
    captions: Vec<(String, Rect)>,
    opened: Instant,
    /// How many more frames to draw unasked.
    owed: u32,
    quitting: bool,
}

impl Director {
    pub(super) fn new(shell: Shell, pacer: Pacer) -> Self {
        Self {
            shell,
            sensors: Sensors::default(),
            platform: Platform::new(pacer.wake()),
            pacer,
            probe: Probe::from_environment(),
            feed: None,
            outcome: Outcome::Starting,
            camera_search: None,
            viewer: Viewer::default(),
            dealer: Dealer::default(),
            gestures: Gestures::default(),
            sounds: Sounds::default(),
            surface: None,
            captions: Vec::new(),
            opened: Instant::now(),
            owed: SETTLING_FRAMES,
            quitting: false,
        }
    }

    fn frame(&mut self, ctx: &Context, mut input: RawInput, drawing: &mut Drawing) -> FullOutput {
        // Bevy's own clock stands still between frames, which here can be minutes apart.
        let now = self.opened.elapsed().as_secs_f64();
        input.time = Some(now);
        // bevy_egui reports the modifiers in every frame, and egui answers any event with another.
        let unchanged = Event::ModifiersChanged(ctx.input(|input| input.modifiers));
        if input.events == [unchanged] {
            input.events.clear();
        }
        if self.probe.is_some() {
            ctx.enable_accesskit();
        }
        self.owed = self.owed.saturating_sub(1);
        self.sense(ctx, drawing);

        let told = self.sensors.camera.clone();
        let output = ctx.run_ui(input, |ui| self.pass(ui, drawing, now));

        let moving = self.surface.is_some() && (self.viewer.moving(now) || self.dealer.moving(now));
        let news = self.sensors.camera != told || !self.sensors.inputs.is_empty();
        let delay = match output.viewport_output.get(&ViewportId::ROOT) {
            Some(egui) if !moving && !news && self.owed == 0 => egui.repaint_delay,
            _ => Duration::ZERO,
        };
        self.pacer.draw_after(delay);
        if let Some(probe) = &mut self.probe {
            probe.write(&output, &self.captions, drawing, !delay.is_zero());
        }
        output
    }

    fn sense(&mut self, ctx: &Context, drawing: &mut Drawing) {
        self.sensors.now_ms = pokar_link::now_ms();
        self.platform
            .sense(&mut self.sensors, ctx.pixels_per_point());
        if let Some(cameras) = self
            .camera_search
            .as_ref()
            .and_then(|search| search.try_recv().ok())
        {
            self.sensors.cameras = cameras;
        }
        if let Some(feed) = &self.feed {
            let report = feed.take(&mut drawing.frame);
            drawing.frame_number += u64::from(report.fresh);
            if let Some(picture) = self.sensors.picture.as_mut().filter(|_| report.fresh) {
                picture.frame = Arc::new(drawing.frame.clone());
            }
            self.outcome = report.outcome;
            self.sensors.inputs.extend(report.code.map(Input::Scanned));
        }
    }

    /// egui may run several passes in a frame. Only the first has events.
    fn pass(&mut self, ui: &mut Ui, drawing: &mut Drawing, now: f64) {
        if let Some(surface) = &self.surface {
            let zoom = self
                .gestures
                .read(ui.ctx(), surface, now, &mut self.sensors.inputs);
            self.viewer.zoom(zoom);
        }
        let window = ui.ctx().viewport_rect();
        let painter = Painter::new(ui.ctx().clone(), LayerId::background(), window);
        let under_screens = painter.add(Shape::Noop);

        let stage = self.shell.show(ui, &self.sensors);
        self.sensors.inputs.clear();
        self.obey(&stage);

        let free = stage
            .free
            .map(|free| free.intersect(window))
            .filter(Rect::is_positive);
        let painter = painter.with_clip_rect(free.unwrap_or(window));
        painter.set(under_screens, self.draw(&stage, &painter, drawing, now));
        self.sensors.camera = self.camera_state(stage.backdrop);

        let frame = self.sensors.picture.take().map(|picture| picture.frame);
        let rect = drawing
            .picture
            .filter(|_| stage.backdrop == Backdrop::Cards);
        if rect.is_some() && frame.is_none() {
            ui.request_repaint();
        }
        self.sensors.picture = rect.map(|rect| Photo {
            frame: frame.unwrap_or_else(|| Arc::new(drawing.frame.clone())),
            rect: rect.whole,
        });
    }

    fn obey(&mut self, stage: &Stage) {
        for request in &stage.requests {
            match request {
                Request::Quit => self.quitting = true,
                Request::ListCameras => {
                    self.camera_search = Some(feed::find_cameras(self.pacer.wake()))
                }
                Request::RetryCamera => self.feed = None,
                Request::Play(sound) => self.play(*sound, stage),
                Request::Buzz | Request::Share(_) | Request::AskText { .. } => {
                    self.sensors.inputs.extend(self.platform.serve(request));
                }
            }
        }
        // A device that shows the mat lies on the table, and must not go dark.
        self.platform
            .keep_awake(stage.keep_awake || stage.backdrop == Backdrop::Mat);

        let wanted = stage
            .camera
            .as_deref()
            .filter(|_| self.platform.is_in_front() && stage.backdrop != Backdrop::Mat);
        if self.feed.as_ref().map(Feed::name) != wanted {
            self.feed = wanted.map(|name| Feed::open(name, self.pacer.wake()));
            self.outcome = Outcome::Starting;
        }
        if let Some(feed) = &self.feed {
            feed.scan(stage.backdrop == Backdrop::Scan);
        }
    }

    fn play(&mut self, sound: Sound, stage: &Stage) {
        if stage.muted || !self.platform.is_in_front() {
            return;
        }
        self.sounds.play(sound);
        if let Some(probe) = &mut self.probe {
            probe.hear(sound);
        }
    }

    fn camera_state(&self, view: Backdrop) -> CameraState {
        match &self.outcome {
            _ if self.feed.is_none() => CameraState::Off,
            Outcome::Starting => CameraState::Starting,
            Outcome::Failed(message) => CameraState::Failed(message.clone()),
            Outcome::Picture(_) if view == Backdrop::Scan => CameraState::Scanning,
            Outcome::Picture(_) if self.viewer.on_anchor() => CameraState::Tracking,
            Outcome::Picture(_) => CameraState::Searching,
        }
    }

    /// Fills in `drawing`, and returns what egui should paint over it in the painter's clip.
    fn draw(&mut self, stage: &Stage, painter: &Painter, drawing: &mut Drawing, now: f64) -> Shape {
        let (ctx, free) = (painter.ctx(), painter.clip_rect());
        drawing.pixels_per_point = ctx.pixels_per_point();
        drawing.size = Vec2::new(ctx.viewport_rect().width(), ctx.viewport_rect().height());
        (drawing.picture, drawing.vantage, self.surface) = (None, None, None);
        self.captions.clear();

        let mut seen = None;
        if let Outcome::Picture(sighting) = self.outcome {
            let (whole, to_window) = backdrop::place_picture(&drawing.frame, free);
            drawing.picture = Some(Picture {
                whole,
                shown: whole.intersect(free),
            });
            seen = sighting.map(|sighting| (sighting, to_window));
        } else {
            self.viewer.let_go();
        }
        match stage.backdrop {
            Backdrop::Table => Shape::Vec(self.draw_table(stage, painter, seen, drawing, now)),
            Backdrop::Scan => Shape::Vec(backdrop::viewfinder(free)),
            Backdrop::Cards => Shape::Noop,
            Backdrop::Mat => backdrop::mat_picture(free),
        }
    }

    fn draw_table(
        &mut self,
        stage: &Stage,
        painter: &Painter,
        seen: Option<Seen>,
        drawing: &mut Drawing,
        now: f64,
    ) -> Vec<Shape> {
        // The screens load their fonts during the opening frames.
        if drawing.glyphs.is_empty() && self.owed < SETTLING_FRAMES - 2 {
            drawing.glyphs = Glyphs::new(painter.ctx());
        }
        let free = painter.clip_rect();
        let vantage = self.viewer.look(stage.table.seats.len(), free, seen, now);
        let tools = Tools {
            vantage: &vantage,
            glyphs: &drawing.glyphs,
            painter,
            touch: self.gestures.touch().filter(|_| !stage.hands_off),
            now,
        };
        let scene = self.dealer.set(stage, tools);
        for &sound in &scene.sounds {
            self.play(sound, stage);
        }

        let opacity = if drawing.picture.is_some() {
            FELT_OVER_PICTURE
        } else {
            1.0
        };
        drawing.felt_opacity = opacity * (1.0 - vantage.anchored);
        (drawing.vantage, drawing.pieces) = (Some(vantage), scene.pieces);
        self.surface = Some(Surface {
            free,
            targets: scene.targets,
            middle: scene.middle,
        });
        self.captions = scene.captions;
        scene.shapes
    }
}
