//! One manual page for the command and all its subcommands.

use std::io::Write;

use anyhow::Result;

use clap_mangen::Man;

use crate::args::{self, EXAMPLES, EXIT_CODES, SUMMARY};

pub fn write(out: &mut impl Write) -> Result<()> {
    // clap_mangen would give no description to what is hidden from -h.
    let mut command = args::command(true).about(SUMMARY).disable_help_subcommand(true);
    command.build();
    let roff = |text: &str| text.replace('-', "\\-");
    // clap_mangen's own title drops an empty date, so that the version takes its place.
    writeln!(out, ".TH QUEENS 1 \"\" \"queens {}\"", env!("CARGO_PKG_VERSION"))?;
    Man::new(command.clone()).render_name_section(out)?;
    writeln!(out, ".SH SYNOPSIS")?;
    for command in [&command].into_iter().chain(command.get_subcommands()) {
        writeln!(out, "{}\n.PP", roff(&synopsis(command)))?;
    }
    let examples = EXAMPLES.trim_start_matches("Examples:\n");
    writeln!(out, ".SH EXAMPLES\n.nf\n{}\n.fi", roff(examples))?;
    Man::new(command.clone()).render_options_section(out)?;
    for command in command.get_subcommands() {
        let about = command.get_about().unwrap_or_default();
        writeln!(out, ".SH \"QUEENS {}\"\n{about}.", command.get_name().to_uppercase())?;
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        write!(out, "{}", String::from_utf8(options)?.replace("\n.SH ", "\n.SS "))?;
    }
    let exit_codes = EXIT_CODES.trim_start_matches("Exit status: ");
    Ok(writeln!(out, ".SH \"EXIT STATUS\"\n{}", roff(exit_codes))?)
}

/// Each argument with the name of its value, which clap_mangen leaves out.
fn synopsis(command: &clap::Command) -> String {
    let name = command.get_bin_name().unwrap_or(command.get_name());
    let arguments = command.get_arguments().map(|argument| match argument.is_positional() {
        true => format!(" {argument}"),
        false => format!(" [{}]", argument.to_string().replace(' ', "\\ ")),
    });
    format!("\\fB{name}\\fR{}", arguments.collect::<String>())
}
