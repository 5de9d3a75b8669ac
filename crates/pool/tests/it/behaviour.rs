use std::panic::{AssertUnwindSafe, catch_unwind};

use evenstep_pool::{Error, Handle, MAX_CAPACITY, PlainPool, Pool, Recycle, WhenFull};

/// False after `create`, and true after `reset`.
struct ResetFlag(bool);

impl Recycle for ResetFlag {
    fn create() -> Self {
        Self(false)
    }

    fn reset(&mut self) {
        self.0 = true;
    }
}

fn full_of_three(when_full: WhenFull) -> (Pool<char>, [Handle<char>; 3]) {
    let mut pool = Pool::with_capacity(3, when_full).unwrap();
    let handles = ['a', 'b', 'c'].map(|letter| pool.insert(letter).unwrap());
    (pool, handles)
}

#[test]
fn a_second_release_is_refused_and_no_object_is_handed_out_twice() {
    let mut pool = Pool::<String>::new();
    let handle = pool.acquire().unwrap().0;
    assert!(pool.release(handle));
    assert!(!pool.release(handle));
    pool.acquire().unwrap().1.push('a');
    assert!(!pool.release(handle), "nor does it release the slot's next object");
    pool.acquire().unwrap().1.push('b');
    assert_eq!(pool.as_slice(), ["a", "b"]);
}

#[test]
fn a_thousand_recyclings_allocate_once() {
    let mut pool = Pool::<Vec<u32>>::with_capacity(1, WhenFull::Refuse).unwrap();
    let mut plain = PlainPool::<Vec<u32>>::new();
    plain.prefill(1).unwrap();
    let allocations = allocation_counter::measure(|| {
        for _ in 0..1000 {
            let (handle, buffer) = pool.acquire().unwrap();
            buffer.extend([7; 16]);
            pool.release(handle);

            let mut buffer = plain.get();
            buffer.extend([7; 16]);
            plain.release(buffer);
        }
    });
    assert_eq!(allocations.count_total, 2, "one for each pool");
}

#[test]
fn prefilled_new_recycled_and_replaced_objects_are_all_reset() {
    let mut pool = Pool::<ResetFlag>::with_capacity(2, WhenFull::ReplaceOldest).unwrap();
    pool.prefill(1).unwrap();
    for source in ["prefilled", "new", "replaced", "recycled"] {
        if source == "recycled" {
            pool.clear();
        }
        assert!(std::mem::take(&mut pool.acquire().unwrap().1.0), "{source}");
    }

    let mut plain = PlainPool::<ResetFlag>::new();
    plain.prefill(1).unwrap();
    assert!(plain.get().0 && plain.get().0);
    plain.release(ResetFlag(false));
    assert!(plain.get().0);
}

#[test]
fn a_full_pool_grows_refuses_or_replaces_the_oldest() {
    let (mut pool, _) = full_of_three(WhenFull::Grow);
    pool.insert('d').unwrap();
    assert_eq!(pool.as_slice(), ['a', 'b', 'c', 'd']);

    let (mut pool, _) = full_of_three(WhenFull::Refuse);
    assert!(matches!(pool.insert('d'), Err(Error::Full { capacity: 3, .. })));
    assert_eq!(pool.as_slice(), ['a', 'b', 'c']);

    let (mut pool, [a, b, c]) = full_of_three(WhenFull::ReplaceOldest);
    pool.release(a); // moves the newest to the front
    pool.insert('d').unwrap();
    pool.insert('e').unwrap();
    assert_eq!((pool.get(b), pool.get(c), pool.len()), (None, Some(&'c'), 3));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let error = Pool::<u8>::with_capacity(MAX_CAPACITY + 1, WhenFull::Grow).unwrap_err();
    assert_eq!(error.to_string(), "capacity is 268435457, but must be at most 268435456");
    let error = full_of_three(WhenFull::Refuse).0.prefill_with(4, || 'x').unwrap_err();
    assert_eq!(error.to_string(), "the prefill count is 4, but must be at most 3");
    assert!(Pool::<String>::new().prefill(usize::MAX).is_err());
    assert!(PlainPool::<String>::new().prefill(usize::MAX).is_err());
    assert!(PlainPool::<String>::with_max_spare(usize::MAX).is_err());

    let beyond_any_memory = Pool::<[u8; 1 << 30]>::with_capacity(MAX_CAPACITY, WhenFull::Grow);
    assert!(matches!(beyond_any_memory, Err(Error::OutOfMemory { .. })));
}

