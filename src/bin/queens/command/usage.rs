//! Answers a command line that cannot be run: one with a mistake, or a request for help.

use anyhow::{Result, bail};
use clap::ValueEnum;
use clap::error::{ContextKind, ContextValue};

use super::squares::TypedSquare;
use crate::format::Format;
use crate::outcome::Outcome;
use crate::output::write_error;
use crate::text::escape_for_terminal;

/// Prints the help or the version, or says what is wrong with the arguments.
pub fn answer(mut error: clap::Error) -> Result<Outcome> {
    let is_help_or_version = !error.use_stderr();
    if is_help_or_version {
        error.print().map_err(write_error)?;
        return Ok(Outcome::Success);
    }
    // To clap, the `6` of `queens 6` is a wrong subcommand, and that of `queens trace 6` is a wrong argument.
    for kind in [ContextKind::InvalidSubcommand, ContextKind::InvalidArg] {
        if let Some(ContextValue::String(word)) = error.get(kind)
            && let Some(fix) = suggest_fix(word)
        {
            bail!("unexpected argument '{word}'; {fix}");
        }
    }
    escape_control_characters(&mut error);
    let _ = error.print();
    Ok(Outcome::Error)
}

/// clap quotes arguments as they are, so a control character in one would reach the terminal.
fn escape_control_characters(error: &mut clap::Error) {
    let mut escaped = Vec::new();
    for (kind, value) in error.context() {
        if let ContextValue::String(word) = value
            && escape_for_terminal(word) != *word
        {
            escaped.push((kind, escape_for_terminal(word)));
        }
    }
    for (kind, word) in escaped {
        error.insert(kind, ContextValue::String(word));
        // clap's tip quotes the argument too, and cannot be edited.
        error.remove(ContextKind::Suggested);
    }
}

/// Says what the user probably meant by the unexpected `word`. For `queens 6`, that is `-n 6`.
fn suggest_fix(word: &str) -> Option<String> {
    if word == "--n" {
        let size = match word_after(word) {
            Some(next) if is_number(&next) => next,
            _ => "N".into(),
        };
        return Some(format!("the flag for the board's size has one dash: -n {size}"));
    }
    if TypedSquare::parse(word).is_ok() {
        return Some(match square_flag_before(word) {
            Some(flag) => format!("repeat the flag for each square: {flag} {word}"),
            None => format!("to put a queen on that square, write --place {word}"),
        });
    }
    if Format::from_str(word, false).is_ok() {
        return Some(format!("to choose that format, write -f {word}"));
    }
    if is_number(word) && square_flag_before(word).is_some() {
        return Some("a square is a row and a column with a comma between them, as in 4,1".into());
    }
    if is_number(word) {
        return Some(format!("to set the board size, write -n {word}"));
    }
    None
}

fn is_number(word: &str) -> bool {
    word.parse::<u64>().is_ok()
}

/// The words of the command line. `--n=6` is the two words `--n` and `6`.
fn command_line_words() -> Vec<String> {
    let mut words = Vec::new();
    for argument in std::env::args_os() {
        words.extend(argument.to_string_lossy().split('=').map(String::from));
    }
    words
}

fn word_after(word: &str) -> Option<String> {
    command_line_words().into_iter().skip_while(|other| other != word).nth(1)
}

/// The last `--place` or `--block` before `word`.
fn square_flag_before(word: &str) -> Option<String> {
    let mut flag = None;
    for earlier in command_line_words() {
        if earlier == word {
            break;
        }
        if earlier == "--place" || earlier == "--block" {
            flag = Some(earlier);
        }
    }
    flag
}
