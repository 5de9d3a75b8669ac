//! The layers of a frame. In [`Fit::LowRes`], small ones are enlarged under the one at full
//! resolution. Otherwise there is only that.

use glam::{DVec2, IVec2, UVec2, Vec2};

use super::state::DrawState;
use crate::bounds::Bounds;
use crate::draw_list::{DrawList, Layer};
use crate::pixel_rect::PixelRect;
use crate::{Canvas, Damage, Fit, Image, Viewport};

/// Each costs up to a pass over the whole target. The last takes all later drawing, unscrolled.
const MAX_SMALL_LAYERS: usize = 8;

/// Which layer a draw state draws in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LayerKey {
    Full,
    Small(Scroll),
}

/// How a small layer is placed on the target.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Scroll {
    /// How far it is moved left and up, in physical pixels. That is at most one of its own pixels.
    pub(super) offset: IVec2,
    /// The clip from outside its camera, in physical pixels, which must not move with it.
    pub(super) clip: Option<PixelRect>,
    /// Which camera of the frame it is for, so that layers do not merge when their offsets agree.
    camera: u32,
}

#[derive(Default)]
pub(super) struct SmallLayer {
    pub(super) layer: Layer,
    pub(super) scroll: Scroll,
    pub(super) image: Image,
    pub(super) damage: Damage,
}

/// The layer that is being recorded is lent to the draw list, and an empty one is in its place.
#[derive(Default)]
pub(super) struct Layers {
    pub(super) full: Layer,
    /// From the bottom up. Those past `small_count` only keep their memory.
    pub(super) small: Vec<SmallLayer>,
    pub(super) small_count: usize,
    /// The enlarged small layers, followed by `full`.
    pub(super) stacked: Layer,
    /// Whether the lent one is the last small layer, and not `full`.
    is_small_lent: bool,
    cameras: u32,
}

impl Layers {
    /// Takes the lent layer back, or lends it again.
    pub(super) fn swap_with(&mut self, list: &mut DrawList) {
        let own = if self.is_small_lent {
            &mut self.small[self.small_count - 1].layer
        } else {
            &mut self.full
        };
        std::mem::swap(own, &mut list.layer);
    }

    /// Empties them all, and lends the one for `key`.
    pub(super) fn reset(
        &mut self,
        viewport: &Viewport,
        background: u32,
        key: LayerKey,
        list: &mut DrawList,
    ) {
        self.swap_with(list);
        self.full.reset(viewport.physical_size(), viewport.area());
        self.full.bars = viewport.bar_color().to_premultiplied();
        self.small_count = 0;
        if viewport.fit() == Fit::LowRes {
            self.add_small(small_size(viewport), Scroll::default()).background = background;
        } else {
            self.full.background = background;
        }
        self.lend(key, list);
    }

    pub(super) fn select(&mut self, key: LayerKey, list: &mut DrawList) {
        self.swap_with(list);
        self.lend(key, list);
    }

    fn lend(&mut self, key: LayerKey, list: &mut DrawList) {
        if let LayerKey::Small(scroll) = key {
            let count = self.small_count;
            let last = &mut self.small[count - 1];
            if last.scroll != scroll && count < MAX_SMALL_LAYERS {
                let would_clip_background = last.layer.background != 0 && scroll.clip.is_some();
                if last.layer.is_blank() && !would_clip_background {
                    last.scroll = scroll;
                } else {
                    let size = last.layer.size;
                    self.add_small(
                        size,
                        if count + 1 < MAX_SMALL_LAYERS { scroll } else { Scroll::default() },
                    );
                }
            }
        }
        self.is_small_lent = key != LayerKey::Full;
        self.swap_with(list);
    }

    fn add_small(&mut self, size: UVec2, scroll: Scroll) -> &mut Layer {
        self.small_count += 1;
        self.small.resize_with(self.small.len().max(self.small_count), SmallLayer::default);
        let small = &mut self.small[self.small_count - 1];
        small.scroll = scroll;
        small.layer.reset(size, PixelRect::from_size(size));
        &mut small.layer
    }
}

