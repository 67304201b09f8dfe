//! Simultaneous movement, paths and sight on square, hex and graph boards.
