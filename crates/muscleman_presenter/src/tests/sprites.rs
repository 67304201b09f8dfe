//! What is on the screen at rest.

use muscleman_core::{Command, Input, Inputs, Kind, Mechanic, Mechanics, Pos};
use muscleman_sim::SimBatch;

use super::*;

const LEGEND: &str = r#"
    '1': [Plate("a")], 'A': [Door("a")], 'B': [LatchDoor("a")], 'b': [BoxWith(Key)],
    'n': [NutWith(HeavyBox)], 'C': [BigCrate(2, 2)], 'p': [Patrol("rrwll")]"#;

const EVERYTHING: &[&str] = &[
    "#Hk@k  1 A.#",
    " $ T $ ~~ L ",
    " @ b# H~= K ",
    "#nH % >>v  E",
    "p    C  B $#",
    " H      N  #",
];

/// A small seeded generator, so that a failure can be repeated.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % sides
    }

    fn command(&mut self) -> Command {
        match self.roll(100) {
            0..15 => Command::Undo,
            15..20 => Command::Redo,
            20 => Command::Restart,
            _ => Inputs::from([(); 2].map(|()| Input::BUILT_IN[self.roll(9)])).into(),
        }
    }
}

/// Every sprite of the board with its place, in an order that doesn't depend on entities.
fn drawing(game: &mut Game) -> Vec<String> {
    let world = game.0.world_mut();
    let mut sprites = world
        .query_filtered::<(&Sprite, &Transform, &ChildOf), Without<render::effects::Particle>>();
    let describe = |(sprite, at, child): (&Sprite, &Transform, &ChildOf)| {
        let parent = world.get::<Transform>(child.parent()).unwrap();
        let at = (parent.transform_point(at.translation).xy() * 100.0)
            .round()
            .as_ivec2();
        format!(
            "{at} {:?} {:?} {}",
            sprite.rect, sprite.color, sprite.flip_x
        )
    };
    let mut drawing: Vec<_> = sprites.iter(world).map(describe).collect();
    drawing.sort();
    drawing
}

#[test]
fn after_random_games_with_undos_every_sprite_is_where_its_entity_is() {
    let mut used = Mechanics::NONE;
    for seed in 0..12 {
        let (mut game, mut dice) = (Game::with_legend(EVERYTHING, LEGEND), Dice(seed));
        let mut batches = game.0.world().resource::<Messages<SimBatch>>().get_cursor();
        for _ in 0..12 {
            // Bursts of commands land in the middle of each other's animations.
            for _ in 0..4 {
                (0..dice.roll(16)).for_each(|_| game.send(dice.command()));
                game.frames(1);
                let messages = game.0.world().resource::<Messages<SimBatch>>();
                batches
                    .read(messages)
                    .for_each(|message| used |= message.batch.mechanics());
                game.frames(dice.roll(3));
            }
            game.settle();
            let picture = game.sim_picture();
            let entities: Vec<_> = picture
                .things
                .iter()
                .map(|thing| (thing.id, cell_center(thing.pos)))
                .collect();
            assert_eq!(game.places(), entities, "seed {seed}");
            assert_eq!(game.playback().picture(), &picture, "seed {seed}");

            let incremental = drawing(&mut game);
            game.0.world_mut().resource_mut::<Skin>().set_changed();
            game.frames(1);
            assert_eq!(
                incremental,
                drawing(&mut game),
                "seed {seed}: a sprite was stale"
            );
        }
    }
    use Mechanic::*;
    for mechanic in [Push, Carry, Swing, Slide, Sink, Door, Convey, Unlock] {
        assert!(
            used.contains(&mechanic),
            "the games never came to {mechanic}"
        );
    }
}

#[test]
fn no_two_kinds_look_alike() {
    let rows = [
        "@ # % $ H T k K N ~ = 1 . E A B L > p C ",
        "                                        ",
    ];
    let game = Game::with_legend(&rows, LEGEND);
    let mut looks = Vec::new();
    for kind in Kind::BUILT_IN {
        let picture = game.playback().picture();
        let thing = picture
            .things
            .iter()
            .find(|thing| thing.kind == *kind)
            .unwrap();
        let parts = look::Appearance::new(thing, game.playback()).parts();
        let tiles: Vec<_> = parts.iter().map(|part| part.tile).collect();
        let is_fallback = |tile: &Tile| tile.name().starts_with("Custom");
        assert!(
            !looks.contains(&tiles) && !tiles.iter().any(is_fallback),
            "{kind}: {tiles:?}"
        );
        looks.push(tiles);
    }
}

