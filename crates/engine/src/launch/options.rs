//! How one run goes: the shared flags, as a value.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use evenstep_input::Script;
use evenstep_time::{Pacing, Rate, Speed};

use crate::game::{AnyFlag, Error, Flag, FlagValue, SaveMap, convert_setting};
use crate::host::Notices;
use crate::session::Limits;

/// The longest run that can be asked for: 31 years.
const MAX_SECONDS: u64 = 1_000_000_000;
/// The most frames or ticks that can be asked for: 30 years at 1000 Hz.
const MAX_COUNT: u64 = 1_000_000_000_000;
const MAX_THREADS: u64 = 256;
const MAX_SCALE: u64 = 64;

/// How one run goes. Each method does what the flag of its name does; `docs/flags.md` has them.
///
/// A bad value is not refused here, but by the method that takes the options.
///
/// ```
/// use evenstep::prelude::*;
///
/// struct Idle;
/// impl Game for Idle {
///     fn tick(&mut self, _: &mut Tick) {}
/// }
///
/// let options = Options::new().with_headless().with_fps(144).with_ticks(600);
/// let report = App::new("Idle", 320, 180).run_with(options, |_| Idle)?;
/// assert_eq!((report.ticks, report.frames), (600, 1440));
/// # Ok::<(), evenstep::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Options {
    pub(super) headless: bool,
    pub(super) realtime: bool,
    /// `Some(None)` removes the cap.
    pub(super) fps: Option<Option<Rate>>,
    pub(super) tick_rate: Option<Rate>,
    pub(super) max_steps: Option<u32>,
    pub(super) speed: Option<Speed>,
    pub(super) smoothing: Option<bool>,
    pub(super) pacing: Option<Pacing>,
    pub(super) limits: Limits,
    pub(super) seed: Option<u64>,
    pub(super) threads: Option<usize>,
    pub(super) checksum_every: Option<u64>,
    pub(super) from: Option<u64>,
    pub(super) from_frame: Option<u64>,
    pub(super) take_over: Option<u64>,
    pub(super) paused: bool,
    pub(super) no_verify: bool,
    pub(super) self_check: bool,
    pub(super) scale: Option<u32>,
    pub(super) mute: bool,
    pub(super) audio: Option<PathBuf>,
    pub(super) save_dir: Option<PathBuf>,
    pub(super) saves: SaveMap,
    pub(super) to_script: Option<PathBuf>,
    pub(super) script: Option<Script>,
    pub(super) input: Option<PathBuf>,
    pub(super) frame_times: Option<PathBuf>,
    pub(super) stream: Option<String>,
    pub(super) screenshot: Option<PathBuf>,
    pub(super) report: Option<PathBuf>,
    pub(super) record: Option<PathBuf>,
    pub(super) replay: Option<PathBuf>,
    pub(super) export: Option<PathBuf>,
    pub(super) trace: Option<PathBuf>,
    pub(super) flight: Option<PathBuf>,
    pub(super) profile: bool,
    pub(super) flags: BTreeMap<String, String>,
    /// For a browser's console. On the desktop, `RUST_LOG` sets it.
    #[cfg(any(command_line, browser, test))]
    pub(super) log_level: Option<tracing::level_filters::LevelFilter>,
    /// A page has no files: the contents of the one that `replay` names, and whether to keep a
    /// recording in memory.
    #[cfg(any(browser, test))]
    pub(super) replay_bytes: Option<std::sync::Arc<[u8]>>,
    #[cfg(any(browser, test))]
    pub(super) records_to_memory: bool,
    /// Whether they are for a `TestRun`, which can seek.
    pub(super) is_test: bool,
    /// Whether they came from a person, who should be shown notices and progress.
    pub(super) is_interactive: bool,
    /// The first bad value, which is reported when the options are used.
    first_error: Option<Error>,
}

