//! What to draw in a window's next buffer, and what of it to present.

use glam::UVec2;

use crate::{Damage, DamageRect, Target};

/// What a window system does with the pixels that it is given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Retention {
    /// It may lose them, and then asks for a redraw: X11 and Windows.
    Unreliable,
    /// It keeps them: macOS.
    Kept,
    /// It keeps them, and asks for the next frame only after a commit: Wayland.
    KeptAndPaced,
}

#[derive(Debug, PartialEq)]
pub(super) enum Present<'a> {
    Nothing,
    Whole,
    Rects(&'a [DamageRect]),
}

pub(super) struct SwapChain {
    retention: Retention,
    /// Whether we are told when pixels are lost.
    pub(super) hears_of_exposure: bool,
    pub(super) is_exposed: bool,
    damage: Damage,
    size: UVec2,
    /// Whether a target was handed out, and has not been presented. A buffer's age counts presents
    /// and damage counts renders, so they agree only while there is one render to each present.
    is_target_out: bool,
}

impl SwapChain {
    pub(super) fn new(retention: Retention) -> Self {
        let damage = Damage::new();
        Self {
            retention,
            hears_of_exposure: false,
            is_exposed: false,
            damage,
            size: UVec2::ZERO,
            is_target_out: false,
        }
    }

    pub(super) fn size(&self) -> UVec2 {
        self.size
    }

    /// Forgets what the buffers hold. On Wayland, a buffer keeps its age when it is resized.
    pub(super) fn resize(&mut self, size: UVec2) {
        self.size = size;
        self.damage.reset();
    }

    pub(super) fn target<'a>(&'a mut self, pixels: &'a mut [u32], age: u8) -> Target<'a> {
        if std::mem::replace(&mut self.is_target_out, true) {
            self.damage.reset();
        }
        self.damage.drops_repeats =
            self.shows_last_frame() && self.retention != Retention::KeptAndPaced;
        self.damage.compared_size = None;
        Target::argb(pixels).with_damage(&mut self.damage, age.into())
    }

    pub(super) fn present(&mut self) -> Present<'_> {
        const ONE_PIXEL: &[DamageRect] = &[DamageRect { x: 0, y: 0, width: 1, height: 1 }];
        let shows_last_frame = self.shows_last_frame();
        self.is_exposed = false;
        if !std::mem::take(&mut self.is_target_out) || self.damage.compared_size != Some(self.size)
        {
            self.damage.reset();
            return Present::Whole;
        }
        match self.damage.rects() {
            _ if self.damage.is_dropped() => Present::Nothing,
            _ if !shows_last_frame => Present::Whole,
            // A compositor need not tell when it shows a frame with no damage.
            [] => Present::Rects(ONE_PIXEL),
            rects => Present::Rects(rects),
        }
    }

    fn shows_last_frame(&self) -> bool {
        self.retention != Retention::Unreliable || (self.hears_of_exposure && !self.is_exposed)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Canvas, Color, vec2};

    const GARBAGE: u32 = 0x1234_5678;

    /// A window as softbuffer presents to it: one buffer, two that take turns, or a new one each time.
    struct Window {
        chain: SwapChain,
        buffers: Vec<(Vec<u32>, u8)>,
        screen: Vec<u32>,
    }

    impl Window {
        fn new(retention: Retention) -> Self {
            let count = if retention == Retention::KeptAndPaced { 2 } else { 1 };
            Self {
                chain: SwapChain::new(retention),
                buffers: vec![(Vec::new(), 0); count],
                screen: Vec::new(),
            }
        }

        fn render(&mut self, canvas: &mut Canvas) {
            let size = canvas.viewport().physical_size();
            let length = size.element_product() as usize;
            if size != self.chain.size {
                self.chain.resize(size);
                self.screen = vec![GARBAGE; length];
                self.buffers.iter_mut().for_each(|(pixels, _)| *pixels = vec![GARBAGE; length]);
            }
            if self.chain.retention == Retention::Kept {
                self.buffers[0] = (vec![GARBAGE; length], 0);
            }
            let (pixels, age) = &mut self.buffers[0];
            canvas.render(self.chain.target(pixels, *age)).unwrap();
        }

        /// Returns how many pixels it presents.
        fn present(&mut self) -> u32 {
            let size = self.chain.size;
            let rects = match self.chain.present() {
                Present::Nothing => return 0,
                Present::Whole => &[DamageRect { x: 0, y: 0, width: size.x, height: size.y }],
                Present::Rects(rects) => rects,
            };
            for DamageRect { x, y, width, height } in rects {
                for start in (*y..y + height).map(|y| (y * size.x + x) as usize) {
                    let row = start..start + *width as usize;
                    self.screen[row.clone()].copy_from_slice(&self.buffers[0].0[row]);
                }
            }
            self.buffers.iter_mut().for_each(|(_, age)| *age += u8::from(*age > 0));
            self.buffers[0].1 = 1;
            self.buffers.rotate_left(1);
            rects.iter().map(|rect| rect.width * rect.height).sum()
        }
    }

    fn frame(width: u32, dot: u8) -> Canvas {
        let mut canvas = Canvas::new(width, 50).unwrap();
        canvas.circle(vec2(20.0 + 64.0 * f32::from(dot), 20.0), 9.0, Color::WHITE);
        canvas
    }

    #[test]
    fn an_unchanged_frame_presents_as_little_as_is_safe() {
        for (retention, hears_of_exposure, expected) in [
            (Retention::Unreliable, false, 300 * 50),
            (Retention::Unreliable, true, 0),
            (Retention::Kept, false, 0),
            (Retention::KeptAndPaced, false, 1),
        ] {
            let mut window = Window::new(retention);
            window.chain.hears_of_exposure = hears_of_exposure;
            let presented = [0, 0].map(|dot| {
                window.render(&mut frame(300, dot));
                window.present()
            });
            assert_eq!(presented, [300 * 50, expected]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(4),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_screen_always_shows_the_last_frame(
            retention in 0usize..3,
            hears_of_exposure: bool,
            steps in prop::collection::vec((0..12, 0u8..3), 1..20),
        ) {
            let retention = [Retention::Unreliable, Retention::Kept, Retention::KeptAndPaced][retention];
            let (mut window, mut width) = (Window::new(retention), 300);
            window.chain.hears_of_exposure = hears_of_exposure;
            for (event, dot) in steps {
                match event {
                    0 => width = 590 - width,
                    // A frame that is rendered and never presented.
                    1 => window.render(&mut frame(width, (dot + 1) % 3)),
                    2 if retention == Retention::Unreliable => {
                        window.screen.fill(GARBAGE);
                        window.chain.is_exposed = true;
                    }
                    _ => {}
                }
                let mut canvas = frame(width, dot);
                window.render(&mut canvas);
                window.present();
                let mut expected = vec![0; width as usize * 50];
                canvas.render(Target::argb(&mut expected)).unwrap();
                prop_assert!(window.screen == expected);
            }
        }
    }
}
