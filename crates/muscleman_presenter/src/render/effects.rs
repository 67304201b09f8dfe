//! Sparks, dust and the like. They run on their own, and never hold up the next step.

use std::f32::consts::TAU;

use bevy::prelude::*;
use muscleman_assets::Tile;
use muscleman_core::Pos;

use crate::{
    BoardRoot, Playback, Skin, cell_center, motion::Effect, player_color, render::clock::Clock,
};

/// Effects are in front of everything on the board.
const DEPTH: f32 = 50.0;
/// A trail is over the terrain, and under the piece that leaves it.
const TRAIL_DEPTH: f32 = 9.5;
const ALARM: Color = Color::srgb_u8(0xff, 0x3c, 0x3c);
const WOOD: Color = Color::srgb_u8(0xe0, 0x96, 0x46);
const FOAM: Color = Color::srgb_u8(0xd8, 0xf6, 0xff);

/// One sprite of an effect.
#[derive(Component, Default)]
pub(crate) struct Particle {
    age: f32,
    life: f32,
    velocity: Vec2,
    gravity: f32,
    /// Whether it ends by fading, or else by shrinking.
    fades: bool,
}

/// A particle as it starts.
struct NewParticle {
    sprite: Sprite,
    at: Vec2,
    particle: Particle,
}

impl NewParticle {
    fn new(sprite: Sprite, at: Vec2, particle: Particle) -> Self {
        Self {
            sprite,
            at,
            particle,
        }
    }
}

impl Effect {
    fn particles(self, skin: &Skin) -> Vec<NewParticle> {
        let still = |life| Particle { life, ..default() };
        match self {
            Self::InTheWay(cell) => {
                let particle = Particle {
                    fades: true,
                    ..still(0.55)
                };
                vec![NewParticle::new(
                    skin.dye(Tile::Frame, ALARM),
                    cell_center(cell),
                    particle,
                )]
            }
            Self::Spark(at) => vec![NewParticle::new(skin.sprite(Tile::Spark), at, still(0.22))],
            Self::Trail(at) => vec![NewParticle::new(
                skin.dye(Tile::Dot, Color::WHITE),
                at,
                still(0.2),
            )],
            Self::Dust(cell) => (spray(4))
                .map(|way| {
                    let particle = Particle {
                        velocity: way * 22.0,
                        ..still(0.25)
                    };
                    NewParticle::new(
                        skin.sprite(Tile::Puff),
                        cell_center(cell) + way * 4.0,
                        particle,
                    )
                })
                .collect(),
            Self::Splinters(cell) => fountain(cell, 12, 60.0, 0.45, |_| skin.dye(Tile::Chip, WOOD)),
            Self::Splash(cell) => fountain(cell, 12, 45.0, 0.45, |_| skin.dye(Tile::Dot, FOAM)),
            Self::Confetti(cell) => fountain(cell, 40, 95.0, 1.0, |n| {
                skin.dye(Tile::Chip, player_color(n))
            }),
        }
    }
}

/// Directions that look scattered, and are the same every time.
fn spray(count: usize) -> impl Iterator<Item = Vec2> {
    const GOLDEN_ANGLE: f32 = TAU * 0.381_966;
    (0..count).map(move |n| {
        Vec2::from_angle(n as f32 * GOLDEN_ANGLE) * ((n + 1) as f32 / count as f32).sqrt()
    })
}

fn fountain(
    cell: Pos,
    count: usize,
    speed: f32,
    life: f32,
    sprite: impl Fn(usize) -> Sprite,
) -> Vec<NewParticle> {
    let particle = |way: Vec2| Particle {
        life,
        velocity: (way + Vec2::Y * 0.8) * speed,
        gravity: 2.0 * speed / life,
        ..default()
    };
    (spray(count).enumerate())
        .map(|(n, way)| NewParticle::new(sprite(n), cell_center(cell) + way * 5.0, particle(way)))
        .collect()
}

pub(crate) fn start_effects(
    mut commands: Commands,
    mut playback: ResMut<Playback>,
    skin: Res<Skin>,
    root: Single<Entity, With<BoardRoot>>,
) {
    let effects = playback.bypass_change_detection().effects.drain(..);
    for effect in effects {
        let depth = if matches!(effect, Effect::Trail(_)) {
            TRAIL_DEPTH
        } else {
            DEPTH
        };
        for NewParticle {
            sprite,
            at,
            particle,
        } in effect.particles(&skin)
        {
            let transform = Transform::from_translation(at.extend(depth));
            commands.spawn((sprite, transform, particle, ChildOf(*root)));
        }
    }
}

pub(crate) fn age_particles(
    mut commands: Commands,
    mut clock: ResMut<Clock>,
    playback: Res<Playback>,
    mut particles: Query<(Entity, &mut Particle, &mut Transform, &mut Sprite)>,
) {
    let seconds = clock.seconds * playback.speed();
    for (entity, mut particle, mut transform, mut sprite) in &mut particles {
        clock.stay_awake();
        particle.age += seconds;
        if particle.age >= particle.life || playback.stale.new_board {
            commands.entity(entity).despawn();
            continue;
        }
        particle.velocity.y -= particle.gravity * seconds;
        transform.translation += particle.velocity.extend(0.0) * seconds;
        let left = 1.0 - (particle.age / particle.life).powi(3);
        if particle.fades {
            sprite.color.set_alpha(left);
        } else {
            transform.scale = Vec3::splat(left);
        }
    }
}
