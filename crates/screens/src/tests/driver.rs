//! One device: the screens in a test harness, with a data folder of their own.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use pokar_link::Opening;
use pokar_seat::Plan;
use pokar_seat::pages::{Pages, Server};
use pokar_seat::practice::Setup;
use pokar_table::{Mark, Name, Settings};
use tempfile::TempDir;

use crate::Shell;
use crate::launch::Launch;
use crate::stage::{self, Input, Request, Sensors, Stage};

pub(super) const PHONE: Vec2 = vec2(390.0, 844.0);
pub(super) const SIDEWAYS: Vec2 = vec2(844.0, 390.0);
pub(super) const DESKTOP: Vec2 = vec2(1280.0, 720.0);
const LOOPBACK: Option<SocketAddr> = Some(SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0));
/// The seconds that a frame takes on egui's clock.
const FRAME: f32 = 0.1;
const POLL: Duration = Duration::from_millis(2);
/// Only a failing test waits this out.
const PATIENCE: Duration = Duration::from_secs(40);

pub(super) struct App {
    shell: Shell,
    /// Gives the time of day.
    pub clock: fn() -> u64,
    pub sensors: Sensors,
    pub stage: Stage,
    pub requests: Vec<Request>,
}

pub(super) struct Device {
    pub harness: Harness<'static, App>,
    pub taps: usize,
    data: Rc<TempDir>,
}

pub(super) fn names(names: &[&str]) -> Vec<Name> {
    names.iter().map(|name| name.parse().unwrap()).collect()
}

impl Device {
    pub(super) fn launch(opening: Option<Opening>) -> Self {
        Self::launch_in(Rc::new(TempDir::new().unwrap()), opening.map(Plan::from))
    }

    pub(super) fn hotseat(players: &[&str], settings: Settings) -> Self {
        Self::launch(Some(Opening::Hotseat {
            players: names(players),
            settings,
        }))
    }

    pub(super) fn practice(setup: Setup) -> Self {
        let plan = Some(Plan::Practice(setup));
        Self::launch_in(Rc::new(TempDir::new().unwrap()), plan)
    }

    /// Ann and Bo with 100 each at 1/2, and the first hand dealt. Ann has the button.
    pub(super) fn heads_up() -> Self {
        let mut device = Self::hotseat(&["Ann", "Bo"], Settings::default());
        device.tap("Deal hand 1");
        device.see("Ann to act · 1 to call");
        device
    }

    /// Hosts on the loopback address, with the invite showing.
    pub(super) fn host(players: &[&str], settings: Settings) -> Self {
        Self::launch(Some(Opening::Host {
            players: names(players),
            settings,
            listen: LOOPBACK,
        }))
    }

    /// Joins the table whose invite `host` is showing, on the loopback address.
    pub(super) fn guest(host: &mut Self, players: &[&str]) -> Self {
        let invite = host.copy("Copy invite").parse().unwrap();
        let mut guest = Self::launch(Some(Opening::Join {
            invite,
            players: names(players),
            listen: LOOPBACK,
        }));
        guest.until("the table", |guest| guest.mark().is_some());
        guest
    }

    /// Ends the app, and starts it again on the start screen with the same data.
    pub(super) fn restart(self) -> Self {
        let data = self.data.clone();
        drop(self);
        Self::launch_in(data, None)
    }

    /// Starts a second app on the same data.
    pub(super) fn twin(&self) -> Self {
        Self::launch_in(self.data.clone(), None)
    }

    fn launch_in(data: Rc<TempDir>, opening: Option<Plan>) -> Self {
        let launch = Launch {
            window: None,
            camera: None,
            data: data.path().to_owned(),
            listen: LOOPBACK,
            pages: Pages::Served(|at, _, _| Ok(Box::new(Unplugged(at.port())))),
            opening,
            demo: false,
        };
        let shell = Shell::new(launch, Arc::new(|| {}));
        let app = App {
            shell,
            clock: pokar_link::now_ms,
            sensors: Sensors::default(),
            stage: Stage::default(),
            requests: Vec::new(),
        };
        let frame = |ui: &mut egui::Ui, app: &mut App| {
            ui.set_clip_rect(ui.viewport_rect());
            app.sensors.now_ms = (app.clock)();
            app.stage = app.shell.show(ui, &app.sensors);
            app.sensors.clear_events();
            app.requests.append(&mut app.stage.requests);
        };
        let harness = Harness::builder()
            .with_size(PHONE)
            .with_step_dt(FRAME)
            .build_ui_state(frame, app);
        Self {
            harness,
            taps: 0,
            data,
        }
    }

    pub(super) fn data(&self) -> &Path {
        self.data.path()
    }

    pub(super) fn app(&mut self) -> &mut App {
        self.harness.state_mut()
    }

    pub(super) fn toast(&mut self, words: &str) {
        self.app().shell.env.toast.inform(words);
    }

    pub(super) fn table(&self) -> &stage::Table {
        &self.harness.state().stage.table
    }

    /// The last step that this device has been shown.
    pub(super) fn mark(&self) -> Option<Mark> {
        Some(self.harness.state().shell.table.as_ref()?.view()?.mark)
    }

