//! Turning a save back into a history, and making sure that every state in it is possible.
//!
//! Nothing here touches a `World`, so a bad save never disturbs the current game. The moves are not
//! replayed, so a save still opens after a rule has been corrected.

use muscleman_core::{Dir, Id, Pos, Thing};
use muscleman_rules::{Board, is_settled};

use crate::{
    board::{
        check::{MAX_ID, check_cell, check_grip, check_shape, index_all, misfit},
        components::{ColumnStore, LastId, Position, Won, index_recorded},
        index::SpatialIndex,
        view::Store,
    },
    error::{
        Misfit, SimError,
        save::{MAX_BYTES, SaveError, SaveProblem},
    },
    history::{
        columns::{Columns, RecordedBoard},
        migration::{DECLARED_COLUMNS, Migration},
        numbers::Entries,
        packed_log::{ByteBudget, ImportError},
        record::History,
        registry::Registry,
        timeline::{Direction, EntryKind, Segment, Timeline},
    },
    level::setup::Setup,
    save::format::{SavedGame, damaged_column, parse_entry},
};

/// Each new thing takes more text than this, so a short file can't ask for large tables.
const LEAST_BYTES_PER_THING: usize = 8;

/// A rewind empties the lists of stale ids after this many entries, which keeps them short.
const FORGET_STALE_EVERY: usize = 1024;

/// The save's level, and its history with all that differs from that level marked stale.
pub(super) fn rebuild(save: &SavedGame, game: &Migration) -> Result<(Setup, History), SimError> {
    let registry = game.registry;
    if save.level.game() != registry.game() {
        return Err(SimError::OtherGame(save.level.game().map(Into::into)));
    }
    let setup = Setup::from_level(registry, &save.level_under(&registry.rules))?;
    let (columns, index) = setup.check(registry)?;
    let checked = || {
        let mut history = import(save, registry, columns, setup.picture.things.len())?;
        let applied = history.timeline.applied();
        rewind(&mut history, 0);
        if game.is_needed() {
            check_start(&history, &DECLARED_COLUMNS)?;
            game.run(&mut history, registry.columns().seeded(&setup.picture));
            rewind(&mut history, 0);
        } else {
            check_start(&history, &[])?;
        }
        verify(history, index, applied)
    };
    let history = checked().map_err(|error| error.in_file(save.path.as_deref()))?;
    Ok((setup, history))
}

fn impossible(why: impl Into<String>) -> SaveError {
    SaveProblem::Impossible(why.into()).into()
}

fn import(
    save: &SavedGame,
    registry: &Registry,
    mut columns: Columns,
    things: usize,
) -> Result<History, SaveError> {
    let new_things = save
        .columns
        .values()
        .map(|text| text.state.len() / LEAST_BYTES_PER_THING)
        .sum::<usize>();
    let last_id = Id((things + new_things).min(MAX_ID as usize) as u32);
    let applied = u32::try_from(save.applied)
        .unwrap_or(u32::MAX)
        .saturating_add(1);

    let (mut entries, mut budget) = (
        vec![Entries::default(); columns.len()],
        ByteBudget(MAX_BYTES),
    );
    for (name, text) in &save.columns {
        let unknown = || SaveProblem::UnknownComponent(name.clone());
        let column = columns.place_of_name(name).ok_or_else(unknown)?;
        let [state_line, changes_line] = save.lines.get(name).copied().unwrap_or([1; 2]);
        entries[column] = columns[column]
            .import(text, applied, last_id, &mut budget)
            .map_err(|error| match error {
                ImportError::State(error) => damaged_column(&error, name, state_line),
                ImportError::Changes(error) => damaged_column(&error, name, changes_line),
                ImportError::TooLarge => SaveProblem::TooLarge.into(),
                ImportError::Inconsistent(why) => {
                    impossible(format!("in `{name}`, {why}")).on_line(Some(changes_line))
                }
            })?;
    }

    for component in &registry.level_components {
        if let Some(column) = (component.log_default)(&mut columns) {
            entries[column].push(0, 1);
        }
    }

    let logs = entries
        .iter()
        .enumerate()
        .filter(|(_, log)| !log.is_empty());
    let mut left = Vec::from_iter(logs.map(|(column, log)| (column, log.iter().peekable())));
    let mut timeline = Timeline::default();
    let mut segments = Vec::new();
    let load = Some((EntryKind::Load, Default::default()));
    let words = save.history.split_whitespace().map(parse_entry);
    for (number, entry) in (0u32..).zip([load].into_iter().chain(words)) {
        let unreadable = || SaveProblem::Damaged(format!("entry {number} of `history` is no move"));
        let (kind, inputs) = entry.ok_or_else(unreadable)?;
        segments.clear();
        for &mut (column, ref mut left) in &mut left {
            let count = std::iter::from_fn(|| left.next_if_eq(&number)).count();
            segments.extend((count > 0).then_some(Segment { column, count }));
        }
        if segments.is_empty() && matches!(kind, EntryKind::Step | EntryKind::Edit) {
            return Err(impossible(format!(
                "entry {number} of `history` changes nothing"
            )));
        }
        timeline.push(kind, &inputs, &segments);
    }
    if applied as usize > timeline.len() || left.iter_mut().any(|(_, left)| left.peek().is_some()) {
        return Err(impossible(
            "`history` is shorter than `applied` or `changes` say",
        ));
    }
    if (applied as usize) < timeline.locked() {
        return Err(impossible("`applied` is before the last checkpoint"));
    }
    timeline.set_applied(applied as usize);
    Ok(History { columns, timeline })
}

