//! Words: the rules lie on the board as lines of three words, and you can push them about.
//! The mechanics are those of Baba Is You, by Arvi Teikari.

use muscleman::own_rules::*;

/// The game, with its levels.
pub fn game() -> Game {
    Game::new(
        Rules::blank("words").with(Words),
        muscleman::levels!("levels/words"),
    )
}

const WORD: Kind = Kind::new("Word");
const TEXT: Var<&str> = Var::word("text", &TEXTS);
const TEXTS: [&str; 12] = [
    "Pond", "Hedge", "Log", "Lamp", "Moth", "IS", "YOU", "PUSH", "STOP", "WIN", "SINK", "DEFEAT",
];
const REWRITE: OwnMechanic = OwnMechanic::new("Rewrite");
const CHANGE: OwnMechanic = OwnMechanic::new("Change");
const DROWN: OwnMechanic = OwnMechanic::new("Drown");

const POND: &str = "######## #++##### ######## ####++## ######## ##++#### ######## ######++";
const HEDGE: &str = ".##+###. #+####+# ###o#### ####+#o# #+o##### #####+## ##o###o# .oo.ooo.";
const LOG: &str = "........ ........ .ooooo+. o####+o+ o#oo#+o+ .ooooo+. ........ ........";
const LAMP: &str = "...oo... ..o..o.. ..oooo.. ..#++#.. ..#++#.. ..####.. ..oooo.. ........";
const MOTH: &str = "..o..o.. ++.oo.++ +##oo##+ +##oo##+ .##oo##. .+#oo#+. .++..++. ........";
const CARD: &str = ".######. ######## ######## ######## ######## ######## ######## .oooooo.";
/// The kind that each noun names, with its glyph and its look.
const THINGS: [(Kind, char, Look); 5] = [
    (Kind::new("Pond"), 'p', Look::new(0x58_90e8, POND)),
    (Kind::new("Hedge"), 'h', Look::new(0x50_b058, HEDGE)),
    (Kind::new("Log"), 'o', Look::new(0xc8_9058, LOG)),
    (Kind::new("Lamp"), 'l', Look::new(0xff_d848, LAMP)),
    (Kind::new("Moth"), 'm', Look::new(0xd8_b8f8, MOTH)),
];

/// The rule.
pub struct Words;

/// The lines `noun IS something` that stand, across and down.
fn sentences(board: &impl Board) -> Vec<(Kind, &'static str)> {
    let text = |cell| board.occupant(cell).map(|word| board.value(word, TEXT));
    let line = |at: Pos, dir: Dir| Some((kind_of(text(at + dir.opposite())?)?, text(at + dir)?));
    let both_ways = |(_, at)| [line(at, Dir::Right), line(at, Dir::Down)];
    let lines = board.all_with(WORD, TEXT, "IS").flat_map(both_ways);
    lines.flatten().collect()
}

fn kind_of(noun: &str) -> Option<Kind> {
    Some(THINGS.iter().find(|(kind, ..)| kind.name() == noun)?.0)
}

/// Each thing that the `sentences` give a `property`, with its cell.
fn that_are(board: &impl Board, sentences: &[(Kind, &str)], property: &str) -> Vec<(Id, Pos)> {
    let kinds = sentences.iter().filter(|&&(_, said)| said == property);
    kinds.flat_map(|&(kind, _)| board.all(kind)).collect()
}

fn any_at(things: &[(Id, Pos)], cell: Pos) -> bool {
    things.iter().any(|&(_, at)| at == cell)
}

impl Rule for Words {
    fn declare(&self, game: &mut Declarations) {
        for (kind, glyph, look) in THINGS {
            let thing = game.kind(kind, Tags::empty(), "It does only what the words say.");
            thing.stackable().glyph(glyph, look);
        }
        let look = |place: usize| {
            let mut look = Look::new(0xf0_f0f0, CARD).with_label(TEXTS[place]);
            look.colour = THINGS
                .get(place)
                .map_or(look.colour, |(_, _, thing)| thing.colour);
            look
        };
        let word = game.kind(WORD, Tags::PUSHABLE, "Three in a line are a rule.");
        word.variable(TEXT).glyphs("PHOLM=Y>|!~X", look);
        game.explain("Take what is YOU to what is WIN. DEFEAT takes you, and SINK takes all.");
        game.floor('.').moves("move");
        game.mechanic(REWRITE).mechanic(CHANGE).mechanic(DROWN);
    }

    fn plan(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        let (Input::Move(dir), said) = (round.input(), sentences(board)) else {
            return;
        };
        let is = |thing, property| {
            (board.kind(thing)).is_some_and(|kind| said.contains(&(kind, property)))
        };
        for (you, at) in that_are(board, &said, "YOU") {
            let mut action = plan.propose(board, you);
            action.shift(you, dir);
            for cell in board.ray(at, dir) {
                let is_pushed = |&thing: &Id| board.is(thing, WORD) || is(thing, "PUSH");
                for thing in board.things(cell) {
                    match (is_pushed(&thing), is(thing, "STOP")) {
                        (true, _) if board.is(thing, WORD) => {
                            action.shift(thing, dir).using(REWRITE)
                        }
                        (true, _) => action.shift(thing, dir),
                        (false, true) => action.veto(cell, thing),
                        (false, false) => continue,
                    };
                }
                if !board.things(cell).any(|thing| is_pushed(&thing)) {
                    break;
                }
            }
        }
    }

    /// Nouns change once a step. In the round after that, things sink and are defeated.
    fn react(&self, board: &impl Board, round: &Round, plan: &mut Plan) {
        let said = sentences(board);
        for &(from, noun) in said.iter().filter(|_| round.is_first_round()) {
            if let Some(to) = kind_of(noun).filter(|_| !said.contains(&(from, from.name()))) {
                for (thing, _) in board.all(from) {
                    let mut action = plan.propose(board, thing);
                    action.change_kind(thing, to).using(CHANGE);
                }
            }
        }
        if !plan.is_empty() {
            return;
        }
        for (sink, at) in that_are(board, &said, "SINK") {
            for other in board.things(at).filter(|&other| other != sink) {
                let mut action = plan.propose(board, sink);
                action.remove(other).remove(sink).using(DROWN);
            }
        }
        let dangers = that_are(board, &said, "DEFEAT");
        for (you, at) in that_are(board, &said, "YOU") {
            if any_at(&dangers, at) {
                plan.propose(board, you).remove(you);
            }
        }
    }

    fn judge(&self, board: &impl Board, verdict: Verdict) -> Verdict {
        let said = sentences(board);
        let (you, wins) = (that_are(board, &said, "YOU"), that_are(board, &said, "WIN"));
        match you.iter().any(|&(_, at)| any_at(&wins, at)) {
            true => Verdict::Won,
            false if you.is_empty() => Verdict::Lost("Nothing is YOU."),
            false => verdict,
        }
    }
}
