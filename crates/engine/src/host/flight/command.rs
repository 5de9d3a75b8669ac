//! The command that runs a dump again.

use std::path::Path;
use std::{env, fmt};

use crate::session::Place;

/// The flag that starts a replay just before a frame.
#[derive(Clone, Copy)]
pub(super) enum ReplayStart {
    Tick(u64),
    Frame(u64),
}

impl ReplayStart {
    /// For the frame between these places. A tick's number is what people know from the spans, but
    /// it names the frame only if that ran a tick, and for the first time.
    pub(super) fn new(before: Place, after: Option<Place>) -> Self {
        let has_tick = after.is_some_and(|after| after.ticks > before.ticks);
        if has_tick && !before.has_gone_back {
            Self::Tick(before.ticks)
        } else {
            Self::Frame(before.frames)
        }
    }
}

impl fmt::Display for ReplayStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tick(tick) => write!(f, "--from {tick}"),
            Self::Frame(frame) => write!(f, "--from-frame {frame}"),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ReplayCommand {
    start: ReplayStart,
    has_window: bool,
}

impl ReplayCommand {
    pub(super) fn new(start: ReplayStart, has_window: bool) -> Self {
        Self { start, has_window }
    }

    pub(super) fn text(self, recording: &Path) -> String {
        let program = env::current_exe().unwrap_or_else(|_| "game".into());
        let mode = if self.has_window { "--paused" } else { "--headless" };
        format!("{} --replay {} {} {mode}", quoted(&program), quoted(recording), self.start)
    }
}

/// As one word for the platform's shell.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) {
        // No path there holds a quote.
        return format!("\"{text}\"");
    }
    shlex::try_quote(&text).expect("a path that exists holds no NUL").into_owned()
}
