//! One side of a comparison: a report, or a folder of them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::noise::Sample;
use crate::read::{self, report::Report};
use crate::text::label;

/// At least one report, each with timed work.
pub(super) struct Side(Vec<(PathBuf, Report)>);

impl Side {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let named = |path: &Path| path.display().to_string();
        let files = if path.is_dir() {
            reports_in(path).with_context(|| named(path))?
        } else {
            vec![path.to_owned()]
        };
        let open = |file: PathBuf| Ok((file.clone(), timed(&file).with_context(|| named(&file))?));
        files.into_iter().map(open).collect::<Result<_>>().map(Self)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Each phase, with its work in every report that has it.
    pub(super) fn phases(&self) -> Vec<(String, Vec<Sample>)> {
        let mut phases = Vec::<(String, Vec<Sample>)>::new();
        for (_, report) in &self.0 {
            for (name, ms) in report.work() {
                let sample = Sample { ms, frames: report.frames as f64 };
                match phases.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, samples)) => samples.push(sample),
                    None => phases.push((name, vec![sample])),
                }
            }
        }
        phases
    }

    /// Says how the first report that is not of the same run as this side's first differs from it.
    pub(super) fn different_run(&self, other: &Self) -> Option<String> {
        let (first_path, first) = &self.0[0];
        self.0.iter().chain(&other.0).find_map(|(path, report)| {
            let checksums = first.checksum.as_deref().zip(report.checksum.as_deref());
            let fields = [
                Some(("frames", first.frames.to_string(), report.frames.to_string())),
                Some(("ticks", first.ticks.to_string(), report.ticks.to_string())),
                checksums.map(|(a, b)| ("checksum", label(a), label(b))),
            ];
            let differing = fields.into_iter().flatten().filter(|(_, a, b)| a != b);
            let list =
                Vec::from_iter(differing.map(|(field, a, b)| format!("{field} {a} and {b}")));
            let (first_path, path) = (first_path.display(), path.display());
            (!list.is_empty()).then(|| {
                format!("{first_path} and {path} are of different runs: {}", list.join(", "))
            })
        })
    }
}

fn reports_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")));
    files.sort();
    ensure!(!files.is_empty(), "the folder has no .json file");
    Ok(files)
}

fn timed(file: &Path) -> Result<Report> {
    let report = read::report(file)?;
    ensure!(report.frames > 0, "the run has no frames");
    ensure!(!report.work().is_empty(), "it has no work_ms; run with --profile to time the work");
    Ok(report)
}
