//! Muscleman, the puzzle game, in a window.

fn main() -> std::process::ExitCode {
    muscleman_game::run(&muscleman_play::Game::default())
}
