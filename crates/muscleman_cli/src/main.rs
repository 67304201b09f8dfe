//! The `muscleman` command: plays, runs, lists, converts, solves and checks levels.
//!
//! ```sh
//! muscleman                            # plays the campaign
//! muscleman run mine.ron --moves 3r    # prints what happens
//! muscleman --help
//! ```

mod check;
mod convert;
mod json;
mod list;
mod outcome;
mod play;
mod run;
mod search;
mod selection;
mod solve;

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

use crate::outcome::{Outcome, Status};

/// A grid puzzle about a strongman who pushes, carries and swings things.
///
/// Without a command, plays the campaign from where you left off.
#[derive(Parser)]
#[command(name = "muscleman", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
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
    /// Play moves without a terminal; print the events and the final board
    Run(run::Args),
    /// Print one line a level: number, title and size
    List(list::Args),
    /// Find the fewest steps that win each level, or prove that none do
    Solve(solve::Args),
    /// Report on each level's design: its solution, the mechanics it needs, spare pieces
    Check(check::Args),
    /// Write levels in another format, unless that would lose something
    Convert(convert::Args),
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

fn main() -> ExitCode {
    outcome::finish(match Cli::parse().command {
        None if play::has_terminal() => play::main(&play::Args::default()),
        None => run::demonstrate(),
        Some(Command::Play(args)) => play::main(&args),
        Some(Command::Run(args)) => run::main(&args),
        Some(Command::List(args)) => list::main(&args),
        Some(Command::Solve(args)) => solve::main(&args),
        Some(Command::Check(args)) => check::main(&args),
        Some(Command::Convert(args)) => convert::main(&args),
        Some(Command::Completions { shell }) => print_completions(shell),
    })
}

fn print_completions(shell: clap_complete::Shell) -> Outcome {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "muscleman", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Done)
}
