//! The window's command line.

use std::{num::NonZero, path::PathBuf};

use bevy::prelude::{App, AppExtStates};
use clap::Parser;
use muscleman_play::{
    CAMPAIGN, EditorSession, Game, Play, PlayError, Profile, ProfileError, Source,
};

use crate::{edit::Editor, frame::Screen, plugins::options};

/// What the window opens with.
pub struct Start {
    play: Play,
    screen: Screen,
    session: Option<EditorSession>,
}

impl Start {
    /// Inserts the resources and the state from which the game's plugins start. Call it before
    /// adding those.
    pub fn prepare(self, app: &mut App) {
        app.insert_resource(self.play).insert_state(self.screen);
        if let Some(session) = self.session {
            app.insert_resource(Editor::new(session));
        }
    }
}

/// Muscleman, the puzzle game, in a window.
#[derive(Parser, Default)]
#[command(
    name = "muscleman-game",
    version,
    after_help = "Progress and settings.ron are kept in the folder that MUSCLEMAN_DATA_DIR names, \
                  or else in `muscleman` in your data folder. F1 in the game lists the keys."
)]
pub struct Arguments {
    /// A level, a folder of levels or a Sokoban collection, which is reloaded when it is saved; a
    /// save; a link; or the name of a built-in level
    pub path: Option<PathBuf>,
    /// Start at this level, counted from 1
    #[arg(long, value_name = "N")]
    pub level: Option<NonZero<usize>>,
    /// Keep the game in this file too, as you play. A game that it holds goes on
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Open the level editor: on PATH, which need not exist yet, or else on your unsaved work or a new level
    #[arg(long, conflicts_with = "save")]
    pub edit: bool,
}

impl Arguments {
    pub fn start(
        self,
        game: &Game,
        profile: Result<Profile, ProfileError>,
    ) -> Result<Start, PlayError> {
        let (mut options, level) = (options(game), self.level.map(NonZero::get));
        if self.edit {
            let (play, path) = (
                Play::new(&options, profile)?,
                self.path.or(level.map(|_| CAMPAIGN.into())),
            );
            let source = path
                .map(|path| Source::of(game, &path, level))
                .transpose()?;
            let session = Some(EditorSession::new(&play, source)?);
            return Ok(Start {
                play,
                screen: Screen::Edit,
                session,
            });
        }
        let plays = self.path.is_some() || level.is_some() || self.save.is_some();
        (options.path, options.save_to, options.level) = (self.path, self.save, level);
        Ok(Start {
            play: Play::new(&options, profile)?,
            screen: if plays { Screen::Play } else { Screen::Title },
            session: None,
        })
    }
}
