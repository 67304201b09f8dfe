//! No rule prefers a direction, ties between keys and locks aside.

use muscleman_sim::prelude::*;
use muscleman_tests::{Mix, Rng};

use crate::support::players;

/// A mirroring, if any, and then quarter turns.
#[derive(Clone, Copy)]
struct Symmetry {
    mirrored: bool,
    turns: usize,
}

impl Symmetry {
    fn dir(self, dir: Dir) -> Dir {
        let is_flipped = self.mirrored && matches!(dir, Dir::Left | Dir::Right);
        let dir = if is_flipped { dir.opposite() } else { dir };
        (0..self.turns).fold(dir, |dir, _| dir.turned(Turn::Right))
    }

    fn size(self, size: Size) -> Size {
        match self.turns % 2 {
            0 => size,
            _ => Size::new(size.height, size.width),
        }
    }

    fn cell(self, map: Size, at: Pos) -> Pos {
        let (width, height) = (i32::from(map.width), i32::from(map.height));
        let x = if self.mirrored {
            width - 1 - at.x
        } else {
            at.x
        };
        let turn = |(x, y, width, height), _| (height - 1 - y, x, height, width);
        let (x, y, ..) = (0..self.turns).fold((x, at.y, width, height), turn);
        Pos::new(x, y)
    }

    fn input(self, input: Input) -> Input {
        match input {
            Input::Move(dir) => Input::Move(self.dir(dir)),
            Input::Swing(Turn::Left) if self.mirrored => Input::Swing(Turn::Right),
            Input::Swing(Turn::Right) if self.mirrored => Input::Swing(Turn::Left),
            input => input,
        }
    }

    /// Things keep their ids, and so their ranks.
    fn picture(self, picture: &Picture) -> Picture {
        let map = picture.bounds.unwrap();
        let mut image = picture.clone();
        image.bounds = Some(self.size(map));
        for thing in &mut image.things {
            thing.pos = thing
                .cells()
                .map(|cell| self.cell(map, cell))
                .min()
                .unwrap();
            thing.size = self.size(thing.size);
            thing.facing = thing.facing.map(|dir| self.dir(dir));
            thing.route = thing.route.as_ref().map(|route| {
                let inputs = route
                    .moves()
                    .iter()
                    .map(|dir| dir.map_or(Input::Wait, Input::Move));
                let letters: String = inputs.map(|input| self.input(input).letter()).collect();
                letters.parse().unwrap()
            });
        }
        image
    }
}

/// Whether a key of this step could have had another lock, or its lock another key.
fn had_a_tie(before: &Picture, batch: &EventBatch) -> bool {
    let mut arrived = before.clone();
    let moves = batch
        .iter()
        .take_while(|event| !matches!(event, SimEvent::Unlocked { .. }));
    moves.for_each(|event| arrived.apply(event));
    let neighbours = |of: Tags, with: Tags| {
        let beside = |a: &Thing| {
            arrived
                .tagged(with)
                .filter(|b| a.pos.dir_to(b.pos).is_some())
                .count()
        };
        arrived.tagged(of).map(beside).max()
    };
    neighbours(Tags::KEY, Tags::LOCK).max(neighbours(Tags::LOCK, Tags::KEY)) > Some(1)
}

#[test]
fn a_mirrored_or_rotated_level_plays_the_mirrored_or_rotated_game() {
    let (mut sim, mut image) = (Sim::new(), Sim::new());
    let mut compared = 0;
    for seed in 0..420 {
        let mut rng = Rng(seed);
        let number = 1 + seed as usize % 7;
        let symmetry = Symmetry {
            mirrored: number >= 4,
            turns: number % 4,
        };
        sim.load(&rng.level([Mix::Solo, Mix::Crowd][seed as usize % 2], 7))
            .unwrap();
        let mut before = sim.picture();
        // Both from the settled picture, so that they number new things alike.
        sim.load_picture(&before).unwrap();
        image.load_picture(&symmetry.picture(&before)).unwrap();
        for _ in 0..30 {
            let inputs = rng.inputs(players(&sim));
            image
                .step(
                    inputs
                        .iter()
                        .map(|&input| symmetry.input(input))
                        .collect::<Inputs>(),
                )
                .unwrap();
            if had_a_tie(&before, sim.step(inputs).unwrap()) {
                break;
            }
            before = sim.picture();
            assert_eq!(image.picture(), symmetry.picture(&before), "seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 10_000, "only {compared} steps were compared");
}
