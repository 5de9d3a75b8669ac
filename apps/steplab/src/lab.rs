//! The lab's own loop, and the timing faults that can be injected into it.

use std::collections::VecDeque;
use std::mem;

use evenstep::game_loop::{Command, Error, Loop, State, Timestamp};
use evenstep::prelude::*;

use crate::INITIAL_TICK_RATE;
use crate::animation::{Animation, Pose};
use crate::lane::{HISTORY, Lane, StepMethod};

/// The app's loop has clamped its time already. This only bounds the work of an extreme fast-forward.
const CLAMP: Duration = Duration::from_secs(600);
/// Long enough to see, and soon over.
const HITCH: Duration = Duration::from_millis(200);
/// With jitter on, this fraction of the frames is missed, so the rest come unevenly.
const MISSED_FRACTION: f32 = 0.35;

#[derive(Clone)]
pub(crate) struct Lab {
    pub(crate) game_loop: Loop,
    pub(crate) lanes: [Lane; 4],
    pub(crate) jitter: bool,
    /// For each frame that the lanes plot, whether it ended a hitch.
    pub(crate) hitches: VecDeque<bool>,
    /// The game time that has passed.
    pub(crate) time: Duration,
    /// The lab's clock. A hitch or a missed frame only withholds its readings from the loop, so the
    /// app itself never stalls.
    now: Duration,
    stalled_until: Duration,
    is_in_hitch: bool,
    rng: Rng,
}

impl Lab {
    pub(crate) fn new(rng: Rng) -> Result<Self, Error> {
        let mut lab = Self {
            game_loop: Loop::builder().tick_rate(INITIAL_TICK_RATE).clamp(CLAMP).build()?,
            lanes: StepMethod::ALL.map(Lane::new),
            jitter: false,
            hitches: VecDeque::new(),
            time: Duration::ZERO,
            now: Duration::ZERO,
            stalled_until: Duration::ZERO,
            is_in_hitch: false,
            rng,
        };
        lab.apply(Command::Start)?;
        Ok(lab)
    }

    pub(crate) fn apply(&mut self, command: Command) -> Result<(), Error> {
        self.game_loop.apply(command)?;
        match command {
            // The first timestamp only starts the loop's clock.
            Command::Start => _ = self.game_loop.begin_frame(Timestamp::exact(self.now)),
            Command::Reset => {
                self.lanes = StepMethod::ALL.map(Lane::new);
                self.hitches.clear();
                self.time = Duration::ZERO;
            }
            _ => {}
        }
        Ok(())
    }

    /// The state as the user sees it. Nothing runs while the app is paused.
    pub(crate) fn state(&self, is_app_paused: bool) -> State {
        match self.game_loop.state() {
            State::Running if is_app_paused => State::Paused,
            state => state,
        }
    }

    pub(crate) fn cause_hitch(&mut self) {
        self.is_in_hitch = true;
        self.stalled_until = self.now + HITCH;
    }

    pub(crate) fn exact(&self) -> Pose {
        Animation::exact(self.time)
    }

    pub(crate) fn advance(&mut self, dt: Duration) {
        self.now += dt;
        if dt.is_zero()
            || self.now < self.stalled_until
            || self.jitter && self.rng.chance(MISSED_FRACTION)
        {
            return;
        }
        self.game_loop.begin_frame(Timestamp::exact(self.now));
        while let Some(step) = self.game_loop.next_tick(self.now) {
            self.lanes.iter_mut().for_each(|lane| lane.tick(step));
        }
        let frame = self.game_loop.end_frame();
        let ends_hitch = mem::take(&mut self.is_in_hitch);
        if self.game_loop.state() == State::Running && !frame.duration.is_zero() {
            self.time += frame.duration;
            let exact = self.exact();
            self.lanes.iter_mut().for_each(|lane| lane.end_frame(&frame, exact));
            if self.hitches.len() == HISTORY {
                self.hitches.pop_front();
            }
            self.hitches.push_back(ends_hitch);
        }
    }
}
