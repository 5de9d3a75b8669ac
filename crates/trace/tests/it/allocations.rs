//! The recorder on the frame's thread.

use tracing::field::Empty;
use tracing::{info, info_span};

use crate::support::Rig;

fn frame(n: u32) {
    let frame = info_span!("frame", n, counter.frame_ms = Empty).entered();
    for _ in 0..4 {
        let _tick = info_span!("tick", n, scene = "cave").entered();
        info_span!("physics").in_scope(|| info!(at = ?(1, 2), "hit"));
    }
    frame.record("counter.frame_ms", 6.9);
    info!(tracy.frame_mark = true);
}

#[test]
fn a_warm_recorder_does_not_allocate_even_after_a_dump() {
    let rig = Rig::new(|builder| builder.capacity(64 << 10));
    rig.run(|| {
        (0..10).for_each(frame);
        // Enough to go round the ring many times.
        let allocations = || allocation_counter::measure(|| (0..1000).for_each(frame)).count_total;
        assert_eq!(allocations(), 0);
        rig.timeline();
        assert_eq!(allocations(), 0);
    });
}

#[test]
fn a_request_does_not_copy_the_ring() {
    let rig = Rig::new(|builder| builder);
    rig.run(|| {
        (0..1000).for_each(frame);
        let request = allocation_counter::measure(|| info!(flight.dump = "hitch"));
        assert!(request.bytes_total < 2000, "{request:?}");
    });
    assert_eq!(rig.files(), ["hitch.json"]);
}
