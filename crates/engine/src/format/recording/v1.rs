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

use crate::game::{LoopSettings, Setup};
use crate::timeline::{Header, ShortChecksum};

#[derive(Serialize, Deserialize)]
pub(super) struct HeaderV1 {
    app: String,
    game_version: String,
    engine_version: String,
    seed: u64,
    size: (u32, u32),
    flags: BTreeMap<String, String>,
    settings: SettingsV1,
}

#[derive(Serialize, Deserialize)]
pub(super) enum RecordV1<'a> {
    /// Followed at once by as many [`TickV1`]s as it says.
    Frame(#[serde(borrow)] FrameV1<'a>),
    End {
        checksum: Option<u64>,
        ledger: LedgerV1,
        settings: Option<SettingsV1>,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct FrameV1<'a> {
    /// Minus the last frame's.
    pub(super) length: i64,
    pub(super) hidden: bool,
    pub(super) ticks: u32,
    pub(super) alpha: f32,
    #[serde(borrow)]
    pub(super) update: Option<UpdateV1<'a>>,
    pub(super) checksum: ChecksumV1,
    pub(super) ledger: LedgerV1,
    pub(super) settings: Option<SettingsV1>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct UpdateV1<'a> {
    /// Minus the frame's length.
    pub(super) real_dt: i64,
    /// Minus `real_dt`.
    pub(super) dt: i64,
    pub(super) settings: Option<SettingsV1>,
    /// A snapshot; `None` for the last update's input without its edges.
    pub(super) input: Option<&'a [u8]>,
}

/// A [`ChecksumV1`] follows it once the tick has returned.
#[derive(Serialize, Deserialize)]
pub(super) struct TickV1<'a> {
    /// Minus the last tick's.
    pub(super) dt: i64,
    /// Minus `dt`.
    pub(super) span: i64,
    /// A snapshot; `None` for the last tick's input without its edges.
    pub(super) input: Option<&'a [u8]>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum ChecksumV1 {
    Skipped,
    /// The same as the last one stored.
    Unchanged,
    Changed([u8; 4]),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SettingsV1 {
    paused: bool,
    speed: (u64, u64),
    tick_rate: Option<(u64, u64)>,
    frame_cap: Option<(u64, u64)>,
}

/// How much each term grew. Pending time is what is left over.
#[derive(Serialize, Deserialize)]
pub(super) struct LedgerV1 {
    /// Minus the frame's length.
    elapsed: i64,
    gained: i64,
    /// Minus the sum of the frame's ticks' spans.
    simulated: i64,
    paused: i64,
    dropped: i64,
}

/// `time - base` in nanoseconds. It wraps, so that every value survives the round trip and none
/// can overflow.
pub(super) fn delta(time: Duration, base: Duration) -> i64 {
    (time.as_nanos() as u64).wrapping_sub(base.as_nanos() as u64) as i64
}

pub(super) fn add_delta(base: Duration, difference: i64) -> Duration {
    Duration::from_nanos((base.as_nanos() as u64).wrapping_add_signed(difference))
}

impl HeaderV1 {
    pub(super) fn encode(header: &Header) -> Self {
        Self {
            app: header.app.clone(),
            game_version: header.game_version.clone(),
            engine_version: header.engine_version.clone(),
            seed: header.setup.seed,
            size: header.setup.size,
            flags: header.setup.flags.clone(),
            settings: SettingsV1::encode(header.settings),
        }
    }

    pub(super) fn decode(self) -> Result<Header, String> {
        Ok(Header {
            app: self.app,
            game_version: self.game_version,
            engine_version: self.engine_version,
            setup: Setup { seed: self.seed, size: self.size, flags: self.flags },
            settings: self.settings.decode()?,
        })
    }
}

impl ChecksumV1 {
    pub(super) fn encode(
        checksum: Option<ShortChecksum>,
        last: &mut Option<ShortChecksum>,
    ) -> Self {
        match checksum {
            None => Self::Skipped,
            Some(value) if last.replace(value) == Some(value) => Self::Unchanged,
            Some(value) => Self::Changed(value.0.to_le_bytes()),
        }
    }

    pub(super) fn decode(self, last: &mut Option<ShortChecksum>) -> Option<ShortChecksum> {
        match self {
            Self::Skipped => None,
            Self::Unchanged => *last,
            Self::Changed(bytes) => Some(*last.insert(ShortChecksum(u32::from_le_bytes(bytes)))),
        }
    }
}

impl SettingsV1 {
    fn encode(settings: LoopSettings) -> Self {
        let ratio = |rate: Rate| (rate.numerator(), rate.denominator());
        Self {
            paused: settings.paused,
            speed: (settings.speed.numerator(), settings.speed.denominator()),
            tick_rate: settings.tick_rate.map(ratio),
            frame_cap: settings.frame_cap.map(ratio),
        }
    }

    pub(super) fn encode_change(settings: LoopSettings, last: &mut LoopSettings) -> Option<Self> {
        (std::mem::replace(last, settings) != settings).then(|| Self::encode(settings))
    }

    fn decode(self) -> Result<LoopSettings, String> {
        let decode = || -> Result<_, evenstep_time::Error> {
            Ok(LoopSettings {
                paused: self.paused,
                speed: Speed::try_from(self.speed)?,
                tick_rate: self.tick_rate.map(Rate::try_from).transpose()?,
                frame_cap: self.frame_cap.map(Rate::try_from).transpose()?,
            })
        };
        decode().map_err(|error| error.to_string())
    }

    pub(super) fn decode_change(
        change: Option<Self>,
        last: &mut LoopSettings,
    ) -> Result<LoopSettings, String> {
        if let Some(settings) = change {
            *last = settings.decode()?;
        }
        Ok(*last)
    }
}

impl LedgerV1 {
    /// `length` and `tick_spans` are what `elapsed` and `simulated` are expected to have grown by.
    pub(super) fn encode(
        now: &Ledger,
        last: &Ledger,
        length: Duration,
        tick_spans: Duration,
    ) -> Self {
        Self {
            elapsed: delta(now.elapsed, last.elapsed + length),
            gained: (now.gained_ns - last.gained_ns) as i64,
            simulated: delta(now.simulated, last.simulated + tick_spans),
            paused: delta(now.paused, last.paused),
            dropped: delta(now.dropped, last.dropped),
        }
    }

    /// `None` if a term would be negative or overflow.
    pub(super) fn decode(
        &self,
        last: &Ledger,
        length: Duration,
        tick_spans: Duration,
    ) -> Option<Ledger> {
        let grown = |base: Duration, by: i64| {
            let size = Duration::from_nanos(by.unsigned_abs());
            if by < 0 { base.checked_sub(size) } else { base.checked_add(size) }
        };
        let mut ledger = *last;
        ledger.elapsed = grown(last.elapsed.checked_add(length)?, self.elapsed)?;
        ledger.gained_ns = last.gained_ns.checked_add(self.gained.into())?;
        ledger.simulated = grown(last.simulated.checked_add(tick_spans)?, self.simulated)?;
        ledger.paused = grown(last.paused, self.paused)?;
        ledger.dropped = grown(last.dropped, self.dropped)?;
        let spent =
            [ledger.simulated, ledger.paused, ledger.dropped].map(|it| it.as_nanos() as i128);
        let unspent = ledger.elapsed.as_nanos() as i128 - spent.iter().sum::<i128>();
        ledger.pending_ns = ledger.gained_ns.checked_add(unspent)?;
        Some(ledger)
    }
}

/// The input of ticks or of updates. A snapshot is stored only if it differs from the last one with
/// its presses and releases cleared.
#[derive(Default)]
pub(super) struct InputTrack {
    pub(super) input: Input,
    snapshot: Vec<u8>,
    changed: bool,
}

impl InputTrack {
    pub(super) fn encode(&mut self, input: &Input) {
        self.input.clear_edges();
        self.changed = self.input != *input;
        if self.changed {
            self.input.clone_from(input);
            self.snapshot.clear();
            input.encode(&mut self.snapshot);
        }
    }

    pub(super) fn snapshot(&self) -> Option<&[u8]> {
        self.changed.then_some(&self.snapshot)
    }

    pub(super) fn decode(&mut self, snapshot: Option<&[u8]>) -> Result<(), String> {
        match snapshot {
            Some(bytes) => self.input = Input::decode(bytes).map_err(|error| error.to_string())?,
            None => self.input.clear_edges(),
        }
        Ok(())
    }
}
