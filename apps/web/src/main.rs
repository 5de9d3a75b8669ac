//! Builds evenstep games for the browser, puts them on a static page, and serves it on localhost.

mod bindings;
mod cargo;
mod front;
mod html;
mod listing;
mod server;
mod site;
mod workspace;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use cargo::Cargo;
use front::FrontPage;
use server::FileServer;
use workspace::Workspace;

fn command() -> Command {
    let with_value = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    let path =
        |name, value, help| with_value(name, value, help).value_parser(value_parser!(PathBuf));
    Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .args([
            with_value(
                "package",
                "NAME",
                "A game to build; may be repeated [default: all of them]",
            )
            .short('p')
            .action(ArgAction::Append),
            path("manifest-path", "FILE", "The Cargo.toml of the game or its workspace"),
            with_value(
                "profile",
                "NAME",
                "The cargo profile [default: release, tuned for a small download]",
            ),
            with_value("features", "LIST", "Cargo features to turn on"),
            path("out", "FOLDER", "Where the site goes [default: target/web]"),
            with_value("port", "N", "The port on 127.0.0.1; 0 takes any free one")
                .value_parser(value_parser!(u16))
                .default_value("8080"),
            Arg::new("no-serve").long("no-serve").action(ArgAction::SetTrue).help("Only build"),
        ])
        .after_help(format!(
            "{} names another toolchain's cargo to build with.",
            cargo::CARGO_VARIABLE
        ))
}

fn main() -> ExitCode {
    run(&command().get_matches()).map_or_else(
        |error| {
            writeln!(io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(flags: &ArgMatches) -> Result<()> {
    let text = |name| flags.get_one::<String>(name).map(String::as_str);
    let path = |name| flags.get_one::<PathBuf>(name).cloned();
    let cargo = Cargo::new(path("manifest-path"));
    let workspace = Workspace::parse(&cargo.metadata()?)?;
    let named: Vec<String> = flags.get_many("package").unwrap_or_default().cloned().collect();
    let games = workspace.games(&named)?;
    let front = FrontPage::read(&workspace)?;
    cargo.check_target()?;
    // Bound first, so that a port that is taken is reported before a long build.
    let port = flags.get_one("port").filter(|_| !flags.get_flag("no-serve"));
    let server = port.copied().map(FileServer::bind).transpose()?;

    let build_output = cargo.build(&games, text("profile"), text("features"))?;
    let games: Vec<_> = games.into_iter().filter(|it| build_output.module(it).is_some()).collect();
    ensure!(!games.is_empty(), "cargo built no program; does it need --features?");
    let folder = path("out").unwrap_or_else(|| workspace.target_directory.join("web"));
    bindings::write(&folder, &games, &build_output)?;
    site::write(&folder, workspace.title().unwrap_or(&games[0].name), &games, front.as_ref())?;
    writeln!(io::stdout(), "The site is in {}", folder.display()).ok();

    let Some(server) = server else { return Ok(()) };
    writeln!(io::stdout(), "Serving {} until Ctrl-C", server.url()).ok();
    server.serve(&folder)
}
