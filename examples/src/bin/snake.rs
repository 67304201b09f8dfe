//! The game `snake`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::snake::game())
}
