//! A chart as SVG. plotters draws the axes and the data. What it cannot draw, which is tooltips and
//! links, is laid over that.

use anyhow::Result;
use maud::{Markup, PreEscaped, html};
use plotters::prelude::*;

use super::axis::Axis;
use crate::page::color::{self, Color as Paint};

/// The page's content is this many pixels wide.
pub(super) const FULL_WIDTH: u32 = 1080;
pub(super) const HALF_WIDTH: u32 = 528;
const LEFT: u32 = 72;
const RIGHT: u32 = 28;
const TOP: u32 = 14;
const BOTTOM: u32 = 26;

pub(super) type Point = (f64, f64);

pub(super) struct Plot {
    size: (u32, u32),
    pub(super) x: Axis,
    pub(super) y: Axis,
    shapes: Vec<(Shape, Paint)>,
    tooltips: Vec<Markup>,
    marks: Vec<Markup>,
}

enum Shape {
    Area(Vec<Point>),
    Line(Vec<Point>, u32),
    Dot(Point),
}

/// How many pixels wide the data of a plot is.
pub(super) const fn inner_width(width: u32) -> usize {
    (width - LEFT - RIGHT) as usize
}

impl Plot {
    pub(super) fn new(size: (u32, u32), x: Axis, y: Axis) -> Self {
        Self { size, x, y, shapes: Vec::new(), tooltips: Vec::new(), marks: Vec::new() }
    }

    /// Fills steps from the foot of the plot. Each is its left, its right and its height.
    pub(super) fn steps(&mut self, steps: impl Iterator<Item = (f64, f64, f64)>, color: Paint) {
        let mut outline = self.outline(steps);
        if let (Some(&(left, _)), Some(&(right, _))) = (outline.first(), outline.last()) {
            outline.extend([(right, self.y.range.start), (left, self.y.range.start)]);
            self.shapes.push((Shape::Area(outline), color));
        }
    }

    /// Fills between two lines of steps, and outlines that so that it shows where they meet.
    pub(super) fn band(
        &mut self,
        low: impl Iterator<Item = (f64, f64, f64)>,
        high: impl Iterator<Item = (f64, f64, f64)>,
        color: Paint,
    ) {
        let mut outline = self.outline(high);
        outline.extend(self.outline(low).into_iter().rev());
        self.shapes.push((Shape::Area(outline.clone()), color));
        self.line(outline, 1, color);
    }

    pub(super) fn line(&mut self, points: Vec<Point>, width: u32, color: Paint) {
        self.shapes.push((Shape::Line(points, width), color));
    }

    pub(super) fn dot(&mut self, at: Point, color: Paint) {
        self.shapes.push((Shape::Dot(at), color));
    }

    /// Shows `text` while the pointer is between `left` and `right`.
    pub(super) fn tooltip(&mut self, left: f64, right: f64, text: &str) {
        let ((left, _), (right, _)) = (self.pixel((left, 0.0)), self.pixel((right, 0.0)));
        let height = self.size.1 - TOP - BOTTOM;
        self.tooltips.push(html! {
            rect x=(left) y=(TOP) width=((right - left).max(1)) height=(height) { title { (text) } }
        });
    }

    /// A ring that links to a place on the page.
    pub(super) fn link(&mut self, at: Point, id: &str, text: &str) {
        let (x, y) = self.pixel(at);
        self.marks.push(html! {
            a href={ "#" (id) } { circle.hitch cx=(x) cy=(y) r="4" { title { (text) } } }
        });
    }

    /// A triangle above the plot.
    pub(super) fn pointer(&mut self, x: f64, text: &str) {
        let (x, _) = self.pixel((x, 0.0));
        self.marks.push(html! {
            path.pointer d={ "M" (x) " " (TOP - 2) "l-4 -8h8z" } { title { (text) } }
        });
    }

    /// Words beside a [`pointer`](Self::pointer), on the side with more room.
    pub(super) fn caption(&mut self, x: f64, text: &str) {
        let (shift, anchor) = if self.x.share_of(x) < 0.5 { (10, "start") } else { (-10, "end") };
        let (x, _) = self.pixel((x, 0.0));
        self.marks
            .push(html! { text.caption x=(x + shift) y=(TOP - 3) text-anchor=(anchor) { (text) } });
    }

    /// `description` is for those who cannot see it.
    pub(super) fn render(self, description: &str) -> Result<Markup> {
        let mut drawing = String::new();
        self.draw(&mut drawing)?;
        Ok(html! {
            svg.chart viewBox={ "0 0 " (self.size.0) " " (self.size.1) } aria-label=(description) {
                (PreEscaped(drawing))
                g.tooltips { @for tooltip in &self.tooltips { (tooltip) } }
                @for mark in &self.marks { (mark) }
            }
        })
    }

    fn draw(&self, svg: &mut String) -> Result<()> {
        let area = SVGBackend::with_string(svg, self.size).into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(TOP)
            .margin_right(RIGHT)
            .y_label_area_size(LEFT)
            .x_label_area_size(BOTTOM)
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;
        chart
            .configure_mesh()
            .bold_line_style(color::GRID)
            .axis_style(color::AXIS)
            .label_style(("sans-serif", 14).into_font().color(&color::LABEL))
            .draw()?;
        for (shape, color) in &self.shapes {
            let plot = chart.plotting_area();
            match shape {
                Shape::Area(points) => plot.draw(&Polygon::new(points.clone(), color))?,
                Shape::Line(points, width) => {
                    plot.draw(&PathElement::new(points.clone(), color.stroke_width(*width)))?;
                }
                Shape::Dot(at) => plot.draw(&Circle::new(*at, 4, color.filled()))?,
            }
        }
        Ok(area.present()?)
    }

    /// The corners of steps, with neighbours that are drawn at the same height joined.
    fn outline(&self, steps: impl Iterator<Item = (f64, f64, f64)>) -> Vec<Point> {
        let mut corners = Vec::<Point>::new();
        for (left, right, height) in steps {
            match corners.last_mut() {
                Some(last) if self.pixel(*last).1 == self.pixel((left, height)).1 => last.0 = right,
                _ => corners.extend([(left, height), (right, height)]),
            }
        }
        corners
    }

    fn pixel(&self, (x, y): Point) -> (i32, i32) {
        let (right, bottom) = (self.size.0 - RIGHT - 1, self.size.1 - BOTTOM - 1);
        (self.x.map(&x, (LEFT as i32, right as i32)), self.y.map(&y, (bottom as i32, TOP as i32)))
    }
}
