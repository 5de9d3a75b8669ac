//! Turns what a run's ticks saw into an input script.

use std::fmt::Write;
use std::mem;
use std::path::PathBuf;

use evenstep_input::{Bindings, DeadZone, Input, Key, ScriptWriter};

use super::{Effect, Sink};
use crate::format::recording::InputTrack;
use crate::game::Error;
use crate::sim::Sim;
use crate::timeline::{Ending, Entry, Header};

/// Keeps the input of the ticks that no rewind undid, and writes it at the end.
pub(crate) struct ScriptExport {
    path: PathBuf,
    header: Header,
    /// Keys that would stop the ticks, after which no `t` line could start them again.
    left_out: Vec<Key>,
    /// The app's own, with which a script is played.
    bindings: Bindings,
    dead_zone: DeadZone,
    track: InputTrack,
    /// The snapshot of each tick whose input changed.
    changes: Vec<(u64, Vec<u8>)>,
    ticks: u64,
    /// Whether there was a seek since the last tick.
    has_jumped: bool,
    has_paused: bool,
    has_amended: bool,
    /// The first tick whose actions those bindings do not give.
    first_rebound: Option<u64>,
}

impl ScriptExport {
    pub(crate) fn new(
        path: PathBuf,
        header: Header,
        left_out: Vec<Key>,
        bindings: Bindings,
        dead_zone: DeadZone,
    ) -> Self {
        Self {
            path,
            header,
            left_out,
            bindings,
            dead_zone,
            track: InputTrack::default(),
            changes: Vec::new(),
            ticks: 0,
            has_jumped: false,
            has_paused: false,
            has_amended: false,
            first_rebound: None,
        }
    }

    /// Whether the next tick of the script would have the actions in `input`.
    fn gives_actions_of(&mut self, input: &Input) -> bool {
        let mut resolved = input.clone();
        self.track.input.clear_edges();
        resolved.carry_actions(&self.track.input);
        self.bindings.resolve(&mut resolved);
        resolved == *input
    }

    /// A comment that gives the flags with which the script plays as the run did.
    fn heading(&self) -> String {
        let Header { app, setup, settings, .. } = &self.header;
        let mut text = format!("# What the ticks of a run of {app:?} saw. It had:\n");
        _ = write!(text, "# --seed {} --ticks {}", setup.seed, self.ticks);
        if let Some(rate) = settings.tick_rate {
            _ = write!(text, " --tick-rate {rate}");
        }
        for (name, value) in &setup.flags {
            _ = write!(text, "\n# --{} {}", name.escape_debug(), value.escape_debug());
        }
        text + "\n"
    }
}

impl Sink for ScriptExport {
    fn before(&mut self, entry: &Entry<'_>, _: &Sim) -> Result<(), Error> {
        match *entry {
            Entry::Tick { step, input, .. } => {
                self.ticks = step.number() + 1;
                if !self.has_jumped && !self.gives_actions_of(input) {
                    self.first_rebound.get_or_insert(step.number());
                }
                self.track.encode(input);
                if mem::take(&mut self.has_jumped) || self.track.snapshot().is_some() {
                    let kept = self.changes.partition_point(|(tick, _)| *tick < step.number());
                    self.changes.truncate(kept);
                    let mut snapshot = Vec::new();
                    input.encode(&mut snapshot);
                    self.changes.push((step.number(), snapshot));
                }
            }
            Entry::Update { timing, .. } => self.has_paused |= timing.settings.paused,
            Entry::Seek(tick) => {
                self.ticks = tick;
                self.has_jumped = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn after(&mut self, entry: &Entry<'_>, sim: &Sim, _: &mut Vec<Effect>) -> Result<(), Error> {
        self.has_amended |= matches!(entry, Entry::Tick { .. }) && sim.amendment.is_some();
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Ending, effects: &mut Vec<Effect>) {
        let mut writer = ScriptWriter::default();
        writer.set_dead_zone(self.dead_zone);
        self.left_out.iter().for_each(|&key| writer.comment_out(key));
        let mut first_inexact = None;
        for (tick, snapshot) in self.changes.iter().take_while(|(tick, _)| *tick < self.ticks) {
            let input = Input::decode(snapshot).expect("it was encoded here");
            if !writer.add(*tick, &input) {
                first_inexact.get_or_insert(tick);
            }
        }
        let has_saves = !self.header.setup.saves.loaded().is_empty();
        let causes = [
            self.first_rebound
                .map(|tick| format!("the default bindings do not give the actions of tick {tick}")),
            has_saves.then(|| "it leaves out the saves that the run loaded".into()),
            first_inexact.map(|tick| format!("it cannot say exactly what tick {tick} saw")),
            self.has_paused
                .then(|| "it leaves out the pauses, and what updates did in them".into()),
            self.has_amended.then(|| "it leaves out what the game kept as it rewound".into()),
            self.header.settings.tick_rate.is_none().then(|| "the ticks' lengths varied".into()),
        ];
        let path = self.path.display();
        let warning = |cause: String| Effect::Warn(format!("{path} may play otherwise: {cause}"));
        effects.extend(causes.into_iter().flatten().map(warning));
        effects.push(Effect::WriteText(self.path.clone(), self.heading() + writer.text()));
    }
}
