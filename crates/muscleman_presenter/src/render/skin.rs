//! Which images the board is drawn with.

use std::{
    collections::{HashMap, HashSet},
    fmt,
    sync::Arc,
    time::Duration,
};

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use muscleman_assets::{
    Sheet, Tile,
    theme::{Drawing, Situation, Theme},
};
use muscleman_core::{Kind, Pos, Thing};

use crate::{
    CELL,
    art::{Art, WHOLE, checkered, pixels_of},
};

/// The art of the board. Replace or change the resource at any time, and the board is redrawn.
///
/// ```
/// # use bevy::prelude::*;
/// # use muscleman_core::Kind;
/// # use muscleman_presenter::Skin;
/// fn use_my_art(assets: Res<AssetServer>, mut skin: ResMut<Skin>) {
///     *skin = Skin::from_sheet(assets.load("my_sheet.png"), 32);
///     skin.set_kind(Kind::from_name("Ice"), Sprite::from_image(assets.load("ice.png")));
/// }
/// # bevy::ecs::system::assert_is_system(use_my_art);
/// ```
#[derive(Resource, Clone)]
pub struct Skin {
    sheet: Handle<Image>,
    tile_size: u32,
    kinds: HashMap<Kind, Chooser>,
    /// The theme's drawings of the floor, with their images.
    floor: Vec<(Drawing, Handle<Image>)>,
    theme_tile: u32,
    /// The kinds that the theme draws, and those among them that have several frames.
    themed: HashSet<Kind>,
    animated: HashSet<Kind>,
    frames_per_second: f32,
}

/// Gives a thing its sprite, or else leaves it its usual look.
type Chooser = Arc<dyn Fn(&Thing, &Situation) -> Option<Sprite> + Send + Sync>;

impl Skin {
    /// A sheet of your own, laid out as the [`Sheet`] is, with tiles `tile_size` pixels square.
    pub fn from_sheet(sheet: Handle<Image>, tile_size: u32) -> Self {
        Self {
            sheet,
            tile_size,
            kinds: HashMap::new(),
            floor: Vec::new(),
            theme_tile: tile_size,
            themed: HashSet::new(),
            animated: HashSet::new(),
            frames_per_second: 1.0,
        }
    }

    /// Draws the floor and the kinds that `theme` has, in place of those of an earlier one. `image` loads a file that it names.
    pub fn set_theme(&mut self, theme: &Theme, mut image: impl FnMut(&str) -> Handle<Image>) {
        let mut with_image = |drawing: &Drawing| (drawing.clone(), image(&drawing.image));
        self.floor = theme.floor.iter().map(&mut with_image).collect();
        (self.theme_tile, self.frames_per_second) = (theme.tile, theme.frames_per_second);
        self.animated = theme
            .sprites
            .iter()
            .filter(|drawing| drawing.is_animated())
            .filter_map(Drawing::kind)
            .collect();
        self.kinds.retain(|kind, _| !self.themed.contains(kind));
        self.themed = theme.sprites.iter().filter_map(Drawing::kind).collect();
        for &kind in &self.themed {
            let own = theme
                .sprites
                .iter()
                .filter(|drawing| drawing.kind() == Some(kind));
            let (drawings, side) = (Vec::from_iter(own.map(&mut with_image)), theme.tile);
            let choose = move |thing: &Thing, situation: &Situation| {
                let (drawing, image) = drawings
                    .iter()
                    .find(|(drawing, _)| drawing.suits(thing, situation))?;
                Some(drawn(drawing, image, side, situation))
            };
            self.kinds.insert(kind, Arc::new(choose));
        }
    }

    /// How long a frame of the theme's animations lasts, if it has any. These animations ask for no
    /// redraw, so an app that sleeps has to wake that often.
    pub fn frame_time(&self) -> Option<Duration> {
        (self.is_floor_animated() || !self.animated.is_empty())
            .then(|| Duration::from_secs_f32(self.frames_per_second.recip()))
    }

    pub(crate) fn is_animated(&self, kind: Kind) -> bool {
        self.animated.contains(&kind)
    }

    pub(crate) fn is_floor_animated(&self) -> bool {
        self.floor.iter().any(|(drawing, _)| drawing.is_animated())
    }

