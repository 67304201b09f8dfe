//! Which mechanics could occur on a board, going by the things on it.

use muscleman_core::{Mechanic, MechanicBits, Picture, Ruleset, Tags};

/// The mechanics that might happen from `picture` on under the built-in rules, if no step uses a
/// `forbidden` one. It goes by what is on the board and not by where, so it errs toward too many.
pub(crate) fn possible_mechanics(picture: &Picture, forbidden: MechanicBits) -> MechanicBits {
    let mut tags: Tags = picture.things.iter().map(|thing| thing.tags).collect();
    let pieces = picture.tagged(Tags::PUSHABLE).count();
    let is_holding = picture.things.iter().any(|thing| thing.holding.is_some());
    let is_in_game = |mechanic| picture.catalog.standard_mechanics.contains(mechanic);
    loop {
        let has = |wanted| tags.contains(wanted);
        let lifts = is_holding
            || (picture.rules != Ruleset::Classic
                && is_in_game(Mechanic::Carry)
                && has(Tags::LIFTABLE));
        let swings = lifts && is_in_game(Mechanic::Swing) && !forbidden.contains(Mechanic::Swing);
        let strikes = swings && pieces >= 2;
        let crushes = swings && pieces >= 3 && has(Tags::HEAVY);
        let possible: MechanicBits = [
            (Mechanic::Push, pieces > 0),
            (Mechanic::Carry, lifts),
            (Mechanic::Swing, swings),
            (Mechanic::Slide, strikes),
            (
                Mechanic::Hammer,
                strikes && has(Tags::HAMMER | Tags::SMASHABLE),
            ),
            (Mechanic::Nutcrack, crushes && has(Tags::OPENABLE)),
            (Mechanic::Combine, crushes && has(Tags::KEY_HALF)),
            (Mechanic::Sink, has(Tags::SINKABLE | Tags::WATER)),
            (Mechanic::Unlock, has(Tags::KEY | Tags::LOCK)),
            (Mechanic::Door, has(Tags::DOOR)),
            (Mechanic::Convey, pieces > 0 && has(Tags::CONVEYOR)),
        ]
        .into_iter()
        .filter_map(|(mechanic, can)| {
            (can && !forbidden.intersects(mechanic.bits()) && is_in_game(mechanic.clone()))
                .then(|| mechanic.bits())
        })
        .collect();

        let mut made: Tags = contents(picture, possible).collect();
        if possible.contains(Mechanic::Combine) {
            made |= muscleman_core::Kind::Key.tags();
        }
        if tags.contains(made) {
            return possible;
        }
        tags |= made;
    }
}

/// The tags of each thing that `possible` mechanics can get out of its container.
fn contents(picture: &Picture, possible: MechanicBits) -> impl Iterator<Item = Tags> {
    let opens = move |container: Tags| {
        (possible.contains(Mechanic::Hammer) && container.contains(Tags::SMASHABLE))
            || (possible.contains(Mechanic::Nutcrack) && container.contains(Tags::OPENABLE))
    };
    let containers = picture.things.iter().filter(move |thing| opens(thing.tags));
    containers.filter_map(|thing| Some(thing.contains?.tags()))
}

/// How many things with `tag` there are, in the open or in containers that can be opened.
pub(crate) fn stock(picture: &Picture, possible: MechanicBits, tag: Tags) -> usize {
    picture.tagged(tag).count()
        + contents(picture, possible)
            .filter(|tags| tags.contains(tag))
            .count()
}
