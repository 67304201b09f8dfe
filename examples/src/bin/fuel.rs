//! The game `fuel`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::fuel::game())
}
