//! Prints what a log holds, and its longest frame.
//!
//!     cargo run -p evenstep-frame-log --example longest -- capture.csv [STREAM]

use std::error::Error;
use std::time::Duration;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let text = match args.next() {
        Some(path) => fs::read_to_string(path)?,
        None => "Frame, Time (ms)\n1, 0.000\n2, 16.500\n3, 66.500\n4, 83.000\n".to_owned(),
    };
    let log = evenstep_frame_log::parse(&text, args.next().as_deref());
    let log = log.map_err(|error| error.to_string())?;
    for notice in &log.notices {
        eprintln!("note: {notice}");
    }
    let total: Duration = log.lengths.iter().sum();
    let longest = log.lengths.iter().max().copied().unwrap_or_default();
    println!("A {}: {} frames in {total:?}", log.layout, log.lengths.len());
    println!("The longest took {longest:?}");
    Ok(())
}
