//! The screens that have led to this one.

use bevy::prelude::*;

use crate::frame::{Phase, Screen};

pub fn plugin(app: &mut App) {
    app.init_resource::<ScreenHistory>().add_systems(
        Update,
        follow.before(Phase::Keys).run_if(state_changed::<Screen>),
    );
}

#[derive(Resource, Default)]
pub struct ScreenHistory {
    /// The screen that the history starts from: the title, or else [`Screen::Away`].
    home: Screen,
    /// The screens after `home`, each once, up to the one that is shown.
    screens: Vec<Screen>,
}

impl ScreenHistory {
    /// How many steps back home is.
    pub fn depth(&self) -> usize {
        self.screens.len()
    }

    /// The screen before this one.
    pub fn before(&self) -> Screen {
        self.screens
            .iter()
            .nth_back(1)
            .copied()
            .unwrap_or(self.home)
    }

    /// Leaves this screen, and gives the one to go to.
    pub fn back(&mut self) -> Screen {
        self.retrace(self.depth().saturating_sub(1))
    }

    /// Leaves all screens that are deeper than `depth`, and gives the one to go to.
    pub fn retrace(&mut self, depth: usize) -> Screen {
        self.screens.truncate(depth);
        self.screens.last().copied().unwrap_or(self.home)
    }
}

fn follow(screen: Res<State<Screen>>, mut history: ResMut<ScreenHistory>) {
    let screen = **screen;
    if let Screen::Title | Screen::Away = screen {
        *history = ScreenHistory {
            home: screen,
            screens: Vec::new(),
        };
    } else {
        history.screens.retain(|&earlier| earlier != screen);
        history.screens.push(screen);
    }
}
