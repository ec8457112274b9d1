//! Catches Ctrl-C and Ctrl-Break on Windows.
//!
//! Closing the console may leave temporary files behind. `ctrlc` only wakes its thread and returns,
//! and for that event Windows then ends the process without waiting for the thread.

use std::io;

/// The status of a process that Ctrl-C ended. A batch file stops when it sees this status.
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// Starts the thread that waits for those events. `on_end` is given a function that ends the process.
pub fn catch_signals(on_end: fn(end_process: &dyn Fn())) -> io::Result<()> {
    let end_process = || std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    ctrlc::set_handler(move || on_end(&end_process)).map_err(io::Error::other)
}
