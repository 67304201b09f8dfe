//! The presenter in a headless `App`, with the real sim.

mod animation;
mod assets;
mod keys;
mod sprites;
mod stacks;

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use muscleman_core::{Id, Moves, Picture, Tags};
use muscleman_level::Level;
use muscleman_sim::{MusclemanPlugin, SimCommand, SimWorld};

use crate::*;

const FRAME: Duration = Duration::from_micros(16_667);

struct Game(App);

impl Game {
    fn empty() -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            MusclemanPlugin::default(),
            PresenterPlugin,
            KeyboardPlugin,
        ));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        Self(app)
    }

    fn new(rows: &[&str]) -> Self {
        Self::with_legend(rows, "")
    }

    fn with_legend(rows: &[&str], legend: &str) -> Self {
        let text = format!("Level(map: {rows:?}, legend: {{{legend}}})");
        let mut game = Self::empty();
        game.send(SimCommand::load(Level::from_ron(&text).unwrap()));
        game.settle();
        game
    }

    fn send(&mut self, command: impl Into<SimCommand>) {
        self.0.world_mut().write_message(command.into());
    }

    fn play(&mut self, moves: &str) {
        for command in moves.parse::<Moves>().unwrap().iter() {
            self.send(command);
        }
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.0.update());
    }

    /// Runs until the screen has caught up, calling `watch` after each frame, and counts them.
    fn watch(&mut self, mut watch: impl FnMut(&mut Self)) -> usize {
        let caught_up = |_: &usize| {
            self.0.update();
            watch(self);
            !self.playback().is_busy()
        };
        (1..2000).find(caught_up).expect("the animation never ends")
    }

    fn settle(&mut self) -> usize {
        self.watch(|_| {})
    }

    fn playback(&self) -> &Playback {
        self.0.world().resource()
    }

    fn sim_picture(&mut self) -> Picture {
        self.0.world_mut().sim_picture()
    }

    fn first(&self, tags: Tags) -> Id {
        self.playback().picture().tagged(tags).next().unwrap().id
    }

    /// Where each thing's sprite is, in order of id.
    fn places(&mut self) -> Vec<(Id, Vec2)> {
        let world = self.0.world_mut();
        let mut sprites = world.query::<(&ThingSprite, &Transform)>();
        let mut places: Vec<_> = sprites
            .iter(world)
            .map(|(sprite, at)| (sprite.id(), at.translation.xy()))
            .collect();
        places.sort_by_key(|&(id, _)| id);
        places
    }

    fn place(&mut self, id: Id) -> Vec2 {
        self.places()
            .into_iter()
            .find(|place| place.0 == id)
            .unwrap()
            .1
    }

    /// Where in the world a tile is drawn.
    fn showing(&mut self, tile: Tile) -> Vec<Vec2> {
        let world = self.0.world_mut();
        let mut sprites = world.query::<(&Sprite, &Transform, &ChildOf)>();
        let is_tile = |sprite: &Sprite| {
            let place = (sprite.rect.unwrap_or_default().center() / CELL)
                .as_uvec2()
                .to_array();
            place == tile.place() || place == tile.dye_place()
        };
        let parent = |child: &ChildOf| world.get::<Transform>(child.parent()).unwrap().translation;
        (sprites.iter(world).filter(|(sprite, ..)| is_tile(sprite)))
            .map(|(_, at, child)| (at.translation + parent(child)).xy())
            .collect()
    }
}
