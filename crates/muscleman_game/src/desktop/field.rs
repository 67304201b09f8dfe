//! The prompt as Bevy's text field, over the bottom of the window.

use bevy::{
    input_focus::AutoFocus,
    prelude::*,
    text::{EditableText, EditableTextFilter, FontHinting, TextCursorStyle, apply_text_edits},
    ui::FocusPolicy,
};
use muscleman_level::printable;
use muscleman_play::{Language, Play};

use crate::{
    action::{Action, PromptKind},
    frame::Phase,
    prompt::{MOST_CHARS, Prompt, Typing},
    theme::ThemeAssets,
    ui::{self, View, palette},
};

pub fn plugin(app: &mut App) {
    let node = Node {
        position_type: PositionType::Absolute,
        bottom: px(0),
        width: percent(100),
        ..ui::column(0)
    };
    app.world_mut()
        .spawn((View::<Option<PromptKind>>::new(), node, GlobalZIndex(2)));
    // Bevy applies the keys only after this frame, which may also have the Enter that follows them.
    app.add_systems(Update, (apply_text_edits, read).chain().in_set(Phase::Keys))
        .add_systems(Update, (show, show_mistake).chain().in_set(Phase::Show));
}

#[derive(Component)]
struct Mistake;

fn read(field: Single<&EditableText>, mut typing: ResMut<Typing>) {
    if let Some(prompt) = &mut typing.0 {
        prompt.text = field.value().to_string();
    }
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Option<PromptKind>>)>,
    (typing, play, theme_assets): (Res<Typing>, Res<Play>, Res<ThemeAssets>),
) {
    let (entity, mut view) = node.into_inner();
    let kind = typing.0.as_ref().map(|prompt| prompt.kind.clone());
    view.show(commands.entity(entity), kind, |parent, _| {
        if let Some(prompt) = &typing.0 {
            parent.spawn(form(prompt, &play.language, &theme_assets));
        }
    });
}

fn form(prompt: &Prompt, language: &Language, theme_assets: &ThemeAssets) -> impl Bundle + use<> {
    let node = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        padding: UiRect::axes(px(3), px(1)),
        overflow: Overflow::clip_x(),
        ..default()
    };
    let field = (
        EditableText {
            max_characters: Some(MOST_CHARS),
            ..EditableText::new(&prompt.text)
        },
        EditableTextFilter::new(|letter| !letter.is_control()),
        (
            ui::pixel_font(1),
            FontHinting::Disabled,
            palette::Ink(palette::TEXT),
            TextLayout::no_wrap(),
        ),
        TextCursorStyle {
            color: palette::TEXT.color(theme_assets),
            selection_color: palette::ACCENT.color(theme_assets),
            ..default()
        },
        (AutoFocus, node, palette::Fill(palette::BACKGROUND)),
    );
    (
        ui::panel(ui::column(2)),
        (FocusPolicy::Block, Interaction::None),
        children![
            ui::paragraph(printable(&prompt.question).into_owned(), palette::FAINT),
            (
                ui::row(4),
                children![
                    field,
                    ui::key_button("Enter", language.say("field-ok"), Action::Answer),
                    ui::key_button("Esc", language.say("field-cancel"), Action::Cancel)
                ]
            ),
            (Mistake, ui::paragraph("", palette::BAD)),
        ],
    )
}

fn show_mistake(mut line: Single<&mut Text, With<Mistake>>, typing: Res<Typing>) {
    if let Some(prompt) = &typing.0 {
        line.set_if_neq(Text::new(printable(&prompt.mistake)));
    }
}
