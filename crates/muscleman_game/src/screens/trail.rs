//! The screens that have led to this one.

use bevy::prelude::*;

use crate::{Phase, Screen};

pub fn plugin(app: &mut App) {
    app.init_resource::<Trail>().add_systems(
        Update,
        follow.before(Phase::Keys).run_if(state_changed::<Screen>),
    );
}

/// Those after the title, each once, up to the one that is shown.
#[derive(Resource, Default)]
pub struct Trail(Vec<Screen>);

impl Trail {
    /// How many steps back the title is.
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// The screen before this one.
    pub fn before(&self) -> Screen {
        self.0.iter().nth_back(1).copied().unwrap_or(Screen::Title)
    }

    /// Leaves this screen, and gives the one to go to.
    pub fn back(&mut self) -> Screen {
        self.retrace(self.depth().saturating_sub(1))
    }

    /// Leaves all that are deeper than `depth`, and gives the one to go to.
    pub fn retrace(&mut self, depth: usize) -> Screen {
        self.0.truncate(depth);
        self.0.last().copied().unwrap_or(Screen::Title)
    }
}

fn follow(screen: Res<State<Screen>>, mut trail: ResMut<Trail>) {
    let screen = **screen;
    if screen == Screen::Title {
        trail.0.clear();
    } else {
        trail.0.retain(|&earlier| earlier != screen);
        trail.0.push(screen);
    }
}
