//! Tests of the movement crate through its public interface.

mod allocation;
mod keyed;
mod layouts;
mod locations;
mod resolver;
mod resolver_model;
mod resolver_scale;
mod search;
mod search_model;
#[cfg(feature = "serde")]
mod serialization;
mod sight;
