//! The point in game time that a frame shows.

/// The point in game time that a frame shows: the last tick, and how far to blend from the state
/// before that tick (alpha 0) to the state after it (alpha 1).
///
/// ```
/// # use evenstep_time::Moment;
/// let (before, after) = (10.0, 20.0);
/// let moment = Moment::new(41, 0.25);
/// assert_eq!(before + (after - before) * moment.alpha(), 12.5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    tick: Option<u64>,
    alpha: f32,
    is_present: bool,
}

impl Moment {
    /// Before any tick has run.
    pub const START: Self = Self { tick: None, alpha: 0.0, is_present: false };

    /// `alpha` of the way through the tick numbered `last_tick`. Alpha is clamped to `0..=1`, and
    /// NaN is taken as 1.
    pub const fn new(last_tick: u64, alpha: f32) -> Self {
        Self { tick: Some(last_tick), alpha, is_present: false }.with_alpha(alpha)
    }

    /// The same tick with another alpha, clamped as in [`new`](Self::new).
    #[must_use]
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { alpha: if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) }, ..self }
    }

    /// Marks a moment that is the present although its tick is not over, so that there is nothing to
    /// extrapolate. A step that is not fixed is drawn so in slow motion.
    #[must_use]
    pub const fn at_present(self) -> Self {
        Self { is_present: self.tick.is_some() && self.alpha < 1.0, ..self }
    }

    /// The number of the last tick that ran, from 0, if any has.
    pub const fn tick(self) -> Option<u64> {
        self.tick
    }

    /// The blend factor, from 0 to 1.
    pub const fn alpha(self) -> f32 {
        self.alpha
    }

    /// The blend factor that extrapolates: from 1 to 2, a tick ahead of [`alpha`](Self::alpha). It
    /// draws the present instead of the recent past, but overshoots where a motion stops or turns.
    /// Steps that are not fixed end at the present, with an alpha of 1, and this is then 1 too.
    pub const fn extrapolated_alpha(self) -> f32 {
        if self.alpha < 1.0 && !self.is_present { 1.0 + self.alpha } else { self.alpha }
    }
}
