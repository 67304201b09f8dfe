//! A [`Thing`] as components, and back.

use bevy_ecs::prelude::*;
use muscleman_core::{Id, Item, Size, Tags, Thing};

use crate::board::components::{
    BuiltIn, Channel, Contents, Facing, Footprint, Holding, LastId, Lost, OfKind, PatrolRoute,
    Position, RouteStep, Tagged, Variables, Won,
};

/// The components that make up a [`Thing`].
pub(crate) type Parts<'a> = (
    &'a Position,
    &'a OfKind,
    &'a Tagged,
    Option<&'a Footprint>,
    Option<&'a Facing>,
    Option<&'a Holding>,
    Option<&'a Contents>,
    Option<&'a Channel>,
    Option<&'a PatrolRoute>,
    Option<&'a RouteStep>,
    Option<&'a Variables>,
);

pub(crate) fn assemble(id: Id, parts: Parts) -> Thing {
    let (position, kind, tags, size, facing, holding, contents, channel, route, step, values) =
        parts;
    let mut thing = Thing::new(id, &Item::Plain(kind.0.clone()), position.0);
    thing.tags = tags.0;
    thing.size = size.map_or(Size::ONE, |size| size.0);
    thing.facing = facing.map(|facing| facing.0);
    thing.holding = holding.and_then(|holding| holding.0);
    thing.contains = contents.map(|contents| contents.0);
    thing.channel = channel.map(|channel| channel.0.clone());
    thing.route = route.map(|route| route.0.clone());
    thing.route_step = step.map_or(0, |step| step.0);
    thing.values = values.map(|it| it.0.clone()).unwrap_or_default();
    thing
}

/// Where the components of a thing are put: on an entity, or in the history's columns.
pub(crate) trait PartSink {
    fn put<C: BuiltIn>(&mut self, part: C);
}

impl PartSink for EntityWorldMut<'_> {
    fn put<C: BuiltIn>(&mut self, part: C) {
        self.insert(part);
    }
}

/// Hands `sink` the components of the level's own entity.
pub(crate) fn put_level_parts(picture: &muscleman_core::Picture, sink: &mut impl PartSink) {
    sink.put(Won(picture.won));
    sink.put(LastId(
        picture.things.last().map_or(Id::LEVEL, |thing| thing.id),
    ));
    if !picture.values.is_empty() {
        sink.put(Variables(picture.values.clone()));
    }
    picture
        .lost
        .iter()
        .for_each(|why| sink.put(Lost(why.clone())));
}

/// Hands `sink` the components of `thing` that not every thing has.
pub(crate) fn put_optional_parts(thing: &Thing, sink: &mut impl PartSink) {
    if thing.size != Size::ONE {
        sink.put(Footprint(thing.size));
    }
    if let Some(dir) = thing.facing {
        sink.put(Facing(dir));
    }
    if thing.tags.contains(Tags::PLAYER) || thing.holding.is_some() {
        sink.put(Holding(thing.holding));
    }
    if let Some(contents) = thing.contains {
        sink.put(Contents(contents));
    }
    if let Some(channel) = &thing.channel {
        sink.put(Channel(channel.clone()));
    }
    if !thing.values.is_empty() {
        sink.put(Variables(thing.values.clone()));
    }
    if let Some(route) = &thing.route {
        sink.put(PatrolRoute(route.clone()));
        sink.put(RouteStep(thing.route_step));
    }
}
