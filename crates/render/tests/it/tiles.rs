//! Tile layers.

use std::time::Duration;

use evenstep_render::{
    Camera, Canvas, Color, Filter, Image, Tile, TileLayer, Tileset, UVec2, Vec2, vec2,
};
use proptest::prelude::*;

use crate::support::*;

const TILE: UVec2 = UVec2::splat(16);

/// One red tile in the middle of green ones.
fn red_among_green() -> Tileset {
    let color = |x, y| if (x / 16, y / 16) == (1, 1) { RED } else { GREEN };
    Tileset::new(&Image::from_fn(48, 48, color).unwrap(), TILE).unwrap()
}

fn flipped(index: u32, flips: u32) -> Tile {
    Tile::new(index)
        .with_flip_x(flips & 1 != 0)
        .with_flip_y(flips & 2 != 0)
        .with_flip_diagonal(flips & 4 != 0)
}

fn draw(canvas: &mut Canvas, layer: &TileLayer) {
    canvas.tiles(layer, Vec2::ZERO, Duration::ZERO);
}

proptest! {
    #![proptest_config(seeded(600))]

    /// A seam would be black, a neighbour in the atlas green, and a pixel drawn twice too red.
    #[test]
    fn a_map_of_one_tile_has_no_seams(
        zoom in prop_oneof![Just(1.2f32), Just(1.94), Just(1.0), Just(-1.0), 0.05f32..9.0],
        center in prop_oneof![(2000.0f32..2100.0, 2000.0f32..2100.0), Just((2000.5, 2000.0))],
        angle in prop_oneof![3 => Just(0.0f32), 1 => -3.0f32..3.0],
        filter in prop::sample::select(&[Filter::Nearest, Filter::Bilinear][..]),
    ) {
        let alpha = if angle == 0.0 { 0.5 } else { 1.0 };
        let layer = TileLayer::from_fn(red_among_green(), 256, 256, |x, y| Some(flipped(4, x * 3 + y))).unwrap();
        let layer = layer.with_filter(filter).with_tint(Color::WHITE.with_alpha(alpha));
        let image = picture(150, 90, |canvas| {
            canvas.camera(Camera::new(center.into(), canvas.size()).with_zoom(zoom).with_rotation(angle));
            draw(canvas, &layer);
        });
        prop_assert!(image == picture(150, 90, |canvas| canvas.rect(canvas.bounds(), RED.with_alpha(alpha))));
    }
}

#[test]
fn tiles_are_cut_from_a_spaced_atlas_and_flipped_as_in_tiled() {
    let texel = |x: u32, y: u32| Color::rgb(10 * x as u8, 10 * y as u8, 0);
    let tileset =
        Tileset::spaced(&Image::from_fn(13, 12, texel).unwrap(), UVec2::splat(4), 1, 2).unwrap();
    assert_eq!(tileset.tile_count(), 4);
    let layer = TileLayer::from_fn(tileset, 9, 1, |x, _| (x < 8).then(|| flipped(1, x))).unwrap();
    for (scale, angle) in [(1, 0.0), (3, 0.0), (3, 1e-4)] {
        let image = picture(40 * scale, 4 * scale, |canvas| {
            canvas.scale(Vec2::splat(scale as f32));
            canvas.rotate(angle);
            canvas.tiles(
                &layer.clone().with_filter(Filter::Nearest),
                vec2(2.0, 0.0),
                Duration::ZERO,
            );
        });
        let expected = Image::from_fn(image.width(), image.height(), |x, y| {
            let Some(x) = (x / scale).checked_sub(2).filter(|&x| x < 32) else {
                return Color::BLACK;
            };
            let (flips, x, y) = (x / 4, x % 4, y / scale);
            let (x, y) =
                (if flips & 1 != 0 { 3 - x } else { x }, if flips & 2 != 0 { 3 - y } else { y });
            if flips & 4 != 0 { texel(7 + y, 1 + x) } else { texel(7 + x, 1 + y) }
        });
        assert!(image == expected.unwrap(), "at scale {scale} and angle {angle}");
    }
}

