//! The pool against a list that does everything the slow and obvious way.

use evenstep_pool::{Handle, Pool, WhenFull};
use proptest::prelude::*;

#[derive(Clone, Debug)]
pub(crate) enum Call {
    Acquire,
    Insert,
    /// These two pick among all handles ever issued, stale or not.
    Release(usize),
    Remove(usize),
    DropMultiplesOf(u32),
    Truncate(usize),
    Prefill(usize),
    DropSpares,
}

pub(crate) fn calls() -> impl Strategy<Value = Vec<Call>> {
    let call = prop_oneof![
        8 => Just(Call::Acquire),
        4 => Just(Call::Insert),
        5 => (0..12_usize).prop_map(Call::Release),
        2 => (0..12_usize).prop_map(Call::Remove),
        1 => (1..6_u32).prop_map(Call::DropMultiplesOf),
        1 => (0..12_usize).prop_map(Call::Truncate),
        1 => (0..12_usize).prop_map(Call::Prefill),
        1 => Just(Call::DropSpares),
    ];
    prop::collection::vec(call, 0..60)
}

pub(crate) fn models() -> impl Strategy<Value = PoolModel> {
    let policies = [WhenFull::Grow, WhenFull::Refuse, WhenFull::ReplaceOldest];
    (0..8_usize, prop::sample::select(policies.to_vec())).prop_map(|(capacity, when_full)| {
        PoolModel {
            pool: Pool::with_capacity(capacity, when_full).unwrap(),
            limit: if when_full == WhenFull::Grow { usize::MAX } else { capacity },
            ..PoolModel::default()
        }
    })
}

/// A pool, and what it should hold. Each object is its own index in `issued`, so lower is older.
#[derive(Clone, Debug, Default)]
pub(crate) struct PoolModel {
    pub(crate) pool: Pool<u32>,
    limit: usize,
    issued: Vec<Handle<u32>>,
    live: Vec<u32>,
    spare: usize,
    peak: usize,
    misses: u64,
}

impl PoolModel {
    pub(crate) fn run(&mut self, calls: &[Call]) {
        for call in calls {
            self.apply(call);
            self.check();
        }
    }

    fn apply(&mut self, call: &Call) {
        let (next, live_before) = (self.issued.len() as u32, self.live.len());
        match *call {
            Call::Acquire => {
                let acquired = self.pool.acquire_with(|| u32::MAX, |object| *object = next);
                let handle = acquired.ok().map(|(handle, _)| handle);
                self.add(handle);
            }
            Call::Insert => {
                let handle = self.pool.insert(next).ok();
                self.add(handle);
            }
            Call::Release(back) | Call::Remove(back) => {
                let Some(object) = next.checked_sub(back as u32 + 1) else { return };
                let (handle, expected) = (self.issued[object as usize], self.take(object));
                if matches!(call, Call::Release(_)) {
                    assert_eq!(self.pool.release(handle), expected.is_some());
                    self.spare += live_before - self.live.len();
                } else {
                    assert_eq!(self.pool.remove(handle), expected);
                }
            }
            Call::DropMultiplesOf(divisor) => {
                let mut visited = Vec::new();
                self.pool.retain_entries(|handle, &mut object| {
                    assert_eq!(handle, self.issued[object as usize]);
                    visited.push(object);
                    object % divisor != 0
                });
                assert_eq!(visited, self.live);
                self.live.retain(|object| object % divisor != 0);
                self.spare += live_before - self.live.len();
            }
            Call::Truncate(len) => {
                self.pool.truncate(len);
                self.live.truncate(len);
                self.spare += live_before - self.live.len();
            }
            Call::Prefill(count) => {
                assert_eq!(self.pool.prefill_with(count, || u32::MAX).is_ok(), count <= self.limit);
                if count <= self.limit {
                    self.spare = self.spare.max(count.saturating_sub(live_before));
                }
            }
            Call::DropSpares => {
                self.pool.drop_spares();
                self.spare = 0;
            }
        }
    }

    fn add(&mut self, handle: Option<Handle<u32>>) {
        self.misses += u64::from(self.spare == 0);
        self.spare = self.spare.saturating_sub(1);
        if self.live.len() == self.limit
            && self.pool.when_full() == WhenFull::ReplaceOldest
            && let Some(&oldest) = self.live.iter().min()
        {
            self.take(oldest);
        }
        assert_eq!(handle.is_some(), self.live.len() < self.limit);
        if let Some(handle) = handle {
            assert!(!self.issued.contains(&handle));
            self.live.push(self.issued.len() as u32);
            self.issued.push(handle);
            self.peak = self.peak.max(self.live.len());
        }
    }

    fn take(&mut self, object: u32) -> Option<u32> {
        let position = self.live.iter().position(|&live| live == object)?;
        Some(self.live.swap_remove(position))
    }

    fn check(&mut self) {
        assert_eq!(self.pool.as_slice(), self.live);
        for (object, &handle) in (0..).zip(&self.issued) {
            let position = self.live.iter().position(|&live| live == object);
            assert_eq!(self.pool.position(handle), position);
            assert_eq!(self.pool.get(handle), position.and(Some(&object)));
        }
        let handles = || self.live.iter().map(|&object| self.issued[object as usize]);
        assert!(self.pool.entries().rev().map(|entry| entry.0).eq(handles().rev()));
        assert!(self.pool.entries_mut().map(|entry| entry.0).eq(handles()));
        assert!((0..).map_while(|position| self.pool.handle_at(position)).eq(handles()));
        let counts = self.pool.counts();
        assert_eq!(
            (counts.live, counts.spare, counts.peak, counts.misses),
            (self.live.len(), self.spare, self.peak, self.misses)
        );
    }

    /// Checks that a copy of the pool answers `calls` with the same order and the same handles.
    pub(crate) fn check_copy(mut self, copy: Pool<u32>, calls: &[Call]) {
        let mut copy_model = Self { spare: copy.counts().spare, pool: copy, ..self.clone() };
        self.run(calls);
        copy_model.run(calls);
        assert_eq!(copy_model.issued, self.issued);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_pool_and_its_clone_follow_the_model(mut model in models(), before in calls(), after in calls()) {
        model.run(&before);
        let clone = model.pool.clone();
        model.check_copy(clone, &after);
    }
}
