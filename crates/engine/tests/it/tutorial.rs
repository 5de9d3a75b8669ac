//! The tutorial's whole programs are doctests. Its excerpts, in order, must be its examples.

fn assert_shows(page: &str, source: &str) {
    let page = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(page).unwrap();
    let excerpts = page.split("```").filter_map(|block| block.strip_prefix("rust,ignore"));
    let shown: Vec<_> = excerpts.flat_map(str::split_whitespace).collect();
    let program = &source[source.find("\nuse ").unwrap()..];
    assert_eq!(shown, program.split_whitespace().collect::<Vec<_>>());
}

#[test]
fn each_page_shows_its_example() {
    assert_shows("tutorial.md", include_str!("../../examples/tutorial.rs"));
    assert_shows("tutorial-level.md", include_str!("../../examples/level/main.rs"));
}
