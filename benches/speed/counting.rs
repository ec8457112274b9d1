//! The sections about `--count`.

use std::process::Command;

use anyhow::{Result, ensure};
use queens::{Backend, Flow, Observer, Problem, Progress, Search};

use crate::timing::{answering, command, cpu, digest, discarding, medians, table};
use crate::{Options, known};

/// So large that a peer does nothing but set itself up.
const NO_WORK: usize = 100_000_007;

fn count(n: usize, flags: &str) -> Result<f64> {
    let answer = known(n)[usize::from(flags.contains("--unique"))];
    Ok(answering(&mut command(&format!("queens -n {n} --count -j 1 {flags}")), answer)?.cpu)
}

/// Checks that a command lists n as the plain search does.
fn check_listing(lister: &mut Command, n: usize) -> Result<()> {
    let listing = digest(lister)?;
    ensure!(
        listing.0.to_string() == known(n)[0]
            && listing == digest(&mut command(&format!("plain list {n}")))?,
        "the listing of {lister:?} is wrong"
    );
    Ok(())
}

/// The seconds that a sampled count's shards should take, at the least.
const SHARD_SECONDS: f64 = 20.0;

/// Stops a count as soon as it has a forecast.
struct Forecast(f64);

impl Observer for Forecast {
    fn progress(&mut self, progress: Progress) -> Flow {
        let Some(time) = progress.forecast else {
            return Flow::Continue(());
        };
        self.0 = time.as_secs_f64();
        Flow::Break(())
    }
}

fn forecast(n: usize) -> Result<f64> {
    let mut forecast = Forecast(0.0);
    let _stopped = Search::new(&Problem::new(n)?).count(&mut forecast);
    Ok(forecast.0)
}

/// One shard's time, scaled up. A shard takes a stretch of every layer, so it is an even sample.
fn sampled_count(n: usize, forecast: f64, third: usize) -> Result<f64> {
    let total = ((forecast / SHARD_SECONDS / 1.2) as usize).clamp(3, 1_000_000);
    let index = total * third / 3;
    Ok(cpu(&format!("queens -n {n} --count -j 1 --shard {index}/{total}"))? * total as f64)
}

/// A peer's time and a mark for a sample, unless it would take too long.
fn peer(line: &str, n: usize) -> Result<Option<(f64, &'static str)>> {
    let with_step = |step: usize| {
        command(&line.replace("{n}", &n.to_string()).replace("{step}", &step.to_string()))
    };
    if n <= 18 {
        return Ok(Some((answering(&mut with_step(1), known(n)[0])?.cpu, "")));
    }
    if !line.contains("{step}") {
        return Ok(None);
    }
    let Some(&step) = [11, 41, 307, 907, 10_007, 13_001, 75_011, 100_003].get(n - 19) else {
        return Ok(None);
    };
    let (setup, sample) =
        (discarding(&mut with_step(NO_WORK))?.cpu, discarding(&mut with_step(step))?.cpu);
    Ok(Some((setup + (sample - setup) * step as f64, "~")))
}

pub fn against_peers(options: &Options) -> Result<()> {
    let is_default = options.count_peer.is_empty();
    let peers =
        if is_default { &["plain count {n} {step}".to_string()][..] } else { &options.count_peer };
    let names = peers.iter().map(|peer| peer.rsplit('/').next().unwrap_or(peer));
    let headings: Vec<_> = ["n", "queens", "Its forecast"]
        .into_iter()
        .chain(names)
        .chain(["Ratio to the best peer"])
        .collect();
    table("Counting: CPU seconds on one thread (~ is scaled up from a sample)", &headings);
    for n in options.from..=options.to {
        let forecast = forecast(n)?;
        let ours = |third| {
            if n <= 20 || options.full { count(n, "") } else { sampled_count(n, forecast, third) }
        };
        // Once before the peers and once after, in case the machine's pace drifts.
        let before = ours(1)?;
        let times = peers.iter().map(|line| peer(line, n)).collect::<Result<Vec<_>>>()?;
        let time = (before + ours(2)?) / 2.0;
        let cells: Vec<_> = times
            .iter()
            .map(|t| t.map_or(String::new(), |(time, mark)| format!("{mark}{time:.1}")))
            .collect();
        let ratio = times.iter().flatten().map(|(peer, _)| peer / time).reduce(f64::min);
        let (mark, ratio) = (
            if n > 20 && !options.full { "~" } else { "" },
            ratio.map_or(String::new(), |r| format!("{r:.0}")),
        );
        println!("| {n} | {mark}{time:.3} | {forecast:.1} | {} | {ratio} |", cells.join(" | "));
    }
    Ok(())
}

pub fn classes() -> Result<()> {
    table("Classes", &["n", "--count --unique over --count"]);
    for (n, rounds) in [(18, 9), (19, 5)] {
        let [ratio] = medians(rounds, || Ok([count(n, "--unique")? / count(n, "")?]))?;
        println!("| {n} | {ratio:.2} |");
    }
    Ok(())
}

pub fn backends() -> Result<()> {
    table("Back ends: CPU seconds on one thread", &["Back end", "Count n = 18", "List n = 15"]);
    for name in Backend::available().into_iter().map(Backend::name) {
        let [mut counter, mut lister] = ["-n 18 --count", "-n 15 -f columns"].map(|work| {
            let mut command = command(&format!("queens {work} -j 1"));
            command.env("QUEENS_BACKEND", name);
            command
        });
        check_listing(&mut lister, 15)?;
        let [count, list] = medians(3, || {
            Ok([answering(&mut counter, known(18)[0])?.cpu, discarding(&mut lister)?.cpu])
        })?;
        println!("| {name} | {count:.2} | {list:.2} |");
    }
    Ok(())
}

pub fn threads() -> Result<()> {
    table("Threads: wall seconds", &["Work", "One", "Two", "Ratio", "Two processes"]);
    for (n, mode, rounds) in
        [(18, "--count", 41), (19, "--count", 15), (15, "-f columns", 41), (16, "-f columns", 15)]
    {
        let (work, counts) = (format!("-n {n} {mode}"), mode == "--count");
        let on = |threads| command(&format!("queens {work} -j {threads}"));
        if !counts {
            check_listing(&mut on(2), n)?;
        }
        let wall = |threads| {
            let time = if counts {
                answering(&mut on(threads), known(n)[0])
            } else {
                discarding(&mut on(threads))
            };
            time.map(|time| time.wall)
        };
        // What the machine gains from its second core when nothing is shared.
        let side_by_side = || {
            std::thread::scope(|scope| {
                let (other, own) = (scope.spawn(|| wall(1)), wall(1)?);
                anyhow::Ok(own.max(other.join().expect("timing does not panic")?))
            })
        };
        let [one, two, pair] = medians(rounds, || Ok([wall(1)?, wall(2)?, side_by_side()?]))?;
        println!("| `{work}` | {one:.3} | {two:.3} | {:.2} | {:.2} |", one / two, 2.0 * one / pair);
    }
    table("Small boards: wall milliseconds, whole process", &["Work", "Time"]);
    for (n, work, unit) in [(8, "-n 8", " solutions"), (12, "-n 12 --count", "")] {
        let (mut small, answer) =
            (command(&format!("queens {work}")), format!("{}{unit}", known(n)[0]));
        let [time] = medians(51, || Ok([answering(&mut small, &answer)?.wall]))?;
        println!("| `{work}` | {:.1} |", time * 1000.0);
    }
    Ok(())
}
