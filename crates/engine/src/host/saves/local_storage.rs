//! Saves in the browser's `localStorage`, which replaces an item whole. Each byte is one character.

use std::collections::VecDeque;
use std::path::Path;

use web_sys::wasm_bindgen::JsValue;

use crate::game::{Error, ErrorKind, Loader};
use crate::host::web::browser_error;

pub(crate) struct Storage {
    /// Of every key. All the games of a site share its storage.
    prefix: String,
    outcomes: VecDeque<(String, Result<(), Error>)>,
}

impl Storage {
    /// A page has no folders.
    pub(crate) fn open(app: &str, _folder: Option<&Path>) -> Result<Self, Error> {
        Ok(Self { prefix: format!("evenstep/{}/", super::slug(app)), outcomes: VecDeque::new() })
    }

    /// Where the user has turned the storage off, there are no saves, and a store fails.
    pub(crate) fn loader(&self) -> Loader {
        let prefix = self.prefix.clone();
        Box::new(move |name| {
            let key = prefix.clone() + name;
            let text = items().and_then(|items| items.get_item(&key)).ok().flatten();
            let bytes = text.map(|text| text.chars().map(u8::try_from).collect()).transpose();
            bytes.map_err(|_| Error::file(key.as_ref(), "this item of localStorage is not a save"))
        })
    }

    pub(super) fn store(&mut self, name: String, bytes: Option<Vec<u8>>) {
        let key = self.prefix.clone() + &name;
        let stored = items().and_then(|items| match bytes {
            Some(bytes) => {
                items.set_item(&key, &bytes.into_iter().map(char::from).collect::<String>())
            }
            None => items.remove_item(&key),
        });
        let failure = |cause| {
            let message = format!("cannot store the save `{name}`: {}", browser_error(cause));
            Error::new(ErrorKind::Output, message)
        };
        let result = stored.map_err(failure);
        self.outcomes.push_back((name, result));
    }

    pub(super) fn next_result(&mut self) -> Option<(String, Result<(), Error>)> {
        self.outcomes.pop_front()
    }

    pub(super) fn flush(&mut self) {}
}

fn items() -> Result<web_sys::Storage, JsValue> {
    let storage = web_sys::window().ok_or("there is no page")?.local_storage()?;
    storage.ok_or_else(|| "it has no localStorage".into())
}
