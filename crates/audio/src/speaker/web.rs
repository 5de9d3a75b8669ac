//! Web Audio. A page has one thread, so each frame mixes ahead as far as the next may be away.

use web_sys::js_sys::Function;
use web_sys::wasm_bindgen::closure::Closure;
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

use super::Errors;
use crate::{Batch, Error, Mixer, SAMPLE_RATE, SILENCE, millis, samples};

/// How far beyond the longest recent frame to mix, and the most in all.
const MARGIN: f64 = millis(25);
const MAX_LEAD: f64 = millis(300);
/// A long frame is remembered for a few seconds: it fades by this much in each sample.
const FORGETTING: f64 = 0.02;
/// A browser lets sound start only while it handles one of these.
const GESTURES: [&str; 3] = ["keydown", "pointerup", "touchend"];

pub(super) struct Device {
    /// `None` once it has failed.
    context: Option<AudioContext>,
    mixer: Mixer,
    /// On the context's clock, the sample after the last that was scheduled.
    end: f64,
    longest_frame: f64,
    pub(super) errors: Errors,
}

impl Device {
    pub(super) fn open(_name: &str) -> Self {
        let mut errors = Errors::default();
        let context = open_context().map_err(|cause| errors.add(Some(refusal(&cause)))).ok();
        Self { context, mixer: Mixer::new(), end: 0.0, longest_frame: 0.0, errors }
    }

    pub(super) fn send(&mut self, batch: Batch) {
        let Some(context) = self.context.clone() else { return };
        let length = (samples(batch.length) as f64).min(MAX_LEAD);
        self.longest_frame = length.max(self.longest_frame - FORGETTING * length);
        self.mixer.receive(batch);
        if context.state() != AudioContextState::Running {
            self.mixer.drop_backlog();
        } else if let Err(cause) = self.schedule(&context) {
            self.errors.add(Some(refusal(&cause)));
            self.context = None;
        }
        self.errors.add(self.mixer.take_error());
    }

    fn schedule(&mut self, context: &AudioContext) -> Result<(), JsValue> {
        let rate = f64::from(SAMPLE_RATE);
        let now = (context.current_time() * rate).ceil();
        let start = if self.end < now { now + (MARGIN / 2.0).floor() } else { self.end };
        let length = (now + (self.longest_frame + MARGIN).min(MAX_LEAD) - start) as usize;
        if length == 0 {
            return Ok(());
        }
        let mut block = vec![SILENCE; length];
        self.mixer.mix(&mut block);
        self.end = start + length as f64;
        if block.iter().all(|&sample| sample == SILENCE) {
            return Ok(());
        }
        let buffer = context.create_buffer(2, length as u32, SAMPLE_RATE as f32)?;
        for channel in 0..2 {
            let samples: Vec<_> = block.iter().map(|sample| sample[channel]).collect();
            buffer.copy_to_channel(&samples, channel as i32)?;
        }
        let source = context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&context.destination())?;
        source.start_with_when(start / rate)
    }
}

fn open_context() -> Result<AudioContext, JsValue> {
    let options = AudioContextOptions::new();
    options.set_sample_rate(SAMPLE_RATE as f32);
    let context = AudioContext::new_with_context_options(&options)?;
    let (window, waiting) = (web_sys::window().ok_or("there is no page")?, context.clone());
    let resume = move || {
        if !matches!(waiting.state(), AudioContextState::Running | AudioContextState::Closed) {
            waiting.resume().ok();
        }
    };
    let resume: Function = Closure::<dyn Fn()>::new(resume).into_js_value().unchecked_into();
    for gesture in GESTURES {
        window.add_event_listener_with_callback_and_bool(gesture, &resume, true)?;
    }
    Ok(context)
}

fn refusal(cause: &JsValue) -> Error {
    let message = cause.dyn_ref::<web_sys::js_sys::Error>().map(|error| error.message().into());
    let message: String = message.or_else(|| cause.as_string()).unwrap_or_default();
    Error::Device { cause: format!("the browser refused: {message}") }
}
