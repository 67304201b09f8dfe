//! The parts of Bevy's prelude that need no renderer.

pub(crate) use bevy_color::prelude::*;
pub(crate) use bevy_math::prelude::*;
pub(crate) use bevy_transform::components::Transform;

pub(crate) fn default<T: Default>() -> T {
    T::default()
}
