//! The `pool` suite: 32-byte items in 100,000 slots, a random half of them live.

mod stores;

use std::hint::black_box;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::harness::{Bench, Contender, time_ms};
use stores::{Item, Store};

const SLOTS: usize = 100_000;
const LIVE: usize = SLOTS / 2;
const ROUNDS: usize = 101;

/// One pass takes so little time that the clock would show; a turn makes several.
const PASSES: usize = 8;

/// In a churn scene, this many random items die and then as many are born, until `LIVE` have:
/// the rhythm of a game's frames.
const BATCH: usize = 500;

/// A particle: position, velocity, life and looks.
type Plain = [f32; 8];

/// Something with a trail, which is on the heap.
#[derive(Default)]
struct Owning {
    trail: Vec<f32>,
    age: u64,
}

impl Item for Plain {
    #[cfg(feature = "pool-peers")]
    fn born(seed: u32) -> Self {
        [seed as f32; 8]
    }

    fn set_up(&mut self, seed: u32) {
        *self = [seed as f32; 8];
    }
}

impl Item for Owning {
    #[cfg(feature = "pool-peers")]
    fn born(seed: u32) -> Self {
        Self { trail: vec![seed as f32; 16], age: 0 }
    }

    fn set_up(&mut self, seed: u32) {
        self.trail.clear();
        self.trail.extend([seed as f32; 16]);
        self.age = 0;
    }
}

const _: () = assert!(size_of::<Plain>() == 32 && size_of::<Owning>() <= 32);

/// A store that was filled and then half emptied, with the keys of what is left.
struct Scene<T, S: Store<T>> {
    store: S,
    keys: Vec<S::Key>,
    random: Pcg64Mcg,
}

impl<T: Item, S: Store<T>> Scene<T, S> {
    fn new() -> Self {
        let mut store = S::with_capacity(SLOTS);
        let mut keys: Vec<_> = (0..SLOTS as u32).map(|seed| store.acquire(seed)).collect();
        let mut random = Pcg64Mcg::seed_from_u64(1);
        keys.shuffle(&mut random);
        keys.drain(LIVE..).for_each(|key| store.release(key));
        Self { store, keys, random }
    }

    /// Nanoseconds for one release and one acquire.
    fn churn(&mut self) -> f64 {
        self.keys.shuffle(&mut self.random);
        let Self { store, keys, .. } = self;
        ns_each(LIVE, || {
            for batch in keys.chunks_mut(BATCH) {
                batch.iter().for_each(|&key| store.release(key));
                for (seed, key) in (0..).zip(batch) {
                    *key = store.acquire(seed);
                }
            }
            black_box(store);
        })
    }
}

impl<S: Store<Plain>> Scene<Plain, S> {
    /// Nanoseconds to move one live item.
    fn iterate(&mut self) -> f64 {
        ns_each(PASSES * LIVE, || {
            for _ in 0..PASSES {
                black_box(&mut self.store).items().for_each(|[x, y, vx, vy, life, ..]| {
                    *x += *vx / 64.0;
                    *y += *vy / 64.0;
                    *life -= 1.0 / 64.0;
                });
            }
        })
    }

    /// Nanoseconds to read one item, in random order.
    fn get(&mut self) -> f64 {
        ns_each(PASSES * LIVE, || {
            for _ in 0..PASSES {
                let store = black_box(&self.store);
                let items = self.keys.iter().filter_map(|&key| store.get(key));
                black_box(items.fold(0, |bits, item| bits ^ item[0].to_bits()));
            }
        })
    }
}

fn ns_each(count: usize, work: impl FnOnce()) -> f64 {
    time_ms(work) * 1e6 / count as f64
}

fn contender<T: Item, S: Store<T>>(turn: fn(&mut Scene<T, S>) -> f64) -> Contender<'static> {
    let mut scene = Scene::new();
    (S::NAME, Box::new(move || turn(&mut scene)))
}

pub(crate) fn run(bench: &mut Bench) {
    macro_rules! race {
        ($name:literal, $item:ty, $turn:ident) => {
            if bench.wants($name) {
                let contenders = &mut [
                    contender::<$item, evenstep_pool::Pool<_>>(Scene::$turn),
                    #[cfg(feature = "pool-peers")]
                    contender::<$item, slab::Slab<_>>(Scene::$turn),
                    #[cfg(feature = "pool-peers")]
                    contender::<$item, slotmap::DenseSlotMap<_, _>>(Scene::$turn),
                ];
                bench.race($name, "ns", ROUNDS, contenders);
            }
        };
    }
    race!("iterate", Plain, iterate);
    race!("get", Plain, get);
    race!("churn", Plain, churn);
    race!("churn-owned", Owning, churn);
}
