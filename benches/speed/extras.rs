//! The sections about `--skip`, `--estimate`, and tight puzzles inside a large board.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use queens::{Column, Flow, Problem, Search, Square};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::known;
use crate::listing::{HEADINGS, row};
use crate::timing::{command, cpu, largest, medians, table, timed};

pub fn skip() -> Result<()> {
    table("Skipping: CPU seconds on one thread", &HEADINGS);
    let total: u64 = known(18)[0].parse()?;
    let skipping =
        |tenths| cpu(&format!("queens -n 18 -j 1 -l 1 --skip {}", total * tenths / 10 - 1));
    let times = [1, 3, 5, 8, 10].map(skipping).into_iter().collect::<Result<Vec<_>>>()?;
    let [count] = medians(3, || Ok([cpu("queens -n 18 -j 1 --count")?]))?;
    row("`-n 18 --skip K`, the slowest of five K", largest(&times), "`--count`", count);
    let [skipping, listing] = medians(5, || {
        Ok([
            cpu("queens -n 26 -j 1 -f columns --skip 100000 -l 1")?,
            cpu("queens -n 26 -j 1 -f columns -l 100001")?,
        ])
    })?;
    row("`-n 26 --skip 100000`", skipping, "listing as many", listing);
    Ok(())
}

pub fn estimate() -> Result<()> {
    const SEEDS: u64 = 20;
    table(
        "Estimates: short runs against the published counts",
        &["n", "Intervals", "That cover the count"],
    );
    for sizes in [8..=12, 13..=17, 18..=22, 23..=27] {
        let mut covering = 0;
        for n in sizes.clone() {
            let problem = Problem::new(n)?;
            let truth = known(n)[0].parse::<f64>()?.log10();
            for seed in 0..SEEDS {
                let estimate = Search::new(&problem).estimate(
                    100 * n as u64 + seed,
                    200_000 * n as u64,
                    &mut (),
                )?;
                covering += u64::from((estimate.log10_low..=estimate.log10_high).contains(&truth));
            }
        }
        println!("| {} to {} | {} | {covering} |", sizes.start(), sizes.end(), 5 * SEEDS);
    }
    table(
        "Estimates: the command, on one thread",
        &["n", "log10", "The interval, as a factor", "CPU seconds"],
    );
    for n in [27, 30, 100, 1000] {
        let (time, output) =
            timed(&mut command(&format!("queens -n {n} --estimate --seed 1 -j 1 -f json")))?;
        let fields: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        let [middle, high] =
            ["log10", "log10_high"].map(|name| fields[name].as_f64().unwrap_or(f64::NAN));
        println!("| {n} | {middle:.3} | {:.3} | {:.1} |", 10_f64.powf(high - middle), time.cpu);
    }
    Ok(())
}

const SMALL: usize = 19;
const LARGE: usize = 1500;

fn squares(n: usize) -> impl Iterator<Item = Square> {
    (0..n * n).map(move |at| Square::new(at / n, at % n))
}

/// A queen for each row below the corner, none of which attacks it.
fn surroundings() -> Result<Vec<Square>> {
    let n = LARGE - SMALL;
    let band = squares(n).filter(|square| square.row.abs_diff(square.column) < SMALL);
    let rest = Problem::with_constraints(n, Vec::new(), band.collect())?;
    let columns =
        Search::new(&rest).any(&mut ())?.context("the rest of the board has no solution")?;
    Ok(columns.enumerate().map(|(row, column)| Square::new(row + SMALL, column + SMALL)).collect())
}

/// The seconds to decide each of `problems`, and which can be solved.
fn decide(problems: &[Problem], at_random: bool) -> Result<(f64, Vec<bool>)> {
    let started = Instant::now();
    let mut verdicts = Vec::new();
    for search in problems.iter().map(Search::new) {
        let mut is_solved = !at_random && search.any(&mut ())?.is_some();
        if at_random {
            search.random(1, &mut |_: &[Column]| {
                is_solved = true;
                Flow::Break(())
            })?;
        }
        verdicts.push(is_solved);
    }
    Ok((started.elapsed().as_secs_f64(), verdicts))
}

pub fn tight() -> Result<()> {
    let given = surroundings()?;
    let mut rng = SplitMix64::seed_from_u64(79);
    let (mut small, mut large) = (Vec::new(), Vec::new());
    for _ in 0..12 {
        // Diagonals near the middle, which are long. The falling ones are numbered from 2n.
        let mut diagonals = Vec::new();
        while diagonals.len() < 15 {
            let diagonal = rng.next_u32() as usize % (SMALL + 2) + SMALL / 2 - 1
                + 2 * SMALL * (diagonals.len() % 2);
            diagonals.extend((!diagonals.contains(&diagonal)).then_some(diagonal));
        }
        let is_blocked = |&Square { row, column }: &Square| {
            diagonals.contains(&(row + column))
                || diagonals.contains(&(3 * SMALL - 1 + row - column))
        };
        let blocked: Vec<_> = squares(SMALL).filter(is_blocked).collect();
        small.push(Problem::with_constraints(SMALL, Vec::new(), blocked.clone())?);
        large.push(Problem::with_constraints(LARGE, given.clone(), blocked)?);
    }
    table("Twelve tight puzzles of n = 19: seconds, without reading", &HEADINGS);
    for (flag, at_random) in [("--any", false), ("--random", true)] {
        let [inside, alone] = medians(5, || {
            let (inside, alone) = (decide(&large, at_random)?, decide(&small, at_random)?);
            ensure!(inside.1 == alone.1, "the verdicts differ");
            Ok([inside.0, alone.0])
        })?;
        row(&format!("`{flag}`, in a corner of n = {LARGE}"), inside, "the puzzles alone", alone);
    }
    // Three rows are left with the same three columns, as if n were 3.
    let contradiction = |n: usize| {
        let blocked = (0..3).flat_map(|row| (3..n).map(move |column| Square::new(row, column)));
        let (time, verdicts) =
            decide(&[Problem::with_constraints(n, Vec::new(), blocked.collect())?], false)?;
        ensure!(verdicts == [false], "the contradiction was solved");
        Ok(time)
    };
    let [over, under] = medians(5, || Ok([contradiction(2001)?, contradiction(2000)?]))?;
    row("A small contradiction among 2,001 free rows", over, "among 2,000", under);
    Ok(())
}
