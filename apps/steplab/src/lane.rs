//! The four ways to step.

use std::collections::VecDeque;

use evenstep::game_loop::{self, Step};
use evenstep::prelude::*;

use crate::motion::{Motion, Pose};

/// How many frames of error a lane plots.
pub(crate) const HISTORY: usize = 220;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    PerFrame,
    Variable,
    Fixed,
    Interpolated,
}

impl Method {
    pub(crate) const ALL: [Self; 4] =
        [Self::PerFrame, Self::Variable, Self::Fixed, Self::Interpolated];
}

pub(crate) struct Lane {
    pub(crate) method: Method,
    motion: Motion,
    between_ticks: Interpolated<Pose>,
    /// What is drawn.
    pub(crate) pose: Pose,
    /// For each recent frame, how many pixels the ball and the block were from their true places.
    pub(crate) errors: VecDeque<[f32; 2]>,
}

impl Lane {
    pub(crate) fn new(method: Method) -> Self {
        let motion = Motion::new();
        let pose = motion.pose();
        Self { method, motion, between_ticks: pose.into(), pose, errors: VecDeque::new() }
    }

    pub(crate) fn tick(&mut self, step: Step) {
        if matches!(self.method, Method::Fixed | Method::Interpolated) {
            self.motion.step(step.span());
            self.between_ticks.set(step.number(), self.motion.pose());
        }
    }

    pub(crate) fn end_frame(&mut self, frame: &game_loop::Frame, exact: Pose) {
        match self.method {
            Method::PerFrame => self.motion.step(Rate::HZ_60.period()),
            Method::Variable => self.motion.step(frame.duration),
            Method::Fixed | Method::Interpolated => {}
        }
        self.pose = match self.method {
            Method::Interpolated => self.between_ticks.at(frame.moment),
            _ => self.motion.pose(),
        };
        if self.errors.len() == HISTORY {
            self.errors.pop_front();
        }
        self.errors.push_back([0, 1].map(|part| self.pose[part].distance(exact[part])));
    }
}
