//! The command line, read by clap.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::game::Error;
use crate::launch::flags::{self, Hosts, SharedFlag, Value};
use crate::launch::{App, Options};

/// Why the command line gave no options.
pub(super) enum ParseError {
    /// A mistake in it, or a request for help or the version.
    Usage(clap::Error),
    /// A mistake in the app's own flags.
    App(Error),
}

pub(super) fn parse(
    app: &App,
    args: impl Iterator<Item = OsString>,
) -> Result<Options, ParseError> {
    let command = with_own_flags(shared_command(app), app).map_err(ParseError::App)?;
    let matches = command.try_get_matches_from(args).map_err(ParseError::Usage)?;
    Ok(options(app, &matches))
}

fn switch(name: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue)
}

fn valued(name: &'static str, value: &'static str, parser: impl Into<ValueParser>) -> Arg {
    // A negative number reaches its parser, which can then say what is wrong with it.
    Arg::new(name).long(name).value_name(value).value_parser(parser).allow_negative_numbers(true)
}

fn shared_arg(&SharedFlag { name, value, help, .. }: &SharedFlag) -> Arg {
    let arg = match value {
        Value::Switch(_) => switch(name),
        Value::OnOff(_) => {
            let parser = PossibleValuesParser::new(["on", "off"]).map(|word| word == "on");
            valued(name, "on|off", parser).hide_possible_values(true)
        }
        Value::Text(placeholder, set) => {
            // The text is tried here, so that clap reports a bad one in its usual way.
            let check = move |text: &str| set(&mut Options::new(), text).map(|()| text.to_owned());
            valued(name, placeholder, check)
        }
        Value::Path(placeholder, _) => valued(name, placeholder, value_parser!(PathBuf)),
    };
    arg.help(help)
}

fn shared_flags(app: &App) -> impl Iterator<Item = (&'static str, &'static SharedFlag)> {
    flags::on(Hosts::CommandLine).filter(|(_, SharedFlag { name, .. })| {
        !(flags::YIELD_TO_APPS.contains(name) && app.flags.iter().any(|own| own.name() == *name))
    })
}

fn shared_command(app: &App) -> Command {
    let mut command = Command::new(app.name.clone()).about(app.name.clone());
    if !app.version.is_empty() {
        command = command.version(app.version.clone());
    }
    let args =
        shared_flags(app).map(|(heading, flag)| match shared_arg(flag).help_heading(heading) {
            arg if flag.name == "realtime" => arg.requires("headless"),
            arg => arg,
        });
    command.args_override_self(true).args(args).after_help(
        "RUST_LOG=info logs timing once a second, debug adds state changes, and trace every phase.",
    )
}

fn with_own_flags(command: Command, app: &App) -> Result<Command, Error> {
    let mut command = command.next_help_heading(app.name.clone());
    for flag in &app.flags {
        let name = flag.name();
        let is_taken = command.get_arguments().any(|arg| arg.get_long() == Some(name));
        if is_taken || ["help", "version"].contains(&name) {
            return Err(Error::setting(format!("the app's own flag --{name} is already taken")));
        }
        let arg = if flag.is_switch() {
            switch(name)
        } else {
            valued(name, "VALUE", value_parser!(String))
        };
        command = command.arg(arg.help(flag.help()));
    }
    Ok(command)
}

fn options(app: &App, matches: &ArgMatches) -> Options {
    let mut options = Options::interactive();
    for (_, &SharedFlag { name, value, .. }) in shared_flags(app) {
        match value {
            Value::Switch(set) | Value::OnOff(set) => {
                if let Some(&on) = matches.get_one(name) {
                    set(&mut options, on);
                }
            }
            Value::Text(_, set) => {
                if let Some(text) = matches.get_one::<String>(name) {
                    set(&mut options, text).expect("clap has tried this text already");
                }
            }
            Value::Path(_, option) => *option(&mut options) = matches.get_one(name).cloned(),
        }
    }
    for flag in &app.flags {
        let value = if flag.is_switch() {
            matches.get_flag(flag.name()).then(|| true.to_string())
        } else {
            matches.get_one::<String>(flag.name()).cloned()
        };
        options.flags.extend(value.map(|value| (flag.name().to_owned(), value)));
    }
    options
}

#[cfg(test)]
mod tests {
    use evenstep_time::Pacing;

    use super::*;
    use crate::game::Flag;

    #[test]
    fn an_apps_own_flag_wins_over_one_that_was_added_later() {
        let parse = |app: &App, value: &str| {
            parse(app, ["game", "--pacing", value].map(OsString::from).into_iter()).ok().unwrap()
        };
        let app = App::new("Game", 8, 8);
        assert_eq!(parse(&app, "timer").pacing, Some(Pacing::Timer));
        let options = parse(&app.with_flag(Flag::within("pacing", 1_u32, 1..=9, "")), "3");
        assert_eq!((options.pacing, options.flags["pacing"].as_str()), (None, "3"));
    }
}
