//! Grid puzzles on Bevy ECS, with undo, saves and a solver. This is the one crate to depend on, and
//! what it exports is the public API.
//!
//! To run a puzzle in a Bevy app, start at [`sim::MusclemanPlugin`]. To step one by plain calls, as
//! in a test, start at [`sim::Sim`]. To write a game's own mechanics, start at [`rules::Rule`].
//!
//! ```
//! use muscleman::prelude::*;
//!
//! let mut sim = Sim::new();
//! sim.load_ron(r#"Level(map: ["@$."])"#)?;
//! sim.step(Dir::Right)?;
//! assert!(sim.is_won());
//! # Ok::<(), SimError>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `solver` | `solver`: solutions, hints and checks. `play`: a `Game`, a plugin that plays it, and links |
//! | `presenter` | `presenter` and `assets`: sprites and animation. This builds a renderer |
//! | `cli` | `cli` and `run`: the terminal game and the commands, for a game of your own |
//! | `window` | `window`: the same game in a window |
//! | `ldtk`, `tiled` | Levels from those editors. `cli` has both |
//! | `audio`, `gamepad` | Sound and gamepads. Outside Linux the window always has them |
//! | `reflect` | `Reflect` on the sim's components, for inspectors |

#[cfg(feature = "presenter")]
pub use muscleman_assets as assets;
pub use muscleman_campaign as campaign;
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub use muscleman_cli as cli;
pub use muscleman_movement as movement;
#[cfg(feature = "presenter")]
pub use muscleman_presenter as presenter;

/// Plain data with no Bevy in it: grid positions, inputs, kinds of things, events and copies of the
/// board.
///
/// A *thing* is one object on the board, and is known by an [`Id`](crate::core::Id). A *piece* is a
/// thing that can be pushed, an *actor* is a player or a patrol, and a cell holds at most one of
/// those, its *occupant*. All other things are *fixtures*, such as walls, goals and floor.
pub mod core {
    pub use muscleman_core::{
        Cause, Command, Content, Dir, Event, EventBatch, Id, Input, Inputs, Item, Kind, Mechanic,
        MechanicUse, Mechanics, Moves, MovesError, MovesProblem, Name, Narrator, Need, Obstacle,
        Opening, Origin, Picture, Pos, Reason, Route, RouteError, Ruleset, Size, StoredContent,
        Tags, Thing, Turn, Value, Values,
    };
}

/// Levels: reading and writing their files, and editing drafts of them.
pub mod level {
    pub use muscleman_level::{
        Chapter, Collection, Draft, DraftError, Entry, Format, Level, LevelError, Mapping, Problem,
        Reader, Revisions,
    };
}

/// The [`Rule`](crate::rules::Rule) trait, the types that its methods take, and the standard rules.
pub mod rules {
    pub use muscleman_core::{
        Countable, Declarations, KindDeclaration, Look, OwnKind, OwnMechanic, Promises, Readable,
        Shown, Var,
    };
    pub use muscleman_rules::{
        Action, Board, Conveyors, Doors, Estimate, Flaw, Goals, Grab, Intent, Locks, Patrols, Plan,
        Proposal, Push, Rank, Round, Rule, RuleError, Rules, Swing, Tally, Verdict, Walk, Water,
    };
}

/// The game in Bevy's ECS: its plugin, components and schedule, and a headless [`Sim`](sim::Sim).
pub mod sim {
    pub use muscleman_sim::{
        Arrival, BoardRef, Channel, Contents, Editor, Facing, Footprint, History, Holding, LastId,
        LevelScoped, Likeness, Lost, Marks, Misfit, MusclemanPlugin, OfKind, PatrolRoute, Position,
        RoundLimit, RouteStep, RulesPlugin, Save, SaveError, SaveProblem, Sim, SimApp, SimBatch,
        SimBoard, SimCommand, SimCommands, SimComponent, SimDriver, SimError, SimFailed, SimId,
        SimPaused, SimPlan, SimScene, SimStep, SimSystems, SimWorld, Snapshot, Step, Tagged,
        Variables, Who, Won,
    };
}

