mod toolchain;

use std::path::Path;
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
        // The first start makes the prefix, which can take longer than any wait of ours.
        let settings = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/wine/desktop.reg");
        let imported = wine.command("wine").args(["reg", "import"]).arg(settings).output();
        assert!(imported.expect("wine is installed").status.success());
        wine.end_processes();
        wine
    }

    /// The demo of this name.
    pub fn program(&self, name: &str) -> Program {
        let mut command = self.command("wine");
        command.arg(toolchain::demo(name));
        // wine finds its server through this variable, so it must be the same for all.
        Program::new(command).env("TMPDIR", toolchain::folder())
    }

    /// Closes the console of the program whose window has this title.
    pub fn close_console(&self, title: &str) {
        let mut command = self.command("wine");
        command.arg(toolchain::folder().join("close_console.exe")).arg(title);
        assert!(Process::start(&mut command).wait().success());
    }

    fn command(&self, program: &str) -> Command {
        let (mut command, folder) = (self.desktop.command(program.as_ref()), toolchain::folder());
        command.env("WINEPREFIX", folder.join("prefix")).env("WINEPATH", folder);
        command.env("TMPDIR", folder).env("WINEDEBUG", "-all");
        // No offer to download .NET or a browser, and no entries in the user's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    /// Ends every process of our prefix, and waits for its server.
    fn end_processes(&self) {
        for flag in ["--kill", "--wait"] {
            _ = self.command("wineserver").arg(flag).output();
        }
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        self.end_processes();
    }
}
