//! The game `snowballs`, with all its tools.

fn main() -> std::process::ExitCode {
    muscleman::run(&muscleman_examples::snowballs::game())
}
