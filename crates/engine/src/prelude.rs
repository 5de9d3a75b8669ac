//! What nearly every game needs: `use evenstep::prelude::*;`.

pub use std::process::ExitCode;
pub use std::time::Duration;

pub use evenstep_anim::{Easing, Interpolated, Repeat, Tween};
pub use evenstep_input::{Input, Key, MouseButton};
pub use evenstep_loop::Timer;
pub use evenstep_render::{
    Align, Blend, Camera, Canvas, Color, Fit, Gradient, Image, Paint, Rect, Sprite, Stroke,
    TextStyle, VerticalAlign,
};
pub use evenstep_time::{Moment, Rate, Speed};
pub use evenstep_ui::{Button, Choice, Slider};
pub use glam::{Vec2, vec2};

pub use crate::{App, Checksum, Fields, Flag, Frame, Game, Options, Rng, Setup, Tick, Update};
