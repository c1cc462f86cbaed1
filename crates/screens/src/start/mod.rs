//! The screens before a table is open.

mod home;
mod join;
mod names;
mod new_table;
mod night_sheet;
mod nights;
mod practice;
mod season;

use egui::Ui;
use pokar_seat::Plan;

use self::home::Home;
use self::join::Join;
use self::new_table::NewTable;
use self::nights::Nights;
use self::practice::NewPractice;
use super::env::Env;
use super::help::Help;
use super::odds::Calculator;
use super::table::Demo;
use super::{mat, odds_page, options};

/// The start screen, or a page reached from it.
pub(super) enum Start {
    Home(Home),
    NewTable(Box<NewTable>),
    Join(Join),
    Practice(Box<NewPractice>),
    Nights(Box<Nights>),
    Odds(Box<Calculator>),
    Demo(Box<Demo>),
    Mat,
    Options,
    Help(Help),
}

/// Where a start screen leads.
enum Next {
    Page(Start),
    Table(Box<Plan>),
}

impl Next {
    fn home_if(back: bool) -> Option<Self> {
        back.then(|| Self::Page(Start::default()))
    }

    fn table(plan: impl Into<Plan>) -> Option<Self> {
        Some(Self::Table(Box::new(plan.into())))
    }
}

impl Default for Start {
    fn default() -> Self {
        Self::Home(Home::default())
    }
}

impl Start {
    pub(super) fn demo(env: &mut Env) -> Self {
        Demo::open(env).map_or_else(Self::default, Self::Demo)
    }

    /// Reads again what the screen shows of the saved nights.
    pub(super) fn refresh(&mut self, env: &mut Env) {
        match self {
            Self::Home(home) => *home = Home::default(),
            Self::Nights(nights) => **nights = Nights::new(env),
            _ => {}
        }
    }

    /// Returns the table that the player asked for, if they did.
    pub(super) fn show(&mut self, ui: &mut Ui, env: &mut Env) -> Option<Plan> {
        let next = match self {
            Self::Home(home) => home.show(ui, env),
            Self::NewTable(form) => form.show(ui, env),
            Self::Join(form) => form.show(ui, env),
            Self::Practice(form) => form.show(ui, env),
            Self::Nights(nights) => nights.show(ui, env),
            Self::Odds(calculator) => Next::home_if(odds_page::show(ui, calculator)),
            Self::Demo(demo) => Next::home_if(demo.show(ui, env)),
            Self::Mat => Next::home_if(mat::show(ui, env)),
            Self::Options => Next::home_if(options::show(ui, env, |_, _| {})),
            Self::Help(help) => Next::home_if(help.show(ui, env.sensors.phone, None)),
        };
        match next? {
            Next::Page(page) => {
                *self = page;
                ui.request_repaint();
            }
            Next::Table(plan) => return Some(*plan),
        }
        None
    }
}
