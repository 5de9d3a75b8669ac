//! Text that appears letter by letter, as a dialogue's does.

use std::sync::Arc;

use evenstep_render::{Canvas, TextStyle, Vec2};

/// Types out a text, a page for each of its lines. The default has nothing to say.
///
/// ```
/// use evenstep_ui::Typewriter;
///
/// let mut speech = Typewriter::new("Who goes there?\nOh. You.");
/// assert_eq!(speech.type_letter(), Some('W'));
/// speech.hurry(); // shows the rest of the page
/// assert!(speech.is_waiting());
/// speech.hurry(); // turns it
/// assert_eq!(speech.type_letter(), Some('O'));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Typewriter {
    text: Arc<str>,
    /// In bytes: where this page starts in the text, and how much of it shows.
    start: usize,
    typed: usize,
}

impl Typewriter {
    /// Before the first letter of `text`.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), start: 0, typed: 0 }
    }

    /// Shows one more letter and returns it, unless the page is whole. Call it in every tick, or less
    /// often for slower speech.
    pub fn type_letter(&mut self) -> Option<char> {
        let letter = self.page()[self.typed..].chars().next()?;
        self.typed += letter.len_utf8();
        Some(letter)
    }

    /// Shows the rest of the page or, if it is whole, goes on to the next. Call it at the player's press.
    pub fn hurry(&mut self) {
        if self.is_waiting() {
            self.start += self.text[self.start..].split_inclusive('\n').next().map_or(0, str::len);
            self.typed = 0;
        } else {
            self.typed = self.page().len();
        }
    }

    /// Whether a page is whole, and waits to be turned.
    pub fn is_waiting(&self) -> bool {
        !self.is_finished() && self.typed == self.page().len()
    }

    /// Whether the last page has been turned.
    pub fn is_finished(&self) -> bool {
        self.start == self.text.len()
    }

    /// Draws what has been typed. It is wrapped as the whole page will be, so no word jumps to the next
    /// line as it grows.
    pub fn draw(&self, canvas: &mut Canvas, position: Vec2, style: TextStyle<'_>) {
        let (page, mut shown, mut end) = (self.page(), String::new(), 0);
        for line in style.wrap(page) {
            let start = end + page[end..].find(line).unwrap_or(0);
            end = start + line.len();
            shown.extend([&line[..self.typed.clamp(start, end) - start], "\n"]);
        }
        canvas.text(shown.strip_suffix('\n').unwrap_or(""), position, style);
    }

    fn page(&self) -> &str {
        self.text[self.start..].lines().next().unwrap_or("")
    }
}
