//! The sim without an app.

use bevy_app::{App, Plugins};
use bevy_ecs::prelude::*;
use muscleman_core::{Command, EventBatch, Id, Inputs, Moves, Narrator, Origin, Picture, Thing};
use muscleman_level::{Level, Reader};
use muscleman_rules::{Board, Rules};

use crate::{
    board::{step_board::has_observers, view::BoardRef},
    error::SimError,
    history::{
        likeness::Likeness,
        record::History,
        registry::Registry,
        snapshot::{Snapshot, can_restore, restore, snapshot},
        travel::roll_back,
    },
    host::{plugin::MusclemanPlugin, rules_plugin::RulesPlugin, world_ext::SimWorld},
    level::{edit::Editor, load::load, scene::SimScene, setup::Setup},
    save::file::{Save, load_save},
    step::{
        runner::{absorb_edits, check_playing, checkpoint, play, while_writing},
        schedule::{RoundLimit, has_host_rules},
        state::{Loaded, Step},
    },
};

/// A `World` with the sim in it, stepped by plain calls: for tests, tools and servers.
///
/// It runs the same [`SimStep`](crate::SimStep) schedule as the plugin, and no other. A call that
/// returns an error leaves the game as it was, unless its docs say otherwise.
///
/// ```
/// use muscleman_sim::prelude::*;
///
/// let mut sim = Sim::new();
/// sim.load(&Level::from_ron(r#"Level(map: ["@$ ."])"#)?)?;
///
/// let batch = sim.step(Dir::Right)?;
/// assert!(batch.mechanics().contains(Mechanic::Push));
/// sim.run("z 2r")?;
/// assert!(sim.is_won());
/// # Ok::<(), SimError>(())
/// ```
#[doc(alias("headless", "simulation"))]
pub struct Sim {
    world: World,
    /// Whether it was built with plugins, whose observers are as much rules as their systems.
    has_plugins: bool,
}

/// A thing in a [`Sim`]: by its id, or by the name that a [`SimScene`] gave it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Who<'a> {
    /// By id.
    Id(Id),
    /// By name.
    Name(&'a str),
}

impl From<Id> for Who<'_> {
    fn from(id: Id) -> Self {
        Self::Id(id)
    }
}

impl<'a> From<&'a str> for Who<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl Default for Sim {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Sim {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Sim")
            .field("steps", &self.steps())
            .finish_non_exhaustive()
    }
}

/// Setting up and loading.
impl Sim {
    /// A sim with the built-in rules, and no level yet.
    pub fn new() -> Self {
        Self::with_rules(Rules::default())
    }

    /// A sim that plays by `rules`, with no level yet.
    pub fn with_rules(rules: Rules) -> Self {
        Self::with_plugins(RulesPlugin(rules))
    }

    /// A sim with your plugins too, which may or may not add the [`MusclemanPlugin`] themselves.
    pub fn with_plugins<M>(plugins: impl Plugins<M> + 'static) -> Self {
        // Any other plugin may change the game in ways that only the ECS plays.
        let has_plugins = !(&plugins as &dyn std::any::Any).is::<RulesPlugin>();
        let mut app = App::new();
        app.add_plugins(plugins);
        if !app.is_plugin_added::<MusclemanPlugin>() {
            app.add_plugins(MusclemanPlugin::default());
        }
        app.finish();
        app.cleanup();
        Self {
            world: std::mem::take(app.world_mut()),
            has_plugins,
        }
    }

    /// A reader of level files that knows this sim's kinds and actions.
    pub fn reader(&self) -> Reader {
        self.world.sim_reader()
    }

    /// Starts a new game on `level`, and returns the events of its first settling, such as doors
    /// that open at once.
    ///
    /// # Errors
    ///
    /// If the level has kinds that are not registered or don't fit, or your rules are set up wrong
    /// or fail. In that last case the previous game is restored in new entities, as from a save.
    pub fn load(&mut self, level: &Level) -> Result<&EventBatch, SimError> {
        self.call(|world| load(world, |registry| Setup::from_level(registry, level)))
    }

    /// Starts a new game on a level given as RON, which may use this sim's kinds and actions.
    ///
    /// # Errors
    ///
    /// As for [`Sim::load`], and if the text is not a level.
    pub fn load_ron(&mut self, text: &str) -> Result<&EventBatch, SimError> {
        self.load(&self.reader().level_from_ron(text)?)
    }

    /// Starts a new game on `scene`.
    ///
    /// # Errors
    ///
    /// As for [`Sim::load`], and if the scene's drawing or names are wrong.
    pub fn load_scene(&mut self, scene: &SimScene) -> Result<&EventBatch, SimError> {
        self.call(|world| load(world, |registry| scene.setup(registry)))
    }

