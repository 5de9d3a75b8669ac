//! A game whose state depends on all that it was ever shown, and a window to play it in.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use evenstep_input::{Action, Event, Input, Key, MouseButton};
use glam::{Vec2, uvec2, vec2};

use super::fake_host::FakeHost;
use crate::game::{Checksum, Game, Tick, Update};
use crate::host::display::Vsync;
use crate::launch::{App, Options, boxed};
use crate::session::Report;

/// R rewinds from a tick and changes the past, and U rewinds from an update.
/// S asks for slow motion, and H for another tick rate.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Trail {
    pub(super) state: u64,
    /// The state as each tick found it.
    pub(super) found: Vec<u64>,
    pub(super) clicks: u32,
    pub(super) space_ticks: u32,
}

impl Trail {
    fn mix(&mut self, input: &Input, times: [Duration; 2]) {
        let mut bytes = Vec::new();
        input.encode(&mut bytes);
        let mut sum = Checksum::new();
        self.state =
            sum.add((self.state, self.found.len() as u64, times)).add_bytes(&bytes).finish();
    }
}

impl Game for Trail {
    fn tick(&mut self, tick: &mut Tick<'_>) {
        assert_eq!(tick.number(), self.found.len() as u64);
        let input = tick.input();
        self.found.push(self.state);
        self.mix(input, [tick.duration(), tick.span()]);
        self.space_ticks += u32::from(input.held(Key::Space));
        if input.pressed(Key::KeyR) {
            tick.rewind_then(9, |past: &mut Self| past.state = past.state.rotate_left(1) ^ 1);
        }
        if input.pressed(Key::KeyS) {
            tick.control().set_time_scale(0.5);
        }
        if input.pressed(Key::KeyH) {
            tick.control().set_tick_rate(90);
        }
    }

    fn update(&mut self, update: &mut Update<'_>) {
        self.mix(update.input(), [update.duration(), update.real_duration()]);
        self.state ^= u64::from(update.is_paused());
        self.clicks += update.input().pointer().clicks().len() as u32;
        if update.input().pressed(Key::KeyU) {
            update.control().rewind(4);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.add(self.state);
    }
}

pub(super) fn app() -> App {
    App::new("Trail", 640, 120).with_standard_keys().with_rewind::<Trail>()
}

/// Places on the timeline bar, in a picture of the app's own size.
pub(super) const STEP_BACK: Vec2 = vec2(16.0, 95.0);
pub(super) const PAUSE: Vec2 = vec2(45.0, 95.0);
pub(super) const STEP: Vec2 = vec2(74.0, 95.0);
pub(super) const TAKE_OVER: Vec2 = vec2(600.0, 95.0);

/// The place at this fraction of a live run's track.
pub(super) fn on_track(fraction: f32) -> Vec2 {
    vec2(100.0 + 523.0 * fraction, 95.0)
}

pub(super) fn replaying(recording: &Arc<[u8]>) -> Options {
    let mut options = Options::new().with_replay("run.rec");
    options.replay_bytes = Some(recording.clone());
    options
}

/// For a game on a display, which records itself.
impl FakeHost {
    pub(super) fn of_trail(hertz: u64, app: App, mut options: Options) -> Self {
        options.records_to_memory = true;
        let mut host = Self::open(Vsync::Off, hertz, app, options, boxed(|_| Trail::default()));
        host.surface.size = uvec2(640, 120);
        host.display.set_rate(&mut host.driver, host.rate);
        host.frames(1);
        host
    }

    pub(super) fn frames(&mut self, count: u64) -> &mut Self {
        for _ in 0..count {
            if !self.driver.session.is_over() {
                self.frame();
            }
        }
        self
    }

    pub(super) fn send(&mut self, event: Event) -> &mut Self {
        self.driver.session.act(Action::Input(event));
        self
    }

    /// Taps a key, and runs a frame.
    pub(super) fn tap(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyDown(key)).send(Event::KeyUp(key)).frames(1)
    }

    pub(super) fn grab(&mut self, at: Vec2) -> &mut Self {
        self.send(Event::PointerMove(at)).send(Event::ButtonDown(MouseButton::Left)).frames(1)
    }

    pub(super) fn let_go(&mut self) -> &mut Self {
        self.send(Event::ButtonUp(MouseButton::Left)).frames(1)
    }

    pub(super) fn click(&mut self, at: Vec2) -> &mut Self {
        self.grab(at).let_go()
    }

    pub(super) fn ticks(&self) -> u64 {
        self.driver.session.ticks()
    }

    pub(super) fn trail(&self) -> &Trail {
        (self.driver.session.game() as &dyn Any).downcast_ref().unwrap()
    }

    /// Ends the run, and returns its report and its recording.
    pub(super) fn end(mut self) -> (Report, Arc<[u8]>) {
        let (report, result) = self.driver.finish(None);
        result.unwrap();
        (report, self.driver.recording_bytes().unwrap().into())
    }
}

/// Plays a recording with few keyframes, and checks that it comes to what `recorded` says.
#[track_caller]
pub(super) fn assert_replays(recording: &Arc<[u8]>, recorded: &Report) {
    let options = replaying(recording).with_headless();
    let replayed = app().with_keyframes(3).run_with(options, |_| Trail::default()).unwrap();
    let gist = |it: &Report| {
        (it.checksum, it.ticks, it.rewound_ticks, it.frames, it.ledger, it.steps_per_frame.clone())
    };
    assert_eq!(gist(&replayed), gist(recorded));
}
