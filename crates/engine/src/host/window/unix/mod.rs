//! Choosing between Wayland and X11. winit allows one try at an event loop, panics if some
//! libraries are missing, and does not name the others. So everything is checked here first.

mod fullscreen;
mod randr;
mod server;
mod xlib;

use std::env;
use std::mem::ManuallyDrop;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;

use libloading::Library;
use winit::event_loop::EventLoopBuilder;
use winit::platform::wayland::{EventLoopBuilderExtWayland, WindowAttributesExtWayland};
use winit::platform::x11::EventLoopBuilderExtX11;
use winit::window::WindowAttributes;

use crate::game::{Error, ErrorKind};

pub(super) use server::Server;

/// A shared library that winit loads at run time, and the packages that hold it.
struct SystemLibrary {
    file: &'static str,
    debian: &'static str,
    fedora: &'static str,
}

const fn library(file: &'static str, debian: &'static str, fedora: &'static str) -> SystemLibrary {
    SystemLibrary { file, debian, fedora }
}

const XKBCOMMON: SystemLibrary = library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon");
const WAYLAND_LIBRARIES: [SystemLibrary; 2] =
    [library("libwayland-client.so.0", "libwayland-client0", "libwayland-client"), XKBCOMMON];
const X11_LIBRARIES: [SystemLibrary; 7] = [
    library(xlib::XLIB, "libx11-6", "libX11"),
    library(xlib::XLIB_XCB, "libx11-xcb1", "libX11-xcb"),
    library("libxcb.so.1", "libxcb1", "libxcb"),
    library("libXcursor.so.1", "libxcursor1", "libXcursor"),
    library("libXi.so.6", "libxi6", "libXi"),
    library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    XKBCOMMON,
];

/// Points `builder` at Wayland if that works, and else at X11.
pub(super) fn prepare(builder: &mut EventLoopBuilder<()>) -> Result<(), Error> {
    EventLoopBuilderExtX11::with_any_thread(builder, true);
    let Err(wayland) = wayland_socket().and_then(|()| libraries(&WAYLAND_LIBRARIES)) else {
        builder.with_wayland();
        return Ok(());
    };
    let Err(x11) = x11_display() else {
        tracing::debug!(target: crate::TARGET, wayland = %wayland, "using X11");
        builder.with_x11();
        return Ok(());
    };
    // Report a missing library first, since that display is nearer to working.
    Err(match (wayland.kind(), x11.kind()) {
        (ErrorKind::Window, _) => wayland,
        (_, ErrorKind::Window) => x11,
        _ => no_display(format!("there is no display: {wayland}, and {x11}")),
    })
}

/// Names the window after the program, by which a desktop finds its icon and groups its windows.
pub(super) fn identify(attributes: WindowAttributes) -> WindowAttributes {
    let program = env::args_os().next().map(PathBuf::from).unwrap_or_default();
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    attributes.with_name(&*name, &*name)
}

fn no_display(cause: String) -> Error {
    Error::new(ErrorKind::NoDisplay, cause)
}

fn variable(name: &str) -> Result<PathBuf, Error> {
    let value = env::var_os(name).filter(|value| !value.is_empty());
    value.map(PathBuf::from).ok_or_else(|| no_display(format!("{name} is not set")))
}

/// The variable outlives its compositor in tmux sessions and containers, so try the socket.
fn wayland_socket() -> Result<(), Error> {
    if variable("WAYLAND_SOCKET").is_ok() {
        return Ok(());
    }
    let mut socket = variable("WAYLAND_DISPLAY")?;
    if socket.is_relative() {
        socket = variable("XDG_RUNTIME_DIR")?.join(socket);
    }
    UnixStream::connect(&socket).map(drop).map_err(|error| {
        no_display(format!("the Wayland socket {} does not answer ({error})", socket.display()))
    })
}

/// Whether the server answers is left to winit: X11 is the last choice, so a failed try costs nothing.
fn x11_display() -> Result<(), Error> {
    variable("DISPLAY")?;
    libraries(&X11_LIBRARIES)
}

fn libraries(all: &[SystemLibrary]) -> Result<(), Error> {
    let missing: Vec<_> = all.iter().filter(|library| load(library.file).is_none()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let list = |part: fn(&SystemLibrary) -> &str| {
        missing.iter().map(|library| part(library)).collect::<Vec<_>>().join(" ")
    };
    let (files, debian, fedora) = (list(|l| l.file), list(|l| l.debian), list(|l| l.fedora));
    let message = format!(
        "cannot open a window without {files}: run `apt install {debian}` on Debian or Ubuntu, \
         or `dnf install {fedora}` on Fedora"
    );
    Err(Error::new(ErrorKind::Window, message))
}

/// Tries the names that winit tries: some of the BSDs have other version numbers.
#[allow(unsafe_code, reason = "loading a system library")]
fn load(file: &str) -> Option<ManuallyDrop<Library>> {
    let unversioned = file.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    // SAFETY: loading runs a library's initialisers, and winit is about to load these same ones.
    // They are never unloaded, so no finaliser runs.
    unsafe { Library::new(file).or_else(|_| Library::new(unversioned)) }.ok().map(ManuallyDrop::new)
}
