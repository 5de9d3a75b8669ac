//! The browser's calls into a running game: animation frames, a timer, and input.

use std::cell::RefCell;
use std::rc::Rc;

use evenstep_input::Key;
use web_sys::js_sys::Function;
use web_sys::wasm_bindgen::closure::Closure;
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    AddEventListenerOptions, Element, Event, EventTarget, KeyboardEvent, PointerEvent, WheelEvent,
};

use super::layout::{self, Layout};
use super::page::{self, Page, browser_error};
use super::scheduler::PageScheduler;
use super::translate;
use crate::game::Error;
use crate::host::display::{self, IDLE_INTERVAL};

/// The timer that runs a hidden page's frames. Browsers stretch it to a second or more.
const HIDDEN_INTERVAL_MS: i32 = IDLE_INTERVAL.as_millis() as i32;

/// Has the browser run the game from now on.
pub(crate) fn run(mut scheduler: PageScheduler, page: &Page) -> Result<(), Error> {
    scheduler.query_page();
    scheduler.set_focused(page.document.has_focus().unwrap_or(true));
    let callbacks =
        Callbacks { page: page.clone(), scheduler: Rc::new(RefCell::new(Some(scheduler))) };
    callbacks
        .listen()
        .and_then(|()| callbacks.follow_layout())
        .and_then(|()| callbacks.idle())
        .and_then(|()| callbacks.animate())
        .map_err(browser_error)
}

/// What the browser's callbacks share. The scheduler is gone once the run has ended.
#[derive(Clone)]
struct Callbacks {
    page: Page,
    scheduler: Rc<RefCell<Option<PageScheduler>>>,
}

impl Callbacks {
    /// Calls `act`, and returns whether the run goes on.
    fn with(&self, act: impl FnOnce(&mut PageScheduler)) -> bool {
        // A panic does not unwind here, so the scheduler stays borrowed, and is never called again.
        let Ok(mut slot) = self.scheduler.try_borrow_mut() else { return false };
        slot.as_mut().map(act);
        match slot
            .take_if(|scheduler| scheduler.driver.session.is_over())
            .map(PageScheduler::finish)
        {
            Some(Ok(report)) => self.page.send_report(&report),
            Some(Err(error)) => page::show_error(&error),
            None => {}
        }
        slot.is_some()
    }

    fn animate(&self) -> Result<(), JsValue> {
        let callbacks = self.clone();
        let callback = Closure::once_into_js(move |page_ms: f64| {
            if callbacks.with(|scheduler| scheduler.animate(page_ms)) {
                callbacks.animate()
            } else {
                Ok(())
            }
        });
        self.page.window.request_animation_frame(callback.unchecked_ref()).map(drop)
    }

    fn idle(&self) -> Result<(), JsValue> {
        let (callbacks, window) = (self.clone(), &self.page.window);
        let callback = Closure::once_into_js(move || {
            if callbacks.with(PageScheduler::idle) { callbacks.idle() } else { Ok(()) }
        });
        let callback = callback.unchecked_ref();
        window
            .set_timeout_with_callback_and_timeout_and_arguments_0(callback, HIDDEN_INTERVAL_MS)?;
        Ok(())
    }

    fn listen(&self) -> Result<(), JsValue> {
        let Page { window, document, canvas, .. } = &self.page;
        self.on(window, &["keydown"], key_down)?;
        self.on(window, &["keyup"], key_up)?;
        self.on(window, &["focus"], |scheduler, _| scheduler.set_focused(true))?;
        self.on(window, &["blur"], |scheduler, _| scheduler.set_focused(false))?;
        self.on(document, &["visibilitychange"], |scheduler, _| _ = scheduler.query_page())?;
        self.on(canvas, &["fullscreenchange"], |scheduler, _| scheduler.fullscreen_changed())?;
        self.on(canvas, &["contextrestored"], |scheduler, _| scheduler.surface.damage.reset())?;
        self.on(canvas, &["pointerdown"], pointer_down)?;
        self.on(canvas, &["pointerup"], |scheduler, _| scheduler.surface.ask_for_fullscreen())?;
        self.on(canvas, &["pointermove", "pointerup", "pointercancel", "pointerleave"], pointer)?;
        self.on(canvas, &["wheel"], wheel)?;
        self.on(canvas, &["evenstep-save"], |scheduler, _| scheduler.send_recording())?;
        // These would select text, scroll, go back a page, or open a menu.
        self.on(canvas, &["mousedown", "mouseup", "contextmenu"], |_, it| it.prevent_default())
    }

