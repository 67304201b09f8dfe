//! What a program holds the sim by: the plugin, `Sim`, and calls on Bevy's own types.

pub mod app_ext;
pub mod commands_ext;
pub mod headless;
pub mod plugin;
pub mod rules_plugin;
pub mod world_ext;
