//! A fast 2D canvas for games that needs no GPU. Units are pixels and radians, y points down, and
//! so a positive angle turns clockwise.
//!
//! A [`Canvas`] records a frame's drawing, and [`Canvas::render`] turns it into pixels.
//!
//! ```
//! use evenstep_render::{Canvas, Color, Rect, Stroke, vec2};
//!
//! let mut canvas = Canvas::new(320, 180)?;
//! canvas.clear(Color::hex(0x0a0a1a));
//! canvas.circle(vec2(160.0, 90.0), 24.0, Color::WHITE);
//! canvas.stroke_rect(Rect::new(8.0, 8.0, 304.0, 164.0), Stroke::new(2.0, Color::hex(0x4a90d9)));
//!
//! let picture = canvas.to_image();
//! assert_eq!(picture.pixel(160, 90), Some(Color::WHITE));
//! # Ok::<(), evenstep_render::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Fill a shape | A [`Color`], a [`Gradient`], or a [`Paint`] for opacity and blending |
//! | Outline or dash it | [`Stroke`] |
//! | Draw pictures, atlases and pixel buffers | [`Image`], [`Sprite`] |
//! | Draw text | `Canvas::text`, `TextStyle`, `Font`, `FontSheet` |
//! | Draw a map | [`TileLayer`] |
//! | Scroll, zoom and clip | [`Canvas::save`], [`Camera`], [`Canvas::clip`], [`Canvas::clip_path`] |
//! | Fit any window | [`Viewport`], [`Fit`] |
//! | Get the pixels | [`Target`], [`Canvas::to_image`], `Presenter` |
//! | Redraw only what changed | [`Damage`] |
//! | Use tiny-skia directly | [`Image::pixmap_mut`] |
//!
//! Circles, rectangles, rounded rectangles, lines, images and unrotated text have SIMD routines of
//! their own, and a SIMD path rasterizer draws the rest. Nothing is allocated once the buffers have
//! grown, and the pixels are the same for every thread count and SIMD level.
//!
//! Drawing never fails or panics. A shape with a NaN or an infinity in it is left out and counted
//! in [`Canvas::skipped`]; a finite shape may have any size, and its visible part is drawn.
//!
//! # Features
//!
//! All but `shaping` and `image-formats` are on by default. In a browser `presenter`, `threads` and
//! `system-fonts` have no effect: there a frame goes through [`Target::rgba`] to `putImageData`.
//!
//! | Feature | Adds |
//! |---|---|
//! | `presenter` | `Presenter`, which shows frames in a window through softbuffer |
//! | `threads` | Worker threads for [`Canvas::set_threads`] |
//! | `text` | Text, and the built-in font |
//! | `system-fonts` | Installed fonts, for characters that the chosen font lacks |
//! | `shaping` | Kerning, ligatures, marks, and right-to-left and other complex scripts |
//! | `image-formats` | JPEG, GIF and BMP in [`Image::decode`] and [`Image::load`] |

mod bounds;
mod camera;
mod canvas;
mod color;
mod damage;
mod draw_list;
mod error;
mod gradient;
mod image;
mod outline;
mod paint;
mod pixel_rect;
#[cfg(all(feature = "presenter", not(target_family = "wasm")))]
mod presenter;
mod raster;
mod rect;
mod sprite;
mod stroke;
mod target;
#[cfg_attr(not(feature = "text"), path = "text_none.rs")]
mod text;
mod tiles;
mod viewport;

pub use glam::{self, Affine2, UVec2, Vec2, vec2};
pub use tiny_skia::{self, FillRule, LineCap, LineJoin, Path, PathBuilder};

pub use camera::Camera;
pub use canvas::Canvas;
pub use color::Color;
pub use damage::{Damage, DamageRect};
pub use error::Error;
pub use gradient::Gradient;
pub use image::Image;
pub use paint::{Blend, Paint};
#[cfg(all(feature = "presenter", not(target_family = "wasm")))]
pub use presenter::{Presenter, WindowBuffer};
pub use rect::Rect;
pub use sprite::{Filter, Sprite};
pub use stroke::Stroke;
pub use target::Target;
#[cfg(feature = "text")]
pub use text::{Align, Font, FontSheet, TextStyle, VerticalAlign};
pub use tiles::{Tile, TileLayer, Tileset};
pub use viewport::{Fit, Viewport};

#[cfg(all(doctest, feature = "text"))]
#[doc = include_str!("../README.md")]
struct Readme;

/// The longest side of a canvas or an image, in pixels: twice the width of an 8K display.
pub const MAX_SIDE: u32 = 16_384;

/// The value of [`Canvas::MAX_THREADS`]. It is here so that [`Error`] need not import the canvas.
const MAX_THREADS: usize = 256;

/// The target of this crate's spans and events.
const TRACING: &str = "evenstep::render";
