//! A designer's files and drafts as a library.

use muscleman_play::Stored;

use super::{
    editor_session::{Desk, TYPED},
    *,
};

impl Desk {
    fn list_stored(&self, home: &Home) -> Vec<Stored> {
        self.session.list_stored(&self.front.play, &home.path("f"))
    }

    /// Each title, with its details but for the time.
    fn listed(&self, home: &Home) -> Vec<String> {
        let line = |stored| {
            let listing = self.session.listing(&self.front.play, stored);
            assert!(listing.picture.is_some(), "{listing:?}");
            format!(
                "{} | {}",
                listing.title,
                listing.details.trim_end_matches(" · just now")
            )
        };
        self.list_stored(home).into_iter().map(line).collect()
    }
}

#[test]
fn files_and_drafts_are_listed_renamed_and_copied() {
    let home = Home::with(&[("f/a.ron", TYPED), ("f/pack.xsb", PACK)]);
    let mut desk = Desk::at(&home, Some("f/a.ron"));
    desk.paint(2, Kind::Nut);
    let (drawn, [draft, file, pack]) = (desk.text(), desk.list_stored(&home).try_into().unwrap());
    let Desk { session, front } = &mut desk;
    assert_eq!(
        session.export(&front.play, &draft).unwrap(),
        ("a.ron".into(), drawn.into_bytes())
    );
    session.rename(&mut front.play, &draft, "Склад").unwrap();
    session.copy(&mut front.play, &draft).unwrap();
    session.copy(&mut front.play, &file).unwrap();
    for name in ["a (2)", ".a", "../a", ""] {
        assert!(
            session.rename(&mut front.play, &file, name).is_err(),
            "{name}"
        );
    }
    session.rename(&mut front.play, &file, "b").unwrap();
    session.rename(&mut front.play, &pack, "c.xsb").unwrap();
    assert!(desk.save(Some(home.path("f/.hidden")), false).is_err());
    drop(desk);
    assert_eq!(
        Desk::at(&home, Some("f/b.ron")).listed(&home),
        [
            "Склад | Unsaved: b.ron",
            "Склад (copy) | Unsaved: a new level",
            "a (2) | a (2).ron",
            "b | b.ron",
            "C | c.xsb, 3 levels",
        ]
    );
}

#[test]
fn what_is_deleted_can_be_put_back_after_a_restart() {
    let home = Home::with(&[("f/a.ron", TYPED)]);
    let (mut desk, folder) = (Desk::at(&home, Some("f/a.ron")), home.path("f"));
    desk.paint(2, Kind::Nut);
    let drawn = desk.text();
    for stored in desk.list_stored(&home) {
        desk.session
            .delete(&mut desk.front.play, &stored, &folder)
            .unwrap();
    }
    desk.session.tick(&mut desk.front.play);
    drop(desk);
    assert_eq!(home.files("f"), [] as [PathBuf; 0]);

    let mut desk = Desk::at(&home, None);
    for stored in desk.list_stored(&home) {
        assert!(matches!(stored, Stored::Deleted(_)), "{stored:?}");
        desk.session.restore_deleted(&stored, &folder).unwrap();
    }
    let mut texts = Vec::from_iter(
        home.files("f")
            .iter()
            .map(|file| fs::read_to_string(file).unwrap()),
    );
    texts.sort();
    assert_eq!(texts, [TYPED, &drawn]);
}

/// The fixture is never to be edited: designers have folders like it. Its subfolder is named for the
/// absolute path that the files were deleted from, which is spelt otherwise on Windows.
#[cfg(unix)]
#[test]
fn deleted_levels_of_version_1_are_still_listed_and_restored() {
    let home = Home::with(&[]);
    let fixture = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/play/version-1");
    for file in muscleman_play::disk::list_deep(&fixture.join("deleted")) {
        let name = file.strip_prefix(&fixture).unwrap().display();
        home.write(&format!("data/{name}"), &fs::read_to_string(&file).unwrap());
    }
    let mut desk = Desk::at(&home, None);
    let deleted = desk
        .session
        .list_stored(&desk.front.play, "/no-such-home/levels".as_ref());
    let expected = [("my pack.xsb", PACK), ("a.ron", TYPED)];
    assert_eq!(deleted.len(), expected.len(), "{deleted:?}");
    for (stored, (name, text)) in deleted.iter().zip(expected) {
        assert_eq!(stored.file_name().unwrap(), name);
        desk.session
            .restore_deleted(stored, &home.path("f"))
            .unwrap();
        assert_eq!(fs::read_to_string(home.path("f").join(name)).unwrap(), text);
    }
}
