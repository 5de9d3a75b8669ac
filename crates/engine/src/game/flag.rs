//! An app's own options: read from the command line, and restored by a replay.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// An option of the app's own, given on the command line as `--name VALUE`.
///
/// Its value reaches the game through [`Setup::get`](crate::Setup::get), and is stored in
/// recordings, so that a replay builds the same game.
///
/// ```
/// use evenstep::prelude::*;
///
/// const COUNT: Flag<u32> = Flag::within("count", 5, 0..=10_000, "How many balls to start with");
///
/// struct Balls(u32);
/// impl Game for Balls {
///     fn tick(&mut self, _: &mut Tick) {}
/// }
///
/// let app = App::new("Balls", 800, 500).with_flag(COUNT);
/// let options = Options::new().with_flag(&COUNT, 12);
/// let run = app.test_with(options, |setup| Balls(setup.get(&COUNT)))?;
/// assert_eq!(run.game().0, 12);
/// # Ok::<(), evenstep::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Flag<T> {
    name: &'static str,
    help: &'static str,
    default: T,
    range: Option<RangeInclusive<T>>,
    is_switch: bool,
}

/// A type that a [`Flag`] can have: any that is parsed from text and printed back.
pub trait FlagValue: FromStr<Err: Display> + Display + PartialOrd + Clone + Send + 'static {}

impl<T: FromStr<Err: Display> + Display + PartialOrd + Clone + Send + 'static> FlagValue for T {}

impl<T: FlagValue> Flag<T> {
    /// A flag that takes any value of its type. `name` has no leading dashes.
    pub const fn new(name: &'static str, default: T, help: &'static str) -> Self {
        Self { name, help, default, range: None, is_switch: false }
    }

    /// A flag that refuses values outside `range`.
    pub const fn within(
        name: &'static str,
        default: T,
        range: RangeInclusive<T>,
        help: &'static str,
    ) -> Self {
        Self { name, help, default, range: Some(range), is_switch: false }
    }

    /// The value that `text` stands for, or the default if there is no usable text.
    pub(crate) fn value(&self, text: Option<&str>) -> T {
        text.and_then(|text| self.parse(text).ok()).unwrap_or_else(|| self.default.clone())
    }

    fn parse(&self, text: &str) -> Result<T, String> {
        match (text.parse(), &self.range) {
            (Ok(value), None) => Ok(value),
            (Ok(value), Some(range)) if range.contains(&value) => Ok(value),
            (_, Some(range)) => {
                Err(format!("it must be from {} to {}", range.start(), range.end()))
            }
            (Err(error), None) => Err(T::Err::to_string(&error)),
        }
    }
}

impl Flag<bool> {
    /// A flag with no value: true if `--name` is given.
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self { name, help, default: false, range: None, is_switch: true }
    }
}

/// A [`Flag`] of any type, with its values as text.
pub(crate) trait AnyFlag: Send {
    fn name(&self) -> &'static str;
    #[cfg_attr(not(command_line), expect(dead_code, reason = "this build has no `--help`"))]
    fn help(&self) -> String;
    #[cfg_attr(not(any(command_line, browser, test)), expect(dead_code, reason = "no parser"))]
    fn is_switch(&self) -> bool;
    fn default_text(&self) -> String;
    /// The rule that `text` breaks, if any.
    fn check(&self, text: &str) -> Result<(), String>;
}

impl<T: FlagValue> AnyFlag for Flag<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn help(&self) -> String {
        let Self { help, default, .. } = self;
        match &self.range {
            Some(range) => {
                format!("{help} [{} to {}, default {default}]", range.start(), range.end())
            }
            None if self.is_switch => help.to_string(),
            None => format!("{help} [default: {default}]"),
        }
    }

    fn is_switch(&self) -> bool {
        self.is_switch
    }

    fn default_text(&self) -> String {
        self.default.to_string()
    }

    fn check(&self, text: &str) -> Result<(), String> {
        self.parse(text).map(drop)
    }
}

impl fmt::Debug for dyn AnyFlag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.name())
    }
}
