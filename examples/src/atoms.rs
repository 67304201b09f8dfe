//! Atoms: they bond as they meet, and all that is bonded to you moves with you.
//! The mechanics are those of Sokobond, by Alan Hazelden and Harry Lee, as Jonah Ostroff's demake
//! has them.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    Game::new(
        Rules::blank("atoms").with(Atoms),
        muscleman::levels!("levels/atoms"),
    )
}

const YOU: Kind = Kind::new("Core");
const ATOM: Kind = Kind::new("Atom");
const FREE: Var<i32> = Var::number("electrons", 0..=4);
const BOND: OwnMechanic = OwnMechanic::new("Bond");
const NUDGE: OwnMechanic = OwnMechanic::new("Nudge");

const PAINT: [u32; 5] = [0x90_98a8, 0x70_d0f0, 0xf0_7070, 0x90_e070, 0xe0_a0ff];
const LABELS: [&str; 5] = ["0", "1", "2", "3", "4"];
const BALL: &str = "........ ..####.. .#+####. .######. .######. .#####o. ..#ooo.. ........";
const RINGED: &str = "oooooooo o++++++o o+####+o o+####+o o+####+o o+####+o o++++++o oooooooo";

/// The rule.
pub struct Atoms;

/// Every atom, the player's included, in reading order.
fn atoms(board: &impl Board) -> Vec<(Id, Pos)> {
    let mut atoms = Vec::from_iter(board.all(YOU).chain(board.all(ATOM)));
    atoms.sort_by_key(|&(_, at)| at);
    atoms
}

impl Rule for Atoms {
    fn declare(&self, game: &mut Declarations) {
        let look = |art| move |free: usize| Look::new(PAINT[free], art).with_label(LABELS[free]);
        let you =
            "You are the square one. You move all that is bonded to you, and push all in its way.";
        let you = game.kind(YOU, Kind::Player.tags(), you);
        you.variable(FREE).joinable().glyphs("01234", look(RINGED));
        let atom = "Neighbours with a free electron each bond. Use up every electron.";
        let atom = game.kind(ATOM, Tags::PUSHABLE, atom);
        atom.variable(FREE).joinable().glyphs("EHONC", look(BALL));
        game.floor('.').moves("move").mechanic(BOND).mechanic(NUDGE);
    }

    fn validate(&self, board: &impl Board) -> Result<(), Flaw> {
        if let Some((_, second)) = board.all(YOU).nth(1) {
            return Err(Flaw::at(second, "only one atom can be the player"));
        }
        let electrons: i32 = atoms(board)
            .iter()
            .map(|&(id, _)| board.value(id, FREE))
            .sum();
        match electrons % 2 {
            0 => Ok(()),
            _ => Err(Flaw::new(format!(
                "a bond takes two electrons, and there are {electrons}"
            ))),
        }
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for (you, input) in round.inputs() {
            if let Input::Move(dir) = input {
                plan.propose(board, you).shove(you, dir);
            }
        }
    }

    fn amend(&self, board: &impl Board, action: &mut Action) {
        if action.moves().iter().any(|step| step.cause == Cause::Push) {
            action.using(board, NUDGE);
        }
    }

    /// One bond a round, so that each sees the electrons that the last has left.
    fn react(&self, board: &impl Board, _: &Round, plan: &mut Plan) {
        let (atoms, is_free) = (atoms(board), |atom| board.value(atom, FREE) > 0);
        for side in [Dir::Right, Dir::Down] {
            for &(atom, at) in atoms.iter().filter(|&&(atom, _)| is_free(atom)) {
                if let Some(next) = board.occupant(at + side)
                    && is_free(next)
                    && !board.are_joined(atom, next)
                {
                    let mut bond = plan.propose(board, atom);
                    bond.join(atom, next).using(BOND);
                    bond.add(atom, FREE, -1).add(next, FREE, -1);
                    return;
                }
            }
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        let mut atoms = board.all(YOU).chain(board.all(ATOM));
        match atoms.all(|(atom, _)| board.value(atom, FREE) == 0) {
            true => Verdict::Won,
            false => verdict,
        }
    }
}
