//! Analog values, kept as whole steps so that they compare and replay exactly.

/// The steps from rest to full. Most pads measure no finer, and every step is an exact float.
pub(crate) const FULL: i16 = 256;
/// Where an analog control starts to count as held.
pub(crate) const HALF: i16 = FULL / 2;

/// The nearest step, from `-FULL` to `FULL`.
pub(crate) fn quantise(value: f32) -> i16 {
    (value.clamp(-1.0, 1.0) * f32::from(FULL)).round() as i16
}

pub(crate) fn to_f32(steps: i16) -> f32 {
    f32::from(steps) / f32::from(FULL)
}
