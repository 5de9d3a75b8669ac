//! Drawing tile layers.

use std::ops::Range;
use std::time::Duration;

use glam::{BVec2, DAffine2, DVec2, UVec2, Vec2, dvec2, uvec2};

use super::images::image_transform;
use crate::bounds::Bounds;
use crate::draw_list::ImageTransform;
use crate::pixel_rect::PixelRect;
use crate::{Canvas, Filter, Sprite, Tile, TileLayer};

/// How far, in pixels, a rotated tile is grown on each side. It is more than the rounding errors
/// that could leave a pixel to neither of two neighbours.
const OVERLAP: f64 = 1.0 / 256.0;

/// Tile layers.
impl Canvas {
    /// Draws the visible part of a tile layer, with its top left corner at a position. `time` chooses
    /// the frames of animated tiles.
    ///
    /// Each pixel belongs to one tile, so there are no seams at any zoom, with either filter. The
    /// bilinear filter smooths within a tile, and not across its edges.
    pub fn tiles(&mut self, layer: &TileLayer, position: Vec2, time: Duration) {
        if !self.accepts("tiles", position.is_finite() && layer.tint.is_finite()) {
            return;
        }
        let filter = layer.filter.unwrap_or(self.viewport.fit().default_filter());
        let mut to_pixel = self.state.transform_f64();
        to_pixel.translation += self.state.offset_in_pixels(position.as_dvec2());
        let cell_to_pixel = to_pixel * DAffine2::from_scale(layer.tileset().tile_size().as_dvec2());
        if cell_to_pixel.matrix2.determinant() == 0.0 {
            return;
        }
        let drawing = TileDrawing { layer, time, filter, cell_to_pixel };
        if self.state.axis_aligned {
            self.draw_upright_tiles(&drawing);
        } else {
            self.draw_rotated_tiles(&drawing);
        }
    }

    fn draw_upright_tiles(&mut self, drawing: &TileDrawing<'_>) {
        let DAffine2 { matrix2, translation } = drawing.cell_to_pixel;
        let (clip, tie_break) = (self.state.clip, self.state.tie_break);
        let [columns, rows] =
            [(0, clip.columns()), (1, clip.rows())].map(|(axis, pixels)| CellRuns {
                origin: translation[axis] + tie_break,
                step: matrix2.diagonal()[axis],
                count: drawing.layer.size()[axis],
                pixels,
            });
        for (y, rows) in rows {
            for (x, columns) in columns.clone() {
                if let Some(tile) = drawing.layer.tile(x, y) {
                    self.push_upright_tile(
                        drawing,
                        tile,
                        uvec2(x, y),
                        PixelRect::from_ranges(columns, rows.clone()),
                    );
                }
            }
        }
    }

    /// Records a tile that has just the pixels of an area.
    fn push_upright_tile(
        &mut self,
        drawing: &TileDrawing<'_>,
        tile: Tile,
        cell: UVec2,
        area: PixelRect,
    ) {
        let (sprite, region, mut to_pixel) = drawing.place(tile, cell, DVec2::ZERO);
        let (step, filter) = (to_pixel.matrix2.diagonal(), drawing.filter);
        let is_on_pixels = filter == Filter::Nearest || to_pixel.translation.fract() == DVec2::ZERO;
        if step.abs() == DVec2::ONE && is_on_pixels {
            let flip = step.cmplt(DVec2::ZERO);
            let corner =
                to_pixel.translation - DVec2::select(flip, region.size().as_dvec2(), DVec2::ZERO);
            // Rounded as the areas are, a half down.
            let corner = (corner + self.state.tie_break - 0.5).ceil();
            return self.push_blit(&sprite, region, corner, flip, Filter::Bilinear);
        }
        if filter == Filter::Nearest {
            to_pixel.translation += self.state.tie_break;
        }
        let to_texel = to_pixel.inverse().as_affine2();
        if to_texel.is_finite() {
            self.push_transformed(
                &sprite,
                region,
                area,
                ImageTransform { to_texel, filter, hard_edges: true },
            );
        }
    }

    fn draw_rotated_tiles(&mut self, drawing: &TileDrawing<'_>) {
        let to_cell = drawing.cell_to_pixel.inverse();
        let view = Bounds::from(self.state.clip).transformed(to_cell);
        let (min, max) =
            (view.min.as_uvec2(), view.max.ceil().as_uvec2().min(drawing.layer.size()));
        let overlap =
            OVERLAP * dvec2(to_cell.matrix2.row(0).length(), to_cell.matrix2.row(1).length());
        for cell in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| uvec2(x, y))) {
            let Some(tile) = drawing.layer.tile(cell.x, cell.y) else { continue };
            let (sprite, region, to_pixel) = drawing.place(tile, cell, overlap);
            // A tile that holds no pixel's centre is left out.
            if let Some((area, transform)) =
                image_transform(to_pixel, region.size().as_dvec2(), Filter::Nearest, &self.state)
            {
                let transform =
                    ImageTransform { filter: drawing.filter, hard_edges: true, ..transform };
                self.push_transformed(&sprite, region, area, transform);
            }
        }
    }
}

struct TileDrawing<'a> {
    layer: &'a TileLayer,
    time: Duration,
    filter: Filter,
    cell_to_pixel: DAffine2,
}

impl TileDrawing<'_> {
    /// A tile's sprite, its region, and the transform from that to pixels. It is grown on each side
    /// by `overlap`, in cells.
    #[inline]
    fn place(&self, tile: Tile, cell: UVec2, overlap: DVec2) -> (Sprite<'_>, PixelRect, DAffine2) {
        let (image, region) = self.layer.tileset().picture(tile, self.time);
        let flip = BVec2::new(tile.flip_x, tile.flip_y);
        let (min, max) = (cell.as_dvec2() - overlap, cell.as_dvec2() + 1.0 + overlap);
        let (start, end) = (DVec2::select(flip, max, min), DVec2::select(flip, min, max));
        let (axes, texels) = (self.cell_to_pixel.matrix2, region.size().as_dvec2());
        let to_pixel = DAffine2::from_cols(
            axes.x_axis * (end.x - start.x) / texels.x,
            axes.y_axis * (end.y - start.y) / texels.y,
            self.cell_to_pixel.transform_point2(start),
        );
        (Sprite::new(image).with_tint(self.layer.tint), region, to_pixel)
    }
}

/// Along one axis, each cell that holds the centres of some pixels, and those pixels. So however far
/// the view is zoomed out, there are no more of them than pixels.
#[derive(Clone)]
struct CellRuns {
    /// Cell `i` lies from `origin + i * step` to the start of the next.
    origin: f64,
    step: f64,
    count: u32,
    pixels: Range<usize>,
}

impl Iterator for CellRuns {
    type Item = (u32, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        while !self.pixels.is_empty() {
            let start = self.pixels.start;
            let cell = ((start as f64 + 0.5 - self.origin) / self.step).floor();
            let far_edge =
                self.origin + self.step * if self.step > 0.0 { cell + 1.0 } else { cell };
            self.pixels.start =
                ((far_edge - 0.5).ceil() as usize).clamp(start + 1, self.pixels.end);
            if (0.0..self.count.into()).contains(&cell) {
                return Some((cell as u32, start..self.pixels.start));
            }
        }
        None
    }
}
