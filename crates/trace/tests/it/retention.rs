//! Which dumps stay on disk.

use std::fs::{self, File};
use std::time::SystemTime;

use evenstep_trace::Dump;

use crate::support::{Rig, file_names};

/// Leaves files of 1000 bytes as an earlier run would have, oldest first.
fn leave(rig: &Rig, endings: &[&str]) {
    for (second, ending) in endings.iter().enumerate() {
        let path = rig.dir.path().join(format!("flight-20010101-0000{second:02}-{ending}"));
        fs::write(path, [0; 1000]).unwrap();
    }
}

fn dump(rig: &Rig, reason: &str) -> Vec<String> {
    rig.write(Dump::new(reason).with_urgency()).unwrap();
    rig.files().iter().map(|file| file.split(['-', '.']).next().unwrap().to_owned()).collect()
}

#[test]
fn the_mildest_of_the_older_half_goes_first_and_then_the_oldest() {
    let rig = Rig::new(|builder| builder.max_dumps(5));
    leave(&rig, &["a-urgent.json", "b-900.json", "c-50.json", "d-50.json", "e-1.json"]);
    assert_eq!(dump(&rig, "f"), ["a", "b", "d", "e", "f"]);
    assert_eq!(dump(&rig, "g"), ["a", "b", "e", "f", "g"]);
    assert_eq!(dump(&rig, "h"), ["a", "b", "f", "g", "h"]);
    assert_eq!(dump(&rig, "i"), ["a", "f", "g", "h", "i"]);
    assert_eq!(dump(&rig, "j"), ["f", "g", "h", "i", "j"]);
}

#[test]
fn a_dumps_files_are_counted_and_deleted_together() {
    let rig = Rig::new(|builder| builder.max_bytes(2500));
    leave(&rig, &["a.json", "b.json"]);
    fs::write(rig.dir.path().join("flight-20010101-000000-a.rec"), [0; 1000]).unwrap();
    rig.write(Dump::new("c").with_file("rec", |_| Ok(()))).unwrap();
    assert_eq!(rig.files(), ["b.json", "c.json", "c.rec"]);
}

#[test]
fn the_dump_just_written_stays_whatever_the_bounds_and_the_clock() {
    let rig = Rig::new(|builder| builder.max_dumps(0).max_bytes(0));
    fs::write(rig.dir.path().join("flight-99990101-000000-future-urgent.json"), "").unwrap();
    assert_eq!(dump(&rig, "now"), ["now"]);
}

#[test]
fn other_files_are_never_deleted() {
    let rig = Rig::new(|builder| builder.max_dumps(1));
    let others = [
        "notes.txt",
        "flight-plan.json",
        "flight-20010101-000000-hitch-46.html",
        "flight-2001-01-01.json",
        "flight-20010101-000000-hitch-46",
        "flight-20010101-000000-hitch-46.json.bak",
        "flight-20010101-000000-hitch-46-keep.json",
        "flight-20010101-000000-hitch-46 (1).json",
        "flight-20010101-000000-Hitch.json",
    ];
    others.iter().for_each(|name| fs::write(rig.dir.path().join(name), "").unwrap());
    let path = rig.write(Dump::new("key")).unwrap();
    fs::remove_file(path).unwrap();
    assert_eq!(file_names(rig.dir.path()).len(), others.len());
}

#[test]
fn temporary_files_are_deleted_only_once_abandoned() {
    let rig = Rig::new(|builder| builder.max_dumps(1));
    leave(&rig, &["busy.json.tmp"]);
    let killed = File::create(rig.dir.path().join("flight-20010101-000000-killed.rec.tmp"));
    killed.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(dump(&rig, "key"), ["busy", "key"]);
}

#[test]
fn large_files_are_deleted_and_a_hard_link_keeps_its_contents() {
    let rig = Rig::new(|builder| builder.max_dumps(1));
    let large = || {
        Dump::new("large").with_urgency().with_file("rec", |out| out.write_all(&vec![7; 3 << 20]))
    };
    let kept = rig.dir.path().join("kept.rec");
    fs::hard_link(rig.write(large()).unwrap().with_extension("rec"), &kept).unwrap();
    rig.write(large()).unwrap();
    assert_eq!(dump(&rig, "key"), ["kept", "key"]);
    assert_eq!(fs::metadata(kept).unwrap().len(), 3 << 20);
}
