//! Paths, nearest goals and movement ranges on any layout.

mod buffers;
mod found;
mod queue;
mod tree;
mod walk;

use std::{fmt, hash::Hash};

pub use buffers::SearchBuffers;
pub use found::{Path, Reach, SearchError};
use tree::MAX_NODES;
use walk::{Arrival, Then, Walk};

use crate::{Footprint, FootprintError, Layout, OneCell};

const DEFAULT_MAX_CELLS: usize = 1 << 24;

/// A builder for pathfinding from one cell: breadth first, or by Dijkstra's algorithm if steps have
/// costs. Set its options, then call one of [`path_to`](Self::path_to), [`nearest`](Self::nearest),
/// [`nearest_by_key`](Self::nearest_by_key) and [`reach`](Self::reach).
///
/// Of equally cheap paths it gives the first that it finds, trying neighbours in the layout's
/// order. Time and memory follow the cells explored, not the size of the board.
///
/// ```
/// use muscleman_movement::{Search, SquareLayout};
///
/// let board = SquareLayout::new(3, 2)?;
/// let swamp = [1, 0];
///
/// let shortest = Search::new(&board, [0, 0]).path_to(&[2, 0])?;
/// assert_eq!(shortest.cells, [swamp, [2, 0]]);
///
/// let cheapest = Search::new(&board, [0, 0])
///     .step_cost(|_from, &to| Some(if to == swamp { 5 } else { 1 }))
///     .path_to(&[2, 0])?;
/// assert_eq!(cheapest.cells, [[0, 1], [1, 1], [2, 1], [2, 0]]);
/// assert_eq!(cheapest.cost, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a search only runs when it is asked something"]
#[doc(alias("pathfinding", "BFS", "Dijkstra", "astar"))]
pub struct Search<
    'a,
    L: Layout,
    B = fn(&<L as Layout>::Cell) -> bool,
    K = fn(&<L as Layout>::Cell, &<L as Layout>::Cell) -> Option<u32>,
    F = OneCell,
> {
    options: Options<'a, L>,
    blocked: B,
    step_cost: Option<K>,
    footprint: F,
}

/// The options that don't change the type of a [`Search`].
struct Options<'a, L: Layout> {
    layout: &'a L,
    start: L::Cell,
    buffers: Option<&'a mut SearchBuffers<L::Cell>>,
    max_cost: u64,
    max_cells: usize,
    allow_blocked_goal: bool,
}

impl<'a, L: Layout> Search<'a, L> {
    /// A search from `start` on which nothing blocks and each step costs 1.
    pub fn new(layout: &'a L, start: L::Cell) -> Self {
        let options = Options {
            layout,
            start,
            buffers: None,
            max_cost: u64::MAX,
            max_cells: DEFAULT_MAX_CELLS,
            allow_blocked_goal: false,
        };
        Self {
            options,
            blocked: |_| false,
            step_cost: None,
            footprint: OneCell,
        }
    }
}

