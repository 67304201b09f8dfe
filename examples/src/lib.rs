//! Small games with rules of their own. Each is a binary with all of Muscleman's tools:
//!
//! ```sh
//! cargo run -p muscleman_examples --bin lasers
//! cargo run -p muscleman_examples --bin lasers -- check campaign --strict
//! cargo run -p muscleman_examples --bin lasers --features window -- window
//! ```

pub mod atoms;
pub mod cakes;
pub mod colours;
pub mod fuel;
pub mod gravity;
pub mod heroes;
pub mod ice;
pub mod lasers;
pub mod mixed;
pub mod monster;
pub mod shapes;
pub mod snake;
pub mod snowballs;
pub mod traffic;
pub mod words;

/// All the games.
pub fn games() -> [muscleman::play::Game; 15] {
    [
        atoms::game(),
        cakes::game(),
        colours::game(),
        fuel::game(),
        gravity::game(),
        heroes::game(),
        ice::game(),
        lasers::game(),
        mixed::game(),
        monster::game(),
        shapes::game(),
        snake::game(),
        snowballs::game(),
        traffic::game(),
        words::game(),
    ]
}
