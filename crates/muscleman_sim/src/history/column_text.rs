//! A column as the RON of a save.

use muscleman_core::Id;

use crate::{
    board::components::SimComponent,
    error::SimError,
    history::{
        change_list::ChangeList,
        column::{Change, Column, keep_first_of_each_id},
        numbers::Entries,
        packed_log::{ByteBudget, ImportError, pack, unpack},
    },
};

/// A log with more changes than this is [packed](pack).
const LONGEST_LIST: usize = 1 << 16;

/// One column's part of a save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ColumnText {
    /// The present value of each id that the log names: `[(id, value), ..]`.
    pub state: String,
    /// The log: `[(entry, id, value), ..]`, or else packed.
    pub changes: String,
}

impl ColumnText {
    pub fn is_packed(&self) -> bool {
        self.changes.starts_with("Packed")
    }
}

/// Writes a column as text, given the entry of each change in its log.
pub(crate) type Export =
    Box<dyn Fn(&Entries, &mut ByteBudget) -> Result<ColumnText, SimError> + Send + Sync>;

pub(crate) trait AsText {
    /// A copy of what a save needs.
    fn export(&self) -> Export;

    /// Fills a seeded column from text, and gives the entry of each change. The seeds become the
    /// start, which undoing everything must lead back to.
    fn import(
        &mut self,
        text: &ColumnText,
        applied: u32,
        last_id: Id,
        budget: &mut ByteBudget,
    ) -> Result<Entries, ImportError>;
}

impl<C: SimComponent> AsText for Column<C> {
    fn export(&self) -> Export {
        let (name, log) = (self.name.clone(), self.log.clone());
        let mut present = Vec::new();
        for changes in [&self.log[..self.start], &self.start_values] {
            for &(id, _) in changes {
                present.push((id, self.get(id).cloned()));
            }
        }
        let id_count = self.now.len();
        Box::new(move |entries, budget| {
            let changes = if log.len() > LONGEST_LIST {
                pack(&name, &log, entries, budget)?
            } else {
                let mut list = ChangeList::new(&name);
                for (entry, change) in entries.iter().zip(&log) {
                    list.push(Some(entry), change)?;
                }
                list.finish()
            };
            let mut is_logged = vec![false; id_count];
            log.iter().for_each(|(id, _)| is_logged[id.index()] = true);
            let ids = Vec::from_iter(present.iter().map(|(id, _)| *id));
            let mut state = ChangeList::new(&name);
            for (_, place) in logged_places(&ids, &is_logged) {
                state.push(None, &present[place])?;
            }
            let state = state.finish();
            Ok(ColumnText { state, changes })
        })
    }

    fn import(
        &mut self,
        text: &ColumnText,
        applied: u32,
        last_id: Id,
        budget: &mut ByteBudget,
    ) -> Result<Entries, ImportError> {
        let state: Vec<Change<C>> = ron::from_str(&text.state).map_err(ImportError::State)?;
        let (entries, log) = match text.is_packed() {
            true => unpack(&self.name, &text.changes, budget)?,
            false => read_list(&text.changes)?,
        };

        let state_ids = Vec::from_iter(state.iter().map(|(id, _)| *id));
        check_ids(
            &state_ids,
            &mut log.iter().map(|(id, _)| *id),
            &entries,
            last_id,
        )?;
        for (id, value) in state {
            self.set(id, value);
        }
        let is_unknown = |id: &Id| self.has_start_value.get(id.index()) != Some(&true);
        if let Some((id, _)) = log.iter().find(|(id, _)| is_unknown(id)) {
            let problem = format!("it changes {id}, which is missing from the state");
            return Err(ImportError::Inconsistent(problem));
        }
        self.cursor = count_before(&entries, applied);
        self.log = log;
        Ok(entries)
    }
}

/// Each of `ids` that is logged, in order of id, with its first place among them.
fn logged_places(ids: &[Id], is_logged: &[bool]) -> Vec<(Id, usize)> {
    let mut places = Vec::from_iter(ids.iter().copied().zip(0..));
    places.retain(|(id, _)| is_logged[id.index()]);
    keep_first_of_each_id(&mut places);
    places
}

fn check_ids(
    state: &[Id],
    log: &mut dyn Iterator<Item = Id>,
    entries: &Entries,
    last_id: Id,
) -> Result<(), ImportError> {
    if !state.is_sorted_by(|a, b| a < b) || !entries.iter().zip(log).is_sorted_by(|a, b| a < b) {
        return Err(out_of_order());
    }
    match state.last().filter(|&&id| id > last_id) {
        Some(id) => Err(ImportError::Inconsistent(format!(
            "it names {id}, which this game can't have reached"
        ))),
        None => Ok(()),
    }
}

fn count_before(entries: &Entries, entry: u32) -> usize {
    entries.iter().take_while(|&other| other < entry).count()
}

fn out_of_order() -> ImportError {
    ImportError::Inconsistent("its ids or entries are repeated or out of order".into())
}

fn read_list<C: SimComponent>(text: &str) -> Result<(Entries, Vec<Change<C>>), ImportError> {
    let list: Vec<(u32, Id, Option<C>)> = ron::from_str(text).map_err(ImportError::Changes)?;
    let (mut entries, mut log, mut last_entry) =
        (Entries::default(), Vec::with_capacity(list.len()), 0);
    for (entry, id, value) in list {
        if entry < std::mem::replace(&mut last_entry, entry) {
            return Err(out_of_order());
        }
        entries.push(entry, 1);
        log.push((id, value));
    }
    Ok((entries, log))
}
