//! A copy-on-write array. Copies share its pages, and a write copies only the page that it changes.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Every page but the last holds `PAGE` items.
#[derive(Debug, PartialEq)]
pub(crate) struct Paged<T, const PAGE: usize> {
    pages: Vec<Arc<[T]>>,
}

impl<T: Clone, const PAGE: usize> Paged<T, PAGE> {
    /// `len` copies of `item`. Until they are written to, the full pages are all one page.
    pub(crate) fn filled(item: T, len: usize) -> Self {
        let page = |len| std::iter::repeat_n(item.clone(), len).collect::<Arc<[T]>>();
        let mut pages = vec![page(len.min(PAGE)); len / PAGE];
        pages.extend((!len.is_multiple_of(PAGE)).then(|| page(len % PAGE)));
        Self { pages }
    }

    /// Adds whole pages of `blank` until there is an item at `index`. The last page must be full.
    pub(crate) fn grow_to_hold(&mut self, index: usize, blank: impl FnOnce() -> T) {
        if index / PAGE >= self.pages.len() {
            self.pages.resize(index / PAGE + 1, std::iter::repeat_n(blank(), PAGE).collect());
        }
    }

    /// As `clone_from`, but a page of its own is overwritten, not shared, if one of its items
    /// `may_change`. The next write to that page then does not allocate.
    pub(crate) fn overwrite_from(&mut self, source: &Self, may_change: impl Fn(&T) -> bool) {
        self.copy_pages(source, |page, from| match Arc::get_mut(page) {
            Some(items) if items.len() == from.len() && from.iter().any(&may_change) => {
                items.clone_from_slice(from);
            }
            _ => *page = Arc::clone(from),
        });
    }
}

impl<T, const PAGE: usize> Paged<T, PAGE> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter())
    }

    /// Calls `copy` for each page that the two arrays both have and do not share.
    #[inline]
    fn copy_pages(&mut self, source: &Self, copy: impl Fn(&mut Arc<[T]>, &Arc<[T]>)) {
        self.pages.truncate(source.pages.len());
        for (page, from) in self.pages.iter_mut().zip(&source.pages) {
            if !std::ptr::addr_eq(Arc::as_ptr(page), Arc::as_ptr(from)) {
                copy(page, from);
            }
        }
        self.pages.extend_from_slice(&source.pages[self.pages.len()..]);
    }
}

impl<T, const PAGE: usize> Default for Paged<T, PAGE> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<T, const PAGE: usize> Clone for Paged<T, PAGE> {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.copy_pages(source, |page, from| *page = Arc::clone(from));
    }
}

impl<T, const PAGE: usize> Index<usize> for Paged<T, PAGE> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T: Clone, const PAGE: usize> IndexMut<usize> for Paged<T, PAGE> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut Arc::make_mut(&mut self.pages[index / PAGE])[index % PAGE]
    }
}
