//! The game `monster`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::monster::game())
}
