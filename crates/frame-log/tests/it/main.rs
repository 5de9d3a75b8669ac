//! Each layout, read through the public API.

mod damage;
mod fraps;
mod lists;
mod mangohud;
mod presentmon;

use evenstep_frame_log::parse;

fn micros(text: &str) -> Vec<u128> {
    parse(text, None).unwrap().lengths.iter().map(|length| length.as_micros()).collect()
}

fn notices(text: &str) -> Vec<String> {
    parse(text, None).unwrap().notices
}

fn refusal(text: &str) -> String {
    parse(text, None).unwrap_err().to_string()
}
