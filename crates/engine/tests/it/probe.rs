//! A game that depends on everything the engine shows it.

use evenstep::input::Script;
use evenstep::prelude::*;
use evenstep::{Error, Report, TestRun};

pub(crate) const PACE: Flag<u32> = Flag::within("pace", 60, 1..=1000, "Pixels a second");

#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub(crate) rng: Rng,
    pub(crate) pace: f32,
    pub(crate) x: Interpolated<f32>,
    pub(crate) noise: u32,
    pub(crate) jumps: u32,
    pub(crate) clicks: u32,
    pub(crate) presses_in_update: u32,
    /// The tick at which this copy of the game misbehaves.
    pub(crate) diverges_at: Option<u64>,
    pub(crate) panics_at: Option<u64>,
}

impl Probe {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            rng: setup.rng(),
            pace: setup.get(&PACE) as f32,
            x: Interpolated::default(),
            noise: 0,
            jumps: 0,
            clicks: 0,
            presses_in_update: 0,
            diverges_at: None,
            panics_at: None,
        }
    }
}

impl Game for Probe {
    fn tick(&mut self, tick: &mut Tick) {
        assert_ne!(self.panics_at, Some(tick.number()), "the probe was told to panic");
        let step = tick.input().axis(Key::ArrowLeft, Key::ArrowRight) * self.pace * tick.dt();
        self.x.set(tick.number(), self.x.get() + step);
        self.jumps += tick.input().press_count(Key::Space);
        self.noise ^= self.rng.bits() ^ u32::from(self.diverges_at == Some(tick.number()));
    }

    fn update(&mut self, update: &mut Update) {
        self.clicks += update.input().button_press_count(MouseButton::Left);
        self.presses_in_update += update.input().press_count(Key::Space);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.rect(Rect::new(0.0, 0.0, self.x.at(frame.moment()), 8.0), Color::WHITE);
        canvas.rect(Rect::new(0.0, 8.0, self.clicks as f32, 8.0), Color::hex(0xff0000));
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.label("x").add(self.x.get()).label("noise").add(self.noise);
        sum.label("counts").add((self.jumps, self.clicks));
    }

    fn report(&self, fields: &mut Fields) {
        fields.set("x", self.x.get()).set("jumps", self.jumps).set("clicks", self.clicks);
    }
}

pub(crate) fn app() -> App {
    App::new("Probe", 128, 16).with_flag(PACE).with_standard_keys()
}

pub(crate) fn rewindable() -> App {
    app().with_rewind::<Probe>()
}

pub(crate) fn headless() -> Options {
    Options::new().with_headless()
}

pub(crate) fn scripted(script: &str) -> Options {
    headless().with_script(Script::parse(script.as_bytes()).unwrap())
}

pub(crate) fn try_run(options: Options) -> Result<Report, Error> {
    app().run_with(options, Probe::new)
}

pub(crate) fn run(options: Options) -> Report {
    let report = try_run(options).unwrap();
    assert!(report.ledger.is_balanced(), "{:?}", report.ledger);
    report
}

pub(crate) fn start() -> TestRun<Probe> {
    app().test(Probe::new).unwrap()
}

pub(crate) const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub(crate) const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}
