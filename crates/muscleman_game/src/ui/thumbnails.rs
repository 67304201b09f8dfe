//! Small pictures of boards, each drawn once.

use std::hash::Hash;

use bevy::{platform::collections::HashMap, prelude::*};
use muscleman_core::Picture;
use muscleman_presenter::Skin;

/// The largest size of a thumbnail, in pixels of the font.
const ROOM: Vec2 = Vec2::new(70.0, 56.0);
const MOST_KEPT: usize = 400;

/// A cache of thumbnails by a key, each with its size.
pub struct Thumbnails<K>(HashMap<K, Option<(Handle<Image>, Vec2)>>);

impl<K> Default for Thumbnails<K> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Eq + Hash> Thumbnails<K> {
    /// The node for the picture of `board`. `density` is the physical pixels to one of the font.
    pub fn get(
        &mut self,
        key: K,
        board: impl FnOnce() -> Option<Picture>,
        skin: &Skin,
        images: &mut Assets<Image>,
        density: f32,
    ) -> Option<(ImageNode, Node)> {
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
        let draw = || {
            let board = board()?;
            let size = board.bounds?;
            let cells = Vec2::new(size.width.into(), size.height.into());
            let pixels = ((ROOM / cells).min_element().min(12.0) * density)
                .floor()
                .max(1.0);
            // The image is drawn at twice the size, so that smoothing averages four of its pixels
            // into one.
            let image = skin.thumbnail(board, (pixels as u32 * 2).min(16), images);
            Some((images.add(image), cells * pixels / density))
        };
        let (image, size) = self.0.entry(key).or_insert_with(draw).clone()?;
        Some((
            ImageNode::new(image),
            Node {
                width: px(size.x),
                height: px(size.y),
                ..default()
            },
        ))
    }
}
