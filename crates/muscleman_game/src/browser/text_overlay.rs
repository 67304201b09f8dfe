//! Lays the words of the screen over the canvas. Screen readers read them, and the browser draws those that
//! the game has no letters for.

use bevy::{
    prelude::*,
    text::FontSize,
    ui::{CalculatedClip, UiSystems},
};
use wasm_bindgen::prelude::*;

use crate::{theme::ThemeAssets, ui};

#[wasm_bindgen(js_namespace = muscleman)]
extern "C" {
    #[wasm_bindgen(js_name = showWords)]
    fn show_words(words: Vec<String>, styles: Vec<String>);
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (leave_to_page, mirror)
            .chain()
            .after(UiSystems::PostLayout)
            .after(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate),
    );
}

/// Text that the page draws, in this colour.
#[derive(Component)]
struct DrawnByPage(Color);

fn leave_to_page(
    mut commands: Commands,
    theme_assets: Res<ThemeAssets>,
    mut texts: Query<(Entity, &Text, &TextFont, &mut TextColor), Added<Text>>,
) {
    for (entity, text, font, mut color) in &mut texts {
        let is_covered = text.is_ascii() || theme_assets.covers(text, font);
        if !is_covered {
            commands
                .entity(entity)
                .try_insert(DrawnByPage(std::mem::replace(&mut color.0, Color::NONE)));
        }
    }
}

fn mirror(
    texts: Query<(
        (&Text, &TextFont, Option<&DrawnByPage>),
        (
            &ComputedNode,
            &UiGlobalTransform,
            Option<&CalculatedClip>,
            &InheritedVisibility,
        ),
    )>,
    (window, scale): (Single<&Window>, Res<UiScale>),
    mut last: Local<(Vec<String>, Vec<String>)>,
) {
    let logical = |area: Rect| Rect {
        min: area.min / window.scale_factor(),
        max: area.max / window.scale_factor(),
    };
    let mut all = Vec::new();
    for ((text, font, drawn), (node, place, clip, visibility)) in &texts {
        let area = logical(ui::area(node, place));
        if area.is_empty() || !visibility.get() {
            continue;
        }
        let (
            Vec2 { x: left, y: top },
            Vec2 {
                x: width,
                y: height,
            },
        ) = (area.min, area.size());
        let mut style = format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px;");
        if let (Some(DrawnByPage(color)), FontSize::Px(size)) = (drawn, font.font_size) {
            let is_one_line = height < 2.0 * size * scale.0;
            // The browser's letters may need a little more room.
            let room = area.inflate(size * scale.0);
            let seen = clip.map_or(room, |clip| room.intersect(logical(clip.clip)));
            let (before, after) = (seen.min - area.min, area.max - seen.max);
            style += &format!(
                "color:{};font-size:{}px;white-space:{};clip-path:inset({}px {}px {}px {}px);",
                color.to_srgba().to_hex(),
                size * scale.0,
                if is_one_line { "pre" } else { "pre-wrap" },
                before.y,
                after.x,
                after.y,
                before.x,
            );
        }
        all.push(((top as i32, left as i32), text.0.clone(), style));
    }
    all.sort();
    let now = all
        .into_iter()
        .map(|(_, words, style)| (words, style))
        .unzip();
    if now != *last {
        *last = now;
        show_words(last.0.clone(), last.1.clone());
    }
}
