//! Measuring heap memory. The count is off outside [`peak`], so that it slows no other benchmark.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

struct CountingAllocator {
    is_counting: AtomicBool,
    allocated: AtomicIsize,
    peak: AtomicIsize,
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator {
    is_counting: AtomicBool::new(false),
    allocated: AtomicIsize::new(0),
    peak: AtomicIsize::new(0),
};

impl CountingAllocator {
    #[inline]
    fn count(&self, bytes: isize) {
        if self.is_counting.load(Relaxed) {
            self.peak.fetch_max(self.allocated.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        }
    }
}

// SAFETY: every call goes unchanged to the system's allocator, whose contract is the same.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.count(layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.count(layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.count(size as isize - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.count(-(layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// What `work` returns, and the most bytes that it had allocated at once.
pub(crate) fn peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    ALLOCATOR.allocated.store(0, Relaxed);
    ALLOCATOR.peak.store(0, Relaxed);
    ALLOCATOR.is_counting.store(true, Relaxed);
    let result = work();
    ALLOCATOR.is_counting.store(false, Relaxed);
    (result, ALLOCATOR.peak.load(Relaxed) as usize)
}
