//! Keeps the sprite entities in step with the [`Playback`].

use bevy::{platform::collections::HashMap, prelude::*};
use muscleman_core::{Id, Picture};

use crate::{Playback, Skin, inset::insets, look::Appearance, scenery};

/// The parent of all that the presenter draws. Move, scale or hide it to do so to the board.
#[derive(Component, Debug, Default)]
#[require(Transform, Visibility)]
pub struct BoardRoot;

/// The entity that shows a thing. Its `Transform` is at the middle of the thing's top left cell,
/// and the sprites are its children. Children that you add move with it, and are left alone until
/// the thing leaves the board.
#[derive(Component, Clone, Copy, Debug)]
pub struct ThingSprite {
    id: Id,
}

impl ThingSprite {
    /// The thing that is shown.
    pub fn id(self) -> Id {
        self.id
    }
}

#[derive(Resource, Default)]
pub(crate) struct Stage {
    figures: HashMap<Id, Figure>,
    floor: Vec<Entity>,
    marks: Vec<Entity>,
    insets: Vec<Entity>,
}

struct Figure {
    entity: Entity,
    sprites: Vec<Entity>,
}

pub(crate) fn draw(
    mut commands: Commands,
    mut playback: ResMut<Playback>,
    mut stage: ResMut<Stage>,
    skin: Res<Skin>,
    root: Single<Entity, With<BoardRoot>>,
    time: Res<Time>,
) {
    let playback = playback.bypass_change_detection();
    let mut stale = std::mem::take(&mut playback.stale);
    let frame_time = skin.frame_time().filter(|_| !playback.reduced_motion());
    let frame = frame_time.map_or(0, |each| time.elapsed().div_duration_f64(each) as u32);
    if std::mem::replace(&mut playback.frame, frame) != frame {
        let animated = playback
            .picture()
            .things
            .iter()
            .filter(|thing| skin.is_animated(thing.kind));
        stale.things.extend(animated.map(|thing| thing.id));
        stale.marks = true;
        stale.scenery |= skin.is_floor_animated();
    }
    let playback = &*playback;
    if stale.new_board {
        for (_, figure) in stage.figures.drain() {
            commands.entity(figure.entity).try_despawn();
        }
    }
    if stale.new_board || stale.scenery || skin.is_changed() {
        (stale.things).extend(playback.picture().things.iter().map(|thing| thing.id));
        let sprites = scenery::floor(playback, &*skin);
        sync_sprites(&mut commands, *root, &mut stage.floor, sprites);
    }

    if stale.new_board || stale.scenery || stale.marks || skin.is_changed() {
        sync_sprites(
            &mut commands,
            *root,
            &mut stage.marks,
            scenery::marks(playback, &*skin),
        );
    }

    if stale.new_board || !stale.things.is_empty() {
        sync_sprites(
            &mut commands,
            *root,
            &mut stage.insets,
            insets(playback, &*skin),
        );
    }

    for id in stale.things {
        let Some(thing) = playback.picture().thing(id) else {
            if let Some(figure) = stage.figures.remove(&id) {
                commands.entity(figure.entity).try_despawn();
            }
            continue;
        };
        let figure = stage.figures.entry(id).or_insert_with(|| {
            let entity =
                commands.spawn((ThingSprite { id }, Visibility::default(), ChildOf(*root)));
            Figure {
                entity: entity.id(),
                sprites: Vec::new(),
            }
        });
        let appearance = Appearance::new(thing, playback);
        commands
            .entity(figure.entity)
            .try_insert(appearance.transform());
        sync_sprites(
            &mut commands,
            figure.entity,
            &mut figure.sprites,
            appearance.sprites(&*skin),
        );
    }
}

impl Skin {
    /// The sprites of a board at rest, from back to front, as for an icon. Cell (0, 0) is at the origin.
    pub fn draw(&self, picture: Picture) -> Vec<(Sprite, Transform)> {
        let mut playback = Playback::default();
        playback.show(picture);
        scenery::whole(&playback, self)
    }
}

/// Makes `children` of `parent` show these sprites, reusing those that there are.
fn sync_sprites(
    commands: &mut Commands,
    parent: Entity,
    children: &mut Vec<Entity>,
    sprites: Vec<(Sprite, Transform)>,
) {
    for spare in children.drain(sprites.len().min(children.len())..) {
        commands.entity(spare).try_despawn();
    }
    for (index, sprite) in sprites.into_iter().enumerate() {
        match children.get(index) {
            Some(&child) => _ = commands.entity(child).try_insert(sprite),
            None => children.push(commands.spawn((sprite, ChildOf(parent))).id()),
        }
    }
}
