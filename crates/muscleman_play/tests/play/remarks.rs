//! What is said of a step.

use muscleman_play::remark;

use super::*;

#[test]
fn the_last_step_is_explained_unless_it_went_as_it_looks() {
    for (rows, moves, words) in [
        (&["@ "][..], "r", ""),
        (&["@#"], "r", ""),
        (&["@$", "  "], "rgg", ""),
        (&["@~"], "r", "You can't cross water without a bridge."),
        (&["@%"], "r", "You can't cross rubble."),
        (&["@L"], "r", "The door is locked. Bring a key beside it."),
        (
            &["@H$#"],
            "r",
            "The heavy box won't move: the wall is in its way.",
        ),
        (&["@@"], "r", "The other player is in the way."),
        (
            &["@H#"],
            "rg",
            "The heavy box can't be lifted, only pushed.",
        ),
        (
            &["@ "],
            "g",
            "Nothing to grab: face a piece that is next to you.",
        ),
        (
            &["@ "],
            "e",
            "Nothing to swing: face a piece and grab it first.",
        ),
        (
            &["@ ", "$%"],
            "gr",
            "The box snagged on the rubble, and you lost your grip.",
        ),
        (
            &["@N ", "$  "],
            "gr",
            "The nut is in your way, and your hands are full.",
        ),
        (&["@#", "$ "], "gq", "Thud. It can't land on the wall."),
        (
            &[" #", "@N", "T "],
            "gq",
            "Thud. A nut is too tough for the hammer, and has no room to slide.",
        ),
        (
            &[" #", "@H", "$ "],
            "gq",
            "Thud. The heavy box can't slide: the wall is in its way.",
        ),
        (&[" #", "@$", "T "], "gq", "Crack!"),
        (&["@ "], "z", "Nothing to undo."),
    ] {
        let (mut sim, mut said) = (Sim::new(), None);
        sim.load(&Level::from_rows(rows, []).unwrap()).unwrap();
        for command in moves.parse::<Moves>().unwrap().iter() {
            sim.play(command.clone()).unwrap();
            said = remark(
                &sim.picture(),
                &command,
                sim.last_batch(),
                muscleman_play::Language::english(),
            );
        }
        assert_eq!(said.unwrap_or_default(), words, "{rows:?} {moves}");
    }
}
