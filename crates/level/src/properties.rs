//! Custom properties.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Error;
use crate::error::{fail, list};

/// The number of an object in its map. A reference that is not set is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub u32);

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `string`.
    String(String),
    /// A `color`, as RGBA. One that is not set is transparent.
    Color([u8; 4]),
    /// A `file`, as its path was written.
    File(String),
    /// An `object`.
    Object(ObjectId),
    /// A list.
    List(Vec<Value>),
    /// The members of a custom class that differ from their defaults, which a map does not hold.
    Class(Properties),
}

/// Values by name. They know whose they are, for their errors.
///
/// ```
/// use evenstep_level::{Properties, Value};
///
/// let mut properties = Properties::new("object 7");
/// properties.insert("speed", Value::Int(30));
/// assert_eq!(properties.get::<f32>("speed"), Ok(30.0));
/// assert_eq!(properties.get_or("flies", false), Ok(false));
/// assert_eq!(
///     properties.get::<&str>("speed").unwrap_err().to_string(),
///     "object 7: the property \"speed\" must be a string, but is Int(30)"
/// );
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Properties {
    owner: String,
    own: Values,
    /// A tile's, which all its objects share.
    inherited: Option<Values>,
}

type Values = Arc<BTreeMap<String, Value>>;

impl Properties {
    /// No properties. Errors call their owner this, such as `layer "sky"`.
    pub fn new(owner: impl Into<String>) -> Self {
        Self { owner: owner.into(), own: Values::default(), inherited: None }
    }

    /// Adds a property, or replaces it.
    pub fn insert(&mut self, name: impl Into<String>, value: Value) {
        Arc::make_mut(&mut self.own).insert(name.into(), value);
    }

    pub(crate) fn inherit(&mut self, from: &Self) {
        self.inherited = Some(Arc::clone(&from.own));
    }

    /// Whose they are, such as `object 7 "door"`.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// A property of any type, if it is there.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.own.get(name).or_else(|| self.inherited.as_ref()?.get(name))
    }

    /// A property that must be there.
    ///
    /// # Errors
    /// If it is missing, or has another type.
    pub fn get<'a, T: FromValue<'a>>(&'a self, name: &str) -> Result<T, Error> {
        let owner = &self.owner;
        let Some(value) = self.value(name) else {
            let names = list(self.iter().map(|(name, _)| name));
            fail!("{owner}: the property {name:?} is missing; it has {names}");
        };
        match T::from_value(value) {
            Some(value) => Ok(value),
            None => {
                fail!("{owner}: the property {name:?} must be {}, but is {value:?}", T::EXPECTED)
            }
        }
    }

    /// A property, or a default if it is missing.
    ///
    /// # Errors
    /// If it has another type.
    pub fn get_or<'a, T: FromValue<'a>>(&'a self, name: &str, default: T) -> Result<T, Error> {
        if self.value(name).is_some() { self.get(name) } else { Ok(default) }
    }

    /// All of them, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let all = self.inherited.iter().chain([&self.own]).flat_map(|values| values.iter());
        all.map(|(name, value)| (&**name, value)).collect::<BTreeMap<_, _>>().into_iter()
    }
}

/// A type that [`Properties::get`] can give.
pub trait FromValue<'a>: Sized {
    /// What a value must be, for errors, such as `a bool`.
    const EXPECTED: &'static str;

    /// The value as this type, if it is one.
    fn from_value(value: &'a Value) -> Option<Self>;
}

macro_rules! from_value {
    ($type:ty, $expected:literal, $($pattern:pat => $result:expr),+) => {
        impl<'a> FromValue<'a> for $type {
            const EXPECTED: &'static str = $expected;

            fn from_value(value: &'a Value) -> Option<Self> {
                match value {
                    $($pattern => Some($result),)+
                    _ => None,
                }
            }
        }
    };
}

from_value!(bool, "a bool", Value::Bool(value) => *value);
from_value!(i32, "an int", Value::Int(value) => *value);
from_value!(u32, "an int of 0 or more", Value::Int(value @ 0..) => *value as u32);
from_value!(f32, "a float or an int", Value::Float(value) => *value, Value::Int(value) => *value as f32);
from_value!(&'a str, "a string", Value::String(text) | Value::File(text) => text);
from_value!(String, "a string", Value::String(text) | Value::File(text) => text.clone());
from_value!([u8; 4], "a color", Value::Color(color) => *color);
from_value!(ObjectId, "an object", Value::Object(id) => *id);
from_value!(&'a [Value], "a list", Value::List(values) => values);
from_value!(&'a Properties, "a class", Value::Class(members) => members);
