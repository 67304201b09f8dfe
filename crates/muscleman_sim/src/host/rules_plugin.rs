//! Giving the sim a game's rules.

use bevy_app::{App, Plugin};
use muscleman_rules::Rules;

use crate::{
    history::registry::Registry,
    step::schedule::{install_own_rules, install_state},
};

/// Makes the sim play by these [`Rules`]. Add it beside the
/// [`MusclemanPlugin`](crate::MusclemanPlugin), or use [`Sim::with_rules`](crate::Sim::with_rules).
#[derive(Clone, Debug)]
pub struct RulesPlugin(pub Rules);

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        install_state(app.world_mut());
        if self.0.has_own() {
            install_own_rules(app.world_mut());
        }
        (app.world_mut().resource_mut::<Registry>()).set_rules(self.0.clone());
    }
}