impl<'a, L, B, K, F> Search<'a, L, B, K, F>
where
    L: Layout,
    B: FnMut(&L::Cell) -> bool,
    K: FnMut(&L::Cell, &L::Cell) -> Option<u32>,
    F: Footprint<L::Cell>,
{
    /// Says which cells can't be entered. It is only asked about cells of the layout, and a
    /// blocked start can still be left.
    pub fn blocked<N: FnMut(&L::Cell) -> bool>(self, blocked: N) -> Search<'a, L, N, K, F> {
        Search {
            options: self.options,
            blocked,
            step_cost: self.step_cost,
            footprint: self.footprint,
        }
    }

    /// Gives the cost of a step from a cell to a neighbour, which may be 0. `None` forbids the
    /// step: a wall between cells, a one-way door, a corner that can't be cut.
    pub fn step_cost<N: FnMut(&L::Cell, &L::Cell) -> Option<u32>>(
        self,
        step_cost: N,
    ) -> Search<'a, L, B, N, F> {
        Search {
            options: self.options,
            blocked: self.blocked,
            step_cost: Some(step_cost),
            footprint: self.footprint,
        }
    }

    /// Searches for a piece of this shape. Cells and costs then refer to its anchor, which can go
    /// only where all of the shape is in the layout and unblocked. The piece must not count as
    /// [`blocked`](Self::blocked) itself.
    pub fn footprint<N: Footprint<L::Cell>>(self, footprint: N) -> Search<'a, L, B, K, N> {
        Search {
            options: self.options,
            blocked: self.blocked,
            step_cost: self.step_cost,
            footprint,
        }
    }

    /// Lets [`path_to`](Self::path_to) end on a blocked cell, such as that of an enemy.
    pub fn allow_blocked_goal(mut self) -> Self {
        self.options.allow_blocked_goal = true;
        self
    }

    /// Ignores paths that cost more than this. Without step costs, it is a number of steps.
    pub fn max_cost(mut self, max_cost: u64) -> Self {
        self.options.max_cost = max_cost;
        self
    }

    /// Gives up rather than find more than this many cells, the start included. The default is
    /// 2²⁴, so that a hopeless search of an endless board ends; the range is from 1 to 2³¹.
    pub fn max_cells(mut self, max_cells: usize) -> Self {
        self.options.max_cells = max_cells.clamp(1, MAX_NODES);
        self
    }

    /// Works in `buffers`, so that a stream of searches allocates only its answers.
    pub fn reusing(mut self, buffers: &'a mut SearchBuffers<L::Cell>) -> Self {
        self.options.buffers = Some(buffers);
        self
    }

    /// The cheapest path to `goal`, which has no cells if that is the start.
    ///
    /// # Errors
    ///
    /// [`SearchError::NoPath`] if there is none. See [`SearchError`] for the rest.
    #[doc(alias = "shortest path")]
    pub fn path_to(self, goal: &L::Cell) -> Result<Path<L::Cell>, SearchError> {
        self.with_buffers(|search, buffers| {
            let open_goal = search.options.allow_blocked_goal.then_some(goal);
            let Self {
                options,
                blocked,
                footprint,
                ..
            } = search;
            // Finding this out by searching would cost the whole board.
            let hopeless = *goal != options.start
                && !(options.layout.contains(goal)
                    && has_room(
                        options.layout,
                        footprint,
                        goal,
                        &mut buffers.covered,
                        |cell| open_goal.is_none() && blocked(cell),
                    ));
            if hopeless {
                return Err(SearchError::NoPath);
            }
            search.first(buffers, open_goal, move |cell| cell == goal)
        })
    }

    /// The cheapest path to any cell that is `wanted`. That may be the start, and otherwise is
    /// not blocked.
    ///
    /// # Errors
    ///
    /// As for [`path_to`](Self::path_to).
    pub fn nearest(
        self,
        wanted: impl FnMut(&L::Cell) -> bool,
    ) -> Result<Path<L::Cell>, SearchError> {
        self.with_buffers(|search, buffers| search.first(buffers, None, wanted))
    }

    /// Like [`nearest`](Self::nearest), but of equally near cells takes the first with the least
    /// `key`.
    ///
    /// # Errors
    ///
    /// As for [`path_to`](Self::path_to).
    pub fn nearest_by_key<T: Ord>(
        self,
        mut wanted: impl FnMut(&L::Cell) -> bool,
        mut key: impl FnMut(&L::Cell) -> T,
    ) -> Result<Path<L::Cell>, SearchError> {
        self.with_buffers(|search, buffers| {
            let mut best: Option<(T, Arrival)> = None;
            search.walk(buffers, None, |arrival, cell| {
                if !wanted(cell) {
                    return Then::GoOn;
                }
                let key = key(cell);
                if best.as_ref().is_none_or(|(least, _)| key < *least) {
                    best = Some((key, arrival));
                }
                // A search that starts on a wanted cell stays there.
                let (node, _) = arrival;
                if node == 0 {
                    Then::Stop
                } else {
                    Then::FinishTies
                }
            })?;
            let (_, (end, cost)) = best.ok_or(SearchError::NoPath)?;
            Ok(tree::path_to(&buffers.tree.nodes, end, cost))
        })
    }

    /// Every cell that can be reached for at most `budget`.
    ///
    /// # Errors
    ///
    /// Any [`SearchError`] but `NoPath`.
    #[doc(alias("flood fill", "movement range"))]
    pub fn reach(mut self, budget: u64) -> Result<Reach<L::Cell>, SearchError> {
        self.options.max_cost = self.options.max_cost.min(budget);
        self.with_buffers(|search, buffers| {
            let mut arrivals = Vec::new();
            search.walk(buffers, None, |arrival, _| {
                arrivals.push(arrival);
                Then::GoOn
            })?;
            Ok(Reach::new(&buffers.tree.nodes, arrivals))
        })
    }

    /// Checks the start, then runs `query` with the caller's buffers or fresh ones.
    fn with_buffers<T>(
        mut self,
        query: impl FnOnce(&mut Self, &mut SearchBuffers<L::Cell>) -> Result<T, SearchError>,
    ) -> Result<T, SearchError> {
        let mut fresh = SearchBuffers::new();
        let buffers = self.options.buffers.take().unwrap_or(&mut fresh);
        if !self.options.layout.contains(&self.options.start) {
            return Err(SearchError::StartOutside);
        }
        if !self.footprint.is_one_cell() {
            check_footprint(&self.footprint, &self.options.start, buffers)?;
        }
        query(&mut self, buffers)
    }

    fn first(
        &mut self,
        buffers: &mut SearchBuffers<L::Cell>,
        open_goal: Option<&L::Cell>,
        mut wanted: impl FnMut(&L::Cell) -> bool,
    ) -> Result<Path<L::Cell>, SearchError> {
        let mut end = None;
        let found = &mut end;
        self.walk(buffers, open_goal, move |arrival, cell| {
            if !wanted(cell) {
                return Then::GoOn;
            }
            *found = Some(arrival);
            Then::Stop
        })?;
        let (end, cost) = end.ok_or(SearchError::NoPath)?;
        Ok(tree::path_to(&buffers.tree.nodes, end, cost))
    }

    /// `open_goal` is a cell that is known to be fit to end on, blocked or not.
    fn walk(
        &mut self,
        buffers: &mut SearchBuffers<L::Cell>,
        open_goal: Option<&L::Cell>,
        visit: impl FnMut(Arrival, &L::Cell) -> Then,
    ) -> Result<(), SearchError> {
        let Self {
            options,
            blocked,
            step_cost,
            footprint,
        } = self;
        let SearchBuffers {
            tree,
            queue,
            costs,
            covered,
            ..
        } = buffers;
        let Options {
            layout,
            max_cost,
            max_cells,
            ..
        } = *options;
        let can_enter = move |cell: &L::Cell| {
            has_room(layout, footprint, cell, covered, &mut *blocked) || open_goal == Some(cell)
        };
        let walk = Walk {
            layout,
            max_cost,
            max_cells,
            can_enter,
            visit,
        };
        tree.start(layout, options.start.clone(), step_cost.is_some());
        let result = match step_cost {
            None => walk.breadth_first(tree),
            Some(step_cost) => walk.cheapest_first(tree, queue, costs, step_cost),
        };
        tree.finish(layout);
        result
    }
}

