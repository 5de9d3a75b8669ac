use std::io::ErrorKind;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::NamedTempFile;

use crate::eventually;

/// How long a process gets to clean up after itself, such as Xvfb its socket, before it is killed.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);

/// A child process that ends with its owner, and whose log is shown if a test fails.
#[derive(Debug)]
pub(crate) struct Process {
    name: String,
    child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> Process {
        let name = command.get_program().display().to_string();
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        command.stdout(stdout.reopen().unwrap()).stderr(stderr.reopen().unwrap());
        // Tests that a shell runs in the background ignore Ctrl-C, and would pass that on.
        // SAFETY: `signal` may be called between `fork` and `exec`, and no handler is given.
        #[cfg(unix)]
        #[allow(unsafe_code, reason = "calls into libc")]
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(command, || {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            });
        }
        let child =
            command.stdin(Stdio::null()).spawn().unwrap_or_else(|error| match error.kind() {
                ErrorKind::NotFound => panic!("`{name}` is not installed: see docs/platforms.md"),
                _ => panic!("cannot start `{name}`: {error}"),
            });
        Process { name, child, stdout, stderr }
    }

    pub(crate) fn stdout(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.stdout).unwrap()).into_owned()
    }

    pub(crate) fn stderr(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.stderr).unwrap()).into_owned()
    }

    pub(crate) fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Sends the signal of this name, such as `TERM`.
    pub(crate) fn signal(&mut self, name: &str) {
        if !self.has_ended() {
            let kill = format!("kill -s {name} {}", self.child.id());
            Command::new("sh").args(["-c", &kill]).status().unwrap();
        }
    }

    #[track_caller]
    pub(crate) fn wait(&mut self) -> ExitStatus {
        eventually(&format!("{} ends", self.name), || self.child.try_wait().unwrap())
    }

    /// The time that its living threads have spent on a core.
    pub(crate) fn cpu_time(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let stats = threads.flat_map(|thread| fs::read_to_string(thread?.path().join("schedstat")));
        let nanos = stats.map(|stat| stat.split(' ').next().unwrap().parse::<u64>().unwrap());
        Duration::from_nanos(nanos.sum())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal("TERM");
        let start = Instant::now();
        while !self.has_ended() && start.elapsed() < SHUTDOWN_TIMEOUT {
            thread::sleep(Duration::from_millis(5));
        }
        _ = self.child.kill();
        _ = self.child.wait();
        if thread::panicking() {
            let log = self.stdout() + &self.stderr();
            let lines: Vec<_> = log.lines().collect();
            eprintln!("--- {}\n{}", self.name, lines[lines.len().saturating_sub(25)..].join("\n"));
        }
    }
}
