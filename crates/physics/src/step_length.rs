//! The types that a step accepts as its length.

use std::time::Duration;

/// The length of a step: a [`Duration`], or seconds as an `f32`.
pub trait StepLength: sealed::Seconds {}

impl StepLength for f32 {}
impl StepLength for Duration {}

mod sealed {
    pub trait Seconds {
        fn seconds(self) -> f32;
    }

    impl Seconds for f32 {
        fn seconds(self) -> f32 {
            self
        }
    }

    impl Seconds for std::time::Duration {
        fn seconds(self) -> f32 {
            self.as_secs_f64() as f32
        }
    }
}
