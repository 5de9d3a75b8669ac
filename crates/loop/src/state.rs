//! The four states, and the commands that move between them.

use std::fmt;

use evenstep_time::{Rate, Speed};

/// Where a loop is in its life.
///
/// ```text
///        start            pause
/// Idle ────────▶ Running ◀──────▶ Paused
///  ▲                │     resume    │
///  │ reset          ▼ stop          │ stop
///  └──────────── Stopped ◀──────────┘
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// Not started. No time counts.
    #[default]
    Idle,
    /// Time passes and ticks run.
    Running,
    /// Frames go on, but game time stands still.
    Paused,
    /// Ended. No time counts.
    Stopped,
}

impl State {
    /// Whether the loop is running or paused: started, and not yet stopped.
    pub const fn is_active(self) -> bool {
        matches!(self, Self::Running | Self::Paused)
    }
}

/// The name in lower case.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Idle => "idle",
            Self::Running => "running",
            Self::Paused => "paused",
            Self::Stopped => "stopped",
        })
    }
}

/// Why a loop is paused. It runs again when every reason has been cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PauseReason {
    /// The player or the program asked.
    User,
    /// The window cannot be seen.
    Hidden,
    /// The window has lost the keyboard.
    Unfocused,
}

impl fmt::Display for PauseReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::User => "user",
            Self::Hidden => "hidden",
            Self::Unfocused => "unfocused",
        })
    }
}

/// Something that a loop is told to do, as data for [`Loop::apply`](crate::Loop::apply).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// From idle to running.
    Start,
    /// From running or paused to paused, unless this reason is already set.
    Pause(PauseReason),
    /// Clears a pause reason that is set, and runs again if it was the last.
    Resume(PauseReason),
    /// While paused, makes the next frame run one tick.
    Step,
    /// From running or paused to stopped.
    Stop,
    /// From stopped to idle, clearing the ticks, the ledger and the reasons.
    Reset,
    /// Sets the speed, in any state.
    SetSpeed(Speed),
    /// Puts the loop on the fixed stepper at this rate, in any state.
    SetTickRate(Rate),
    /// Sets or lifts the frame cap, in any state.
    SetFrameCap(Option<Rate>),
    /// Sets the game's own time scale, in any state.
    SetTimeScale(Speed),
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("start"),
            Self::Pause(reason) => write!(f, "pause ({reason})"),
            Self::Resume(reason) => write!(f, "resume ({reason})"),
            Self::Step => f.write_str("step"),
            Self::Stop => f.write_str("stop"),
            Self::Reset => f.write_str("reset"),
            Self::SetSpeed(speed) => write!(f, "set the speed to {speed}"),
            Self::SetTickRate(rate) => write!(f, "set the tick rate to {rate}"),
            Self::SetFrameCap(Some(rate)) => write!(f, "set the frame cap to {rate}"),
            Self::SetFrameCap(None) => f.write_str("lift the frame cap"),
            Self::SetTimeScale(scale) => write!(f, "set the time scale to {scale}"),
        }
    }
}

/// A state, with the pause reasons that are set.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StateMachine {
    pub(crate) state: State,
    reasons: u8,
}

impl StateMachine {
    pub(crate) fn has_reason(self, reason: PauseReason) -> bool {
        self.reasons & bit(reason) != 0
    }

    /// Where `command` leads, or `None` if it is not allowed here.
    pub(crate) fn transition(self, command: Command) -> Option<Self> {
        let with_reasons = |reasons| Self {
            state: if reasons == 0 { State::Running } else { State::Paused },
            reasons,
        };
        let Self { state, reasons } = self;
        match command {
            Command::Start => (state == State::Idle).then(|| with_reasons(0)),
            Command::Pause(reason) => (state.is_active() && !self.has_reason(reason))
                .then(|| with_reasons(reasons | bit(reason))),
            Command::Resume(reason) => (state.is_active() && self.has_reason(reason))
                .then(|| with_reasons(reasons & !bit(reason))),
            Command::Step => (state == State::Paused).then_some(self),
            Command::Stop => state.is_active().then_some(Self { state: State::Stopped, reasons }),
            Command::Reset => (state == State::Stopped).then(Self::default),
            Command::SetSpeed(_)
            | Command::SetTickRate(_)
            | Command::SetFrameCap(_)
            | Command::SetTimeScale(_) => Some(self),
        }
    }
}

fn bit(reason: PauseReason) -> u8 {
    1 << reason as u8
}
