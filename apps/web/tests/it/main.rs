//! The demos and a probe, built by this tool and played in headless Chromium:
//! `cargo test -p evenstep-web -- --ignored`.
#![cfg(unix)]

mod browser;
mod devtools;
mod flags;
mod host;
mod platformer;
mod recordings;
mod screenshot;
mod shooter;
mod site;
mod tool;
