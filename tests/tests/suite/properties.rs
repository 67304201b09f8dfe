//! What holds for any game on any level. Each failure names its seed.

use muscleman_core::Command;
use muscleman_rules::PictureBoard;
use muscleman_rules::Stepper;
use muscleman_sim::prelude::*;
use muscleman_tests::{Mix, Referee, Rng};

use crate::support::*;

const MIXES: [Mix; 4] = [Mix::Classic, Mix::Solo, Mix::Crowd, Mix::Crowd];

/// Runs `check` on `count` random levels, each freshly loaded.
pub fn for_random_levels(count: u64, mut check: impl FnMut(&mut Sim, &mut Rng)) {
    let mut sim = Sim::new();
    for seed in 0..count {
        // Shown only if the test fails, with the failing one last.
        println!("seed {seed}");
        let mut rng = Rng(seed);
        sim.load(&rng.level(MIXES[seed as usize % MIXES.len()], 7))
            .unwrap();
        check(&mut sim, &mut rng);
    }
}

#[test]
fn the_index_the_batches_and_the_invariants_hold_after_every_command() {
    for_random_levels(300, |sim, rng| {
        let mut referee = Referee::new(sim);
        for _ in 0..50 {
            referee.play(sim, rng.command(players(sim)));
        }
    });
}

#[test]
fn an_array_board_plays_as_the_ecs_does_with_every_mechanic() {
    let (mut stepper, mut seen) = (Stepper::default(), muscleman_core::Mechanics::NONE);
    for_random_levels(500, |sim, rng| {
        let mut board = PictureBoard::new(sim.level().unwrap().picture());
        stepper.start(&mut board, &mut ()).unwrap();
        for _ in 0..40 {
            let (inputs, mut batch) = (rng.inputs(players(sim)), EventBatch::default());
            stepper.step(&mut board, &inputs, &mut batch).unwrap();
            assert_eq!(&batch, sim.step(inputs).unwrap());
            seen |= batch.mechanics();
        }
        assert_eq!(board.picture(), &sim.picture());
    });
    let missed: Vec<_> = Mechanic::ALL
        .iter()
        .filter(|&mechanic| !seen.contains(mechanic))
        .collect();
    assert!(missed.is_empty(), "no game used {missed:?}");
}

#[test]
fn undos_retrace_any_game_to_its_start_and_redos_to_its_end() {
    for_random_levels(200, |sim, rng| {
        let mut states = vec![sim.picture()];
        let start = sim.state_hash().unwrap();
        for _ in 0..30 {
            sim.step(rng.inputs(players(sim))).unwrap();
            states.extend((sim.steps() == states.len()).then(|| sim.picture()));
        }
        for state in states.iter().rev() {
            assert_eq!(&sim.picture(), state);
            sim.play(Command::Undo).unwrap();
        }
        assert_eq!(sim.state_hash().unwrap(), start);
        for state in &states {
            assert_eq!(&sim.picture(), state);
            sim.play(Command::Redo).unwrap();
        }
    });
}

#[test]
fn a_game_saved_at_any_point_plays_on_identically() {
    for_random_levels(150, |sim, rng| {
        for _ in 0..rng.below(40) {
            sim.play(rng.command(players(sim))).unwrap();
        }
        let mut other = resumed(sim, Sim::new());
        let mut referee = Referee::new(&other);
        for _ in 0..30 {
            let command = rng.command(players(sim));
            assert_eq!(
                referee.play(&mut other, command.clone()),
                sim.play(command).unwrap()
            );
        }
        assert_eq!(other.state_hash().unwrap(), sim.state_hash().unwrap());
        assert_eq!(other.save().unwrap().to_ron(), sim.save().unwrap().to_ron());
    });
}

