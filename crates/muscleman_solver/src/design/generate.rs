//! Generating levels, by hill climbing from a random board or from a draft.

use std::{
    ops::{ControlFlow, RangeInclusive},
    sync::atomic::{AtomicBool, Ordering},
};

use fastrand::Rng;
use muscleman_core::{Item, Kind, Pos, Size, Tags};
use muscleman_level::{Axis, Draft, DraftError, Level, Problem};
use rustc_hash::FxHashSet;

use crate::{
    answer::{Limit, Outcome},
    design::{
        changes::{CellChange, inside, is_wall},
        check::BRIEF_EFFORT,
        shape::Shape,
        sketch::Materials,
        trial::{Evaluator, TestedNeed, Trial},
    },
    error::SolveError,
    parallel::in_order,
    search::worker::Worker,
    solver::{Aim, Solver},
    stop::Stop,
};

/// The work of each search. A board that needs more is passed over, which keeps levels tight.
const EFFORT: u64 = 60_000;
/// How many boards an attempt tries without a gain before it gives up, or settles for what it has.
const PATIENCE: u32 = 250;
/// How many more boards an attempt tries once it has a level that meets the brief.
const POLISH: u32 = 600;
/// The score of a need that is proved, on a scale where a step too many or too few costs 1.
const NEED_SCORE: f64 = 30.0;
/// Puts any level that meets the brief above all that don't.
const BRIEF_MET_SCORE: f64 = 1000.0;
/// What each step and each thing costs a level that meets the brief, so that tight levels win.
const STEP_PENALTY: f64 = 0.4;
const THING_PENALTY: f64 = 0.5;
/// What each mechanic of the solution earns a level that doesn't meet the brief yet.
const MECHANIC_SCORE: f64 = 0.5;
/// A smaller rise of the score doesn't renew an attempt's patience.
const MIN_GAIN: f64 = 0.5;
/// The score that a level may lose when unreachable floor is walled up.
const WALLING_SLACK: f64 = 1.0;
/// The score that a level may lose when a thing that plays no part is removed.
const TIDYING_SLACK: f64 = 100.0;
/// How many changes make the next board. One entry is drawn at random, so most boards get one.
const CHANGES_PER_BOARD: [i32; 6] = [1, 1, 1, 2, 2, 3];
/// How often a change is drawn before giving up, as many draws don't fit the board.
const DRAWS_PER_CHANGE: i32 = 20;

/// The specification of the levels that [`Solver::generate`] makes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Brief {
    /// The board to vary, or an [empty room](Draft::new) to fill. Its `needs` have to hold in each
    /// new level, and its locked cells stay as they are.
    pub draft: Draft,
    /// The lengths that the shortest solution may have.
    pub steps: RangeInclusive<usize>,
    /// The random seed. The same brief with the same seed gives the same levels, on any machine and
    /// number of threads.
    pub seed: u64,
    /// Levels with `needs`, such as the game's campaign. They tell which kinds of things go with a
    /// mechanic. Nothing of their boards is used.
    pub examples: Vec<Level>,
    /// Levels that are not to be made again.
    pub known: Vec<Level>,
}

impl Brief {
    /// A brief for levels of 10 to 60 steps, with the seed 0 and no examples.
    pub fn new(draft: Draft) -> Self {
        Self {
            draft,
            steps: 10..=60,
            seed: 0,
            examples: Vec::new(),
            known: Vec::new(),
        }
    }
}

impl Solver {
    /// Generates levels until `take` breaks. `take` gets the result of each attempt in order: a
    /// level, or `None` if the attempt failed. Each level passes its [`check`](Self::check) without
    /// a warning, has its solution and its `needs`, and is not a rotation or a mirror image of
    /// another.
    ///
    /// Returns the limit that stopped the generator, if one did. The time limit is for the whole
    /// call.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    #[doc(alias("procedural", "pcg"))]
    pub fn generate(
        &self,
        brief: &Brief,
        mut take: impl FnMut(Option<Level>) -> ControlFlow<()>,
    ) -> Result<Option<Limit>, SolveError> {
        let (deadline, is_over, mut end) = (self.deadline(), AtomicBool::new(false), Ok(None));
        let mut solver = self.clone().aim(Aim::Shortest).threads(1);
        solver.effort = EFFORT;
        let reader = self.make_world().reader();
        let known = brief
            .known
            .iter()
            .map(|level| Draft::of(&reader, level))
            .chain([brief.draft.clone()]);
        let mut seen_forms: FxHashSet<_> = known.map(canonical_form).collect();
        in_order(
            0..u64::MAX,
            self.thread_count(),
            || Worker::new(self),
            |worker, number| {
                let evaluator = Evaluator {
                    solver: solver.clone(),
                    worker,
                    deadline,
                };
                let rng = Rng::with_seed(Rng::with_seed(brief.seed).u64(..) ^ number).fork();
                Attempt {
                    evaluator,
                    brief,
                    rng,
                    is_over: &is_over,
                }
                .run()
            },
            |made| {
                let flow = match made {
                    Ok(level) => take(level.filter(|level| {
                        seen_forms.insert(canonical_form(Draft::of(&reader, level)))
                    })),
                    Err(stop) => {
                        end = match stop {
                            Stop::Limit(limit) => Ok(Some(limit)),
                            Stop::Error(error) => Err(error),
                        };
                        ControlFlow::Break(())
                    }
                };
                is_over.store(flow.is_break(), Ordering::Relaxed);
                flow
            },
        );
        end
    }
}

