//! A Muscleman player's progress and game in hand, shared by the terminal and the window.
