//! Whatever a rule declares is reported as a mistake, or makes a game that plays, saves and packs.
//!
//! The input is a declaration on each line, with `|` between its parts; an empty line; and a level.
#![no_main]

use std::{collections::BTreeSet, sync::Mutex};

use muscleman_core::{Declarations, Look, Kind, OwnKind, OwnMechanic, Tags, Var};
use muscleman_fuzz::check_own_level;
use muscleman_sim::{Rule, Rules};

struct Declared(&'static str);

impl Rule for Declared {
    fn declare(&self, game: &mut Declarations) {
        let number = |text: &str| text.parse().unwrap_or(0);
        let letter = |text: &str| text.chars().next().unwrap_or(' ');
        let range = |name, low, high| Var::number(name, number(low)..=number(high));
        for line in self.0.lines() {
            match Vec::from_iter(line.split('|'))[..] {
                ["kind", name, tags, ref parts @ ..] => {
                    let tags = Tags::from_bits_truncate(tags.parse().unwrap_or(0));
                    let mut kind = game.kind(OwnKind::new(name), tags, name);
                    for part in parts {
                        kind = match Vec::from_iter(part.split(' '))[..] {
                            ["number", name, low, high] => kind.variable(range(name, low, high)),
                            ["body", name, low, high] => kind.joined_by(range(name, low, high)),
                            ["flag", name] => kind.variable(Var::flag(name)),
                            ["dir", name] => kind.variable(Var::dir(name)),
                            ["word", name] => kind.variable(Var::word(name, &["Red", "Red", "a b", "7", "true"])),
                            ["none", name] => kind.variable(Var::word(name, &[])),
                            [glyph, arguments] => kind.glyph_for(letter(glyph), arguments, Look::new(0, part)),
                            _ => kind,
                        };
                    }
                }
                ["number", name, low, high, first] => {
                    game.level_variable(range(name, low, high).starting_at(number(first)));
                }
                ["action", key] => _ = game.action(letter(key), key),
                ["mechanic", name] => _ = game.mechanic(OwnMechanic::new(name)),
                ["recipe", a, b, c] => _ = game.recipe(Kind::from_name(a), Kind::from_name(b), Kind::from_name(c)),
                _ => {}
            }
        }
    }
}

/// Declarations are `'static`, so each distinct text is leaked once.
fn leaked(text: &str) -> &'static str {
    static LEAKED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut all = LEAKED.lock().unwrap();
    let known = all.get(text).copied();
    let text = known.unwrap_or_else(|| text.to_owned().leak());
    all.insert(text);
    text
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some((declarations, level)) = text.split_once("\n\n") {
        let rules = Rules::new("fuzz").with(Declared(leaked(declarations)));
        check_own_level(&rules, level);
    }
});
