//! Running the binary, and reading its page.

use std::fs;
use std::process::Command;

pub(crate) struct Outcome {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    /// `page.html`, or nothing if there is none.
    pub(crate) html: String,
}

/// Runs it in a new folder with these files.
pub(crate) fn run(files: &[(&str, impl AsRef<[u8]>)], args: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_evenstep-report"));
    let output = command.current_dir(&folder).args(args.split(' ')).output().unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
        html: fs::read_to_string(folder.path().join("page.html")).unwrap_or_default(),
    }
}

/// The page of one file, whose name says nothing of its kind.
pub(crate) fn page(content: impl AsRef<[u8]>) -> Outcome {
    let outcome = run(&[("input", content)], "input --out page.html");
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome
}

impl Outcome {
    /// The page's words with single spaces between them, tooltips included.
    pub(crate) fn text(&self) -> String {
        let body = self.html.split_once("<body>").unwrap().1;
        let words =
            body.split('<').flat_map(|tag| tag.rsplit('>').next()).flat_map(str::split_whitespace);
        Vec::from_iter(words).join(" ").replace(" ,", ",").replace(" :", ":").replace(" .", ".")
    }

    #[track_caller]
    pub(crate) fn shows(&self, expected: &str) -> &Self {
        let text = self.text();
        assert!(text.contains(expected), "no {expected:?} in: {text}");
        self
    }

    #[track_caller]
    pub(crate) fn refuses(&self, expected: &str) {
        assert_eq!(self.status, 2, "{expected}: {}", self.stderr);
        assert!(self.stderr.contains(expected), "no {expected:?} in: {}", self.stderr);
    }
}
