use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use evenstep_loop::{
    Clock, Context, Event, HitchCause, Loop, ManualClock, Phase, Runner, Tracer, trace_target,
};
use tracing::Level;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::{ms, unsmoothed};

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The lines that `run` logs, with one for each span that is exited.
fn log_of(level: Level, run: impl FnOnce()) -> Vec<String> {
    // With only one subscriber alive, tracing asks the thread that first reaches a call site whether
    // anyone listens, and that may be another test's.
    let _second = tracing::Dispatch::new(tracing::subscriber::NoSubscriber::new());
    let log = Log::default();
    let writer = log.clone();
    let subscriber = tracing_subscriber::fmt().with_writer(move || writer.clone()).with_ansi(false);
    let subscriber = subscriber.without_time().with_span_events(FmtSpan::EXIT).with_level(false);
    tracing::subscriber::with_default(subscriber.with_max_level(level).finish(), run);
    let text = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    text.lines().map(str::to_owned).collect()
}

fn at_50_hz() -> Loop {
    unsmoothed().tick_rate(50).frame_cap(50).build().unwrap()
}

/// Drives a loop by hand. Drawing takes 2 ms, and each tick what `tick_ms` says for its number.
fn by_hand(mut tracer: Tracer, ticks: u64, tick_ms: impl Fn(u64) -> u64) -> Tracer {
    let (clock, mut game_loop) = (ManualClock::new(), at_50_hz());
    game_loop.start().unwrap();
    while game_loop.ticks() < ticks {
        tracer.begin_wait(clock.now(), game_loop.limiter().deadline());
        let wake = game_loop.wait(&clock).unwrap();
        let is_frame = game_loop.begin_frame(wake);
        tracer.begin_frame(&game_loop, wake.now());
        while let Some(step) = game_loop.next_tick(clock.now()) {
            let _tick = tracer.tick(step, &clock);
            clock.advance(ms(tick_ms(step.number())));
        }
        game_loop.end_frame();
        if is_frame {
            let _draw = tracer.phase(Phase::Draw, &clock);
            clock.advance(ms(2));
        }
    }
    tracer.finish(clock.now());
    tracer
}

/// The same in a runner.
fn in_runner(tracer: Tracer, ticks: u64, tick_ms: impl Fn(u64) -> u64) -> Context {
    let clock = ManualClock::new();
    let runner = Runner::new(at_50_hz()).with_tracer(tracer).on_tick(|(), step, context| {
        clock.advance(ms(tick_ms(step.number())));
        if step.number() + 1 == ticks {
            context.stop();
        }
    });
    runner.on_render(|(), _| clock.advance(ms(2))).run_on(&clock, &mut ()).unwrap()
}

#[test]
fn each_guard_is_a_span_in_its_frames_and_a_mark_ends_the_frame() {
    let tracer = Tracer::new().with_target(trace_target!("game"));
    let log = log_of(Level::TRACE, || _ = by_hand(tracer, 3, |_| 1));
    let start = log.iter().position(|line| line.starts_with("frame{number=1")).unwrap();
    assert_eq!(
        log[start..start + 5],
        [
            "frame{number=1}:tick{number=1}: game: exit",
            "frame{number=1}:draw: game: exit",
            "frame{number=1}:wait: game: exit",
            "frame{number=1 counter.frame_ms=20.0 counter.ticks=1}: game: exit",
            "game: tracy.frame_mark=true",
        ]
    );
}

#[test]
fn a_runner_logs_and_sums_up_what_a_hand_driven_loop_does() {
    let tick_ms = |number| if number == 70 { 58 } else { 1 };
    let (mut hand, mut runner) = (None, None);
    let logs = [
        log_of(Level::INFO, || hand = Some(by_hand(Tracer::new(), 160, tick_ms).summary())),
        log_of(Level::INFO, || runner = Some(in_runner(Tracer::new(), 160, tick_ms).summary())),
    ];
    assert_eq!((&logs[0], logs[0].len()), (&logs[1], 3));
    assert_eq!(
        logs[0][1..],
        [
            "evenstep::loop: timing fps=48.0 ticks=50 work_ms=4.2 longest_ms=60.0 dropped_ms=0.0 \
             hitches=1 last_cause=tick",
            "evenstep::loop: timing fps=50.0 ticks=50 work_ms=3.0 longest_ms=20.0 dropped_ms=0.0 \
             hitches=0"
        ]
    );
    let (hand, runner) = (hand.unwrap(), runner.unwrap());
    assert_eq!((hand.frames, hand.ticks, hand.work), (158, 160, runner.work));
    assert_eq!(hand.hitches[0].phases, runner.hitches[0].phases);
}

