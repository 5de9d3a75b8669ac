//! An app's settings, and the ways to run it.

mod input;

use std::time::Duration;

use evenstep_input::{Bindings, DeadZone, Key};
use evenstep_loop::{Handle, Loop, LoopBuilder};
use evenstep_render::{Color, Fit, Image, MAX_SIDE, Rect, Viewport};
use evenstep_time::Rate;

use super::{Launch, Options, TestRun, boxed};
use crate::game::{
    AnyFlag, Error, Flag, FlagValue, FrameCap, Game, IntoGame, Setup, WindowSettings,
    convert_setting,
};
use crate::host::Inbox;
use crate::session::{AutoPause, KeyChoices, Report, StandardKey};
use crate::sim::Cloner;

/// Enough to reach any tick of an hour by running about two minutes of it again.
const DEFAULT_KEYFRAMES: usize = 64;
const MAX_KEYFRAMES: usize = 4096;
/// No desktop shows a larger one, and X11 must send it in one request.
const MAX_ICON_SIDE: u32 = 1024;

/// An app: a name, a logical size and how its loop behaves. Hand it a game to run.
///
/// By default it runs fixed ticks at 60 Hz, draws at the display's rate, and pauses while its window
/// is hidden. A bad setting is reported when the app is run.
///
/// | To | Call |
/// |---|---|
/// | Be a program, with the shared flags | `main` |
/// | Run in a window, with no flags | [`run`](Self::run) |
/// | Run in any other way, from code | [`run_with`](Self::run_with) |
/// | Step through it in a test | [`test`](Self::test) |
///
/// ```no_run
/// use evenstep::prelude::*;
///
/// struct Empty;
/// impl Game for Empty {
///     fn tick(&mut self, _: &mut Tick) {}
/// }
///
/// let app = App::new("Empty", 320, 180).with_tick_rate(120).with_standard_keys();
/// let report = app.run(|_| Empty)?;
/// println!("{} ticks", report.ticks);
/// # Ok::<(), evenstep::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct App {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) size: (u32, u32),
    fit: Fit,
    bar_color: Color,
    /// The window's first size, as a multiple of the logical size.
    pub(super) window_scale: Option<u32>,
    pub(super) window: WindowSettings,
    pub(super) icon: Option<Image>,
    pub(super) game_loop: LoopBuilder,
    /// `None` aligns them on a display only.
    pub(super) align_ticks: Option<bool>,
    pub(super) frame_cap: FrameCap,
    pub(super) eco: bool,
    pub(super) auto_pause: AutoPause,
    pub(super) keys: KeyChoices,
    pub(super) bindings: Bindings,
    pub(super) dead_zone: DeadZone,
    pub(super) inbox: Inbox,
    /// How to copy the game, if it can be rewound.
    pub(super) cloner: Option<Cloner>,
    pub(super) keyframes: usize,
    pub(super) pause_overlay: Option<Rect>,
    pub(super) headless_fallback: bool,
    #[cfg_attr(not(command_line), expect(dead_code, reason = "there is none to turn on"))]
    pub(super) has_flight_recorder: bool,
    pub(super) flags: Vec<Box<dyn AnyFlag>>,
    pub(super) handle: Handle,
    /// The first bad setting, which is reported when the app is run.
    pub(super) first_error: Option<Error>,
}

/// Creating and running.
impl App {
    /// An app that draws in `width` by `height` logical pixels, each from 1 to 16,384. The name is
    /// its window's title, and marks its recordings as its own.
    pub fn new(name: &str, width: u32, height: u32) -> Self {
        Self {
            name: name.to_owned(),
            version: String::new(),
            size: (width, height),
            fit: Fit::default(),
            bar_color: Color::BLACK,
            window_scale: None,
            window: WindowSettings {
                title: name.to_owned(),
                fullscreen: false,
                cursor_visible: true,
            },
            icon: None,
            game_loop: Loop::builder(),
            align_ticks: None,
            frame_cap: FrameCap::Display,
            eco: false,
            auto_pause: AutoPause { when_hidden: true, when_unfocused: false },
            keys: KeyChoices::default(),
            bindings: Bindings::new(),
            dead_zone: DeadZone::default(),
            inbox: Inbox::new(),
            cloner: None,
            keyframes: DEFAULT_KEYFRAMES,
            pause_overlay: Some(Rect::new(0.0, 0.0, width as f32, height as f32)),
            headless_fallback: false,
            has_flight_recorder: false,
            flags: Vec::new(),
            handle: Handle::new(),
            first_error: None,
        }
    }

