//! The panel that greets a win. It lies under the board, to leave the strongman his bow.

use bevy::{input::keyboard::KeyboardInput, prelude::*, ui::FocusPolicy};
use muscleman_presenter::Playback;
use muscleman_sim::prelude::*;

use super::{Replay, Session, hud::Footer, is_playing};
use crate::{
    Phase,
    action::Action,
    progress::Progress,
    settings::{Control, Settings},
    shelf::Shelf,
    ui::{self, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, go_on.in_set(Phase::Input).run_if(is_playing))
        .add_systems(Update, show.in_set(Phase::Show));
}

#[derive(Component)]
struct WinPanel;

/// What Enter does after a win, and in what words.
fn onward(session: &Session, shelf: &Shelf) -> (&'static str, Action) {
    match (session.entry.number(), shelf.collection.count()) {
        (_, 1) => ("Play again", Action::Sim(PlayCommand::Restart)),
        (number, count) if number < count => ("Next level", Action::Play(number + 1)),
        _ => ("Levels", Action::Back),
    }
}

/// It asks the sim and not the screen, so that Enter needn't wait for the animation.
fn go_on(
    mut keys: MessageReader<KeyboardInput>,
    session: Res<Session>,
    shelf: Res<Shelf>,
    settings: Res<Settings>,
    board: SimBoard,
    mut actions: MessageWriter<Action>,
) {
    let mut presses = keys
        .read()
        .filter(|key| key.state.is_pressed() && !key.repeat);
    let is_enter = |key| {
        matches!(key, KeyCode::Enter | KeyCode::NumpadEnter) && settings.control(key).is_none()
    };
    if presses.any(|key| is_enter(key.key_code)) && board.is_won() {
        actions.write(onward(&session, &shelf).1);
    }
}

fn remarks(steps: usize, best_before: Option<usize>, optimum: Option<usize>) -> String {
    let mut remarks = format!("{}.", ui::steps(steps));
    // A best below the optimum was on an earlier draft of the level.
    match best_before.filter(|&best| Some(best) >= optimum) {
        Some(best) if steps < best => remarks += " A new best!",
        Some(best) if steps > best => remarks += &format!(" Your best is {best}."),
        _ => {}
    }
    match optimum {
        Some(optimum) if steps <= optimum => remarks += " It can't be done in fewer.",
        Some(optimum) => remarks += &format!(" It can be done in {optimum}."),
        None => {}
    }
    remarks
}

fn show(
    mut commands: Commands,
    footer: Single<Entity, With<Footer>>,
    panel: Option<Single<Entity, With<WinPanel>>>,
    session: If<Res<Session>>,
    shelf: If<Res<Shelf>>,
    replay: Option<Res<Replay>>,
    playback: Res<Playback>,
    board: SimBoard,
    (progress, history, settings): (Res<Progress>, Res<History>, Res<Settings>),
) {
    let won = playback.picture().won && board.is_won() && replay.is_none();
    match panel {
        // It is built anew in the next frame, if the optimum has just been found.
        Some(panel) if !won || shelf.is_changed() => return commands.entity(*panel).despawn(),
        None if won => {}
        _ => return,
    }

    let (steps, optimum) = (history.steps(), shelf.optimum(&session.entry));
    let mut remarks = remarks(steps, session.best_before, optimum);
    let collection = &shelf.collection;
    if collection.count() > 1
        && session.best_before.is_none()
        && progress.solved(collection.entries()) == collection.count()
    {
        remarks += " That is every level. Bravo!";
    }
    let (cheer, color) = match optimum {
        Some(optimum) if steps <= optimum => ("★ Perfect! ★", palette::GOLD),
        _ => ("Solved!", palette::GOOD),
    };
    let line = |gap| Node {
        flex_wrap: FlexWrap::Wrap,
        justify_content: JustifyContent::Center,
        ..ui::row(gap)
    };
    let node = Node {
        position_type: PositionType::Absolute,
        bottom: px(0),
        width: percent(100),
        min_height: percent(100),
        padding: UiRect::all(px(3)),
        border: UiRect::top(px(1)),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..ui::column(2)
    };
    let look = (BackgroundColor(palette::PANEL), BorderColor::all(color));
    commands
        .spawn((WinPanel, ChildOf(*footer), FocusPolicy::Block, node, look))
        .with_children(|parent| {
            parent.spawn((
                line(10),
                children![ui::heading(cheer, color), ui::text(remarks, palette::TEXT)],
            ));
            parent.spawn(line(6)).with_children(|parent| {
                let (words, onward) = onward(&session, &shelf);
                parent.spawn(ui::key_button("Enter", words, onward.clone()));
                let others = [
                    (
                        Control::Restart,
                        "Play again",
                        Action::Sim(PlayCommand::Restart),
                    ),
                    (Control::Solution, "Watch solution", Action::Solution),
                    (Control::Back, "Levels", Action::Back),
                ];
                for (control, words, action) in others.into_iter().filter(|other| other.2 != onward)
                {
                    parent.spawn(ui::key_button(settings.key(control), words, action));
                }
            });
        });
}
