//! How the library looks.

use bevy::prelude::*;
use muscleman_level::printable;
use muscleman_play::{Language, Listing, Play, Stored, Tone};
use muscleman_presenter::Skin;

use crate::{
    action::{Action, LibraryAction, PromptKind},
    edit::Editor,
    frame::{IN_BROWSER, Phase, Screen},
    screens::library::FileList,
    settings::Settings,
    ui::{self, Shape, Thumbnails, View, menu::MenuItem, palette},
};

/// The most cards that are shown at once, since each reads its file.
const PAGE: usize = 30;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Library), spawn.after(super::list))
        .add_systems(Update, (show_cards, show_news).in_set(Phase::Show));
}

/// The list's first slot in view, and its revision.
#[derive(PartialEq)]
struct Shown {
    first: usize,
    revision: u64,
}

#[derive(PartialEq)]
struct News(Tone, String);

fn spawn(mut commands: Commands, settings: Res<Settings>, files: Res<FileList>) {
    let mut ways = vec![
        ("New level", Action::Library(LibraryAction::New)),
        (
            if IN_BROWSER {
                "Open a file…"
            } else {
                "Type a path…"
            },
            Action::choose_file(files.folder.clone()),
        ),
        ("Paste a link…", Action::Ask(PromptKind::Link)),
    ];
    let above = files.folder.parent().filter(|_| !IN_BROWSER);
    ways.extend(above.map(|folder| {
        (
            "Up a folder",
            Action::Library(LibraryAction::Browse(folder.into())),
        )
    }));
    let column = |node| Node {
        width: px(380),
        max_width: percent(98),
        align_self: AlignSelf::Center,
        ..node
    };
    let news = Node {
        min_height: px(13),
        justify_content: JustifyContent::Center,
        ..default()
    };
    commands
        .spawn(ui::screen(Screen::Library))
        .with_children(|parent| {
            parent.spawn(ui::title_bar("Your levels"));
            let top = Node {
                margin: UiRect::vertical(px(4)),
                ..column(ui::buttons())
            };
            parent
                .spawn(top)
                .with_children(|parent| buttons(parent, 0, ways));
            parent.spawn((
                View::<Shown>::new(),
                ui::scrolling(column(ui::column(3)), true),
            ));
            parent.spawn((
                ui::bar(ui::column(1)),
                children![
                    (View::<News>::new(), news),
                    (
                        ui::centred(8),
                        children![ui::back_button(&settings, Language::english())]
                    )
                ],
            ));
        });
}

fn buttons(parent: &mut ChildSpawnerCommands, row: usize, all: Vec<(&'static str, Action)>) {
    for (column, (words, action)) in all.into_iter().enumerate() {
        parent.spawn((ui::button(words, action), MenuItem { row, column }));
    }
}

fn show_cards(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Shown>, &mut ScrollPosition)>,
    (files, editor, play): (Res<FileList>, If<Res<Editor>>, Res<Play>),
    (skin, mut images): (Res<Skin>, Option<ResMut<Assets<Image>>>),
    (windows, scale, shape): (Query<&Window>, Res<UiScale>, Res<Shape>),
    mut last_first: Local<usize>,
) {
    let (entity, mut view, mut scroll) = node.into_inner();
    if std::mem::replace(&mut *last_first, files.first) != files.first {
        scroll.y = 0.0;
    }
    let density = scale.0 * windows.iter().next().map_or(1.0, Window::scale_factor);
    view.show(
        commands.entity(entity),
        Shown {
            first: files.first,
            revision: files.revision,
        },
        |parent, _| {
            if files.slots.is_empty() {
                parent.spawn(ui::text("There is nothing here yet.", palette::FAINT));
            }
            let mut thumbnails = Thumbnails::default();
            for (row, slot) in (1..).zip(files.slots.iter().skip(files.first).take(PAGE)) {
                let listing = slot
                    .clone()
                    .map(|stored| editor.session.listing(&play, stored));
                let board = || listing.as_ref()?.picture.clone();
                let picture = images
                    .as_mut()
                    .and_then(|images| thumbnails.get(row, board, &skin, images, density));
                card(parent, row, listing.as_ref(), picture, *shape);
            }
            let from = |first| Action::Library(LibraryAction::From(first));
            let earlier = files
                .first
                .checked_sub(PAGE)
                .map(|first| ("← Earlier", from(first)));
            let more = (files.first + PAGE < files.slots.len())
                .then(|| ("More →", from(files.first + PAGE)));
            let pages = earlier.into_iter().chain(more).collect();
            parent
                .spawn(ui::buttons())
                .with_children(|parent| buttons(parent, PAGE + 1, pages));
        },
    );
}

