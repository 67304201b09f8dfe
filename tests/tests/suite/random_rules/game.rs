//! A random game: its declarations, its rules and a level.

use muscleman::own_rules::*;
use muscleman_tests::Rng;

use super::rule::RandomRule;

/// The last two go before built-in kinds.
pub const KINDS: [OwnKind; 6] = [
    OwnKind::new("Ant"),
    OwnKind::new("Bee"),
    OwnKind::new("Cow"),
    OwnKind::new("Doe"),
    OwnKind::new("Key"),
    OwnKind::new("Bridge"),
];
pub const MECHANICS: [OwnMechanic; 2] = [OwnMechanic::new("Trick"), OwnMechanic::new("Slide")];
pub const NUMBER: Var<i32> = Var::number("number", -1..=2).starting_at(1);
pub const FLAG: Var<bool> = Var::flag("flag");
pub const WAY: Var<Dir> = Var::dir("way");
pub const WORD: Var<&str> = Var::word("word", &["Red", "Green", "Blue"]);
pub const SCORE: Var<Shown> = Var::number("score", 0..=2).for_show();

struct Declared {
    seed: u64,
    tags: Vec<Tags>,
    /// Whether it keeps to what allows pruning.
    is_tame: bool,
}

impl Rule for Declared {
    fn declare(&self, game: &mut Declarations) {
        let mut rng = Rng(self.seed);
        for (&kind, &tags) in KINDS.iter().zip(&self.tags) {
            let can_join = !tags.intersects(Tags::LIFTABLE | Tags::SINKABLE) && !self.is_tame;
            let kind = game.kind(kind, tags, "").variable(SCORE);
            let kind = match rng.below(5) {
                0 => kind.variable(FLAG).variable(WAY),
                1 => kind.variable(WORD),
                2 if can_join => kind.joined_by(FLAG),
                _ => kind.variable(NUMBER),
            };
            let is_switch = tags.intersects(Tags::PLATE | Tags::DOOR | Tags::LOCK | Tags::CONVEYOR);
            match (tags.is_occupant(), rng.below(4)) {
                (true, 0 | 1) if can_join => kind.joinable(),
                (false, 0 | 1) => kind.layer(rng.below(2) as u8),
                (false, 2) if !is_switch => kind.stackable(),
                _ => kind,
            };
        }
        game.level_variable(NUMBER)
            .level_variable(FLAG)
            .level_variable(SCORE);
        game.level_variable(WAY).level_variable(WORD);
        game.mechanic(MECHANICS[0])
            .mechanic_with(MECHANICS[1], [Kind::Box]);
        game.explain("")
            .topic("", [], "")
            .level_text("music")
            .promise(Promises::PRUNABLE);
        game.built_in(Kind::Box).glyph('b', [Kind::Box]);
        game.input(Input::Drop, "").floor(',');
        if rng.below(8) == 0 {
            game.shared_input();
        }
        if !self.is_tame && rng.below(4) == 0 {
            game.cell_inputs("");
        }
        if !self.is_tame && rng.below(3) == 0 {
            game.action('j', "");
        }
        if !self.is_tame && rng.below(3) == 0 {
            game.recipe(rng.pick(&KINDS[..4]), Kind::Box, rng.pick(&KINDS[..4]));
        }
    }

    fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        match board.all(KINDS[0]).count() {
            3 => Err(Flaw::new("ants don't go in threes")),
            _ => Ok(()),
        }
    }
}

fn random_tags(rng: &mut Rng) -> Tags {
    let all = Vec::from_iter(Tags::all().iter());
    let some = |rng: &mut Rng, tags: &[Tags]| {
        Tags::from_iter(tags.iter().copied().filter(|_| rng.below(3) == 0))
    };
    let of_pieces = [
        Tags::LIFTABLE,
        Tags::SMASHABLE,
        Tags::OPENABLE,
        Tags::HEAVY,
        Tags::SINKABLE,
        Tags::HAMMER,
        Tags::KEY_HALF,
        Tags::KEY,
    ];
    match rng.below(22) {
        0..5 => Tags::empty(),
        20.. => Kind::Player.tags(),
        5..8 => Kind::Box.tags(),
        8..11 => Tags::PUSHABLE | some(rng, &of_pieces),
        11..15 => rng.pick(Kind::BUILT_IN).tags(),
        15 => Tags::PLATE | Tags::DRIVEN,
        16..18 => rng.pick(Kind::BUILT_IN).tags() ^ rng.pick(&all),
        _ => rng.pick(&all) | some(rng, &all[..3]),
    }
}

