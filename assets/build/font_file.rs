//! Makes a TrueType file of the pixel font, so that no game carries the code that writes one.

#[path = "../src/font/glyphs.rs"]
mod glyphs;
#[path = "../src/source.rs"]
mod source;

use std::{env, error::Error, fs, path::Path};

use glyphs::{FONT_SIZE, Glyph};
use write_fonts::{
    FontBuilder,
    read::tables::glyf::CurvePoint,
    tables::{
        cmap::Cmap,
        glyf::{Bbox, GlyfLocaBuilder, SimpleGlyph},
        head::Head,
        hhea::Hhea,
        hmtx::{Hmtx, LongMetric},
        maxp::Maxp,
        name::{Name, NameRecord},
        post::Post,
    },
    types::{GlyphId, NameId, Version16Dot16},
};

/// Font units in one pixel.
const UNIT: i16 = 128;
/// The box that every glyph fits in.
const BOUNDS: Bbox = Bbox {
    x_min: 0,
    y_min: -3 * UNIT,
    x_max: 8 * UNIT,
    y_max: 9 * UNIT,
};

pub fn write() -> Result<(), Box<dyn Error>> {
    fs::write(Path::new(&env::var("OUT_DIR")?).join("font.ttf"), font()?)?;
    Ok(())
}

fn font() -> Result<Vec<u8>, Box<dyn Error>> {
    let characters = glyphs::glyphs();
    // The glyph for missing characters is as wide as a letter of any script, so that a browser has
    // room to draw such text in another font.
    let missing = Glyph {
        width: FONT_SIZE as i16 - 1,
        ..characters[&char::REPLACEMENT_CHARACTER].clone()
    };
    let glyphs = Vec::from_iter([&missing].into_iter().chain(characters.values()));
    let count = u16::try_from(glyphs.len())?;
    let most_pixels = glyphs.iter().map(|glyph| glyph.pixels.len() as u16).max();

    let mut outlines = GlyfLocaBuilder::new();
    for glyph in &glyphs {
        outlines.add_glyph(&outline(glyph))?;
    }
    let (glyf, loca, loca_format) = outlines.build();
    let advance = |glyph: &&Glyph| LongMetric::new(((glyph.width + 1) * UNIT) as u16, 0);
    let head = Head {
        units_per_em: FONT_SIZE * UNIT as u16,
        y_min: BOUNDS.y_min,
        x_max: BOUNDS.x_max,
        y_max: BOUNDS.y_max,
        lowest_rec_ppem: FONT_SIZE,
        index_to_loc_format: loca_format as i16,
        ..Head::default()
    };
    let hhea = Hhea {
        ascender: BOUNDS.y_max.into(),
        descender: BOUNDS.y_min.into(),
        advance_width_max: (BOUNDS.x_max as u16).into(),
        x_max_extent: BOUNDS.x_max.into(),
        caret_slope_rise: 1,
        number_of_h_metrics: count,
        ..Hhea::default()
    };
    let maxp = Maxp {
        num_glyphs: count,
        max_points: most_pixels.map(|pixels| 4 * pixels),
        max_contours: most_pixels,
        max_composite_points: Some(0),
        max_composite_contours: Some(0),
        max_zones: Some(1),
        max_twilight_points: Some(0),
        max_storage: Some(0),
        max_function_defs: Some(0),
        max_instruction_defs: Some(0),
        max_stack_elements: Some(0),
        max_size_of_instructions: Some(0),
        max_component_elements: Some(0),
        max_component_depth: Some(0),
    };
    // The ids stand for Windows, Unicode and American English, a record that every platform reads.
    let family = NameRecord::new(
        3,
        1,
        0x409,
        NameId::FAMILY_NAME,
        String::from("Muscleman").into(),
    );
    let ids = (1..).map(GlyphId::new);

    Ok(FontBuilder::new()
        .add_table(&Cmap::from_mappings(characters.keys().copied().zip(ids))?)?
        .add_table(&glyf)?
        .add_table(&head)?
        .add_table(&hhea)?
        .add_table(&Hmtx::new(glyphs.iter().map(advance).collect(), Vec::new()))?
        .add_table(&loca)?
        .add_table(&maxp)?
        .add_table(&Name::new(vec![family]))?
        .add_table(&Post {
            version: Version16Dot16::VERSION_3_0,
            ..Post::default()
        })?
        .build())
}

/// One square contour for each pixel.
fn outline(glyph: &Glyph) -> SimpleGlyph {
    let square = |&(x, y): &(i16, i16)| {
        let corners = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)];
        corners
            .map(|(x, y)| CurvePoint::on_curve(x * UNIT, y * UNIT))
            .to_vec()
            .into()
    };
    SimpleGlyph {
        bbox: BOUNDS,
        contours: glyph.pixels.iter().map(square).collect(),
        ..SimpleGlyph::default()
    }
}
