//! The four ways to step.

use std::collections::VecDeque;

use evenstep::game_loop::{self, Step};
use evenstep::prelude::*;

use crate::animation::{Animation, Pose};

/// How many frames of error a lane plots.
pub(crate) const HISTORY: usize = 220;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StepMethod {
    PerFrame,
    Variable,
    Fixed,
    Interpolated,
}

impl StepMethod {
    pub(crate) const ALL: [Self; 4] =
        [Self::PerFrame, Self::Variable, Self::Fixed, Self::Interpolated];
}

#[derive(Clone)]
pub(crate) struct Lane {
    pub(crate) method: StepMethod,
    animation: Animation,
    between_ticks: Interpolated<Pose>,
    /// What is drawn.
    pub(crate) pose: Pose,
    /// For each recent frame, how many pixels the ball and the block were from their true places.
    pub(crate) errors: VecDeque<[f32; 2]>,
}

impl Lane {
    pub(crate) fn new(method: StepMethod) -> Self {
        let animation = Animation::new();
        let pose = animation.pose();
        Self { method, animation, between_ticks: pose.into(), pose, errors: VecDeque::new() }
    }

    pub(crate) fn tick(&mut self, step: Step) {
        if matches!(self.method, StepMethod::Fixed | StepMethod::Interpolated) {
            self.animation.step(step.span());
            self.between_ticks.set(step.number(), self.animation.pose());
        }
    }

    pub(crate) fn end_frame(&mut self, frame: &game_loop::Frame, exact: Pose) {
        match self.method {
            StepMethod::PerFrame => self.animation.step(Rate::HZ_60.period()),
            StepMethod::Variable => self.animation.step(frame.duration),
            StepMethod::Fixed | StepMethod::Interpolated => {}
        }
        self.pose = match self.method {
            StepMethod::Interpolated => self.between_ticks.at(frame.moment),
            _ => self.animation.pose(),
        };
        if self.errors.len() == HISTORY {
            self.errors.pop_front();
        }
        self.errors.push_back([0, 1].map(|object| self.pose[object].distance(exact[object])));
    }
}