/// A small layer has a spare column and row, which scrolling brings into view.
fn small_size(viewport: &Viewport) -> UVec2 {
    viewport.logical_size() + 1
}

impl Canvas {
    pub(super) fn initial_state(&self) -> DrawState {
        if self.viewport.fit() == Fit::LowRes {
            let area = PixelRect::from_size(small_size(&self.viewport));
            DrawState::new(LayerKey::Small(Scroll::default()), area, 1.0)
        } else {
            DrawState::new(LayerKey::Full, self.viewport.area(), self.viewport.scale())
        }
    }

    /// Runs `draw` in a [scope](Self::scoped), at the target's own resolution: for text that should
    /// be sharp. Coordinates stay the same.
    ///
    /// It makes a difference only in [`Fit::LowRes`]. There, what it draws is on top of everything
    /// in the small frame buffer, and starts with hard edges and snapping off. A clip path from outside clips it only to that path's bounds.
    ///
    /// ```
    /// use evenstep_render::{Canvas, Color, Fit, Viewport, vec2};
    ///
    /// let viewport = Viewport::new(320, 180)?.with_fit(Fit::LowRes).with_physical_size(1280, 720)?;
    /// let mut canvas = Canvas::from(viewport);
    /// canvas.circle(vec2(100.0, 90.0), 20.0, Color::WHITE); // in big pixels
    /// canvas.full_resolution(|canvas| canvas.circle(vec2(220.0, 90.0), 20.0, Color::WHITE));
    /// # Ok::<(), evenstep_render::Error>(())
    /// ```
    pub fn full_resolution<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|canvas| {
            canvas.leave_small_layer();
            draw(canvas)
        })
    }

    /// From a small layer's pixels to physical ones.
    fn enlarge(&self, small: DVec2, scroll: Scroll) -> DVec2 {
        let origin = self.viewport.area().min().as_dvec2() - scroll.offset.as_dvec2();
        small * f64::from(self.viewport.scale()) + origin
    }

    /// The clip in physical pixels, whichever layer is drawn in.
    pub(super) fn physical_clip(&self) -> PixelRect {
        let LayerKey::Small(scroll) = self.state.layer else { return self.state.clip };
        let Bounds { min, max } = self.state.clip.into();
        let [min, max] = [min, max].map(|corner| self.enlarge(corner, scroll).as_vec2());
        scroll.clip.unwrap_or(self.viewport.area()).with_centers_in(min, max).unwrap_or_default()
    }

    fn leave_small_layer(&mut self) {
        let LayerKey::Small(scroll) = self.state.layer else { return };
        let mut state = DrawState {
            layer: LayerKey::Full,
            clip: self.physical_clip(),
            clip_path: None,
            hard_edges: false,
            snaps: false,
            ..self.state
        };
        state.set_translation(self.enlarge(state.translation, scroll));
        state.set_matrix(state.transform.matrix2 * self.viewport.scale());
        self.set_state(state);
    }

    /// Translates by whole pixels of a new small layer, which makes up the rest as it is enlarged.
    pub(super) fn scroll_smoothly(&mut self, offset: Vec2) {
        let LayerKey::Small(outer) = self.state.layer else { return };
        let (mut state, scale) = (self.state, f64::from(self.viewport.scale()));
        let exact =
            state.transform_f64().matrix2 * offset.as_dvec2() - outer.offset.as_dvec2() / scale;
        let whole = exact.ceil();
        state.set_translation(state.translation + whole);
        self.layers.cameras = self.layers.cameras.wrapping_add(1);
        state.layer = LayerKey::Small(Scroll {
            offset: ((whole - exact) * scale).round().min(DVec2::splat(scale)).as_ivec2(),
            clip: Some(self.physical_clip()).filter(|&clip| clip != self.viewport.area()),
            camera: self.layers.cameras,
        });
        if state.clip_path.is_none() && state.clip.width() > 0 {
            // Scrolling brings one more column and row into the clip.
            let grown =
                self.list.layer.content.with_centers_in(state.clip.min(), state.clip.max() + 1.0);
            state.clip = grown.unwrap_or_default();
        }
        self.set_state(state);
    }
}
