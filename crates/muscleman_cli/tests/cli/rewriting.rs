//! What `check --write` does to a level's file.

use std::fs;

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

#[test]
fn writing_changes_no_byte_but_those_of_the_solution() {
    let file = |title: &[u8], solution: &str| {
        let rest = format!("\",\n  map: [\"@H.\"],\r  needs: [Push],\r\n{solution})\n");
        [b"// Mine\r\nLevel(title: \"", title, rest.as_bytes()].concat()
    };
    let utf_16 = |ascii: Vec<u8>| ascii.into_iter().flat_map(|byte| [byte, 0]);
    let versions = ["", "  solution: \"r\",\r\n"].map(|solution| {
        [
            file(b"Caf\xe9", solution),
            file(b"\xd1\xea\xeb\xe0\xe4", solution),
            file(
                b"\xba\xd3\xb1\xdf\xb5\xc4\xd0\xa1\xb2\xd6\xbf\xe2",
                solution,
            ),
            [b"\xef\xbb\xbf", &*file("Café".as_bytes(), solution)].concat(),
            [0xff, 0xfe]
                .into_iter()
                .chain(utf_16(file(b"Plain", solution)))
                .collect(),
        ]
    });
    let [before, after] = versions;
    for (before, after) in before.into_iter().zip(after) {
        let workspace = Workspace::with(&[]);
        workspace.write("a.ron", before);
        workspace.output("check a.ron --write");
        assert_eq!(fs::read(workspace.path("a.ron")).unwrap(), after);
    }
}

#[test]
fn a_file_whose_bytes_would_not_be_kept_is_left_alone() {
    let damaged = b"\xef\xbb\xbfLevel(\n  map: [\"@H.\"], // Caf\xe9\n)";
    let workspace = Workspace::with(&[]);
    workspace.write("a.ron", damaged);
    let ran = workspace.run("check a.ron --write");
    assert_eq!(ran.status, 2);
    assert!(
        ran.err
            .contains("not written: line 2, column 23: the file is in UTF-8"),
        "{ran:?}"
    );
    assert_eq!(fs::read(workspace.path("a.ron")).unwrap(), damaged);
}
