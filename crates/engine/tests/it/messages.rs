//! A program's own events.

use std::thread;

use evenstep::prelude::*;
use evenstep::{Inbox, SendError};
use tempfile::NamedTempFile;

use crate::probe::headless;

#[derive(Clone, Default)]
struct Reader(Vec<(u64, Vec<u8>)>);

impl Game for Reader {
    fn tick(&mut self, tick: &mut Tick) {
        self.0.extend(tick.input().messages().map(|message| (tick.number(), message.to_vec())));
    }
}

fn app() -> App {
    App::new("Reader", 8, 8).with_standard_keys().with_rewind::<Reader>()
}

#[test]
fn messages_from_other_threads_come_once_and_in_order_and_replay_on_their_ticks() {
    let (file, live) = (NamedTempFile::new().unwrap(), app());
    let inbox = live.inbox();
    let options = headless().with_fps(25).with_record(file.path());
    let mut run = live.test_with(options, |_| Reader::default()).unwrap();
    // The senders may finish at once, and the replay below must outlast its first frame.
    run.run_frames(1);
    thread::scope(|scope| {
        let send = |sender| (0..=255).for_each(|count| inbox.send(&[sender, count]).unwrap());
        let senders = [0, 1].map(|sender| scope.spawn(move || send(sender)));
        while !senders.iter().all(|sender| sender.is_finished()) {
            run.run_frames(1);
        }
    });
    let seen = run.run_frames(1).game().0.clone();
    for sender in [0, 1] {
        let counts = seen.iter().filter(|(_, message)| message[0] == sender);
        assert!(counts.map(|(_, message)| message[1]).eq(0..=255));
    }
    let ticks = run.finish().unwrap().ticks;
    assert_eq!(inbox.send(b"late"), Err(SendError::Closed));

    let mut replay =
        app().test_with(headless().with_replay(file.path()), |_| Reader::default()).unwrap();
    replay.message(b"ignored").run_ticks(1).seek(ticks).unwrap().seek(0).unwrap();
    assert_eq!(replay.seek(ticks).unwrap().game().0, seen);
}

#[test]
fn messages_wait_through_a_pause_up_to_a_limit_and_none_is_lost() {
    let app = app();
    let (inbox, large) = (app.inbox(), vec![7; Inbox::MAX_MESSAGE_BYTES]);
    let mut run = app.test(|_| Reader::default()).unwrap();
    assert_eq!(inbox.send(&[large.as_slice(), &[0]].concat()), Err(SendError::TooLarge));
    run.tap(Key::KeyP).run_frames(1);
    for _ in 0..3 {
        run.message(&large).tap(Key::KeyA).run_frames(5);
    }
    assert_eq!(inbox.send(&large), Err(SendError::Full));
    assert_eq!(run.tap(Key::F6).run_frames(3).game().0, vec![(1, large.clone()); 3]);

    run.message(&large).message(b"").run_frames(1).tap(Key::KeyP).run_ticks(5);
    assert_eq!(run.game().0[3..], [(2, large), (2, Vec::new())]);
    assert_eq!(run.seek(2).unwrap().game().0.len(), 3);
}
