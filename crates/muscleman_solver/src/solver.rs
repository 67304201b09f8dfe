//! The options of a search.

use std::{
    fmt,
    num::NonZero,
    sync::{Arc, LazyLock},
    time::Duration,
};

use muscleman_core::{Mechanics, Need};
use muscleman_level::Level;
use muscleman_sim::{Likeness, Sim};
use web_time::Instant;

use crate::{
    budget::{Budget, Cancel, Progress, ProgressCallback},
    findings::Check,
    hint::{Hint, KnownWay},
    memory::{FOR_SEARCHES, max_threads},
};

/// The steps that are compared with the ECS before a level's own proof is given, however short its search.
const AUDITED_STEPS_PER_LEVEL: u64 = 200;
const MAX_THREADS: usize = 1024;

type FindingsCallback = dyn Fn(&Level, &Check) + Send + Sync;

/// How a search represents and prunes its states. All methods give the same number of steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// [`Packed`](Self::Packed) where it can answer, and otherwise [`World`](Self::World).
    #[default]
    Auto,
    /// The rules on a packed state, with pruning. Refuses a game with plugins or systems of its own.
    Packed,
    /// The packed state with no pruning: a breadth-first search over every input, to test the
    /// pruning against.
    #[doc(alias = "bfs")]
    Unpruned,
    /// The ECS world itself, by snapshot and restore: any rules, but slower.
    World,
}

/// Whether a search looks for the shortest solution, or settles for any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// A solution in the fewest steps, and no other.
    #[default]
    #[doc(alias = "optimal")]
    Shortest,
    /// A solution in the fewest steps or, if a limit ends that search, the best that the fast
    /// search finds in the last sixth of the time. Outside the `solve` calls this acts as
    /// [`Short`](Self::Short).
    ShortestOrBest,
    /// Some solution, found fast and then shortened for a second or two.
    Short,
    /// The first solution that the fast search finds.
    First,
}

/// Solves and checks levels. Cheap to clone, and can be shared between threads.
///
/// A search for the shortest solution runs on one thread, so that its answer never depends on timing,
/// a time limit aside. Threads share out the levels of [`solve_all`](Self::solve_all) and the searches
/// of [`check`](Self::check). With another [`Aim`], spare threads race on a hard level.
#[derive(Clone)]
#[must_use]
pub struct Solver {
    /// `None` means one for each core.
    threads: Option<NonZero<usize>>,
    time_limit: Option<Duration>,
    memory_limit: usize,
    /// How many solvers run at once and share the machine's memory, each with its own threads.
    pub(crate) peers: usize,
    pub(crate) max_steps: usize,
    pub(crate) forbidden: Mechanics,
    pub(crate) method: Method,
    pub(crate) aim: Aim,
    /// The work after which a search gives up.
    pub(crate) effort: u64,
    /// The steps that are compared with the ECS before a proof under own rules, however short the search.
    pub(crate) audited_steps: u64,
    /// Only wins that don't follow this idea count.
    pub(crate) avoided_idea: Option<Need>,
    pub(crate) findings_callback: Option<Arc<FindingsCallback>>,
    pub(crate) known_ways: Arc<[KnownWay]>,
    pub(crate) hint_callback: Option<Arc<dyn Fn(Hint) + Send + Sync>>,
    pub(crate) likeness: Option<Likeness>,
    cancel: Cancel,
    progress_callback: Option<Arc<ProgressCallback>>,
    world: Arc<dyn Fn() -> Sim + Send + Sync>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            threads: None,
            time_limit: None,
            memory_limit: Self::DEFAULT_MEMORY_LIMIT,
            peers: 1,
            max_steps: usize::MAX,
            forbidden: Mechanics::NONE,
            method: Method::Auto,
            aim: Aim::Shortest,
            effort: u64::MAX,
            audited_steps: AUDITED_STEPS_PER_LEVEL,
            avoided_idea: None,
            findings_callback: None,
            known_ways: Arc::new([]),
            hint_callback: None,
            likeness: None,
            cancel: Cancel::new(),
            progress_callback: None,
            world: Arc::new(Sim::new),
        }
    }
}

impl Solver {
    /// The bytes that a search may hold unless told otherwise: 1 GiB.
    pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

