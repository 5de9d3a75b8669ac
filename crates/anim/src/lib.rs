//! Interpolation between ticks, easing curves and tweens.