    /// Starts a new game from `picture`, with its ids. A picture has none of your own components,
    /// so they start afresh.
    ///
    /// # Errors
    ///
    /// If the picture is impossible, or has a kind that is not registered or needs arguments.
    pub fn load_picture(&mut self, picture: &Picture) -> Result<&EventBatch, SimError> {
        self.call(|world| load(world, |registry| Setup::from_picture(registry, picture)))
    }

    /// Resumes a saved game, with its history.
    ///
    /// # Errors
    ///
    /// If the save is damaged or impossible, or needs kinds or components that are not registered.
    pub fn load_save(&mut self, save: &Save) -> Result<(), SimError> {
        self.call(|world| load_save(world, save)).map(drop)
    }
}

/// Playing.
impl Sim {
    /// Plays one step: a `Dir`, an `Input`, or an array of them with one for each player.
    ///
    /// # Errors
    ///
    /// As for [`Sim::play`].
    #[inline]
    pub fn step(&mut self, inputs: impl Into<Inputs>) -> Result<&EventBatch, SimError> {
        self.play(Command::Step(inputs.into()))
    }

    /// Plays a step, an undo, a redo or a restart. A won or lost level ignores steps and redos.
    ///
    /// # Errors
    ///
    /// If no level is loaded, there are more inputs than players, an action is not registered, or
    /// a rule of your own fails or never ends.
    #[inline]
    #[doc(alias("undo", "redo", "restart"))]
    pub fn play(&mut self, command: impl Into<Command>) -> Result<&EventBatch, SimError> {
        let command = command.into();
        self.call(|world| play(world, &command))
    }

    /// Plays a move string, and gives a batch for each of its steps.
    ///
    /// # Errors
    ///
    /// If it doesn't parse, nothing is played. If a step fails, those before it stay.
    #[doc(alias = "replay")]
    pub fn run(&mut self, moves: &str) -> Result<Vec<EventBatch>, SimError> {
        let moves = self.parse(moves)?;
        moves
            .iter()
            .map(|command| self.play(command).cloned())
            .collect()
    }

    /// Plays a move string, and describes it for a snapshot test: the board, each step with its
    /// [events and mechanics](Narrator::describe), and the board again. Things have the names that
    /// a [`SimScene`] gave them.
    ///
    /// # Errors
    ///
    /// As for [`Sim::run`].
    pub fn transcript(&mut self, moves: &str) -> Result<String, SimError> {
        let (moves, start) = (self.parse(moves)?, self.picture());
        let names = check_playing(&self.world)?.names.iter();
        let mut narrator = names.fold(Narrator::new(&start), |narrator, (name, &id)| {
            narrator.with_name(id, name)
        });
        let mut text = format!("{start}\n");
        for command in moves.iter() {
            let words = narrator.describe(self.play(command.clone())?);
            text += &format!("{command}:\n  {}\n", words.replace('\n', "\n  "));
        }
        Ok(format!("{text}\n{}", self.picture()))
    }

    fn parse(&self, moves: &str) -> Result<Moves, SimError> {
        let letters = self
            .world
            .resource::<Registry>()
            .rules
            .catalog()
            .action_letters();
        Ok(Moves::parse_with(moves, &letters)?)
    }

    /// Changes the board between steps, all or nothing, as one entry in the history. Its events,
    /// and what settled, are in [`Sim::last_batch`].
    ///
    /// # Errors
    ///
    /// If `edit` returns an error, or no level is loaded.
    pub fn edit<T>(
        &mut self,
        edit: impl FnOnce(&mut Editor) -> Result<T, SimError>,
    ) -> Result<T, SimError> {
        let world = &mut self.world;
        check_playing(world)?;
        world.resource_mut::<Step>().batch.reset(Origin::Edit);
        absorb_edits(world)?;
        let value = (world.sim_edit(edit))
            .inspect_err(|_| while_writing(world, |world, _| roll_back(world)))?;
        self.call(|world| absorb_edits(world).map(drop))?;
        Ok(value)
    }

    /// Makes the board as it is the furthest that an undo or a restart goes back to. Steps go on
    /// being counted from the start.
    ///
    /// # Errors
    ///
    /// If no level is loaded.
    pub fn checkpoint(&mut self) -> Result<(), SimError> {
        self.call(checkpoint).map(drop)
    }

    #[inline]
    fn call(
        &mut self,
        call: impl FnOnce(&mut World) -> Result<(), SimError>,
    ) -> Result<&EventBatch, SimError> {
        // An app does this each frame. Without it, the lists of removed components grow for ever.
        self.world.clear_trackers();
        call(&mut self.world)?;
        Ok(self.last_batch())
    }
}

/// Reading the state.
impl Sim {
    /// The events of the last load, command or edit.
    #[inline]
    pub fn last_batch(&self) -> &EventBatch {
        &self.world.resource::<Step>().batch
    }

