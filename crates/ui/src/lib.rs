//! A few controls and overlays for a game. Positions and sizes are logical pixels, and y points
//! down.
//!
//! A [`Button`], [`Choice`] or [`Slider`] lives in the game's state. Give it the input once a frame
//! with `update`, and draw it with `draw`. Each works by mouse, by touch and by a key that it
//! shows, and misses no click, however short. It reads no clock, so it replays exactly.
//!
//! ```
//! use evenstep_input::{Event, Input, Key};
//! use evenstep_render::{Canvas, Rect};
//! use evenstep_ui::Button;
//!
//! let mut restart = Button::new(Rect::new(100.0, 70.0, 120.0, 36.0), "Restart").with_key(Key::KeyR);
//!
//! let mut input = Input::default();
//! input.apply(&Event::KeyDown(Key::KeyR));
//! assert!(restart.update(&input));
//!
//! let mut canvas = Canvas::new(320, 180)?;
//! restart.draw(&mut canvas);
//! # Ok::<(), evenstep_render::Error>(())
//! ```
//!
//! A [`Focus`] lets keys and pads work a set of them. A [`Menu`] is a list of rows with its own focus,
//! and a [`Typewriter`] types out a dialogue.
//!
//! [`FrameGraph`], [`PerformancePanel`], [`PauseOverlay`] and [`TouchControls`] only draw.
//! [`TimelineBar`] also says what lies under a pointer. There is no layout or text entry: for
//! a real interface, use a GUI library.

mod button;
mod choice;
mod error;
mod focus;
mod graph;
mod hit_area;
mod label;
mod menu;
mod navigation;
mod palette;
mod panel;
mod pause;
mod scale;
mod screen;
mod slider;
mod theme;
mod timeline;
mod touch_controls;
mod typewriter;

pub use button::Button;
pub use choice::Choice;
pub use error::Error;
pub use focus::{Focus, Focusable};
pub use graph::FrameGraph;
pub use menu::{Menu, MenuEvent};
pub use panel::PerformancePanel;
pub use pause::PauseOverlay;
pub use scale::Scale;
pub use slider::Slider;
pub use theme::Theme;
pub use timeline::{TimelineBar, TimelineMark, TimelinePart};
pub use touch_controls::TouchControls;
pub use typewriter::Typewriter;
