//! The canvas, tested through its public API.

mod allocation;
mod circles;
mod clip_paths;
mod damage;
mod extremes;
mod image_formats;
mod images;
mod invalid;
mod occlusion;
mod paints;
mod paths;
mod pixel_art;
mod png_files;
mod scenes;
mod shapes;
mod state;
mod strokes;
mod support;
mod targets;
#[cfg(feature = "text")]
mod test_fonts;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "text")]
mod text_fonts;
#[cfg(feature = "text")]
mod text_pixels;
#[cfg(feature = "shaping")]
mod text_shaping;
#[cfg(feature = "text")]
mod text_wrapping;
mod tiles;
