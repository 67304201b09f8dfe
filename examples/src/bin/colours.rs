//! The game `colours`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::colours::game())
}
