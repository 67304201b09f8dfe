//! Two soldiers race for a well on a hex map: paths over rough ground, sight, a contested hex.

use std::error::Error;

use muscleman_movement::{Cell, Field, HexLayout, KeyedResolver, Layout, Mover, Search, Stop};

const RADIUS: i32 = 4;
const WELL: Cell = [0, 0];
const ROCKS: [Cell; 7] = [[-2, 0], [-2, 1], [-1, -1], [1, 1], [2, -1], [0, 2], [1, -3]];
const MARSH: [Cell; 4] = [[-2, 2], [-1, 2], [2, 0], [3, -1]];

struct Soldier {
    name: char,
    at: Cell,
    /// The lower value wins a contested hex.
    priority: i32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let map = HexLayout::with_radius(RADIUS.unsigned_abs());
    let rock = |hex: &Cell| ROCKS.contains(hex);
    let route = |from: Cell| {
        Search::new(&map, from)
            .blocked(rock)
            .step_cost(|_, to| Some(if MARSH.contains(to) { 4 } else { 1 }))
            .path_to(&WELL)
    };
    let mut soldiers = [
        Soldier {
            name: 'A',
            at: [-4, 1],
            priority: 1,
        },
        Soldier {
            name: 'B',
            at: [4, 0],
            priority: 0,
        },
    ];

    println!(
        "A and B are soldiers, O is the well, # is rock and ~ is marsh.\n\nTheir cheapest paths (*):"
    );
    let paths = [route(soldiers[0].at)?.cells, route(soldiers[1].at)?.cells].concat();
    draw(&soldiers, |hex| paths.contains(hex).then_some('*'));

    println!("What A sees within 6 hexes (? is unseen):");
    let seen = Field::new(&map, soldiers[0].at)
        .range(6)
        .blocks_sight(rock)
        .among((-RADIUS..=RADIUS).flat_map(row));
    draw(&soldiers, |hex| (!seen.contains(hex)).then_some('?'));

    let mut resolver = KeyedResolver::new();
    for turn in 1.. {
        let mut movers = Vec::new();
        for soldier in &soldiers {
            let step = route(soldier.at)?.cells[0];
            movers
                .push(Mover::keyed(soldier.name, soldier.at, step).with_priority(soldier.priority));
        }
        let resolution = resolver.resolve(&movers, |hex, _| !map.contains(hex) || rock(hex))?;
        for (soldier, (_, &end)) in soldiers.iter_mut().zip(resolution.ends()) {
            soldier.at = end;
        }
        for (index, stop) in resolution.stops() {
            if let Stop::Outranked { cell, by } = stop {
                println!(
                    "Turn {turn}: both step to {}, and {} loses it to {}.",
                    map.key(&cell),
                    movers[index].id,
                    movers[by].id
                );
            }
        }
        if soldiers.iter().any(|soldier| soldier.at == WELL) {
            break;
        }
    }
    draw(&soldiers, |_| None);
    Ok(())
}

fn row(r: i32) -> impl Iterator<Item = Cell> {
    (-RADIUS.min(RADIUS + r)..=RADIUS.min(RADIUS - r)).map(move |q| [q, r])
}

fn draw(soldiers: &[Soldier], overlay: impl Fn(&Cell) -> Option<char>) {
    println!();
    for r in -RADIUS..=RADIUS {
        print!("{}", " ".repeat(r.unsigned_abs() as usize));
        for hex in row(r) {
            let ground = match hex {
                _ if ROCKS.contains(&hex) => '#',
                _ if MARSH.contains(&hex) => '~',
                _ => '.',
            };
            let soldier = soldiers
                .iter()
                .find(|soldier| soldier.at == hex)
                .map(|soldier| soldier.name);
            print!(
                " {}",
                soldier
                    .or((hex == WELL).then_some('O'))
                    .or(overlay(&hex))
                    .unwrap_or(ground)
            );
        }
        println!();
    }
    println!();
}
