//! The colours that the performance panel and the timeline bar share.

use evenstep_render::Color;

pub(crate) const BORDER: Color = Color::hex(0x3a3f63);
pub(crate) const BRIGHT: Color = Color::WHITE;
pub(crate) const DIM: Color = Color::hex(0xb4b9d0);
pub(crate) const ALARM: Color = Color::hex(0xff8095);
