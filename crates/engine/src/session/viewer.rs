//! Whoever is at a window or a page: their keys in a replay, and the timeline bar.

use std::mem;
use std::time::Duration;

use evenstep_input::{Event, Input, PadEvent};
use evenstep_render::Viewport;
use evenstep_time::Speed;
use evenstep_ui::{TimelineBar, TimelinePart};

use super::Session;
use super::keys::{Gesture, KeyMap, StandardKey};
use crate::game::Request;
use crate::timeline::Marks;

/// In a replay that plays, the bar shows for this long after the last input.
const BAR_LINGERS: Duration = Duration::from_millis(2500);
/// How much larger the bar is for a finger, which makes its buttons 40 CSS pixels wide.
#[cfg(any(display, test))]
const FINGER_SCALE: f32 = 1.6;

/// What the player last pressed. Hints name the controls of that.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Device {
    KeysAndMouse,
    Pad,
    Finger,
}

impl Device {
    fn pressed_in(event: &Event) -> Option<Self> {
        match event {
            Event::KeyDown(_) | Event::ButtonDown(_) => Some(Self::KeysAndMouse),
            Event::Pad { event: PadEvent::Down(_), .. } => Some(Self::Pad),
            Event::TouchStart { .. } => Some(Self::Finger),
            _ => None,
        }
    }
}

pub(crate) struct Viewer {
    input: Input,
    /// As the last picture was drawn, which is what a pointer aims at.
    pub(super) viewport: Viewport,
    /// The bar's physical pixels to one of its own.
    bar_scale: f32,
    pub(super) marks: Marks,
    /// The part of the bar on which the pointer went down, until it comes up.
    grabbed: Option<TimelinePart>,
    gestures: Vec<Gesture>,
    idle_for: Duration,
    /// Whether they have paused or moved the replay.
    pub(super) is_engaged: bool,
}

impl Viewer {
    /// `marks` are those of the recording, if there is one.
    pub(crate) fn new(viewport: Viewport, marks: Marks) -> Self {
        Self {
            input: Input::default(),
            viewport,
            bar_scale: 1.0,
            marks,
            grabbed: None,
            gestures: Vec::new(),
            idle_for: Duration::ZERO,
            is_engaged: false,
        }
    }

    /// Sizes the bar for the next picture. It does not change under a pointer that holds it.
    #[cfg(any(display, test))]
    pub(super) fn fit_bar(&mut self, pixel_ratio: f32, device: Device) {
        if self.grabbed.is_none() {
            self.bar_scale =
                pixel_ratio * if device == Device::Finger { FINGER_SCALE } else { 1.0 };
        }
    }

    /// Follows an event. Returns whether it is the bar's, and so must not reach the game.
    fn handle(&mut self, event: &Event, bar: Option<TimelineBar<'_>>) -> bool {
        let was_held = self.input.pointer().held();
        self.input.apply(event);
        self.idle_for = Duration::ZERO;
        let (is_held, position) = (self.input.pointer().held(), self.input.pointer().position());
        if is_held && !was_held {
            self.grabbed = bar.zip(position).and_then(|(bar, at)| bar.part_at(self.viewport, at));
            self.gestures.extend(match self.grabbed {
                Some(TimelinePart::StepBack) => vec![Gesture::StepBack],
                Some(TimelinePart::Pause) => vec![Gesture::Loop(Request::TogglePause)],
                Some(TimelinePart::Step) => {
                    [Request::Pause, Request::Step].map(Gesture::Loop).into()
                }
                Some(TimelinePart::TakeOver) => vec![Gesture::TakeOver],
                _ => Vec::new(),
            });
        }
        let Some(part) = self.grabbed else { return false };
        if let (TimelinePart::Track, Some((bar, at))) = (part, bar.zip(position)) {
            // Only the last of a frame's moves is worth its seek.
            self.gestures.pop_if(|last| matches!(last, Gesture::Scrub(_)));
            self.gestures.push(Gesture::Scrub(bar.tick_at(self.viewport, at)));
        }
        self.grabbed = Some(part).filter(|_| is_held);
        is_held != was_held && *event != Event::FocusLost
    }

    /// In a replay, takes in a frame's keys. Returns whether the rewind key is down.
    pub(super) fn read_keys(&mut self, keys: &KeyMap, speed: Speed, frame_time: Duration) -> bool {
        let is_rewinding = keys.read(&self.input, speed, &mut self.gestures);
        self.input.clear_edges();
        self.idle_for += frame_time;
        let moves = |gesture: &Gesture| {
            matches!(gesture, Gesture::Loop(Request::TogglePause | Request::Pause))
                || matches!(gesture, Gesture::StepBack | Gesture::Scrub(_))
        };
        self.is_engaged |= is_rewinding || self.gestures.iter().any(moves);
        is_rewinding
    }