/// Builder methods that store their argument as it is.
macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident($value:ident: $type:ty) => $($field:ident).+;)*) => {$(
        $(#[$doc])*
        pub fn $method(mut self, $value: $type) -> Self {
            self.$($field).+ = Some($value.into());
            self
        }
    )*};
}

impl Options {
    /// A run in a window, with the app's own settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// No window: a simulated clock gives frames as fast as the machine can run them. The run
    /// stops after 5 simulated seconds unless a limit, frame times or a replay say when.
    pub fn with_headless(self) -> Self {
        Self { headless: true, ..self }
    }

    /// No window, but the real clock and the limiter, as a server runs. Stops only when told to.
    pub fn with_realtime(self) -> Self {
        Self { headless: true, realtime: true, ..self }
    }

    /// Caps the frame rate, whatever the app chose.
    pub fn with_fps(mut self, rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>) -> Self {
        self.fps = convert_setting("fps", rate, &mut self.first_error).map(Some);
        self
    }

    /// Lifts the frame cap. A simulated clock refuses this, since it needs a rate.
    pub fn with_uncapped_fps(self) -> Self {
        Self { fps: Some(None), ..self }
    }

    /// Runs fixed ticks at this rate, whatever stepper the app chose.
    pub fn with_tick_rate(
        mut self,
        rate: impl TryInto<Rate, Error: Into<evenstep_time::Error>>,
    ) -> Self {
        self.tick_rate = convert_setting("tick rate", rate, &mut self.first_error);
        self
    }

    /// Starts at this many game seconds per real second. A replay plays this many times as fast as it
    /// was recorded.
    pub fn with_speed(
        mut self,
        speed: impl TryInto<Speed, Error: Into<evenstep_time::Error>>,
    ) -> Self {
        self.speed = convert_setting("speed", speed, &mut self.first_error);
        self
    }

    /// Starts paused, after [`with_from`](Self::with_from) if that is given.
    pub fn with_paused(self) -> Self {
        Self { paused: true, ..self }
    }

    /// A replay plays on when checksums differ, and a notice names the first tick that did.
    pub fn with_no_verify(self) -> Self {
        Self { no_verify: true, ..self }
    }

    /// Runs every tick and update a second time from a snapshot, and fails at the first whose checksum
    /// differs. The game needs a checksum, and [`App::with_rewind`](crate::App::with_rewind).
    pub fn with_self_check(self) -> Self {
        Self { self_check: true, ..self }
    }

    /// Opens no sound device. A headless run never opens one.
    pub fn with_mute(self) -> Self {
        Self { mute: true, ..self }
    }

    /// Times each phase on the real clock for [`Report::work`](crate::Report::work), even when frames
    /// follow a simulated one. Every frame is then drawn, though nobody sees it.
    pub fn with_profile(self) -> Self {
        Self { profile: true, ..self }
    }

    /// Has [`Setup::load`](crate::Setup::load) find this, as if an earlier run had stored it. It has no flag.
    pub fn with_save(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.saves.insert(name.to_owned(), bytes.into());
        self
    }

    /// Gives one of the app's own flags a value.
    pub fn with_flag<T: FlagValue>(mut self, flag: &Flag<T>, value: T) -> Self {
        self.flags.insert(flag.name().to_owned(), value.to_string());
        self
    }

