//! The sim's behaviour, through its public API alone.

mod actors;
mod allocation;
mod campaign;
mod carry;
mod events;
mod examples;
mod extension;
mod grab;
mod history;
mod manual;
mod misuse;
mod packed;
mod plugin;
mod properties;
mod pruning;
mod saves;
mod scenes;
mod settling;
mod solving_own_rules;
mod support;
mod swing;
mod swing_stages;
mod symmetry;
mod transforms;
mod walk;
