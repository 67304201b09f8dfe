//! Rules that a test writes in place, and some kinds for them to work on.

use muscleman::own_rules::*;

pub const GEM: OwnKind = OwnKind::new("Gem");
pub const PAD: OwnKind = OwnKind::new("Pad");
pub const RUG: OwnKind = OwnKind::new("Rug");
pub const COUNT: Var<i32> = Var::number("count", 0..=9);
pub const WEAR: Var<i32> = Var::number("wear", 0..=3).starting_at(2);
pub const TRICK: OwnMechanic = OwnMechanic::new("Trick");
pub const LOOK: Look = Look::new(0x80_8080, "");

struct Kinds;

impl Rule for Kinds {
    fn declare(&self, game: &mut Declarations) {
        game.kind(GEM, Kind::Box.tags(), "")
            .variable(WEAR)
            .glyph('g', LOOK);
        game.kind(PAD, Tags::empty(), "").glyph('p', LOOK);
        game.kind(RUG, Tags::empty(), "")
            .variable(WEAR)
            .glyph('r', LOOK);
        game.level_variable(COUNT)
            .mechanic(TRICK)
            .promise(Promises::PRUNABLE);
    }
}

pub fn kinds() -> Rules {
    Rules::new("test").with(Kinds)
}

/// The [`kinds`], and a rule called `Scratch` with these methods.
macro_rules! rules {
    ($($method:ident($($argument:pat_param),*) $body:block)*) => {{
        struct Scratch;
        impl Rule for Scratch {
            $($crate::scratch_rules::method!($method($($argument),*) $body);)*
        }
        $crate::scratch_rules::kinds().with(Scratch)
    }};
}

macro_rules! method {
    (declare($game:pat_param) $body:block) => {
        fn declare(&self, $game: &mut Declarations) $body
    };
    (amend($board:pat_param, $action:pat_param) $body:block) => {
        fn amend(&self, $board: &impl Board, $action: &mut Action) $body
    };
    (judge($board:pat_param, $verdict:pat_param) $body:block) => {
        fn judge(&self, $board: &impl Board, $verdict: Verdict) -> Verdict $body
    };
    (estimate($board:pat_param, $forbidden:pat_param) $body:block) => {
        fn estimate(&self, $board: &impl Board, $forbidden: &Mechanics) -> Estimate $body
    };
    (mark($board:pat_param, $marks:pat_param) $body:block) => {
        fn mark(&self, $board: &impl Board, $marks: &mut Vec<(Pos, OwnKind)>) $body
    };
    ($plan_or_react:ident($board:pat_param, $round:pat_param, $plan:pat_param) $body:block) => {
        fn $plan_or_react(&self, $board: &impl Board, $round: &Round, $plan: &mut Plan) $body
    };
}

pub(crate) use {method, rules};

/// A game of the level with these fields, the level, and a solver for it.
pub fn start(rules: &Rules, fields: &str) -> (Sim, Level, Solver) {
    let mut sim = Sim::with_rules(rules.clone());
    let level = sim
        .reader()
        .level_from_ron(&format!("Level({fields})"))
        .unwrap();
    sim.load(&level).unwrap();
    (sim, level, Solver::new().rules(rules.clone()))
}

pub fn played(rules: &Rules, fields: &str, moves: &str) -> Sim {
    let (mut sim, ..) = start(rules, fields);
    sim.run(moves).unwrap();
    sim
}

/// Each thing but the walls, as `Kind(x, y)`, in reading order.
pub fn things(sim: &Sim) -> String {
    let mut things = sim.picture().things;
    things.retain(|thing| thing.kind != Kind::Wall);
    things.sort_by_key(|thing| thing.pos);
    let names: Vec<_> = things
        .iter()
        .map(|thing| format!("{}{}", thing.kind, thing.pos))
        .collect();
    names.join(" ")
}
