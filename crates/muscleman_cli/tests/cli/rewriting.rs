//! What `check --write` does to a level's file.

use crate::workspace::Workspace;

#[test]
fn a_solution_that_cannot_be_read_is_a_warning_that_writing_mends() {
    let file = |solution| {
        format!("Level(\n  map: [\"@H.\"], needs: [Push],\n  solution: {solution}, // par\n)")
    };
    for typed in [
        r#""rk""#,
        r#""2(r""#,
        r#""r2""#,
        r#""99999999r""#,
        "rr",
        "12",
    ] {
        let workspace = Workspace::with(&[("a.ron", &file(typed))]);
        let row = workspace.json("check a.ron");
        let warning = row["warnings"][0].as_str().unwrap();
        assert!(warning.contains("can't be read, at line 3"), "{warning}");
        assert_eq!(workspace.run("check a.ron --strict").status, 1);
        let played = workspace.run("run a.ron -m r");
        assert!(played.out.contains("Won") && played.err.contains("warning: a.ron:3:"));
        let converted = workspace.run("convert a.ron b.ron");
        assert!(
            converted.err.contains("unreadable solution"),
            "{converted:?}"
        );

        assert_eq!(
            workspace.json("check a.ron --write --strict")["written"][0],
            "solution"
        );
        assert_eq!(workspace.read("a.ron"), file(r#""r""#));
    }
}