    pub(super) fn stacks(&self) -> Vec<u64> {
        self.table().seats.iter().map(|seat| seat.stack).collect()
    }

    /// Every widget, the topmost last.
    pub(super) fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        self.harness
            .query_all(By::new().predicate(|node| node.role() != Role::TextRun))
    }

    pub(super) fn texts(&self) -> Vec<String> {
        self.nodes().filter_map(|node| text(&node)).collect()
    }

    pub(super) fn has(&self, words: &str) -> bool {
        self.texts().iter().any(|text| text.contains(words))
    }

    pub(super) fn control(&self, label: &str) -> Option<Node<'_>> {
        let mut found = self
            .nodes()
            .filter(|node| node.accesskit_node().label().as_deref() == Some(label));
        found.rfind(|node| !node.accesskit_node().is_disabled())
    }

    #[track_caller]
    pub(super) fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.harness.step();
        while !done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "no {what} among {:#?}",
                self.texts()
            );
            std::thread::sleep(POLL);
            self.harness.step();
        }
    }

    /// Waits for a text that contains `words`.
    #[track_caller]
    pub(super) fn see(&mut self, words: &str) {
        self.until(&format!("{words:?}"), |device| device.has(words));
    }

    #[track_caller]
    pub(super) fn see_stacks(&mut self, stacks: &[u64]) {
        self.until(&format!("stacks of {stacks:?}"), |device| {
            device.stacks() == stacks
        });
    }

    /// Waits until the control is enabled and in sight, and returns its middle.
    #[track_caller]
    pub(super) fn reach(&mut self, label: &str) -> Pos2 {
        self.answer();
        let mut before = None;
        loop {
            self.until(&format!("enabled {label:?}"), |device| {
                device.control(label).is_some()
            });
            let node = self.control(label).unwrap();
            if before.replace(node.rect()) == Some(node.rect()) {
                return node.rect().center();
            }
            node.scroll_to_me();
            self.harness.run_steps(2);
        }
    }

    #[track_caller]
    pub(super) fn tap(&mut self, label: &str) {
        let place = self.reach(label);
        self.tap_at(place);
    }

    #[track_caller]
    pub(super) fn tap_all(&mut self, labels: &[&str]) {
        for label in labels {
            self.tap(label);
        }
    }

    pub(super) fn tap_at(&mut self, place: Pos2) {
        self.touch(place, true);
        self.touch(place, false);
        self.taps += 1;
    }

    /// Puts a finger down or lifts it, in one frame.
    pub(super) fn touch(&mut self, pos: Pos2, pressed: bool) {
        let button = Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let events = &mut self.harness.input_mut().events;
        events.extend([Event::PointerMoved(pos), button]);
        events.extend((!pressed).then_some(Event::PointerGone));
        self.harness.step();
    }

    /// Taps a button, and returns what it put on the clipboard.
    #[track_caller]
    pub(super) fn copy(&mut self, label: &str) -> String {
        self.tap(label);
        let copied = self
            .harness
            .output()
            .platform_output
            .commands
            .iter()
            .find_map(|command| match command {
                egui::OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            });
        copied.expect("nothing was copied")
    }

    #[track_caller]
    pub(super) fn fill(&mut self, field: &str, words: &str) {
        self.tap(field);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(words.to_owned()));
        self.harness.step();
    }

    /// Taps an amount into the keypad, and then the button that takes it.
    #[track_caller]
    pub(super) fn key_in(&mut self, digits: &str, button: &str) {
        for digit in digits.chars() {
            self.tap(&digit.to_string());
        }
        self.tap(button);
    }

    /// Taps cards such as `"Ah Td"` into the picker.
    #[track_caller]
    pub(super) fn pick(&mut self, cards: &str) {
        for card in pokar_cards::parse_cards(cards).unwrap() {
            self.tap(&card.rank().to_string().replace('T', "10"));
            self.tap(card.suit().name());
        }
    }

    /// Waits for the answer to any command, and for any work off the frame loop.
    fn answer(&mut self) {
        self.until("answer", |device| {
            let shell = &device.harness.state().shell;
            shell.table.as_ref().is_none_or(|table| table.is_answered())
        });
        // No frame passes meanwhile, or a practice would move on by as much as the work took.
        let start = Instant::now();
        while self.app().shell.env.crew.is_busy() {
            assert!(start.elapsed() < PATIENCE, "a job does not end");
            std::thread::sleep(POLL);
        }
        self.harness.step();
    }

    /// Waits long enough for the buttons to take taps again.
    pub(super) fn pause(&mut self) {
        self.answer();
        self.harness.run_steps(5);
    }

    pub(super) fn press(&mut self, key: Key) {
        self.pause();
        self.harness.key_press(key);
        self.harness.step();
    }

    /// Hands over what the window saw, such as a gesture.
    pub(super) fn input(&mut self, input: Input) {
        self.pause();
        self.app().sensors.inputs.push(input);
        self.harness.run_steps(2);
    }
}

pub(super) fn text(node: &Node) -> Option<String> {
    let node = node.accesskit_node();
    node.label().or_else(|| node.value())
}

/// A web server that no browser reaches. It gives the invite a page's address.
struct Unplugged(u16);

impl Server for Unplugged {
    fn port(&self) -> u16 {
        self.0
    }
}
