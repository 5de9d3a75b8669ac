//! Where a display's pixels go: a window or a canvas.

use evenstep_render::{MAX_SIDE, Target, Viewport};
use glam::UVec2;

use crate::game::{Error, WindowSettings, WindowState};
use crate::host::Driver;

/// A window or a canvas.
pub(crate) trait Surface {
    /// The size, in the display's own pixels.
    fn size(&self) -> UVec2;

    /// How many of those make one of the desktop's or the page's.
    fn pixel_ratio(&self) -> f64;

    /// Whether it really fills the screen, whatever was asked for.
    fn is_fullscreen(&self) -> bool;

    /// The largest size that its monitor has room for, if that is known.
    fn max_size(&self) -> Option<UVec2> {
        None
    }

    /// Asks for another size. A canvas keeps the one that its page gives it.
    fn resize(&mut self, _size: UVec2) {}

    fn apply(&mut self, change: WindowChange<'_>);

    /// Has `raster` fill a buffer of this size, and shows it.
    fn present(&mut self, size: UVec2, raster: impl FnOnce(Target<'_>)) -> Result<(), Error>;
}

/// A setting of the window that the game has changed.
#[derive(Debug, Clone, Copy)]
pub(crate) enum WindowChange<'a> {
    Title(&'a str),
    Fullscreen(bool),
    CursorVisible(bool),
}

/// The game's scene, fitted to the surface.
pub(crate) fn viewport(driver: &Driver, surface: &impl Surface) -> Viewport {
    let (logical, size) = (driver.session.viewport(), surface.size().min(UVec2::splat(MAX_SIDE)));
    logical.with_physical_size(size.x, size.y).unwrap_or(logical)
}

/// Draws the game as it is now over the whole surface, and shows it.
pub(crate) fn paint(driver: &mut Driver, surface: &mut impl Surface) {
    if surface.size().min_element() == 0 {
        return;
    }
    let viewport = viewport(driver, surface);
    driver.session.window.state = WindowState {
        scale: scale_within(surface.size(), viewport.logical_size(), surface.pixel_ratio()),
        is_fullscreen: surface.is_fullscreen(),
    };
    driver.draw(viewport);
    driver.session.draw_bar(surface.pixel_ratio() as f32);
    // Getting a buffer can wait for the display, so it counts as presenting too.
    driver.begin_present();
    let presented = surface.present(viewport.physical_size(), |target| {
        driver.raster(target);
        driver.begin_present();
    });
    if let Err(error) = presented {
        driver.session.fail(error);
    }
}

/// Gives the surface each setting in which `wanted` differs from `applied`, and updates that.
pub(super) fn apply_changes(
    surface: &mut impl Surface,
    applied: &mut WindowSettings,
    wanted: &WindowSettings,
) {
    if wanted == applied {
        return;
    }
    if wanted.title != applied.title {
        surface.apply(WindowChange::Title(&wanted.title));
    }
    if wanted.fullscreen != applied.fullscreen {
        surface.apply(WindowChange::Fullscreen(wanted.fullscreen));
    }
    if wanted.cursor_visible != applied.cursor_visible {
        surface.apply(WindowChange::CursorVisible(wanted.cursor_visible));
    }
    applied.clone_from(wanted);
}

/// Makes the surface `scale` times the logical size, or as many times as there is room for.
pub(super) fn apply_scale(surface: &mut impl Surface, logical: UVec2, scale: u32) {
    let ratio = surface.pixel_ratio();
    let room = surface.max_size().unwrap_or(UVec2::MAX).min(UVec2::splat(MAX_SIDE));
    let scale = scale.clamp(1, scale_within(room, logical, ratio));
    let size = (logical.as_dvec2() * f64::from(scale) * ratio).round();
    surface.resize(size.as_uvec2().max(UVec2::ONE));
}

/// The largest multiple of `logical` that fits in `size` once it is rounded to pixels, or else 1.
fn scale_within(size: UVec2, logical: UVec2, pixel_ratio: f64) -> u32 {
    let unrounded = size.as_dvec2() + 0.499;
    ((unrounded / (logical.as_dvec2() * pixel_ratio)).min_element() as u32).max(1)
}
