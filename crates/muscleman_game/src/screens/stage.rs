//! A page with a heading, a board on which the strongman performs, and a menu.

use bevy::prelude::*;
use muscleman_core::{Command, Moves};
use muscleman_presenter::Playback;
use muscleman_sim::{SimCommand, SimDriver};

use crate::{
    action::Action,
    frame::{Phase, Screen},
    ui::{self, Shape, menu::MenuItem, palette},
};

pub fn plugin(app: &mut App) {
    // Only then is it known whether a level is opening, which must not get the step.
    app.add_systems(Update, perform.after(Phase::Act).before(SimDriver));
}

/// The steps that are still to be played, from last to first.
#[derive(Component)]
struct Act(Vec<Command>);

/// `act` is a move string, which is played once on whatever level is loaded. `menu` has rows of buttons.
pub fn page(
    (screen, shape): (Screen, Shape),
    [heading, motto]: [String; 2],
    act: &str,
    menu: Vec<Vec<(String, Action)>>,
) -> impl Bundle + use<> {
    let mut act = Vec::from_iter(act.parse::<Moves>().expect("a move string").iter());
    act.reverse();
    let node = Node {
        flex_grow: 1.0,
        align_items: AlignItems::Center,
        padding: UiRect::vertical(vh(4)),
        ..ui::column(0)
    };
    let rows = menu.into_iter().enumerate().map(|(row, buttons)| {
        let buttons = buttons
            .into_iter()
            .enumerate()
            .map(move |(column, (words, action))| {
                let node = Node {
                    padding: UiRect::axes(px(8), px(3)),
                    flex_grow: 1.0,
                    min_width: px(88),
                    justify_content: JustifyContent::Center,
                    ..ui::row(0)
                };
                (
                    Button,
                    MenuItem { row, column },
                    action,
                    node,
                    children![ui::label(words, palette::TEXT)],
                )
            });
        (
            Node {
                width: px(190),
                ..ui::row(3)
            },
            Children::spawn(SpawnIter(buttons)),
        )
    });
    let menu = match shape {
        Shape::Low => Node {
            max_width: px(390),
            row_gap: px(3),
            ..ui::centred(3)
        },
        _ => ui::column(3),
    };
    let times = if shape == Shape::Roomy { 4 } else { 3 };
    let shadow = TextShadow {
        offset: Vec2::new(0.0, times.into()),
        color: palette::ACCENT,
    };
    (
        DespawnOnExit(screen),
        Act(act),
        ui::page(),
        children![(
            node,
            children![
                (ui::sized_text(heading, times, palette::GOLD), shadow),
                ui::text(motto, palette::FAINT),
                ui::board_slot(),
                (menu, Children::spawn(SpawnIter(rows))),
            ]
        )],
    )
}

fn perform(
    mut act: Single<&mut Act>,
    playback: Res<Playback>,
    next: Res<NextState<Screen>>,
    mut sim: MessageWriter<SimCommand>,
) {
    if matches!(*next, NextState::Unchanged) && !playback.is_busy() {
        sim.write_batch(act.0.pop().map(SimCommand::from));
    }
}
