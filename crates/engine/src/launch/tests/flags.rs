//! The table of flags, as a browser reads it.

use std::time::Duration;

use crate::game::Flag;
use crate::launch::flags::{self, Hosts, Value};
use crate::launch::{App, Options, query};

fn parse(query: &str) -> Result<Options, String> {
    parse_with(query, |warning| panic!("{warning}"))
}

fn parse_with(query: &str, warn: impl FnMut(String)) -> Result<Options, String> {
    let app = App::new("Game", 8, 8)
        .with_flag(Flag::within("count", 5_u32, 0..=9, ""))
        .with_flag(Flag::switch("log", ""));
    let pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    let pairs = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    query::parse(&app, pairs, warn).map_err(|error| error.to_string())
}

#[test]
fn every_released_flag_still_exists() {
    let both = "headless fps tick-rate max-steps speed smoothing seconds frames ticks seed";
    let command_line = "realtime frame-times input replay screenshot report record checksum-every trace export threads";
    for (host, own) in [(Hosts::CommandLine, command_line), (Hosts::Browser, "script log")] {
        for name in both.split(' ').chain(own.split(' ')) {
            assert!(flags::on(host).any(|(_, flag)| flag.name == name), "{name}");
        }
    }
}

#[test]
fn each_path_goes_into_an_option_of_its_own_and_none_is_for_a_browser() {
    let mut options = Options::new();
    for (_, flag) in flags::on(Hosts::CommandLine) {
        if let Value::Path(_, option) = flag.value {
            assert_eq!(option(&mut options).replace(flag.name.into()), None, "{}", flag.name);
            assert!(flag.hosts == Hosts::CommandLine, "{}", flag.name);
        }
    }
}

#[test]
fn a_query_sets_the_options_and_the_apps_own_flags_come_first() {
    let options = parse("headless&fps=0&smoothing=off&seconds=1.5&count=7&log").unwrap();
    assert_eq!((options.headless, options.fps, options.smoothing), (true, Some(None), Some(false)));
    assert_eq!(options.limits.elapsed, Some(Duration::from_millis(1500)));
    assert_eq!(Vec::from_iter(options.flags.values()), ["7", "true"]);
    assert_eq!(options.log_level, None);
}

#[test]
fn a_bad_query_names_the_flag_and_the_rule() {
    for (query, expected) in [
        ("seed=-1", "invalid seed `-1`: it must be a whole number"),
        ("smoothing=maybe", "invalid smoothing `maybe`: it must be on or off"),
        ("pacing=vsync", "invalid pacing `vsync`: it must be display or timer"),
        ("speed=fast", "invalid speed `fast`: it must be "),
        ("count=10", "invalid count `10`: it must be from 0 to 9"),
        ("script=0t dwon A", "invalid script `0t dwon A`: line 1"),
    ] {
        let error = parse(query).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn an_unknown_name_is_a_warning_and_the_rest_still_count() {
    let mut warnings = Vec::new();
    let options = parse_with("igsh=x&seed=3&record=run", |it| warnings.push(it)).unwrap();
    assert_eq!((options.seed, warnings.len()), (Some(3), 2));
    let expected = "the unknown flag `record` is ignored: in a browser, Game takes headless, fps";
    assert!(warnings[1].starts_with(expected), "{warnings:?}");
}