/// Spawns the card of a file or a draft. Without a `listing`, the card holds the place of one that
/// has gone.
fn card(
    parent: &mut ChildSpawnerCommands,
    row: usize,
    listing: Option<&Listing>,
    picture: Option<(ImageNode, Node)>,
    shape: Shape,
) {
    let is_deleted = listing.is_none_or(|listing| matches!(listing.stored, Stored::Deleted(_)));
    let (title, details) = match listing {
        Some(listing) if is_deleted => (&*listing.title, format!("Deleted: {}", listing.details)),
        Some(listing) => (&*listing.title, listing.details.clone()),
        None => ("Gone for good", String::new()),
    };
    let actions = listing.map_or_else(Vec::new, |listing| actions(&listing.stored));
    let node = Node {
        display: Display::Grid,
        grid_template_columns: vec![GridTrack::px(74.0), GridTrack::flex(1.0)],
        grid_template_rows: match shape {
            Shape::Upright => vec![GridTrack::px(58.0), GridTrack::px(36.0)],
            _ => vec![GridTrack::px(27.0), GridTrack::px(34.0)],
        },
        column_gap: px(4),
        align_items: AlignItems::Center,
        padding: UiRect::all(px(2)),
        flex_shrink: 0.0,
        ..default()
    };
    // On a narrow screen the buttons go under the picture too.
    let (picture_rows, button_columns) = if shape == Shape::Upright {
        (1, 2)
    } else {
        (2, 1)
    };
    parent
        .spawn((node, palette::Fill(palette::PANEL)))
        .with_children(|parent| {
            let frame = Node {
                grid_row: GridPlacement::span(picture_rows),
                justify_content: JustifyContent::Center,
                ..ui::row(0)
            };
            parent.spawn((frame, Children::spawn(SpawnIter(picture.into_iter()))));
            let color = if is_deleted {
                palette::EDGE
            } else {
                palette::HIGHLIGHT
            };
            parent.spawn((
                Node {
                    overflow: Overflow::clip_x(),
                    align_items: AlignItems::Start,
                    ..ui::column(0)
                },
                children![
                    ui::label(printable(title).into_owned(), color),
                    ui::label(printable(&details).into_owned(), palette::FAINT)
                ],
            ));
            let line = Node {
                grid_column: GridPlacement::span(button_columns),
                ..ui::row(2)
            };
            parent
                .spawn(line)
                .with_children(|parent| buttons(parent, row, actions));
        });
}

fn actions(stored: &Stored) -> Vec<(&'static str, Action)> {
    let button = |words, request: fn(Stored) -> LibraryAction| {
        (words, Action::Library(request(stored.clone())))
    };
    let play = match stored {
        Stored::Folder(path) => {
            return vec![("Open", Action::Library(LibraryAction::Browse(path.clone())))];
        }
        Stored::Deleted(_) => {
            return vec![
                button("Put back", LibraryAction::PutBack),
                button("Delete for good", LibraryAction::Delete),
            ];
        }
        Stored::File(path) => Some(("Play", Action::Switch(Some(path.clone())))),
        Stored::Draft(_) => None,
    };
    let rest = [
        ("Rename", Action::Ask(PromptKind::Rename(stored.clone()))),
        button("Copy", LibraryAction::Copy),
        button("Download", LibraryAction::Download),
        button("Delete", LibraryAction::Delete),
    ];
    [button("Edit", LibraryAction::Edit)]
        .into_iter()
        .chain(play)
        .chain(rest)
        .collect()
}

fn show_news(
    mut commands: Commands,
    node: Single<(Entity, &mut View<News>)>,
    files: Res<FileList>,
) {
    let (entity, mut view) = node.into_inner();
    let news = match files.news.clone().filter(|(_, words)| !words.is_empty()) {
        Some((tone, words)) => News(tone, words),
        None if IN_BROWSER => News(Tone::Faint, "They are kept in this browser alone.".into()),
        None => News(Tone::Faint, files.folder.display().to_string()),
    };
    view.show(
        commands.entity(entity),
        news,
        |parent, News(tone, words)| {
            let words = printable(words.lines().next().unwrap_or_default());
            parent.spawn(ui::paragraph(words, palette::of(*tone)));
        },
    );
}
