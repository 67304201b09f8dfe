//! The game `traffic`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::traffic::game())
}
