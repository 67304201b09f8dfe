//! Shapes: pieces of any outline, which are pushed as one.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    let rules = Rules::blank("shapes")
        .with(Walk)
        .with(Push)
        .with(Goals)
        .reading_all_kinds();
    Game::new(rules.with(Shapes), muscleman::levels!("levels/shapes"))
}

const PART: OwnKind = OwnKind::new("Part");
const SHAPE: Var<&str> = Var::word("shape", &["A", "B", "C"]);

/// The rule, which is all in what it declares.
pub struct Shapes;

impl Rule for Shapes {
    fn declare(&self, game: &mut Declarations) {
        game.kind(PART, Tags::PUSHABLE, "Parts of one colour move together.")
            .joined_by(SHAPE)
            .glyph_for(
                'a',
                "(A)",
                Look::new(0xff_9632, "###### ###### ##++## ##++## ###### ######"),
            )
            .glyph_for(
                'b',
                "(B)",
                Look::new(0x4c_8cff, "###### #+##+# ###### ###### #+##+# ######"),
            )
            .glyph_for(
                'c',
                "(C)",
                Look::new(0xff_78c8, "###### ###### #++++# #++++# ###### ######"),
            );
    }
}