    /// A handle that pauses, steps and stops the app from any thread, or changes its speed or rates,
    /// once it runs. In a replay it controls the playback, and ticks and updates see what was
    /// recorded.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// Runs the game in a window until it is stopped. It reads no flags and installs no logger.
    ///
    /// A browser cannot wait for that, so there this is an error: use `main`.
    ///
    /// # Errors
    /// If a setting is bad, there is no display, or the window system fails.
    pub fn run<G: IntoGame>(self, build: impl FnOnce(&Setup) -> G) -> Result<Report, Error> {
        self.run_with(Options::new(), build)
    }

    /// Runs the game as `options` say: headless, from a recording, into a video, and so on.
    ///
    /// If the game panics, the report and the recording are completed before the panic goes on.
    /// In a browser it can only run headless on the simulated clock, and with no files.
    ///
    /// # Errors
    /// Also if a file is bad or cannot be written, or a replay diverges.
    pub fn run_with<G: IntoGame>(
        self,
        options: Options,
        build: impl FnOnce(&Setup) -> G,
    ) -> Result<Report, Error> {
        Launch::check(self, options)?.connect()?.run(boxed(build))
    }

    /// Builds the game for a test, which then moves a simulated clock by hand.
    ///
    /// # Errors
    /// If a setting is bad, or the game cannot be built.
    pub fn test<G: IntoGame>(
        self,
        build: impl FnOnce(&Setup) -> G,
    ) -> Result<TestRun<G::Game>, Error> {
        self.test_with(Options::new(), build)
    }

    /// As [`test`](Self::test), with a seed, a frame rate, a script, a recording or other options.
    ///
    /// # Errors
    /// Also if a file is bad, or the options ask for the real clock.
    pub fn test_with<G: IntoGame>(
        self,
        options: Options,
        build: impl FnOnce(&Setup) -> G,
    ) -> Result<TestRun<G::Game>, Error> {
        let mut options = options.with_headless();
        options.is_test = true;
        TestRun::new(Launch::check(self, options)?.connect()?, boxed(build))
    }

    /// The logical size and its fit.
    pub(super) fn viewport(&self) -> Result<Viewport, Error> {
        let (width, height) = self.size;
        let viewport = Viewport::new(width, height).ok().filter(|_| width > 0 && height > 0);
        let viewport = viewport.ok_or_else(|| {
            let rule = format!("each side must be from 1 to {MAX_SIDE}");
            Error::setting(format!("invalid app size `{width}x{height}`: {rule}"))
        })?;
        Ok(viewport.with_fit(self.fit).with_bar_color(self.bar_color))
    }
}

/// The loop.
impl App {
    /// Runs fixed ticks at this rate: `120`, `59.94`, `(4_194_304, 70_224)` or a [`Rate`].
    pub fn with_tick_rate(
        self,
        rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>,
    ) -> Self {
        Self { game_loop: self.game_loop.tick_rate(rate), ..self }
    }

    /// Runs one tick a frame, as long as the frame. Runs then differ with the frame rate.
    pub fn with_variable_step(self) -> Self {
        Self { game_loop: self.game_loop.variable_step(), ..self }
    }

    /// Runs each frame as ticks no longer than `max_step`.
    pub fn with_capped_step(self, max_step: Duration) -> Self {
        Self { game_loop: self.game_loop.capped_step(max_step), ..self }
    }

    /// Runs at most this many ticks in a frame, and drops the rest. By default there is no limit.
    pub fn with_max_steps(self, max_steps: u32) -> Self {
        Self { game_loop: self.game_loop.max_steps(max_steps), ..self }
    }

    /// Counts at most this much of a stall, and drops the rest. The default is 250 ms, or 100 ms
    /// with a variable step.
    pub fn with_clamp(self, clamp: Duration) -> Self {
        Self { game_loop: self.game_loop.clamp(clamp), ..self }
    }

