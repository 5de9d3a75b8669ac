//! Other tools' logs.

use crate::support::{page, run};

/// The points of each filled shape in the chart with this description.
fn areas(html: &str, chart: &str) -> Vec<Vec<(i32, i32)>> {
    let chart = html.split_once(chart).unwrap().1.split_once("</svg>").unwrap().0;
    let points = |polygon: &str| {
        let list = polygon.split_once("points=\"").unwrap().1.split_once('"').unwrap().0;
        let pairs = list.split_whitespace().map(|pair| pair.split_once(',').unwrap());
        pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
    };
    chart.split("<polygon").skip(1).map(points).collect()
}

#[test]
fn one_long_frame_in_an_hour_shows_in_every_chart_of_a_small_page() {
    let page = page(format!("{0}30\n{0}", "7\n".repeat(259_200)));
    page.shows("518,401 frames").shows("1 hitch. It took 30.0 ms, at 30 min 14.4 s");
    assert!(page.html.len() < 300_000, "{} bytes", page.html.len());

    // Pixels count down from the top, and 30 ms is near it.
    let band = &areas(&page.html, "Frame times over the run")[0];
    let peak = Vec::from_iter(band.iter().filter(|&&(_, y)| y < 40));
    assert!(peak.len() == 2 && peak[1].0 > peak[0].0, "{band:?}");

    let bars = &areas(&page.html, "Histogram of frame times")[0];
    let foot = bars.iter().map(|&(_, y)| y).max().unwrap();
    assert!(bars.iter().any(|&(x, y)| x > 400 && y <= foot - 8), "{bars:?}");
    page.shows("1 frame of 29.7 to 30.1 ms");
}

#[test]
fn a_hitch_is_over_twice_the_local_median_and_2_ms_over() {
    let among = |usual: &str, one: &str| {
        let usual = format!("{usual}\n").repeat(40);
        page(format!("{usual}{one}\n{usual}"))
    };
    among("10", "20.1").shows("1 hitch.").shows("20.1 ms frame 40").shows("A log tells no cause");
    among("10", "20").shows("No hitches.");
    among("1", "2.9").shows("No hitches.");
    among("1", "3").shows("1 hitch.");
    page("7\n".repeat(100) + &"33\n".repeat(100)).shows("No hitches.");
}

#[test]
fn all_hitches_are_counted_and_the_worst_are_listed() {
    let text = String::from_iter((0..150).map(|n| format!("{}{}\n", "5\n".repeat(9), 20 + n)));
    page(text).shows("150 hitches. The worst took 169.0 ms").shows("The worst 100 of 150.");
}

#[test]
fn percentiles_are_exact() {
    let page = page(String::from_iter((1..=1000).map(|n| format!("{}\n", f64::from(n) / 10.0))));
    page.shows("Median frame 50.0 ms p99 99.0 ms p99.9 99.9 ms Longest frame 100.0 ms");
}

#[test]
fn one_frame_of_no_length_makes_a_page() {
    assert!(!page("0\n").shows("1 frame in 0 s").html.contains("NaN"));
}

#[test]
fn a_stream_is_chosen_by_its_flag() {
    let files = [("a.csv", "Application,FrameTime\ngame.exe,8\ngame.exe,8\nchat.exe,500\n")];
    run(&files, "a.csv --out page.html").shows("A PresentMon capture of game.exe: 2 frames");
    run(&files, "a.csv --stream CHAT --out page.html").shows("of chat.exe: 1 frame");
    run(&files, "a.csv --stream x --out page.html").refuses("a.csv: it has no stream \"x\"");
}
