//! The plates and doors of each channel.

use std::collections::HashMap;

use muscleman_core::{Id, Name, Tags};
use muscleman_rules::Tally;

#[derive(Debug, Default)]
struct Channel {
    plates: Tally,
    doors: Vec<Id>,
}

#[derive(Debug, Default)]
pub(super) struct Channels {
    numbers: HashMap<Name, u32>,
    channels: Vec<Channel>,
}

/// A thing's channel, and its tags.
type Link = Option<(u32, Tags)>;

impl Channels {
    pub fn number(&mut self, name: &Name) -> u32 {
        *self.numbers.entry(name.clone()).or_insert_with(|| {
            self.channels.push(Channel::default());
            self.channels.len() as u32 - 1
        })
    }

    pub fn plates(&self, channel: u32) -> Tally {
        self.channels[channel as usize].plates
    }

    /// Moves `id` from its `old` link to its `new` one, and calls `switched` with each door whose
    /// channel has gone on or off.
    pub fn relink(&mut self, id: Id, old: Link, new: Link, mut switched: impl FnMut(Id)) {
        let as_role = |link: Link, role| link.filter(|(_, tags)| tags.contains(role));

        let door_of = |link| as_role(link, Tags::DOOR).map(|(channel, _)| channel);
        if door_of(old) != door_of(new) {
            for (channel, is_member) in [(door_of(old), false), (door_of(new), true)] {
                if let Some(channel) = channel {
                    set_member(&mut self.channels[channel as usize].doors, id, is_member);
                }
            }
        }

        let plates = [
            (as_role(old, Tags::PLATE), -1),
            (as_role(new, Tags::PLATE), 1),
        ];
        let was_on = plates.map(|(link, _)| {
            link.map(|(channel, _)| (channel, self.plates(channel).is_complete()))
        });
        for (link, change) in plates {
            let Some((channel, tags)) = link else {
                continue;
            };
            let tally = &mut self.channels[channel as usize].plates;
            tally.total = tally.total.saturating_add_signed(change);
            if tags.contains(Tags::PRESSED) {
                tally.met = tally.met.saturating_add_signed(change);
            }
        }
        for (channel, was_on) in was_on.into_iter().flatten() {
            let channel = &self.channels[channel as usize];
            if channel.plates.is_complete() != was_on {
                channel.doors.iter().copied().for_each(&mut switched);
            }
        }
    }
}

/// Adds `id` to a sorted list, or takes it out.
pub(super) fn set_member(list: &mut Vec<Id>, id: Id, is_member: bool) {
    match list.binary_search(&id) {
        Err(place) if is_member => list.insert(place, id),
        Ok(place) if !is_member => drop(list.remove(place)),
        _ => {}
    }
}
