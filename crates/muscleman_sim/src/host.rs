//! The ways in for the *host*, the program that runs the sim: the plugin, `Sim`, and extensions of
//! Bevy's own types.

pub mod app_ext;
pub mod commands_ext;
pub mod headless;
pub mod plugin;
pub mod rules_plugin;
pub mod world_ext;
