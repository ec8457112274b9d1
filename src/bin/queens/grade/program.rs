//! Runs a program, hands on what it prints, and ends it with all that it started.

use std::ffi::OsString;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::check::findings::Verdict;
use crate::interrupt::{self, Undo};
use crate::reader::found::quoted;
use crate::reader::text::Text;

const CHUNK: usize = 64 << 10;

/// How far a program may print ahead of its reader, in chunks.
const CHUNKS_AHEAD: usize = 512;

/// How much of the end of stderr is kept, and how many of its lines are quoted.
const STDERR_KEPT: usize = 4096;
const LINES_QUOTED: usize = 3;

/// How long a pipe may stay open after the program has ended, held by a process that got away.
const GRACE: Duration = Duration::from_millis(500);

/// `words` with `{}` and `{n}` filled in. A file for which they have no place comes last.
pub fn arguments(words: &[String], file: Option<&Path>, n: Option<usize>) -> Vec<OsString> {
    let last = (file.is_some() && !words.iter().any(|word| word.contains("{}"))).then_some("{}");
    let fill = |(at, word): (usize, &str)| {
        // So that it is taken neither for a flag, nor for a command on the PATH.
        let needs_dot = |file: &Path| {
            at == 0 && word == "{}" || file.to_string_lossy().starts_with(['-', '@', '+'])
        };
        let path = file
            .map(|file| if needs_dot(file) { Path::new(".").join(file) } else { file.into() })
            .unwrap_or_default();
        let size = n.map(|n| n.to_string()).unwrap_or_default();
        let pieces = Vec::from_iter(
            word.split("{}").map(|piece| OsString::from(piece.replace("{n}", &size))),
        );
        pieces.join(path.as_os_str())
    };
    words.iter().map(String::as_str).chain(last).enumerate().map(fill).collect()
}

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub bytes: u64,
}

#[derive(Clone, Copy)]
enum Stop {
    Exited(ExitStatus),
    OutOfTime(Duration),
    Flooded { bytes: u64 },
}

/// How a run went, apart from what it printed.
pub struct Conduct {
    stop: Stop,
    pub seconds: f64,
    stderr: Vec<u8>,
}

impl Conduct {
    /// As a shell reports it. A program that was stopped has none.
    pub fn exit(&self) -> Option<i32> {
        let Stop::Exited(status) = self.stop else { return None };
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Some(128 + signal);
        }
        status.code()
    }

    pub fn finding(&self) -> Option<(Verdict, String)> {
        let (verdict, words) = match self.stop {
            Stop::Exited(status) if status.success() => return None,
            Stop::Exited(status) => (Verdict::Crashed, format!("crash: it ended with {status}")),
            Stop::OutOfTime(limit) => (
                Verdict::Timeout,
                format!("timeout: it was stopped after {} s", limit.as_secs_f64()),
            ),
            Stop::Flooded { bytes } => (
                Verdict::Timeout,
                format!(
                    "timeout: it was stopped after printing {} MiB, the most for this --timeout",
                    bytes >> 20
                ),
            ),
        };
        let mut stderr = String::new();
        let _ = Text::new(&self.stderr[..], None)
            .and_then(|mut text| text.read_onto(&mut stderr, STDERR_KEPT * 4));
        let mut lines = Vec::from_iter(stderr.lines().filter(|line| !line.trim().is_empty()));
        // Java ends with the calls that led to an exception, indented. The exception and the first say most.
        if let Some(heading) = lines.iter().rposition(|line| !line.starts_with([' ', '\t'])) {
            lines.truncate(heading + 2);
        }
        let last = Vec::from_iter(
            lines[lines.len().saturating_sub(LINES_QUOTED)..]
                .iter()
                .map(|line| quoted(line.trim(), 200)),
        );
        Some((
            verdict,
            if last.is_empty() {
                words
            } else {
                format!("{words}; its stderr ends {}", last.join(", "))
            },
        ))
    }
}

/// What the program prints. It ends soon after the program does, whoever holds the pipe.
pub struct Printout<'a> {
    chunks: &'a Receiver<Vec<u8>>,
    chunk: Cursor<Vec<u8>>,
    stop: &'a OnceLock<(Stop, Duration)>,
    waited: Duration,
}

impl Read for Printout<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 && self.waited < GRACE {
            let asked = Instant::now();
            match self.chunks.recv_timeout(GRACE / 10) {
                Ok(chunk) => self.chunk = Cursor::new(chunk),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            self.waited += self.stop.get().map_or(Duration::ZERO, |_| asked.elapsed());
        }
        self.chunk.read(buffer)
    }
}

/// Calls `each` with what comes from `pipe`, on a thread that nobody waits for.
fn pump(
    mut pipe: impl Read + Send + 'static,
    mut each: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<thread::JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; CHUNK];
        while let Ok(len @ 1..) = pipe.read(&mut buffer)
            && each(&buffer[..len])
        {}
    })
}

/// A program's process group, or its job on Windows. To drop any copy is to end them all.
#[derive(Clone)]
struct Family(Arc<Mutex<Option<Box<dyn ChildWrapper>>>>);

