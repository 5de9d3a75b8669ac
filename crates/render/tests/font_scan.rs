//! The installed fonts are scanned once in a process, so this test has a process to itself.

use std::fmt::Debug;
use std::sync::Mutex;

use evenstep_render::{Canvas, Color, TextStyle, Vec2};
use tracing::field::Field;
use tracing::{Event, Metadata, Subscriber, span};

static MESSAGES: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Recorder;

impl Subscriber for Recorder {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event()
    }

    fn event(&self, event: &Event<'_>) {
        event.record(&mut |field: &Field, value: &dyn Debug| {
            if field.name() == "message" {
                MESSAGES.lock().unwrap().push(format!("{value:?}"));
            }
        });
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

fn count(message: &str) -> usize {
    MESSAGES.lock().unwrap().iter().filter(|recorded| *recorded == message).count()
}

#[test]
fn a_thousand_missing_characters_on_many_canvases_read_each_font_once() {
    tracing::subscriber::set_global_default(Recorder).unwrap();
    let style = TextStyle::new(10.0, Color::WHITE);
    // Nothing in this plane is assigned.
    let missing: String = ('\u{50000}'..).take(1000).collect();
    let draw = |text: &str, style| Canvas::new(99, 99).unwrap().text(text, Vec2::ZERO, style);

    draw("Latin needs no scan", style);
    style.measure(&missing);
    assert_eq!(count("system fonts scanned"), 0);

    std::thread::scope(|scope| {
        for language in ["", "ja", "ko"] {
            let (missing, style) = (&missing, style.with_language(language));
            scope.spawn(move || draw(missing, style));
        }
    });
    draw(&missing, style.with_weight(700));
    let mut installed = fontdb::Database::new();
    installed.load_system_fonts();
    assert_eq!(count("system fonts scanned"), 1);
    // A search stops at a font that has a placeholder for every character, which is ranked last.
    let indexed = count("system font indexed");
    assert!(indexed <= installed.len() && indexed >= installed.len() / 2, "{indexed}");
}
