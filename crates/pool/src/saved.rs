//! Saving and loading. A save holds no redundant links, and everything in it is checked. So a
//! loaded pool has the same invariants as one that was built by calls.

use alloc::{format, string::String, vec, vec::Vec};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::age_list::AgeList;
use crate::slots::{Slot, SlotMap};
use crate::{Handle, MAX_CAPACITY, Pool, WhenFull};

/// The saved form. Its parts are borrowed when writing, and owned when reading.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Pool", deny_unknown_fields)]
struct Saved<Objects, Order> {
    version: Version,
    capacity: usize,
    when_full: WhenFull,
    peak: usize,
    misses: u64,
    /// The live objects.
    objects: Objects,
    /// Their slots, then the free slots.
    order: Order,
    /// The generation of every slot, by number.
    generations: Vec<u32>,
    /// Under `WhenFull::ReplaceOldest`, the slots in use; otherwise empty.
    oldest_first: Vec<u32>,
}

/// The format's version. It comes first and is checked as it is read, so that a newer save is
/// refused as such, and not for a field that we do not know.
struct Version;

impl Version {
    const NEWEST: u32 = 1;
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(Self::NEWEST)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            Self::NEWEST => Ok(Self),
            other => Err(D::Error::custom(format_args!(
                "the pool has format version {other}, but this program reads version {}",
                Self::NEWEST
            ))),
        }
    }
}

/// Spare objects are left out, since they are reset before anyone sees them. So a loaded pool has
/// none, and counts misses until it has made some.
impl<T: Serialize> Serialize for Pool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved {
            version: Version,
            capacity: self.capacity,
            when_full: self.when_full,
            peak: self.peak,
            misses: self.misses,
            objects: self.as_slice(),
            order: &self.slots.by_position,
            generations: self.slots.by_number.iter().map(|slot| slot.generation).collect(),
            oldest_first: self.ages.oldest_first().collect(),
        }
        .serialize(serializer)
    }
}

/// A save whose parts disagree is an error. The stated capacity is not allocated on loading.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pool<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pool = Saved::<Vec<T>, Vec<u32>>::deserialize(deserializer)?.into_pool();
        pool.map_err(|cause| D::Error::custom(format_args!("damaged pool: {cause}")))
    }
}

impl<T> Saved<Vec<T>, Vec<u32>> {
    fn into_pool(self) -> Result<Pool<T>, String> {
        self.check_counts()?;
        let by_number = self.checked_slots()?;
        Ok(Pool {
            ages: self.checked_ages()?,
            live: self.objects.len(),
            objects: self.objects,
            slots: SlotMap { by_number, by_position: self.order },
            capacity: self.capacity,
            when_full: self.when_full,
            peak: self.peak,
            misses: self.misses,
        })
    }

    fn check_counts(&self) -> Result<(), String> {
        let ascending = [
            ("the number of objects", self.objects.len()),
            ("the length of order", self.order.len()),
            ("peak", self.peak),
            ("capacity", self.capacity),
            ("the limit", MAX_CAPACITY),
        ];
        match ascending.windows(2).find(|pair| pair[0].1 > pair[1].1) {
            Some(&[(field, value), (bound, limit)]) => {
                Err(format!("{field} is {value}, but must be at most {bound}, {limit}"))
            }
            _ => Ok(()),
        }
    }

    /// Each slot must be retired or be in `order` once. Its generation must be odd if it has an
    /// object, and even if not.
    fn checked_slots(&self) -> Result<Vec<Slot>, String> {
        const UNLISTED: u32 = u32::MAX;
        let unlisted = |&generation| Slot { position: UNLISTED, generation };
        let mut slots: Vec<_> = self.generations.iter().map(unlisted).collect();
        for (position, &number) in self.order.iter().enumerate() {
            let slot = slots.get_mut(number as usize).filter(|slot| slot.position == UNLISTED);
            let slot =
                slot.ok_or_else(|| format!("slot {number} in order is unknown or repeated"))?;
            slot.position = position as u32;
            let (generation, in_use) = (slot.generation, position < self.objects.len());
            if (generation % 2 == 1) != in_use {
                let rule = if in_use { "odd, as it is in use" } else { "even, as it is free" };
                return Err(format!(
                    "slot {number}'s generation is {generation}, but must be {rule}"
                ));
            }
        }
        match slots.iter().position(|slot| slot.position == UNLISTED && slot.generation != 0) {
            Some(number) => Err(format!("slot {number} is missing from order")),
            None => Ok(slots),
        }
    }

    fn checked_ages(&self) -> Result<AgeList, String> {
        let expected =
            if self.when_full == WhenFull::ReplaceOldest { self.objects.len() } else { 0 };
        let listed = self.oldest_first.len();
        if listed != expected {
            return Err(format!("oldest_first has {listed} slots, but must have {expected}"));
        }
        let mut unseen = vec![false; self.generations.len()];
        for &number in &self.order[..expected] {
            unseen[number as usize] = true;
        }
        let mut ages = AgeList::new();
        for &number in &self.oldest_first {
            if !unseen.get_mut(number as usize).is_some_and(core::mem::take) {
                return Err(format!("slot {number} in oldest_first is not in use, or is repeated"));
            }
            ages.push(number);
        }
        Ok(ages)
    }
}

/// As the number that [`Handle::to_bits`] gives, so a handle can be a key in a JSON map.
impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

impl<'de, T> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = u64::deserialize(deserializer)?;
        Self::from_bits(bits).ok_or_else(|| {
            D::Error::custom(format_args!("damaged handle: {bits} must have an odd generation"))
        })
    }
}