/// Checks that a history that is all undone gives the level, in all columns but the `exempt`.
fn check_start(history: &History, exempt: &[usize]) -> Result<(), SaveError> {
    let mut columns = history.columns.iter().enumerate();
    match columns.find(|(place, column)| !exempt.contains(place) && !column.is_at_start()) {
        Some((_, column)) => Err(impossible(format!(
            "undoing all of `{}` doesn't lead back to the level",
            column.name()
        ))),
        None => Ok(()),
    }
}

/// Redoes a history that is all undone, checking each state, and goes back to where `applied`
/// entries are in effect.
fn verify(
    mut history: History,
    mut index: SpatialIndex,
    applied: usize,
) -> Result<History, SaveError> {
    let mut buffers = Buffers::default();
    for entry in 0..history.timeline.len() {
        history.stage(Direction::Forward);
        if entry == 0 {
            history
                .columns
                .iter_mut()
                .for_each(|column| column.start_here());
        }
        if history.timeline.kind(entry) == EntryKind::Checkpoint {
            history
                .columns
                .iter_mut()
                .for_each(|column| column.checkpoint_here());
        }
        (history.columns)
            .stale_ids(|columns, ids| check_changes(&mut index, columns, ids, &mut buffers))
            .map_err(|why| impossible(format!("after entry {entry} of `history`, {why}")))?;
        history.columns.forget_stale();
    }

    rewind(&mut history, applied);
    history
        .columns
        .iter_mut()
        .for_each(|column| column.mark_all_stale());
    Ok(history)
}

fn rewind(history: &mut History, applied: usize) {
    while history.timeline.applied() > applied {
        history.stage(Direction::Back);
        if history
            .timeline
            .applied()
            .is_multiple_of(FORGET_STALE_EVERY)
        {
            history.columns.forget_stale();
        }
    }
    history.columns.forget_stale();
}

#[derive(Default)]
struct Buffers {
    vacated: Vec<Pos>,
    arrivals: Vec<Thing>,
}

/// Brings `index` up to date with the changes to `ids`, and checks all that they can affect.
fn check_changes(
    index: &mut SpatialIndex,
    columns: &Columns,
    ids: &[Id],
    Buffers { vacated, arrivals }: &mut Buffers,
) -> Result<(), String> {
    let (Some(Won(_)), Some(&LastId(last_id))) = (columns.get(Id::LEVEL), columns.get(Id::LEVEL))
    else {
        return Err("the level's own state is missing".into());
    };
    let has_ids_after = |id: &Id| id.0 > last_id.0 && columns.get::<Position>(*id).is_some();
    if ids.first() == Some(&Id::LEVEL) {
        let (next, last) = (Id(last_id.0.saturating_add(1)), last_id);
        let was_used = last == Id::LEVEL || index.knows(last) || ids.binary_search(&last).is_ok();
        if !was_used || index.ids_from(next).any(|id| has_ids_after(&id)) {
            return Err(format!("the last id can't be {last_id}"));
        }
    }

    vacated.clear();
    arrivals.clear();
    for &id in ids {
        let thing = RecordedBoard { index, columns }.read_thing(id);
        if has_ids_after(&id) || (thing.is_none() && columns.get::<Position>(id).is_some()) {
            return Err(format!(
                "{id} is on the board without a kind, tags or an id in use"
            ));
        }
        vacated.extend(index.slot(id).pos);
        // All leave before any arrives, as in a step.
        index.set_position(id, None);
        match thing {
            Some(thing) => {
                check_shape(index, &thing).map_err(|error| error.to_string())?;
                arrivals.push(thing);
            }
            None => index_recorded(index, columns, id),
        }
    }
    index_all(index, columns, arrivals).map_err(|error| error.to_string())?;

    let changed = std::mem::take(&mut index.changed);
    let board = RecordedBoard { index, columns };
    check_surroundings(&board, ids, vacated, &changed).map_err(|error| error.to_string())
}

fn check_surroundings(
    board: &RecordedBoard,
    ids: &[Id],
    vacated: &[Pos],
    changed: &[Pos],
) -> Result<(), SimError> {
    let index = board.index;
    let blame = |cell: Pos, problem| {
        let thing: Option<Thing> = index
            .things_at(cell)
            .last()
            .and_then(|&id| board.read_thing(id));
        thing.map_or(Ok(()), |thing| Err(misfit(&thing, cell, problem)))
    };
    for &cell in vacated {
        let tags = index.things_at(cell).iter().map(|&id| index.slot(id).tags);
        check_cell(tags).or_else(|problem| blame(cell, problem))?;
    }
    let beside = vacated
        .iter()
        .flat_map(|&cell| Dir::ALL.map(|dir| cell + dir));
    for id in beside
        .filter_map(|cell| board.occupant(cell))
        .chain(ids.iter().copied())
    {
        if board.holding(id).is_some() {
            board
                .read_thing(id)
                .map_or(Ok(()), |thing| check_grip(board, &thing))?;
        }
    }
    let unsettled = changed.iter().find(|&&cell| !is_settled(board, cell));
    unsettled.map_or(Ok(()), |&cell| blame(cell, Misfit::Unsettled))
}