/// Solutions, hints, checks and new levels.
#[cfg(feature = "solver")]
pub mod solver {
    pub use muscleman_solver::{
        Aim, Answer, Brief, Cancel, Check, Fault, Gain, Hint, Hunt, Impossibility, KnownWay, Limit,
        Method, NeedCheck, Note, Outcome, PackedGame, PackedState, PieceCheck, Progress, Question,
        SolveError, Solver, StoredSolution, Suggestion,
    };
}

/// A game in a window: as a program, or as plugins in your own app.
#[cfg(feature = "window")]
pub mod window {
    pub use muscleman_game::{
        EditorPlugin, EndingScreen, GamePlugins, HelpScreen, IdlePlugin, LevelsScreen,
        PlatformPlugin, Screen, SettingsScreen, ShellPlugin, TitleScreen, bevy_plugins, run,
        serves_search,
    };
}

/// The `Game` that the window and the command line run, a plugin that plays its campaign, and links
/// to its levels.
#[cfg(feature = "solver")]
pub mod play {
    pub use muscleman_macros::files_in;
    pub use muscleman_play::{
        About, Advice, Feature, Folder, Game, Language, LevelSelection, Link, LinkError, Par, Play,
        PlayError, PlayNews, PlayPlugin, PlayRequest, PlaySystems, Tone, Unlocking, Untranslated,
        say,
    };
}

/// Runs the command line for `game`. With the feature `window`, the command `window` opens one.
#[cfg(all(feature = "cli", not(target_family = "wasm")))]
pub fn run(game: &play::Game) -> std::process::ExitCode {
    #[cfg(feature = "window")]
    if std::env::args_os()
        .nth(1)
        .is_some_and(|command| command == "window")
    {
        return muscleman_game::run_with(game, std::env::args_os().skip(1));
    }
    cli::run(game)
}

// A browser has no command line.
#[cfg(all(feature = "window", target_family = "wasm"))]
pub use muscleman_game::run;

/// Embeds a folder of your package as a game's campaign: `levels!("levels")`. A debug build reads
/// the folder itself, and reloads a level when it is saved. To embed just some files, list them:
/// `levels!("levels", ["1.ron"])`.
///
/// Cargo doesn't notice a new file unless the package's `build.rs` prints
/// `cargo::rerun-if-changed=levels`.
#[macro_export]
macro_rules! levels {
    ($folder:literal) => {
        $crate::assets!($folder)
    };
    ($folder:expr, [$($file:literal),* $(,)?]) => {
        [$(($file, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $file)))),*]
    };
}

/// Embeds a folder of your package, with a game's art, sounds and messages: `assets!("assets")`. As
/// with [`levels!`], a debug build reloads what is saved there.
#[macro_export]
macro_rules! assets {
    ($folder:literal) => {
        $crate::play::Folder::embedded(
            $crate::play::files_in!($folder),
            if cfg!(debug_assertions) {
                Some(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder))
            } else {
                None
            },
        )
    };
}

/// The [`prelude`], and the names that a [`Rule`](rules::Rule) is written with.
pub mod own_rules {
    pub use crate::prelude::*;
    pub use muscleman_core::{
        Declarations, Look, Mechanics, OwnKind, OwnMechanic, Promises, Shown, Var,
    };
    #[cfg(feature = "solver")]
    pub use muscleman_play::{Feature, Game, Unlocking};
    pub use muscleman_rules::{
        Action, Conveyors, Doors, Estimate, Flaw, Goals, Grab, Locks, Patrols, Plan, Push, Round,
        Rule, Rules, Swing, Verdict, Walk, Water,
    };
    pub use muscleman_sim::RulesPlugin;
}

/// The names that most users need. None clashes with Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "presenter")]
    pub use muscleman_presenter::prelude::*;
    pub use muscleman_sim::prelude::*;
    #[cfg(feature = "solver")]
    pub use {
        muscleman_play::{LevelSelection, PlayNews, PlayPlugin, PlayRequest},
        muscleman_solver::{Outcome, Solver},
    };
}
