use std::iter;

use evenstep_render::{Canvas, Color, TextStyle, Vec2};
use evenstep_ui::Typewriter;

#[test]
fn each_line_is_a_page_that_waits_to_be_turned() {
    let (mut speech, mut pages) = (Typewriter::new("Grüß dich\r\n\nné\n"), Vec::new());
    while !speech.is_finished() {
        pages.push(iter::from_fn(|| speech.type_letter()).collect::<String>());
        assert!(speech.is_waiting());
        speech.hurry();
    }
    assert_eq!(pages, ["Grüß dich", "", "né"]);
    speech.hurry();
    assert_eq!((speech.type_letter(), speech.is_waiting()), (None, false));
}

#[test]
fn a_word_is_typed_on_the_line_on_which_it_will_end() {
    let style = TextStyle::new(10.0, Color::WHITE).with_wrap_width(50.0);
    let picture = |draw: &dyn Fn(&mut Canvas)| {
        let mut canvas = Canvas::new(60, 30).unwrap();
        draw(&mut canvas);
        canvas.to_image().to_rgba()
    };
    let mut speech = Typewriter::new("über  alles");
    for (letters, shown) in [(2, "üb"), (6, "über\nal"), (9, "über\nalles")] {
        (0..letters).for_each(|_| _ = speech.type_letter());
        let expected = picture(&|canvas| canvas.text(shown, Vec2::ZERO, style));
        assert!(picture(&|canvas| speech.draw(canvas, Vec2::ZERO, style)) == expected, "{shown}");
    }
}
