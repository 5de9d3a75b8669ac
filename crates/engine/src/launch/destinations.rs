//! Which saves, sound and side effects a run gets. Its kind decides that.

use evenstep_audio::Soundtrack;

use super::Launch;
use crate::game::{Error, Loader, RunKind, SaveMap, Saves, Setup};
use crate::host::SoundOutputs;
use crate::host::saves::{SaveStore, Storage};
use crate::session::Controls;

impl Launch {
    pub(super) fn run_kind(&self) -> RunKind {
        match &self.options {
            options if options.is_test => RunKind::Test,
            options if options.replay.is_some() => RunKind::Replay,
            options if options.is_simulated() => RunKind::Simulated,
            _ => RunKind::Live,
        }
    }

    /// What a new run loads from, and where any run's stores go.
    pub(super) fn open_saves(&self) -> Result<(Saves, SaveStore), Error> {
        let Self { app, options, .. } = self;
        let (folder, run_kind) = (options.save_dir.as_deref(), self.run_kind());
        let has_storage = options.replay.is_none() && (run_kind.is_live() || folder.is_some());
        let storage = has_storage.then(|| Storage::open(&app.name, folder)).transpose()?;

        let (given, stored) = (options.saves.clone(), storage.as_ref().map(Storage::loader));
        let loader: Loader = Box::new(move |name| match (given.get(name), &stored) {
            (None, Some(stored)) => stored(name),
            (bytes, _) => Ok(bytes.cloned()),
        });
        let store = match storage {
            _ if run_kind == RunKind::Test => SaveStore::in_memory(),
            Some(storage) => SaveStore::writing_to(storage),
            None => SaveStore::default(),
        };
        Ok((Saves::new(SaveMap::new(), Some(loader)), store))
    }

    /// The app's bindings, with the player's changes. If those cannot be read, the game is still playable.
    pub(super) fn controls(&self, setup: &Setup) -> Controls {
        let defaults = &self.app.bindings;
        let saved = (!defaults.is_empty()).then(|| setup.load(Controls::SAVE)).flatten();
        let bindings =
            saved.map(|bytes| defaults.with_saved(&bytes)).transpose().unwrap_or_else(|cause| {
                let name = Controls::SAVE;
                self.options.notices().warn(format_args!("the save `{name}` is ignored: {cause}"));
                None
            });
        Controls::new(
            defaults.clone(),
            bindings.unwrap_or_else(|| defaults.clone()),
            self.app.dead_zone,
        )
    }

    /// The outputs, and a soundtrack that keeps what they and a test need.
    pub(super) fn open_sound(&self) -> Result<(SoundOutputs, Soundtrack), Error> {
        let mut outputs = SoundOutputs::default();
        if let Some(path) = &self.options.audio {
            outputs.create_file(path, self.limits)?;
        }
        if !self.options.is_headless() && !self.options.mute {
            outputs.open_speaker(&self.app.name);
        }
        let mut soundtrack = Soundtrack::new();
        if outputs.is_empty() {
            soundtrack = soundtrack.without_output();
        }
        Ok((outputs, if self.options.is_test { soundtrack.with_log() } else { soundtrack }))
    }
}
