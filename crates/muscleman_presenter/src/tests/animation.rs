//! What is on the screen during an animation.

use bevy::window::RequestRedraw;
use muscleman_core::{Event, Pos};

use super::*;

/// The cells that the sprite of `id` passes through while `moves` are shown.
fn trace(game: &mut Game, id: Id, moves: &str) -> Vec<(i32, i32)> {
    let mut cells = vec![cell_at(game.place(id)).into()];
    game.play(moves);
    game.watch(|game| cells.push(cell_at(game.place(id)).into()));
    cells.dedup();
    cells
}

fn holding_a_box(rows: &[&str]) -> (Game, Id) {
    let legend = "'P': [PlayerFacing(Right)], 'b': [BoxWith(Key)]";
    let mut game = Game::with_legend(rows, legend);
    game.play("g");
    game.settle();
    let held = game
        .playback()
        .picture()
        .tagged(Tags::PLAYER)
        .find_map(|player| player.holding);
    (game, held.unwrap())
}

#[test]
fn a_swing_goes_through_its_corner_and_so_does_its_undo() {
    let (mut game, held) = holding_a_box(&["P$", "  "]);
    assert_eq!(trace(&mut game, held, "e"), [(1, 0), (1, 1), (0, 1)]);
    assert_eq!(trace(&mut game, held, "z"), [(0, 1), (1, 1), (1, 0)]);
    assert_eq!(trace(&mut game, held, "y"), [(1, 0), (1, 1), (0, 1)]);
}

#[test]
fn a_rebound_comes_back_and_marks_what_was_in_the_way() {
    let (mut game, held) = holding_a_box(&["  P$", "#$$ "]);
    assert_eq!(trace(&mut game, held, "e"), [(3, 0), (3, 1), (3, 0)]);
    assert_eq!(game.showing(Tile::Frame), [cell_center(Pos::new(0, 1))]);
    game.frames(60);
    assert_eq!(game.showing(Tile::Frame), []);
}

#[test]
fn a_box_cracks_only_once_the_hammer_has_struck_and_undo_mends_it() {
    let (mut game, hammer) = holding_a_box(&[" PT", "#b "]);
    let mut struck = false;
    game.play("e");
    game.watch(|game| {
        struck |= cell_at(game.place(hammer)) == Pos::new(2, 1);
        assert!(struck || game.showing(Tile::Key).is_empty());
        assert_eq!(
            game.showing(Tile::Frame),
            [],
            "a blow that works is not marked as blocked"
        );
    });
    assert_eq!(
        [Tile::Box, Tile::Key].map(|tile| game.showing(tile).len()),
        [0, 1]
    );
    game.play("z");
    game.settle();
    assert_eq!(
        [Tile::Box, Tile::Key].map(|tile| game.showing(tile).len()),
        [1, 0]
    );
}

#[test]
fn two_halves_meet_and_become_a_key() {
    let (mut game, _) = holding_a_box(&["   P$", "#kkH "]);
    let mut least = f32::MAX;
    game.play("e");
    game.watch(|game| {
        if let [one, other] = game.showing(Tile::KeyHalf)[..] {
            least = least.min(one.distance(other));
        }
    });
    assert!(least < CELL / 2.0, "they stayed {least} apart");
    assert_eq!(game.showing(Tile::Key).len(), 1);
}

#[test]
fn a_heavy_box_arrives_before_it_becomes_a_bridge() {
    let mut game = Game::new(&["@H~"]);
    let heavy = game.first(Tags::HEAVY);
    game.play("r");
    game.watch(|game| {
        assert!(game.showing(Tile::Bridge).is_empty() || game.place(heavy).x == 2.0 * CELL);
    });
    assert_eq!(
        [Tile::HeavyBox, Tile::Bridge].map(|tile| game.showing(tile).len()),
        [0, 1]
    );
}

#[test]
fn a_long_queue_is_shown_in_full_and_in_order_within_two_seconds() {
    let mut game = Game::new(&["@ "]);
    let mut cursor = game
        .0
        .world()
        .resource::<Messages<EventShown>>()
        .get_cursor();
    let mut columns = Vec::new();
    game.play("250(rl)");
    let frames = game.watch(|game| {
        for shown in cursor.read(game.0.world().resource()) {
            if let Event::Moved { to, .. } = shown.event {
                columns.push(to.x);
            }
        }
    });
    assert_eq!(columns, [1, 0].repeat(250));
    assert!(frames < 120, "{frames} frames");
}

#[test]
fn frames_are_asked_for_only_while_something_moves() {
    let mut game = Game::new(&["@ "]);
    let asks = |game: &mut Game| {
        game.0
            .world_mut()
            .resource_mut::<Messages<RequestRedraw>>()
            .clear();
        game.frames(1);
        !game
            .0
            .world()
            .resource::<Messages<RequestRedraw>>()
            .is_empty()
    };
    assert!(!asks(&mut game));
    game.play("r");
    assert!(asks(&mut game));
    game.settle();
    assert!(!asks(&mut game));
}

#[test]
fn time_spent_asleep_does_not_skip_the_animation() {
    let mut game = Game::new(&["@ "]);
    game.frames(1);
    game.0
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(5)));
    game.play("r");
    game.frames(2);
    assert!(game.playback().is_busy());
}
