//! Plays, runs, solves and checks Muscleman levels in the terminal.