    setters! {
        /// Runs at most this many ticks in a frame, and drops the rest.
        with_max_steps(steps: u32) => max_steps;
        /// Turns timestamp smoothing on or off.
        with_smoothing(on: bool) => smoothing;
        /// Has frames follow the display's beat where it tells it, which is the default, or the timer.
        with_pacing(pacing: Pacing) => pacing;
        /// Stops at the frame that reaches this much elapsed time.
        with_seconds(elapsed: Duration) => limits.elapsed;
        /// Stops after this many frames.
        with_frames(frames: u64) => limits.frames;
        /// Stops after exactly this many ticks.
        with_ticks(ticks: u64) => limits.ticks;
        /// Sets the seed, which is otherwise 0 when headless and random in a window.
        with_seed(seed: u64) => seed;
        /// Rasterizes on this many threads, from 1 to 256. It never changes a pixel.
        with_threads(threads: usize) => threads;
        /// Records a checksum only every so many ticks and frames, for a game whose state is large.
        with_checksum_every(interval: u64) => checksum_every;
        /// Runs the first so many ticks of a replay or a script at once, unseen. An export starts there.
        with_from(ticks: u64) => from;
        /// The same for the first so many frames of a replay. Unlike a tick, a frame comes only once.
        with_from_frame(frames: u64) => from_frame;
        /// Plays the first so many ticks of a replay, unverified, and then takes live input or a script.
        with_take_over(ticks: u64) => take_over;
        /// Draws the screenshot and the export as a window of this many times the logical size shows
        /// them, from 1 to 64.
        with_scale(scale: u32) => scale;
        /// Runs a replay headless and unverified, and writes what its ticks saw as an input script.
        with_to_script(path: impl Into<PathBuf>) => to_script;
        /// Plays an input script that is already parsed.
        with_script(script: Script) => script;
        /// Plays the input script in this file.
        with_input(path: impl Into<PathBuf>) => input;
        /// Runs headless, with each frame's length taken from this file.
        with_frame_times(path: impl Into<PathBuf>) => frame_times;
        /// Takes the frames of this application from a capture of several.
        with_stream(name: &str) => stream;
        /// Saves the last frame as a PNG.
        with_screenshot(path: impl Into<PathBuf>) => screenshot;
        /// Writes the report as JSON however the run ends; `-` is standard output.
        with_report(path: impl Into<PathBuf>) => report;
        /// Writes a recording.
        with_record(path: impl Into<PathBuf>) => record;
        /// Turns on the [flight recorder](crate::App::with_flight_recorder) for any kind of run, with its
        /// dumps in this folder. It needs the feature `cli`, and is not for a browser.
        with_flight(path: impl Into<PathBuf>) => flight;
        /// Plays a recording, and fails if a checksum differs.
        with_replay(path: impl Into<PathBuf>) => replay;
        /// Runs headless and writes every frame: as numbered PNGs in a folder, or as a `.y4m`
        /// video; `-` is y4m on standard output.
        with_export(path: impl Into<PathBuf>) => export;
        /// Mixes the run's sound into a WAV file, in step with an export. It needs the feature `sound`.
        with_audio(path: impl Into<PathBuf>) => audio;
        /// Keeps the saves in this folder. Without it a run on a simulated clock has none. A test loads
        /// from it and never writes, and a replay does neither.
        with_save_dir(path: impl Into<PathBuf>) => save_dir;
    }

    /// Where a command line or a query string starts from.
    #[cfg(any(command_line, browser, test))]
    pub(super) fn interactive() -> Self {
        Self { is_interactive: true, ..Self::default() }
    }

    pub(super) fn notices(&self) -> Notices {
        Notices { is_interactive: self.is_interactive }
    }

    /// Whether there is no window, because that was asked for or another option implies it.
    pub(super) fn is_headless(&self) -> bool {
        let implied = [&self.frame_times, &self.export, &self.to_script];
        self.headless || implied.into_iter().any(Option::is_some)
    }

    /// Whether a simulated clock gives the frames.
    pub(super) fn is_simulated(&self) -> bool {
        self.is_headless() && !self.realtime
    }

    /// Whether anything needs to know what a recording holds before it has been played.
    pub(super) fn needs_overview(&self) -> bool {
        let names_a_tick = self.from.is_some() || self.take_over.is_some();
        !self.is_headless() || self.is_test || self.export.is_some() || names_a_tick
    }

