use evenstep_render::{Canvas, Color, Rect, Vec2, Viewport, vec2};
use evenstep_ui::{TimelineBar, TimelineMark, TimelinePart};

fn viewport(width: u32, height: u32) -> Viewport {
    Viewport::new(320, 180).unwrap().with_physical_size(width, height).unwrap()
}

/// The logical position of each pixel of this colour.
fn pixels_of(bar: TimelineBar, viewport: Viewport, color: Color) -> Vec<Vec2> {
    let mut canvas = Canvas::from(viewport);
    canvas.clear(Color::BLACK);
    bar.draw(&mut canvas);
    let image = canvas.to_image();
    let all = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let found = all.filter(|&(x, y)| image.pixel(x, y) == Some(color));
    found.map(|(x, y)| viewport.to_logical(vec2(x as f32, y as f32) + 0.5)).collect()
}

#[test]
fn a_press_on_a_mark_gives_its_tick_in_a_window_of_any_size() {
    let marks = [TimelineMark::Hitch(130), TimelineMark::Pause(170), TimelineMark::Hitch(900)];
    let bar = TimelineBar::new(100, 110, 200).with_marks(&marks);
    for viewport in [viewport(320, 180), viewport(1000, 1000), viewport(2560, 1080)] {
        for (color, tick) in [(0xff8095, 130), (0xf0c850, 170)] {
            let pixels = pixels_of(bar, viewport, Color::hex(color));
            assert!(!pixels.is_empty());
            for position in pixels {
                assert_eq!(bar.part_at(viewport, position), Some(TimelinePart::Track));
                assert!(bar.tick_at(viewport, position).abs_diff(tick) <= 1, "{position}");
            }
        }
    }
}

#[test]
fn the_parts_lie_in_a_row_at_the_bottom_of_the_area() {
    use TimelinePart::*;
    let (viewport, area) = (viewport(640, 360), Rect::new(0.0, 0.0, 320.0, 150.0));
    let bar = TimelineBar::new(0, 0, 9).with_area(Some(area)).with_take_over(true);
    let row = |y| {
        let mut parts =
            Vec::from_iter((0..320).filter_map(|x| bar.part_at(viewport, vec2(x as f32, y))));
        parts.dedup();
        parts.into_iter().skip_while(|&part| part == Track).take(7).collect::<Vec<_>>()
    };
    assert_eq!(row(138.0)[..5], [StepBack, Pause, Step, Track, TakeOver]);
    assert_eq!([row(100.0), row(160.0)], [[], []]);
}

#[test]
fn a_drag_past_either_end_stops_there() {
    let bar = TimelineBar::new(5, 7, u64::MAX);
    let tick_at = |x| bar.tick_at(viewport(320, 180), vec2(x, 0.0));
    assert_eq!([-1e9, f32::NAN, 1e9].map(tick_at), [5, 5, u64::MAX]);
}

#[test]
fn on_a_phone_it_is_as_large_to_the_finger_as_on_a_desktop() {
    let rows = |viewport, ratio| {
        let bar = TimelineBar::new(0, 0, 9).with_pixel_ratio(ratio);
        (0..180).filter(|&y| bar.part_at(viewport, vec2(200.0, y as f32)).is_some()).count()
    };
    assert!(rows(viewport(1080, 608), 3.0).abs_diff(rows(viewport(360, 203), 1.0)) <= 1);
}
