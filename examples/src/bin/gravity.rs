//! The game `gravity`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::gravity::game())
}
