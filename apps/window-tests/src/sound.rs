//! A private PulseAudio server whose only device is a null sink, and what is played on that.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::UNIX_EPOCH;

use crate::process::Process;
use crate::{Desktop, until};

const RATE: f64 = 48_000.0;

/// A sound server that the programs on a desktop find, and a recorder on its sink.
#[derive(Debug)]
pub struct SoundServer {
    server: Process,
    recorder: Child,
    capture: Arc<Mutex<Capture>>,
}

/// What the sink has played.
#[derive(Debug, Clone, Default)]
pub struct Capture {
    /// Left and right.
    pub samples: Vec<[f32; 2]>,
    /// For each block that the recorder gave: the count of samples with it, and the Unix time.
    arrivals: Vec<(usize, f64)>,
}

impl SoundServer {
    /// Starts both, and waits until the recorder is running.
    pub fn start(desktop: &Desktop) -> SoundServer {
        let socket = desktop.path("pulse/native");
        fs::create_dir_all(desktop.path("pulse")).unwrap();
        let command = |program: &str| {
            let mut command = desktop.command(Path::new(program));
            command.env("HOME", desktop.path("pulse")).env_remove("XDG_CONFIG_HOME");
            command
        };
        let server = Process::start(
            command("pulseaudio")
                .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "-L"])
                .arg("module-null-sink sink_name=sink rate=48000 format=float32le norewinds=1")
                .arg("-L")
                .arg(format!(
                    "module-native-protocol-unix socket={} auth-anonymous=1",
                    socket.display()
                )),
        );
        until("the sound server listens", || socket.exists());
        let mut recorder = command("parec")
            .arg(format!("--server=unix:{}", socket.display()))
            .args(["--device=sink.monitor", "--format=float32le", "--rate=48000", "--channels=2"])
            .args(["--latency-msec=5"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("`parec` is installed");

        let capture = Arc::<Mutex<Capture>>::default();
        let (mut pipe, shared) = (recorder.stdout.take().unwrap(), Arc::clone(&capture));
        thread::spawn(move || {
            let mut block = [[[0; 4]; 2]; 16];
            while pipe.read_exact(block.as_flattened_mut().as_flattened_mut()).is_ok() {
                let mut capture = shared.lock().unwrap();
                capture.samples.extend(block.map(|sample| sample.map(f32::from_le_bytes)));
                let arrival = (capture.samples.len(), UNIX_EPOCH.elapsed().unwrap().as_secs_f64());
                capture.arrivals.push(arrival);
            }
        });
        let server = SoundServer { server, recorder, capture };
        server.wait(0.2);
        server
    }

    /// Waits until this many more seconds have been recorded.
    pub fn wait(&self, seconds: f64) {
        let length = || self.capture.lock().unwrap().samples.len();
        let goal = length() + (seconds * RATE) as usize;
        until("the sink has played on", || length() >= goal);
    }

    /// All that has been recorded so far.
    pub fn capture(&self) -> Capture {
        self.capture.lock().unwrap().clone()
    }

    /// Sends the server the signal of this name, such as `KILL`.
    pub fn signal(&mut self, name: &str) {
        self.server.signal(name);
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        _ = self.recorder.kill();
        _ = self.recorder.wait();
        self.server.signal("KILL");
    }
}

impl Capture {
    /// The samples at which the left channel becomes loud.
    pub fn onsets(&self) -> Vec<usize> {
        let is_onset = |&index: &usize| self.is_loud(index) && !self.is_loud(index - 1);
        (1..self.samples.len()).filter(is_onset).collect()
    }

    /// For how many samples in all it is loud.
    pub fn loud_length(&self) -> usize {
        (0..self.samples.len()).filter(|&index| self.is_loud(index)).count()
    }

    fn is_loud(&self, index: usize) -> bool {
        self.samples[index][0] > 0.25
    }

    /// The Unix time at which the recorder had this sample.
    pub fn arrival(&self, sample: usize) -> f64 {
        self.arrivals[self.arrivals.partition_point(|&(count, _)| count <= sample)].1
    }

    /// The length of each silence of the right channel between its first sound and its last, in seconds.
    pub fn silences(&self) -> Vec<f64> {
        let runs: Vec<_> =
            self.samples.split(|sample| sample[1] != 0.0).filter(|run| run.len() > 2).collect();
        let inner = runs.get(1..runs.len().saturating_sub(1)).unwrap_or_default();
        inner.iter().map(|run| run.len() as f64 / RATE).collect()
    }
}
