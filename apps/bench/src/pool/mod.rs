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

/// One pass is so short that reading the clock would skew it, so a turn makes several.
const PASSES: usize = 8;

/// A churn scene releases this many random items and then acquires as many, as a game's frame does.
/// It repeats that until `LIVE` items have been replaced.
const BATCH: usize = 500;

/// A particle: position, velocity, life and appearance.
type InlineItem = [f32; 8];

/// Something with a trail, which is on the heap.
#[derive(Default)]
struct HeapItem {
    trail: Vec<f32>,
    age: u64,
}

impl Item for InlineItem {
    #[cfg(feature = "pool-peers")]
    fn create(seed: u32) -> Self {
        [seed as f32; 8]
    }

    fn reset(&mut self, seed: u32) {
        *self = [seed as f32; 8];
    }
}

impl Item for HeapItem {
    #[cfg(feature = "pool-peers")]
    fn create(seed: u32) -> Self {
        Self { trail: vec![seed as f32; 16], age: 0 }
    }

    fn reset(&mut self, seed: u32) {
        self.trail.clear();
        self.trail.extend([seed as f32; 16]);
        self.age = 0;
    }
}

const _: () = assert!(size_of::<InlineItem>() == 32 && size_of::<HeapItem>() <= 32);

/// A store that was filled and then half emptied, with the keys of what is left.
struct PoolScene<T, S: Store<T>> {
    store: S,
    keys: Vec<S::Key>,
    rng: Pcg64Mcg,
}

impl<T: Item, S: Store<T>> PoolScene<T, S> {
    fn new() -> Self {
        let mut store = S::with_capacity(SLOTS);
        let mut keys: Vec<_> = (0..SLOTS as u32).map(|seed| store.acquire(seed)).collect();
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        keys.shuffle(&mut rng);
        keys.drain(LIVE..).for_each(|key| store.release(key));
        Self { store, keys, rng }
    }

    /// Nanoseconds for one release and one acquire.
    fn churn(&mut self) -> f64 {
        self.keys.shuffle(&mut self.rng);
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

impl<S: Store<InlineItem>> PoolScene<InlineItem, S> {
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

fn contender<T: Item, S: Store<T>>(turn: fn(&mut PoolScene<T, S>) -> f64) -> Contender<'static> {
    let mut scene = PoolScene::new();
    (S::NAME, Box::new(move || turn(&mut scene)))
}

pub(crate) fn run(bench: &mut Bench) {
    macro_rules! race {
        ($name:literal, $item:ty, $turn:ident) => {
            if bench.wants($name) {
                let contenders = &mut [
                    contender::<$item, evenstep_pool::Pool<_>>(PoolScene::$turn),
                    #[cfg(feature = "pool-peers")]
                    contender::<$item, slab::Slab<_>>(PoolScene::$turn),
                    #[cfg(feature = "pool-peers")]
                    contender::<$item, slotmap::DenseSlotMap<_, _>>(PoolScene::$turn),
                ];
                bench.race($name, "ns", ROUNDS, contenders);
            }
        };
    }
    race!("iterate", InlineItem, iterate);
    race!("get", InlineItem, get);
    race!("churn", InlineItem, churn);
    race!("churn-owned", HeapItem, churn);
}
