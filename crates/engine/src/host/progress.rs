//! An export's progress bar, which shows only on a terminal.

pub(super) use bar::Progress;

#[cfg(all(feature = "cli", not(target_family = "wasm")))]
mod bar {
    use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

    pub(crate) struct Progress(ProgressBar);

    impl Progress {
        /// `total` is asked for only if the bar shows, as it may take a pass over a file.
        pub(crate) fn new(attended: bool, total: impl FnOnce() -> Option<u64>) -> Self {
            let target = ProgressDrawTarget::stderr();
            if !attended || target.is_hidden() {
                return Self(ProgressBar::hidden());
            }
            let total = total();
            let template = match total {
                Some(_) => "exporting {wide_bar} {pos}/{len} frames, {eta} left",
                None => "exporting {spinner} {pos} frames",
            };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            let bar = ProgressBar::with_draw_target(total, target).with_style(style);
            Self(bar.with_finish(ProgressFinish::AndClear))
        }

        pub(crate) fn advance(&self) {
            self.0.inc(1);
        }
    }
}

#[cfg(not(all(feature = "cli", not(target_family = "wasm"))))]
mod bar {
    pub(crate) struct Progress;

    impl Progress {
        pub(crate) fn new(_attended: bool, _total: impl FnOnce() -> Option<u64>) -> Self {
            Self
        }

        pub(crate) fn advance(&self) {}
    }
}