#[test]
fn a_hitch_has_its_time_and_its_split_by_phase() {
    let before = SystemTime::now();
    let mut summary = None;
    let run =
        || summary = Some(by_hand(Tracer::new(), 20, |n| 1 + 57 * u64::from(n == 9)).summary());
    let log = log_of(Level::DEBUG, run).join("\n");
    let hitch = summary.unwrap().hitches[0];
    assert_eq!((hitch.frame, hitch.cause, hitch.at), (10, HitchCause::Tick, ms(260)));
    assert_eq!([Phase::Tick, Phase::Draw].map(|it| hitch.phases.get(it)), [ms(58), ms(2)]);
    assert!(hitch.wall_time.unwrap() >= before);
    assert!(log.contains("hitch frame=10 ms=60.0 cause=tick unix_ms=1"), "{log}");
    assert!(log.contains(" tick_ms=58.0 update_ms=0.0 draw_ms=2.0 "), "{log}");

    let simulated = in_runner(Tracer::new(), 20, |n| 1 + 57 * u64::from(n == 9));
    assert_eq!(simulated.summary().hitches[0].wall_time, None);
}

#[test]
fn a_freeze_in_each_of_three_hours_is_a_warning_each() {
    let hour = 50 * 3600;
    let tick_ms = |number| if number % hour == 1000 { 2000 } else { 0 };
    let log = log_of(Level::WARN, || _ = in_runner(Tracer::new(), 3 * hour, tick_ms));
    assert_eq!(log.len(), 3, "{log:?}");
    assert!(log.iter().all(|it| it.contains("very late") && it.contains("ms=2002.0 cause=tick")));
}

#[test]
fn warnings_are_rate_limited_and_count_those_left_out() {
    let tick_ms = |number| if number % 500 == 100 { 100 } else { 0 };
    let warnings = |from| {
        log_of(Level::WARN, || _ = by_hand(Tracer::new().with_warning_from(from), 2000, tick_ms))
    };
    let log = warnings(Some(ms(100)));
    assert_eq!(log.len(), 2, "{log:?}");
    assert!(!log[0].contains("suppressed") && log[1].ends_with("suppressed=2"), "{log:?}");
    assert_eq!((warnings(Some(ms(103))).len(), warnings(None).len()), (0, 0));
}

#[test]
fn ticks_five_times_as_slow_show_in_the_work_though_frames_are_the_same() {
    let [quick, slow] = [1, 5].map(|tick_ms| by_hand(Tracer::new(), 200, |_| tick_ms).summary());
    assert_eq!(quick.frame_times, slow.frame_times);
    let work = [&quick, &slow].map(|summary| summary.work.unwrap());
    assert_eq!(work.map(|work| work.get(Phase::Tick).unwrap().p50), [ms(1), ms(5)]);
    assert_eq!(work.map(|work| work.total().p99), [ms(3), ms(7)]);
    assert_eq!(work[0].get(Phase::Wait), None);
    assert_eq!(
        slow.to_string(),
        "frames: 200, ticks: 200, hitches: 0
ms           mean      p50      p99      max
tick        5.000    5.000    5.000    5.000
draw        2.000    2.000    2.000    2.000
total       7.000    7.000    7.000    7.000
frame      20.000   20.000   20.000   20.000"
    );
}

#[test]
fn work_can_have_a_clock_of_its_own() {
    let work_clock = ManualClock::new();
    let tracer = Tracer::new().with_work_clock(work_clock.clone());
    let summary = by_hand(tracer, 100, |_| {
        work_clock.advance(ms(300));
        1
    });
    let summary = summary.summary();
    assert_eq!((summary.work.unwrap().total().mean, summary.hitch_count), (ms(300), 0));
}