#[test]
fn an_action_happens_whole_or_not_at_all() {
    let mut stopped_carries = 0;
    for_random_levels(600, |sim, rng| {
        for _ in 0..40 {
            let before = sim.picture();
            let inputs = rng.inputs(players(sim));
            let batch = sim.step(inputs.clone()).unwrap().clone();
            let moved = |id: Id| {
                (batch.iter())
                    .any(|event| matches!(event, SimEvent::Moved { id: moved, .. } if *moved == id))
            };
            for (player, input) in before.tagged(Tags::PLAYER).zip(&*inputs) {
                let blocked = batch.iter().find_map(|event| match event {
                    SimEvent::MoveBlocked { by, .. } | SimEvent::SwingBlocked { by, .. } => {
                        Some(by).filter(|_| event.subject() == Some(player.id))
                    }
                    _ => None,
                });
                let goes = blocked.is_none() && !before.won;
                let Input::Move(dir) = *input else {
                    assert!(!moved(player.id));
                    let swings = goes && matches!(input, Input::Swing(_));
                    assert!(player.holding.is_none_or(|piece| moved(piece) == swings));
                    continue;
                };
                assert_eq!(moved(player.id), goes);
                assert!(player.holding.is_none_or(|piece| moved(piece) == goes));
                // Whatever stood in the way has gone on, and so has all of its line.
                let front = player
                    .holding
                    .map_or(player, |id| before.thing(id).unwrap());
                let occupant = |cell| {
                    let mut occupants = before
                        .things
                        .iter()
                        .filter(|thing| thing.tags.is_occupant());
                    occupants.find(|thing| thing.cells().any(|covered| covered == cell))
                };
                assert!(!goes || occupant(front.pos + dir).is_none_or(|ahead| moved(ahead.id)));

                let by_rival = blocked.is_some_and(|by| {
                    matches!(
                        by.reason,
                        muscleman_core::Reason::Rival | muscleman_core::Reason::Swap
                    )
                });
                if by_rival && player.holding.is_some() {
                    assert_eq!(sim.board().holding(player.id), player.holding);
                    stopped_carries += 1;
                }
            }
        }
    });
    assert!(
        stopped_carries > 10,
        "only {stopped_carries} carries met a rival"
    );
}

/// Ids, and so ranks, follow reading order. Entities are what could leak an order of spawning.
#[test]
fn the_order_of_spawning_and_of_storage_changes_nothing() {
    #[derive(bevy_ecs::component::Component)]
    struct Elsewhere;

    for_random_levels(150, |sim, rng| {
        let level = sim.level().unwrap().clone();
        let mut items: Vec<_> = level.items().collect();
        rng.shuffle(&mut items);
        let empty = SimScene::new().bounds(level.size().width, level.size().height);
        let scene_of = |items: &mut dyn Iterator<Item = (Pos, &Item)>| {
            items.fold(
                empty.clone().ruleset(level.ruleset()),
                |scene, (at, item)| scene.fill(item.clone(), [at]),
            )
        };
        sim.load_scene(&scene_of(&mut level.items())).unwrap();

        let mut other = Sim::new();
        let mut freed: Vec<_> = (0..400)
            .map(|_| other.world_mut().spawn_empty().id())
            .collect();
        rng.shuffle(&mut freed);
        freed
            .into_iter()
            .for_each(|entity| _ = other.world_mut().despawn(entity));
        other.load_scene(&scene_of(&mut items.into_iter())).unwrap();
        let mut things = other.picture().things;
        rng.shuffle(&mut things);
        for thing in &things[things.len() / 2..] {
            let entity = other.board().entity(thing.id).unwrap();
            other.world_mut().entity_mut(entity).insert(Elsewhere);
        }

        for _ in 0..30 {
            let command = rng.command(players(sim));
            assert_eq!(
                other.play(command.clone()).unwrap(),
                sim.play(command).unwrap()
            );
        }
        assert_eq!(other.state_hash().unwrap(), sim.state_hash().unwrap());
    });
}

#[test]
fn random_edits_are_refused_or_keep_the_board_sound_and_can_be_saved_and_undone() {
    let (mut made, mut refused) = (0, 0);
    for_random_levels(200, |sim, rng| {
        let start = sim.picture();
        let mut shown = start.clone();
        for _ in 0..25 {
            let id = Id(rng.below(start.things.len() + 4) as u32);
            let other = Id(rng.below(start.things.len() + 4) as u32);
            let at = Pos::new(rng.below(8) as i32 - 1, rng.below(8) as i32 - 1);
            let edit = sim.edit(|editor| match rng.below(7) {
                0 | 1 => editor.spawn(rng.pick(Kind::BUILT_IN), at).map(drop),
                2 => editor.remove(id),
                3 => editor.place(id, at),
                4 => editor.set_holding(id, Some(other)),
                5 => editor.set_facing(id, rng.pick(&Dir::ALL)),
                _ => editor.set_tags(id, rng.pick(Kind::BUILT_IN).tags()),
            });
            match edit {
                Ok(()) => sim.last_batch().iter().for_each(|event| shown.apply(event)),
                Err(_) => refused += 1,
            }
            made += 1;
            assert_eq!(shown, sim.picture());
            let mut referee = Referee::new(sim);
            referee.play(sim, rng.inputs(sim.board().seats().len()).into());
            shown = referee.picture().clone();
        }
        let mut other = resumed(sim, Sim::new());
        assert_eq!(other.picture(), shown);
        other.run("50z").unwrap();
        assert_eq!(other.picture(), start);
    });
    assert!(
        refused > made / 10 && refused < made * 9 / 10,
        "{refused} of {made} were refused"
    );
}
