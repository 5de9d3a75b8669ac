//! The shared command line, through a real process.

mod flags;
#[cfg(target_os = "linux")]
mod flight;
mod logs;
#[cfg(unix)]
mod saves;
#[cfg(unix)]
mod signals;
mod test_dir;
