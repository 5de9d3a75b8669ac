//! The history's bounds, which take too long to reach through an app.

use std::cell::Cell;
use std::rc::Rc;

use evenstep_input::Input;
use evenstep_loop::{Loop, Step};

use super::*;
use crate::game::{Game, RunKind, Tick, WindowSettings};

/// Sums its ticks' numbers. Its clones share a count of every tick that any of them runs.
#[derive(Clone)]
struct Sum {
    total: u64,
    calls: Rc<Cell<u64>>,
}

impl Game for Sum {
    fn tick(&mut self, tick: &mut Tick<'_>) {
        self.total += tick.number();
        self.calls.set(self.calls.get() + 1);
    }
}

struct Run {
    sim: Sim,
    history: History,
    calls: Rc<Cell<u64>>,
}

impl Run {
    fn new(keyframes: usize, chunk_bytes: usize) -> Self {
        let calls = Rc::new(Cell::new(0));
        let window =
            WindowSettings { title: String::new(), fullscreen: false, cursor_visible: true };
        let sim = Sim::new(Box::new(Sum { total: 0, calls: calls.clone() }), window, RunKind::Test);
        let settings = LoopSettings::of(&Loop::builder().build().unwrap());
        let history = History {
            log: Log::new(chunk_bytes),
            ..History::new(Cloner::of::<Sum>(), keyframes, &sim, settings)
        };
        Self { sim, history, calls }
    }

    fn play(&mut self, ticks: u64) {
        let input = Input::default();
        for _ in 0..ticks {
            let step = Step::new(self.sim.ticks(), Duration::from_millis(10));
            self.history.observe(&Entry::Tick { step, input: &input, expected: None }, &self.sim);
            self.sim.tick(step, &input);
        }
    }

    /// Goes to the tick, checks the game, and returns how many ticks that ran.
    fn seek(&mut self, tick: u64) -> u64 {
        let before = self.calls.get();
        self.history.go_to(&mut self.sim, self.history.find(tick));
        let game: &Sum = (self.sim.game() as &dyn std::any::Any).downcast_ref().unwrap();
        assert_eq!((self.sim.ticks(), game.total), (tick, tick * tick.saturating_sub(1) / 2));
        self.calls.get() - before
    }

    fn keyframes(&self) -> usize {
        // The run and the game hold the other two.
        Rc::strong_count(&self.calls) - 2
    }
}

#[test]
fn keyframes_are_dense_near_the_present_and_leave_no_wide_gap() {
    const LENGTH: u64 = 100_000;
    let mut run = Run::new(64, CHUNK_BYTES);
    run.play(LENGTH);
    assert_eq!(run.keyframes(), 64);
    for back in [1, 30, 100, 600] {
        assert!(run.seek(LENGTH - back) <= back.max(KEYFRAME_INTERVAL), "{back}");
    }
    for tick in (0..40).map(|index| index * 37_813 % LENGTH) {
        assert!(run.seek(tick) < LENGTH / 16, "{tick}");
    }
    assert_eq!(run.keyframes(), 64);
}

#[test]
fn stepping_back_tick_by_tick_runs_few_ticks_again() {
    let mut run = Run::new(64, CHUNK_BYTES);
    run.play(50_000);
    let ticks_run: u64 = (48_000..50_000).rev().map(|tick| run.seek(tick)).sum();
    assert!(ticks_run < 2000 * 16, "{ticks_run}");
}

#[test]
fn with_two_keyframes_every_tick_is_still_reached() {
    let mut run = Run::new(2, CHUNK_BYTES);
    run.play(1000);
    for tick in [999, 0, 500, 1000, 499] {
        run.seek(tick);
    }
    assert_eq!(run.keyframes(), 2);
}

#[test]
fn a_full_log_forgets_its_start_whatever_the_keyframes() {
    let first_ticks = [2, 64].map(|keyframes| {
        // A dozen ticks to a chunk.
        let mut run = Run::new(keyframes, 2048 + 80);
        for _ in 0..30 {
            run.play(1000);
            run.seek(run.sim.ticks() - 300);
        }
        let (first, last) = (run.history.first_tick(), run.history.last_tick());
        assert!((3 * 128 * 12..=4 * 128 * 12).contains(&(last - first)), "{first}..{last}");
        assert!(run.keyframes() <= keyframes.max(SECTIONS as usize));
        for tick in [first, first + 1, (first + last) / 2, last] {
            run.seek(tick);
        }
        first
    });
    assert_eq!(first_ticks[0], first_ticks[1]);
}
