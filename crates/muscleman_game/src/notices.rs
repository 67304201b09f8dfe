//! Errors and news, shown above whatever screen is up.

use std::collections::HashSet;

use bevy::prelude::*;
use muscleman_play::{Language, Play, StorageProblem};

use crate::{
    action::Action,
    frame::{IN_BROWSER, Phase, Screen},
    press::Press,
    theme::ThemeAssets,
    ui::{self, View, palette},
};

pub fn plugin(app: &mut App) {
    let node = Node {
        max_height: percent(45),
        flex_shrink: 0.0,
        overflow: Overflow::clip(),
        ..ui::column(0)
    };
    app.world_mut()
        .spawn((View::<Vec<Notice>>::new(), node, ui::Stacked));
    app.init_resource::<Notices>()
        .add_systems(Update, dismiss.before(Phase::Keys))
        .add_systems(Update, show.in_set(Phase::Show));
}

#[derive(Clone, PartialEq)]
struct Notice {
    words: String,
    is_fault: bool,
    /// A button's words, and what it does.
    remedy: Option<(String, Action)>,
}

impl Notice {
    fn fault(words: &str) -> Self {
        Self {
            words: for_user(words),
            is_fault: true,
            remedy: None,
        }
    }

    fn of(problem: StorageProblem, language: &Language) -> Self {
        let remedy = match problem {
            StorageProblem::DamagedProgress => {
                (language.say("set-aside"), Action::SetProgressAside)
            }
            StorageProblem::NoStorage | StorageProblem::WritesFail => {
                (language.say("backup-save"), Action::Backup)
            }
        };
        Self {
            remedy: Some(remedy),
            ..Self::fault(&language.say(problem.message()))
        }
    }
}

#[derive(Resource, Default)]
pub struct Notices {
    /// The notices on the screen, which stay until the next press.
    shown: Vec<Notice>,
    warned: HashSet<String>,
}

impl Notices {
    /// Shows a notice, and prints it to be read at leisure, unless that has been done before.
    pub fn warn_once(&mut self, notice: String) {
        if self.warned.insert(notice.clone()) {
            eprintln!("muscleman-game: warning: {notice}");
            self.show_error(notice);
        }
    }

    /// Shows why what was just asked for has failed.
    pub fn show_error(&mut self, why: impl ToString) {
        self.shown.push(Notice::fault(&why.to_string()));
    }

    /// Shows that what was just asked for has been done.
    pub fn show_info(&mut self, words: impl Into<String>) {
        self.shown.push(Notice {
            words: words.into(),
            is_fault: false,
            remedy: None,
        });
    }
}

/// `message` as it is shown. In a browser it loses its paths, which mean nothing to the user there.
pub fn for_user(message: &str) -> String {
    if IN_BROWSER {
        without_paths(message)
    } else {
        message.into()
    }
}

/// `levels/GAME/NAME` becomes `NAME`, and a file under `data/` what it holds.
fn without_paths(message: &str) -> String {
    const FILES: [(&str, &str); 5] = [
        ("/games/", "an unfinished game"),
        ("/drafts/", "unsaved work"),
        ("/deleted/", "a deleted level"),
        ("/settings", "your settings"),
        ("/progress", "your progress"),
    ];
    let (mut shown, mut rest) = (String::new(), message);
    while let Some(word) = rest.split_inclusive(char::is_whitespace).next() {
        let data = word
            .starts_with("data/")
            .then(|| rest.split_once(".ron"))
            .flatten();
        let level = rest
            .strip_prefix("levels/")
            .and_then(|rest| rest.split_once('/'));
        let (words, after) = match (data, level) {
            (Some((path, after)), _) => {
                let known = FILES.iter().find(|(part, _)| path.contains(part));
                (known.map_or("what is stored", |&(_, name)| name), after)
            }
            (_, Some((_, after))) => ("", after),
            _ => rest.split_at(word.len()),
        };
        shown += words;
        rest = after;
    }
    shown
}

fn dismiss(
    mut presses: MessageReader<Press>,
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
    mut notices: ResMut<Notices>,
) {
    let presses = presses.read().filter(|press| press.is_new());
    if presses.count() + mouse.get_just_pressed().len() > 0 || touches.any_just_released() {
        notices.shown.clear();
    }
}

fn show(
    mut commands: Commands,
    node: Single<(Entity, &mut View<Vec<Notice>>)>,
    notices: Res<Notices>,
    (play, theme_assets): (Res<Play>, Res<ThemeAssets>),
    scale: Res<UiScale>,
    screen: Res<State<Screen>>,
) {
    let (entity, mut view) = node.into_inner();
    if scale.is_changed() {
        *view = View::new();
    }
    let storage = play
        .storage_problem()
        .map(|problem| Notice::of(problem, &play.language));
    // The editor says for itself what is wrong with its draft.
    let broken = play
        .broken
        .as_deref()
        .filter(|_| *screen != Screen::Edit)
        .map(Notice::fault);
    let all = storage
        .into_iter()
        .chain(broken)
        .chain(
            theme_assets
                .problems
                .iter()
                .map(|problem| Notice::fault(problem)),
        )
        .chain(notices.shown.clone());
    view.show(commands.entity(entity), all.collect(), |parent, all| {
        for notice in all {
            spawn(parent, notice, scale.0);
        }
    });
}

fn spawn(parent: &mut ChildSpawnerCommands, notice: &Notice, scale: f32) {
    let (background, edge) = match notice.is_fault {
        true => (palette::ALERT, palette::BAD),
        false => (palette::BUTTON, palette::GOOD),
    };
    let node = Node {
        padding: UiRect::axes(px(5), px(2)),
        border: UiRect::bottom(px(1)),
        justify_content: JustifyContent::SpaceBetween,
        ..ui::row(6)
    };
    let mut bar = parent.spawn((node, palette::Fill(background), palette::Border(edge)));
    bar.with_children(|parent| {
        let mut words = parent.spawn(ui::paragraph(&notice.words, palette::TEXT));
        if notice.words.contains('^') {
            // Bevy's own font is monospaced, which keeps an error's caret under its cause.
            words.insert(TextFont::from_font_size((12.0 / scale).max(7.5)));
        }
        if let Some((words, action)) = notice.remedy.clone() {
            parent.spawn(ui::button(words, action));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browsers_paths_become_names() {
        for (message, shown) in [
            (
                "levels/my game/a b.ron:1:15: unknown glyph",
                "a b.ron:1:15: unknown glyph",
            ),
            ("data/progress.ron: it is full", "your progress: it is full"),
            (
                "it is kept as data/games/a b.other-1.ron",
                "it is kept as an unfinished game",
            ),
            ("no metadata/ here, é", "no metadata/ here, é"),
        ] {
            assert_eq!(without_paths(message), shown);
        }
    }
}
