//! A recorded path. It is flattened, dashed and stroked later, by the threads that rasterize.

use glam::DAffine2;

use crate::FillRule;
use crate::bounds::Bounds;
use crate::outline::{DashPattern, OutlineRange, Pen};
use crate::pixel_rect::PixelRect;

pub(crate) struct PathShape {
    /// In physical pixels, unless its [`StrokeMethod`] has a transform.
    pub(crate) outline: OutlineRange,
    /// The pixels that it may cover: its bounds, clipped.
    pub(crate) area: PixelRect,
    pub(crate) style: PathStyle,
    /// Whether a pixel is covered wholly or not at all, as its centre is.
    pub(crate) hard_edges: bool,
}

pub(crate) enum PathStyle {
    Fill(FillRule),
    Stroke(StrokeStyle),
}

pub(crate) struct StrokeStyle {
    pub(crate) pen: Pen,
    /// A solid line that goes far away has a pattern too, with no gap, which cuts it to the view.
    pub(crate) dashes: Option<DashPattern>,
    /// Where the centre line is near enough to the clip for the stroke to show.
    pub(crate) view: Bounds,
    pub(crate) method: StrokeMethod,
}

#[derive(Clone, Copy)]
pub(crate) enum StrokeMethod {
    /// A rounded box for each segment, and the greatest of their coverages at each pixel. That
    /// keeps edges smooth where a line runs back over itself, but its joins can only be round.
    Union,
    /// The stroke's outline is filled.
    Outline,
    /// A thin chain of whole pixels.
    Pixels,
    /// The outline is transformed to physical pixels, and filled.
    Skewed(DAffine2),
    /// The centre line is transformed and then stroked, as the transform would squash its width.
    Hairline(DAffine2),
}
