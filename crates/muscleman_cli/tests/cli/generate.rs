//! `muscleman generate`.

use crate::workspace::Workspace;

const SMALL: &str = "generate --size 6x5 --needs Sink --steps 4..12 --seed 3";

fn names(printed: &str) -> Vec<&str> {
    Vec::from_iter(printed.lines().map(|line| line.split("  ").next().unwrap()))
}

#[test]
fn levels_pass_a_strict_check_and_a_second_run_overwrites_and_repeats_nothing() {
    let workspace = Workspace::with(&[]);
    let printed = workspace.output(&format!("{SMALL} --count 2 --out new"));
    let [first, second] = names(&printed)[..] else {
        panic!("{printed}")
    };
    let kept = workspace.read(second);
    assert!(kept.contains("Sink") && kept.contains("solution"), "{kept}");

    workspace.write(first, crate::SHOVE);
    let printed = workspace.output(&format!("{SMALL} --count 2 --out new"));
    assert_eq!(
        (&*workspace.read(first), &workspace.read(second)),
        (crate::SHOVE, &kept)
    );
    assert_eq!(names(&printed)[0], first.replace(".ron", "-2.ron"));
    assert!(!names(&printed)[1].starts_with(&second.replace(".ron", "")));
    assert_eq!(
        workspace
            .output("check new --strict")
            .matches(": passed")
            .count(),
        4
    );
}

#[test]
fn a_draft_is_varied_until_its_needs_hold() {
    let draft = r#"Level(map: ["@H~E", "    "], needs: [Sink])"#;
    let workspace = Workspace::with(&[("draft.ron", draft)]);
    let printed = workspace.output("generate --from draft.ron --steps 3..9 --out new");
    let report = workspace.json(&format!("check {} --strict", names(&printed)[0]));
    assert!(report["difficulty"].as_u64() > Some(0));
    assert!(printed.contains("Sink") && workspace.read("draft.ron") == draft);
}

#[test]
fn it_says_why_it_stops_short_or_cannot_start() {
    let workspace = Workspace::with(&[("file", "")]);
    let ran = workspace.run(&format!("{SMALL} --time-limit 0 --out new"));
    assert!(
        ran.status == 3
            && ran
                .err
                .contains("made 0 of 1 level: it reached the time limit after"),
        "{ran:?}"
    );
    let ran = workspace.run("generate --size 3x3 --out new");
    assert!(
        ran.status == 3 && ran.err.contains("came to nothing"),
        "{ran:?}"
    );
    workspace.refuses("generate --size 99x7 --out new", "from 3 to 32");
    workspace.refuses("generate --steps 9..2 --out new", "such as 15..45");
    workspace.refuses("generate --needs Hamer --out new", "Hamer");
    workspace.refuses("generate --from campaign --out new", "--level N");
    workspace.refuses("generate --out file/new", "file/new");
}
