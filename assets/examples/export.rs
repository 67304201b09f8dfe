//! Writes `sheet.png` anew from the art's source.

use std::{error::Error, fs::File};

use muscleman_assets::Sheet;

fn main() -> Result<(), Box<dyn Error>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/sheet.png");
    let mut encoder = png::Encoder::new(File::create(path)?, Sheet::WIDTH, Sheet::HEIGHT);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(Sheet::built_in().rgba())?;
    writer.finish()?;
    println!("wrote {path}");
    Ok(())
}
