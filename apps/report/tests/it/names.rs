//! Text from a file stays text.

use serde_json::json;

use crate::samples::{array, spread, summary, timeline};
use crate::support::run;

const NAME: &str = "</script><img src=x onerror=f('\")>\x1b[2J";
const ESCAPED: &str = "&lt;/script&gt;&lt;img src=x onerror=f('&quot;)&gt;\\u{1b}[2J";

fn report() -> String {
    let mut report = summary(600, spread(1.0, 2.0));
    report["work_ms"][NAME] = spread(1.0, 2.0);
    report["hitches"] =
        json!([{"frame": 1, "ms": 50, "cause": NAME, "at_s": 1, "phases_ms": {NAME: 50}}]);
    report["game"] = json!({NAME: NAME});
    report["checksum"] = NAME.into();
    report.to_string()
}

#[test]
fn names_are_escaped_in_the_page_which_loads_nothing() {
    let mut entries = timeline(5, Some(2));
    for name in ["process_name", "thread_name"] {
        entries.push(json!({"ph": "M", "name": name, "pid": 1, "tid": 1, "args": {"name": NAME}}));
    }
    let quoted = json!(NAME).to_string();
    let timeline =
        array(&entries).replace("\"find_paths\"", &quoted).replace("\"enemies\"", &quoted);
    let capture = format!("Application,FrameTime\n{NAME},8\n{NAME},8\nother,8\n");
    let outcome =
        run(&[("a", report()), ("b", timeline), ("c&d", capture)], "a b c&d --out page.html");
    outcome
        .shows(&format!("its cause is {ESCAPED}."))
        .shows(&format!("A timeline of {ESCAPED}:"))
        .shows(&format!("40.5 ms in {ESCAPED}."))
        .shows("c&amp;d A PresentMon capture of &lt;/script&gt;");
    for markup in ["<img", "<script", "</script", "<link", "url(", "\x1b", "f('\""] {
        assert!(!outcome.html.contains(markup), "{markup}");
    }
    assert!(outcome.html.split("href=\"").skip(1).all(|link| link.starts_with('#')));
    assert!(outcome.stderr.contains("</script>") && !outcome.stderr.contains('\x1b'));
}

#[test]
fn names_cannot_steer_the_terminal() {
    let outcome = run(&[("a", report())], "compare a a");
    assert!(outcome.stdout.contains("\\u{1b}[2J p50") && !outcome.stdout.contains('\x1b'));
}
