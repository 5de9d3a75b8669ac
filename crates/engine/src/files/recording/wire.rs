//! Version 1 of the records inside a recording's blocks, in postcard's wire format.
//!
//! These types are the format: changing a field or its order needs a new version. Most values
//! are stored as their difference from the last, which is usually nothing.

use std::collections::BTreeMap;
use std::time::Duration;

use evenstep_input::Input;
use evenstep_loop::Ledger;
use evenstep_time::{Rate, Speed};
use serde::{Deserialize, Serialize};

use crate::session;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) app: String,
    pub(super) game_version: String,
    pub(super) engine_version: String,
    pub(super) seed: u64,
    pub(super) size: (u32, u32),
    pub(super) flags: BTreeMap<String, String>,
    pub(super) settings: Settings,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Record<'a> {
    /// Followed at once by as many [`Tick`]s as it says.
    Frame(#[serde(borrow)] Frame<'a>),
    End {
        checksum: Option<u64>,
        ledger: LedgerChange,
        settings: Option<Settings>,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Frame<'a> {
    /// Less the last frame's.
    pub(super) length: i64,
    pub(super) unseen: bool,
    pub(super) ticks: u32,
    pub(super) alpha: f32,
    #[serde(borrow)]
    pub(super) update: Option<Update<'a>>,
    pub(super) check: Check,
    pub(super) ledger: LedgerChange,
    pub(super) settings: Option<Settings>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Update<'a> {
    /// Less the frame's length.
    pub(super) real_dt: i64,
    /// Less `real_dt`.
    pub(super) dt: i64,
    pub(super) settings: Option<Settings>,
    /// A snapshot; `None` for the last update's input without its edges.
    pub(super) input: Option<&'a [u8]>,
}

/// A [`Check`] follows it once the tick has returned.
#[derive(Serialize, Deserialize)]
pub(super) struct Tick<'a> {
    /// Less the last tick's.
    pub(super) dt: i64,
    /// Less `dt`.
    pub(super) span: i64,
    /// A snapshot; `None` for the last tick's input without its edges.
    pub(super) input: Option<&'a [u8]>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Check {
    Skipped,
    /// The same as the last one stored.
    Unchanged,
    Changed([u8; 4]),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    paused: bool,
    speed: (u64, u64),
    tick_rate: Option<(u64, u64)>,
    frame_cap: Option<(u64, u64)>,
}

/// How much each term grew. Pending time is what is left over.
#[derive(Serialize, Deserialize)]
pub(super) struct LedgerChange {
    /// Less the frame's length.
    elapsed: i64,
    gained: i64,
    /// Less the sum of the frame's ticks' spans.
    simulated: i64,
    paused: i64,
    dropped: i64,
}

/// Differences wrap, so that every value survives the round trip and none can overflow.
pub(super) fn less(time: Duration, base: Duration) -> i64 {
    (time.as_nanos() as u64).wrapping_sub(base.as_nanos() as u64) as i64
}

pub(super) fn plus(base: Duration, difference: i64) -> Duration {
    Duration::from_nanos((base.as_nanos() as u64).wrapping_add_signed(difference))
}

impl Check {
    pub(super) fn store(check: Option<u32>, last: &mut Option<u32>) -> Self {
        match check {
            None => Self::Skipped,
            Some(value) if last.replace(value) == Some(value) => Self::Unchanged,
            Some(value) => Self::Changed(value.to_le_bytes()),
        }
    }

    pub(super) fn load(self, last: &mut Option<u32>) -> Option<u32> {
        match self {
            Self::Skipped => None,
            Self::Unchanged => *last,
            Self::Changed(bytes) => Some(*last.insert(u32::from_le_bytes(bytes))),
        }
    }
}

impl Settings {
    pub(super) fn store(settings: session::Settings) -> Self {
        let ratio = |rate: Rate| (rate.numerator(), rate.denominator());
        Self {
            paused: settings.paused,
            speed: (settings.speed.numerator(), settings.speed.denominator()),
            tick_rate: settings.tick_rate.map(ratio),
            frame_cap: settings.frame_cap.map(ratio),
        }
    }

    pub(super) fn store_change(
        settings: session::Settings,
        last: &mut session::Settings,
    ) -> Option<Self> {
        (std::mem::replace(last, settings) != settings).then(|| Self::store(settings))
    }

    pub(super) fn load(self) -> Result<session::Settings, String> {
        let load = || -> Result<_, evenstep_time::Error> {
            Ok(session::Settings {
                paused: self.paused,
                speed: Speed::try_from(self.speed)?,
                tick_rate: self.tick_rate.map(Rate::try_from).transpose()?,
                frame_cap: self.frame_cap.map(Rate::try_from).transpose()?,
            })
        };
        load().map_err(|error| error.to_string())
    }

    pub(super) fn load_change(
        change: Option<Self>,
        last: &mut session::Settings,
    ) -> Result<session::Settings, String> {
        if let Some(settings) = change {
            *last = settings.load()?;
        }
        Ok(*last)
    }
}

impl LedgerChange {
    /// `length` and `ticked` are what `elapsed` and `simulated` are expected to have grown by.
    pub(super) fn store(now: &Ledger, last: &Ledger, length: Duration, ticked: Duration) -> Self {
        Self {
            elapsed: less(now.elapsed, last.elapsed + length),
            gained: (now.gained_ns - last.gained_ns) as i64,
            simulated: less(now.simulated, last.simulated + ticked),
            paused: less(now.paused, last.paused),
            dropped: less(now.dropped, last.dropped),
        }
    }

    /// `None` if a term would be negative or overflow.
    pub(super) fn load(&self, last: &Ledger, length: Duration, ticked: Duration) -> Option<Ledger> {
        let grown = |base: Duration, by: i64| {
            let size = Duration::from_nanos(by.unsigned_abs());
            if by < 0 { base.checked_sub(size) } else { base.checked_add(size) }
        };
        let mut ledger = *last;
        ledger.elapsed = grown(last.elapsed.checked_add(length)?, self.elapsed)?;
        ledger.gained_ns = last.gained_ns.checked_add(self.gained.into())?;
        ledger.simulated = grown(last.simulated.checked_add(ticked)?, self.simulated)?;
        ledger.paused = grown(last.paused, self.paused)?;
        ledger.dropped = grown(last.dropped, self.dropped)?;
        let spent =
            [ledger.simulated, ledger.paused, ledger.dropped].map(|it| it.as_nanos() as i128);
        let unspent = ledger.elapsed.as_nanos() as i128 - spent.iter().sum::<i128>();
        ledger.pending_ns = ledger.gained_ns.checked_add(unspent)?;
        Some(ledger)
    }
}

/// Stores one view of input, as a snapshot whenever it is not simply the last one carried on.
#[derive(Default)]
pub(super) struct InputTrack {
    pub(super) input: Input,
    snapshot: Vec<u8>,
    changed: bool,
}

impl InputTrack {
    pub(super) fn store(&mut self, input: &Input) {
        self.input.clear_edges();
        self.changed = self.input != *input;
        if self.changed {
            self.input.clone_from(input);
            self.snapshot.clear();
            input.encode(&mut self.snapshot);
        }
    }

    pub(super) fn stored(&self) -> Option<&[u8]> {
        self.changed.then_some(&self.snapshot)
    }

    pub(super) fn load(&mut self, snapshot: Option<&[u8]>) -> Result<(), String> {
        match snapshot {
            Some(bytes) => self.input = Input::decode(bytes).map_err(|error| error.to_string())?,
            None => self.input.clear_edges(),
        }
        Ok(())
    }
}
