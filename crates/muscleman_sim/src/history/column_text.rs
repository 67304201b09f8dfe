//! A column as the RON of a save.

use std::collections::BTreeMap;

use muscleman_core::Id;

use crate::{
    board::components::SimComponent,
    error::SimError,
    history::{
        column::{Change, Column},
        numbers::Entries,
        packed_log::{ByteBudget, ImportError, pack, to_ron, unpack},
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
        let changed = self.log[..self.start].iter().chain(&self.start_values);
        let present: Vec<_> = changed
            .map(|(id, _)| (*id, self.get(*id).cloned()))
            .collect();
        let (name, log, ids) = (self.name.clone(), self.log.clone(), self.now.len());
        Box::new(move |entries, budget| {
            let mut is_logged = vec![false; ids];
            log.iter().for_each(|(id, _)| is_logged[id.index()] = true);
            let logged = present.iter().filter(|(id, _)| is_logged[id.index()]);
            let state: BTreeMap<_, _> = logged.map(|(id, value)| (id, value)).collect();
            let changes = if log.len() > LONGEST_LIST {
                pack(&name, &log, entries, budget)?
            } else {
                let changes = entries.iter().zip(&log);
                let changes = changes.map(|(entry, (id, value))| (entry, id, value));
                to_ron(&name, &Vec::from_iter(changes))?
            };
            let state = to_ron(&name, &Vec::from_iter(state))?;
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
            true => unpack(&text.changes, budget)?,
            false => read_list(&text.changes)?,
        };

        let order = entries.iter().zip(log.iter().map(|(id, _)| id));
        if !state.is_sorted_by(|a, b| a.0 < b.0) || !order.is_sorted_by(|a, b| a < b) {
            return Err(out_of_order());
        }
        let inconsistent = |problem: String| Err(ImportError::Inconsistent(problem));
        if let Some((id, _)) = state.last().filter(|(id, _)| *id > last_id) {
            return inconsistent(format!("it names {id}, which this game can't have reached"));
        }
        for (id, value) in state {
            self.set(id, value);
        }
        let is_unknown = |id: &Id| self.has_start_value.get(id.index()) != Some(&true);
        if let Some((id, _)) = log.iter().find(|(id, _)| is_unknown(id)) {
            return inconsistent(format!("it changes {id}, which is missing from the state"));
        }
        self.cursor = entries.iter().take_while(|&entry| entry < applied).count();
        self.log = log;
        Ok(entries)
    }
}

fn out_of_order() -> ImportError {
    ImportError::Inconsistent("its ids or entries are repeated or out of order".into())
}

fn read_list<C: SimComponent>(text: &str) -> Result<(Entries, Vec<Change<C>>), ImportError> {
    let list: Vec<(u32, Id, Option<C>)> = ron::from_str(text).map_err(ImportError::Changes)?;
    if !list.is_sorted_by_key(|(entry, ..)| entry) {
        return Err(out_of_order());
    }
    let mut entries = Entries::default();
    list.iter().for_each(|(entry, ..)| entries.push(*entry, 1));
    let log = list.into_iter().map(|(_, id, value)| (id, value));
    Ok((entries, log.collect()))
}
