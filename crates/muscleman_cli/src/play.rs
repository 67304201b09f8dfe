//! `muscleman play`: the game in the terminal.

mod advice;
mod app;
mod board;
mod game;
mod help;
mod keeper;
mod keys;
mod legend;
mod look;
mod menu;
mod remarks;
mod terminal;
mod text;
mod view;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use self::{app::App, terminal::Terminal};
use crate::{
    outcome::{Failure, Outcome, Status},
    source::{CAMPAIGN, Source},
};

#[derive(clap::Args, Default)]
#[command(after_help = "\
The keys are shown on screen, and ? explains the rules. Progress and unfinished games are kept in
your data folder, or in the one that MUSCLEMAN_DATA_DIR names.

Examples:
  muscleman play                            The campaign, from where you left off
  muscleman play pack.xsb --level 12        One of a Sokoban collection
  muscleman play game.ron --save game.ron   Go on with a save, and write it back")]
pub struct Args {
    /// A level file, a Sokoban file, a folder, a save or a built-in level's name [default: the
    /// campaign]
    #[arg(value_name = "LEVEL")]
    path: Option<PathBuf>,
    /// Start at this level of a collection, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Keep the game in this file too, as you play
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// What the other threads have to tell the game.
enum Wake {
    Key(KeyEvent),
    Redraw,
    StopJob,
    Suspend,
    /// The program was stopped, and the shell may have had the terminal since.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix stops jobs"))]
    Resume,
    /// With the signal that asked for it, if one did.
    Quit(Option<i32>),
}

pub fn has_terminal() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub fn main(args: &Args) -> Outcome {
    let source = Source::open(
        args.path.as_deref().unwrap_or(Path::new(CAMPAIGN)),
        args.level,
    )?;
    let (wake, wakes) = mpsc::channel();
    let mut app = App::new(source, args.save.clone())?;
    if !has_terminal() {
        let advice = "`muscleman run LEVEL --moves M` plays without one";
        return Err(Failure::new(format_args!(
            "playing needs a terminal; {advice}"
        )));
    }
    // Better to hear now than after an hour's play that it can't be written.
    app.write_save()?;
    app.arrive();
    let ended = Terminal::take(&wake).and_then(|terminal| run(&mut app, terminal, &wakes));
    // The terminal is the shell's again, so what is said now stays on it.
    let status = app.leave();
    match ended? {
        Some(signal) => terminal::die_of(signal),
        None => status.map(|()| Status::Done),
    }
}

/// Returns the signal that ended the game, if one did.
fn run(app: &mut App, mut terminal: Terminal, wakes: &Receiver<Wake>) -> io::Result<Option<i32>> {
    loop {
        terminal.draw(|width, height| app.view(width, height))?;
        let patience = (app.next_tick()).map_or(Duration::MAX, |tick| {
            tick.saturating_duration_since(Instant::now())
        });
        // Every waiting key is played before the next frame, so a slow screen never lags behind.
        for wake in wakes
            .recv_timeout(patience)
            .into_iter()
            .chain(wakes.try_iter())
        {
            match with_control_keys(wake) {
                Wake::Key(key) if app.press(key).is_break() => return Ok(None),
                Wake::Key(_) => {}
                Wake::Redraw => terminal.forget_screen(),
                Wake::StopJob => terminal.stop_job()?,
                Wake::Suspend => {
                    app.keep_game();
                    terminal.suspend()?;
                }
                Wake::Resume => terminal.retake()?,
                Wake::Quit(signal) => return Ok(signal),
            }
        }
        app.tick();
    }
}

/// Gives Ctrl keys their usual meaning, which raw mode took away.
fn with_control_keys(wake: Wake) -> Wake {
    match wake {
        Wake::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c' | 'd' | 'q') => Wake::Quit(None),
            KeyCode::Char('z') if cfg!(unix) => Wake::StopJob,
            KeyCode::Char('l') => Wake::Redraw,
            // What some terminals send for these two keys.
            KeyCode::Char('h') => Wake::Key(KeyCode::Backspace.into()),
            KeyCode::Char('j') => Wake::Key(KeyCode::Enter.into()),
            _ => wake,
        },
        _ => wake,
    }
}
