//! All that matters in a cell shows in its pixels.

use std::collections::{BTreeMap, HashMap};

use muscleman_core::{Kind, Pos, Size, Thing};
use muscleman_sim::Sim;

use super::*;

/// Paints single cells with the built-in art, a pixel of the art to a pixel.
struct Painter {
    skin: Skin,
    images: Assets<Image>,
}

impl Painter {
    fn new() -> Self {
        let mut world = World::new();
        world.init_resource::<Assets<Image>>();
        Self {
            skin: Skin::from_world(&mut world),
            images: world.remove_resource().unwrap(),
        }
    }

    fn paint(&self, cell: &Picture) -> Vec<u8> {
        let image = self.skin.thumbnail(cell.clone(), 16, &self.images);
        image.data.unwrap()
    }

    /// Fails for a thing whose loss would not plainly change the cell.
    fn assert_all_shows(&self, cell: &Picture, name: &str) {
        let whole = self.paint(cell);
        let has_piece = cell.tagged(Tags::PUSHABLE).next().is_some();
        for (place, thing) in cell.things.iter().enumerate() {
            let mut without = cell.clone();
            without.things.remove(place);
            let without = self.paint(&without);
            let differs = |(one, other): &(&[u8], &[u8])| {
                std::iter::zip(*one, *other).any(|(one, other)| one.abs_diff(*other) > 24)
            };
            let pixels = whole.chunks(4).zip(without.chunks(4));
            let changed = pixels.filter(differs).count();
            // A badge is small, but stands out.
            let is_badge = has_piece && thing.tags.intersects(Tags::GOAL | Tags::PLATE);
            let enough = if is_badge { 16 } else { 40 };
            assert!(changed >= enough, "{name}: {changed} of {}", thing.kind);
        }
    }
}

/// Each cell of `picture` that holds anything, as a board of its own, by what it holds.
fn cells(picture: &Picture) -> BTreeMap<String, Picture> {
    let mut cells = BTreeMap::new();
    picture.for_each_stack(Pos::default(), picture.bounds.unwrap(), |at, stack| {
        let mut things = Vec::from_iter(stack.iter().copied().cloned());
        things.sort_by_key(|thing| thing.id);
        for thing in &mut things {
            (thing.pos, thing.holding) = (thing.pos - at, None);
        }
        let describe =
            |thing: &Thing| format!("{:?}", (&thing.kind, thing.facing, thing.is_open()));
        let name = String::from_iter(things.iter().map(describe));
        let mut cell = Picture::default();
        (cell.bounds, cell.things) = (Some(Size::ONE), things);
        cells.insert(name, cell);
    });
    cells
}

#[test]
fn all_that_matters_in_each_built_in_level_shows_from_start_to_win() {
    let mut all = BTreeMap::new();
    for entry in muscleman_campaign::campaign().entries() {
        let (level, mut sim) = (entry.level().unwrap(), Sim::default());
        sim.load(&level).unwrap();
        all.append(&mut cells(&sim.picture()));
        for command in level.solution().unwrap().iter() {
            sim.play(command).unwrap();
            all.append(&mut cells(&sim.picture()));
        }
    }
    let painter = Painter::new();
    for (name, cell) in all {
        painter.assert_all_shows(&cell, &name);
    }
}

#[test]
fn every_stack_shows_all_that_it_holds_and_no_two_look_alike() {
    let terrain = "Goal Exit Water WeakWall LockedDoor Conveyor(Left) Conveyor(Right) Plate(\"a\") Door(\"a\")";
    let terrain = Vec::from_iter(terrain.split(' '));
    let mut floors = vec!["Bridge,".to_owned()];
    for (place, first) in terrain.iter().enumerate() {
        floors.push(format!("{first},"));
        floors.extend((terrain[..place].iter()).map(|other| format!("{first}, {other},")));
    }
    floors.retain(|floor| floor != "Conveyor(Right), Conveyor(Left),");

    let (painter, mut seen) = (Painter::new(), HashMap::new());
    for occupant in ["", "Player", "Box", "Nut", "HeavyBox", "BigCrate(1, 1)"] {
        for floor in &floors {
            let items = format!("{floor} {occupant}");
            let legend = format!(r#"'a': [Plate("a")], 'x': [{items}]"#);
            let text = format!(r#"Level(map: ["x@a"], legend: {{{legend}}})"#);
            // Not every occupant may stand on every floor.
            let Ok(level) = Level::from_ron(&text) else {
                continue;
            };
            let mut cell = level.picture();
            cell.bounds = Some(Size::ONE);
            cell.things.retain(|thing| thing.pos == Pos::default());
            painter.assert_all_shows(&cell, &items);
            assert_eq!(
                seen.insert(painter.paint(&cell), items.clone()),
                None,
                "{items}"
            );
        }
    }
    assert!(seen.len() > 150, "{}", seen.len());
}

#[test]
fn an_inset_comes_and_goes_with_the_piece_that_covers_its_terrain() {
    let mut game = Game::new(&["@$E ."]);
    for (moves, exits) in [("", 1), ("r", 2), ("r", 1)] {
        game.play(moves);
        game.settle();
        assert_eq!(game.showing(Tile::Exit).len(), exits);
    }
}

#[test]
fn a_goal_shows_under_a_sprite_of_ones_own() {
    let mut game = Game::new(&["@*$."]);
    assert_eq!(game.showing(Tile::Goal).len(), 2);
    let mut skin = game.0.world_mut().resource_mut::<Skin>();
    skin.set_kind(Kind::Box, Sprite::default());
    game.frames(1);
    assert_eq!(game.showing(Tile::Goal).len(), 3);
}
