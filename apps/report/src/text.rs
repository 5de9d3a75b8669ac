//! Numbers and names as people read them.

/// How much of a name or a field from a file is shown.
const MAX_CHARS: usize = 160;

/// The text with whatever would steer a terminal, or turn the text around it, spelled out.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The start of a name from a file, [`printable`].
pub(crate) fn label(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// A number to about three digits.
pub(crate) fn figure(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        ..0.001 => format!("{value:.4}"),
        ..0.9995 => format!("{value:.3}"),
        ..9.995 => format!("{value:.2}"),
        ..999.95 => format!("{value:.1}"),
        _ => count(value.round() as u64),
    }
}

pub(crate) fn ms(value: f64) -> String {
    figure(value) + " ms"
}

/// A whole number with commas between its thousands.
pub(crate) fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// A count and its noun, as in "1 frame" and "2 frames".
pub(crate) fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", count(number), if number == 1 { one } else { many })
}

/// A time into a run, as in "2.35 s" and "41 min 07.2 s".
pub(crate) fn run_time(seconds: f64) -> String {
    if seconds < 60.0 {
        return figure(seconds) + " s";
    }
    let tenths = (seconds * 10.0).round() as u64;
    format!("{} min {:02}.{} s", tenths / 600, tenths % 600 / 10, tenths % 10)
}

/// The change from one figure to another, as in "+12%", unless the first is zero.
pub(crate) fn change(old: f64, new: f64) -> Option<String> {
    // Adding zero turns -0 into 0.
    (old > 0.0).then(|| format!("{:+}%", ((new / old - 1.0) * 100.0).round() + 0.0))
}
