//! The contenders, behind one interface.

use evenstep_pool::{Handle, Pool, WhenFull};

pub(super) trait Item: Default + 'static {
    /// A new item, for the stores that take one by value.
    #[cfg(feature = "pool-peers")]
    fn create(seed: u32) -> Self;

    /// Makes a used item equal to a new one.
    fn reset(&mut self, seed: u32);
}

pub(super) trait Store<T>: 'static {
    const NAME: &str;
    type Key: Copy;

    fn with_capacity(capacity: usize) -> Self;
    fn acquire(&mut self, seed: u32) -> Self::Key;
    fn release(&mut self, key: Self::Key);
    fn get(&self, key: Self::Key) -> Option<&T>;
    fn items<'a>(&'a mut self) -> impl Iterator<Item = &'a mut T>
    where
        T: 'a;
}

/// Implements [`Store`] from a name, a key, and functions to make, acquire, release and iterate.
macro_rules! store {
    ($store:ty, $name:literal, $key:ty, $new:expr, $acquire:expr, $release:expr, $items:expr) => {
        impl<T: Item> Store<T> for $store {
            const NAME: &str = $name;
            type Key = $key;

            fn with_capacity(capacity: usize) -> Self {
                $new(capacity)
            }

            #[inline]
            fn acquire(&mut self, seed: u32) -> $key {
                $acquire(self, seed)
            }

            #[inline]
            fn release(&mut self, key: $key) {
                $release(self, key);
            }

            #[inline]
            fn get(&self, key: $key) -> Option<&T> {
                <$store>::get(self, key)
            }

            fn items<'a>(&'a mut self) -> impl Iterator<Item = &'a mut T>
            where
                T: 'a,
            {
                $items(self)
            }
        }
    };
}

store!(
    Pool<T>,
    "evenstep",
    Handle<T>,
    |capacity| Pool::with_capacity(capacity, WhenFull::Grow).expect("within the limit"),
    |pool: &mut Self, seed| {
        pool.acquire_with(T::default, |item| item.reset(seed)).expect("it grows").0
    },
    Pool::release,
    Pool::iter_mut
);

#[cfg(feature = "pool-peers")]
store!(
    slab::Slab<T>,
    "slab",
    usize,
    Self::with_capacity,
    |slab: &mut Self, seed| slab.insert(T::create(seed)),
    Self::try_remove,
    |slab: &'a mut Self| slab.iter_mut().map(|(_, item)| item)
);

#[cfg(feature = "pool-peers")]
store!(
    slotmap::DenseSlotMap<slotmap::DefaultKey, T>,
    "slotmap",
    slotmap::DefaultKey,
    Self::with_capacity,
    |map: &mut Self, seed| map.insert(T::create(seed)),
    Self::remove,
    Self::values_mut
);
