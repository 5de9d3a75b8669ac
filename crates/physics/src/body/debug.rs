//! A body's `Debug` output. Programs can see it, so its labels do not follow private names.

use std::fmt::{Debug, Formatter, Result};

use super::{Body, SleepState};

impl Debug for Body {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        formatter
            .debug_struct("Body")
            .field("kind", &self.kind)
            .field("shape", &self.shape)
            .field("position", &self.position)
            .field("previous", &self.previous)
            .field("velocity", &self.velocity)
            .field("force", &self.force)
            .field("mass", &self.mass)
            .field("gravity_scale", &self.gravity_scale)
            .field("damping", &self.damping)
            .field("friction", &self.friction)
            .field("restitution", &self.restitution)
            .field("layers", &self.layers)
            .field("mask", &self.mask)
            .field("user", &self.user)
            .field("sensor", &self.sensor)
            .field("one_way", &self.one_way)
            .field("events", &self.events)
            .field("jammed", &self.reached_impact_limit)
            .field("loaded", &self.can_warm_start)
            .field("rest", &self.sleep)
            .field("tiles", &self.tiles)
            .field("character", &self.character)
            .finish()
    }
}

impl Debug for SleepState {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        formatter
            .debug_struct("Rest")
            .field("anchor", &self.anchor)
            .field("seconds", &self.seconds)
            .field("island", &self.island)
            .finish()
    }
}
