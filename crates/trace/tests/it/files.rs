//! How a dump reaches its folder.

use std::io::{self, ErrorKind, Write};
use std::{fs, thread};

use evenstep_trace::{Dump, FlightRecorder};

use crate::support::{Rig, file_names};

fn key() -> Dump {
    Dump::new("key").with_urgency()
}

#[test]
fn a_companion_shares_the_name_and_nothing_shows_until_it_is_whole() {
    let rig = Rig::new(|builder| builder);
    let dir = rig.dir.path().to_owned();
    let write = move |out: &mut dyn Write| {
        out.write_all(&[7; 100_000])?;
        assert!(file_names(&dir).iter().all(|name| name.ends_with(".tmp")));
        Ok(())
    };
    let path = rig.write(Dump::new("hitch").with_severity(46).with_file("rec", write)).unwrap();
    assert_eq!(fs::read(path.with_extension("rec")).unwrap(), [7; 100_000]);
    assert_eq!(rig.files(), ["hitch-46.json", "hitch-46.rec"]);
    let name = path.file_name().unwrap().to_str().unwrap();
    let shape = name.replace(|c: char| c.is_ascii_digit(), "#");
    assert_eq!(shape, "flight-########-######-hitch-##.json");
}

#[test]
fn a_failure_is_reported_and_leaves_nothing() {
    let rig = Rig::new(|builder| builder);
    let begun = || key().with_file("a", |out| out.write_all(b"fine"));
    let full = begun().with_file("b", |_| Err(io::Error::from(ErrorKind::StorageFull)));
    assert_eq!(rig.write(full).unwrap_err().kind(), ErrorKind::StorageFull);
    let panics = begun().with_file("b", |_| panic!("in a companion"));
    assert!(rig.write(panics).unwrap_err().to_string().contains("panicked"));
    for extension in ["", "a", "json", "tmp", "JSON", "x/y", "tar.gz"] {
        let error = rig.write(begun().with_file(extension, |_| Ok(()))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{extension}");
    }
    assert_eq!(rig.files(), [""; 0]);
}

#[test]
fn recorders_that_share_a_folder_never_overwrite() {
    let rig = Rig::new(|builder| builder);
    let builder = FlightRecorder::builder(rig.dir.path()).max_dumps(100);
    thread::scope(|scope| {
        for recorder in (0..3).map(|_| builder.clone().build().unwrap()) {
            scope.spawn(move || {
                for _ in 0..10 {
                    assert!(recorder.dump(key().with_file("rec", |_| Ok(()))));
                    recorder.flush();
                }
            });
        }
    });
    assert_eq!(rig.files(), [["key-urgent.json"; 30], ["key-urgent.rec"; 30]].concat());
}

#[test]
fn the_folder_is_created_and_created_again() {
    let rig = Rig::new(|builder| builder);
    fs::remove_dir(rig.dir.path()).unwrap();
    assert!(rig.write(key()).unwrap().is_file());
    let nested = rig.dir.path().join("a/b");
    FlightRecorder::builder(&nested).build().unwrap();
    assert_eq!(file_names(&nested), [""; 0]);
}

#[test]
fn bad_settings_fail_the_build_with_their_cause() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let builder = FlightRecorder::builder(file.path());
    let message = format!("cannot write a dump in {}: it is a file", file.path().display());
    assert_eq!(builder.clone().build().unwrap_err().to_string(), message);
    let error = builder.capacity(usize::MAX).build().unwrap_err();
    assert!(error.to_string().ends_with("the limit is 1 GiB"));
}