/// A text that is the same for a board and all its rotations and mirror images.
fn canonical_form(mut draft: Draft) -> String {
    let views = (0..8).map(|view| {
        let whole = (Pos::default(), draft.size());
        if view == 4 {
            draft.flip(whole, Axis::X);
        } else {
            draft.turn(whole);
        }
        let seen = draft
            .things(Tags::all())
            .filter(|thing| thing.kind != Kind::Wall);
        let contents: Vec<_> = seen.filter_map(|thing| thing.contains).collect();
        format!("{}{contents:?}", draft.picture())
    });
    views.min().unwrap_or_default()
}

/// How many things lie on other terrain. An exit under water needs a bridge, but is no puzzle.
fn stacked_terrain(draft: &Draft) -> usize {
    let flat = |at| {
        let things = draft.cell(at).iter().map(|item| draft.thing(item));
        things
            .filter(|thing| {
                !thing
                    .tags
                    .intersects(Tags::PLAYER | Tags::PATROL | Tags::PUSHABLE)
            })
            .count()
    };
    let cells = draft.size().cells(Pos::default());
    cells.map(|at| flat(at).saturating_sub(1)).sum()
}

/// One hill climb, which gives at most one level.
struct Attempt<'a> {
    evaluator: Evaluator<'a>,
    brief: &'a Brief,
    rng: Rng,
    is_over: &'a AtomicBool,
}

/// A trial, its score, and whether it is what the brief asks for.
struct Scored {
    trial: Trial,
    score: f64,
    meets_brief: bool,
}

