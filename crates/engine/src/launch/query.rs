//! A page's query string, which takes the place of the command line.

use super::flags::{self, Hosts, Value};
use super::{App, Options};
use crate::game::Error;

/// How much of a bad value an error repeats. A script can be long.
const MAX_QUOTED_CHARS: usize = 60;

/// Sites add names of their own to links, so one that is unknown is only given to `warn`.
pub(super) fn parse(
    app: &App,
    pairs: Vec<(String, String)>,
    mut warn: impl FnMut(String),
) -> Result<Options, Error> {
    let mut options = Options::interactive();
    for (name, text) in pairs {
        // The app's own come first: on the desktop it is free to have a `--log` or a `--script`.
        let own = app.flags.iter().find(|flag| flag.name() == name);
        let shared = flags::on(Hosts::Browser).find(|(_, flag)| flag.name == name);
        let outcome = match (own, shared.map(|(_, flag)| flag.value)) {
            (Some(flag), _) => {
                let value = if flag.is_switch() {
                    on_or_off(&text).map(|on| on.to_string())
                } else {
                    flag.check(&text).map(|()| text.clone())
                };
                value.map(|value| _ = options.flags.insert(name.clone(), value))
            }
            (None, Some(Value::Switch(set) | Value::OnOff(set))) => {
                on_or_off(&text).map(|on| set(&mut options, on))
            }
            (None, Some(Value::Text(_, set))) => set(&mut options, &text),
            _ => {
                warn(unknown(app, &name));
                continue;
            }
        };
        let invalid = |rule| Error::setting(format!("invalid {name} `{}`: {rule}", quoted(&text)));
        outcome.map_err(invalid)?;
    }
    Ok(options)
}

fn on_or_off(text: &str) -> Result<bool, String> {
    match text {
        "" | "on" | "true" | "1" => Ok(true),
        "off" | "false" | "0" => Ok(false),
        _ => Err("it must be on or off".to_owned()),
    }
}

fn unknown(app: &App, name: &str) -> String {
    let shared = flags::on(Hosts::Browser).map(|(_, flag)| flag.name);
    let known: Vec<_> = shared.chain(app.flags.iter().map(|flag| flag.name())).collect();
    let (name, known) = (quoted(name), known.join(", "));
    format!("the unknown flag `{name}` is ignored: in a browser, {} takes {known}", app.name)
}

fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{}{}", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}
