//! Leaving out what is hidden changes no pixel, and neither does the count of threads.

use evenstep_render::{Canvas, FillRule, PathBuilder, Target};
use proptest::prelude::*;

use crate::scenes::{Art, FIRST_STATE_KIND, SIZE, call, viewport};
use crate::support::*;

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_frame_is_as_if_all_of_it_were_drawn(
        viewport in viewport(),
        calls in prop::collection::vec(call(), 1..12),
        background in color(),
        threads in 1usize..4,
    ) {
        let art = Art::new();
        let render = |is_culled: bool| {
            let mut canvas = Canvas::from(viewport);
            canvas.set_threads(if is_culled { threads } else { 1 }).unwrap();
            canvas.clear(background);
            if !is_culled {
                // Under a clip path nothing hides anything, and no image's runs are looked at.
                canvas.clip_path(&PathBuilder::from_circle(0.0, 0.0, 9000.0).unwrap(), FillRule::Winding);
            }
            let keeps_the_clip = |kind| kind < FIRST_STATE_KIND + 4;
            calls.iter().filter(|call| keeps_the_clip(call.kind)).for_each(|call| art.draw(&mut canvas, call));
            let mut pixels = vec![0x1234_5678; SIZE.element_product() as usize];
            canvas.render(Target::argb(&mut pixels)).unwrap();
            (pixels, canvas.to_image())
        };
        prop_assert!(render(true) == render(false));
    }
}
