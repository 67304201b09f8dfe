//! A grid puzzle made with Muscleman.

use muscleman::own_rules::*;

const ICE: Kind = Kind::new("Ice");
const SLIDE: OwnMechanic = OwnMechanic::new("Slide");

/// Whatever moves onto ice goes on.
struct Slippery;

impl Rule for Slippery {
    fn declare(&self, game: &mut Declarations) {
        game.kind(ICE, Tags::empty(), "Nothing stops on ice.")
            .glyph('i', Look::new(0x8f_d3f4, "+### ##+# #### #+##"));
        game.mechanic_with(SLIDE, [ICE]);
    }

    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        for step in round.moves() {
            if let (Some(_), Some(dir)) = (board.find(step.to, ICE), step.from.dir_to(step.to)) {
                let mut action = plan.propose(board, step.id);
                action.shift(step.id, dir).using(SLIDE);
            }
        }
    }
}

fn game() -> Game {
    // Levels and saves give this id, so keep it once players have any.
    let id = "GAME_ID";
    let rules = Rules::blank(id).with(Walk).with(Push).with(Goals);
    Game::new(rules.with(Slippery), muscleman::levels!("levels"))
        .with_assets(muscleman::assets!("assets"))
        .with_title("GAME_TITLE")
        .with_version(env!("CARGO_PKG_VERSION"))
        .with_data_folder(id)
        .with_unlocking(Unlocking::InOrder { skips: 1 })
}

fn main() -> std::process::ExitCode {
    muscleman::run(&game())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_slides_to_the_end_of_the_ice() -> Result<(), SimError> {
        let mut sim = game().sim();
        sim.load_ron(r#"Level(map: ["@$ii."])"#)?;
        insta::assert_snapshot!(sim.transcript("r")?, @r"
        @$ii.

        r:
          Player turned Right
          Box moved (1, 0) -> (2, 0) [Push]
          Player moved (0, 0) -> (1, 0) [Player]
          then
          Box moved (2, 0) -> (3, 0)
          then
          Box moved (3, 0) -> (4, 0)
          the level is won
          using Push, Slide

         @ii*
        ");
        Ok(())
    }

    #[test]
    fn every_level_needs_its_idea_and_has_no_fault() -> Result<(), Box<dyn std::error::Error>> {
        let game = game();
        for entry in game.campaign().entries() {
            let check = game.solver().check(&entry.level()?)?;
            assert_eq!(check.faults(), [], "in {}", entry.id());
        }
        Ok(())
    }
}
