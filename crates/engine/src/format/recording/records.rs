//! The records inside a recording's blocks, in postcard's wire format.
//!
//! These types are the format. A new version may add variants at the end of an enum; no field and no
//! order ever changes. Most values are stored as their difference from the last, which is usually
//! nothing.

use std::collections::BTreeMap;
use std::time::Duration;

use evenstep_input::{Bindings, Input};
use evenstep_loop::Ledger;
use evenstep_time::{Rate, Speed};
use serde::{Deserialize, Serialize};

use crate::game::{LoopSettings, RunKind, SaveMap, Saves, Setup};
use crate::timeline::{Header, ShortChecksum};

#[derive(Serialize, Deserialize)]
pub(super) struct HeaderRecord {
    app: String,
    game_version: String,
    engine_version: String,
    seed: u64,
    size: (u32, u32),
    flags: BTreeMap<String, String>,
    settings: SettingsRecord,
}

/// Since version 2. It follows the [`HeaderRecord`].
#[derive(Serialize, Deserialize)]
pub(super) struct HeaderTail {
    /// No CRC covers the version at the start of the file, so it is repeated here.
    pub(super) version: u32,
    pub(super) has_actions: bool,
    pub(super) saves: SaveMap,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Record<'a> {
    /// Followed at once by as many [`TickRecord`]s as it says.
    Frame(#[serde(borrow)] FrameRecord<'a>),
    End {
        checksum: Option<u64>,
        ledger: LedgerRecord,
        settings: Option<SettingsRecord>,
    },
    /// Since version 2. It belongs to the `Frame` or the `End` that comes next, in the same block.
    Seek(SeekRecord),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct SeekRecord {
    /// How many of its frame's ticks, with its update, come before it.
    pub(super) after: u32,
    pub(super) tick: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FrameRecord<'a> {
    /// Minus the last frame's.
    pub(super) length: i64,
    pub(super) hidden: bool,
    pub(super) ticks: u32,
    pub(super) alpha: f32,
    #[serde(borrow)]
    pub(super) update: Option<UpdateRecord<'a>>,
    pub(super) checksum: CheckRecord<'a>,
    pub(super) ledger: LedgerRecord,
    pub(super) settings: Option<SettingsRecord>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct UpdateRecord<'a> {
    /// Minus the frame's length.
    pub(super) real_dt: i64,
    /// Minus `real_dt`.
    pub(super) dt: i64,
    pub(super) settings: Option<SettingsRecord>,
    /// A snapshot; `None` for the last update's input without its edges.
    pub(super) input: Option<&'a [u8]>,
}

/// A [`CheckRecord`] follows it once the tick has returned.
#[derive(Serialize, Deserialize)]
pub(super) struct TickRecord<'a> {
    /// Minus the last tick's.
    pub(super) dt: i64,
    /// Minus `dt`.
    pub(super) span: i64,
    /// A snapshot; `None` for the last tick's input without its edges.
    pub(super) input: Option<&'a [u8]>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum CheckRecord<'a> {
    Skipped,
    /// The same as the last one stored.
    Unchanged,
    Changed([u8; 4]),
    /// Since version 2: the same, and two bytes for each labelled part.
    ChangedParts([u8; 4], &'a [u8]),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SettingsRecord {
    paused: bool,
    speed: (u64, u64),
    tick_rate: Option<(u64, u64)>,
    frame_cap: Option<(u64, u64)>,
}

/// How much each term grew. Pending time is what is left over.
#[derive(Serialize, Deserialize)]
pub(super) struct LedgerRecord {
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
pub(crate) fn delta(time: Duration, base: Duration) -> i64 {
    (time.as_nanos() as u64).wrapping_sub(base.as_nanos() as u64) as i64
}

pub(crate) fn add_delta(base: Duration, difference: i64) -> Duration {
    Duration::from_nanos((base.as_nanos() as u64).wrapping_add_signed(difference))
}

impl HeaderRecord {
    pub(super) fn encode(header: &Header) -> Self {
        Self {
            app: header.app.clone(),
            game_version: header.game_version.clone(),
            engine_version: header.engine_version.clone(),
            seed: header.setup.seed,
            size: header.setup.size,
            flags: header.setup.flags.clone(),
            settings: SettingsRecord::encode(header.settings),
        }
    }

    pub(super) fn decode(self, tail: HeaderTail) -> Result<Header, String> {
        let (saves, run_kind) = (Saves::new(tail.saves, None), RunKind::Replay);
        Ok(Header {
            app: self.app,
            game_version: self.game_version,
            engine_version: self.engine_version,
            setup: Setup { seed: self.seed, size: self.size, flags: self.flags, saves, run_kind },
            has_actions: tail.has_actions,
            settings: self.settings.decode()?,
        })
    }
}

/// Room for the parts of a [`CheckRecord`].
pub(super) type PartBytes = [[u8; 2]; ShortChecksum::MAX_PARTS];

impl<'a> CheckRecord<'a> {
    pub(super) fn encode(
        checksum: Option<ShortChecksum>,
        last: &mut Option<ShortChecksum>,
        bytes: &'a mut PartBytes,
    ) -> Self {
        let Some(checksum) = checksum else { return Self::Skipped };
        if last.replace(checksum) == Some(checksum) {
            return Self::Unchanged;
        }
        *bytes = checksum.parts.map(u16::to_le_bytes);
        let whole = checksum.whole.to_le_bytes();
        match checksum.parts.iter().take_while(|&&part| part != 0).count() {
            0 => Self::Changed(whole),
            count => Self::ChangedParts(whole, bytes[..count].as_flattened()),
        }
    }

    pub(super) fn decode(self, last: &mut Option<ShortChecksum>) -> Option<ShortChecksum> {
        let (whole, bytes) = match self {
            Self::Skipped => return None,
            Self::Unchanged => return *last,
            Self::Changed(whole) => (whole, [].as_slice()),
            Self::ChangedParts(whole, bytes) => (whole, bytes),
        };
        let mut parts = [0; ShortChecksum::MAX_PARTS];
        for (part, &pair) in parts.iter_mut().zip(bytes.as_chunks().0) {
            *part = u16::from_le_bytes(pair);
        }
        Some(*last.insert(ShortChecksum { whole: u32::from_le_bytes(whole), parts }))
    }
}

impl SettingsRecord {
    fn encode(settings: LoopSettings) -> Self {
        let ratio = |rate: Rate| (rate.numerator(), rate.denominator());
        Self {
            paused: settings.paused,
            speed: (settings.speed.numerator(), settings.speed.denominator()),
            tick_rate: settings.tick_rate.map(ratio),
            frame_cap: settings.frame_cap.map(ratio),
        }
    }

    pub(crate) fn encode_change(settings: LoopSettings, last: &mut LoopSettings) -> Option<Self> {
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

    pub(crate) fn decode_change(
        change: Option<Self>,
        last: &mut LoopSettings,
    ) -> Result<LoopSettings, String> {
        if let Some(settings) = change {
            *last = settings.decode()?;
        }
        Ok(*last)
    }
}

impl LedgerRecord {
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
#[derive(Clone, Default)]
pub(crate) struct InputTrack {
    pub(crate) input: Input,
    snapshot: Vec<u8>,
    changed: bool,
}

impl InputTrack {
    pub(crate) fn encode(&mut self, input: &Input) {
        self.input.clear_edges();
        self.changed = self.input != *input;
        if self.changed {
            self.input.clone_from(input);
            self.snapshot.clear();
            input.encode(&mut self.snapshot);
        }
    }

    pub(crate) fn snapshot(&self) -> Option<&[u8]> {
        self.changed.then_some(&self.snapshot)
    }

    pub(crate) fn decode(&mut self, snapshot: Option<&[u8]>) -> Result<(), String> {
        match snapshot {
            Some(bytes) => self.input = Input::decode(bytes).map_err(|error| error.to_string())?,
            None => self.input.clear_edges(),
        }
        Ok(())
    }

    /// The same for a recording that holds no actions, which these bindings then give.
    pub(super) fn decode_with(
        &mut self,
        snapshot: Option<&[u8]>,
        bindings: &Bindings,
    ) -> Result<(), String> {
        if bindings.is_empty() {
            return self.decode(snapshot);
        }
        self.input.clear_edges();
        let before = self.input.clone();
        self.decode(snapshot)?;
        self.input.carry_actions(&before);
        bindings.resolve(&mut self.input);
        Ok(())
    }
}
