//! What a game and its page agree on: the canvas, the flags, recordings, and the events that end a run.

use std::path::Path;

use web_sys::js_sys::{self, JSON, Reflect, Uint8Array};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    CustomEvent, CustomEventInit, Document, HtmlCanvasElement, Performance, UrlSearchParams, Window,
};

use super::{console, translate};
use crate::game::{Error, ErrorKind};
use crate::session::Report;

pub(super) const CANVAS_ID: &str = "evenstep";
/// On the canvas, this takes the place of the query string.
const FLAGS_ATTRIBUTE: &str = "data-flags";
/// On the canvas, this has the run recorded in memory.
const RECORD_ATTRIBUTE: &str = "data-record";
/// The canvas's property in which a page leaves the recording to replay.
const REPLAY_PROPERTY: &str = "evenstepReplay";
/// The property of an error's event that holds the status with which a desktop program would exit.
const STATUS_PROPERTY: &str = "exitStatus";

#[derive(Clone)]
pub(crate) struct Page {
    pub(super) window: Window,
    pub(super) document: Document,
    pub(super) canvas: HtmlCanvasElement,
    performance: Performance,
}

impl Page {
    /// Finds the page's canvas, or adds one.
    pub(crate) fn find() -> Result<Self, Error> {
        let missing = |what| Error::new(ErrorKind::NoDisplay, format!("there is no {what}"));
        let window = web_sys::window().ok_or_else(|| missing("page: a worker cannot be one"))?;
        let document = window.document().ok_or_else(|| missing("document"))?;
        let performance = window.performance().ok_or_else(|| missing("performance clock"))?;
        let element = match document.get_element_by_id(CANVAS_ID) {
            Some(element) => element,
            None => {
                let body = document.body().ok_or_else(|| missing("<body> for the canvas yet"))?;
                let element = document.create_element("canvas").map_err(browser_error)?;
                element.set_id(CANVAS_ID);
                body.append_child(&element).map_err(browser_error)?;
                element
            }
        };
        let canvas = element.dyn_into().map_err(|other| {
            let tag = other.tag_name().to_lowercase();
            Error::setting(format!("the element #{CANVAS_ID} must be a <canvas>, not a <{tag}>"))
        })?;
        Ok(Self { window, document, canvas, performance })
    }

    /// The time on the clock that stamps animation frames.
    pub(crate) fn now_ms(&self) -> f64 {
        self.performance.now()
    }

    /// Each flag's name and value, decoded and in order.
    pub(crate) fn flags(&self) -> Result<Vec<(String, String)>, Error> {
        let own = self.canvas.get_attribute(FLAGS_ATTRIBUTE);
        let query =
            own.map_or_else(|| self.window.location().search(), Ok).map_err(browser_error)?;
        let pairs = UrlSearchParams::new_with_str(&query).map_err(browser_error)?.entries();
        let texts = |pair: JsValue| {
            let pair: js_sys::Array = pair.unchecked_into();
            let text = |index| pair.get(index).as_string().unwrap_or_default();
            (text(0), text(1))
        };
        pairs.into_iter().map(|pair| pair.map(texts).map_err(browser_error)).collect()
    }

    pub(crate) fn wants_recording(&self) -> bool {
        self.canvas.has_attribute(RECORD_ATTRIBUTE)
    }

    /// The bytes of the recording that the flag `replay` names.
    pub(crate) fn replay_bytes(&self, name: &Path) -> Result<Vec<u8>, Error> {
        let bytes = translate::property(&self.canvas, REPLAY_PROPERTY);
        let bytes = bytes.and_then(|it| it.dyn_into::<Uint8Array>().ok()).ok_or_else(|| {
            let cause = format!("the page has not put it in the canvas's `{REPLAY_PROPERTY}`");
            Error::file(name, cause)
        })?;
        Ok(bytes.to_vec())
    }

    /// Gives the page the run's recording so far, as a file's bytes.
    pub(crate) fn send_recording(&self, bytes: Option<Vec<u8>>) {
        if let Some(bytes) = bytes {
            log_loss("recording", self.send("evenstep-recording", &Uint8Array::from(&*bytes)));
        }
    }

    /// Gives the page the report of a run that has ended.
    pub(crate) fn send_report(&self, report: &Report) {
        let sent = JSON::parse(&report.to_json()).and_then(|it| self.send("evenstep-end", &it));
        log_loss("report", sent);
    }

    fn send(&self, name: &str, detail: &JsValue) -> Result<bool, JsValue> {
        self.canvas.dispatch_event(&custom_event(name, detail)?.into())
    }

    fn show_error(&self, error: &Error) -> Result<(), JsValue> {
        let message = error.to_string();
        let event = custom_event("evenstep-error", &message.as_str().into())?;
        Reflect::set(&event, &STATUS_PROPERTY.into(), &error.exit_status().into())?;
        // False if a listener called `preventDefault`.
        if self.canvas.dispatch_event(&event)? {
            let text = self.document.create_element("pre")?;
            text.set_attribute("role", "alert")?;
            text.set_text_content(Some(&format!("error: {message}")));
            self.canvas.before_with_node_1(&text)?;
        }
        Ok(())
    }
}

fn custom_event(name: &str, detail: &JsValue) -> Result<CustomEvent, JsValue> {
    let init = CustomEventInit::new();
    init.set_bubbles(true);
    init.set_cancelable(true);
    init.set_detail(detail);
    CustomEvent::new_with_event_init_dict(name, &init)
}

fn log_loss(what: &str, sent: Result<bool, JsValue>) {
    if let Err(error) = sent {
        console::print("error", format_args!("the {what} is lost: {}", browser_error(error)));
    }
}

/// Puts `error` on the console, and on the page if there is one.
pub(crate) fn show_error(error: &Error) {
    console::print("error", format_args!("{error}"));
    if let Ok(page) = Page::find() {
        page.show_error(error).ok();
    }
}

/// An exception from the browser, as an error of ours.
pub(crate) fn browser_error(exception: JsValue) -> Error {
    let cause = match exception.dyn_into::<js_sys::Error>() {
        Ok(error) => error.message().into(),
        Err(other) => other.as_string().unwrap_or_default(),
    };
    Error::new(ErrorKind::Window, format_args!("the browser refused: {cause}"))
}
