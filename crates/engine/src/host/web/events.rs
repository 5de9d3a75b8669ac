//! The browser's calls into a running game: animation frames, a timer, and input.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::js_sys::Function;
use web_sys::wasm_bindgen::closure::Closure;
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AddEventListenerOptions, Element, Event, EventTarget, KeyboardEvent, PointerEvent, WheelEvent,
};

use super::driver::Driver;
use super::page::{self, Page, refused};
use super::translate;
use crate::Error;

/// The time between the frames of a hidden page. Browsers stretch it to a second or more.
const HIDDEN_INTERVAL_MS: i32 = 100;

type Listener = fn(&mut Driver, &Event);

/// Has the browser drive the game from now on.
pub(super) fn run(mut driver: Driver, page: &Page) -> Result<(), Error> {
    driver.survey();
    driver.set_focused(page.document.has_focus().unwrap_or(true));
    let running = Running { page: page.clone(), driver: Rc::new(RefCell::new(Some(driver))) };
    running.listen().and_then(|()| running.idle()).and_then(|()| running.animate()).map_err(refused)
}

/// A game that the browser's callbacks share, until it ends.
#[derive(Clone)]
struct Running {
    page: Page,
    driver: Rc<RefCell<Option<Driver>>>,
}

impl Running {
    /// Calls `act`, and returns whether the run goes on.
    fn with(&self, act: impl FnOnce(&mut Driver)) -> bool {
        // A panic does not unwind here, so the driver stays borrowed, and is never called again.
        let Ok(mut slot) = self.driver.try_borrow_mut() else { return false };
        slot.as_mut().map(act);
        match slot.take_if(|driver| driver.session.is_over()).map(Driver::finish) {
            Some(Ok(report)) => self.page.hand_over(&report),
            Some(Err(error)) => page::show_error(&error.to_string()),
            None => {}
        }
        slot.is_some()
    }

    fn animate(&self) -> Result<(), JsValue> {
        let running = self.clone();
        let callback = Closure::once_into_js(move |page_ms: f64| {
            if running.with(|driver| driver.animate(page_ms)) { running.animate() } else { Ok(()) }
        });
        self.page.window.request_animation_frame(callback.unchecked_ref()).map(drop)
    }

    fn idle(&self) -> Result<(), JsValue> {
        let (running, window) = (self.clone(), &self.page.window);
        let callback =
            Closure::once_into_js(
                move || {
                    if running.with(Driver::idle) { running.idle() } else { Ok(()) }
                },
            );
        let callback = callback.unchecked_ref();
        window
            .set_timeout_with_callback_and_timeout_and_arguments_0(callback, HIDDEN_INTERVAL_MS)?;
        Ok(())
    }

    fn listen(&self) -> Result<(), JsValue> {
        let Page { window, document, canvas, .. } = &self.page;
        self.on(window, &["keydown"], key_down)?;
        self.on(window, &["keyup"], key_up)?;
        self.on(window, &["focus"], |driver, _| driver.set_focused(true))?;
        self.on(window, &["blur"], |driver, _| driver.set_focused(false))?;
        self.on(document, &["visibilitychange"], |driver, _| _ = driver.survey())?;
        self.on(canvas, &["fullscreenchange"], |driver, _| {
            driver.screen.follow_fullscreen(driver.session.window_mut());
        })?;
        self.on(canvas, &["pointerdown"], pointer_down)?;
        self.on(canvas, &["pointerup"], |driver, _| driver.screen.ask_for_fullscreen())?;
        self.on(canvas, &["pointermove", "pointerup", "pointercancel", "pointerleave"], pointer)?;
        self.on(canvas, &["wheel"], wheel)?;
        // These would select text, scroll, go back a page, or open a menu.
        self.on(canvas, &["mousedown", "mouseup", "contextmenu"], |_, it| it.prevent_default())
    }

    /// A listener lasts as long as the page, and does nothing once the run has ended.
    fn on(&self, target: &EventTarget, names: &[&str], listener: Listener) -> Result<(), JsValue> {
        let running = self.clone();
        let call = move |event| _ = running.with(|driver| listener(driver, &event));
        // `Fn`, since moving the focus calls listeners from within a listener.
        let call: Function = Closure::<dyn Fn(Event)>::new(call).into_js_value().unchecked_into();
        let options = AddEventListenerOptions::new();
        options.set_passive(false);
        names.iter().try_for_each(|name| {
            target.add_event_listener_with_callback_and_add_event_listener_options(
                name, &call, &options,
            )
        })
    }
}

/// A key is the game's, unless something else on the page has the focus.
fn key_down(driver: &mut Driver, event: &Event) {
    let Page { document, canvas, .. } = &driver.screen.page;
    let is_other = |it: Element| it != ***canvas && document.body().is_none_or(|body| it != *body);
    let is_ours = !document.active_element().is_some_and(is_other);
    let Some(event) = event.dyn_ref::<KeyboardEvent>().filter(|_| is_ours) else { return };
    translate::key_down(event).for_each(|input| driver.session.input(&input));
    if !translate::is_for_browser(event) {
        event.prevent_default();
        driver.screen.ask_for_fullscreen();
    }
}

/// A release counts wherever the focus has gone since the press.
fn key_up(driver: &mut Driver, event: &Event) {
    if let Some(input) = event.dyn_ref().and_then(translate::key_up) {
        driver.session.input(&input);
    }
}

fn pointer_down(driver: &mut Driver, event: &Event) {
    if let Some(event) = event.dyn_ref::<PointerEvent>() {
        // So that a drag goes on outside the canvas. It fails if the pointer is already gone.
        driver.screen.page.canvas.set_pointer_capture(event.pointer_id()).ok();
    }
    // The focus event that this causes finds the driver busy.
    driver.screen.focus();
    driver.set_focused(true);
    pointer(driver, event);
}

fn pointer(driver: &mut Driver, event: &Event) {
    let Some(event) = event.dyn_ref() else { return };
    let position = driver.screen.to_logical(&driver.session, translate::client_position(event));
    translate::pointer(event, position).for_each(|input| driver.session.input(&input));
}

/// With Control, the wheel is the browser's zoom.
fn wheel(driver: &mut Driver, event: &Event) {
    if let Some(event) = event.dyn_ref::<WheelEvent>().filter(|event| !event.ctrl_key()) {
        event.prevent_default();
        driver.session.input(&translate::wheel(event));
    }
}
