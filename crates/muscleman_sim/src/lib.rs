//! The Muscleman puzzle simulation as a Bevy plugin, with history, saves and a headless runner.
