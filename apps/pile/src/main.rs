//! Pile, as a program. The game is a library so that the benchmarks can play it too.

fn main() -> std::process::ExitCode {
    pile::app().main(pile::Pile::new)
}
