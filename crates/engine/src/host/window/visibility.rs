//! Whether anyone can see the window. No one sign of that works on every platform.

use std::time::Duration;

/// How long a redraw may stay unanswered before the window counts as hidden. A busy compositor
/// answers well within it, and a game that runs on for this long has not got far.
const REDRAW_TIMEOUT: Duration = Duration::from_millis(300);

/// The signs that a window is hidden. Any one is enough.
#[derive(Debug, Default)]
pub(super) struct Visibility {
    /// Reported by macOS, and on X11 under some window managers.
    pub(super) occluded: bool,
    /// A size of 0, which is how Windows minimises.
    pub(super) empty: bool,
    /// Never reported, but known on asking, except on Wayland.
    pub(super) minimized: bool,
    /// When the redraw that has not come yet was asked for. Wayland's only sign is that it never
    /// comes.
    unanswered_since: Option<Duration>,
}

impl Visibility {
    pub(super) fn redraw_requested(&mut self, now: Duration) {
        self.unanswered_since.get_or_insert(now);
    }

    /// Returns whether we had asked for it.
    pub(super) fn redraw_came(&mut self) -> bool {
        self.unanswered_since.take().is_some()
    }

    /// Since when the window system has not said that it wants another picture.
    pub(super) fn unanswered_since(&self) -> Option<Duration> {
        self.unanswered_since
    }

    pub(super) fn is_hidden(&self, now: Duration) -> bool {
        let timed_out = self.unanswered_since.is_some_and(|since| now >= since + REDRAW_TIMEOUT);
        self.occluded || self.empty || self.minimized || timed_out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_one_sign_hides_the_window() {
        let shown = Visibility::default;
        assert!(!shown().is_hidden(Duration::MAX));
        assert!(Visibility { occluded: true, ..shown() }.is_hidden(Duration::ZERO));
        assert!(Visibility { empty: true, ..shown() }.is_hidden(Duration::ZERO));
        assert!(Visibility { minimized: true, ..shown() }.is_hidden(Duration::ZERO));
    }

    #[test]
    fn redraws_that_stop_hide_the_window_until_one_comes() {
        let ms = Duration::from_millis;
        let mut visibility = Visibility::default();
        visibility.redraw_requested(ms(1000));
        visibility.redraw_requested(ms(1200));
        assert!(!visibility.is_hidden(ms(1299)) && visibility.is_hidden(ms(1300)));
        assert!(visibility.redraw_came());
        assert!(!visibility.is_hidden(ms(9000)));
    }
}
