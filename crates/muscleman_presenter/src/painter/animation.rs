//! A sequence of steps as a GIF file.

use std::error::Error;

use bevy_platform::collections::HashMap;
use muscleman_core::{EventBatch, Picture};

use super::Painter;
use crate::{
    canvas::{Canvas, Stamp},
    math::*,
    scenery,
};

/// Times in hundredths of a second: a frame, and the rests before the first step, after each, and
/// after the last.
const FRAME: u16 = 4;
const FIRST_REST: u16 = 70;
const REST: u16 = 8;
const LAST_REST: u16 = 150;
/// The limits on the number of steps times the board's cells, and times its pixels, which bound the
/// time that a GIF takes.
const MOST_WORK: usize = 1 << 20;
const MOST_PIXELS: usize = 1 << 30;

impl Painter {
    /// Checks that a [GIF](Self::gif) can have that many `steps` on the board of `start`.
    ///
    /// # Errors
    ///
    /// If there are too many steps. The message gives the limit.
    pub fn check_length(start: &Picture, steps: usize) -> Result<(), String> {
        const MOST_STEPS: usize = 2000;
        let most = (MOST_WORK / start.bounds.map_or(1, |size| size.area().max(1))).min(MOST_STEPS);
        (steps <= most).then_some(()).ok_or(format!(
            "over the limit of {most} steps for an animation of this board"
        ))
    }

    /// A looping GIF file that shows these `batches` from `start`, with `cell` pixels to the side
    /// of a cell.
    ///
    /// # Errors
    ///
    /// If the animation would be too large or too long.
    pub fn gif(
        &self,
        start: Picture,
        batches: &[EventBatch],
        cell: u32,
    ) -> Result<Vec<u8>, Box<dyn Error>> {
        Self::check_length(&start, batches.len())?;
        let (mut playback, mut canvas) = Self::prepare(start, cell)?;
        if canvas.pixels.len().saturating_mul(batches.len()) > MOST_PIXELS {
            return Err("this animation would be too large; take smaller cells".into());
        }
        let mut encoder =
            gif::Encoder::new(Vec::new(), canvas.size.x as u16, canvas.size.y as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        encoder.write_raw_extension(
            gif::Extension::Comment.into(),
            &[Self::SIGNATURE.as_bytes()],
        )?;

        let mut stamps = scenery::whole(&playback, &self);
        self.paint(&stamps, canvas.whole(), &mut canvas);
        // A frame is written once it is known how long it lasts.
        let (mut frame, mut seconds) = (frame_of(&canvas, canvas.whole()), 0.0);
        frame.delay = FIRST_REST;
        for batch in batches {
            playback.queue(batch);
            while playback.is_busy() {
                seconds += f32::from(FRAME) / 100.0;
                playback.advance(f32::from(FRAME) / 100.0, drop);
                playback.frame = (seconds * self.theme.frames_per_second) as u32;
                let before = std::mem::replace(&mut stamps, scenery::whole(&playback, &self));
                if let Some(changed) = difference(&before, &stamps, &canvas) {
                    self.paint(&stamps, changed, &mut canvas);
                    encoder
                        .write_frame(&std::mem::replace(&mut frame, frame_of(&canvas, changed)))?;
                }
                frame.delay = frame.delay.saturating_add(FRAME);
            }
            frame.delay = frame.delay.saturating_add(REST);
        }
        frame.delay = frame.delay.saturating_add(LAST_REST);
        encoder.write_frame(&frame)?;
        Ok(encoder.into_inner()?)
    }
}

/// The rectangle of pixels that may differ between two lists of stamps, if any do.
fn difference(
    before: &[(Stamp, Transform)],
    after: &[(Stamp, Transform)],
    canvas: &Canvas,
) -> Option<URect> {
    let mut counts = HashMap::<_, (i32, URect)>::new();
    for (stamps, sign) in [(before, -1), (after, 1)] {
        for (stamp, at) in stamps {
            let source = stamp.source.map(|(bitmap, part)| {
                (
                    bitmap.rgba.as_ptr(),
                    [part.min, part.max].map(|corner| corner.to_array().map(f32::to_bits)),
                )
            });
            let place = (
                at.to_matrix().to_cols_array().map(f32::to_bits),
                stamp.size.to_array().map(f32::to_bits),
            );
            let key = (
                source,
                place,
                stamp.color.to_srgba().to_u8_array(),
                stamp.flip,
            );
            let (count, _) = counts
                .entry(key)
                .or_insert_with(|| (0, canvas.reach(stamp, at)));
            *count += sign;
        }
    }
    let changed = counts
        .into_values()
        .filter(|(count, reach)| *count != 0 && !reach.is_empty());
    changed
        .map(|(_, reach)| reach)
        .reduce(|all, reach| all.union(reach))
}

/// That part of `canvas`, to be laid over the frames before it.
fn frame_of(canvas: &Canvas, part: URect) -> gif::Frame<'static> {
    /// The speed of choosing a palette, from 1 to 30. It matters only for a frame of over 256
    /// colours.
    const SPEED: i32 = 10;
    let rows = canvas
        .pixels
        .chunks(canvas.size.x as usize)
        .take(part.max.y as usize)
        .skip(part.min.y as usize);
    let mut rgba = Vec::from_iter(
        rows.flat_map(|row| row[part.min.x as usize..part.max.x as usize].as_flattened())
            .copied(),
    );
    let frame =
        gif::Frame::from_rgba_speed(part.width() as u16, part.height() as u16, &mut rgba, SPEED);
    gif::Frame {
        left: part.min.x as u16,
        top: part.min.y as u16,
        dispose: gif::DisposalMethod::Keep,
        ..frame
    }
}