    /// No event tells of a new layout, so we ask again when the user comes back or a key types
    /// something other than its label.
    fn follow_layout(&self) -> Result<(), JsValue> {
        let (window, layout) = (&self.page.window, Rc::new(Layout::default()));
        self.request_layout(&layout);
        let (callbacks, shared) = (self.clone(), layout.clone());
        self.on(window, &["focus"], move |_, _| callbacks.request_layout(&shared))?;
        let callbacks = self.clone();
        self.on(window, &["keydown"], move |scheduler, event| {
            let Some(event) = event.dyn_ref::<KeyboardEvent>().filter(|it| !it.repeat()) else {
                return;
            };
            let Some((key, character)) = layout.plain_press(event) else { return };
            let labels = scheduler.driver.session.key_labels();
            if !layout.is_told.get() {
                labels.learn(key, character);
            } else if !labels.get(key).eq_ignore_ascii_case(&event.key()) {
                callbacks.request_layout(&layout);
            }
        })
    }

    fn request_layout(&self, layout: &Rc<Layout>) {
        let (callbacks, layout) = (self.clone(), layout.clone());
        layout::request(&self.page.window, move |labels| {
            layout.is_told.set(true);
            callbacks.with(|scheduler| *scheduler.driver.session.key_labels() = labels);
        });
    }

    /// A listener lasts as long as the page, and does nothing once the run has ended.
    fn on(
        &self,
        target: &EventTarget,
        names: &[&str],
        listener: impl Fn(&mut PageScheduler, &Event) + 'static,
    ) -> Result<(), JsValue> {
        let callbacks = self.clone();
        let call = move |event| _ = callbacks.with(|scheduler| listener(scheduler, &event));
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
fn key_down(scheduler: &mut PageScheduler, event: &Event) {
    let Page { document, canvas, .. } = &scheduler.surface.page;
    let is_other = |it: Element| it != ***canvas && document.body().is_none_or(|body| it != *body);
    let is_ours = !document.active_element().is_some_and(is_other);
    scheduler.is_played &= is_ours;
    let Some(event) = event.dyn_ref::<KeyboardEvent>().filter(|_| is_ours) else { return };
    translate::key_down(event).for_each(|input| scheduler.input(input));
    // A game can read Tab without having bound it, so it also gets it from whoever is playing.
    let moves_focus = translate::key(event) == Some(Key::Tab)
        && !(scheduler.is_played || scheduler.driver.session.binds(Key::Tab));
    if !moves_focus && !translate::is_for_browser(event) {
        scheduler.is_played = true;
        event.prevent_default();
        scheduler.surface.ask_for_fullscreen();
    }
}

/// A release counts wherever the focus has gone since the press.
fn key_up(scheduler: &mut PageScheduler, event: &Event) {
    if let Some(input) = event.dyn_ref().and_then(translate::key_up) {
        scheduler.input(input);
    }
}

fn pointer_down(scheduler: &mut PageScheduler, event: &Event) {
    if let Some(event) = event.dyn_ref::<PointerEvent>() {
        // So that a drag goes on outside the canvas. It fails if the pointer is already gone.
        scheduler.surface.page.canvas.set_pointer_capture(event.pointer_id()).ok();
    }
    // The focus event that this causes finds the scheduler busy.
    scheduler.surface.focus();
    scheduler.set_focused(true);
    scheduler.is_played = true;
    pointer(scheduler, event);
}

fn pointer(scheduler: &mut PageScheduler, event: &Event) {
    let Some(event) = event.dyn_ref() else { return };
    let viewport = display::viewport(&scheduler.driver, &scheduler.surface);
    let position = scheduler.surface.to_logical(viewport, translate::client_position(event));
    translate::pointer(event, position).for_each(|input| scheduler.input(input));
}

/// With Control, the wheel is the browser's zoom.
fn wheel(scheduler: &mut PageScheduler, event: &Event) {
    if let Some(event) = event.dyn_ref::<WheelEvent>().filter(|event| !event.ctrl_key()) {
        event.prevent_default();
        scheduler.input(translate::wheel(event));
    }
}
