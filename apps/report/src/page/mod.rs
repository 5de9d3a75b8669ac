//! The page: one HTML file with no script, which loads nothing. maud escapes every value in it.

mod chart;
mod color;
mod overview;
mod section;
mod slow_frames;
mod spans;
mod summary;
mod work;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::run::Run;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(crate) fn render(runs: &[Run]) -> Result<String> {
    let names = Vec::from_iter(runs.iter().map(|run| &*run.name));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Frame times: " (names.join(", ")) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                @if runs.len() > 1 { (overview::render(runs)?) }
                @for (index, run) in runs.iter().enumerate() { (section::render(run, index)?) }
                footer { "Made by evenstep-report " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    Ok(page.into_string())
}

/// A heading, with a line on how to read what follows.
fn heading(title: &str, hint: &str) -> Markup {
    html! { h2 { (title) " " small { (hint) } } }
}

fn run_id(run: usize) -> String {
    format!("run-{}", run + 1)
}

fn hitch_id(run: usize, rank: usize) -> String {
    format!("{}-hitch-{}", run_id(run), rank + 1)
}
