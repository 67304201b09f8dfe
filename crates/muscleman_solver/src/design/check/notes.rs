//! Floor, rubble, patrols and players that make no difference to a level.

use muscleman_core::{Event, Id, Moves, Pos, Tags};
use rustc_hash::FxHashSet;

use crate::{
    answer::Answer,
    design::check::{case::Without, run::CheckRun, without::level_without},
    error::SolveError,
    findings::Note,
    search::{scheduler::Hunt, worker::Start},
    solver::Aim,
    space::audit::AUDITED_STEPS_PER_QUESTION,
};

/// The work of each search. It is small, as notes must not delay a verdict.
const EFFORT: u64 = 100_000;
/// How many things are tried, which is few for the same reason.
const MAX_THINGS: usize = 24;

/// Tries the level without each such thing, and with its unused floor walled up.
pub(super) fn find(run: &CheckRun) -> Result<Vec<Note>, SolveError> {
    let Some(best) = run
        .shortest()
        .outcome
        .moves()
        .filter(|moves| !moves.is_empty())
    else {
        return Ok(Vec::new());
    };
    let (picture, mut notes) = (&run.picture, Vec::new());
    let has_several_players = picture.tagged(Tags::PLAYER).count() > 1;
    let items = run.level.items().count();
    let things = picture.things.iter().filter(|thing| {
        thing.id.index() <= items
            && (thing.tags.intersects(Tags::WALL_WEAK | Tags::PATROL)
                || has_several_players && thing.tags.contains(Tags::PLAYER))
    });
    for thing in things.take(MAX_THINGS) {
        let seat = picture
            .tagged(Tags::PLAYER)
            .position(|player| player.id == thing.id && !picture.catalog.has_one_seat());
        if let Some(is_proved) = changes_nothing(run, &[thing.id], &[], &without_seat(best, seat))?
        {
            notes.push(Note {
                kind: Some(thing.kind),
                cells: vec![thing.pos],
                is_proved,
            });
        }
    }
    let cells = unused_floor(run, best)?;
    if !cells.is_empty()
        && let Some(is_proved) = changes_nothing(run, &[], &cells, best)?
    {
        notes.push(Note {
            kind: None,
            cells,
            is_proved,
        });
    }
    Ok(notes)
}

/// `moves` without the inputs of the player in `seat`.
fn without_seat(moves: &Moves, seat: Option<usize>) -> Moves {
    let others = |command| match command {
        muscleman_core::Command::Step(inputs) => {
            let kept = inputs
                .iter()
                .enumerate()
                .filter(|&(place, _)| Some(place) != seat);
            muscleman_core::Command::Step(kept.map(|(_, &input)| input).collect())
        }
        other => other,
    };
    moves.iter().map(others).collect()
}

/// The bare floor of a player's room that nothing enters in `best`.
fn unused_floor(run: &CheckRun, best: &Moves) -> Result<Vec<Pos>, SolveError> {
    let picture = &run.picture;
    let mut taken: FxHashSet<_> = picture
        .things
        .iter()
        .flat_map(|thing| thing.cells())
        .collect();
    // Rules of the user's own may have moved things as the level loaded.
    taken.extend(run.level.items().map(|(cell, _)| cell));
    run.worker.load(Start::Level(run.level))?;
    let (mut sim, mut budget) = (run.worker.sim.get(), run.solver.budget(run.deadline));
    for command in best.iter() {
        if budget.poll().is_err() {
            return Ok(Vec::new());
        }
        let moved: Vec<_> = sim
            .play(command)?
            .iter()
            .filter_map(|event| match *event {
                Event::Moved { id, to, .. } => Some((id, to)),
                _ => None,
            })
            .collect();
        for (id, to) in moved {
            taken.extend(
                picture
                    .thing(id)
                    .map_or(muscleman_core::Size::ONE, |thing| thing.size)
                    .cells(to),
            );
        }
    }
    let walls = picture
        .things
        .iter()
        .filter(|thing| thing.tags == Tags::SOLID_WALL);
    let (mut seen, mut floor): (FxHashSet<_>, _) =
        (walls.map(|wall| wall.pos).collect(), Vec::new());
    let mut pending: Vec<_> = picture
        .tagged(Tags::PLAYER)
        .map(|player| player.pos)
        .collect();
    while let Some(cell) = pending.pop() {
        if run.level.size().contains(cell) && seen.insert(cell) {
            floor.extend((!taken.contains(&cell)).then_some(cell));
            pending.extend(muscleman_core::Dir::ALL.map(|dir| cell + dir));
        }
    }
    floor.sort_unstable();
    Ok(floor)
}

/// Searches the level without the things `gone` and with new `walls`, trying `guess` first. `Some`
/// if no answer changes, with whether that is proved.
fn changes_nothing(
    run: &CheckRun,
    gone: &[Id],
    walls: &[Pos],
    guess: &Moves,
) -> Result<Option<bool>, SolveError> {
    let CheckRun {
        solver,
        worker,
        deadline,
        ..
    } = *run;
    if solver.budget(deadline).poll().is_err() {
        return Ok(None);
    }
    let reader = worker.sim.get().reader();
    let Ok(level) = level_without(&reader, run.level, gone, walls) else {
        return Ok(None);
    };
    let mut is_proved = true;
    for case in run.cases.iter().filter(|case| case.is_declared) {
        let mut solver = case.without.restrict(solver).aim(Aim::Short);
        (solver.effort, solver.audited_steps) = (EFFORT, AUDITED_STEPS_PER_QUESTION);
        worker.load(Start::Level(&level))?;
        let mut hunt = Hunt::new(
            &worker.with_known_misses(&run.known_misses),
            &solver,
            deadline,
        )?;
        hunt.try_moves(guess)?;
        let answer = hunt.finish()?;
        let steps = |answer: &Answer| {
            answer.outcome.moves().map(|moves| {
                if case.without == Without::Nothing {
                    moves.len()
                } else {
                    0
                }
            })
        };
        if steps(&answer) != steps(&case.answer) {
            return Ok(None);
        }
        is_proved &= ![&answer, &case.answer]
            .iter()
            .any(|answer| answer.outcome.limit().is_some());
    }
    Ok(Some(is_proved))
}
