//! Fuel: take every coin and reach the exit before the tank is empty.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    let rules = Rules::blank("fuel")
        .with(Walk)
        .with(Push)
        .with(Goals)
        .reading_all_kinds();
    Game::new(rules.with(Fuel), muscleman::levels!("levels/fuel"))
}

const COIN: OwnKind = OwnKind::new("Coin");
const CAN: OwnKind = OwnKind::new("Can");
const FUEL: Var<i32> = Var::number("fuel", 0..=63).starting_at(20);
const COINS: Var<Shown> = Var::number("coins", 0..=999).for_show();
const FUEL_IN_A_CAN: i32 = 6;
const REFUEL: OwnMechanic = OwnMechanic::new("Refuel");

/// The rule.
pub struct Fuel;

impl Rule for Fuel {
    fn declare(&self, game: &mut Declarations) {
        game.kind(COIN, Tags::empty(), "Take every coin before you finish.")
            .glyph(
                'c',
                Look::new(
                    0xff_d23f,
                    "........ ...##... ..#+##.. ..#+#o.. ..###o.. ..###o.. ...oo... ........",
                ),
            );
        game.kind(CAN, Tags::empty(), "A can holds 6 more fuel.")
            .glyph(
                'f',
                Look::new(
                    0xff_7832,
                    "........ ..oo..o. .#####o. .#+#+#.. .##+##.. .#+#+#.. .#####.. ........",
                ),
            );
        game.level_variable(FUEL)
            .level_variable(COINS)
            .mechanic(REFUEL);
        game.explain("Each cell that you walk burns 1 fuel.");
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for arrival in round
            .moves()
            .iter()
            .filter(|step| board.players().contains(&step.id))
        {
            let mut action = plan.propose(board, arrival.id);
            if arrival.cause == Cause::Player {
                action.add(Id::LEVEL, FUEL, -1);
            }
            if let Some(coin) = board.find(arrival.to, COIN) {
                action.remove(coin).add(Id::LEVEL, COINS, 1);
            }
            if let Some(can) = board.find(arrival.to, CAN) {
                action
                    .remove(can)
                    .add(Id::LEVEL, FUEL, FUEL_IN_A_CAN)
                    .using(REFUEL);
            }
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        match verdict {
            Verdict::Won if board.all(COIN).next().is_none() => Verdict::Won,
            _ if board.value(Id::LEVEL, FUEL) == 0 => Verdict::Lost("You are out of fuel."),
            Verdict::Won => Verdict::Playing,
            _ => verdict,
        }
    }
}
