//! A page that steps through the search. It only replays what is recorded here.

use std::io::Write;

use anyhow::Result;
use queens::{Square, Step};
use serde_json::json;

use super::view::{Budget, Moment, Subject, View};
use crate::printer::svg::QUEEN_PATH;

/// At five bytes a step, this keeps the page under 1 MB.
const MAX_STEPS: usize = 150_000;

/// A row or column is written as its place in this alphabet.
const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";

pub struct Html<'a, W> {
    out: W,
    subject: Subject<'a>,
    budget: Budget,
    /// For each step: a letter for its kind, its square, and the attacker's square.
    steps: String,
}

impl<'a, W> Html<'a, W> {
    pub fn new(out: W, subject: Subject<'a>) -> Self {
        Self { out, subject, budget: Budget::new("html", MAX_STEPS), steps: String::new() }
    }
}

impl<W: Write> View for Html<'_, W> {
    fn event(&mut self, event: Moment) -> Result<()> {
        self.budget.spend()?;
        let (kind, square, attacker) = match event {
            Moment::Step(Step::Place(square)) => ('P', square, square),
            Moment::Step(Step::Conflict { square, attacker, .. }) => ('C', square, attacker),
            Moment::Step(Step::Blocked(square)) => ('X', square, square),
            Moment::Step(Step::Backtrack(square)) => ('B', square, square),
            Moment::Solution(_) => ('S', Square::new(0, 0), Square::new(0, 0)),
        };
        self.steps.push(kind);
        self.steps.extend(
            [square.row, square.column, attacker.row, attacker.column]
                .map(|line| char::from(DIGITS[line])),
        );
        Ok(())
    }

    fn finish(&mut self, complete: bool) -> Result<()> {
        let Subject { problem, recursive, base, .. } = self.subject;
        let pairs =
            |squares: &[Square]| squares.iter().map(|s| [s.row, s.column]).collect::<Vec<_>>();
        // Only numbers and the alphabet above: no text from the user reaches the page.
        let trace = json!({
            "n": problem.n(), "base": base, "recursive": recursive, "complete": complete,
            "given": pairs(problem.queens()), "blocked": pairs(problem.blocked()),
            "digits": String::from_utf8_lossy(DIGITS), "steps": self.steps,
        });
        let page = include_str!("page.html")
            .replace("/* STYLE */", include_str!("page.css"))
            .replace("QUEEN_PATH", QUEEN_PATH)
            .replace(
                "/* SCRIPT */",
                &format!("const trace = {trace};\n{}", include_str!("page.js")),
            );
        self.out.write_all(page.as_bytes())?;
        Ok(self.out.flush()?)
    }
}