fn random_item(rng: &mut Rng, tags: &[Tags], is_occupant: bool) -> String {
    let kind = rng.below(tags.len());
    let (name, tags) = (KINDS[kind].name(), tags[kind]);
    let built_in = match is_occupant {
        true => {
            r#"Box; Box; Box; HeavyBox; Hammer; Key; KeyHalf; BoxWith(Key); NutWith(Hammer); BoxWith(Ant); BigCrate(2, 1); Patrol("rl"); Patrol("dwu"); Player"#
        }
        false => {
            r#"Wall; Goal; Exit; Water; Water; Water, Bridge; WeakWall; LockedDoor; Plate("a"); Door("a"); LatchDoor("a"); Conveyor(Left); Conveyor(Down)"#
        }
    };
    if rng.below(2) == 0 || tags.is_occupant() != is_occupant {
        rng.pick(&Vec::from_iter(built_in.split("; "))).into()
    } else if tags.intersects(Tags::PLATE | Tags::DOOR) {
        format!(r#"{name}("a")"#)
    } else {
        format!(
            "{name}{}",
            rng.pick(&["", "", "(number: 0)", "(flag: true)", "(word: Blue)"])
        )
    }
}

/// Adds things one by one, and keeps those that leave a game to be played.
fn random_level(rng: &mut Rng, sim: &mut Sim, tags: &[Tags]) -> Option<Level> {
    let (width, height) = (2 + rng.below(4), 1 + rng.below(4));
    let ruleset = rng.pick(&["Classic", "Muscleman", "Muscleman"]);
    let mut playable = |cells: &[Vec<String>]| {
        let glyphs = Vec::from_iter(('\u{100}'..).take(cells.len()));
        let rows = Vec::from_iter(glyphs.chunks(width).map(String::from_iter));
        let entry =
            |(glyph, items): (&char, &Vec<String>)| format!("'{glyph}': [{}],", items.join(", "));
        let legend = String::from_iter(glyphs.iter().zip(cells).map(entry));
        let text = format!("Level(rules: {ruleset}, map: {rows:?}, legend: {{{legend}}})");
        let level = sim.reader().level_from_ron(&text).ok()?;
        sim.load(&level).ok()?;
        (!sim.is_won() && !sim.is_lost() && sim.board().seats().len() <= 2).then_some(level)
    };
    let mut cells = vec![Vec::new(); width * height];
    cells[rng.below(width * height)].push("Player".to_owned());
    let mut items = Vec::from_iter(
        rng.pick(&["Exit", "Exit", "Goal Box Box"])
            .split(' ')
            .map(String::from),
    );
    for number in 0..1 + rng.below(3 * cells.len() / 2) {
        items.push(random_item(rng, tags, number % 3 == 0));
    }
    for item in items {
        for _ in 0..2 {
            let cell = rng.below(cells.len());
            cells[cell].push(item.clone());
            if playable(&cells).is_some() {
                break;
            }
            cells[cell].pop();
        }
    }
    playable(&cells)
}

/// All of them in half of the games, and in the others about seven.
fn random_standard_rules(rng: &mut Rng) -> Rules {
    let removals: [fn(Rules) -> Rules; 10] = [
        |rules| rules.without(Walk).with(Arrows),
        |rules| rules.without(Push),
        |rules| rules.without(Grab),
        |rules| rules.without(Swing),
        |rules| rules.without(Water),
        |rules| rules.without(Locks),
        |rules| rules.without(Doors),
        |rules| rules.without(Conveyors),
        |rules| rules.without(Patrols),
        |rules| rules.without(Goals),
    ];
    let has_all = rng.below(2) == 0;
    let chosen = removals
        .into_iter()
        .filter(|_| !has_all && rng.below(4) == 0);
    chosen.fold(Rules::new("random").reading_all_kinds(), |rules, remove| {
        remove(rules)
    })
}

/// The inputs of a game without `Walk`.
struct Arrows;

impl Rule for Arrows {
    fn declare(&self, game: &mut Declarations) {
        game.moves("point").promise(Promises::PRUNABLE);
    }
}

/// The rules, a level, and a game at its start. Tame rules promise all that pruning needs.
pub fn random_game(rng: &mut Rng, is_tame: bool) -> (Rules, Level, Sim) {
    loop {
        let kinds = rng.pick(&[4, 4, 4, 5, 6]);
        let tags = Vec::from_iter((0..kinds).map(|_| random_tags(rng)));
        let seed = rng.below(1 << 30) as u64;
        let mut rules = random_standard_rules(rng).with(Declared {
            seed,
            tags: tags.clone(),
            is_tame,
        });
        for _ in 0..1 + rng.below(3) {
            rules = rules.with(RandomRule::new(rng, is_tame));
        }
        let mut sim = Sim::with_rules(rules.clone());
        if let Some(level) = random_level(rng, &mut sim, &tags) {
            if std::env::var_os("MUSCLEMAN_SEED").is_some() {
                println!(
                    "{:?}\n{}",
                    Vec::from_iter(KINDS.iter().zip(&tags)),
                    level.to_ron()
                );
            }
            return (rules, level, sim);
        }
    }
}
