//! The pixel font, and a game's own in its place.

use bevy::{
    asset::uuid_handle,
    prelude::*,
    text::{FontCx, FontSize},
    ui::UiSystems,
};
use fontique::{Blob, FontInfo, Script, SourceId, SourceInfo, SourceKind};
use muscleman_assets::FONT_SIZE;

use super::ThemeAssets;

/// The built-in font. Text is spawned with it even if the game has its own, which then replaces it.
pub const PIXEL_FONT: Handle<Font> = uuid_handle!("6d757363-6c65-4d61-8e20-666f6e740001");

pub fn plugin(app: &mut App) {
    let font = Font::from_bytes(muscleman_assets::font());
    (app.world_mut()
        .resource_mut::<Assets<Font>>()
        .insert(&PIXEL_FONT, font))
    .expect("a UUID is always a valid id");
    app.add_systems(PostUpdate, replace.before(UiSystems::Prepare));
}

pub(super) struct OwnFont {
    handle: Handle<Font>,
    #[cfg(target_family = "wasm")]
    info: FontInfo,
}

pub(super) fn load(bytes: Vec<u8>, world: &mut World) -> Result<OwnFont, String> {
    let font = Font::from_bytes(bytes);
    let source = SourceInfo::new(SourceId::new(), SourceKind::Memory(font.data.clone()));
    let _info = FontInfo::from_source(source, 0).ok_or("it is no TrueType or OpenType font")?;
    // Few fonts have the arrows and the star, so those come from the pixel font.
    if let Some(mut fonts) = world.get_resource_mut::<FontCx>() {
        let families = fonts
            .collection
            .register_fonts(Blob::from(muscleman_assets::font()), None);
        for script in [*b"Latn", *b"Zyyy", *b"Cyrl", *b"Grek"] {
            fonts.collection.set_fallbacks(
                Script::from_bytes(script),
                families.iter().map(|&(family, _)| family),
            );
        }
    }
    let handle = world.resource_mut::<Assets<Font>>().add(font);
    // The handle is leaked, since Bevy forgets every fallback when a font is dropped.
    std::mem::forget(handle.clone());
    Ok(OwnFont {
        handle,
        #[cfg(target_family = "wasm")]
        info: _info,
    })
}

fn replace(
    theme_assets: Res<ThemeAssets>,
    mut texts: Query<&mut TextFont, (Added<TextFont>, With<Node>)>,
) {
    let Some(own) = &theme_assets.font else {
        return;
    };
    for mut text in &mut texts {
        if let (true, FontSize::Px(size)) = (text.font == PIXEL_FONT.into(), text.font_size) {
            text.font = own.handle.clone().into();
            text.font_size =
                FontSize::Px(size * theme_assets.theme.font_size / f32::from(FONT_SIZE));
        }
    }
}

#[cfg(target_family = "wasm")]
impl ThemeAssets {
    /// Whether the game has all the letters of `text` in that `font`.
    pub fn covers(&self, text: &str, font: &TextFont) -> bool {
        let own = self
            .font
            .as_ref()
            .filter(|own| font.font == own.handle.clone().into());
        let data = own.and_then(|own| own.info.load(None));
        let letters = own
            .zip(data.as_ref())
            .and_then(|(own, data)| own.info.charmap_index().charmap(data.as_ref()));
        let is_own = |letter: char| {
            letters
                .as_ref()
                .is_some_and(|letters| letters.map(letter).is_some_and(|glyph| glyph != 0))
        };
        (own.is_some() || font.font == PIXEL_FONT.into())
            && muscleman_assets::font_covers(&text.replace(is_own, ""))
    }
}
