//! The game `atoms`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::atoms::game())
}