    /// Runs no more ticks in a frame once they have taken this long, and drops the rest. The default is
    /// the clamp. A little under a frame keeps fast-forward fluid.
    pub fn with_tick_budget(self, budget: Duration) -> Self {
        Self { game_loop: self.game_loop.tick_budget(budget), ..self }
    }

    /// Whether each tick runs in the frame that shows it, where frames and ticks keep step. That saves
    /// up to a tick of latency. By default it is done in a window and a browser, and not when headless.
    pub fn with_aligned_ticks(self, align: bool) -> Self {
        Self { align_ticks: Some(align), ..self }
    }

    /// Whether noise is removed from frame timestamps. It is by default.
    pub fn with_smoothing(self, smoothing: bool) -> Self {
        Self { game_loop: self.game_loop.smoothing(smoothing), ..self }
    }

    /// Whether the wait for a frame only sleeps, which saves a little power and is less punctual.
    /// By default it ends in a short spin.
    pub fn with_eco(self, eco: bool) -> Self {
        Self { eco, ..self }
    }

    /// Caps the frames a second at this rate, and not at the display's.
    pub fn with_frame_cap(
        mut self,
        rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>,
    ) -> Self {
        let rate = convert_setting("frame cap", rate, &mut self.first_error);
        Self { frame_cap: rate.map_or(self.frame_cap, FrameCap::At), ..self }
    }

    /// Draws frames as fast as the machine can. A simulated clock then runs at 60 FPS.
    pub fn with_uncapped_fps(self) -> Self {
        Self { frame_cap: FrameCap::Uncapped, ..self }
    }

    /// Whether a hidden or minimised window pauses the game. It does by default. Either way, nothing
    /// is drawn while it is hidden.
    pub fn with_pause_when_hidden(mut self, pause: bool) -> Self {
        self.auto_pause.when_hidden = pause;
        self
    }

    /// Whether losing the keyboard focus pauses the game. By default it only releases the keys.
    pub fn with_pause_when_unfocused(mut self, pause: bool) -> Self {
        self.auto_pause.when_unfocused = pause;
        self
    }
}

/// Rewinding.
impl App {
    /// Keeps a history of the game, whose type is `G`, so that time can go back. Backspace then runs it
    /// backwards, F4 steps back a tick, and a timeline bar shows during a pause.
    /// [`Control::rewind`](crate::Control::rewind), [`TestRun::rewind`] and `--self-check` work too.
    ///
    /// A clone must go on just as the game would, and share nothing with it that changes.
    ///
    /// ```
    /// use evenstep::prelude::*;
    ///
    /// #[derive(Clone)]
    /// struct Count(u32);
    ///
    /// impl Game for Count {
    ///     fn tick(&mut self, _: &mut Tick) {
    ///         self.0 += 1;
    ///     }
    /// }
    ///
    /// let mut run = App::new("Count", 8, 8).with_rewind::<Count>().test(|_| Count(0))?;
    /// assert_eq!(run.run_ticks(100).rewind(30)?.game().0, 70);
    /// # Ok::<(), evenstep::Error>(())
    /// ```
    pub fn with_rewind<G: Game + Clone>(self) -> Self {
        Self { cloner: Some(Cloner::of::<G>()), ..self }
    }

    /// How many clones of the game its history keeps, from 2 to 4096. The default is 64. With fewer,
    /// every tick can still be reached, but more have to run again on the way.
    pub fn with_keyframes(mut self, keyframes: usize) -> Self {
        if !(2..=MAX_KEYFRAMES).contains(&keyframes) {
            let rule = format!("it must be from 2 to {MAX_KEYFRAMES}");
            let error = format!("invalid count of keyframes `{keyframes}`: {rule}");
            self.first_error.get_or_insert(Error::setting(error));
        }
        Self { keyframes, ..self }
    }
}

/// The window, the keys and the flags.
impl App {
    /// How the logical size is scaled to the window. The default is [`Fit::Sharp`].
    pub fn with_fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// The colour of the bars in a window of other proportions. The default is black.
    pub fn with_bar_color(self, bar_color: Color) -> Self {
        Self { bar_color, ..self }
    }

    /// Opens the window at this multiple of the logical size, from 1 to 64. The default is 1, or
    /// for a small size the multiple that comes nearest to 800x600 without passing it.
    pub fn with_window_scale(mut self, scale: u32) -> Self {
        if !(1..=64).contains(&scale) {
            let error = format!("invalid window scale `{scale}`: it must be from 1 to 64");
            self.first_error.get_or_insert(Error::setting(error));
        }
        Self { window_scale: Some(scale), ..self }
    }

