//! Things that whoever started the run should know, and that are not errors.

use std::fmt::Arguments;
use std::io::{self, Write};

use crate::TARGET;

/// From a command line, notices go to standard error whatever `RUST_LOG` says. Otherwise they are
/// tracing events, since a library does not print.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Notices {
    pub(crate) is_interactive: bool,
}

impl Notices {
    pub(crate) fn note(self, notice: Arguments<'_>) {
        if self.is_interactive {
            print("note", notice);
        } else {
            tracing::info!(target: TARGET, %notice, "notice");
        }
    }

    pub(crate) fn warn(self, notice: Arguments<'_>) {
        if self.is_interactive {
            print("warning", notice);
        } else {
            tracing::warn!(target: TARGET, %notice, "notice");
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(crate) fn print(label: &str, text: Arguments<'_>) {
    #[cfg(browser)]
    super::web::console::print(label, text);
    writeln!(io::stderr(), "{label}: {text}").ok();
}
