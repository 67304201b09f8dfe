//! Short ways to set up a board and to say what should become of it.

use std::fmt::Write;

use muscleman_sim::prelude::*;

/// A drawing with a legend for the kinds that have no glyph in a level file.
pub fn scene(drawing: &str) -> SimScene {
    let patrol = |route: &str| [Item::Patrol(route.parse().unwrap())];
    SimScene::ascii(drawing)
        .legend('o', [Item::Plate("a".into())])
        .legend('D', [Item::Door("a".into())])
        .legend('M', [Item::LatchDoor("a".into())])
        .legend('b', [Item::BoxWith(Kind::Key)])
        .legend('n', [Item::NutWith(Kind::KeyHalf)])
        .legend('C', [Item::BigCrate(Size::new(2, 2))])
        .legend('c', [] as [Item; 0])
        .legend('&', patrol("rrll"))
}

/// Plays a strip of boards side by side, with the moves between them on any one row and `-` for
/// floor, and checks that each board leads to the next. Gives the game at its end.
#[track_caller]
pub fn plays(strip: &str) -> Sim {
    plays_with(Sim::new(), |scene| scene, strip)
}

/// [`plays`], with another sim or more to the scene.
#[track_caller]
pub fn plays_with(mut sim: Sim, finish: impl FnOnce(SimScene) -> SimScene, strip: &str) -> Sim {
    let rows: Vec<Vec<&str>> = (strip.lines().map(|row| row.split_whitespace().collect()))
        .filter(|row: &Vec<_>| !row.is_empty())
        .collect();
    let widest = rows.iter().max_by_key(|row| row.len()).unwrap();
    assert!(
        widest.len() >= 3 && widest.len() % 2 == 1,
        "not a strip:\n{strip}"
    );
    let board = |number: usize| -> String {
        let stride = |row: &Vec<&str>| if row.len() == widest.len() { 2 } else { 1 };
        rows.iter()
            .map(|row| format!("{}\n", row[number * stride(row)]))
            .collect()
    };

    sim.load_scene(&finish(scene(&board(0)))).unwrap();
    for (moves, number) in widest.iter().skip(1).step_by(2).zip(1..) {
        sim.run(moves).unwrap();
        let (found, expected) = (drawing(&sim), as_drawn(&board(number)));
        assert!(
            found == expected,
            "after `{moves}` of\n{strip}\nthe board is\n{found}"
        );
    }
    sim
}

/// The board as it would be drawn, which doesn't tell all of the legend's glyphs apart.
fn as_drawn(board: &str) -> String {
    let drawn = |glyph| match glyph {
        'b' => '$',
        'n' => 'N',
        'M' => 'D',
        'c' => 'C',
        glyph => glyph,
    };
    board.chars().map(drawn).collect()
}

/// The board, with `-` for floor.
pub fn drawing(sim: &Sim) -> String {
    let picture = sim.picture();
    let width = picture.bounds.map_or(0, |size| size.width.into());
    (picture.to_string().lines())
        .map(|row| format!("{row:width$}\n").replace(' ', "-"))
        .collect()
}

/// The cell of the thing with that name.
#[track_caller]
pub fn cell(sim: &Sim, name: &str) -> (i32, i32) {
    sim.thing(name).unwrap().pos.into()
}

/// The cell of what the first player holds.
pub fn held(sim: &Sim) -> Option<(i32, i32)> {
    let board = sim.board();
    let piece = board.holding(board.players()[0])?;
    board.position(piece).map(Into::into)
}

/// The way that the first player faces.
pub fn facing(sim: &Sim) -> Dir {
    sim.board().facing(sim.board().players()[0]).unwrap()
}

/// The last batch in words, with things called by their names or else by kind and id.
pub fn told(sim: &Sim) -> Vec<String> {
    told_since(&Picture::default(), sim)
}

/// [`told`], with what was in `before` called by the kind that it had then.
fn told_since(before: &Picture, sim: &Sim) -> Vec<String> {
    let kind = |id| {
        before
            .thing(id)
            .map(|thing| &thing.kind)
            .or(sim.get::<OfKind>(id).map(|kind| &**kind))
    };
    let name = |id: Id| match sim.name(id) {
        Some(name) => name.to_owned(),
        None => format!("{}{id}", kind(id).unwrap()),
    };
    (sim.last_batch()
        .iter()
        .map(|event| event.describe(name).to_string()))
    .collect()
}

/// The board, then the events of each of `moves`, which are between spaces, and the board again.
pub fn transcript(scene: SimScene, moves: &str) -> String {
    let mut sim = scene.build().unwrap();
    let mut text = drawing(&sim);
    for word in moves.split(' ') {
        let before = sim.picture();
        assert_eq!(sim.run(word).unwrap().len(), 1);
        writeln!(text, "\n{word}").unwrap();
        told_since(&before, &sim)
            .iter()
            .for_each(|line| writeln!(text, "  {line}").unwrap());
    }
    text + "\n" + &drawing(&sim)
}

/// A player at (5, 5) who holds a box at (6, 5), with no map.
pub fn holding_a_box() -> SimScene {
    SimScene::new()
        .player((5, 5), Dir::Right)
        .put("held", Kind::Box, (6, 5))
        .holding("player", "held")
}

/// The scene after `moves`.
#[track_caller]
pub fn after(scene: SimScene, moves: &str) -> Sim {
    let mut sim = scene.build().unwrap();
    sim.run(moves).unwrap();
    sim
}

/// The number of players on the board.
pub fn players(sim: &Sim) -> usize {
    sim.board().players().len()
}

/// The game after a trip through the text of a save, in `fresh`.
pub fn resumed(sim: &Sim, mut fresh: Sim) -> Sim {
    let text = sim.save().unwrap().to_ron();
    let save = Save::from_ron(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    fresh
        .load_save(&save)
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    fresh
}
