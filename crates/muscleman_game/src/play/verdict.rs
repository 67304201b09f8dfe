//! What the solver makes of the level, beside the board.

use bevy::prelude::*;
use muscleman_play::{Finding, Play};

use super::hud::SidePanel;
use crate::{
    frame::Phase,
    ui::{self, View, palette},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Show));
}

type Lines = Vec<Finding>;

fn show(
    mut commands: Commands,
    row: Single<Entity, With<SidePanel>>,
    panel: Option<Single<(Entity, &mut View<Lines>)>>,
    play: Res<Play>,
) {
    let Some(session) = play.session.as_ref().filter(|_| play.wants_verdicts) else {
        return;
    };
    let Some(panel) = panel else {
        let node = Node {
            width: vw(22),
            min_width: px(110),
            flex_shrink: 0.0,
            align_self: AlignSelf::Start,
            max_height: percent(96),
            margin: UiRect::all(px(4)),
            overflow: Overflow::clip(),
            ..ui::column(4)
        };
        commands.spawn((View::<Lines>::new(), ui::panel(node), ChildOf(*row)));
        return;
    };
    let (entity, mut view) = panel.into_inner();
    view.show(
        commands.entity(entity),
        session.verdict().to_vec(),
        |parent, lines| {
            parent.spawn(ui::label("SOLVER", palette::EDGE));
            for finding in lines {
                parent.spawn((
                    ui::text(
                        ui::quoted(&finding.words_with_cells()),
                        palette::of(finding.tone),
                    ),
                    TextLayout::linebreak(LineBreak::WordOrCharacter),
                ));
            }
        },
    );
}
