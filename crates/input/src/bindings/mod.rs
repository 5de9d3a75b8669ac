//! Which keys, buttons, sticks and touches drive which actions.

mod binding;
mod resolve;
mod text;
mod touch;

use self::binding::Device;
pub use self::{
    binding::{Binding, Direction},
    touch::TouchArea,
};
use crate::{
    ActionId, ActionName, Error, Input, Key, KeyLabels, PadButton, Side,
    suggest::{nearest, quoted},
};

/// Long enough for any name that a menu could show.
const MAX_NAME_BYTES: usize = 32;

/// A game's actions, and what drives each.
///
/// An action is `"jump"` for player 0, or `(1, "jump")`. If only player 0 has actions, every pad
/// drives them; otherwise pad N drives player N.
///
/// ```
/// use evenstep_input::{Bindings, Event, Input, Key, PadButton, PadEvent, Side, Vec2};
///
/// const MOVE: [&str; 4] = ["left", "right", "up", "down"];
/// let bindings = Bindings::new()
///     .with("jump", Key::Space)
///     .with("jump", PadButton::South)
///     .with_keys(MOVE, [Key::KeyA, Key::KeyD, Key::KeyW, Key::KeyS])
///     .with_stick(MOVE, Side::Left);
/// bindings.check()?;
///
/// let mut input = Input::default();
/// input.apply(&Event::KeyDown(Key::Space));
/// input.apply(&Event::Pad { pad: 0, event: PadEvent::Stick(Side::Left, Vec2::new(0.5, 0.0)) });
/// bindings.resolve(&mut input);
/// assert!(input.action("jump").pressed());
/// assert_eq!(input.action_vector(MOVE), Vec2::new(0.5, 0.0));
/// # Ok::<(), evenstep_input::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings {
    /// In the order in which they were first bound.
    actions: Vec<BoundAction>,
    /// The first rule that the builder's caller broke.
    mistake: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct BoundAction {
    id: ActionId,
    name: String,
    bindings: Vec<Binding>,
}

impl BoundAction {
    fn name(&self) -> ActionName<'_> {
        (self.id.player, self.name.as_str()).into()
    }

    fn add(&mut self, binding: Binding) {
        if !self.bindings.contains(&binding) {
            self.bindings.push(binding);
        }
    }
}

impl Bindings {
    /// No actions.
    pub const fn new() -> Bindings {
        Bindings { actions: Vec::new(), mistake: None }
    }

