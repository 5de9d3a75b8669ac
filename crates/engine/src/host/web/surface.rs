//! The canvas, and its pixels.

use evenstep_input::Vec2;
use evenstep_render::{Damage, MAX_SIDE, Target, Viewport};
use glam::{DVec2, UVec2, dvec2};
use web_sys::js_sys::{Object, Reflect};
use web_sys::wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, FocusOptions, ImageData};

use super::page::{CANVAS_ID, Page, browser_error};
use crate::game::{Error, ErrorKind};
use crate::host::display::{Surface, WindowChange};

/// The most pixels that Safari gives a canvas. A larger one is drawn smaller, and stretched.
const MAX_PIXELS: f64 = 4096.0 * 4096.0;

pub(crate) struct CanvasSurface {
    pub(super) page: Page,
    context: CanvasRenderingContext2d,
    bytes: Vec<u8>,
    pub(super) damage: Damage,
    /// The canvas's place in the browser's viewport, and its size, in CSS pixels.
    corner: DVec2,
    extent: DVec2,
    /// Its size in the display's own pixels.
    size: UVec2,
    /// Whether the game wants the whole screen, and has not got it yet.
    wants_fullscreen: bool,
}

impl CanvasSurface {
    pub(crate) fn open(page: Page, title: &str, css_size: (u32, u32)) -> Result<Self, Error> {
        let context = opaque_context(&page).map_err(browser_error)?.ok_or_else(|| {
            let cause = format!("the canvas #{CANVAS_ID} already has a context that is not 2D");
            Error::new(ErrorKind::Window, cause)
        })?;
        add_style(&page, css_size).map_err(browser_error)?;
        if !page.canvas.has_attribute("tabindex") {
            page.canvas.set_tab_index(0);
        }
        // A page that has a title keeps it, until the game sets another.
        if page.document.title().is_empty() {
            page.document.set_title(title);
        }
        Ok(Self {
            page,
            context: context.unchecked_into(),
            bytes: Vec::new(),
            damage: Damage::new(),
            corner: DVec2::ZERO,
            extent: DVec2::ZERO,
            size: UVec2::ZERO,
            wants_fullscreen: false,
        })
    }

    /// Reads the canvas's place and size, and returns whether it now has other pixels. No single event
    /// reports every resize, zoom and move to another monitor, and this query is cheap.
    pub(crate) fn measure(&mut self) -> bool {
        let rect = self.page.canvas.get_bounding_client_rect();
        let ratio = self.page.window.device_pixel_ratio();
        (self.corner, self.extent) =
            (dvec2(rect.x(), rect.y()), dvec2(rect.width(), rect.height()));
        // The browser snaps each edge to a pixel. A size that is one off would blur the picture.
        let size = ((self.corner + self.extent) * ratio).round() - (self.corner * ratio).round();
        let shrink = (MAX_PIXELS / size.element_product()).sqrt();
        let size = size * shrink.min(f64::from(MAX_SIDE) / size.max_element()).min(1.0);
        std::mem::replace(&mut self.size, size.as_uvec2()) != self.size
    }

    /// Where in the game's scene a point of the browser's viewport is.
    pub(super) fn to_logical(&self, viewport: Viewport, client: DVec2) -> Vec2 {
        let physical = (client - self.corner) / self.extent * self.size.as_dvec2();
        viewport.to_logical(physical.as_vec2())
    }

    /// Copies what has changed to the canvas.
    fn put_image(&self, width: u32) -> Result<(), JsValue> {
        // This is a view of our memory, not a copy. Growing the memory detaches it, so it is not kept.
        let image = ImageData::new_with_u8_clamped_array(Clamped(&self.bytes), width)?;
        self.damage.rects().iter().try_for_each(|rect| {
            // The type of a coordinate depends on whether web-sys's unstable APIs are on.
            let [zero, x, y, width, height] =
                [0, rect.x, rect.y, rect.width, rect.height].map(|it| (it as i32).into());
            self.context.put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height(
                &image, zero, zero, x, y, width, height,
            )
        })
    }

    /// Browsers allow fullscreen only just after a key or a click, so this is called after each.
    pub(super) fn ask_for_fullscreen(&self) {
        if self.wants_fullscreen {
            self.page.canvas.request_fullscreen().ok();
        }
    }

    /// The canvas has entered or left fullscreen. Returns whether it is fullscreen now.
    pub(super) fn fullscreen_changed(&mut self) -> bool {
        self.wants_fullscreen = false;
        self.is_fullscreen()
    }

    pub(super) fn focus(&self) {
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        self.page.canvas.focus_with_options(&options).ok();
    }
}

impl Surface for CanvasSurface {
    fn size(&self) -> UVec2 {
        self.size
    }

    fn pixel_ratio(&self) -> f64 {
        self.page.window.device_pixel_ratio()
    }

    fn is_fullscreen(&self) -> bool {
        self.page.document.fullscreen_element().is_some_and(|it| it == **self.page.canvas)
    }

    fn apply(&mut self, change: WindowChange<'_>) {
        match change {
            WindowChange::Title(title) => self.page.document.set_title(title),
            WindowChange::CursorVisible(visible) => {
                let cursor = if visible { "" } else { "none" };
                self.page.canvas.style().set_property("cursor", cursor).ok();
            }
            WindowChange::Fullscreen(fullscreen) => {
                self.wants_fullscreen = fullscreen;
                self.ask_for_fullscreen();
                if !fullscreen && self.is_fullscreen() {
                    self.page.document.exit_fullscreen();
                }
            }
        }
    }

    fn present(&mut self, size: UVec2, raster: impl FnOnce(Target<'_>)) -> Result<(), Error> {
        let canvas = &self.page.canvas;
        if (canvas.width(), canvas.height()) != size.into() {
            canvas.set_width(size.x);
            canvas.set_height(size.y);
            self.damage.reset();
        }
        self.bytes.resize(size.element_product() as usize * 4, 0);
        raster(Target::rgba(&mut self.bytes).with_damage(&mut self.damage, 1));
        self.put_image(size.x).map_err(browser_error)
    }
}

/// An opaque canvas spares the browser a blend.
fn opaque_context(page: &Page) -> Result<Option<Object>, JsValue> {
    let options = Object::new();
    Reflect::set(&options, &"alpha".into(), &false.into())?;
    page.canvas.get_context_with_context_options("2d", &options)
}

/// Gives the canvas a CSS size, which any rule of the page's overrides. Without one it would take
/// its size from its pixels, and grow in every frame at a pixel ratio over 1.
fn add_style(page: &Page, (width, height): (u32, u32)) -> Result<(), JsValue> {
    let sheet = page.document.create_element("style")?;
    sheet.set_text_content(Some(&format!(
        ":where(#{CANVAS_ID}) {{ width: {width}px; max-width: 100%; aspect-ratio: {width} / {height};
            contain-intrinsic-size: {width}px {height}px; outline: none; user-select: none }}
        :root {{ --evenstep-aspect: calc({width} / {height}) }}"
    )));
    page.canvas.before_with_node_1(&sheet)?;
    // Set on the element, these hold even where a security policy refuses the sheet. A border or
    // padding would count as part of the picture.
    let required =
        [("contain", "size"), ("touch-action", "none"), ("border", "0"), ("padding", "0")];
    required.iter().try_for_each(|(name, value)| page.canvas.style().set_property(name, value))
}