    /// A solver for the built-in rules, on all cores and with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how many searches may run at once, up to 1,024. 0 means one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZero::new(threads.min(MAX_THREADS));
        self
    }

    /// Limits the time for one level: for its search, its whole check or a whole hint.
    #[doc(alias("timeout", "deadline"))]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Limits the bytes that one search holds, not counting the loaded game. A search gets less if
    /// the machine can't spare that much for each thread.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Looks only for solutions of at most `steps`.
    #[doc(alias = "depth_limit")]
    pub fn max_steps(mut self, steps: usize) -> Self {
        self.max_steps = steps;
        self
    }

    /// Rules out every step in which one of `mechanics` happens. Repeated calls add to the
    /// forbidden set.
    pub fn forbid(mut self, mechanics: impl Into<Mechanics>) -> Self {
        self.forbidden |= &mechanics.into();
        self
    }

    /// A copy of the solver that counts only the wins that avoid `need`.
    pub(crate) fn avoiding(&self, need: &Need) -> Self {
        let mut solver = self.clone();
        match need.plain() {
            // The search can prune by a mechanic, and has to track an idea.
            Some(mechanic) => solver.forbidden.insert(mechanic),
            None => solver.avoided_idea = Some(need.clone()),
        }
        solver
    }

    /// Sets whether searches look for the shortest solution, or settle for any.
    pub fn aim(mut self, aim: Aim) -> Self {
        self.aim = aim;
        self
    }

    /// Sets how searches represent and prune their states.
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Makes a search of the [world](Method::World) treat states as equal if they differ only in
    /// what `likeness` ignores.
    pub fn likeness(mut self, likeness: Likeness) -> Self {
        self.likeness = Some(likeness);
        self
    }

    /// Makes every search stop once `cancel` is cancelled.
    pub fn cancel_with(mut self, cancel: Cancel) -> Self {
        self.cancel = cancel;
        self
    }

    /// Sets a progress callback. Each search calls `watcher` about ten times a second, on the
    /// search's own thread.
    pub fn on_progress(mut self, watcher: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress_callback = Some(Arc::new(watcher));
        self
    }

    /// Sets a callback for partial results. A long check calls `watcher` with what it knows,
    /// whenever it learns more.
    pub fn on_findings(mut self, watcher: impl Fn(&Level, &Check) + Send + Sync + 'static) -> Self {
        self.findings_callback = Some(Arc::new(watcher));
        self
    }

    /// Gives the solver known solutions. Hints follow these `ways` with no search, and lead back to
    /// them where a search finds nothing.
    pub fn knowing(mut self, ways: impl IntoIterator<Item = KnownWay>) -> Self {
        self.known_ways = ways.into_iter().collect();
        self
    }

    /// Sets a callback for a provisional hint. While a slow hint is being searched for, `watcher`
    /// gets a [way back](Hint::Rejoin) to a known solution, if there is one.
    pub fn on_early_hint(mut self, watcher: impl Fn(Hint) + Send + Sync + 'static) -> Self {
        self.hint_callback = Some(Arc::new(watcher));
        self
    }

    /// Makes the solver play by `rules`, in place of any earlier `rules` or [`world`](Self::world).
    pub fn rules(self, rules: muscleman_rules::Rules) -> Self {
        self.world(move || Sim::with_rules(rules.clone()))
    }

    /// Makes the solver play a game of your own, such as `|| Sim::with_plugins(my_rules)`. `make`
    /// is called once for each thread that a call uses, and for each long search of a check.
    pub fn world(mut self, make: impl Fn() -> Sim + Send + Sync + 'static) -> Self {
        self.world = Arc::new(make);
        self
    }

    pub(crate) fn thread_count(&self) -> usize {
        if cfg!(target_family = "wasm") {
            return 1;
        }
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        self.threads.map_or(*CORES, NonZero::get).min(max_threads())
    }

    /// The solver for each of `peers` jobs that share this one's threads and memory.
    pub(crate) fn for_each_of(&self, peers: usize) -> Self {
        let mut each = self.clone().threads((self.thread_count() / peers).max(1));
        each.peers *= peers;
        each
    }

    /// The deadline of a call that begins now.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.time_limit?)
    }

    /// The memory that one search may hold.
    pub(crate) fn bytes_per_search(&self) -> usize {
        (self.memory_limit).min(*FOR_SEARCHES / (self.peers * self.thread_count()))
    }

    pub(crate) fn budget(&self, deadline: Option<Instant>) -> Budget {
        Budget::new(
            deadline,
            self.bytes_per_search(),
            self.cancel.clone(),
            self.progress_callback.clone(),
        )
    }

    pub(crate) fn make_world(&self) -> Sim {
        (self.world)()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solver")
            .field("threads", &self.threads)
            .field("time_limit", &self.time_limit)
            .field("memory_limit", &self.memory_limit)
            .field("max_steps", &self.max_steps)
            .field("forbidden", &self.forbidden)
            .field("method", &self.method)
            .field("aim", &self.aim)
            .finish_non_exhaustive()
    }
}
