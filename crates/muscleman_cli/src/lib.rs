//! The command line, for Muscleman or a game of your own: it plays, runs, lists, converts, solves,
//! checks and generates levels.
//!
//! ```sh
//! muscleman                            # plays the campaign
//! muscleman run mine.ron --moves 3r    # prints what happens
//! muscleman --help
//! ```

mod captions;
mod check;
mod columns;
mod convert;
mod generate;
mod json;
mod list;
mod messages;
mod new;
mod outcome;
mod pictures;
mod play;
mod render;
mod run;
mod script;
mod search;
mod selection;
mod share;
mod solve;

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use muscleman_level::LevelError;
use muscleman_play::Game;

use crate::outcome::{Failure, Outcome, Status};

/// A grid puzzle about a strongman who pushes, carries and swings things.
///
/// Without a command, plays the campaign from where you left off.
#[derive(Parser)]
#[command(name = "muscleman", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// What a name in LDtk or Tiled stands for, or a letter of a Sokoban board: solid=Wall, X=Wall. Give it once for each
    #[arg(long, value_name = "NAME=KIND", global = true)]
    map: Vec<String>,
}

const AFTER_HELP: &str = "\
Examples:
  muscleman                             Play the campaign
  muscleman play my-levels/             Play a folder of levels
  muscleman play pack.xsb --level 12    Play one of a Sokoban collection
  muscleman list                        List the built-in levels
  muscleman run mine.ron --moves 3r     See what some moves do
  muscleman solve pack.xsb              Solve a collection on all cores
  muscleman check my-levels/ --watch    Check your levels each time you save
  muscleman convert pack.slc pack.xsb   Convert a collection

Exit status:
  0 done, 1 a negative verdict, 2 bad input or usage, 3 a limit stopped the search";

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal
    Play(play::Args),
    /// Play in a window; `window --help` has its options
    #[command(disable_help_flag = true)]
    Window {
        #[arg(hide = true, trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<std::ffi::OsString>,
    },
    /// Play moves without a terminal; print the events and the final board
    Run(run::Args),
    /// Print one line a level: number, title and size
    List(list::Args),
    /// Find the fewest steps that win each level, or prove that none do
    Solve(solve::Args),
    /// Report on each level's design: its solution, the mechanics it needs, spare pieces
    Check(check::Args),
    /// Make levels of a given size that need given mechanics, or vary one of yours
    Generate(generate::Args),
    /// Write levels in another format, unless that would lose something
    Convert(convert::Args),
    /// Draw a board as a PNG, or a play as a GIF
    Render(render::Args),
    /// Print a link that holds a level
    Share(share::Args),
    /// Print what is still to be translated into a language, as Fluent messages
    Messages(messages::Args),
    /// Make a package with a small game of your own
    New(new::Args),
    /// Print a script that completes commands and options in your shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(muscleman completions bash)
  muscleman completions fish > ~/.config/fish/completions/muscleman.fish";

/// Carries out the program's arguments for `game`, and gives its exit status.
pub fn run(game: &Game) -> ExitCode {
    let cli =
        Cli::from_arg_matches(&command(game).get_matches()).unwrap_or_else(|error| error.exit());
    let game = &match cli.map.join("\n").parse() {
        Ok(mapping) => game.clone().with_mapping(mapping),
        Err::<_, LevelError>(error) => return outcome::finish(Err(error.in_file("--map").into())),
    };
    outcome::finish(match cli.command {
        None if play::has_terminal() => play::main(game, &play::Args::default()),
        None => run::demonstrate(game),
        Some(Command::Play(args)) => play::main(game, &args),
        // A program that has a window has taken the command already.
        Some(Command::Window { .. }) => Err(Failure::new(match game.is_muscleman() {
            true => "the window is the program `muscleman-game`",
            false => "this build has no window; use `cargo run --features window -- window`",
        })),
        Some(Command::Run(args)) => run::main(game, &args),
        Some(Command::List(args)) => list::main(game, &args),
        Some(Command::Solve(args)) => solve::main(game, &args),
        Some(Command::Check(args)) => check::main(game, &args),
        Some(Command::Generate(args)) => generate::main(game, &args),
        Some(Command::Convert(args)) => convert::main(game, &args),
        Some(Command::Render(args)) => render::main(game, &args),
        Some(Command::Share(args)) => share::main(game, &args),
        Some(Command::Messages(args)) => messages::main(game, &args),
        Some(Command::New(args)) => new::main(&args),
        Some(Command::Completions { shell }) => print_completions(game, shell),
    })
}

/// The commands, with the game's name in their help.
fn command(game: &Game) -> clap::Command {
    let (name, command) = (game.name(), Cli::command());
    if game.is_muscleman() {
        return command.mut_subcommand("window", |window| window.hide(true));
    }
    let renamed = |command: clap::Command| match command.get_after_help() {
        Some(help) => {
            let mut help = help.to_string().replace("muscleman", name);
            let mechanic = game
                .catalog()
                .mechanics
                .last()
                .map_or("MECHANIC", |info| info.mechanic.name());
            help = help.replace("Hammer,Sink", mechanic);
            if !game.catalog().allows(muscleman_core::Kind::Goal) {
                help = help
                    .replace("pack.xsb", "pack.txt")
                    .replace("Sokoban collection", "collection");
                let lines = help.lines().filter(|line| !line.contains(".slc"));
                help = Vec::from_iter(lines).join("\n");
            }
            command.after_help(help)
        }
        None => command,
    };
    let about = format!(
        "Plays, solves and checks levels of {}. Without a command, plays its campaign.",
        game.about().title
    );
    renamed(command)
        .mut_subcommands(renamed)
        .name(name.to_owned())
        .version(game.about().version.clone())
        .mut_subcommand("new", |new| new.hide(true))
        .about(about)
        .long_about(None)
}

fn print_completions(game: &Game, shell: clap_complete::Shell) -> Outcome {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(game), game.name(), &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Done)
}
