//! The title screen.

use bevy::prelude::*;
use muscleman_core::{Command, Dir, Input, Item, Turn};
use muscleman_level::Level;
use muscleman_play::Play;
use muscleman_presenter::Playback;
use muscleman_sim::SimCommand;

use crate::{
    IN_BROWSER, Phase, Screen,
    action::Action,
    edit::Edit,
    ui::{self, Shape, palette},
};

const STAGE: [&str; 5] = [
    "#############",
    "#H T  .   ~~#",
    "#     @$  K~#",
    "#N%       $ #",
    "#############",
];

/// The strongman swings a box round him and holds it aloft, once.
const ACT: [Input; 4] = [
    Input::Grab,
    Input::Swing(Turn::Right),
    Input::Swing(Turn::Right),
    Input::Swing(Turn::Right),
];

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), spawn).add_systems(
        Update,
        perform.in_set(Phase::Act).run_if(in_state(Screen::Title)),
    );
}

/// How much of the [`ACT`] has been played.
#[derive(Component)]
struct Performed(usize);

fn spawn(
    mut commands: Commands,
    play: Res<Play>,
    shape: Res<Shape>,
    mut sim: MessageWriter<SimCommand>,
) {
    let game = &play.library.game;
    let (stage, name, motto) = match game.catalog() {
        None => {
            let stage = Level::from_rows(STAGE, [('@', vec![Item::PlayerFacing(Dir::Right)])]);
            (
                stage,
                "ＭＵＳＣＬＥＭＡＮ".into(),
                "Push it. Grab it. Swing it.",
            )
        }
        Some(_) => (play.resume().level(), game.name().to_uppercase(), ""),
    };
    sim.write_batch(stage.map(SimCommand::load));

    let levels = &play.library.collection;
    let (solved, count) = (play.solved(levels.entries()), levels.count());
    let start = if play.is_new_player() {
        "Play"
    } else {
        "Continue"
    };
    let resume = play.resume().number();
    let node = Node {
        flex_grow: 1.0,
        align_items: AlignItems::Center,
        padding: UiRect::vertical(vh(4)),
        ..ui::column(0)
    };
    let items = [
        Some((start.into(), Action::Play(resume))),
        Some((
            format!("Levels  {solved}/{count}"),
            Action::Go(Screen::Levels),
        )),
        (!play.library.is_built_in).then(|| ("Built-in levels".into(), Action::Open(None))),
        Some(("How to play".into(), Action::Go(Screen::Help))),
        Some(("Editor".into(), Action::OpenEditor)),
        Some(("Settings".into(), Action::Go(Screen::Settings))),
        Some(if IN_BROWSER {
            ("Open a file".into(), Edit::Pick.into())
        } else {
            ("Quit".into(), Action::Quit)
        }),
    ];
    let buttons = items.into_iter().flatten().enumerate();
    let buttons = buttons.map(|(place, (words, action))| ui::menu_button(place, words, action));
    let menu = match *shape {
        Shape::Low => Node {
            max_width: px(330),
            row_gap: px(3),
            ..ui::centred(3)
        },
        _ => Node {
            width: px(120),
            ..ui::column(3)
        },
    };
    let times = if *shape == Shape::Roomy { 4 } else { 3 };
    let shadow = TextShadow {
        offset: Vec2::new(0.0, times.into()),
        color: palette::ACCENT,
    };
    commands.spawn((
        DespawnOnExit(Screen::Title),
        Performed(0),
        ui::page(),
        children![(
            node,
            children![
                (ui::sized_text(name, times, palette::GOLD), shadow),
                ui::label(motto, palette::FAINT),
                ui::board_slot(),
                (menu, Children::spawn(SpawnIter(buttons))),
            ]
        )],
    ));
}

fn perform(
    mut performed: Single<&mut Performed>,
    playback: Res<Playback>,
    next: Res<NextState<Screen>>,
    play: Res<Play>,
    mut sim: MessageWriter<SimCommand>,
) {
    let staying = matches!(*next, NextState::Unchanged);
    if let Some(&input) = ACT
        .get(performed.0)
        .filter(|_| staying && !playback.is_busy() && play.library.game.catalog().is_none())
    {
        sim.write(Command::from(input).into());
        performed.0 += 1;
    }
}
