//! A [`Thing`] as components, and back.

use bevy_ecs::{prelude::*, query::QueryData};
use muscleman_core::{Catalog, Id, Item, Kind, Picture, Size, Tags, Thing};

use crate::board::{
    components::{
        BuiltIn, Channel, Contents, Facing, Footprint, Holding, LastId, Lost, OfKind, PatrolRoute,
        Position, RouteStep, Tagged, Variables, Won,
    },
    stored_contents,
};

/// The components that make up a [`Thing`].
#[derive(QueryData)]
pub(crate) struct PartsQuery {
    pub position: &'static Position,
    pub kind: &'static OfKind,
    pub tags: &'static Tagged,
    pub footprint: Option<&'static Footprint>,
    pub facing: Option<&'static Facing>,
    pub holding: Option<&'static Holding>,
    pub contents: Option<&'static Contents>,
    pub channel: Option<&'static Channel>,
    pub route: Option<&'static PatrolRoute>,
    pub route_step: Option<&'static RouteStep>,
    pub variables: Option<&'static Variables>,
}

pub(crate) type Parts<'a> = PartsQueryItem<'a, 'static>;

impl Parts<'_> {
    /// What comes out of the thing, if it is a container.
    pub fn contains(&self) -> Option<Kind> {
        let built_in = self.contents.map(|contents| contents.0);
        built_in.or_else(|| stored_contents::among(self.variables?))
    }
}

pub(crate) fn assemble(id: Id, parts: Parts) -> Thing {
    let mut thing = Thing::new(id, &Item::Plain(parts.kind.0), parts.position.0);
    thing.tags = parts.tags.0;
    thing.size = parts.footprint.map_or(Size::ONE, |size| size.0);
    thing.facing = parts.facing.map(|facing| facing.0);
    thing.holding = parts.holding.and_then(|holding| holding.0);
    thing.contains = parts.contains();
    thing.channel = parts.channel.map(|channel| channel.0.clone());
    thing.route = parts.route.map(|route| route.0.clone());
    thing.route_step = parts.route_step.map_or(0, |step| step.0);
    if let Some(values) = parts.variables {
        thing.values.clone_from(values);
        thing.values.remove(Catalog::STORED_CONTENTS);
    }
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
pub(crate) fn put_level_parts(picture: &Picture, sink: &mut impl PartSink) {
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
pub(crate) fn put_optional_parts(thing: &Thing, game: &Catalog, sink: &mut impl PartSink) {
    let (contents, values) = stored_contents::split(thing, game);
    if thing.size != Size::ONE {
        sink.put(Footprint(thing.size));
    }
    if let Some(dir) = thing.facing {
        sink.put(Facing(dir));
    }
    if thing.tags.contains(Tags::PLAYER) || thing.holding.is_some() {
        sink.put(Holding(thing.holding));
    }
    if let Some(contents) = contents {
        sink.put(Contents(contents));
    }
    if let Some(channel) = &thing.channel {
        sink.put(Channel(channel.clone()));
    }
    if !values.is_empty() {
        sink.put(Variables(values));
    }
    if let Some(route) = &thing.route {
        sink.put(PatrolRoute(route.clone()));
        sink.put(RouteStep(thing.route_step));
    }
}
