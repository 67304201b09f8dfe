//! The game `mixed`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::mixed::game())
}