    /// A view of the board.
    #[inline]
    pub fn board(&self) -> BoardRef<'_> {
        BoardRef::of(&self.world).expect("a Sim's world has the plugin")
    }

    /// A copy of the whole board.
    pub fn picture(&self) -> Picture {
        self.board().picture()
    }

    /// The id of the thing that the scene gave this name.
    pub fn id(&self, name: &str) -> Option<Id> {
        self.world
            .get_resource::<Loaded>()?
            .names
            .get(name)
            .copied()
    }

    /// The name that the scene gave this thing.
    pub fn name(&self, id: Id) -> Option<&str> {
        let mut names = self.world.get_resource::<Loaded>()?.names.iter();
        names
            .find(|(_, named)| **named == id)
            .map(|(name, _)| name.as_str())
    }

    /// A copy of a thing's state, if it is on the board.
    pub fn thing<'a>(&self, who: impl Into<Who<'a>>) -> Option<Thing> {
        self.board().thing(self.find(who.into())?)
    }

    /// A component of a thing, on the board or off it.
    pub fn get<'a, C: Component>(&self, who: impl Into<Who<'a>>) -> Option<&C> {
        self.board().get(self.find(who.into())?)
    }

    /// Whether the level is won.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.board().is_won()
    }

    /// Whether the level is lost.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.board().is_lost()
    }

    /// The undo and redo history.
    pub fn history(&self) -> &History {
        self.world.resource()
    }

    /// See [`History::steps`].
    pub fn steps(&self) -> usize {
        self.history().steps()
    }

    /// The level that the game started from. `None` if it started from a picture, or from a scene
    /// that is more than a drawing.
    pub fn level(&self) -> Option<&Level> {
        self.world.sim_level()
    }

    /// The sim's rules, if no plugin, system, component or observer of yours adds to them, so that
    /// the game can be played without an ECS.
    pub fn rules_alone(&self) -> Option<&Rules> {
        let has_more = self.has_plugins
            || has_host_rules(&self.world)
            || has_observers(&self.world)
            || self.world.get_resource() != Some(&RoundLimit::default());
        (!has_more).then(|| &self.world.resource::<Registry>().rules)
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, for your own entities, components and resources. A change to a registered
    /// component counts as an edit, and is reported with the next command.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn find(&self, who: Who) -> Option<Id> {
        match who {
            Who::Id(id) => Some(id),
            Who::Name(name) => self.id(name),
        }
    }
}

/// Saves, hashes and snapshots.
impl Sim {
    /// Saves the game as of its last batch, history included.
    ///
    /// # Errors
    ///
    /// If it didn't start from a level, or a component of yours can't be serialised.
    pub fn save(&self) -> Result<Save, SimError> {
        self.world.sim_save()
    }

    /// A hash of the map's size, the rules and every registered component, by stable id. It is the
    /// same on every platform and in every run, and doesn't depend on the history.
    ///
    /// # Errors
    ///
    /// If no level is loaded, or a component of yours can't be serialised.
    #[doc(alias = "checksum")]
    pub fn state_hash(&self) -> Result<u64, SimError> {
        self.world.sim_state_hash()
    }

    /// The state as of the last batch, to [restore](Sim::restore) later.
    ///
    /// # Errors
    ///
    /// As for [`Sim::state_hash`].
    pub fn snapshot(&self) -> Result<Snapshot, SimError> {
        snapshot(&self.world, check_playing(&self.world)?.fingerprint)
    }

    /// A key for a search's table of visited states: two states of this level have equal keys
    /// exactly if they differ only in what `likeness` ignores.
    ///
    /// # Errors
    ///
    /// As for [`Sim::state_hash`].
    pub fn state_key(&self, likeness: &Likeness) -> Result<Vec<u8>, SimError> {
        check_playing(&self.world)?;
        likeness.key(&self.world)
    }

    /// Goes to the state of a snapshot, with no events. The history is replaced by one edit that
    /// leads there from the start, so a search can restore for ever in constant memory.
    ///
    /// # Errors
    ///
    /// If the snapshot is of another level, or of a sim with other components.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SimError> {
        if !can_restore(
            self.history(),
            check_playing(&self.world)?.fingerprint,
            snapshot,
        ) {
            return Err(SimError::ForeignSnapshot);
        }
        self.world.clear_trackers();
        while_writing(&mut self.world, |world, batch| {
            batch.reset(Origin::Load);
            restore(world, snapshot);
        });
        Ok(())
    }
}

impl SimScene {
    /// A new [`Sim`] with the built-in rules, and this scene loaded.
    ///
    /// # Errors
    ///
    /// As for [`Sim::load_scene`].
    pub fn build(&self) -> Result<Sim, SimError> {
        let mut sim = Sim::new();
        sim.load_scene(self)?;
        Ok(sim)
    }
}
