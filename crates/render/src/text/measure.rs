//! Measuring and wrapping text with no canvas.

use std::cell::Cell;
use std::fmt::Display;

use glam::Vec2;

use super::TextContext;
use crate::TextStyle;

thread_local! {
    /// Only a cache: no result depends on what is in it.
    static CONTEXT: Cell<Option<Box<TextContext>>> = const { Cell::new(None) };
}

/// Layout with no canvas.
///
/// These use the style's font, [its fallbacks](crate::Font::with_fallback) and the built-in font,
/// and count any other character as a box. So they give the same result on every computer, and a
/// tick may depend on it. A canvas agrees with them, except on characters that it takes from [its
/// own fallback fonts](crate::Canvas::add_fallback_font) or from installed ones. A style's
/// `with_system_fonts` makes both use installed fonts, or neither.
impl TextStyle<'_> {
    /// The width of the longest line, and the height of all the lines.
    pub fn measure(&self, text: impl Display) -> Vec2 {
        with_context(|context| context.measure(&text, self))
    }

    /// The lines that the text is drawn in: it is divided at newlines, and then to fit the [wrap
    /// width](Self::with_wrap_width). The spaces at which a line was wrapped are left out.
    ///
    /// ```
    /// use evenstep_render::{Color, TextStyle};
    ///
    /// let style = TextStyle::new(10.0, Color::WHITE).with_wrap_width(100.0);
    /// let lines: Vec<_> = style.wrap("The well-worn path leads north.\nGo!").collect();
    /// let pages: Vec<_> = lines.chunks(2).collect();
    /// assert_eq!(pages, [["The well-worn", "path leads"], ["north.", "Go!"]]);
    /// ```
    pub fn wrap<'t>(
        &self,
        text: &'t str,
    ) -> impl ExactSizeIterator<Item = &'t str> + DoubleEndedIterator + Clone + use<'t> {
        with_context(|context| {
            let stack = context.glyphs.stack_for(self);
            context.lines = context.lay_out(text, stack, self);
            context.lines.iter().map(|line| &text[line.range.clone()]).collect::<Vec<_>>()
        })
        .into_iter()
    }
}

fn with_context<T>(run: impl FnOnce(&mut TextContext) -> T) -> T {
    // It is taken and not borrowed, because a `Display` may itself measure text.
    let mut context = CONTEXT.try_with(Cell::take).ok().flatten().unwrap_or_default();
    context.glyphs.without_system_fonts = true;
    context.clear_if_full();
    let result = run(&mut context);
    _ = CONTEXT.try_with(|slot| slot.set(Some(context)));
    result
}
