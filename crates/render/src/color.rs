//! Colours.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// An sRGB colour with 8 bits a channel and straight (not premultiplied) alpha.
///
/// A colour computed from a NaN or an infinity remembers it, and what is drawn with it is
/// [skipped](crate::Canvas::skipped).
///
/// ```
/// use evenstep_render::Color;
///
/// const SKY: Color = Color::hex(0x4a90d9);
/// assert_eq!(SKY, "#4a90d9".parse()?);
/// assert_eq!(Color::hsl(120.0, 1.0, 0.5).with_alpha(0.2), Color::rgba(0, 255, 0, 51));
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    rgba: [u8; 4],
    finite: bool,
}

impl Color {
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque colour written as `0xRRGGBB`. Higher bits are ignored.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self::rgb(red, green, blue)
    }

    /// An opaque colour.
    #[inline]
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::rgba(red, green, blue, 255)
    }

    /// A colour whose alpha runs from 0 (transparent) to 255 (opaque).
    #[inline]
    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self { rgba: [red, green, blue, alpha], finite: true }
    }

    /// An opaque colour as CSS defines it: a hue in degrees, which wraps, and a saturation and a
    /// lightness from 0 to 1.
    pub fn hsl(hue: f32, saturation: f32, lightness: f32) -> Self {
        let finite = hue.is_finite() && saturation.is_finite() && lightness.is_finite();
        let lightness = lightness.clamp(0.0, 1.0);
        let half_chroma = saturation.clamp(0.0, 1.0) * lightness.min(1.0 - lightness);
        let channel = |channel_hue: f32| {
            let hue_distance = ((hue - channel_hue + 180.0).rem_euclid(360.0) - 180.0).abs();
            to_byte(lightness + half_chroma * ((90.0 - hue_distance) / 30.0).clamp(-1.0, 1.0))
        };
        Self { rgba: [channel(0.0), channel(120.0), channel(240.0), 255], finite }
    }

    /// This colour with its alpha replaced: 0 is transparent and 1 is opaque.
    #[inline]
    #[must_use]
    pub const fn with_alpha(mut self, alpha: f32) -> Self {
        self.rgba[3] = to_byte(alpha);
        self.finite &= alpha.is_finite();
        self
    }

    /// Interpolates linearly from this colour (`share` = 0) to `other` (1). Each channel is
    /// interpolated on its own, so going towards [`TRANSPARENT`](Self::TRANSPARENT) also darkens.
    /// To fade, use [`with_alpha`](Self::with_alpha).
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        let channel = |index: usize| {
            let (from, to) = (f32::from(self.rgba[index]), f32::from(other.rgba[index]));
            (from + (to - from) * share.clamp(0.0, 1.0) + 0.5) as u8
        };
        let finite = self.finite && other.finite && share.is_finite();
        Self { rgba: std::array::from_fn(channel), finite }
    }

    /// Alpha, from 0 to 1.
    #[inline]
    pub const fn alpha(self) -> f32 {
        self.rgba[3] as f32 / 255.0
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_rgba(self) -> [u8; 4] {
        self.rgba
    }

    pub(crate) const fn is_finite(self) -> bool {
        self.finite
    }

    /// This colour with its alpha multiplied by an opacity from 0 to 1.
    #[inline]
    pub(crate) fn faded(mut self, opacity: f32) -> Self {
        if opacity != 1.0 {
            self.rgba[3] = (f32::from(self.rgba[3]) * opacity + 0.5) as u8;
        }
        self
    }

    /// The pixel as images hold it: premultiplied, with red in the low byte.
    #[inline]
    pub(crate) fn to_premultiplied(self) -> u32 {
        let [red, green, blue, alpha] = self.rgba;
        if alpha == 255 {
            return u32::from_le_bytes(self.rgba);
        }
        let premultiply = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
        u32::from_le_bytes([premultiply(red), premultiply(green), premultiply(blue), alpha])
    }

    #[inline]
    pub(crate) fn from_premultiplied(pixel: u32) -> Self {
        let [red, green, blue, alpha] = pixel.to_le_bytes();
        let unpremultiply = |channel: u8| {
            let alpha = u32::from(alpha);
            ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8
        };
        match alpha {
            0 => Self::TRANSPARENT,
            255 => Self::rgb(red, green, blue),
            _ => Self::rgba(unpremultiply(red), unpremultiply(green), unpremultiply(blue), alpha),
        }
    }
}

/// Rounds 0..=1 to 0..=255; the cast clamps.
#[inline]
const fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

impl Default for Color {
    /// Transparent.
    fn default() -> Self {
        Self::TRANSPARENT
    }
}

impl FromStr for Color {
    type Err = Error;

    /// Reads `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. The `#` is optional.
    fn from_str(text: &str) -> Result<Self, Error> {
        let trimmed = text.trim();
        let digits = trimmed.strip_prefix('#').unwrap_or(trimmed).chars();
        let digits: Option<Vec<u8>> = digits.map(|c| Some(c.to_digit(16)? as u8)).collect();
        let digits = digits.unwrap_or_default();
        let per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return Err(Error::Color { text: text.to_owned() }),
        };
        let mut color = Self::BLACK;
        for (channel, digits) in color.rgba.iter_mut().zip(digits.chunks(per_channel)) {
            *channel = digits[0] * 16 + digits[per_channel - 1];
        }
        Ok(color)
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = if self.finite { "" } else { " (not finite)" };
        write!(f, "#{:08x}{note}", u32::from_be_bytes(self.rgba))
    }
}
