//! A comparison as text.

use std::fmt;

use super::{Comparison, Row, Verdict};
use crate::text::{change, ms};

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.phase.chars().count()).fold(5, usize::max);
        writeln!(out, "{:width$}          old ms     new ms   change   noise ms", "phase")?;
        for Row { phase, figure, old, new, noise, verdict } in &self.rows {
            let change = change(*old, *new).unwrap_or_default();
            let verdict = match verdict {
                Verdict::WithinLimit => "",
                Verdict::WithinNoise => "  within noise",
                Verdict::Faster => "  faster",
                Verdict::Slower => "  SLOWER",
            };
            write!(out, "{phase:width$} {figure:4} {old:10.4} {new:10.4} {change:>8} ")?;
            writeln!(out, "{noise:10.4}{verdict}")?;
        }
        writeln!(out)?;
        for row in self.rows.iter().filter(|row| row.verdict == Verdict::Slower) {
            let (phase, figure, old, new) = (&row.phase, row.figure, ms(row.old), ms(row.new));
            writeln!(out, "{phase} is slower: its {figure} went from {old} to {new}")?;
        }
        if !self.is_slower() {
            writeln!(out, "No phase grew by more than {}% and more than noise.", self.max_slower)?;
        }
        Ok(())
    }
}
