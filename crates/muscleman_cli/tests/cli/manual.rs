//! The manual's examples. A block marked `file=NAME` is written to that file, and the commands of
//! a `console` block must print what it shows.

use std::{fs, io::Read};

use muscleman_level::Level;

use crate::workspace::Workspace;

fn page(name: &str) -> String {
    let path = format!("{}/../../docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_commands_print_what_the_pages_show() {
    for name in ["level-format", "command-line", "designing-levels"] {
        let (workspace, mut sessions) = (Workspace::with(&[]), 0);
        for block in page(name).split("```").skip(1).step_by(2) {
            let (info, body) = block.split_once('\n').unwrap();
            match info.split_once("file=") {
                Some((_, file)) => workspace.write(file, body),
                None if info == "console" => {
                    assert_eq!(replay(&workspace, body), body, "in {name}.md");
                    sessions += 1;
                }
                // These commands open a window.
                None if info == "sh" && name == "designing-levels" => {}
                None => panic!("{name}.md has a `{info}` block that nothing checks"),
            }
        }
        assert!(sessions > 0);
    }
}

/// The session's commands, each followed by what it prints on both streams.
fn replay(workspace: &Workspace, session: &str) -> String {
    let (mut text, mut status) = (String::new(), 0);
    for line in session.lines().filter(|line| line.starts_with("$ ")) {
        text += &format!("{line}\n");
        if line == "$ echo $?" {
            text += &format!("{status}\n");
            continue;
        }
        let (mut reader, writer) = std::io::pipe().unwrap();
        let mut command = workspace.command(line.strip_prefix("$ muscleman").unwrap());
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let mut child = command.spawn().unwrap();
        // The command holds the pipe open.
        drop(command);
        reader.read_to_string(&mut text).unwrap();
        status = child.wait().unwrap().code().unwrap();
    }
    text
}

#[test]
fn the_glyphs_and_items_are_what_the_tables_say() {
    let page = page("level-format");
    let codes = |heading: &str| -> Vec<Vec<&str>> {
        let section = page.split(heading).nth(1).unwrap().split("\n#").next();
        let rows = section
            .unwrap()
            .lines()
            .filter(|line| line.starts_with("| `"));
        rows.map(|row| row.split('`').skip(1).step_by(2).collect())
            .collect()
    };
    let level = |glyph: &str, items: &str| {
        let legend = format!("{{'p': [Plate(\"a\")], 'x': [{items}]}}");
        Level::from_ron(&format!(
            "Level(map: [\"@p{glyph} \", \"\", \"\"], legend: {legend})"
        ))
        .unwrap()
    };
    let (glyphs, items) = (codes("### Glyphs").concat(), codes("### The legend"));
    assert_eq!((glyphs.len() / 2, items.len()), (20, 8));
    for pair in glyphs.chunks(2) {
        assert_eq!(level(pair[0], ""), level("x", pair[1]));
    }
    for row in items {
        assert_eq!(
            level("x", row[0]).items().last().unwrap().1.to_string(),
            row[0]
        );
    }
}

#[test]
fn the_first_example_passes_its_check() {
    let page = page("level-format");
    let (_, level) = page.split("```").nth(1).unwrap().split_once('\n').unwrap();
    Workspace::with(&[("first.ron", level)]).output("check first.ron --strict");
}
