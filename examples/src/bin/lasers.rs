//! The game `lasers`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::lasers::game())
}
