//! The game `cakes`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::cakes::game())
}
