//! A board as a PNG file, and a play as a GIF file.

mod animation;

use std::{
    collections::{BTreeMap, BTreeSet},
    error::Error,
};

use muscleman_assets::{
    Sheet,
    theme::{Drawing, Pixels, Role, Situation, Theme},
};
use muscleman_core::{Catalog, Picture, Pos, Thing};

use crate::{
    CELL, Playback,
    art::{Art, WHOLE, checkered, pixels_of},
    canvas::{Bitmap, Canvas, Stamp},
    math::*,
    scenery,
};

/// The margin round the board, in world units. Heads reach above their cells.
const MARGIN: f32 = 4.0;
/// The limits of a picture, in cells and in pixels to a side, which bound the time and the memory
/// that it takes.
const MOST_CELLS: usize = 256 * 256;
const LONGEST_SIDE: f32 = 8192.0;

/// Draws boards as the presenter does, in a game's own art, with no display and no graphics adapter.
#[derive(Debug)]
pub struct Painter {
    sheet: Sheet,
    theme: Theme,
    /// The theme's images, by the names of their files.
    images: BTreeMap<String, Pixels>,
}

impl Painter {
    /// The text that each PNG and GIF file of the painter's has near its start.
    pub const SIGNATURE: &str = "Made by Muscleman";

    /// A painter for the game with that `catalog`. `asset` gives the bytes of one of the game's
    /// assets by its name.
    ///
    /// # Errors
    ///
    /// If the game's theme is broken, or an image that it draws with is broken or missing.
    pub fn new<Bytes: AsRef<[u8]>>(
        catalog: &Catalog,
        asset: impl Fn(&str) -> Option<Bytes>,
    ) -> Result<Self, Box<dyn Error>> {
        let theme = Theme::load(catalog, &asset)?;
        let mut images = BTreeMap::new();
        for name in BTreeSet::from_iter(theme.drawings().map(|drawing| &drawing.image)) {
            let bytes = asset(name).ok_or(Theme::NO_SUCH_FILE.to_owned());
            let image = bytes.and_then(|bytes| theme.read_image(name, bytes.as_ref()));
            images.insert(name.clone(), image.map_err(|why| format!("{name}: {why}"))?);
        }
        Ok(Self {
            sheet: Sheet::built_in(),
            theme,
            images,
        })
    }

    /// A PNG file of `picture`, with `cell` pixels to the side of a cell.
    ///
    /// # Errors
    ///
    /// If the board or the image would be too large.
    pub fn png(&self, picture: Picture, cell: u32) -> Result<Vec<u8>, Box<dyn Error>> {
        let (playback, mut canvas) = Self::prepare(picture, cell)?;
        self.paint(
            &scenery::whole(&playback, &self),
            canvas.whole(),
            &mut canvas,
        );
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, canvas.size.x, canvas.size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.add_text_chunk("Software".into(), Self::SIGNATURE.into())?;
        encoder
            .write_header()?
            .write_image_data(canvas.pixels.as_flattened())?;
        Ok(file)
    }

    fn prepare(picture: Picture, cell: u32) -> Result<(Playback, Canvas), String> {
        if let Some(size) = picture.bounds.filter(|size| size.area() > MOST_CELLS) {
            return Err(format!(
                "the board is {size}, over the limit of {MOST_CELLS} cells for a picture"
            ));
        }
        let mut playback = Playback::default();
        playback.show(picture);
        let (view, zoom) = (
            playback.extent().unwrap_or_default().inflate(MARGIN),
            cell as f32 / CELL,
        );
        if view.size().max_element() * zoom > LONGEST_SIDE {
            let most = (LONGEST_SIDE / view.size().max_element() * CELL).floor();
            return Err(format!(
                "over the limit of {LONGEST_SIDE} pixels for a side of a picture; cells of {most} pixels fit"
            ));
        }
        Ok((playback, Canvas::new(view, zoom)))
    }

    /// Clears the pixels `within` that rectangle to the background, and paints `stamps` over them.
    fn paint(&self, stamps: &[(Stamp, Transform)], within: URect, canvas: &mut Canvas) {
        let [red, green, blue] = self.theme.colour(Role::Background);
        for y in within.min.y..within.max.y {
            let row = (y * canvas.size.x) as usize;
            canvas.pixels[row + within.min.x as usize..row + within.max.x as usize]
                .fill([red, green, blue, 255]);
        }
        stamps
            .iter()
            .for_each(|(stamp, at)| canvas.paint(stamp, at, within));
    }

    fn drawn(&self, drawing: &Drawing, size: Vec2, situation: &Situation) -> Stamp<'_> {
        let Pixels { rgba, size: whole } = &self.images[&drawing.image];
        let whole = UVec2::from(*whole);
        let part = drawing
            .tile(situation)
            .map_or(Rect::from_corners(Vec2::ZERO, whole.as_vec2()), |place| {
                pixels_of(place, WHOLE, self.theme.tile)
            });
        Stamp {
            source: Some((
                Bitmap {
                    rgba,
                    width: whole.x,
                },
                part,
            )),
            ..self.plain(Color::WHITE, size)
        }
    }
}

impl<'a> Art for &'a Painter {
    type Sprite = Stamp<'a>;

    fn cut(&self, place: [u32; 2], crop: Rect, color: Color, flip: BVec2) -> Stamp<'a> {
        let sheet = Bitmap {
            rgba: self.sheet.rgba(),
            width: Sheet::WIDTH,
        };
        Stamp {
            source: Some((sheet, pixels_of(place, crop, Sheet::TILE))),
            size: crop.size() * CELL,
            color,
            flip,
        }
    }

    fn plain(&self, color: Color, size: Vec2) -> Stamp<'a> {
        Stamp {
            source: None,
            size,
            color,
            flip: BVec2::FALSE,
        }
    }

    fn own(
        &self,
        thing: &Thing,
        size: Vec2,
        situation: impl FnOnce() -> Situation,
    ) -> Option<Stamp<'a>> {
        let situation = (!self.theme.sprites.is_empty()).then(situation)?;
        let drawing = self
            .theme
            .sprites
            .iter()
            .find(|drawing| drawing.suits(thing, &situation))?;
        Some(self.drawn(drawing, size, &situation))
    }

    fn own_floor(&self, cell: Pos, frame: u32) -> Option<Stamp<'a>> {
        Some(self.drawn(
            checkered(&self.theme.floor, cell)?,
            Vec2::splat(CELL),
            &Situation { frame, ..default() },
        ))
    }

    fn scaled(sprite: Stamp<'a>, factor: f32) -> Stamp<'a> {
        Stamp {
            size: sprite.size * factor,
            ..sprite
        }
    }
}
