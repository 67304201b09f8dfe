//! Colours: each crate belongs on a spot of its own colour.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    let rules = Rules::blank("colours")
        .with(Walk)
        .with(Push)
        .with(Goals)
        .reading_all_kinds();
    Game::new(rules.with(Colours), muscleman::levels!("levels/colours"))
}

const CRATE: OwnKind = OwnKind::new("Crate");
const SPOT: OwnKind = OwnKind::new("Spot");
const COLOUR: Var<&str> = Var::word("colour", &["Red", "Blue"]);

/// The rule.
pub struct Colours;

impl Rule for Colours {
    fn declare(&self, game: &mut Declarations) {
        // Red is square and blue is round, for those who can't tell the colours apart.
        let (red, blue) = (
            |pixels| Look::new(0xf0_4640, pixels),
            |pixels| Look::new(0x4c_8cff, pixels),
        );
        game.kind(
            CRATE,
            Kind::Box.tags(),
            "A crate belongs on a spot of its colour.",
        )
        .variable(COLOUR)
        .glyph_for(
            'r',
            "(Red)",
            red("........ .++++++. .+####o. .+####o. .+####o. .+####o. .oooooo. ........"),
        )
        .glyph_for(
            'b',
            "(Blue)",
            blue("........ ...++... ..+###.. .+####o. .+####o. ..###o.. ...oo... ........"),
        );
        game.kind(SPOT, Tags::GOAL, "Cover every spot to win.")
            .variable(COLOUR)
            .glyph_for(
                'R',
                "(Red)",
                red("######## #......# #......# #......# #......# #......# #......# ########"),
            )
            .glyph_for(
                'B',
                "(Blue)",
                blue("..####.. .#....#. #......# #......# #......# #......# .#....#. ..####.."),
            );
        // The rule only withholds a win, so the solver keeps all its pruning.
        game.promise(Promises::PRUNABLE);
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        let is_matched = |(spot, at)| {
            board
                .find(at, CRATE)
                .is_some_and(|piece| board.value(piece, COLOUR) == board.value(spot, COLOUR))
        };
        match verdict {
            Verdict::Won if !board.all(SPOT).all(is_matched) => Verdict::Playing,
            _ => verdict,
        }
    }
}
