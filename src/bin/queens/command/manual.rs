//! `queens man`: one manual page, in the roff format, for the command and all its subcommands.

use std::io::Write;

use anyhow::Result;
use clap_mangen::Man;

use super::args::{self, EXAMPLES, EXIT_CODES, Help, SUMMARY};
use crate::format;
use crate::outcome::Outcome;
use crate::output::Output;

pub fn run(out: &mut Output) -> Result<Outcome> {
    // This refuses a name such as `-o x.svg`.
    format::PLAIN_TEXT.choose(None, out)?;
    write_page(out)?;
    Ok(Outcome::Success)
}

fn write_page(out: &mut impl Write) -> Result<()> {
    // With `Help::CommonFlags`, clap_mangen would give the other flags no description.
    let mut command = args::describe(Help::AllFlags).about(SUMMARY).disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());

    // clap_mangen's own title line leaves out the empty date, and `man` then shows the version as the date.
    writeln!(out, ".TH QUEENS 1 \"\" \"queens {}\"", env!("CARGO_PKG_VERSION"))?;
    page.render_name_section(out)?;

    writeln!(out, ".SH SYNOPSIS")?;
    write_synopsis(&command, out)?;
    for subcommand in command.get_subcommands() {
        write_synopsis(subcommand, out)?;
    }

    let examples = EXAMPLES.trim_start_matches("Examples:\n");
    writeln!(out, ".SH EXAMPLES\n.nf\n{}\n.fi", escape_dashes(examples))?;

    page.render_options_section(out)?;
    for subcommand in command.get_subcommands() {
        write_subcommand(subcommand, out)?;
    }

    let exit_codes = EXIT_CODES.trim_start_matches("Exit status: ");
    writeln!(out, ".SH \"EXIT STATUS\"\n{}", escape_dashes(exit_codes))?;
    Ok(())
}

/// Writes the command's name and each argument with the name of its value, such as `[-n <N>]`.
/// clap_mangen's own synopsis leaves out the values.
fn write_synopsis(command: &clap::Command, out: &mut impl Write) -> Result<()> {
    let name = command.get_bin_name().unwrap_or(command.get_name());
    let mut line = format!("\\fB{name}\\fR");
    for argument in command.get_arguments() {
        if argument.is_positional() {
            line += &format!(" {argument}");
        } else {
            // `\ ` is a space at which the line cannot break.
            line += &format!(" [{}]", argument.to_string().replace(' ', "\\ "));
        }
    }
    writeln!(out, "{}\n.PP", escape_dashes(&line))?;
    Ok(())
}

/// Writes a section for `subcommand`. Its groups of options become subsections (`.SS`).
fn write_subcommand(subcommand: &clap::Command, out: &mut impl Write) -> Result<()> {
    let name = subcommand.get_name().to_uppercase();
    let about = escape_dashes(&subcommand.get_about().unwrap_or_default().to_string());
    writeln!(out, ".SH \"QUEENS {name}\"\n{about}.")?;
    let mut options = Vec::new();
    Man::new(subcommand.clone()).render_options_section(&mut options)?;
    // clap_mangen starts with a preamble, so even the first heading follows a line end.
    write!(out, "{}", String::from_utf8(options)?.replace("\n.SH ", "\n.SS "))?;
    Ok(())
}

/// roff prints a bare `-` as a hyphen, which does not work when it is copied into a shell.
fn escape_dashes(text: &str) -> String {
    text.replace('-', "\\-")
}
