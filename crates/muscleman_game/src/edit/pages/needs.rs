//! The pages on which a level's needs are chosen.

use muscleman_core::{Kind, MechanicUse, Need, Tags};
use muscleman_play::{
    Play, Tone,
    glossary::{describe_need, kind_name},
};

use super::{Row, button, chip, line, pinned};
use crate::{
    action::{Edit, Page},
    edit::{Editor, swatch::Swatch},
};

/// The game's mechanics: its own, and then the built-in ones.
fn mechanics(play: &Play) -> Vec<MechanicUse> {
    let game = play.library.game.catalog();
    let mut mechanics = Vec::from_iter(&game.mechanics);
    mechanics.sort_by_key(|info| info.is_standard);
    let uses = mechanics
        .into_iter()
        .map(|info| MechanicUse::new(&info.mechanic));
    uses.collect()
}

/// `idea` with a change to its last use of a mechanic, which is the one being put together.
pub fn with_last_use(idea: &Need, change: impl FnOnce(MechanicUse) -> MechanicUse) -> Need {
    match idea.clone() {
        Need::Does(mechanic_use) => Need::Does(change(mechanic_use)),
        Need::Before(first, second) => Need::Before(first, change(second)),
        other => other,
    }
}

/// The page that lists the level's needs.
pub fn list(editor: &Editor, play: &Play) -> Vec<Row> {
    let (needs, mechanics) = (editor.session.draft().needs(), mechanics(play));
    let mut rows = vec![line(
        Tone::Faint,
        "Choose what the level is about. Check proves that it can't be won without.",
    )];
    let plain = Vec::from_iter(mechanics.iter().cloned().map(Need::Does));
    for idea in &plain {
        let is_needed = needs.contains(idea);
        rows.push(chip(
            describe_need(idea),
            is_needed,
            Edit::Need {
                idea: idea.clone(),
                is_needed: !is_needed,
            },
        ));
    }
    let start = needs
        .iter()
        .find(|need| plain.contains(need))
        .or(plain.first());
    rows.push(button(
        "Say on what, where or when…",
        start.map(|idea| Edit::Show(Page::Idea(idea.clone()))),
    ));
    for idea in needs.iter().filter(|need| !plain.contains(need)) {
        let swatch = idea
            .uses()
            .any(|mechanic_use| mechanic_use.within.is_some())
            .then_some(Swatch::Idea);
        let remove = Edit::Need {
            idea: idea.clone(),
            is_needed: false,
        };
        rows.push(Row {
            swatch,
            ..button(format!("{} · remove", describe_need(idea)), remove)
        });
    }
    let unstated = &editor.session.verdict().unstated;
    if !unstated.is_empty() {
        rows.push(line(
            Tone::Faint,
            format!("It already can't be won without {}.", unstated.join(", ")),
        ));
    }
    rows
}

/// The page on which `idea` is put together.
pub fn compose(editor: &Editor, play: &Play, idea: &Need) -> Vec<Row> {
    let Some(mechanic_use) = idea.uses().next_back() else {
        return Vec::new();
    };
    let option = |words: String, change: &dyn Fn(&mut MechanicUse)| {
        let mut changed = mechanic_use.clone();
        change(&mut changed);
        chip(
            words,
            changed == *mechanic_use,
            Edit::Show(Page::Idea(with_last_use(idea, |_| changed.clone()))),
        )
    };
    let is_second = matches!(idea, Need::Before(..));
    let mut rows = vec![line(
        Tone::Faint,
        if is_second {
            "What happens later:"
        } else {
            "What happens:"
        },
    )];
    for MechanicUse { mechanic, .. } in mechanics(play) {
        rows.push(option(mechanic.to_string(), &|mechanic_use| {
            mechanic_use.mechanic = mechanic.clone()
        }));
    }
    rows.extend([
        line(Tone::Faint, "On what:"),
        option("anything".into(), &|mechanic_use| mechanic_use.on = None),
    ]);
    for kind in kinds(editor) {
        rows.push(option(kind_name(kind), &|mechanic_use| {
            mechanic_use.on = Some(kind)
        }));
    }
    let place = Row {
        swatch: Some(Swatch::Idea),
        ..line(Tone::Faint, "Where: point at the board, or")
    };
    rows.extend([
        place,
        option("anywhere".into(), &|mechanic_use| {
            mechanic_use.within = None
        }),
    ]);
    let later = (!is_second).then(|| {
        Edit::Show(Page::Idea(Need::Before(
            mechanic_use.clone(),
            MechanicUse::new(&mechanic_use.mechanic),
        )))
    });
    rows.push(button("And after that…", later));
    let add = Edit::Need {
        idea: idea.clone(),
        is_needed: true,
    };
    rows.push(pinned(Row {
        tone: Tone::News,
        ..button(format!("Add: {}", describe_need(idea)), add)
    }));
    rows
}

/// The kinds that a mechanic could act on: what is on the board, and what can come of that.
fn kinds(editor: &Editor) -> Vec<Kind> {
    let things = muscleman_play::glossary::Uses::of(&editor.session.draft().picture()).things;
    let is_acted_on = |tags: Tags| tags.intersects(Tags::PUSHABLE | Tags::DOOR | Tags::LOCK);
    let things = things
        .into_iter()
        .filter(|thing| is_acted_on(thing.tags) || !thing.kind.is_built_in());
    let mut kinds = Vec::from_iter(things.map(|thing| thing.kind));
    kinds.sort();
    kinds.dedup();
    kinds
}
