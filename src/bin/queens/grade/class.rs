//! Runs each program at each size, side by side, and hands on their grades in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use encoding_rs::Encoding;
use queens::Progress;
use unicode_width::UnicodeWidthStr;

use super::program::{self, Limits};
use super::sheet::Marked;
use crate::check::examiner::Examiner;
use crate::check::findings::Verdict;
use crate::input::Input;
use crate::progress::Meter;
use crate::reader::found::Overrides;
use crate::reader::text::Text;
use crate::text::{harmless, name_of};

/// What a program may print beside the solutions: so much for each second that it may take, or the least.
const BYTES_A_SECOND: f64 = (4 << 20) as f64;
const LEAST_BYTES: u64 = 32 << 20;

pub struct Class<'a> {
    pub examiner: &'a Examiner<'a>,
    pub words: &'a [String],
    /// `None` stands for no file, and for no size.
    pub files: Vec<Option<&'a Input>>,
    pub sizes: Vec<Option<usize>>,
    pub given: &'a Overrides,
    pub encoding: Option<&'static Encoding>,
    pub timeout: Duration,
}

impl Class<'_> {
    fn limits(&self, n: Option<usize>) -> Result<Limits> {
        let mut bytes = LEAST_BYTES.max((self.timeout.as_secs_f64() * BYTES_A_SECOND) as u64);
        if let Some(n) = n.filter(|_| self.examiner.rules.all) {
            let solutions = self.examiner.count(&(self.examiner.problem)(n)?)?;
            bytes = bytes
                .saturating_add((solutions * (4 * n * n) as u128).try_into().unwrap_or(u64::MAX));
        }
        Ok(Limits { time: self.timeout, bytes })
    }

    fn mark(&self, file: Option<&Input>, n: Option<usize>, limits: Limits) -> Marked {
        let arguments = program::arguments(self.words, file.and_then(Input::path), n);
        let input = n.map(|n| format!("{n}\n")).unwrap_or_default();
        let given = Overrides { n, ..self.given.clone() };
        let ran = program::run(&arguments, &input, limits, |printout, was_stopped| {
            self.examiner.examine(Text::new(printout, self.encoding)?, &given, was_stopped)
        });
        let name = file.map_or_else(|| self.words.join(" "), Input::raw_name);
        Marked::of_run(name, n, self.sizes.len() > 1, ran)
    }

    /// Calls `each` with one program's runs at a time.
    pub fn run(
        &self,
        meter: &mut Meter,
        mut each: impl FnMut(Vec<Marked>) -> Result<()>,
    ) -> Result<()> {
        let limits = self.sizes.iter().map(|&n| self.limits(n)).collect::<Result<Vec<_>>>()?;
        let runs = self.files.len() * self.sizes.len();
        let next = AtomicUsize::new(0);
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..self.examiner.threads.get().min(runs) {
                let sender = sender.clone();
                let (next, limits) = (&next, &limits);
                thread::Builder::new().spawn_scoped(scope, move || {
                    while let run = next.fetch_add(1, Relaxed)
                        && run < runs
                    {
                        let size = run % self.sizes.len();
                        let marked = self.mark(
                            self.files[run / self.sizes.len()],
                            self.sizes[size],
                            limits[size],
                        );
                        if sender.send((run, marked)).is_err() {
                            break;
                        }
                    }
                })?;
            }
            drop(sender);
            let mut done = BTreeMap::new();
            for first in (0..runs).step_by(self.sizes.len()) {
                let own = first..first + self.sizes.len();
                while done.range(own.clone()).count() < own.len() {
                    match results.recv_timeout(Duration::from_millis(100)) {
                        Err(RecvTimeoutError::Timeout) => {}
                        result => done.extend([result?]),
                    }
                    meter.update(Progress::default(), || {
                        format!("{} of {runs} runs done", first + done.len())
                    });
                }
                let mut marks = Vec::from_iter(own.filter_map(|run| done.remove(&run)));
                Marked::note_fixed_size(&mut marks);
                each(marks)?;
            }
            Ok(())
        })
    }

    /// A row for each program, with its verdict at each size.
    pub fn table(&self, verdicts: &[Verdict]) -> String {
        let heading = |n: &Option<usize>| n.map_or("verdict".into(), |n| format!("n = {n}"));
        let mut rows = vec![Vec::from_iter(
            ["program".to_string()].into_iter().chain(self.sizes.iter().map(heading)),
        )];
        for (file, verdicts) in self.files.iter().zip(verdicts.chunks(self.sizes.len())) {
            let name = file.map_or_else(|| harmless(&self.words.join(" ")), Input::name);
            rows.push([name].into_iter().chain(verdicts.iter().map(name_of)).collect());
        }
        let widths = Vec::from_iter(
            (0..=self.sizes.len())
                .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)),
        );
        let line = |row: &Vec<String>| {
            let cells = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| cell.clone() + &" ".repeat(width + 2 - cell.width()));
            String::from_iter(cells).trim_end().to_string() + "\n"
        };
        format!("\n{}", String::from_iter(rows.iter().map(line)))
    }
}
