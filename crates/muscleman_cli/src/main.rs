//! The `muscleman` command.

fn main() -> std::process::ExitCode {
    muscleman_cli::run(&muscleman_play::Game::default())
}