#[test]
fn a_plate_and_its_door_share_a_symbol_that_no_other_channel_has() {
    let legend = format!(r#"{LEGEND}, '2': [Plate("b")], 'D': [Door("b")]"#);
    let mut game = Game::with_legend(&["@12AD"], &legend);
    for (symbol, columns) in [(Tile::SymbolTriangle, [1, 3]), (Tile::SymbolCross, [2, 4])] {
        let mut shown: Vec<_> = game
            .showing(symbol)
            .into_iter()
            .map(|at| cell_at(at).x)
            .collect();
        shown.sort();
        shown.dedup();
        assert_eq!(shown, columns);
    }
}

#[test]
fn a_piece_wears_the_symbol_of_the_plate_that_it_hides() {
    let mut game = Game::with_legend(&["@$1  "], LEGEND);
    for (moves, symbols) in [("r", 2), ("rr", 1)] {
        game.play(moves);
        game.settle();
        // Each symbol is two sprites: a tile and its dye.
        assert_eq!(game.showing(Tile::SymbolTriangle).len(), 2 * symbols);
    }
}

#[test]
fn there_is_no_floor_outside_the_walls() {
    let mut game = Game::new(&[" ###", "##@#", "#  #", "####"]);
    let floor = [Tile::Floor, Tile::FloorAlt]
        .map(|tile| game.showing(tile))
        .concat();
    let mut cells: Vec<_> = floor.into_iter().map(cell_at).collect();
    cells.sort();
    assert_eq!(cells, [(2, 1), (1, 2), (2, 2)].map(Pos::from));
}

#[test]
fn a_sprite_of_ones_own_replaces_a_kind_and_covers_its_cells() {
    let mut game = Game::with_legend(&["@C ", "   "], LEGEND);
    let own = Sprite {
        color: Color::BLACK,
        ..default()
    };
    game.0
        .world_mut()
        .resource_mut::<Skin>()
        .set_kind(Kind::BigCrate, own);
    game.frames(1);
    assert_eq!(game.showing(Tile::CrateFull), []);
    let world = game.0.world_mut();
    let mut sprites = world.query::<(&Sprite, &Transform)>();
    let (sprite, at) = sprites
        .iter(world)
        .find(|(sprite, _)| sprite.color == Color::BLACK)
        .unwrap();
    assert_eq!(sprite.custom_size, Some(Vec2::splat(2.0 * CELL)));
    assert_eq!(at.translation.xy(), Vec2::new(CELL, -CELL) / 2.0);
}

#[test]
fn unloading_in_the_middle_of_an_animation_leaves_no_sprite() {
    let mut game = Game::new(&["@H~ "]);
    game.play("rrr");
    game.frames(8);
    game.send(SimCommand::Unload);
    game.frames(1);
    let world = game.0.world_mut();
    assert_eq!(world.query::<&Sprite>().iter(world).count(), 0);
    assert!(!game.playback().is_busy());
}

#[test]
fn sprites_of_ones_own_show_facing_and_open_doors() {
    let mut game = Game::with_legend(&[" 1@A"], LEGEND);
    let mut skin = game.0.world_mut().resource_mut::<Skin>();
    skin.set_kind(Kind::Door, Sprite::default());
    skin.set_kind_with(Kind::Player, |thing| Sprite {
        flip_x: thing.facing == Some(muscleman_core::Dir::Left),
        ..default()
    });
    for (moves, flipped, faint) in [("l", 1, 1), ("l", 1, 0), ("r", 0, 1)] {
        game.play(moves);
        game.settle();
        let world = game.0.world_mut();
        let mut sprites = world.query_filtered::<&Sprite, Without<render::effects::Particle>>();
        let own: Vec<_> = sprites
            .iter(world)
            .filter(|sprite| sprite.rect.is_none())
            .collect();
        assert_eq!(own.iter().filter(|sprite| sprite.flip_x).count(), flipped);
        assert_eq!(
            own.iter()
                .filter(|sprite| sprite.color.alpha() < 0.5)
                .count(),
            faint
        );
    }
}

#[test]
fn a_theme_draws_the_floor_and_runs_through_its_frames_unless_motion_is_reduced() {
    let mut game = Game::new(&["@$."]);
    let text = r#"(sheet: "a", tile: 100, frames_per_second: 10, floor: [(at: (0, 9))], sprites: [(kind: "Box", at: (0, 8), frames: 3)])"#;
    let theme = muscleman_assets::theme::Theme::read(text, &game.sim_picture().catalog).unwrap();
    game.0
        .world_mut()
        .resource_mut::<Skin>()
        .set_theme(&theme, |_| default());
    let columns_in_a_second = |game: &mut Game, row: u32| {
        let mut columns = std::collections::BTreeSet::new();
        for _ in 0..60 {
            game.frames(1);
            let world = game.0.world_mut();
            let mut sprites = world.query::<&Sprite>();
            let tiles = sprites
                .iter(world)
                .filter_map(|sprite| Some((sprite.rect?.center() / 100.0).as_uvec2()));
            columns.extend(tiles.filter(|tile| tile.y == row).map(|tile| tile.x));
        }
        Vec::from_iter(columns)
    };
    assert_eq!(
        [8, 9].map(|row| columns_in_a_second(&mut game, row)),
        [vec![0, 1, 2], vec![0]]
    );
    game.0
        .world_mut()
        .resource_mut::<Playback>()
        .set_reduced_motion(true);
    assert_eq!(columns_in_a_second(&mut game, 8), [0]);
}
