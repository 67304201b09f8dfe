//! Sprites and animation for the Muscleman simulation, as a Bevy plugin.
