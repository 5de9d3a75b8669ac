//! Invariants under any order of timestamps and commands.

use std::time::Duration;

use evenstep_loop::{Command, Loop, LoopBuilder, PauseReason, Rate, Speed, State, Timestamp};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{hz, ms};

#[derive(Clone, Debug)]
enum Operation {
    /// Begins a frame this many nanoseconds on, with an exact timestamp or not.
    Begin(i64, bool),
    /// This many whole frames, nearly on a beat, for the smoother to lock on to.
    Steady(u8),
    Tick(u8),
    End,
    Skip(i64),
    Seek(u64),
    Apply(Command),
}

fn rate() -> impl Strategy<Value = Rate> {
    let game_boy = Rate::new(4_194_304, 70_224).unwrap();
    select(vec![Rate::MIN, hz(1), hz(60), hz(60), game_boy, hz(180), Rate::MAX])
}

fn command() -> impl Strategy<Value = Command> {
    let reason = || select(vec![PauseReason::User, PauseReason::Hidden]);
    let speeds =
        vec![Speed::ZERO, Speed::MIN, Speed::new(2, 7).unwrap(), Speed::NORMAL, Speed::MAX];
    prop_oneof![
        3 => select(vec![Command::Start, Command::Start, Command::Step, Command::Reset]),
        1 => select(vec![Command::Stop, Command::Step, Command::Step]),
        1 => reason().prop_map(Command::Pause),
        3 => reason().prop_map(Command::Resume),
        1 => select(speeds.clone()).prop_map(Command::SetSpeed),
        1 => select(speeds).prop_map(Command::SetTimeScale),
        1 => rate().prop_map(Command::SetTickRate),
        1 => prop::option::of(rate()).prop_map(Command::SetFrameCap),
    ]
}

fn operation() -> impl Strategy<Value = Operation> {
    let gap = || {
        prop_oneof![
            20 => -5_000_000..50_000_000i64,
            4 => 0..5_000_000_000i64,
            1 => select(vec![0, 1, i64::MAX / 64]),
        ]
    };
    prop_oneof![
        4 => (gap(), any::<bool>()).prop_map(|(gap, exact)| Operation::Begin(gap, exact)),
        1 => (0..50u8).prop_map(Operation::Steady),
        4 => (1..20u8).prop_map(Operation::Tick),
        2 => Just(Operation::End),
        1 => gap().prop_map(Operation::Skip),
        1 => select(vec![0, 7, 1 << 60]).prop_map(Operation::Seek),
        4 => command().prop_map(Operation::Apply),
    ]
}

fn builder() -> impl Strategy<Value = LoopBuilder> {
    let stepper = prop_oneof![
        rate().prop_map(|rate| Loop::builder().tick_rate(rate)),
        Just(Loop::builder().variable_step()),
        Just(Loop::builder().capped_step(ms(7))),
    ];
    (stepper, any::<[bool; 2]>(), prop::option::of(1..6u32)).prop_map(
        |(builder, [smooth, align], max)| {
            builder.smoothing(smooth).aligned_ticks(align).max_steps(max)
        },
    )
}

/// A loop, and an independent count of its time.
struct LoopModel {
    game_loop: Loop,
    now: u64,
    /// The latest timestamp since the clock started.
    latest: Option<Duration>,
    elapsed: Duration,
    simulated: Duration,
    ticks: u64,
}

impl LoopModel {
    fn advance_clock(&mut self, gap: i64, counts: bool) -> Duration {
        self.now = self.now.saturating_add_signed(gap);
        let now = Duration::from_nanos(self.now);
        if counts {
            self.elapsed += now.saturating_sub(self.latest.unwrap_or(now));
            self.latest = self.latest.max(Some(now));
        }
        now
    }

    fn apply(&mut self, operation: &Operation) {
        let state = self.game_loop.state();
        match *operation {
            Operation::Begin(gap, exact) => {
                let now = self.advance_clock(gap, state.is_active());
                self.game_loop.begin_frame(if exact { Timestamp::exact(now) } else { now.into() });
            }
            Operation::Steady(frames) => (0..frames).for_each(|n| {
                let gap = 16_466_667 + i64::from(n % 2) * 400_000;
                [Operation::Begin(gap, false), Operation::Tick(5), Operation::End]
                    .iter()
                    .for_each(|a| self.apply(a));
            }),
            Operation::Tick(count) => (0..count).for_each(|_| self.tick()),
            Operation::End => {
                let frame = self.game_loop.end_frame();
                assert!(frame.state != State::Paused || frame.duration.is_zero());
            }
            Operation::Skip(gap) => {
                let now = self.advance_clock(gap, state == State::Paused);
                self.game_loop.skip_to(now);
            }
            Operation::Apply(command) => {
                if self.game_loop.apply(command).is_ok() && command == Command::Reset {
                    self.latest = None;
                    self.elapsed = Duration::ZERO;
                    self.simulated = Duration::ZERO;
                    self.ticks = 0;
                }
            }
            Operation::Seek(tick) => {
                self.game_loop.seek(tick);
                self.ticks = tick;
            }
        }
        let (ledger, alpha) = (self.game_loop.ledger(), self.game_loop.moment().alpha());
        assert!(ledger.is_balanced(), "{ledger:?}");
        assert_eq!((ledger.elapsed, ledger.simulated), (self.elapsed, self.simulated));
        assert!(ledger.pending_ns > -50_000_000, "{ledger:?}");
        assert!(alpha >= 0.0 && (alpha < 1.0) == self.game_loop.tick_rate().is_some());
        assert!(self.game_loop.effective_speed().is_finite());
        let can_tick = self.game_loop.state().is_active();
        assert!(can_tick || self.game_loop.next_tick_due().is_none());
    }

    fn tick(&mut self) {
        let was_due = self.game_loop.is_tick_due();
        let step = self.game_loop.next_tick(Duration::ZERO);
        assert_eq!(step.is_some(), was_due);
        let Some(step) = step else { return };
        assert!(self.game_loop.state().is_active() && !step.duration().is_zero());
        assert!(step.span() - step.duration() <= Duration::from_nanos(1));
        assert!(self.game_loop.stepper().max_step().is_none_or(|max| step.duration() <= max));
        assert_eq!(step.number(), self.ticks);
        self.ticks += 1;
        self.simulated += step.span();
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(60),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_ledger_balances_and_alpha_stays_in_range(
        builder in builder(),
        operations in prop::collection::vec(operation(), 0..150),
    ) {
        let mut game_loop = builder.build().unwrap();
        game_loop.start().unwrap();
        let (elapsed, simulated) = Default::default();
        let mut model = LoopModel { game_loop, now: 0, latest: None, elapsed, simulated, ticks: 0 };
        operations.iter().for_each(|operation| model.apply(operation));
    }
}
