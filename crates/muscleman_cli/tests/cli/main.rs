//! Tests of the `muscleman` binary, as a user or a script runs it.

mod check;
mod convert;
mod generate;
mod list;
mod manual;
mod new;
mod other_forms;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod remembering;
mod render;
mod rewriting;
mod run;
mod saves;
#[cfg(unix)]
mod screen;
mod sokoban_files;
mod solve;
#[cfg(unix)]
mod stacks;
#[cfg(unix)]
mod terminal;
mod usage;
mod version_1;
mod workspace;

/// Won by `rr`.
const SHOVE: &str = r#"Level(title: "Shove", map: ["@$ .", "    "], solution: "rr")"#;

/// Three Sokoban levels, won by `r`, `ll` and `d`.
const PACK: &str = "\
; One
#####
#@$.#
#####

; Two
######
#.$ @#
######

; Three
###
#@#
#$#
#.#
###
";
