//! Every frame of a run, and their percentiles.

use crate::run::Spread;

/// The parts of a frame, in the order in which they are stacked.
pub(crate) const PHASES: [&str; 8] =
    ["input", "tick", "update", "draw", "raster", "present", "outside", "wait"];
/// The phases before this one are work.
pub(crate) const OUTSIDE: usize = 6;
pub(crate) const WAIT: usize = 7;
pub(crate) const TOTAL: &str = "total";

/// Where a name comes in a table: the known phases, any others, and then the total.
pub(crate) fn phase_order(name: &str) -> usize {
    let other = PHASES.len() + usize::from(name == TOTAL);
    PHASES.iter().position(|&phase| phase == name).unwrap_or(other)
}

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) number: u64,
    pub(crate) start_s: f64,
    pub(crate) ms: f64,
    /// Milliseconds in each of [`PHASES`]. All are zero if the file has no phases.
    pub(crate) phases: [f32; PHASES.len()],
}

impl Frame {
    pub(crate) fn end_s(&self) -> f64 {
        self.start_s + self.ms / 1e3
    }

    pub(crate) fn work_ms(&self) -> f64 {
        self.phases[..OUTSIDE].iter().copied().map(f64::from).sum()
    }

    /// The phases that took any time.
    pub(crate) fn named_phases(&self) -> Vec<(String, f64)> {
        let phases = PHASES.iter().zip(self.phases).filter(|&(_, ms)| ms > 0.0);
        phases.map(|(&name, ms)| (name.to_owned(), ms.into())).collect()
    }
}

/// At least one frame, in order.
pub(crate) struct Series {
    frames: Vec<Frame>,
    lengths: Sorted,
}

impl Series {
    pub(crate) fn new(frames: Vec<Frame>) -> Option<Self> {
        let lengths = Sorted::new(frames.iter().map(|frame| frame.ms))?;
        Some(Self { frames, lengths })
    }

    pub(crate) fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub(crate) fn lengths(&self) -> &Sorted {
        &self.lengths
    }

    pub(crate) fn start_s(&self) -> f64 {
        self.frames[0].start_s
    }

    pub(crate) fn end_s(&self) -> f64 {
        self.frames[self.frames.len() - 1].end_s()
    }

    /// How many of [`PHASES`] are not waiting. An async task has no span while it waits, so there
    /// the wait is in `outside`.
    pub(crate) fn busy_phases(&self) -> usize {
        let total =
            |phase: usize| self.frames.iter().map(|f| f64::from(f.phases[phase])).sum::<f64>();
        let is_mostly_outside = total(OUTSIDE) > (0..OUTSIDE).map(total).sum();
        if is_mostly_outside && total(WAIT) == 0.0 { OUTSIDE } else { WAIT }
    }

    /// The spread of each phase of work that occurs, and of their total.
    pub(crate) fn work(&self) -> Vec<(String, Spread)> {
        let row = |name: &str, ms: &dyn Fn(&Frame) -> f64| {
            self.frames.iter().find(|frame| ms(frame) > 0.0)?;
            Some((name.to_owned(), Sorted::new(self.frames.iter().map(ms))?.spread()))
        };
        let phases = (0..OUTSIDE).map(|i| row(PHASES[i], &|frame| frame.phases[i].into()));
        phases.chain([row(TOTAL, &Frame::work_ms)]).flatten().collect()
    }
}

/// At least one value, least first.
pub(crate) struct Sorted(Vec<f64>);

impl Sorted {
    pub(crate) fn new(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values = Vec::from_iter(values);
        values.sort_unstable_by(f64::total_cmp);
        (!values.is_empty()).then_some(Self(values))
    }

    pub(crate) fn values(&self) -> &[f64] {
        &self.0
    }

    /// The least value that this percentage of the values do not exceed.
    pub(crate) fn percentile(&self, percent: f64) -> f64 {
        // Less a little, so that rounding cannot push an exact rank up to the next.
        let rank = (self.0.len() as f64 * percent / 100.0 - 1e-6).ceil() as usize;
        self.0[rank.clamp(1, self.0.len()) - 1]
    }

    pub(crate) fn min(&self) -> f64 {
        self.0[0]
    }

    pub(crate) fn max(&self) -> f64 {
        self.0[self.0.len() - 1]
    }

    /// The largest, but at most so many times the median: a scale that one value cannot flatten.
    pub(crate) fn max_within(&self, medians: f64) -> f64 {
        match self.percentile(50.0) * medians {
            0.0 => self.max(),
            limit => self.max().min(limit),
        }
    }

    pub(crate) fn spread(&self) -> Spread {
        let mean = self.0.iter().sum::<f64>() / self.0.len() as f64;
        Spread { mean, p50: self.percentile(50.0), p99: self.percentile(99.0), max: self.max() }
    }
}