#[test]
fn a_task_leaves_its_frame_and_is_late_only_past_a_deadline() {
    let (mut game_loop, mut tracer) = (at_50_hz(), Tracer::new());
    let events = game_loop.handle().subscribe();
    game_loop.start().unwrap();
    log_of(Level::TRACE, || {
        for (now, due) in [(0, Some(20)), (20, None), (5000, Some(5020)), (5100, None)] {
            game_loop.begin_frame(ms(now));
            tracer.begin_frame(&game_loop, ms(now));
            assert_eq!(tracing::Span::current().is_none(), now == 0);
            game_loop.end_frame();
            tracer.leave_frame(ms(now), due.map(ms));
            assert!(tracing::Span::current().is_none());
        }
    });
    let hitches = events.try_iter().filter_map(|event| match event {
        Event::Hitch(hitch) => Some((hitch.length, hitch.cause)),
        _ => None,
    });
    assert_eq!(hitches.collect::<Vec<_>>(), [(ms(100), HitchCause::Oversleep)]);
}

#[test]
fn a_frame_never_descends_from_an_earlier_one() {
    let (mut game_loop, mut tracers) = (at_50_hz(), [Tracer::new(), Tracer::new()]);
    game_loop.start().unwrap();
    let log = log_of(Level::TRACE, || {
        for frame in 0..9 {
            let _callback = tracing::info_span!("redraw").entered();
            game_loop.begin_frame(ms(20 * frame));
            tracers.iter_mut().for_each(|it| _ = it.begin_frame(&game_loop, ms(20 * frame)));
        }
        drop(tracers);
    });
    assert_eq!(log.iter().map(|line| line.matches("frame{").count()).max(), Some(1), "{log:?}");
}

#[test]
fn a_runners_frames_are_inside_its_callers_span_and_it_keeps_a_tracers_budget() {
    let mut tracer = Tracer::new();
    tracer.set_budget(ms(100));
    let log = log_of(Level::TRACE, || {
        let _server = tracing::info_span!("server").entered();
        assert_eq!(in_runner(tracer, 20, |n| 90 * u64::from(n == 9)).summary().hitch_count, 0);
    });
    assert!(log.iter().any(|line| line.starts_with("server:frame{number=3}:tick{number=3}: ")));
}

#[test]
fn a_reset_forgets_the_figures() {
    let mut tracer = by_hand(Tracer::new(), 50, |number| number);
    assert!(tracer.summary().hitch_count > 0);
    tracer.reset();
    assert_eq!(tracer.summary(), Tracer::new().summary());
}

#[test]
fn with_no_subscriber_a_frame_allocates_nothing() {
    let memory = |ticks| {
        let run = || _ = by_hand(Tracer::new(), ticks, |number| number % 40);
        allocation_counter::measure(run).count_total
    };
    memory(1000);
    assert_eq!(memory(1000), memory(2));
}

#[test]
fn a_context_can_still_go_to_other_threads() {
    fn is_plain<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
    is_plain::<Tracer>();
    let context = in_runner(Tracer::new(), 5, |_| 0);
    assert_eq!(std::thread::spawn(move || context.summary().ticks).join().unwrap(), 5);
}

#[cfg(feature = "serde")]
#[test]
fn a_summary_serialises_as_a_report_does() {
    let summary = in_runner(Tracer::new(), 20, |n| 1 + 57 * u64::from(n == 9)).summary();
    let json = serde_json::to_value(summary).unwrap();
    let spread = serde_json::json!({"mean": 2.0, "p50": 2.0, "p99": 2.0, "max": 2.0});
    assert_eq!((&json["ticks"], &json["work_ms"]["draw"]), (&20.into(), &spread));
    assert_eq!((&json["frame_ms"]["max"], &json["hitch_count"]), (&60.0.into(), &1.into()));
    let hitch = serde_json::json!({
        "frame": 10, "ms": 60.0, "cause": "tick", "at_s": 0.26, "unix_ms": null,
        "phases_ms": {
            "input": 0.0, "tick": 58.0, "update": 0.0, "draw": 2.0, "raster": 0.0, "present": 0.0,
            "wait": 0.0, "outside": 0.0,
        },
    });
    assert_eq!(json["hitches"][0], hitch);
}
