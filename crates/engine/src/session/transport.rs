//! Pause, speed and stop, for a live run and a replay alike.

use evenstep_input::Action;
use evenstep_loop::{Command, Loop, LoopBuilder, PauseReason, State, Stepper};
use evenstep_time::{Rate, Speed};

use crate::game::{FrameCap, GameSettings, Request};

/// When the window pauses the game.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AutoPause {
    pub(crate) when_hidden: bool,
    pub(crate) when_unfocused: bool,
}

/// The run's loop, and all that commands it: the game, handles, the window and the script. In a live
/// run the loop hands out ticks, and in a replay it moves the playhead.
pub(crate) struct Transport {
    pub(super) game_loop: Loop,
    pub(super) eco: bool,
    auto_pause: AutoPause,
    /// What holds until the game asks for something else.
    first_steps: Stepper,
    first_cap: FrameCap,
    display_rate: Rate,
    follows_display: bool,
    is_hidden: bool,
    was_hidden: bool,
}

impl Transport {
    /// Takes an idle loop, and starts it.
    pub(super) fn new(game_loop: Loop, cap: FrameCap, eco: bool, auto_pause: AutoPause) -> Self {
        let mut transport = Self {
            first_steps: game_loop.stepper().clone(),
            first_cap: cap,
            game_loop,
            eco,
            auto_pause,
            display_rate: Rate::HZ_60,
            follows_display: false,
            is_hidden: false,
            was_hidden: false,
        };
        transport.request(Request::FrameCap(cap));
        transport.apply(Command::Start);
        transport
    }

    pub(super) fn request(&mut self, request: Request) {
        match request {
            Request::Pause => self.set_paused(PauseReason::User, true),
            Request::Resume => self.set_paused(PauseReason::User, false),
            Request::TogglePause => self.set_paused(PauseReason::User, !self.is_paused_by_user()),
            Request::Step => self.apply(Command::Step),
            Request::Stop => self.apply(Command::Stop),
            Request::Speed(speed) => self.apply(Command::SetSpeed(speed)),
            Request::TimeScale(scale) => self.apply(Command::SetTimeScale(scale)),
            Request::TickRate(rate) => self.apply(Command::SetTickRate(rate)),
            Request::FrameCap(cap) => {
                self.follows_display = cap == FrameCap::Display;
                self.apply(Command::SetFrameCap(cap.rate(self.display_rate)));
            }
        }
    }

    /// Puts the loop at this tick. It has the game's settings `before`, and gets those `now`.
    pub(super) fn seek(&mut self, tick: u64, before: GameSettings, now: GameSettings) {
        if now.time_scale != before.time_scale {
            self.request(Request::TimeScale(now.time_scale.unwrap_or(Speed::NORMAL)));
        }
        if now.frame_cap != before.frame_cap {
            self.request(Request::FrameCap(now.frame_cap.unwrap_or(self.first_cap)));
        }
        match now.tick_rate {
            rate if rate == before.tick_rate => {}
            Some(rate) => self.request(Request::TickRate(rate)),
            None => self.game_loop.set_steps_like(&self.first_steps),
        }
        self.game_loop.seek(tick);
    }

    /// Turns the loop that moved a playhead into a game's own. Its pause stays, and the game goes on
    /// as fast as it was seen to go.
    pub(super) fn rebuild(&mut self, builder: LoopBuilder, recorded_speed: Speed) {
        let speed = recorded_speed.times(self.game_loop.speed());
        let rebuilt = self.game_loop.rebuild(builder.speed(speed));
        rebuilt.expect("the settings were checked before the run");
        self.first_steps = self.game_loop.stepper().clone();
        self.request(Request::FrameCap(self.first_cap));
    }

    pub(super) fn is_paused_by_user(&self) -> bool {
        self.game_loop.is_paused_for(PauseReason::User)
    }

    pub(super) fn is_running(&self) -> bool {
        self.game_loop.state() == State::Running
    }

    /// Pauses, resumes or stops, as the window's state or a script's line calls for.
    pub(super) fn act(&mut self, action: Action) {
        let AutoPause { when_hidden, when_unfocused } = self.auto_pause;
        match action {
            Action::Hide | Action::Show => {
                self.is_hidden = action == Action::Hide;
                self.was_hidden |= self.is_hidden;
                self.set_paused(PauseReason::Hidden, self.is_hidden && when_hidden);
            }
            Action::Blur => self.set_paused(PauseReason::Unfocused, when_unfocused),
            Action::Focus => self.set_paused(PauseReason::Unfocused, false),
            Action::Quit => self.request(Request::Stop),
            _ => {}
        }
    }

    /// Whether the window has been hidden at any time since the last frame began.
    pub(super) fn was_hidden(&self) -> bool {
        self.was_hidden
    }

    pub(super) fn begin_frame(&mut self) {
        self.was_hidden = self.is_hidden;
    }

    /// Whether the transport lets no time pass: it is paused, or its speed or time scale is 0.
    pub(crate) fn is_halted(&self) -> bool {
        let factors = [self.game_loop.speed(), self.game_loop.time_scale()];
        self.game_loop.state() == State::Paused || factors.contains(&Speed::ZERO)
    }

    /// Applies the commands that handles have sent, and returns whether there were any.
    pub(crate) fn apply_commands(&mut self) -> bool {
        self.game_loop.apply_commands()
    }

    /// Has `wake` called, on the sender's thread, when a handle sends a command.
    pub(crate) fn set_waker(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.game_loop.set_waker(wake);
    }

    /// The frame cap follows this rate, unless the game, a handle or a flag chose another.
    #[cfg(any(display, test))]
    pub(crate) fn set_display_rate(&mut self, rate: Rate) {
        // If the cap is no longer the display's rate, a handle has set it.
        self.follows_display &= self.game_loop.frame_cap() == Some(self.display_rate);
        self.display_rate = rate;
        if self.follows_display {
            self.apply(Command::SetFrameCap(Some(rate)));
        }
    }

    fn set_paused(&mut self, reason: PauseReason, paused: bool) {
        self.apply(if paused { Command::Pause(reason) } else { Command::Resume(reason) });
    }

    fn apply(&mut self, command: Command) {
        // The loop refuses a command only if it is already in that state, or has stopped.
        self.game_loop.apply(command).ok();
    }
}
