//! Fits the board to a camera, at a whole number of screen pixels to each pixel of the art.

use bevy::prelude::*;

use crate::{CELL, Playback, render::clock::Clock};

/// A 2D camera that keeps the whole board in view, as large as it can be while it stays crisp, or else scrolls.
///
/// It expects the [`BoardRoot`](crate::BoardRoot) to be where it was spawned. Any other camera
/// shows the board too, if you would rather aim your own.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Camera2d, Msaa::Off)]
#[non_exhaustive]
pub struct BoardCamera {
    /// The part of the viewport that the board is to lie in, in physical pixels from its top
    /// left. By default, all of it.
    pub area: Option<Rect>,
    /// The most physical pixels to one pixel of the art.
    pub max_zoom: u32,
    /// The fewest physical pixels to one pixel of the art. A board that doesn't fit then scrolls.
    /// By default 0, so that all of it is seen.
    pub min_zoom: u32,
    /// The point of a scrolling board to show in the middle of the area. The camera clamps it, so
    /// as not to scroll past the board's edge.
    pub center: Vec2,
}

impl Default for BoardCamera {
    fn default() -> Self {
        Self {
            area: None,
            max_zoom: u32::MAX,
            min_zoom: 0,
            center: Vec2::ZERO,
        }
    }
}

impl BoardCamera {
    /// Physical pixels to a world unit, and the point of the world to look at.
    fn aim(&mut self, board: Rect, viewport: Vec2) -> (f32, Vec2) {
        let area = self
            .area
            .unwrap_or(Rect::from_corners(Vec2::ZERO, viewport));
        let fit = (area.size() / board.size()).min_element();
        let fitting = if fit >= 1.0 {
            fit.floor().min(self.max_zoom.max(1) as f32)
        } else if fit * CELL >= 1.0 {
            // The art has to lose pixels, but every cell loses the same ones.
            (fit * CELL).floor() / CELL
        } else {
            fit.max(1e-4)
        };
        let zoom = fitting.max(self.min_zoom as f32);
        let play = ((board.size() - area.size() / zoom) / 2.0).max(Vec2::ZERO);
        self.center = (self.center.min(board.center() + play)).max(board.center() - play);
        let to_corner = Vec2::new(board.min.x - self.center.x, self.center.y - board.max.y);
        let top_left = (area.center() + to_corner * zoom).round();
        let to_middle = (viewport / 2.0 - top_left) / zoom;
        (
            zoom,
            Vec2::new(board.min.x + to_middle.x, board.max.y - to_middle.y),
        )
    }
}

pub(crate) fn fit_cameras(
    playback: Res<Playback>,
    mut clock: ResMut<Clock>,
    mut cameras: Query<(&mut BoardCamera, &Camera, &mut Projection, &mut Transform)>,
) {
    let Some(board) = playback.extent() else {
        return;
    };
    for (mut fit, camera, mut projection, mut transform) in &mut cameras {
        let (Some(viewport), Some(density), Projection::Orthographic(lens)) = (
            camera.physical_viewport_size(),
            camera.target_scaling_factor(),
            &*projection,
        ) else {
            continue;
        };
        let (zoom, target) = fit.bypass_change_detection().aim(board, viewport.as_vec2());
        let scale = density / zoom;
        if (lens.scale, transform.translation.xy()) != (scale, target) {
            *projection = Projection::Orthographic(OrthographicProjection {
                scale,
                ..lens.clone()
            });
            transform.translation = target.extend(transform.translation.z);
            clock.stay_awake();
        }
    }
}

/// A camera learns its new size only at the end of the frame, so the fit needs one more.
pub(crate) fn notice_resize(windows: Query<(), Changed<Window>>, mut clock: ResMut<Clock>) {
    if !windows.is_empty() {
        clock.stay_awake();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_that_is_too_large_scrolls_as_far_as_its_edge() {
        let (board, viewport) = (Rect::new(0.0, 0.0, 1000.0, -50.0), Vec2::new(400.0, 300.0));
        for (wanted, x) in [(-70.0, 100.0), (480.0, 480.0), (5000.0, 900.0)] {
            let mut camera = BoardCamera {
                min_zoom: 2,
                center: Vec2::splat(wanted),
                ..default()
            };
            assert_eq!(camera.aim(board, viewport), (2.0, Vec2::new(x, -25.0)));
        }
    }

    #[test]
    fn the_board_fits_any_viewport_and_its_cells_start_on_whole_pixels() {
        let board = Rect::new(-8.0, 8.0, -8.0 + 11.0 * CELL, 8.0 - 7.0 * CELL);
        for (width, height) in (23..2000).step_by(37).zip((19..1200).step_by(23)) {
            let viewport = Vec2::new(width as f32, height as f32);
            let (zoom, target) = BoardCamera::default().aim(board, viewport);
            let [low, high] =
                [board.min, board.max].map(|at| (at - target) * zoom + viewport / 2.0);
            assert!(low.min_element() > -0.01 && (viewport - high).min_element() > -0.01);
            assert!((low - low.round()).length() < 0.01, "{viewport}: {low}");
            assert_eq!((zoom * CELL).fract(), 0.0);
            assert!(zoom < 1.0 || zoom.fract() == 0.0);
            assert!(
                (board.size() * (zoom + 1.0)).cmpgt(viewport).any(),
                "{viewport} has room"
            );
        }
    }
}
