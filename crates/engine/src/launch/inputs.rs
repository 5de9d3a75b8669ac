//! Reading and checking all that a run takes in, before anything is written.

use std::collections::BTreeMap;
use std::error;
use std::fs::File;
use std::io::{BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use evenstep_input::{Action, Script, decode_text};

use super::paths::read_text_file;
use super::{App, Options};
use crate::VERSION;
use crate::format::recording::{Overview, Reader};
use crate::game::{Error, ErrorKind};
use crate::host::Notices;
use crate::timeline::Header;

/// An hour of PresentMon at 240 FPS fits.
const MAX_FRAME_TIMES_BYTES: usize = 256 << 20;

pub(super) struct Inputs {
    pub(super) script: Script,
    pub(super) frame_lengths: Option<Vec<Duration>>,
    pub(super) recording: Option<Recording>,
    /// The value of each of the app's own flags, as text.
    pub(super) flags: BTreeMap<String, String>,
}

/// A recording to replay, whose header has been checked.
pub(super) struct Recording {
    pub(super) path: PathBuf,
    /// Its flags are those that the app has now.
    pub(super) header: Header,
    pub(super) reader: Reader,
    /// `None` if nothing needs it, and for a pipe, which cannot be read twice.
    pub(super) overview: Option<Overview>,
    /// How the versions that made it differ from these.
    pub(super) version_changes: Vec<String>,
}

impl Inputs {
    pub(super) fn read(app: &App, options: &Options) -> Result<Self, Error> {
        let notices = options.notices();
        let flags = flag_values(app, &options.flags).map_err(Error::setting)?;
        let script = match &options.input {
            Some(path) => {
                let bytes = read_text_file(path, Script::MAX_BYTES)?;
                Script::parse(&bytes).map_err(|it| Error::file(path, it))?
            }
            None => options.script.clone().unwrap_or_default(),
        };
        if app.cloner.is_none() && script.actions().any(|it| matches!(it, Action::Rewind(_))) {
            return Err(Error::needs_rewind(ErrorKind::Setting, "a script's `rewind`"));
        }
        let frame_times = options.frame_times.as_deref();
        let frame_lengths = frame_times.map(|path| frame_lengths(path, options)).transpose()?;
        let recording = options
            .replay
            .as_deref()
            .map(|path| Recording::open(app, options, path))
            .transpose()?;
        if let Some(recording) = &recording {
            for change in &recording.version_changes {
                notices.note(format_args!("{change}; it may diverge"));
            }
            recording.check_ticks(options)?;
            note_overridden(options, notices);
        }
        if options.checksum_every.is_some() && options.record.is_none() && options.flight.is_none()
        {
            notices.note(format_args!("--checksum-every is ignored without --record"));
        }
        Ok(Self { script, frame_lengths, recording, flags })
    }
}

/// Opens the recording, after reading it through for its overview if that is needed and possible.
fn open_recording(
    options: &Options,
    path: &Path,
) -> Result<(Header, Reader, Option<Overview>), Error> {
    let overview_of = |(_, reader)| {
        Overview::read(reader, options.from.unwrap_or(0), options.take_over.unwrap_or(0))
    };
    let open = || -> Result<_, Box<dyn error::Error>> {
        #[cfg(any(browser, test))]
        if let Some(bytes) = &options.replay_bytes {
            let open = || Reader::open(std::io::Cursor::new(bytes.clone()));
            let overview = options.needs_overview().then(open).transpose()?.map(overview_of);
            return Ok((open()?, overview));
        }
        let (mut file, mut overview) = (File::open(path)?, None);
        if options.needs_overview() && file.metadata()?.is_file() {
            let start = file.stream_position()?;
            overview = Some(overview_of(Reader::open(BufReader::new(file.try_clone()?))?));
            file.seek(SeekFrom::Start(start))?;
        }
        Ok((Reader::open(BufReader::new(file))?, overview))
    };
    let ((header, reader), overview) = open().map_err(|cause| Error::file(path, cause))?;
    Ok((header, reader, overview))
}

fn frame_lengths(path: &Path, options: &Options) -> Result<Vec<Duration>, Error> {
    if cfg!(browser) {
        // Opening would fail too, but this keeps the parser out of the download.
        return Err(Error::file(path, "a browser has no files"));
    }
    let bytes = read_text_file(path, MAX_FRAME_TIMES_BYTES)?;
    let text = decode_text(&bytes).map_err(|error| Error::file(path, error))?;
    let log = evenstep_frame_log::parse(&text, options.stream.as_deref());
    let times = log.map_err(|cause| Error::file(path, cause))?;
    for notice in times.notices {
        options.notices().note(format_args!("{}: {notice}", path.display()));
    }
    Ok(times.lengths)
}

/// The given values, checked, and the defaults of the rest.
fn flag_values(
    app: &App,
    given: &BTreeMap<String, String>,
) -> Result<BTreeMap<String, String>, String> {
    let mut values = BTreeMap::new();
    for flag in &app.flags {
        let name = flag.name();
        let value = given.get(name).cloned().unwrap_or_else(|| flag.default_text());
        let invalid = |rule| format!("invalid --{name} `{}`: {rule}", value.escape_debug());
        flag.check(&value).map_err(invalid)?;
        if values.insert(name.to_owned(), value).is_some() {
            return Err(format!("the app has two flags named --{name}"));
        }
    }
    match given.keys().find(|name| !values.contains_key(*name)) {
        Some(name) => Err(format!("{} has no flag --{}", app.name, name.escape_debug())),
        None => Ok(values),
    }
}

impl Recording {
    /// Refuses another app's recording.
    fn open(app: &App, options: &Options, path: &Path) -> Result<Self, Error> {
        let (mut header, mut reader, overview) = open_recording(options, path)?;
        if header.app != app.name {
            let cause = format!("this is a recording of {:?}, not of {:?}", header.app, app.name);
            return Err(Error::file(path, cause));
        }
        // A flag that a later version of the game dropped must not keep its recordings from opening.
        let flags = &mut header.setup.flags;
        flags.retain(|name, _| app.flags.iter().any(|flag| flag.name() == name));
        *flags = flag_values(app, flags).map_err(|cause| Error::file(path, cause))?;

        if !header.has_actions {
            // Its pads and touches, if any, were read as they are.
            reader.bindings = app.bindings.keys_and_mouse_only();
        }

        let versions = [
            ("the game", header.game_version.as_str(), app.version.as_str()),
            ("evenstep", header.engine_version.as_str(), VERSION),
        ];
        let version_changes = versions.into_iter().filter(|(_, then, now)| then != now);
        let version_changes = version_changes
            .map(|(what, then, now)| {
                format!("recorded with version {then:?} of {what}, and this is {now:?}")
            })
            .collect();
        Ok(Self { path: path.to_owned(), header, reader, overview, version_changes })
    }

    /// Refuses a tick that it does not reach. After a take-over, `--from` counts live ticks too.
    fn check_ticks(&self, options: &Options) -> Result<(), Error> {
        let Some((overview, tick)) = self.overview.as_ref().zip(options.take_over.or(options.from))
        else {
            return Ok(());
        };
        let error = Error::past_the_end(&self.path, tick, overview.last_tick);
        match &overview.damage {
            _ if tick <= overview.last_tick => Ok(()),
            Some(cause) => Err(Error::file(&self.path, cause)),
            None if overview.is_cut_off => Err(Error::setting(format!("{error} and was cut off"))),
            None => Err(error),
        }
    }
}

fn note_overridden(options: &Options, notices: Notices) {
    // These are for the live run that may follow.
    let stays_a_replay = options.take_over.is_none();
    let has_script = options.input.is_some() || options.script.is_some();
    let shared = [
        ("seed", options.seed.is_some()),
        ("save-dir", options.save_dir.is_some()),
        ("input", stays_a_replay && has_script),
        ("tick-rate", stays_a_replay && options.tick_rate.is_some()),
        ("max-steps", stays_a_replay && options.max_steps.is_some()),
        ("smoothing", stays_a_replay && options.smoothing.is_some()),
        ("fps", stays_a_replay && options.fps.is_some() && options.export.is_none()),
    ];
    let given = shared.into_iter().filter_map(|(name, given)| given.then_some(name));
    for name in given.chain(options.flags.keys().map(String::as_str)) {
        notices.note(format_args!("--{name} is ignored, since the recording decides it"));
    }
}
