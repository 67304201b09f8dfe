//! Heroes: three who move things in three ways, and of whom one is awake at a time.
//! The mechanics are those of Heroes of Sokoban, by Jonah Ostroff.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    Game::new(
        Rules::blank("heroes").with(Heroes),
        muscleman::levels!("levels/heroes"),
    )
}

const HERO: Kind = Kind::new("Hero");
const SLEEPER: Kind = Kind::new("Sleeper");
const CRATE: Kind = Kind::new("Crate");
const SPOT: Kind = Kind::new("Spot");
const SWITCH: Kind = Kind::new("Switch");
const GATE: Kind = Kind::new("Gate");
const GAP: Kind = Kind::new("OpenGate");
const ROLES: &[&str] = &["Pusher", "Puller", "Swapper"];
const ROLE: Var<&str> = Var::word("role", ROLES);
const COLOUR: Var<&str> = Var::word("colour", &["Pink", "Teal"]);
const PULL: OwnMechanic = OwnMechanic::new("Pull");
const SWAP: OwnMechanic = OwnMechanic::new("Swap");
const WAKE: OwnMechanic = OwnMechanic::new("Wake");

const AWAKE: &str = "..####.. .#++++#. .#o++o#. .#++++#. ######## #.####.# ..#..#.. .##..##.";
const ASLEEP: &str = ".....++. ......+. ..oooo++ .o####o. .#oo#oo. .o####o. oooooooo .oooooo.";
const SLATS: &str = "oooooooo o+#####o o#o##o#o o##oo##o o##oo##o o#o##o#o o######o oooooooo";
const RING: &str = "###..### #......# #......# ........ ........ #......# #......# ###..###";

/// The rule.
pub struct Heroes;

impl Rule for Heroes {
    fn declare(&self, game: &mut Declarations) {
        let robe = |art| move |role: usize| Look::new([0xf0_6040, 0x50_d060, 0x70_90ff][role], art);
        let paint = |art| move |colour: usize| Look::new([0xf0_70c0, 0x30_c8c0][colour], art);
        let hero = game.kind(
            HERO,
            Kind::Player.tags(),
            "Red pushes, green pulls, blue swaps.",
        );
        hero.variable(ROLE).glyphs("FTW", robe(AWAKE));
        let sleeper = game.kind(SLEEPER, Tags::PUSHABLE, "Moved like a crate until woken.");
        sleeper.variable(ROLE).glyphs("123", robe(ASLEEP));
        let load = game.kind(CRATE, Tags::PUSHABLE, "It holds a switch down.");
        load.glyph('*', Look::new(0xc0_9050, SLATS));
        let spot = game.kind(
            SPOT,
            Tags::empty(),
            "End with a hero on each, and none elsewhere.",
        );
        spot.glyph('G', Look::new(0x90_48d0, RING));
        let switch = game.kind(SWITCH, Tags::empty(), "Cover all to open their gates.");
        (switch.variable(COLOUR)).glyphs("{}", paint("..... .ooo. .o#o. .ooo. ....."));
        let gate = game.kind(GATE, Tags::SOLID_WALL, "It crushes what it shuts on.");
        (gate.variable(COLOUR)).glyphs("[]", paint("+++++ #o#o# ##### #o#o#"));
        let gap = game.kind(GAP, Tags::empty(), "").variable(COLOUR);
        gap.glyphs("()", paint("#.#.# ..... ..... ..... o.o.o"));
        game.floor('.').moves("walk").action('t', "wake the next");
        game.mechanic(PULL).mechanic(SWAP).mechanic(WAKE);
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (hero, input) in round.inputs() {
            let (role, at) = (board.value(hero, ROLE), board.position(hero));
            let (at, mut action) = (at.unwrap_or_default(), plan.propose(board, hero));
            let Input::Move(dir) = input else {
                let later = ROLES.iter().cycle().skip_while(|&&other| other != role);
                let asleep = |&role| board.all_with(SLEEPER, ROLE, role).next();
                if let Some((next, _)) = later.skip(1).take(2).find_map(asleep) {
                    action.change_kind(hero, SLEEPER);
                    action.change_kind(next, HERO).using(WAKE);
                }
                continue;
            };
            let loose_at = |cell| Some((board.occupant(cell)?, cell));
            let (behind, seen) = (
                loose_at(at + dir.opposite()),
                board.ray(at, dir).find_map(loose_at),
            );
            match (role, behind, seen) {
                ("Pusher", ..) => action.shove(hero, dir),
                ("Puller", Some((load, _)), _) => {
                    action.shift(hero, dir).shift(load, dir).using(PULL)
                }
                ("Swapper", _, Some((load, cell))) => {
                    action.move_to(hero, cell).move_to(load, at).using(SWAP)
                }
                _ => action.shift(hero, dir),
            };
        }
    }

    fn react(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        for (gate, at) in board.all(GATE).chain(board.all(GAP)) {
            let mut switches = board.all_with(SWITCH, COLOUR, board.value(gate, COLOUR));
            let is_open = switches.all(|(_, cell)| board.occupant(cell).is_some());
            match (board.is(gate, GAP), is_open, board.occupant(at)) {
                (false, true, _) => _ = plan.propose(board, gate).change_kind(gate, GAP),
                (true, false, Some(crushed)) => _ = plan.propose(board, gate).remove(crushed),
                (true, false, None) => _ = plan.propose(board, gate).change_kind(gate, GATE),
                _ => {}
            }
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        let heroes = || board.all(HERO).chain(board.all(SLEEPER));
        let are_placed = heroes().all(|(_, at)| board.find(at, SPOT).is_some());
        match are_placed && heroes().count() == board.all(SPOT).count() {
            true => Verdict::Won,
            false => verdict,
        }
    }
}
