//! The Muscleman puzzle simulation on Bevy ECS: a strongman who pushes, grabs, carries and swings
//! boxes, with unlimited undo, saves, and room for rules of your own.
//!
//! The ECS world is the state. Each step, systems propose moves, one resolver settles them all
//! together, and the result comes out as an [`EventBatch`](muscleman_core::EventBatch).
//!
//! # In a game
//!
//! Add the [`MusclemanPlugin`], write [`SimCommand`]s and read [`SimBatch`]es.
//!
//! ```
//! use bevy_app::prelude::*;
//! use bevy_ecs::prelude::*;
//! use muscleman_sim::prelude::*;
//!
//! fn cheer(mut batches: MessageReader<SimBatch>) {
//!     if batches.read().any(|message| message.batch.contains(&SimEvent::Won)) {
//!         println!("Solved!");
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(MusclemanPlugin::default()).add_systems(Update, cheer.after(SimDriver));
//!
//! app.world_mut().write_message(SimCommand::load(Level::from_ron(r#"Level(map: ["@$."])"#)?));
//! app.world_mut().write_message(SimCommand::from(Input::Move(Dir::Right)));
//! app.update();
//! assert_eq!(app.world().resource::<History>().steps(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # In a test
//!
//! A [`Sim`] runs the same schedule with no `App` around it, and a [`SimScene`] sets one up.
//!
//! ```
//! use muscleman_sim::prelude::*;
//!
//! let mut sim = SimScene::new().player((5, 5), Dir::Right).put("box", Kind::Box, (6, 5)).build()?;
//! sim.run("ge")?; // grab, swing right
//! assert_eq!(sim.thing("box").map(|thing| thing.pos), Some(Pos::new(5, 6)));
//! # Ok::<(), SimError>(())
//! ```
//!
//! # Rules of your own
//!
//! Write a [`Rule`], and give it to [`Sim::with_rules`] or the [`RulesPlugin`]. For a rule that
//! needs the whole ECS, add systems to the [`SimStep`] schedule in one of the [`SimSystems`], and
//! register kinds, actions and components through [`SimApp`]. The examples `ice`, `throw` and
//! `teleporters` show each of these.
//!
//! The [`prelude`] has the everyday types of [`muscleman_core`] and [`muscleman_level`].
//!
//! # Features
//!
//! `reflect` derives `Reflect` on the components and registers them, for inspectors.

mod board;
mod error;
mod history;
mod host;
mod level;
mod save;
mod step;

pub use board::{
    components::{
        Channel, Contents, Facing, Footprint, Holding, LastId, LevelScoped, Lost, Marks, OfKind,
        PatrolRoute, Position, RouteStep, SimComponent, SimId, Tagged, Variables, Won,
    },
    view::{BoardRef, SimBoard},
};
pub use error::{
    Misfit, SimError,
    save::{SaveError, SaveProblem},
};
pub use history::{likeness::Likeness, record::History, snapshot::Snapshot};
pub use host::{
    app_ext::SimApp,
    commands_ext::SimCommands,
    headless::{Sim, Who},
    plugin::{MusclemanPlugin, SimBatch, SimCommand, SimDriver, SimFailed, SimPaused},
    rules_plugin::RulesPlugin,
    world_ext::SimWorld,
};
pub use level::{edit::Editor, scene::SimScene};
pub use muscleman_rules::{
    Action, Board, Intent, Plan, Proposal, Rank, Round, Rule, RuleError, Rules, Verdict,
};
pub use save::{atomic::write_atomically, capture::SaveDraft, file::Save};
pub use step::{
    schedule::{RoundLimit, SimStep, SimSystems},
    state::{Arrival, SimPlan, Step},
};

/// The names that most users need. Only `SimScene` can clash with Bevy's prelude; import it by name if
/// it does. The sim's [`Event`](muscleman_core::Event) is `SimEvent` here, and its
/// [`Command`](muscleman_core::Command) is `PlayCommand`.
pub mod prelude {
    pub use muscleman_core::{
        Cause, Command as PlayCommand, Content, Dir, Event as SimEvent, EventBatch, Id, Input,
        Inputs, Item, Kind, Mechanic, Moves, Origin, Picture, Pos, Ruleset, Size, Tags, Thing,
        Turn,
    };
    pub use muscleman_level::Level;

    pub use crate::{
        Board, Facing, History, Holding, LevelScoped, MusclemanPlugin, OfKind, Position, Rank,
        Save, Sim, SimApp, SimBatch, SimBoard, SimCommand, SimCommands, SimDriver, SimError,
        SimFailed, SimId, SimPaused, SimPlan, SimScene, SimStep, SimSystems, SimWorld, Step,
        Tagged,
    };
}
