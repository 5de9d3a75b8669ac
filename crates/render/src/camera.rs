//! A view into a world that is larger than the screen.

use glam::{Affine2, Vec2};

use crate::Rect;
use crate::bounds::Bounds;

/// Puts a point of the world at the middle of the screen, zoomed and rotated.
///
/// ```
/// use evenstep_render::{Camera, Canvas, Color, vec2};
///
/// let mut canvas = Canvas::new(320, 180)?;
/// let player = vec2(5000.0, 700.0);
/// let camera = Camera::new(player, canvas.size()).with_zoom(2.0);
/// canvas.scoped(|canvas| {
///     canvas.transform(camera);
///     canvas.circle(player, 8.0, Color::WHITE);
/// });
/// assert_eq!(camera.to_world(vec2(160.0, 90.0)), player);
/// # Ok::<(), evenstep_render::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    center: Vec2,
    screen_size: Vec2,
    zoom: f32,
    rotation: f32,
}

impl Camera {
    /// Looks at `center` through a screen of this logical size.
    pub const fn new(center: Vec2, screen_size: Vec2) -> Self {
        Self { center, screen_size, zoom: 1.0, rotation: 0.0 }
    }

    /// Sets how many logical pixels a unit of the world takes. The default is 1.
    #[must_use]
    pub const fn with_zoom(mut self, zoom: f32) -> Self {
        self.zoom = zoom;
        self
    }

    /// Rotates the camera clockwise, so the world appears to rotate the other way.
    #[must_use]
    pub const fn with_rotation(mut self, radians: f32) -> Self {
        self.rotation = radians;
        self
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(self, world: Vec2) -> Vec2 {
        let rotated = Vec2::from_angle(-self.rotation).rotate(world - self.center);
        rotated * self.zoom + self.screen_size / 2.0
    }

    /// Which point of the world is at a point of the screen, such as the pointer.
    pub fn to_world(self, screen: Vec2) -> Vec2 {
        let offset = (screen - self.screen_size / 2.0) / self.zoom;
        Vec2::from_angle(self.rotation).rotate(offset) + self.center
    }

    /// The bounding box of the visible part of the world, for choosing which tiles to draw.
    pub fn visible(self) -> Rect {
        let screen = Bounds::from(Rect::from_corners(Vec2::ZERO, self.screen_size));
        let corners = screen.corners().map(|corner| self.to_world(corner.as_vec2()).as_dvec2());
        let world = Bounds::from_points(corners);
        Rect::from_corners(world.min.as_vec2(), world.max.as_vec2())
    }
}

impl From<Camera> for Affine2 {
    /// The transform from the world to the screen.
    fn from(camera: Camera) -> Self {
        let origin = camera.to_screen(Vec2::ZERO);
        Self::from_scale_angle_translation(Vec2::splat(camera.zoom), -camera.rotation, origin)
    }
}
