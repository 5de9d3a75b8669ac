//! Checks that a contender draws the whole picture, so that none can win by drawing less.
//!
//! The size of a difference cannot show that. The grid in `panels` changes a channel by 4 out of
//! 255 at most, so in every tile it is smaller than what two honest anti-aliasers differ by in other
//! scenes. The direction of a difference does show it: anti-aliasing and rounding err both ways,
//! while a missing layer moves every one of its pixels towards the picture without that layer.

use super::scenes::{Layer, Scene};
use super::{Painter, blank};

/// The most of a layer that may be missing, by [`missing_fraction`]. Honest contenders stay under
/// 0.05, and one that leaves the layer out is over 0.9.
const MAX_MISSING: f64 = 0.25;

/// The largest mean difference of a channel, out of 255. It catches what is drawn in excess or in
/// the wrong place. Honest contenders differ most in `text`, by 2.3.
const MAX_MEAN_DIFFERENCE: f64 = 4.0;

/// A scene as one painter draws it: whole, and without each of its layers in turn.
pub(super) struct Reference<'a> {
    name: &'a str,
    whole: Vec<u8>,
    without: Vec<(Layer, Vec<u8>)>,
}

impl<'a> Reference<'a> {
    /// Fails if a layer makes no difference, which means that this painter does not draw it.
    pub(super) fn new(
        name: &'a str,
        scene: &Scene,
        contender: &str,
        painter: &mut dyn Painter,
    ) -> Result<Self, String> {
        let whole = picture(painter, scene);
        let mut without = Vec::new();
        for layer in scene.layers() {
            let pixels = picture(painter, &scene.without(layer));
            if pixels == whole {
                return Err(missing_layer_error(name, contender, layer, 1.0));
            }
            without.push((layer, pixels));
        }
        Ok(Self { name, whole, without })
    }

    /// Fails if a contender's picture lacks a layer, or is far from the reference as a whole.
    pub(super) fn check(&self, contender: &str, pixels: &[u8]) -> Result<(), String> {
        // A missing layer also disturbs those that it overlaps. Its own fraction is the nearest to 1.
        let missing = self
            .without
            .iter()
            .map(|(layer, without)| (*layer, missing_fraction(&self.whole, without, pixels)))
            .filter(|&(_, fraction)| fraction > MAX_MISSING)
            .min_by(|(_, a), (_, b)| (a - 1.0).abs().total_cmp(&(b - 1.0).abs()));
        if let Some((layer, fraction)) = missing {
            return Err(missing_layer_error(self.name, contender, layer, fraction));
        }
        is_close(self.name, contender, &self.whole, pixels)
    }
}

/// Fails if a contender's picture is far from the reference as a whole.
pub(super) fn is_close(
    name: &str,
    contender: &str,
    reference: &[u8],
    pixels: &[u8],
) -> Result<(), String> {
    let difference = mean_difference(reference, pixels);
    if difference > MAX_MEAN_DIFFERENCE {
        return Err(format!(
            "in {name}, {contender} draws another picture: the mean difference is \
             {difference:.2}, but may be at most {MAX_MEAN_DIFFERENCE}"
        ));
    }
    Ok(())
}

fn missing_layer_error(name: &str, contender: &str, layer: Layer, fraction: f64) -> String {
    format!(
        "in {name}, {contender} leaves out the layer {layer:?}: the missing fraction is \
         {fraction:.2}, but may be at most {MAX_MISSING}"
    )
}

fn picture(painter: &mut dyn Painter, scene: &Scene) -> Vec<u8> {
    let mut pixels = blank();
    painter.paint(scene, &mut pixels);
    pixels
}

/// How far `pixels` lies along the way from `whole` (0) to `without` (1). It is negative if the
/// layer is drawn more strongly. This is a projection, with each picture as one long vector:
///
/// ```text
/// (pixels - whole) · (without - whole) / |without - whole|²
/// ```
fn missing_fraction(whole: &[u8], without: &[u8], pixels: &[u8]) -> f64 {
    let (mut dot, mut length_squared) = (0, 0);
    // The tests run unoptimised, where iterators would take several times as long.
    let mut index = 0;
    while index < whole.len() {
        if without[index] != whole[index] {
            let layer = without[index] as i64 - whole[index] as i64;
            dot += layer * (pixels[index] as i64 - whole[index] as i64);
            length_squared += layer * layer;
        }
        index += 1;
    }
    dot as f64 / length_squared as f64
}

fn mean_difference(a: &[u8], b: &[u8]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[cfg(test)]
mod tests {
    use super::super::ours::Ours;
    use super::super::scenes;
    use super::*;

    /// A painter that draws everything but one layer.
    struct Cheat(Ours, Layer);

    impl Painter for Cheat {
        fn paint(&mut self, scene: &Scene, pixels: &mut [u8]) {
            self.0.paint(&scene.without(self.1), pixels);
        }
    }

    fn panels() -> (Scene, Reference<'static>) {
        let (name, build) = scenes::ALL.into_iter().find(|(name, _)| *name == "panels").unwrap();
        let scene = build();
        let reference = Reference::new(name, &scene, "evenstep", &mut Ours::new(1)).unwrap();
        (scene, reference)
    }

    #[test]
    fn leaving_out_any_layer_of_any_scene_fails() {
        let mut layers = 0;
        for (name, build) in scenes::ALL {
            let scene = build();
            let reference = Reference::new(name, &scene, "evenstep", &mut Ours::new(1)).unwrap();
            for layer in scene.layers() {
                let mut cheat = Cheat(Ours::new(1), layer);
                let expected = Some(format!(
                    "in {name}, cheat leaves out the layer {layer:?}: \
                     the missing fraction is 1.00, but may be at most 0.25"
                ));
                assert_eq!(reference.check("cheat", &picture(&mut cheat, &scene)).err(), expected);
                assert_eq!(Reference::new(name, &scene, "cheat", &mut cheat).err(), expected);
                layers += 1;
            }
        }
        assert_eq!(layers, 26);
    }

    #[test]
    fn noise_as_strong_as_the_faintest_layer_neither_fails_nor_hides_its_absence() {
        let (scene, reference) = panels();
        let noisy = |scene: &Scene| {
            let mut pixels = picture(&mut Ours::new(1), scene);
            for (byte, noise) in pixels.iter_mut().zip([-4, -2, -1, 0, 1, 2, 4].iter().cycle()) {
                *byte = byte.saturating_add_signed(*noise);
            }
            pixels
        };
        assert_eq!(reference.check("noisy", &noisy(&scene)), Ok(()));
        let error = reference.check("noisy", &noisy(&scene.without(Layer::Grid))).unwrap_err();
        assert!(error.contains("leaves out the layer Grid"), "{error}");
    }

    #[test]
    fn a_picture_with_every_layer_but_other_colours_fails() {
        let (_, reference) = panels();
        let mut pixels = reference.whole.clone();
        for [red, _, blue, _] in pixels.as_chunks_mut().0 {
            *red = red.saturating_add(9);
            *blue = blue.saturating_add(9);
        }
        assert_eq!(
            reference.check("tinted", &pixels).unwrap_err(),
            "in panels, tinted draws another picture: \
             the mean difference is 4.50, but may be at most 4"
        );
    }
}
