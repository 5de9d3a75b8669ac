/// A volume that moves in a straight line to its goal, and stays there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    goal: f32,
    /// The change in each sample.
    slope: f64,
    end: f64,
}

impl Ramp {
    pub(crate) const fn constant(volume: f32) -> Self {
        Self { goal: volume, slope: 0.0, end: 0.0 }
    }

    /// From where this one is `now`, to `goal` in `length` samples.
    pub(crate) fn toward(self, goal: f32, now: u64, length: u64) -> Self {
        if length == 0 {
            return Self::constant(goal);
        }
        let slope = f64::from(goal - self.at(now as f64)) / length as f64;
        Self { goal, slope, end: (now + length) as f64 }
    }

    pub(crate) fn rests_at(self, volume: f32, now: u64) -> bool {
        self.goal == volume && self.end <= now as f64
    }

    pub(crate) fn at(self, time: f64) -> f32 {
        self.goal - (self.slope * (self.end - time).max(0.0)) as f32
    }
}
