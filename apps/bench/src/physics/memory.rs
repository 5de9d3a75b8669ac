//! Measuring heap memory. The count is off outside [`peak`], so that it slows no other benchmark.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

struct Meter {
    is_on: AtomicBool,
    now: AtomicIsize,
    most: AtomicIsize,
}

#[global_allocator]
static METER: Meter =
    Meter { is_on: AtomicBool::new(false), now: AtomicIsize::new(0), most: AtomicIsize::new(0) };

impl Meter {
    #[inline]
    fn count(&self, bytes: isize) {
        if self.is_on.load(Relaxed) {
            self.most.fetch_max(self.now.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        }
    }
}

// SAFETY: every call goes unchanged to the system's allocator, whose contract is the same.
unsafe impl GlobalAlloc for Meter {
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
pub(super) fn peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    METER.now.store(0, Relaxed);
    METER.most.store(0, Relaxed);
    METER.is_on.store(true, Relaxed);
    let result = work();
    METER.is_on.store(false, Relaxed);
    (result, METER.most.load(Relaxed) as usize)
}
