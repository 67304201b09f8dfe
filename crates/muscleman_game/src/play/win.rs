//! The panel that is shown on a win. It lies under the board, so as not to hide the players' cheer.

use bevy::{prelude::*, ui::FocusPolicy};
use muscleman_play::{Par, Play};
use muscleman_presenter::Playback;
use muscleman_sim::prelude::*;

use super::hud::Footer;
use crate::{
    action::Action,
    board::is_playing,
    frame::{Phase, Screen},
    press::Press,
    settings::{Control, MenuInput, Settings},
    ui::{self, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        continue_on_confirm
            .in_set(Phase::Input)
            .run_if(is_playing)
            .run_if(in_state(Screen::Play)),
    )
    .add_systems(Update, (show, hide_rest).chain().in_set(Phase::Show));
}

#[derive(Component)]
struct WinPanel {
    /// The par that the panel was built with.
    par: Option<Par>,
}

/// The id of the message for what Enter does after a win, and that action.
fn next_action(play: &Play) -> (&'static str, Action) {
    match (play.neighbour(true), play.library.collection.count()) {
        (_, 1) => ("win-again", Action::Sim(PlayCommand::Restart)),
        _ if play.is_finale() => ("win-ending", Action::Go(Screen::Ending)),
        (Some(next), _) => ("win-next", Action::Play(next)),
        _ => ("menu-levels", Action::Back),
    }
}

/// Goes on when Enter is pressed after a win. It asks the sim and not the screen, so that Enter
/// needn't wait for the animation.
fn continue_on_confirm(
    mut presses: MessageReader<Press>,
    play: Res<Play>,
    board: SimBoard,
    mut actions: MessageWriter<Action>,
) {
    // Space confirms in menus too, but here it is bound to grabbing.
    let confirms = |press: &Press| {
        press.is_new() && press.menu_input == Some(MenuInput::Confirm) && press.control.is_none()
    };
    if presses.read().any(confirms) && board.is_won() {
        let (_, action) = next_action(&play);
        actions.write(action);
    }
}

/// Hides what lies under the panel, from screen readers too.
fn hide_rest(
    footer: Single<&Children, With<Footer>>,
    panel: Query<(), With<WinPanel>>,
    mut nodes: Query<&mut Visibility, Without<WinPanel>>,
) {
    let wanted = if panel.is_empty() {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    };
    let mut rest = nodes.iter_many_mut(*footer);
    while let Some(mut visibility) = rest.fetch_next() {
        visibility.set_if_neq(wanted);
    }
}

fn show(
    mut commands: Commands,
    footer: Single<Entity, With<Footer>>,
    panel: Option<Single<(Entity, &WinPanel)>>,
    playback: Res<Playback>,
    board: SimBoard,
    (play, history, settings): (Res<Play>, Res<History>, Res<Settings>),
) {
    let is_own_game = play
        .session
        .as_ref()
        .is_some_and(|session| session.replay.is_none());
    let (won, par) = (
        playback.picture().won && board.is_won() && is_own_game,
        play.par(),
    );
    match panel.map(Single::into_inner) {
        // The panel is built anew in the next frame, if the optimum has just been found.
        Some((entity, panel)) if !won || panel.par != par => {
            return commands.entity(entity).despawn();
        }
        None if won => {}
        _ => return,
    }

    let steps = history.steps();
    let remarks = play.congratulation(steps);
    let (cheer, color) = match par {
        Some(par) if par.is_shortest && steps <= par.steps => ("win-perfect", palette::HIGHLIGHT),
        _ => ("win-solved", palette::GOOD),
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
    let look = (palette::Fill(palette::PANEL), palette::Border(color));
    commands
        .spawn((
            WinPanel { par },
            ChildOf(*footer),
            FocusPolicy::Block,
            node,
            look,
        ))
        .with_children(|parent| {
            parent.spawn((
                ui::centred(10),
                children![
                    ui::heading(play.language.say(cheer), color),
                    ui::text(remarks, palette::TEXT)
                ],
            ));
            parent.spawn(ui::centred(6)).with_children(|parent| {
                let (id, next_action) = next_action(&play);
                parent.spawn(ui::key_button(
                    settings.confirm("Enter"),
                    play.language.say(id),
                    next_action.clone(),
                ));
                let others = [
                    (
                        Control::Restart,
                        "win-again",
                        Action::Sim(PlayCommand::Restart),
                    ),
                    (Control::Solution, "win-solution", Action::Solution),
                    (
                        Control::Share,
                        "win-share",
                        Action::Share {
                            with_solution: true,
                        },
                    ),
                    (Control::Edit, "control-edit", Action::OpenEditor),
                    (Control::Back, "menu-levels", Action::Back),
                ];
                for (control, id, action) in others
                    .into_iter()
                    .filter(|(.., action)| *action != next_action)
                {
                    parent.spawn(ui::key_button(
                        settings.key(control),
                        play.language.say(id),
                        action,
                    ));
                }
            });
        });
}
