//! The two ways in which rows are printed.

use crate::harness::Row;

/// The contender that ratios are taken against.
const OURS: &str = "evenstep";

pub(crate) fn json_lines(rows: &[Row]) -> String {
    let line = |row| serde_json::to_string(row).expect("a row holds only text and a number") + "\n";
    rows.iter().map(line).collect()
}

/// A table in which each figure is also given as a multiple of ours for that scene and metric.
pub(crate) fn with_ratios(rows: &[Row]) -> String {
    let line = |cells: [&str; 5]| {
        let [scene, metric, contender, value, ratio] = cells;
        format!("{scene:<18} {metric:<16} {contender:<16} {value:>12} {ratio:>11}\n")
    };
    let group_order = |row: &Row| {
        let scene = rows.iter().position(|other| other.scene == row.scene);
        (scene, rows.iter().position(|other| comparable(row, other)))
    };
    let mut grouped: Vec<_> = rows.iter().collect();
    grouped.sort_by_key(|row| group_order(row));

    let mut text = line(["scene", "metric", "contender", "value", "x evenstep"]);
    for row in grouped {
        let ours = rows.iter().find(|other| other.contender == OURS && comparable(row, other));
        let ratio = ours
            .map(|ours| row.value / ours.value)
            .filter(|ratio| ratio.is_finite() && row.contender != OURS)
            .map_or_else(String::new, |ratio| format!("{ratio:.2}"));
        text += &line([&row.scene, &row.metric, &row.contender, &format_value(row.value), &ratio]);
    }
    text
}

fn comparable(a: &Row, b: &Row) -> bool {
    a.scene == b.scene && a.metric == b.metric
}

fn format_value(value: f64) -> String {
    if value != 0.0 && value.abs() < 0.001 { format!("{value:.2e}") } else { format!("{value:.4}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(contender: &str, value: f64) -> Row {
        Row { scene: "circles".into(), contender: contender.into(), metric: "ms".into(), value }
    }

    #[test]
    fn a_peer_is_shown_as_a_multiple_of_ours() {
        let table = with_ratios(&[row("evenstep", 2.0), row("tiny-skia", 54.0)]);
        assert!(table.lines().last().unwrap().ends_with("27.00"), "{table}");
    }

    #[test]
    fn json_has_one_row_a_line() {
        assert_eq!(
            json_lines(&[row("tiny-skia", 54.0)]),
            "{\"scene\":\"circles\",\"contender\":\"tiny-skia\",\"metric\":\"ms\",\"value\":54.0}\n"
        );
    }
}
