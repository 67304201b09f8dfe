//! Armies march on a graph of territories, all at once.

use std::error::Error;

use muscleman_movement::{GraphLayout, KeyedResolver, Mover, Search, Stop};

const MAP: &str = "\
 port[ ] ---- farm[ ] ---- ford[ ] ---- city[ ]
    |                         |            |
    |                         |            v
 cove[ ] ---- wood[ ] ---- hill[ ] ---- mine[ ]
";
const PLACES: [&str; 8] = [
    "port", "farm", "ford", "city", "cove", "wood", "hill", "mine",
];
const ROADS: [(&str, &str); 8] = [
    ("port", "farm"),
    ("farm", "ford"),
    ("ford", "city"),
    ("port", "cove"),
    ("ford", "hill"),
    ("cove", "wood"),
    ("wood", "hill"),
    ("hill", "mine"),
];
const RAPIDS: (&str, &str) = ("city", "mine");

/// Allies may pass each other on a road.
const ALLIES: [(char, char); 1] = [('B', 'D')];

struct Army {
    name: char,
    at: &'static str,
    goal: &'static str,
    strength: i32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let both_ways = ROADS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    let map = GraphLayout::new(PLACES, both_ways.chain([RAPIDS]))?;
    let mut armies = [
        Army {
            name: 'A',
            at: "port",
            goal: "ford",
            strength: 3,
        },
        Army {
            name: 'B',
            at: "farm",
            goal: "hill",
            strength: 5,
        },
        Army {
            name: 'C',
            at: "city",
            goal: "port",
            strength: 4,
        },
        Army {
            name: 'D',
            at: "mine",
            goal: "farm",
            strength: 6,
        },
    ];
    draw(&armies);

    let mut resolver = KeyedResolver::new();
    for turn in 1..=3 {
        let mut movers = Vec::new();
        for army in &armies {
            let path = Search::new(&map, army.at).path_to(&army.goal)?;
            let next = path.cells.first().copied().unwrap_or(army.at);
            movers.push(Mover::keyed(army.name, army.at, next).with_priority(-army.strength));
        }
        let resolution = resolver.resolve_with_swaps(&movers, &ALLIES, |_, _| false)?;

        println!("Turn {turn}");
        for (index, army) in armies.iter_mut().enumerate() {
            let Mover { id, from, to, .. } = movers[index];
            match resolution.stop(index) {
                None if from == to => println!("  {id} holds the {from}"),
                None => {
                    println!("  {id} marches to the {to}");
                    army.at = to;
                }
                Some(Stop::Outranked { by, .. }) => {
                    println!("  {id} yields the {to} to {}", movers[by].id)
                }
                Some(Stop::Occupied { by, .. }) => {
                    println!("  {id} finds {} still at the {to}", movers[by].id)
                }
                Some(Stop::Swap { with }) => println!("  {id} meets {} head on", movers[with].id),
                Some(_) => println!("  {id} can't reach the {to}"),
            }
        }
        draw(&armies);
    }
    Ok(())
}

fn draw(armies: &[Army]) {
    let place = |map: String, army: &Army| {
        map.replace(
            &format!("{}[ ]", army.at),
            &format!("{}[{}]", army.at, army.name),
        )
    };
    println!("\n {}", armies.iter().fold(MAP.to_owned(), place));
}
