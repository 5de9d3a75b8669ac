//! Reading and changing a pool's live objects.

use core::{fmt, slice};

use crate::{Handle, Pool};

impl<T> Pool<T> {
    /// How many objects are live.
    #[inline]
    pub fn len(&self) -> usize {
        self.live
    }

    /// Whether no object is live.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.live == 0
    }

    /// Whether the handle's object is still live.
    #[inline]
    pub fn contains(&self, handle: Handle<T>) -> bool {
        self.position(handle).is_some()
    }

    /// The handle's object, or `None` if it was released.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        self.objects.get(self.slots.position(handle)?)
    }

    /// The handle's object, or `None` if it was released.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.objects.get_mut(self.slots.position(handle)?)
    }

    /// Two objects at once, or `None` if either was released or they are the same one.
    #[inline]
    pub fn get_pair_mut(&mut self, a: Handle<T>, b: Handle<T>) -> Option<(&mut T, &mut T)> {
        let positions = [self.position(a)?, self.position(b)?];
        self.objects.get_disjoint_mut(positions).ok().map(Into::into)
    }

    /// Where the handle's object is in [`as_slice`](Self::as_slice), until the next release.
    #[inline]
    pub fn position(&self, handle: Handle<T>) -> Option<usize> {
        self.slots.position(handle)
    }

    /// The handle of the object at this position in [`as_slice`](Self::as_slice).
    #[inline]
    pub fn handle_at(&self, position: usize) -> Option<Handle<T>> {
        (position < self.live).then(|| self.slots.handle(self.slots.by_position[position]))
    }

    /// The live objects.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.objects[..self.live]
    }

    /// The live objects. Handles name places in the slice, so do not sort it or swap its elements.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.objects[..self.live]
    }

    /// The live objects, in order.
    #[inline]
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.as_slice().iter()
    }

    /// The live objects, in order.
    #[inline]
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.as_mut_slice().iter_mut()
    }

    /// The live objects with their handles, in order.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (Handle<T>, &T)> + ExactSizeIterator {
        let slots = &self.slots.by_position[..self.live];
        slots.iter().map(|&slot| self.slots.handle(slot)).zip(self.iter())
    }

    /// The live objects with their handles, in order.
    pub fn entries_mut(
        &mut self,
    ) -> impl DoubleEndedIterator<Item = (Handle<T>, &mut T)> + ExactSizeIterator {
        let slots = &self.slots;
        let handles = slots.by_position[..self.live].iter().map(|&slot| slots.handle(slot));
        handles.zip(&mut self.objects[..self.live])
    }
}

impl<'a, T> IntoIterator for &'a Pool<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Pool<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T: fmt::Debug> fmt::Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.entries()).finish()
    }
}
