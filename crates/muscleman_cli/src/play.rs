//! `muscleman play`: the game in the terminal.

mod app;
mod board;
mod flashes;
mod help;
mod keys;
mod look;
mod menu;
mod playfield;
mod stack;
mod terminal;
mod text;
mod view;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use muscleman_play::{Options, Play};

use self::{
    app::{App, Screen},
    playfield::Playfield,
    terminal::Terminal,
};
use crate::outcome::{Failure, Outcome, Status, report};

#[derive(clap::Args, Default)]
#[command(after_help = "\
The keys are shown on screen, and ? explains the rules. Progress and unfinished games are kept in
your data folder, or in the one that MUSCLEMAN_DATA_DIR names.

Examples:
  muscleman play                            The campaign, from where you left off
  muscleman play pack.xsb --level 12        One of a Sokoban collection
  muscleman play my.ron                     A level of your own, reloaded when you save it
  muscleman play game.ron --save game.ron   Go on with a save, and write it back")]
pub struct Args {
    /// A level file, a Sokoban file, a folder, a save or a built-in level's name [default: the
    /// campaign]
    #[arg(value_name = "LEVEL")]
    path: Option<PathBuf>,
    /// Start at this level of a collection, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Keep the game in this file too, as you play. A game that it holds goes on
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// What the other threads have to tell the game.
enum Wake {
    Key(KeyEvent),
    Mouse(MouseEvent),
    /// The play layer has something to do or to tell.
    News,
    Redraw,
    Suspend,
    /// The program was stopped, and the shell may have had the terminal since.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix stops jobs"))]
    Resume,
    /// The game is to end. This has the signal that asked for that, if one did.
    Quit(Option<i32>),
}

pub fn has_terminal() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub fn main(game: &muscleman_play::Game, args: &Args) -> Outcome {
    let mut options = Options::new(game.clone());
    (options.path, options.level, options.save_to) =
        (args.path.clone(), args.level, args.save.clone());
    let (mut play, mut playfield) = (
        Play::new(&options, game.profile())?,
        Playfield::new(game.sim()),
    );
    if !has_terminal() {
        let advice = format!("`{} run LEVEL --moves M` plays without one", game.name());
        return Err(Failure::new(format_args!(
            "playing needs a terminal; {advice}"
        )));
    }
    let (wake, wakes) = mpsc::channel();
    let play_waker = wake.clone();
    play.waker.connect(move || _ = play_waker.send(Wake::News));
    play.open(play.current, &mut playfield.sim)?;
    let mut app = App {
        play,
        playfield,
        screen: Screen::Level,
    };
    let wants_mouse = game.catalog().cell_inputs.is_some();
    let ended =
        Terminal::take(&wake, wants_mouse).and_then(|terminal| run(&mut app, terminal, &wakes));

    // The terminal is the shell's again, so what is said now stays on it.
    let exit_report = app.play.finish(app.playfield.sim.world());
    exit_report
        .warnings
        .iter()
        .for_each(|warning| report("warning", warning));
    match ended? {
        Some(signal) => terminal::exit_by_signal(signal),
        None => exit_report
            .error
            .map_or(Ok(Status::Done), |error| Err(Failure::new(error))),
    }
}

/// Runs the event loop, and returns the signal that ended the game, if one did.
fn run(app: &mut App, mut terminal: Terminal, wakes: &Receiver<Wake>) -> io::Result<Option<i32>> {
    loop {
        app.tick();
        terminal.draw(|screen| app.draw(screen))?;
        let timeout = (app.playfield.flash.as_ref()).map_or(Duration::MAX, |(_, end)| {
            end.saturating_duration_since(Instant::now())
        });
        // Every waiting key is played before the next frame, so a slow screen never lags behind.
        for wake in wakes
            .recv_timeout(timeout)
            .into_iter()
            .chain(wakes.try_iter())
        {
            match with_control_keys(wake) {
                Wake::Key(key) if app.press(key).is_break() => return Ok(None),
                Wake::Key(_) | Wake::News => {}
                Wake::Mouse(mouse) => app.point(mouse),
                Wake::Redraw => terminal.forget_screen(),

                Wake::Suspend => {
                    app.play.autosave_now(app.playfield.sim.world());
                    terminal.suspend()?;
                }
                Wake::Resume => terminal.retake()?,
                Wake::Quit(signal) => return Ok(signal),
            }
        }
    }
}

/// Gives Ctrl keys their usual meaning, which raw mode took away.
fn with_control_keys(wake: Wake) -> Wake {
    match wake {
        Wake::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c' | 'd' | 'q') => Wake::Quit(None),
            KeyCode::Char('z') if cfg!(unix) => Wake::Suspend,
            KeyCode::Char('l') => Wake::Redraw,
            // Some terminals send Ctrl-H for Backspace, and Ctrl-J for Enter.
            KeyCode::Char('h') => Wake::Key(KeyCode::Backspace.into()),
            KeyCode::Char('j') => Wake::Key(KeyCode::Enter.into()),
            _ => wake,
        },
        _ => wake,
    }
}
