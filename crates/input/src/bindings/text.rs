//! A player's own bindings, as text. `docs/input.md` gives the format.

use super::{Binding, Bindings, Direction, TouchArea, check_name};
use crate::{
    ActionName, Error, Side, decode_text,
    script::{BUTTONS, Tokens},
};

/// Reads what follows a word. `None` leaves the action with no binding.
type Parser = fn(&mut Tokens) -> Result<Option<Binding>, String>;

const KINDS: [(&str, Parser); 6] = [
    ("key", |tokens| Ok(Some(Binding::Key(tokens.name("the key")?)))),
    ("mouse", |tokens| Ok(Some(Binding::Mouse(tokens.one_of("mouse button", &BUTTONS)?)))),
    ("pad", |tokens| Ok(Some(Binding::Pad(tokens.name("the pad's button")?)))),
    ("stick", |w| Ok(Some(Binding::Stick(w.one_of("stick", &Side::NAMED)?, direction(w)?)))),
    ("touch", |tokens| tokens.one_of("touch control", &TOUCH_KINDS)?(tokens)),
    ("none", |_| Ok(None)),
];

const TOUCH_KINDS: [(&str, Parser); 2] = [
    ("button", |tokens| Ok(Some(Binding::TouchButton(area(tokens)?)))),
    ("stick", |tokens| Ok(Some(Binding::TouchStick(area(tokens)?, direction(tokens)?)))),
];

impl Bindings {
    /// The size of the largest saved text: dozens of bindings for each of the most actions.
    pub const MAX_SAVED_BYTES: usize = 64 << 10;

    /// The actions that differ from `defaults`, with one binding a line. The others are left out,
    /// so that they follow the defaults of a later version of the game.
    ///
    /// ```
    /// use evenstep_input::{Bindings, Key, PadButton};
    ///
    /// let defaults = Bindings::new().with("jump", Key::Space).with("jump", PadButton::South);
    /// let mut bindings = defaults.clone();
    /// bindings.rebind("jump", Key::KeyZ)?;
    /// let text = bindings.to_text(&defaults);
    /// assert_eq!(text, "jump key KeyZ\njump pad South\n");
    /// assert_eq!(defaults.with_saved(text.as_bytes())?, bindings);
    /// # Ok::<(), evenstep_input::Error>(())
    /// ```
    pub fn to_text(&self, defaults: &Bindings) -> String {
        let mut text = String::new();
        for name in self.actions().filter(|&name| !self.of(name).eq(defaults.of(name))) {
            if self.of(name).next().is_none() {
                text += &format!("{name} none\n");
            }
            text.extend(self.of(name).map(|binding| format!("{name} {}\n", words(binding))));
        }
        text
    }

    /// These bindings with the text of [`to_text`](Self::to_text) applied: an action that it names
    /// gets the bindings that it lists. Actions that are not among these are skipped.
    ///
    /// # Errors
    /// Names the first line that is wrong and why. Also if `bytes` are not text, or are more than
    /// [`MAX_SAVED_BYTES`](Self::MAX_SAVED_BYTES).
    pub fn with_saved(&self, bytes: &[u8]) -> Result<Bindings, Error> {
        let (size, limit) = (bytes.len(), Bindings::MAX_SAVED_BYTES);
        if size > limit {
            let cause = format!("the saved bindings have {size} bytes, and the limit is {limit}");
            return Err(Error::Bindings { cause });
        }
        let mut bindings = self.clone();
        let mut is_replaced = vec![false; self.actions.len()];
        for (line, text) in (1..).zip(decode_text(bytes)?.lines()) {
            let tokens = Tokens::new(text);
            if tokens.peek().is_none() {
                continue;
            }
            let (name, binding) = parse(tokens).map_err(|cause| Error::Script { line, cause })?;
            let Some(index) = self.index_of(name) else { continue };
            let action = &mut bindings.actions[index];
            if !std::mem::replace(&mut is_replaced[index], true) {
                action.bindings.clear();
            }
            if let Some(binding) = binding {
                action.add(binding);
            }
        }
        Ok(bindings)
    }
}

/// `[PLAYER] ACTION BINDING`
fn parse(mut tokens: Tokens<'_>) -> Result<(ActionName<'_>, Option<Binding>), String> {
    let player = if tokens.at_number() { tokens.player("the player")? } else { 0 };
    let name = tokens.word("the action")?;
    check_name(name)?;
    let binding = tokens.one_of("kind of binding", &KINDS)?(&mut tokens)?;
    binding.map_or(Ok(()), Binding::check)?;
    tokens.finish("binding")?;
    Ok(((player, name).into(), binding))
}

fn area(tokens: &mut Tokens) -> Result<TouchArea, String> {
    Ok(TouchArea::new(tokens.position()?, tokens.number("the radius")?))
}

fn direction(tokens: &mut Tokens) -> Result<Direction, String> {
    tokens.one_of("direction", &Direction::NAMED)
}

fn words(binding: Binding) -> String {
    let disc = |it: TouchArea| format!("{} {} {}", it.center().x, it.center().y, it.radius());
    match binding {
        Binding::Key(key) => format!("key {key}"),
        Binding::Mouse(button) => format!("mouse {}", BUTTONS[button as usize].0),
        Binding::Pad(button) => format!("pad {button}"),
        Binding::Stick(side, direction) => format!("stick {} {}", side.name(), direction.name()),
        Binding::TouchButton(area) => format!("touch button {}", disc(area)),
        Binding::TouchStick(area, way) => format!("touch stick {} {}", disc(area), way.name()),
    }
}