impl Attempt<'_> {
    fn run(mut self) -> Result<Option<Level>, Stop> {
        let mut start = self.brief.draft.clone();
        let is_blank = start
            .size()
            .cells(Pos::default())
            .all(|cell| start.cell(cell).is_empty() || is_wall(&start, cell));
        ["solution", "id"]
            .into_iter()
            .for_each(|field| _ = start.set_field(field, ""));
        // A missing player, or a board that the rules refuse, may be mended by later changes.
        if let Err(DraftError { problem, .. }) = start.level()
            && !matches!(problem, Problem::NoPlayer | Problem::Refused(_))
        {
            return Err(SolveError::Level(problem.into()).into());
        }
        let reader = self.evaluator.worker.sim.get().reader();
        let materials = Materials::choose(
            &mut start,
            &reader,
            &self.brief.examples,
            is_blank,
            &mut self.rng,
        );

        let (mut best, mut patience, mut polish) = (None::<Scored>, PATIENCE, POLISH);
        while patience > 0 && polish > 0 {
            if self.is_over.load(Ordering::Relaxed) {
                return Err(Limit::Cancelled.into());
            }
            let mut draft = match &best {
                Some(best) => best.trial.draft.clone(),
                None if is_blank => materials.sketch(&start, &mut self.rng),
                None => start.clone(),
            };
            for _ in 0..CHANGES_PER_BOARD[self.rng.u32(..CHANGES_PER_BOARD.len() as u32) as usize] {
                draft = (0..DRAWS_PER_CHANGE)
                    .find_map(|_| {
                        materials
                            .change(&draft, &mut self.rng)
                            .filter(|new| stacked_terrain(new) <= stacked_terrain(&draft))
                    })
                    .unwrap_or(draft);
            }
            patience -= 1;
            polish -= u32::from(best.as_ref().is_some_and(|best| best.meets_brief));
            if let Some(new) = self.score(draft, best.as_ref(), 0.0)? {
                if best
                    .as_ref()
                    .is_none_or(|best| new.score > best.score + MIN_GAIN)
                {
                    patience = PATIENCE;
                }
                best = Some(new);
            }
        }
        match best.filter(|best| best.meets_brief) {
            Some(best) => self.finish(best),
            None => Ok(None),
        }
    }

    /// The score of `draft`, if it can be won and that is at most `slack` below its parent's.
    fn score(
        &self,
        draft: Draft,
        parent: Option<&Scored>,
        slack: f64,
    ) -> Result<Option<Scored>, Stop> {
        let (to_beat, steps_wanted) = (
            parent.map_or(f64::MIN, |parent| parent.score - slack),
            &self.brief.steps,
        );
        let trial = self
            .evaluator
            .solve(draft, parent.map(|parent| &parent.trial))?;
        let Some((steps, mut trial)) =
            trial.and_then(|trial| Some((trial.answer.outcome.fewest_steps()?, trial)))
        else {
            return Ok(None);
        };
        let steps_off = steps_wanted
            .start()
            .saturating_sub(steps)
            .max(steps.saturating_sub(*steps_wanted.end()));
        let must_meet_brief = parent.is_some_and(|parent| parent.meets_brief);
        if must_meet_brief && steps_off > 0 {
            return Ok(None);
        }
        self.evaluator
            .test_needs(&mut trial, parent.map(|parent| &parent.trial))?;
        let need = |need: &TestedNeed| match &need.without.outcome {
            Outcome::Unsolvable => NEED_SCORE,
            // The longer the bypass is, the nearer the need is to holding.
            Outcome::Solved(moves) if moves.len() > steps => {
                NEED_SCORE * (0.8 - 0.4 * steps as f64 / moves.len() as f64)
            }
            Outcome::Solved(_) => 0.0,
            Outcome::Limit(_) | Outcome::Unproved { .. } => NEED_SCORE * 0.7,
        };
        let meets_brief = steps_off == 0
            && steps > 0
            && trial
                .needs
                .iter()
                .all(|need| need.without.outcome == Outcome::Unsolvable);
        let things = trial
            .level
            .items()
            .filter(|(_, item)| item.kind() != Kind::Wall)
            .count() as f64;
        let mut score = trial.needs.iter().map(need).sum::<f64>() - steps_off as f64;
        if meets_brief {
            // Prefer a level that is hard for its length, with few things.
            score += BRIEF_MET_SCORE + self.evaluator.difficulty(&trial, EFFORT / 4)?
                - STEP_PENALTY * steps as f64
                - THING_PENALTY * things;
        } else {
            // A solution that uses more mechanics is more likely to come to use the needed ones.
            score += MECHANIC_SCORE * trial.answer.mechanics.iter().count() as f64;
        }
        Ok((score >= to_beat).then_some(Scored {
            trial,
            score,
            meets_brief,
        }))
    }

    /// Removes what plays no part in the level, and gives the result if it passes a check.
    fn finish(&self, mut best: Scored) -> Result<Option<Level>, Stop> {
        let size: Size = best.trial.draft.size();
        let (mut walled, inside) = (best.trial.draft.clone(), inside(&best.trial.draft));
        let is_closed = size
            .cells(Pos::default())
            .filter(|cell| cell.x == 0 || cell.y == 0)
            .all(|cell| is_wall(&walled, cell));
        let pockets = size
            .cells(Pos::default())
            .zip(inside)
            .filter(|(at, is_inside)| is_closed && !is_inside && !walled.locked().contains(at));
        walled.paint(
            Vec::from_iter(pockets.map(|(cell, _)| cell)),
            &Item::Plain(Kind::Wall),
        );
        best = self
            .score(walled, Some(&best), WALLING_SLACK)?
            .unwrap_or(best);
        for body in Shape::all_on(&best.trial.draft)
            .into_iter()
            .filter(Shape::is_body)
        {
            let (mut draft, steps) = (
                best.trial.draft.clone(),
                best.trial.answer.outcome.fewest_steps(),
            );
            body.erase_from(&mut draft);
            if body.cells().all(|cell| !draft.locked().contains(&cell))
                && let Some(new) = self.score(draft, Some(&best), TIDYING_SLACK)?
                && new.trial.answer.outcome.fewest_steps() == steps
            {
                best = new;
            }
        }
        let bodies = Shape::all_on(&best.trial.draft)
            .into_iter()
            .filter(Shape::is_body);
        let in_bodies = Vec::from_iter(bodies.flat_map(|body| Vec::from_iter(body.cells())));
        for cell in size.cells(Pos::default()).chain(size.cells(Pos::default())) {
            let (draft, steps) = (
                best.trial.draft.clone(),
                best.trial.answer.outcome.fewest_steps(),
            );
            let plainer: &[_] = match draft.cell(cell).last() {
                _ if in_bodies.contains(&cell) => &[],
                None | Some(Item::Plain(Kind::Wall)) => &[],
                Some(Item::BoxWith(_)) => &[None, Some(Kind::Wall), Some(Kind::Box)],
                Some(_) => &[None, Some(Kind::Wall)],
            };
            for kind in plainer {
                let change =
                    (*kind).map_or(CellChange::Erase, |kind| CellChange::Paint(kind.into()));
                if let Some(draft) = change.make(&draft, cell)
                    && let Some(new) = self.score(draft, Some(&best), TIDYING_SLACK)?
                    && new.trial.answer.outcome.fewest_steps() == steps
                {
                    best = new;
                    break;
                }
            }
        }
        let (mut solver, level) = (
            self.evaluator
                .solver
                .clone()
                .time_limit(std::time::Duration::MAX),
            best.trial.level,
        );
        solver.effort = BRIEF_EFFORT;
        let check = solver.check_with(self.evaluator.worker, &level)?;
        Ok((check.limit().is_none() && check.faults().is_empty()).then(|| check.completed(&level)))
    }
}
