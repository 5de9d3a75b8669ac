//! The `physics` suite: the time of a step, beside the quality of its result.

#[cfg(feature = "physics-peers")]
mod box2d;
mod costs;
mod ours;
mod quality;
#[cfg(feature = "physics-peers")]
mod rapier;
mod scenes;

use std::cell::RefCell;

use crate::harness::{Bench, Contender, time_ms};
use crate::memory;
use ours::Evenstep;
use scenes::{DynamicBody, PhysicsScene};

/// A run is cut into this many turns for each contender.
const ROUNDS: usize = 20;

/// A physics engine with a scene in it.
trait PhysicsEngine {
    fn step(&mut self);
    /// The scene's moving bodies as they now are, in metres.
    fn bodies(&self, scene: &PhysicsScene) -> Vec<DynamicBody>;
    fn is_asleep(&self) -> bool;
}

type NamedEngine = (&'static str, RefCell<Box<dyn PhysicsEngine>>);

/// Makes a scene with a multiple of its usual number of bodies.
type MakeScene = fn(usize) -> PhysicsScene;

pub(crate) fn run(bench: &mut Bench) {
    let scenes: [(&str, MakeScene); 4] = [
        ("bounce", scenes::bounce),
        ("bounce-big", scenes::bounce_big),
        ("pile", scenes::pile),
        ("boxes", scenes::boxes),
    ];
    for (name, make) in scenes {
        if bench.wants(name) {
            compare(bench, name, &make(1));
        }
    }
    if bench.wants("pile-asleep") {
        asleep(bench, "pile-asleep");
    }
    if bench.wants("bounce-far") {
        let (near, mut far) = (scenes::bounce(1), scenes::bounce(1));
        far.bodies[0].position.x = 1e9 / ours::PIXELS_PER_METRE;
        compare_time_and_memory(bench, "bounce-far", [("evenstep", near), ("evenstep-far", far)]);
    }
    costs::run(bench);
    if bench.wants("bounce-scaling") {
        scale_up(bench, "bounce-scaling", scenes::bounce);
    }
    if bench.wants_slow("pile-scaling") {
        scale_up(bench, "pile-scaling", scenes::pile);
    }
    if bench.wants_slow("boxes-scaling") {
        scale_up(bench, "boxes-scaling", scenes::boxes);
    }
}

fn named_engine(name: &'static str, engine: impl PhysicsEngine + 'static) -> NamedEngine {
    (name, RefCell::new(Box::new(engine)))
}

/// `evenstep-events` is our default, and `evenstep` has events off, as the peers do.
fn engines(scene: &PhysicsScene) -> Vec<NamedEngine> {
    vec![
        named_engine("evenstep", Evenstep::new(scene, false)),
        named_engine("evenstep-events", Evenstep::new(scene, true)),
        #[cfg(feature = "physics-peers")]
        named_engine("rapier", rapier::Rapier::new(scene)),
        #[cfg(feature = "physics-peers")]
        named_engine("box2d", box2d::Box2d::new(scene)),
    ]
}

/// Advances each engine by `steps`, in turns.
fn race(bench: &mut Bench, name: &str, steps: usize, engines: &[NamedEngine]) {
    let steps = steps / ROUNDS;
    let mut contenders: Vec<Contender<'_>> = Vec::new();
    for (contender, engine) in engines {
        let turn = move || time_ms(|| (0..steps).for_each(|_| engine.borrow_mut().step()));
        contenders.push((contender, Box::new(move || turn() / steps as f64)));
    }
    bench.race(name, "ms", ROUNDS, &mut contenders);
}

fn compare(bench: &mut Bench, name: &str, scene: &PhysicsScene) {
    let engines = engines(scene);
    race(bench, name, scene.steps, &engines);
    for (contender, engine) in &engines {
        for (metric, value) in quality::measure(scene, &engine.borrow().bodies(scene)) {
            bench.record(name, contender, metric, value);
        }
    }
}

/// Ours settles the pile from the start. To save time, all then begin from where it came to rest.
fn asleep(bench: &mut Bench, name: &str) {
    /// Half a minute.
    const MAX_STEPS: usize = 1800;
    let settle = |engine: &mut dyn PhysicsEngine| {
        (0..MAX_STEPS)
            .take_while(|_| {
                engine.step();
                !engine.is_asleep()
            })
            .count()
    };
    let mut scene = PhysicsScene { sleep: true, ..scenes::pile(1) };
    let mut first = Evenstep::new(&scene, false);
    bench.record(name, "evenstep", "steps_to_sleep", settle(&mut first) as f64);
    scene.bodies = first.bodies(&scene);
    let engines = engines(&scene);
    for (_, engine) in &engines {
        settle(engine.borrow_mut().as_mut());
    }
    race(bench, name, 200, &engines);
}

/// Ours against itself with ten times the bodies.
fn scale_up(bench: &mut Bench, name: &str, make: MakeScene) {
    compare_time_and_memory(bench, name, [("evenstep", make(1)), ("evenstep-10x", make(10))]);
}

/// Ours against itself in two forms of a scene: the time of a step, and the most memory in use.
fn compare_time_and_memory(
    bench: &mut Bench,
    name: &str,
    scenes: [(&'static str, PhysicsScene); 2],
) {
    /// Long enough for the falling bodies to have landed.
    const WARM_UP: usize = 90;
    let engines = scenes.map(|(contender, scene)| {
        let (engine, bytes) = memory::peak(|| {
            let mut engine = Evenstep::new(&scene, false);
            (0..WARM_UP).for_each(|_| engine.step());
            engine
        });
        bench.record(name, contender, "megabytes", bytes as f64 / 1e6);
        named_engine(contender, engine)
    });
    race(bench, name, 4 * ROUNDS, &engines);
}
