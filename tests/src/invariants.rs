//! What must hold after every command, whatever the level.

use std::collections::BTreeMap;

use muscleman_core::{Command, Event, EventBatch, Id, Picture, Pos, Tags, Thing};
use muscleman_rules::{Board, Tally};
use muscleman_sim::Sim;

/// Plays a game and checks each command's batch and the board after it.
#[derive(Debug)]
pub struct Referee {
    /// The board as a presenter would have it: the first picture with every event applied.
    shown: Picture,
}

impl Referee {
    /// Starts on the game that `sim` has just loaded.
    pub fn new(sim: &Sim) -> Self {
        let shown = sim.picture();
        check_board(sim, &shown);
        Self { shown }
    }

    /// The board now.
    pub fn picture(&self) -> &Picture {
        &self.shown
    }

    /// Plays `command`, and panics if an invariant breaks.
    pub fn play<'a>(&mut self, sim: &'a mut Sim, command: Command) -> &'a EventBatch {
        let batch = sim.play(command).expect("a valid command");
        for event in batch {
            if let Event::Moved { id, from, .. } = event {
                assert_eq!(
                    self.shown.thing(*id).map(|thing| thing.pos),
                    Some(*from),
                    "{event}"
                );
            }
            self.shown.apply(event);
        }
        assert_eq!(
            self.shown,
            sim.picture(),
            "the batch doesn't lead to the next picture"
        );
        check_board(sim, &self.shown);
        sim.last_batch()
    }
}

/// Checks the index against `picture`, which is read from the components, and the picture against
/// the rules' invariants.
pub fn check_board(sim: &Sim, picture: &Picture) {
    let board = sim.board();
    let mut cells: BTreeMap<Pos, Vec<&Thing>> = BTreeMap::new();
    for thing in &picture.things {
        thing
            .cells()
            .for_each(|cell| cells.entry(cell).or_default().push(thing));
        let indexed = (
            board.position(thing.id),
            board.tags(thing.id),
            board.size(thing.id),
        );
        assert_eq!(indexed, (Some(thing.pos), thing.tags, thing.size));
        assert_eq!(
            (board.facing(thing.id), board.holding(thing.id)),
            (thing.facing, thing.holding)
        );
        if let Some(piece) = thing.holding {
            let piece = picture.thing(piece).expect("a held piece is on the board");
            assert!(
                thing.pos.dir_to(piece.pos).is_some(),
                "{} is not beside its holder",
                piece.id
            );
            assert_eq!(
                board.holder(piece.id),
                Some(thing.id),
                "two players hold one piece"
            );
        }
        if thing.tags.contains(Tags::DOOR) {
            let plates = picture
                .tagged(Tags::PLATE)
                .filter(|plate| plate.channel.is_some() && plate.channel == thing.channel);
            let plates: Tally = plates
                .map(|plate| match plate.tags.contains(Tags::DRIVEN) {
                    true => plate.tags.contains(Tags::PRESSED),
                    false => board.occupant(plate.pos).is_some(),
                })
                .collect();
            assert_eq!(board.plates_of(thing.id), plates);
            let should_be_open = plates.is_complete() || board.occupant(thing.pos).is_some();
            let is_latched = thing.tags.contains(Tags::LATCH) && thing.is_open() == Some(true);
            assert_eq!(thing.is_open(), Some(should_be_open || is_latched));
        }
    }
    for cell in picture
        .bounds
        .into_iter()
        .flat_map(|size| size.cells(Pos::default()))
    {
        cells.entry(cell).or_default();
    }

    let (mut goals, mut belts) = (Vec::new(), Vec::new());
    for (&cell, things) in &cells {
        assert!(
            picture.bounds.is_none_or(|size| size.contains(cell)),
            "{cell} is off the map"
        );
        assert!(
            things
                .iter()
                .map(|thing| thing.id)
                .eq(board.things_at(cell).iter().copied())
        );
        let (solids, fixtures): (Vec<&Thing>, Vec<&Thing>) =
            things.iter().partition(|thing| thing.tags.is_occupant());
        let terrain: Tags = fixtures.iter().map(|thing| thing.tags).collect();
        assert!(solids.len() <= 1, "two solids share {cell}");
        assert!(
            solids.iter().all(|solid| terrain.admits(solid.tags)),
            "bad footing at {cell}"
        );
        assert_eq!(board.terrain(cell), terrain);
        assert_eq!(board.occupant(cell), solids.first().map(|solid| solid.id));

        let has_piece = solids
            .iter()
            .any(|solid| solid.tags.contains(Tags::PUSHABLE));
        goals.extend(terrain.contains(Tags::GOAL).then_some(has_piece));
        let conveyors = fixtures
            .iter()
            .filter(|fixture| has_piece && fixture.tags.contains(Tags::CONVEYOR));
        belts.extend(conveyors.map(|conveyor| conveyor.id));
    }
    let ids = |tag| {
        picture
            .tagged(tag)
            .map(|thing| thing.id)
            .collect::<Vec<Id>>()
    };
    assert_eq!(board.goals(), goals.into_iter().collect());
    assert_eq!(
        (board.players(), board.patrols()),
        (&*ids(Tags::PLAYER), &*ids(Tags::PATROL))
    );
    assert_eq!(board.has_exit(), !ids(Tags::EXIT).is_empty());
    let mut loaded: Vec<Id> = board.loaded_conveyors().collect();
    loaded.sort();
    belts.sort();
    assert_eq!(loaded, belts);
}