    /// Adds what they have asked for, and returns whether they are dragging along the track.
    pub(super) fn take_gestures(&mut self, gestures: &mut Vec<Gesture>) -> bool {
        gestures.append(&mut self.gestures);
        self.grabbed == Some(TimelinePart::Track)
    }

    /// The game is theirs from this tick. Returns what they hold, which is the game's now.
    pub(super) fn hand_over(&mut self, tick: u64) -> Input {
        self.marks.drop_after(tick);
        let mut held = self.input.clone();
        if mem::take(&mut self.grabbed).is_some() {
            held.apply_quietly(&Event::FocusLost);
        }
        held
    }
}

impl Session {
    /// Shows the viewer an event. Returns whether it is the bar's.
    pub(super) fn offer_to_viewer(&mut self, event: &Event) -> bool {
        self.painter.device = Device::pressed_in(event).unwrap_or(self.painter.device);
        let (bar, is_live) = (self.bar(), self.source.is_live());
        let Some(viewer) = &mut self.viewer else { return false };
        let is_taken = viewer.handle(event, bar);
        if is_live {
            // There the keys are read from the update's input, so that they are recorded.
            viewer.input.clear_edges();
        }
        is_taken
    }

    /// The bar, if it is showing, without its marks and its text.
    pub(super) fn bar(&self) -> Option<TimelineBar<'static>> {
        let (viewer, history) = (self.viewer.as_ref()?, self.history.as_ref());
        let is_paused = self.transport.is_paused_by_user();
        let last = if self.source.is_live() {
            let keys = [StandardKey::Rewind, StandardKey::StepBack];
            let is_wanted = keys.into_iter().any(|action| self.keys.live.get(action).is_some());
            history.filter(|_| is_wanted && is_paused)?.last_tick()
        } else if is_paused || viewer.idle_for < BAR_LINGERS || self.is_skipping() {
            self.recording_end.unwrap_or(self.furthest_tick)
        } else {
            return None;
        };
        let bar = TimelineBar::new(self.first_tick(), self.ticks(), last);
        let bar = bar.with_area(self.painter.pause_overlay).with_paused(is_paused);
        Some(bar.with_pixel_ratio(viewer.bar_scale).with_take_over(!self.source.is_live()))
    }

    /// What the bar says after the tick's number, and its hints.
    #[cfg(any(display, test))]
    pub(super) fn bar_text(&self) -> (String, Vec<String>) {
        let labels = &self.painter.key_labels;
        let (is_live, speed) = (self.source.is_live(), self.transport.game_loop.speed());
        let mut status = if speed == Speed::NORMAL { String::new() } else { format!("{speed}x  ") };
        if self.history.is_none() {
            status += "(forward only)";
        }
        if self.painter.device != Device::KeysAndMouse {
            return (status, Vec::new());
        }
        let keys = match is_live {
            true if self.travel.is_studying => &self.keys.past,
            true => &self.keys.live,
            false => &self.keys.replay,
        };
        let pause = match self.transport.is_paused_by_user() {
            true if is_live && self.travel.is_reviewing() => "plays on from here",
            true => "resumes",
            false => "pauses",
        };
        let hints: [(&[StandardKey], _); 5] = [
            (&[StandardKey::Pause], pause),
            (&[StandardKey::Rewind], "rewinds"),
            (&[StandardKey::StepBack, StandardKey::Step], "step"),
            (&[StandardKey::TakeOver], "takes over"),
            (&[StandardKey::Slower, StandardKey::Faster], "speed"),
        ];
        let hint = |(actions, verb)| keys.hint(labels, actions, verb);
        (status, hints.into_iter().filter_map(hint).collect())
    }

    /// A replay's marks are those of its recording.
    fn live_marks(&mut self) -> Option<&mut Marks> {
        let is_kept = self.source.is_live() && self.history.is_some();
        self.viewer.as_mut().filter(|_| is_kept).map(|viewer| &mut viewer.marks)
    }

    pub(super) fn mark_hitch(&mut self) {
        let tick = self.ticks();
        self.live_marks().into_iter().for_each(|marks| marks.add_hitch(tick));
    }

    pub(super) fn mark_pause(&mut self) {
        let (tick, is_paused) = (self.ticks(), self.status().settings.paused);
        if !self.travel.is_reviewing() {
            self.live_marks().into_iter().for_each(|marks| marks.set_paused(tick, is_paused));
        }
    }
}
