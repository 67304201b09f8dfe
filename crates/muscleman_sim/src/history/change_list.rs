//! Writing changes as a RON list.

use std::fmt::Write;

use muscleman_core::{Id, Name};

use crate::{
    board::components::SimComponent,
    error::SimError,
    history::{
        codec::unserialisable,
        column::{Change, write_ron},
    },
};

/// A list of one component's changes, as it is being written: `[(id,value),..]`.
pub(super) struct ChangeList<'a> {
    component: &'a Name,
    text: String,
}

impl<'a> ChangeList<'a> {
    pub fn new(component: &'a Name) -> Self {
        let text = "[".into();
        Self { component, text }
    }

    /// Adds `(id,value)`, or `(entry,id,value)`, and gives the bytes that it takes.
    pub fn push<C: SimComponent>(
        &mut self,
        entry: Option<u32>,
        (id, value): &Change<C>,
    ) -> Result<u64, SimError> {
        self.push_tuple(entry, *id, &|text| write_ron(text, value.as_ref()))
    }

    /// The part of [`push`](Self::push) that is compiled once for all the component types.
    fn push_tuple(
        &mut self,
        entry: Option<u32>,
        id: Id,
        write_value: &dyn Fn(&mut String) -> ron::Result<()>,
    ) -> Result<u64, SimError> {
        let text = &mut self.text;
        if text != "[" {
            text.push(',');
        }
        let start = text.len();
        // Writing to a `String` can't fail.
        _ = match entry {
            Some(entry) => write!(text, "({entry},{},", id.0),
            None => write!(text, "({},", id.0),
        };
        write_value(text).map_err(|error| unserialisable(self.component, error))?;
        text.push(')');
        Ok((text.len() - start) as u64)
    }

    pub fn finish(self) -> String {
        self.text + "]"
    }
}
