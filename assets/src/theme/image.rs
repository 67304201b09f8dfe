//! Reading the PNG files that a theme names.

use std::{collections::BTreeSet, io::Cursor};

use super::Theme;

/// An image, with 8 bits a channel.
#[derive(Clone, Debug)]
pub struct Pixels {
    /// The pixels in reading order, as red, green, blue and alpha.
    pub rgba: Vec<u8>,
    /// The width and the height.
    pub size: [u32; 2],
}

impl Theme {
    /// The files of all the images that the theme names.
    pub fn images(&self) -> BTreeSet<&String> {
        let pictures = [&self.title.image, &self.ending.image]
            .into_iter()
            .flatten();
        (self
            .drawings()
            .map(|drawing| &drawing.image)
            .chain(pictures))
        .collect()
    }

    /// Decodes `bytes` as the image that the theme calls `name`.
    ///
    /// # Errors
    ///
    /// If the bytes are no PNG file, or the image is too large or lacks a tile that the theme takes
    /// from it.
    pub fn read_image(&self, name: &str, bytes: &[u8]) -> Result<Pixels, String> {
        let unreadable = |error| format!("it can't be read as a PNG image: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(
            png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
        );
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let size = reader.info().size().into();
        self.check_size(name, size)?;
        let mut rgba = vec![0; reader.output_buffer_size().unwrap_or_default()];
        if reader.next_frame(&mut rgba).map_err(unreadable)?.color_type
            == png::ColorType::GrayscaleAlpha
        {
            let pixels = rgba.as_chunks().0.iter();
            rgba = pixels
                .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect();
        }
        Ok(Pixels { rgba, size })
    }

    fn check_size(&self, name: &str, [width, height]: [u32; 2]) -> Result<(), String> {
        /// Every graphics adapter takes an image with sides this long.
        const LONGEST_SIDE: u32 = 2048;
        if width.max(height) > LONGEST_SIDE {
            return Err(format!(
                "a side of an image is at most {LONGEST_SIDE} pixels"
            ));
        }
        self.drawings()
            .filter(|drawing| drawing.image == name)
            .try_for_each(|drawing| {
                let [right, bottom] = drawing.extent().map(|tiles| tiles * self.tile);
                let subject = drawing.kind().map_or("the floor", |kind| kind.name());
                (right <= width && bottom <= height)
                    .then_some(())
                    .ok_or(format!(
                        "it is {width}x{height}, and {subject} reaches to {right}x{bottom}"
                    ))
            })
    }
}