/// Whether the footprint fits at `anchor`, a cell of the layout.
#[inline]
fn has_room<L: Layout>(
    layout: &L,
    footprint: &impl Footprint<L::Cell>,
    anchor: &L::Cell,
    covered: &mut Vec<L::Cell>,
    mut blocked: impl FnMut(&L::Cell) -> bool,
) -> bool {
    if footprint.is_one_cell() {
        return !blocked(anchor);
    }
    covered.clear();
    footprint.cover(anchor, covered).is_ok()
        && !covered.is_empty()
        && covered
            .iter()
            .all(|cell| layout.contains(cell) && !blocked(cell))
}

fn check_footprint<C: Eq + Hash>(
    footprint: &impl Footprint<C>,
    anchor: &C,
    SearchBuffers {
        covered, distinct, ..
    }: &mut SearchBuffers<C>,
) -> Result<(), FootprintError> {
    covered.clear();
    footprint.cover(anchor, covered)?;
    distinct.reset(covered.len());
    if covered.is_empty() {
        Err(FootprintError::Empty)
    } else if (0..covered.len())
        .any(|index| distinct.offer(index, |index| &covered[index]) != index)
    {
        Err(FootprintError::RepeatedCell)
    } else {
        Ok(())
    }
}

impl<L: Layout<Cell: fmt::Debug>, B, K, F> fmt::Debug for Search<'_, L, B, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("start", &self.options.start)
            .field("max_cost", &self.options.max_cost)
            .field("max_cells", &self.options.max_cells)
            .finish_non_exhaustive()
    }
}
