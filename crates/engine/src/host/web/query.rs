//! The query string, which stands in for the command line.

use std::fmt::Display;

use evenstep_input::Script;
use tracing::level_filters::LevelFilter;

use crate::api::flag_text::{count, frame_cap, seconds};
use crate::{App, Error, Options};

type Setter = fn(&mut Flags, &str) -> Result<(), String>;

/// The flags that every app has in a browser.
const SHARED: [(&str, Setter); 12] = [
    ("headless", |it, text| switch(text).map(|on| it.options.headless = on)),
    ("fps", |it, text| set(&mut it.options.fps, frame_cap(text))),
    ("tick-rate", |it, text| set(&mut it.options.tick_rate, text.parse())),
    ("max-steps", |it, text| set(&mut it.options.max_steps, count(text))),
    ("speed", |it, text| set(&mut it.options.speed, text.parse())),
    ("smoothing", |it, text| set(&mut it.options.smoothing, switch(text))),
    ("seconds", |it, text| set(&mut it.options.limits.elapsed, seconds(text))),
    ("frames", |it, text| set(&mut it.options.limits.frames, count(text))),
    ("ticks", |it, text| set(&mut it.options.limits.ticks, count(text))),
    ("seed", |it, text| set(&mut it.options.seed, count(text))),
    ("script", |it, text| set(&mut it.options.script, Script::parse(text.as_bytes()))),
    ("log", |it, text| level(text).map(|level| it.log = level)),
];

/// How much of a bad value an error repeats. A script can be long.
const MAX_QUOTED_CHARS: usize = 60;

pub(super) struct Flags {
    pub(super) options: Options,
    pub(super) log: LevelFilter,
}

pub(super) fn parse(app: &App, pairs: Vec<(String, String)>) -> Result<Flags, Error> {
    let mut flags = Flags { options: Options::new(), log: LevelFilter::WARN };
    flags.options.attended = true;
    for (name, text) in pairs {
        // The app's own come first: on the desktop it is free to have a `--log` or a `--script`.
        let own = app.flags.iter().find(|flag| flag.name() == name);
        let outcome = match (own, SHARED.iter().find(|(shared, _)| *shared == name)) {
            (Some(flag), _) => {
                let value = if flag.is_switch() {
                    switch(&text).map(|on| on.to_string())
                } else {
                    flag.check(&text).map(|()| text.clone())
                };
                value.map(|value| _ = flags.options.flags.insert(name.clone(), value))
            }
            (None, Some((_, set))) => set(&mut flags, &text),
            (None, None) if is_link_tag(&name) => Ok(()),
            (None, None) => return Err(unknown(app, &name)),
        };
        let refuse = |rule| Error::setting(format!("invalid {name} `{}`: {rule}", quoted(&text)));
        outcome.map_err(refuse)?;
    }
    Ok(flags)
}

fn set<T>(option: &mut Option<T>, value: Result<T, impl Display>) -> Result<(), String> {
    *option = Some(value.map_err(|rule| rule.to_string())?);
    Ok(())
}

fn switch(text: &str) -> Result<bool, String> {
    match text {
        "" | "on" | "true" | "1" => Ok(true),
        "off" | "false" | "0" => Ok(false),
        _ => Err("it must be on or off".to_owned()),
    }
}

fn level(text: &str) -> Result<LevelFilter, String> {
    let level = text.parse().ok().filter(|_| !text.is_empty());
    level.ok_or_else(|| "it must be off, error, warn, info, debug or trace".to_owned())
}

/// Whether this is what sites add to the links that people share, or hosts to defeat a cache.
fn is_link_tag(name: &str) -> bool {
    name.starts_with("utm_") || name.ends_with("clid") || ["ref", "v"].contains(&name)
}

fn unknown(app: &App, name: &str) -> Error {
    let own = app.flags.iter().map(|flag| flag.name());
    let known: Vec<_> = SHARED.iter().map(|(name, _)| *name).chain(own).collect();
    let (name, known) = (quoted(name), known.join(", "));
    Error::setting(format!("unknown flag `{name}`: in a browser, {} takes {known}", app.name))
}

fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{}{}", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}
