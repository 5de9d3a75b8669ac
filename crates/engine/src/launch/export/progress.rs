//! An export's progress bar, which shows only on a terminal.

pub(super) use bar::Progress;

#[cfg(command_line)]
mod bar {
    use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

    pub(crate) struct Progress(ProgressBar);

    impl Progress {
        /// `total` is asked for only if the bar shows, as it may take a pass over a file.
        pub(crate) fn new(is_interactive: bool, total: impl FnOnce() -> Option<u64>) -> Self {
            let target = ProgressDrawTarget::stderr();
            if !is_interactive || target.is_hidden() {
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

        pub(crate) fn clear(&self) {
            self.0.finish_and_clear();
        }
    }
}

#[cfg(not(command_line))]
mod bar {
    pub(crate) struct Progress;

    impl Progress {
        pub(crate) fn new(_is_interactive: bool, _total: impl FnOnce() -> Option<u64>) -> Self {
            Self
        }

        pub(crate) fn advance(&self) {}

        pub(crate) fn clear(&self) {}
    }
}