#[test]
fn an_animated_tile_loops_through_its_frames() {
    let frames = [(4, 100), (2, 0), (0, 300)].map(|(index, ms)| (index, Duration::from_millis(ms)));
    let tileset = red_among_green().with_animation(8, frames).unwrap();
    let layer = TileLayer::from_fn(tileset, 1, 1, |_, _| Some(Tile::new(8))).unwrap();
    let color = |ms| {
        picture(4, 4, |canvas| canvas.tiles(&layer, Vec2::ZERO, Duration::from_millis(ms)))
            .pixel(1, 1)
    };
    assert_eq!(
        [0, 99, 100, 399, 400, 4_000_000_050].map(color),
        [RED, RED, GREEN, GREEN, RED, RED].map(Some)
    );
}

#[test]
fn a_huge_map_takes_memory_only_for_what_shows() {
    let layer =
        TileLayer::from_fn(red_among_green(), 1024, 1024, |_, _| Some(Tile::new(4))).unwrap();
    for (zoom, angle) in [(1.0, 0.0), (1.0, 0.7), (0.004, 0.0)] {
        let allocated = allocation_counter::measure(|| {
            let image = picture(60, 60, |canvas| {
                canvas.camera(
                    Camera::new(Vec2::splat(8192.0), canvas.size())
                        .with_zoom(zoom)
                        .with_rotation(angle),
                );
                draw(canvas, &layer);
            });
            assert_eq!(total_red(&image), 3600.0);
        });
        assert!(allocated.bytes_max < 1 << 20, "{} bytes at zoom {zoom}", allocated.bytes_max);
    }
}

#[test]
fn a_changed_cell_leaves_clones_alone() {
    let mut layer = TileLayer::from_fn(red_among_green(), 2, 1, |_, _| None).unwrap();
    let before = layer.clone();
    layer.set_tile(1, 0, Some(Tile::new(4))).unwrap();
    assert_eq!(
        [&before, &layer].map(|layer| total_red(&picture(32, 16, |canvas| draw(canvas, layer)))),
        [0.0, 256.0]
    );
    assert_eq!([layer.tile(1, 0), layer.tile(2, 0)], [Some(Tile::new(4)), None]);
}

#[test]
fn bad_tiles_are_errors_that_name_the_cause() {
    let image = Image::new(48, 48).unwrap();
    let layer = |columns, index| {
        TileLayer::from_fn(red_among_green(), columns, columns, |_, _| Some(Tile::new(index)))
    };
    let second = Duration::from_secs(1);
    let errors = [
        (
            Tileset::new(&image, UVec2::new(0, 16)).err(),
            "an image of 48x48 holds no tile of 0x16 after a margin of 0",
        ),
        (
            Tileset::spaced(&image, TILE, u32::MAX, 0).err(),
            "holds no tile of 16x16 after a margin of 4294967295",
        ),
        (
            red_among_green().with_animation(0, [(9, second)]).err(),
            "there is no tile 9, as the last is 8",
        ),
        (red_among_green().with_animation(3, []).err(), "the animation of tile 3 takes no time"),
        (layer(1, 9).err(), "there is no tile 9, as the last is 8"),
        (layer(u32::MAX, 0).err(), "a layer of 4294967295x4294967295 has more than 16777216 cells"),
        (
            layer(2, 0).unwrap().set_tile(2, 0, None).err(),
            "the cell (2, 0) is outside a layer of 2x2",
        ),
    ];
    for (error, cause) in errors {
        let error = error.unwrap().to_string();
        assert!(error.starts_with("cannot use the tiles: ") && error.ends_with(cause), "{error}");
    }
    assert_eq!(Tileset::spaced(&image, TILE, 0, u32::MAX).unwrap().tile_count(), 1);
}
