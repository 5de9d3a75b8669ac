//! The demos and a probe, built by this tool and played in headless Chromium:
//! `cargo test -p evenstep-web -- --ignored`.
#![cfg(unix)]

mod browser;
mod caves;
mod demos;
mod devtools;
mod download;
#[cfg(feature = "firefox")]
mod firefox;
mod flags;
mod focus;
mod front;
mod host;
#[cfg(feature = "firefox")]
mod marionette;
mod phone;
mod platformer;
mod recordings;
mod screenshot;
mod shooter;
mod site;
mod size;
mod tool;
