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
///     canvas.camera(camera);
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
    scrolls_smoothly: bool,
}

impl Camera {
    /// Looks at `center` through a screen of this logical size.
    pub const fn new(center: Vec2, screen_size: Vec2) -> Self {
        Self { center, screen_size, zoom: 1.0, rotation: 0.0, scrolls_smoothly: false }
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

    /// Lets it scroll by less than a big pixel in [`Fit::LowRes`](crate::Fit::LowRes), when it is
    /// given to [`Canvas::camera`](crate::Canvas::camera). What it sees gets a small frame buffer of
    /// its own, which is shifted as it is enlarged. So each layer of parallax can have such a camera,
    /// and what is drawn outside them stays still.
    ///
    /// A frame has at most 8 such buffers, counting those for what is drawn between the cameras, and
    /// the last does not scroll smoothly. A clip path from outside the camera is shifted with it. Sprites stay on their buffer's grid, so one that the camera
    /// follows exactly sways by up to half a big pixel, unless it is drawn at full resolution.
    #[must_use]
    pub const fn with_smooth_scrolling(mut self, enabled: bool) -> Self {
        self.scrolls_smoothly = enabled;
        self
    }

    /// Looks at another point of the world.
    #[must_use]
    pub const fn with_center(mut self, center: Vec2) -> Self {
        self.center = center;
        self
    }

    /// Moves as little as it must to see nothing outside `room`, at the zoom and rotation that it has now.
    /// Along an axis on which the room is the smaller, it looks at the room's middle.
    ///
    /// ```
    /// use evenstep_render::{Camera, Rect, vec2};
    ///
    /// let room = Rect::new(0.0, 0.0, 1000.0, 100.0);
    /// let camera = Camera::new(vec2(20.0, 90.0), vec2(320.0, 180.0));
    /// assert_eq!(camera.confined_to(room).center(), vec2(160.0, 50.0));
    /// assert_eq!(camera.with_zoom(4.0).confined_to(room).center(), vec2(40.0, 77.5));
    /// ```
    #[must_use]
    pub fn confined_to(self, room: Rect) -> Self {
        let seen = self.with_center(Vec2::ZERO).visible().size();
        let reach = seen.min(room.size()) / 2.0;
        self.with_center(self.center.max(room.min() + reach).min(room.max() - reach))
    }

    pub(crate) fn scrolls_smoothly(self) -> bool {
        self.scrolls_smoothly
    }

    /// The point of the world that it looks at.
    pub const fn center(self) -> Vec2 {
        self.center
    }

    /// The transform to the screen from an offset in the world, measured from the centre.
    pub(crate) fn projection(self) -> Affine2 {
        Self { center: Vec2::ZERO, ..self }.into()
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