    /// Adds a binding to an action. One that breaks a rule is left out, and
    /// [`check`](Self::check) reports it.
    #[must_use]
    pub fn with<'a>(
        mut self,
        action: impl Into<ActionName<'a>>,
        binding: impl Into<Binding>,
    ) -> Bindings {
        if let Err(cause) = self.add(action.into(), binding.into()) {
            self.mistake.get_or_insert(cause);
        }
        self
    }

    /// Binds `[left, right, up, down]` to four keys, in the same order.
    #[must_use]
    pub fn with_keys<'a>(self, actions: [impl Into<ActionName<'a>>; 4], keys: [Key; 4]) -> Self {
        self.with_each(actions, keys.map(Binding::Key))
    }

    /// Binds `[left, right, up, down]` to a stick.
    #[must_use]
    pub fn with_stick<'a>(self, actions: [impl Into<ActionName<'a>>; 4], side: Side) -> Self {
        self.with_each(actions, Direction::ALL.map(|direction| Binding::Stick(side, direction)))
    }

    /// Binds `[left, right, up, down]` to the directional pad.
    #[must_use]
    pub fn with_dpad<'a>(self, actions: [impl Into<ActionName<'a>>; 4]) -> Self {
        use PadButton::{DPadDown, DPadLeft, DPadRight, DPadUp};
        self.with_each(actions, [DPadLeft, DPadRight, DPadUp, DPadDown].map(Binding::Pad))
    }

    /// Binds `[left, right, up, down]` to a stick on the screen.
    #[must_use]
    pub fn with_touch_stick<'a>(
        self,
        actions: [impl Into<ActionName<'a>>; 4],
        area: TouchArea,
    ) -> Self {
        self.with_each(actions, Direction::ALL.map(|way| Binding::TouchStick(area, way)))
    }

    /// Whether everything that the builder was given was taken.
    ///
    /// # Errors
    /// The first of these: a name that is not 1 to 32 ASCII letters, digits, `_`, `-` and `.`,
    /// starting with a letter; a player above 7; more than 64 actions; two names with the same
    /// hash; a touch area that is not finite, or has no size.
    pub fn check(&self) -> Result<(), Error> {
        self.mistake.clone().map_or(Ok(()), |cause| Err(Error::Bindings { cause }))
    }

    /// Whether there are no actions.
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// The actions, in the order in which they were first bound.
    pub fn actions(&self) -> impl Iterator<Item = ActionName<'_>> {
        self.actions.iter().map(BoundAction::name)
    }

    /// Every binding with its action, in the order of [`actions`](Self::actions).
    pub fn iter(&self) -> impl Iterator<Item = (ActionName<'_>, Binding)> {
        self.actions.iter().flat_map(|it| it.bindings.iter().map(|&binding| (it.name(), binding)))
    }

    /// The bindings of an action; none for an unknown one.
    pub fn of<'a>(&self, action: impl Into<ActionName<'a>>) -> impl Iterator<Item = Binding> {
        let bindings = self.index_of(action.into()).map(|index| &self.actions[index].bindings);
        bindings.into_iter().flatten().copied()
    }

    /// The [labels](Binding::label) of an action's first key or mouse button and of its first button or
    /// stick, for a hint or a menu. A touch button shows its action's name itself.
    ///
    /// ```
    /// use evenstep_input::{Bindings, Key, KeyLabels, PadButton};
    ///
    /// let keys = Bindings::new().with("jump", Key::KeyZ).with("jump", Key::Space);
    /// assert_eq!(keys.label("jump", &KeyLabels::new()), "Z");
    /// assert_eq!(keys.with("jump", PadButton::South).label("jump", &KeyLabels::new()), "Z / Pad South");
    /// ```
    pub fn label<'a>(&self, action: impl Into<ActionName<'a>>, labels: &KeyLabels) -> String {
        let action = action.into();
        let first = |device| self.of(action).find(|binding| binding.device() == device);
        let found = [Device::KeyboardAndMouse, Device::Pad].into_iter().filter_map(first);
        found.map(|binding| binding.label(labels)).collect::<Vec<_>>().join(" / ")
    }

    /// The actions that a binding drives, for showing conflicts.
    pub fn actions_of(&self, binding: impl Into<Binding>) -> impl Iterator<Item = ActionName<'_>> {
        let binding = binding.into();
        self.iter().filter(move |&(_, bound)| bound == binding).map(|(name, _)| name)
    }

    /// Puts `binding` in the place of the action's bindings on the same device: the keyboard and
    /// mouse, the pad, or the touch screen. Other actions keep theirs, even the same one.
    ///
    /// # Errors
    /// If there is no such action, or the binding's touch area is not valid. Nothing changes then.
    pub fn rebind<'a>(
        &mut self,
        action: impl Into<ActionName<'a>>,
        binding: impl Into<Binding>,
    ) -> Result<(), Error> {
        let (name, binding) = (action.into(), binding.into());
        let index = self.index_of(name).ok_or_else(|| self.unknown(name))?;
        binding.check().map_err(|cause| Error::Bindings { cause })?;
        let bindings = &mut self.actions[index].bindings;
        let is_replaced = |old: &Binding| old.device() == binding.device();
        let place = bindings.iter().position(is_replaced).unwrap_or(bindings.len());
        bindings.retain(|old| !is_replaced(old));
        bindings.insert(place, binding);
        Ok(())
    }

    /// [Rebinds](Self::rebind), and leaves no conflict: any other action of that player that had `binding`
    /// gets in its place the first one that it replaces.
    ///
    /// ```
    /// use evenstep_input::{Binding, Bindings, Key};
    ///
    /// let mut bindings = Bindings::new().with("jump", Key::Space).with("fire", Key::KeyX);
    /// bindings.rebind_swapping("jump", Key::KeyX)?;
    /// assert!(bindings.of("fire").eq([Binding::Key(Key::Space)]));
    /// # Ok::<(), evenstep_input::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `rebind`.
    pub fn rebind_swapping<'a>(
        &mut self,
        action: impl Into<ActionName<'a>>,
        binding: impl Into<Binding>,
    ) -> Result<(), Error> {
        let (name, binding) = (action.into(), binding.into());
        let replaced = self.of(name).find(|old| old.device() == binding.device());
        self.rebind(name, binding)?;
        let own = self.index_of(name);
        for (index, other) in self.actions.iter_mut().enumerate() {
            if Some(index) != own
                && other.name().player() == name.player()
                && let Some(place) = other.bindings.iter().position(|&it| it == binding)
            {
                other.bindings.remove(place);
                let given = replaced.filter(|it| *it != binding && !other.bindings.contains(it));
                other.bindings.splice(place..place, given);
            }
        }
        Ok(())
    }

    /// The same actions, with only their keys and mouse buttons.
    #[must_use]
    pub fn keys_and_mouse_only(&self) -> Bindings {
        let mut copy = self.clone();
        for action in &mut copy.actions {
            action.bindings.retain(|binding| binding.device() == Device::KeyboardAndMouse);
        }
        copy
    }

    fn with_each<'a>(self, actions: [impl Into<ActionName<'a>>; 4], to: [Binding; 4]) -> Self {
        actions.into_iter().zip(to).fold(self, |all, (action, binding)| all.with(action, binding))
    }

    fn index_of(&self, name: ActionName<'_>) -> Option<usize> {
        self.actions().position(|known| known == name)
    }

    fn add(&mut self, name: ActionName<'_>, binding: Binding) -> Result<(), String> {
        binding.check()?;
        let index = self.index_of(name).map_or_else(|| self.add_action(name), Ok)?;
        self.actions[index].add(binding);
        Ok(())
    }

    /// Returns its index.
    fn add_action(&mut self, action: ActionName<'_>) -> Result<usize, String> {
        check_name(action.name())?;
        let (id, name) = (ActionId::from(action), action.name().to_owned());
        if usize::from(id.player) >= Input::MAX_PADS {
            let (player, last) = (id.player, Input::MAX_PADS - 1);
            Err(format!("`{name}` is for player {player}, and players are from 0 to {last}"))
        } else if let Some(other) = self.actions.iter().find(|other| other.id == id) {
            Err(format!("the actions `{}` and `{name}` have the same hash: rename one", other.name))
        } else if self.actions.len() == Input::MAX_ACTIONS {
            let limit = Input::MAX_ACTIONS;
            Err(format!("`{name}` is one action too many: the limit is {limit}, over all players"))
        } else {
            self.actions.push(BoundAction { id, name, bindings: Vec::new() });
            Ok(self.actions.len() - 1)
        }
    }

    fn unknown(&self, action: ActionName<'_>) -> Error {
        let (player, name) = (action.player(), quoted(action.name()));
        let known = self.actions().filter(|known| known.player() == player);
        let cause = match nearest(action.name(), known.map(|known| (known.name(), ()))) {
            Some((nearest, ())) => format!("unknown action {name}; did you mean `{nearest}`?"),
            None => format!("unknown action {name}: player {player} has no actions"),
        };
        Error::Bindings { cause }
    }
}

/// A name must be one word of a saved line, and must not pass for a player's number.
fn check_name(name: &str) -> Result<(), String> {
    let is_valid = name.len() <= MAX_NAME_BYTES
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte));
    is_valid.then_some(()).ok_or_else(|| {
        format!(
            "the action {} must be 1 to {MAX_NAME_BYTES} ASCII letters, digits, `_`, `-` or `.`, \
             and start with a letter",
            quoted(name)
        )
    })
}
