//! `queens trace -f html`: a page that steps through the search. Its script does no search of its
//! own: it replays the steps that are recorded here.

use std::io::Write;

use anyhow::Result;
use queens::{Square, Step};
use serde_json::json;

use super::view::{self, End, Event, Request, StepLimit, View};
use crate::format::Format;
use crate::printer::svg::QUEEN_PATH;

/// The longest search that a page holds. At five bytes a step, this keeps the page under 1 MB.
const MAX_STEPS: usize = 150_000;

/// A digit for each of the 64 rows or columns: 0 is `0`, 10 is `a`, and 63 is `_`.
const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";

/// The files of the page's script. They are joined in this order, and each uses only earlier ones.
const SCRIPT_FILES: &[&str] = &[
    include_str!("page/steps.js"),
    include_str!("page/board.js"),
    include_str!("page/message.js"),
    include_str!("page/variables.js"),
    include_str!("page/pseudocode.js"),
    include_str!("page/solutions.js"),
    include_str!("page/show.js"),
    include_str!("page/url.js"),
    include_str!("page/play.js"),
    include_str!("page/controls.js"),
    include_str!("page/start.js"),
];

struct Html<'a, W> {
    out: W,
    request: Request<'a>,
    limit: StepLimit,
    /// Five characters for each step: its kind, its square, and the attacker's square. `C1100` is
    /// a conflict of (1,1) with the queen on (0,0). `stepAt` in page/steps.js reads them.
    steps: String,
}

pub fn write(out: &mut dyn Write, request: Request) -> Result<()> {
    let limit = StepLimit::new(Format::Html, MAX_STEPS);
    view::run(request, &mut Html { out, request, limit, steps: String::new() })
}

impl<W: Write> View for Html<'_, W> {
    fn event(&mut self, event: Event) -> Result<()> {
        self.limit.count_step()?;
        // Every step has the same length, so a square that it does not need is written as (0,0).
        let unused = Square::new(0, 0);
        let (kind, square, attacker) = match event {
            Event::Step(Step::Place(square)) => ('P', square, unused),
            Event::Step(Step::Conflict { square, attacker, .. }) => ('C', square, attacker),
            Event::Step(Step::Blocked(square)) => ('X', square, unused),
            Event::Step(Step::Backtrack(square)) => ('B', square, unused),
            Event::Solution(_) => ('S', unused, unused),
        };
        self.steps.push(kind);
        for index in [square.row, square.column, attacker.row, attacker.column] {
            self.steps += &DIGITS[index..=index];
        }
        Ok(())
    }

    fn finish(&mut self, end: End) -> Result<()> {
        let Request { problem, recursive, base, .. } = self.request;
        // No text from the user reaches the page, so nothing here needs escaping.
        let trace = json!({
            "n": problem.n(),
            "base": base,
            "recursive": recursive,
            "complete": end == End::Complete,
            "given": pairs(problem.queens()),
            "blocked": pairs(problem.blocked()),
            "digits": DIGITS,
            "steps": self.steps,
        });
        let script = format!("const trace = {trace};\n{}", SCRIPT_FILES.join("\n"));
        let page = include_str!("page/page.html")
            .replace("/* STYLE */", include_str!("page/page.css"))
            .replace("QUEEN_PATH", QUEEN_PATH)
            .replace("/* SCRIPT */", &script);
        self.out.write_all(page.as_bytes())?;
        Ok(self.out.flush()?)
    }
}

/// Each square as `[row, column]`.
fn pairs(squares: &[Square]) -> Vec<[usize; 2]> {
    squares.iter().map(|square| [square.row, square.column]).collect()
}