impl Family {
    fn with<T>(&self, action: impl FnOnce(&mut dyn ChildWrapper) -> T) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).as_deref_mut().map(action)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Only once, for later the group's number may be another's.
        if let Some(mut child) = self.0.lock().unwrap_or_else(PoisonError::into_inner).take() {
            let _ = (child.start_kill(), child.inner_mut().kill());
        }
    }
}

/// Runs `arguments` with `input` on its stdin, while `read` takes its printout. The second argument
/// of `read` waits for the program's end, and says whether that may have cut the printout short.
pub fn run<T>(
    arguments: &[OsString],
    input: &str,
    limits: Limits,
    read: impl FnOnce(&mut Printout, &dyn Fn() -> bool) -> T,
) -> Result<(T, Conduct)> {
    let mut command = CommandWrap::with_new(&arguments[0], |command| {
        command
            .args(&arguments[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
    });
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    interrupt::insist();
    let spawned = Undo::of(|| {
        let family = Family(Arc::new(Mutex::new(Some(command.spawn()?))));
        io::Result::Ok((family.clone(), Box::new(move || drop(family)) as _))
    });
    let (family, _undo) =
        spawned.with_context(|| format!("cannot start {}", arguments[0].display()))?;
    let started = Instant::now();
    let (stdin, stdout, stderr) = family
        .with(|child| (child.stdin().take(), child.stdout().take(), child.stderr().take()))
        .unwrap_or_default();
    // A program need not read it.
    let _ = stdin.context("stdin is piped")?.write_all(input.as_bytes());

    let (sender, chunks) = sync_channel(CHUNKS_AHEAD);
    let is_flooded = Arc::new(AtomicBool::new(false));
    let mut printed = 0;
    let flood = is_flooded.clone();
    pump(stdout.context("stdout is piped")?, move |chunk| {
        printed += chunk.len() as u64;
        flood.store(printed > limits.bytes, Relaxed);
        printed <= limits.bytes && sender.send(chunk.to_vec()).is_ok()
    })?;
    let complaints = Arc::new(Mutex::new(Vec::new()));
    let kept = complaints.clone();
    let listener = pump(stderr.context("stderr is piped")?, move |chunk| {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend_from_slice(chunk);
        let excess = kept.len().saturating_sub(STDERR_KEPT);
        let line_end = kept[excess..].iter().position(|&byte| byte == b'\n').filter(|_| excess > 0);
        kept.drain(..excess + line_end.filter(|&end| end + 1 < STDERR_KEPT).unwrap_or(0));
        true
    })?;

    let stop = OnceLock::new();
    let value = thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, || {
            let why = loop {
                // The leader alone, for on Windows the wrapper would wait for the whole job.
                let status = family.with(|child| child.inner_mut().try_wait().ok()?).flatten();
                match status {
                    _ if is_flooded.load(Relaxed) => break Stop::Flooded { bytes: limits.bytes },
                    Some(status) => break Stop::Exited(status),
                    None if started.elapsed() > limits.time => break Stop::OutOfTime(limits.time),
                    None => thread::sleep(
                        (started.elapsed() / 20)
                            .clamp(Duration::from_micros(200), Duration::from_millis(10)),
                    ),
                }
            };
            let took = started.elapsed();
            drop(family);
            stop.get_or_init(|| (why, took));
        })?;
        let mut printout = Printout {
            chunks: &chunks,
            chunk: Cursor::default(),
            stop: &stop,
            waited: Duration::ZERO,
        };
        let value = read(
            &mut printout,
            &|| !matches!(stop.wait().0, Stop::Exited(status) if status.success()),
        );
        // Whatever the reader gave up on must not hold the program up.
        io::copy(&mut printout, &mut io::sink()).map(|_| value)
    })?;
    let (stop, took) = *stop.wait();
    let ended = Instant::now();
    while !listener.is_finished() && ended.elapsed() < GRACE {
        thread::sleep(Duration::from_micros(200));
    }
    let stderr = std::mem::take(&mut *complaints.lock().unwrap_or_else(PoisonError::into_inner));
    let stop = if is_flooded.load(Relaxed) { Stop::Flooded { bytes: limits.bytes } } else { stop };
    Ok((value, Conduct { stop, seconds: took.as_millis() as f64 / 1000.0, stderr }))
}

#[test]
fn a_path_is_filled_in_once_and_is_never_a_flag() {
    let filled = |words: &str, file: &str| {
        let words = Vec::from_iter(words.split(' ').map(String::from));
        arguments(&words, Some(Path::new(file)), Some(6))
            .join("|".as_ref())
            .to_string_lossy()
            .replace('\\', "/")
    };
    assert_eq!(filled("run {} --of={},{n}", "-a {n}"), "run|./-a {n}|--of=./-a {n},6");
    assert_eq!(filled("{} {n}", "a.out"), "./a.out|6");
    assert_eq!(filled("java", "A.java"), "java|A.java");
}
