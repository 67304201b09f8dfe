//! The game `heroes`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::heroes::game())
}