#[test]
fn errors_keep_their_texts_and_have_no_source() {
    let full = full_of_three(WhenFull::Refuse).0.insert('d').unwrap_err();
    let huge = Pool::<[u8; 1 << 30]>::with_capacity(MAX_CAPACITY, WhenFull::Grow).unwrap_err();
    for (error, text) in [
        (full, "the pool is full: its capacity is 3, and that many objects are live"),
        (huge, "there is not enough memory for 268435456 objects"),
    ] {
        assert_eq!(error.to_string(), text);
        assert!(std::error::Error::source(&error).is_none());
    }
}

#[test]
fn a_panic_in_retain_leaves_every_handle_valid() {
    let (mut pool, handles) = full_of_three(WhenFull::ReplaceOldest);
    let keep = |letter: &mut char| if *letter == 'c' { panic!("in keep") } else { *letter == 'b' };
    assert!(catch_unwind(AssertUnwindSafe(|| pool.retain(keep))).is_err());
    assert_eq!(handles.map(|handle| *pool.get(handle).unwrap()), ['a', 'b', 'c']);
}

#[test]
fn a_pair_is_two_different_live_objects() {
    let (mut pool, [a, b, c]) = full_of_three(WhenFull::Grow);
    pool.release(b);
    assert_eq!(pool.get_pair_mut(c, a), Some((&mut 'c', &mut 'a')));
    assert_eq!(pool.get_pair_mut(a, a), None);
    assert_eq!(pool.get_pair_mut(a, b), None);
}

#[test]
fn no_number_makes_a_handle_to_a_free_slot() {
    let (mut pool, [a, ..]) = full_of_three(WhenFull::Grow);
    pool.release(a);
    let forged = (0..8).filter_map(|generation| Handle::from_bits(generation << 32));
    assert_eq!(forged.map(|handle| pool.contains(handle)).collect::<Vec<_>>(), [false; 4]);
    assert_eq!(size_of::<Option<Handle<char>>>(), 8);
}

#[test]
fn a_plain_pool_counts_its_use_and_keeps_no_more_than_told() {
    let mut pool = PlainPool::<String>::with_max_spare(2).unwrap();
    for string in [pool.get(), pool.get(), pool.get()] {
        pool.release(string);
    }
    let _held = pool.get();
    let counts = pool.counts();
    assert_eq!((counts.live, counts.spare, counts.peak, counts.misses), (1, 1, 3, 3));
    pool.drop_spares();
    assert_eq!(pool.counts().spare, 0);
}

#[test]
fn clone_from_reuses_every_buffer_and_goes_on_alike() {
    let mut pool = Pool::<Vec<u32>>::with_capacity(8, WhenFull::ReplaceOldest).unwrap();
    let mut plain = PlainPool::<Vec<u32>>::new();
    plain.release(vec![1, 2]);
    let (mut copy, mut plain_copy) = (Pool::new(), PlainPool::new());
    for round in 0..40 {
        let (handle, buffer) = pool.acquire().unwrap();
        buffer.extend([round; 4]);
        if round % 3 == 0 {
            pool.release(handle);
        }
        let allocations = allocation_counter::measure(|| {
            copy.clone_from(&pool);
            plain_copy.clone_from(&plain);
        });
        assert!(round < 20 || allocations.count_total == 0, "round {round}");
        assert!(copy.entries().eq(pool.entries()));
        assert_eq!((copy.counts(), plain_copy.counts()), (pool.counts(), plain.counts()));
    }
    for _ in 0..20 {
        assert_eq!(copy.acquire().unwrap().0, pool.acquire().unwrap().0);
    }
}
