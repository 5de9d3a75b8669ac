//! Things that whoever started the run should know, and that are no error.

use std::fmt::Arguments;
use std::io::{self, Write};

use crate::TARGET;

/// From a command line, notices go to standard error whatever `RUST_LOG` says. Otherwise they are
/// tracing events, since a library does not print.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Notices {
    pub(crate) attended: bool,
}

impl Notices {
    pub(crate) fn give(self, notice: Arguments<'_>) {
        if self.attended {
            print("note", notice);
        } else {
            tracing::info!(target: TARGET, %notice, "notice");
        }
    }

    pub(crate) fn warn(self, notice: Arguments<'_>) {
        if self.attended {
            print("warning", notice);
        } else {
            tracing::warn!(target: TARGET, %notice, "notice");
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn print(label: &str, text: Arguments<'_>) {
    #[cfg(all(feature = "cli", feature = "window", target_family = "wasm"))]
    crate::host::web::console::print(label, text);
    writeln!(io::stderr(), "{label}: {text}").ok();
}
