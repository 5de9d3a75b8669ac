//! Clipping to paths.

use super::state::DrawState;
use crate::draw_list::Primitive;
use crate::pixel_rect::PixelRect;
use crate::{Canvas, FillRule, Path};

/// A clip path of this frame. They form a tree, in which a parent comes before its children.
#[derive(Clone, Copy)]
pub(super) struct ClipPath {
    /// Its index among the draw list's paths.
    path: u32,
    parent: Option<u32>,
}

impl Canvas {
    /// The most clip paths that can be in force at once, as each saves the pixels under it. What is
    /// drawn under more is [skipped](Self::skipped).
    pub const MAX_CLIP_PATHS: usize = 64;

    /// Clips drawing to the inside of a path, with an anti-aliased edge, until the state is restored.
    ///
    /// ```
    /// use evenstep_render::{Canvas, Color, FillRule, PathBuilder};
    ///
    /// let porthole = PathBuilder::from_circle(32.0, 32.0, 24.0).unwrap();
    /// let mut canvas = Canvas::new(64, 64)?;
    /// canvas.scoped(|canvas| {
    ///     canvas.clip_path(&porthole, FillRule::Winding);
    ///     canvas.rect(canvas.bounds(), Color::WHITE);
    /// });
    /// assert_eq!(canvas.to_image().pixel(10, 10), Some(Color::TRANSPARENT));
    /// # Ok::<(), evenstep_render::Error>(())
    /// ```
    pub fn clip_path(&mut self, path: &Path, rule: FillRule) {
        self.outline.set_path(path);
        let parent_of = |&clip: &u32| self.clip_paths[clip as usize].parent;
        let depth = std::iter::successors(self.state.clip_path, parent_of).count();
        self.state.valid &= self.outline.is_finite() && depth < Self::MAX_CLIP_PATHS;
        let added = if self.state.valid { self.add_fill(rule) } else { None };
        let Some((clip, path)) = added else { return self.state.clip = PixelRect::default() };
        self.clip_paths.push(ClipPath { path, parent: self.state.clip_path });
        let clip_path = Some(self.clip_paths.len() as u32 - 1);
        self.set_state(DrawState { clip, clip_path, ..self.state });
    }

    /// Ends the clip paths from `from` up to what it has in common with `to`, and begins those down
    /// to `to`.
    pub(super) fn change_clip_path(&mut self, from: Option<u32>, to: Option<u32>) {
        let Some(later) = from.max(to).filter(|_| from != to) else { return };
        let ClipPath { path, parent } = self.clip_paths[later as usize];
        let area = self.list.paths[path as usize].area;
        if from > to {
            self.list.push(area, Primitive::EndClip);
            self.change_clip_path(parent, to);
        } else {
            self.change_clip_path(from, parent);
            self.list.push(area, Primitive::BeginClip { path });
        }
    }
}
