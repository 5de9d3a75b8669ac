use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::process::Process;
use crate::{Desktop, Manager, Program};

/// A prefix is too large to make for each test, and serves one display at a time.
static PREFIX_IN_USE: Mutex<()> = Mutex::new(());

/// A private desktop that runs the demos' Windows builds. Their windows open in its top left corner.
#[derive(Debug)]
pub struct Wine {
    /// The X server that shows it.
    pub desktop: Desktop,
    _turn: MutexGuard<'static, ()>,
}

impl Wine {
    /// Starts wine, once any other test has done with it.
    pub fn start() -> Wine {
        let _turn = PREFIX_IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        let wine = Wine { desktop: Desktop::start(Manager::None), _turn };
        // Any that are still there belong to another display.
        wine.end_processes();
        wine
    }

    /// The demo of this name, or the probe.
    pub fn program(&self, name: &str) -> Program {
        let mut command = self.command("wine");
        command.arg(folder().join(name).with_extension("exe"));
        // wine finds its server through this variable, so it must be the same for all.
        Program::new(command).env("TMPDIR", env::temp_dir())
    }

    /// Closes the console of the program whose window has this title.
    pub fn close_console(&self, title: &str) {
        let mut command = self.command("wine");
        command.arg(folder().join("close_console.exe")).arg(title);
        assert!(Process::start(&mut command).wait().success());
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.desktop.command(program.as_ref());
        command.env("WINEPREFIX", folder().join("prefix"));
        command
    }

    /// Ends every process of our prefix, and waits for its server.
    fn end_processes(&self) {
        for flag in ["--kill", "--wait"] {
            _ = self.command("wineserver").arg(flag).output();
        }
    }
}

/// Where `.ci/run wine` has put the programs and the prefix. It sets wine's other variables too.
fn folder() -> PathBuf {
    env::var_os("EVENSTEP_WINE").expect("these tests are run by `.ci/run wine`").into()
}

impl Drop for Wine {
    fn drop(&mut self) {
        self.end_processes();
    }
}