    /// Refuses options that need another, and ticks that the run would never reach.
    fn check_needs(&self) -> Result<(), Error> {
        let has_replay = self.replay.is_some();
        let has_input = has_replay || self.input.is_some() || self.script.is_some();
        for (flag, is_given, needed, has_needed) in [
            ("--from", self.from.is_some(), "--replay or --input", has_input),
            ("--from-frame", self.from_frame.is_some(), "--replay", has_replay),
            ("--take-over", self.take_over.is_some(), "--replay", has_replay),
            ("--no-verify", self.no_verify, "--replay", has_replay),
            ("--to-script", self.to_script.is_some(), "--replay", has_replay),
            ("--stream", self.stream.is_some(), "--frame-times", self.frame_times.is_some()),
            (
                "--flight",
                self.flight.is_some(),
                "the feature `cli`, on a desktop",
                cfg!(command_line),
            ),
        ] {
            if is_given && !has_needed {
                return Err(Error::setting(format!("{flag} needs {needed}")));
            }
        }
        match self.from.zip(self.limits.ticks) {
            Some((from, last)) if from > last => Err(Error::setting(format!(
                "--from {from} is past --ticks {last}, where the run ends"
            ))),
            _ => Ok(()),
        }
    }

    /// Refuses values out of range, and options that conflict.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.first_error.clone().map_or(Ok(()), Err)?;
        let seconds = self.limits.elapsed.map(|elapsed| elapsed.as_secs());
        for (flag, value, min, max) in [
            ("--seconds", seconds, 0, MAX_SECONDS),
            ("--frames", self.limits.frames, 0, MAX_COUNT),
            ("--ticks", self.limits.ticks, 0, MAX_COUNT),
            ("--threads", self.threads.map(|threads| threads as u64), 1, MAX_THREADS),
            ("--checksum-every", self.checksum_every, 1, MAX_COUNT),
            ("--from", self.from, 0, MAX_COUNT),
            ("--take-over", self.take_over, 0, MAX_COUNT),
            ("--scale", self.scale.map(u64::from), 1, MAX_SCALE),
        ] {
            if let Some(value) = value.filter(|value| !(min..=max).contains(value)) {
                let rule = format!("it must be from {min} to {max}");
                return Err(Error::setting(format!("invalid {flag} `{value}`: {rule}")));
            }
        }
        self.check_needs()?;
        let only_copies = self.is_headless() && self.take_over.is_none() && !self.no_verify;
        let frame_times = ("--frame-times", self.frame_times.is_some());
        let export = ("--export", self.export.is_some());
        let replay = ("--replay", self.replay.is_some());
        let realtime = ("--realtime", self.realtime);
        let from_frame = ("--from-frame", self.from_frame.is_some());
        for ((first, has_first), (second, has_second), reason) in [
            (realtime, frame_times, "one needs the real clock, the other a simulated one"),
            (realtime, export, "one needs the real clock, the other a simulated one"),
            (
                ("--to-script", self.to_script.is_some()),
                ("--paused", self.paused),
                "no tick would run",
            ),
            (from_frame, ("--from", self.from.is_some()), "a run starts in one place"),
            (from_frame, ("--take-over", self.take_over.is_some()), "use --from with it"),
            (replay, frame_times, "a recording has frame times of its own"),
            (
                replay,
                ("--record", self.record.is_some() && only_copies),
                "a replay would only copy the file; add --take-over or --no-verify",
            ),
            (
                export,
                frame_times,
                "exported frames are evenly spaced; record the run, then export its replay",
            ),
            (
                ("--input", self.input.is_some()),
                ("a parsed script", self.script.is_some()),
                "a run plays one script",
            ),
        ] {
            if has_first && has_second {
                return Err(Error::setting(format!("{first} cannot go with {second}: {reason}")));
            }
        }
        if self.fps == Some(None) && self.is_simulated() {
            return Err(Error::setting(
                "--fps 0 lifts the cap, but a simulated clock needs a rate; give one, or use \
                 --headless --realtime",
            ));
        }
        Ok(())
    }
}
