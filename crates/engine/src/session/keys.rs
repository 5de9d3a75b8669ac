//! The standard keys.

use evenstep_input::{Input, Key, KeyLabels};
use evenstep_time::Speed;

#[cfg(browser)]
use super::Session;
use crate::game::{Error, Request};

/// Something that the engine does at a key. [`App::with_standard_keys`](crate::App::with_standard_keys)
/// and [`App::with_rewind`](crate::App::with_rewind) turn them on, and
/// [`App::with_standard_key`](crate::App::with_standard_key) chooses one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StandardKey {
    /// Pauses and resumes: P.
    Pause,
    /// Shows the performance panel: F3.
    Panel,
    /// Runs one tick while paused: F6.
    Step,
    /// Halves the speed: F7.
    Slower,
    /// Doubles the speed: F8.
    Faster,
    /// Fills the screen: F11.
    Fullscreen,
    /// Ends the run: Escape.
    Quit,
    /// Runs time backwards while it is held, in a game that can be rewound: Backspace.
    Rewind,
    /// Pauses and goes back one tick, in a game that can be rewound: F4.
    StepBack,
    /// Hands a replay over to the player: T. In a live run it is the game's.
    TakeOver,
    /// Has the flight recorder write a dump, if that is on: F9.
    Dump,
}

const DEFAULTS: [(StandardKey, Key); 11] = [
    (StandardKey::Pause, Key::KeyP),
    (StandardKey::Panel, Key::F3),
    (StandardKey::Step, Key::F6),
    (StandardKey::Slower, Key::F7),
    (StandardKey::Faster, Key::F8),
    (StandardKey::Fullscreen, Key::F11),
    (StandardKey::Quit, Key::Escape),
    (StandardKey::Rewind, Key::Backspace),
    (StandardKey::StepBack, Key::F4),
    (StandardKey::TakeOver, Key::KeyT),
    (StandardKey::Dump, Key::F9),
];

/// What an app has said about its keys.
#[derive(Debug, Clone, Default)]
pub(crate) struct KeyChoices {
    pub(crate) has_all: bool,
    /// `Some(None)` turns one off.
    chosen: [Option<Option<Key>>; DEFAULTS.len()],
}

/// The key of each [`StandardKey`], if it has one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct KeyMap([Option<Key>; DEFAULTS.len()]);

/// The keys in each situation. Where the game takes no input, it loses nothing by more of them.
#[derive(Debug, Clone, Copy)]
pub(crate) struct KeyMaps {
    pub(crate) live: KeyMap,
    /// In a pause in which a live game has gone back, which needs a way to step and to play on.
    pub(crate) past: KeyMap,
    pub(crate) replay: KeyMap,
}

impl KeyChoices {
    pub(crate) fn choose(&mut self, action: StandardKey, key: Option<Key>) {
        self.chosen[action as usize] = Some(key);
    }

    /// Refuses a key that was chosen for two things.
    pub(crate) fn maps(&self, can_rewind: bool) -> Result<KeyMaps, Error> {
        use StandardKey::*;
        let chosen_for = |key| {
            let actions = DEFAULTS.into_iter().map(|(action, _)| action);
            actions.filter(move |&action| self.chosen[action as usize] == Some(Some(key)))
        };
        for key in self.chosen.into_iter().flatten().flatten() {
            if let [first, second, ..] = chosen_for(key).collect::<Vec<_>>()[..] {
                let cause = format!("the key {key} is chosen for both {first:?} and {second:?}");
                return Err(Error::setting(cause));
            }
        }
        let map = |is_forced: fn(StandardKey) -> bool| {
            KeyMap(DEFAULTS.map(|(action, default)| {
                // A key that was chosen for something else is no longer a default.
                let default = Some(default).filter(|&key| chosen_for(key).next().is_none());
                match (action, self.chosen[action as usize]) {
                    (Rewind | StepBack, _) if !can_rewind => None,
                    (_, chosen) if is_forced(action) => chosen.flatten().or(default),
                    (TakeOver, _) => None,
                    (_, Some(chosen)) => chosen,
                    (Rewind | StepBack | Dump, None) => default,
                    (_, None) => default.filter(|_| self.has_all),
                }
            }))
        };
        Ok(KeyMaps {
            live: map(|_| false),
            past: map(|action| matches!(action, Pause | Step)),
            replay: map(|_| true),
        })
    }
}

/// What the person at the keys or the timeline bar asks for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    Loop(Request),
    TogglePanel,
    ToggleFullscreen,
    StepBack,
    TakeOver,
    Dump,
    /// Shows the game before this tick.
    Scrub(u64),
}

impl KeyMap {
    pub(crate) fn get(&self, action: StandardKey) -> Option<Key> {
        self.0[action as usize]
    }

    /// Such as "F7, F8 speed", unless none of these has a key.
    pub(super) fn hint(
        &self,
        labels: &KeyLabels,
        actions: &[StandardKey],
        verb: &str,
    ) -> Option<String> {
        let names = actions.iter().filter_map(|&action| Some(labels.get(self.get(action)?)));
        let names = names.collect::<Vec<_>>().join(", ");
        (!names.is_empty()).then(|| format!("{names} {verb}"))
    }

    /// Whether `input` presses a key that has a job here and none in `other`.
    pub(super) fn presses_beyond(&self, other: &Self, input: &Input) -> bool {
        let mut keys = self.0.into_iter().flatten();
        keys.any(|key| input.pressed(key) && !other.0.contains(&Some(key)))
    }

    /// Adds what the presses in `input` ask for, and returns whether the rewind key is down.
    pub(super) fn read(&self, input: &Input, speed: Speed, gestures: &mut Vec<Gesture>) -> bool {
        // Every press counts, so that a long frame with two of them acts as two short ones would.
        let presses = |action| 0..self.get(action).map_or(0, |key| input.press_count(key));
        let mut new_speed = speed;
        presses(StandardKey::Slower).for_each(|_| new_speed = new_speed.halved());
        presses(StandardKey::Faster).for_each(|_| new_speed = new_speed.doubled());
        if new_speed != speed {
            gestures.push(Gesture::Loop(Request::Speed(new_speed)));
        }
        let mut add = |action, gesture| presses(action).for_each(|_| gestures.push(gesture));
        add(StandardKey::Pause, Gesture::Loop(Request::TogglePause));
        add(StandardKey::Panel, Gesture::TogglePanel);
        add(StandardKey::StepBack, Gesture::StepBack);
        add(StandardKey::Step, Gesture::Loop(Request::Step));
        add(StandardKey::Fullscreen, Gesture::ToggleFullscreen);
        add(StandardKey::TakeOver, Gesture::TakeOver);
        add(StandardKey::Dump, Gesture::Dump);
        add(StandardKey::Quit, Gesture::Loop(Request::Stop));
        self.get(StandardKey::Rewind).is_some_and(|key| input.held(key) || input.pressed(key))
    }
}

#[cfg(browser)]
impl Session {
    /// Whether this key drives an action, or is a standard key.
    pub(crate) fn binds(&self, key: Key) -> bool {
        self.keys.replay.0.contains(&Some(key))
            || self.controls.bindings.actions_of(key).next().is_some()
    }
}
