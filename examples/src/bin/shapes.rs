//! The game `shapes`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::shapes::game())
}
