//! The game `ice`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::ice::game())
}
