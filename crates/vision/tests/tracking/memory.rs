//! The tracker reuses its memory.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use pokar_vision::{Anchor, Tracker};

use crate::scene::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn following_losing_and_finding_the_mat_allocate_nothing_the_second_time() {
    let mut film: Vec<_> = (0..6)
        .map(|index| shoot(Anchor::Mat, &view(0.6, 40.0, index as f32 / 30.0)))
        .collect();
    paint(&mut film[3], |pixel, _| pixel.x * pixel.y % 200.0);
    let mut tracker = Tracker::default();
    let [first, second] = [(); 2].map(|()| {
        let before = ALLOCATIONS.get();
        tracker.reset();
        assert!(film.iter().all(|frame| tracker.track(frame).is_some()));
        ALLOCATIONS.get() - before
    });
    assert!(first > 0);
    assert_eq!(second, 0);
}
