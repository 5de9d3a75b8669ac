//! The loop, and everything that commands it: the game, the window and the script.

use evenstep_input::Action;
use evenstep_loop::{Command, Loop, PauseReason, State};
use evenstep_time::Rate;

use crate::api::app::AutoPause;
use crate::api::control::{FrameCap, Request};

pub(super) struct Steering {
    pub(super) game_loop: Loop,
    auto_pause: AutoPause,
    display_rate: Rate,
    follows_display: bool,
    pub(super) hidden: bool,
    /// Whether the window has been hidden at any time since the last frame began.
    was_hidden: bool,
}

impl Steering {
    /// Takes an idle loop, and starts it.
    pub(super) fn new(game_loop: Loop, cap: FrameCap, auto_pause: AutoPause) -> Self {
        let mut steering = Self {
            game_loop,
            auto_pause,
            display_rate: Rate::HZ_60,
            follows_display: false,
            hidden: false,
            was_hidden: false,
        };
        steering.obey(Request::FrameCap(cap));
        steering.command(Command::Start);
        steering
    }

    pub(super) fn is_paused(&self) -> bool {
        self.game_loop.state() == State::Paused
    }

    pub(super) fn obey(&mut self, request: Request) {
        let by_user = self.game_loop.is_paused_for(PauseReason::User);
        match request {
            Request::Pause => self.hold(PauseReason::User, true),
            Request::Resume => self.hold(PauseReason::User, false),
            Request::TogglePause => self.hold(PauseReason::User, !by_user),
            Request::Step => self.command(Command::Step),
            Request::Stop => self.command(Command::Stop),
            Request::Speed(speed) => self.command(Command::SetSpeed(speed)),
            Request::TickRate(rate) => self.command(Command::SetTickRate(rate)),
            Request::FrameCap(cap) => {
                self.follows_display = cap == FrameCap::Display;
                self.command(Command::SetFrameCap(cap.rate(self.display_rate)));
            }
        }
    }

    /// Does to the loop what a script's line, or the window itself, calls for.
    pub(super) fn act(&mut self, action: Action) {
        let AutoPause { when_hidden, when_unfocused } = self.auto_pause;
        match action {
            Action::Hide | Action::Show => {
                self.hidden = action == Action::Hide;
                self.was_hidden |= self.hidden;
                self.hold(PauseReason::Hidden, self.hidden && when_hidden);
            }
            Action::Blur => self.hold(PauseReason::Unfocused, when_unfocused),
            Action::Focus => self.hold(PauseReason::Unfocused, false),
            Action::Quit => self.obey(Request::Stop),
            _ => {}
        }
    }

    /// Whether any of the frame that now begins passed with the window hidden.
    pub(super) fn take_unseen(&mut self) -> bool {
        std::mem::replace(&mut self.was_hidden, self.hidden)
    }

    pub(super) fn set_display_rate(&mut self, rate: Rate) {
        // A cap that is no longer the display's was set through a handle, and stands.
        self.follows_display &= self.game_loop.frame_cap() == Some(self.display_rate);
        self.display_rate = rate;
        if self.follows_display {
            self.command(Command::SetFrameCap(Some(rate)));
        }
    }

    fn hold(&mut self, reason: PauseReason, held: bool) {
        self.command(if held { Command::Pause(reason) } else { Command::Resume(reason) });
    }

    fn command(&mut self, command: Command) {
        // A refusal means that the loop is as asked already, or past asking.
        self.game_loop.apply(command).ok();
    }
}