    /// The window's icon on X11 and Windows, of 1 to 1024 pixels a side. The desktop scales it, and 32
    /// or 64 square suits most. It has no effect on Wayland, on macOS or on a web page, where the icon
    /// comes from a `.desktop` file, the app's bundle or the page.
    pub fn with_icon(mut self, icon: &Image) -> Self {
        let (width, height) = icon.size().into();
        if ![width, height].iter().all(|side| (1..=MAX_ICON_SIDE).contains(side)) {
            let rule = format!("each side must be from 1 to {MAX_ICON_SIDE}");
            let error = format!("invalid icon size `{width}x{height}`: {rule}");
            self.first_error.get_or_insert(Error::setting(error));
        }
        Self { icon: Some(icon.clone()), ..self }
    }

    /// Whether the window starts out filling the screen.
    pub fn with_fullscreen(mut self, fullscreen: bool) -> Self {
        self.window.fullscreen = fullscreen;
        self
    }

    /// Whether the mouse cursor starts out visible over the window. It does by default.
    pub fn with_cursor_visible(mut self, visible: bool) -> Self {
        self.window.cursor_visible = visible;
        self
    }

    /// Turns on the standard keys: P pauses, F3 shows the performance panel, F6 runs one tick while
    /// paused, F7 and F8 halve and double the speed, F11 fills the screen, and Escape quits.
    pub fn with_standard_keys(mut self) -> Self {
        self.keys.has_all = true;
        self
    }

    /// Gives one standard key's job to this key, or with `None` leaves its key to the game. It works
    /// with or without [`with_standard_keys`](Self::with_standard_keys), in either order.
    ///
    /// ```
    /// use evenstep::StandardKey;
    /// use evenstep::prelude::*;
    ///
    /// // Escape opens the game's menu, and the panel moves to F1.
    /// let app = App::new("Game", 320, 180)
    ///     .with_standard_keys()
    ///     .with_standard_key(StandardKey::Quit, None)
    ///     .with_standard_key(StandardKey::Panel, Key::F1);
    /// ```
    pub fn with_standard_key(mut self, action: StandardKey, key: impl Into<Option<Key>>) -> Self {
        self.keys.choose(action, key.into());
        self
    }

    /// With the standard key that pauses, the part of the picture that is dimmed and says "Paused".
    /// The timeline bar lies along its bottom. By default it is all of the picture; `None` leaves the
    /// pause screen to the game.
    pub fn with_pause_overlay(self, area: impl Into<Option<Rect>>) -> Self {
        Self { pause_overlay: area.into(), ..self }
    }

    /// The game's version, for `--version` and recordings. A replay by another version gets a notice.
    pub fn with_version(self, version: &str) -> Self {
        Self { version: version.to_owned(), ..self }
    }

    /// Adds a flag of the app's own.
    pub fn with_flag<T: FlagValue>(mut self, flag: Flag<T>) -> Self {
        self.flags.push(Box::new(flag));
        self
    }

    /// If there is no display, the run does not fail: it says so, runs headless, and saves the last
    /// frame in the temp folder. This suits demos.
    pub fn with_headless_fallback(self) -> Self {
        Self { headless_fallback: true, ..self }
    }

    /// On a hitch, a panic or F9, writes a timeline of the last seconds and a recording that leads to
    /// them, in the folder `flight` beside the game's saves. The recording holds all that was typed
    /// into the game, and the saves that it loaded. `docs/stutter.md` has the rest.
    ///
    /// It leaves out replays and runs on a simulated clock, and does nothing in a browser or without
    /// the feature `cli`.
    pub fn with_flight_recorder(self) -> Self {
        Self { has_flight_recorder: true, ..self }
    }

    /// The size at which the window opens, in the desktop's logical pixels.
    pub(super) fn window_size(&self) -> (u32, u32) {
        let (width, height) = self.size;
        let scale = self.window_scale.unwrap_or((800 / width).min(600 / height).max(1));
        ((width * scale).min(MAX_SIDE), (height * scale).min(MAX_SIDE))
    }
}