    /// Draws every thing of a kind, built in or your own, as this one sprite. Unless it has a
    /// `custom_size`, it is stretched over the thing's cells. An open door is drawn faint.
    pub fn set_kind(&mut self, kind: Kind, sprite: Sprite) {
        self.set_kind_with(kind, move |thing| {
            let mut sprite = sprite.clone();
            if thing.is_open() == Some(true) {
                sprite
                    .color
                    .set_alpha(sprite.color.alpha() * OPEN_DOOR_ALPHA);
            }
            sprite
        });
    }

    /// Like [`set_kind`](Self::set_kind), with a sprite that depends on the thing: on its facing,
    /// say, or on whether it is open. `choose` is called whenever the thing changes.
    pub fn set_kind_with(
        &mut self,
        kind: Kind,
        choose: impl Fn(&Thing) -> Sprite + Send + Sync + 'static,
    ) {
        self.themed.remove(&kind);
        self.kinds
            .insert(kind, Arc::new(move |thing, _| Some(choose(thing))));
    }

    /// A tile, one cell in size, for marks of your own.
    pub fn sprite(&self, tile: Tile) -> Sprite {
        self.tile(tile)
    }

    /// The dye of a tile in `color`, one cell in size. It belongs over [`Skin::sprite`].
    pub fn dye(&self, tile: Tile, color: Color) -> Sprite {
        self.cut(tile.dye_place(), WHOLE, color, BVec2::FALSE)
    }
}

impl Art for Skin {
    type Sprite = Sprite;

    fn cut(&self, place: [u32; 2], crop: Rect, color: Color, flip: BVec2) -> Sprite {
        Sprite {
            image: self.sheet.clone(),
            rect: Some(pixels_of(place, crop, self.tile_size)),
            custom_size: Some(crop.size() * CELL),
            color,
            flip_x: flip.x,
            flip_y: flip.y,
            ..default()
        }
    }

    fn plain(&self, color: Color, size: Vec2) -> Sprite {
        Sprite::from_color(color, size)
    }

    fn own(
        &self,
        thing: &Thing,
        size: Vec2,
        situation: impl FnOnce() -> Situation,
    ) -> Option<Sprite> {
        let sprite = self.kinds.get(&thing.kind)?(thing, &situation())?;
        Some(Sprite {
            custom_size: sprite.custom_size.or(Some(size)),
            ..sprite
        })
    }

    fn own_floor(&self, cell: Pos, frame: u32) -> Option<Sprite> {
        let (drawing, image) = checkered(&self.floor, cell)?;
        Some(Sprite {
            custom_size: Some(Vec2::splat(CELL)),
            ..drawn(
                drawing,
                image,
                self.theme_tile,
                &Situation { frame, ..default() },
            )
        })
    }

    fn scaled(sprite: Sprite, factor: f32) -> Sprite {
        Sprite {
            custom_size: sprite.custom_size.map(|size| size * factor),
            ..sprite
        }
    }
}

fn drawn(drawing: &Drawing, image: &Handle<Image>, side: u32, situation: &Situation) -> Sprite {
    Sprite {
        image: image.clone(),
        rect: drawing
            .tile(situation)
            .map(|place| pixels_of(place, WHOLE, side)),
        ..default()
    }
}

impl fmt::Debug for Skin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Skin")
            .field("sheet", &self.sheet)
            .field("tile_size", &self.tile_size)
            .field("kinds", &self.kinds.keys())
            .finish()
    }
}

const OPEN_DOOR_ALPHA: f32 = 0.15;

/// The built-in art. In an app without images, such as a headless test, it has none either.
impl FromWorld for Skin {
    fn from_world(world: &mut World) -> Self {
        let images = world.get_resource_mut::<Assets<Image>>();
        let sheet = images.map(|mut images| images.add(built_in_image()));
        Self::from_sheet(sheet.unwrap_or_default(), Sheet::TILE)
    }
}

/// An image of these sRGB pixels, which are in reading order with four bytes each.
pub(super) fn rgba_image(size: UVec2, rgba: Vec<u8>) -> Image {
    Image::new(
        Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
        TextureDimension::D2,
        rgba,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

fn built_in_image() -> Image {
    let size = UVec2::new(Sheet::WIDTH, Sheet::HEIGHT);
    let mut image = rgba_image(size, Sheet::built_in().rgba().to_vec());
    image.sampler = ImageSampler::nearest();
    image
}
