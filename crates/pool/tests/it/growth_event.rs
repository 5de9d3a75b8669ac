use std::fmt::{Debug, Write};
use std::sync::mpsc::{Sender, channel};

use evenstep_pool::Pool;
use tracing::{Event, Metadata, Subscriber, field::Field, span};

/// Sends each event on as a line of text.
struct LineSubscriber(Sender<String>);

impl Subscriber for LineSubscriber {
    fn event(&self, event: &Event<'_>) {
        let mut line = event.metadata().target().to_owned();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            write!(line, " {field}={value:?}").unwrap();
        });
        self.0.send(line).ok(); // nobody listens once the test has ended
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}
    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}
    fn enter(&self, _: &span::Id) {}
    fn exit(&self, _: &span::Id) {}
}

#[test]
fn each_doubling_is_one_event() {
    // A subscriber for one thread alone would race with other tests over whether the event is
    // enabled. This one hears every test, so the object's type picks out ours.
    let (sender, lines) = channel();
    tracing::subscriber::set_global_default(LineSubscriber(sender)).unwrap();
    let mut pool = Pool::new();
    for value in 0..16_i128 {
        pool.insert(value).unwrap();
    }
    let ours: Vec<_> = lines.try_iter().filter(|line| line.contains("i128")).collect();
    let event = |sizes| format!("evenstep::pool message=pool grew object=\"i128\" {sizes}");
    assert_eq!(ours, [event("from=0 to=8"), event("from=8 to=16")]);
}
