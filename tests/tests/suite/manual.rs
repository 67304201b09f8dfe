//! The manual against the product. Its Rust examples are doctests, and the command-line crate
//! checks its commands.

use std::{fs, path::PathBuf};

use muscleman_sim::prelude::*;

use crate::support::*;

fn path(from_root: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", from_root]
        .iter()
        .collect()
}

fn read(from_root: &str) -> String {
    fs::read_to_string(path(from_root))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The fenced blocks whose label starts with `label`, each with the rest of its label.
fn blocks<'a>(page: &'a str, label: &str) -> Vec<(&'a str, &'a str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    let blocks: Vec<_> = fenced
        .filter_map(|block| block.strip_prefix(label)?.split_once('\n'))
        .collect();
    assert!(!blocks.is_empty(), "there is no {label} block");
    blocks
}

#[test]
fn the_boards_of_the_rules_play_as_drawn() {
    for (_, strip) in blocks(&read("docs/rules.md"), "board") {
        plays(strip);
    }
}

#[test]
fn the_excerpts_are_what_the_examples_say() {
    for (name, code) in blocks(&read("docs/systems.md"), "rust,ignore,") {
        let example = read(&format!("crates/muscleman_sim/examples/{name}.rs"));
        assert!(
            example.contains(code),
            "the excerpt of {name} is out of date"
        );
    }
}

#[test]
fn the_save_is_what_the_sim_writes() {
    let mut sim = Sim::new();
    sim.load_ron(r#"Level(map: ["@$-."])"#).unwrap();
    sim.run("rrz").unwrap();
    assert_eq!(
        blocks(&read("docs/saves.md"), "save")[0].1,
        sim.save().unwrap().to_ron()
    );
}

#[test]
fn every_link_leads_somewhere_and_the_readme_lists_every_page() {
    let readme = read("README.md");
    let mut pages = vec![path("README.md")];
    for file in fs::read_dir(path("docs")).unwrap().map(Result::unwrap) {
        if file.path().is_file() {
            let link = format!("(docs/{})", file.file_name().display());
            assert!(readme.contains(&link), "the README lacks {link}");
            pages.push(file.path());
        }
    }
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let is_found = match heading {
                "" => target.exists(),
                _ => fs::read_to_string(target)
                    .is_ok_and(|text| text.lines().any(|line| is_heading(line, heading))),
            };
            assert!(is_found, "{} has a dead link to {link}", page.display());
        }
    }
}

fn is_heading(line: &str, anchor: &str) -> bool {
    let words = line
        .trim_start_matches('#')
        .trim()
        .to_lowercase()
        .replace(' ', "-");
    let kept = words
        .chars()
        .filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter));
    line.starts_with('#') && kept.eq(anchor.chars())
}
