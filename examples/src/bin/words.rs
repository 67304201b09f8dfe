//! The game `words`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::words::game())
}
