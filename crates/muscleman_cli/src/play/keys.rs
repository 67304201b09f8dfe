//! What each key does in a level.

use crossterm::event::{KeyCode, KeyEvent};
use muscleman_core::{Catalog, Dir, Input, Pos, Turn};
use muscleman_play::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UserAction {
    /// An input for the chosen player.
    Play(Input),
    /// An input for the player after the chosen one, from the other side of the keyboard.
    PlayPartner(Input),
    /// The mouse has gone down on a cell.
    Press(Pos),
    Release(Pos),
    Choose(usize),
    ChooseNext,
    ChoosePrevious,
    /// Collect an input from each player, and play them as one step.
    Together,
    Undo,
    Redo,
    Restart,
    Hint,
    Solution,
    /// Turn the solver's verdict on or off.
    Check,
    /// Go on after a win.
    Confirm,
    NextLevel,
    PreviousLevel,
    Menu,
    Help,
    Leave,
}

/// The key's code, whatever Shift and Caps Lock say.
pub fn plain(key: KeyEvent) -> KeyCode {
    match key.code {
        KeyCode::Char(c) => KeyCode::Char(c.to_ascii_lowercase()),
        code => code,
    }
}

/// The key for an input that isn't named after its key.
pub fn key_name(input: Input, language: &Language) -> Option<String> {
    let name = match input {
        Input::Grab => return Some(language.say("keys-space")),
        Input::Drop => "X",
        Input::Swing(Turn::Left) => "Q",
        Input::Swing(Turn::Right) => "E",
        Input::Custom(letter) => return Some(letter.to_ascii_uppercase().into()),
        _ => return None,
    };
    Some(name.into())
}

/// What `key` does in this game. A key for an input that the game lacks does nothing, except for Space,
/// which also goes on after a win, and the keys of the cursor.
pub fn action(key: KeyEvent, several_players: bool, catalog: &Catalog) -> Option<UserAction> {
    match usual_action(key, several_players, catalog)? {
        cursor @ UserAction::Play(Input::Move(_) | Input::Grab)
            if catalog.cell_inputs.is_some() =>
        {
            Some(cursor)
        }
        UserAction::Play(Input::Grab) if !catalog.takes(Input::Grab) => Some(UserAction::Confirm),
        UserAction::Play(input) | UserAction::PlayPartner(input) if !catalog.takes(input) => None,
        action => Some(action),
    }
}

fn usual_action(key: KeyEvent, several_players: bool, catalog: &Catalog) -> Option<UserAction> {
    use KeyCode::Char;
    use UserAction::{Play, PlayPartner};

    let is_own = |letter| catalog.actions().any(|(own, _)| own == letter);
    Some(match (plain(key), several_players) {
        (Char(letter), _) if is_own(letter) => Play(Input::Custom(letter)),
        (KeyCode::Up | Char('w'), _) => Play(Input::Move(Dir::Up)),
        (KeyCode::Left | Char('a'), _) => Play(Input::Move(Dir::Left)),
        (KeyCode::Down | Char('s'), _) => Play(Input::Move(Dir::Down)),
        (KeyCode::Right | Char('d'), _) => Play(Input::Move(Dir::Right)),
        (Char(' ' | 'g'), _) => Play(Input::Grab),
        (Char('x'), _) => Play(Input::Drop),
        (Char('q'), _) => Play(Input::Swing(Turn::Left)),
        (Char('e'), _) => Play(Input::Swing(Turn::Right)),
        (Char('.'), _) => Play(Input::Wait),

        (Char('i'), true) => PlayPartner(Input::Move(Dir::Up)),
        (Char('j'), true) => PlayPartner(Input::Move(Dir::Left)),
        (Char('k'), true) => PlayPartner(Input::Move(Dir::Down)),
        (Char('l'), true) => PlayPartner(Input::Move(Dir::Right)),
        (Char(';'), true) => PlayPartner(Input::Grab),
        (Char('u'), true) => PlayPartner(Input::Swing(Turn::Left)),
        (Char('o'), true) => PlayPartner(Input::Swing(Turn::Right)),
        (Char(digit @ '1'..='9'), true) => UserAction::Choose(digit as usize - '1' as usize),
        (KeyCode::Tab, true) => UserAction::ChooseNext,
        (KeyCode::BackTab, true) => UserAction::ChoosePrevious,
        (Char('t' | '+'), true) => UserAction::Together,

        (Char('z' | 'u') | KeyCode::Backspace, _) => UserAction::Undo,
        (Char('y'), _) => UserAction::Redo,
        (Char('r' | '!'), _) => UserAction::Restart,
        (Char('h'), _) => UserAction::Hint,
        (Char('v'), _) => UserAction::Solution,
        (Char('c'), _) => UserAction::Check,
        (KeyCode::Enter, _) => UserAction::Confirm,
        (Char('n') | KeyCode::PageDown, _) => UserAction::NextLevel,
        (Char('p') | KeyCode::PageUp, _) => UserAction::PreviousLevel,
        (Char('m'), _) => UserAction::Menu,
        (Char('?') | KeyCode::F(1), _) => UserAction::Help,
        (KeyCode::Esc, _) => UserAction::Leave,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use muscleman_play::FREE_KEYS;
    use muscleman_rules::Rules;

    use super::*;

    #[test]
    fn the_keys_that_games_are_told_are_free_do_nothing_with_one_player() {
        let catalog = Rules::muscleman().catalog();
        for letter in FREE_KEYS.chars().filter(|&letter| letter != ' ') {
            let key = KeyCode::Char(letter).into();
            assert_eq!(usual_action(key, false, catalog), None, "{letter}");
        }
    }
}
