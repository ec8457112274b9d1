//! Effort and time against n, side by side on log scales. Each algorithm has its own dashes and
//! marker, so that the plot reads in grey, and two lines that coincide both show.

use super::table::Measurement;
use crate::printer::svg::INK;

/// A panel's plotting area, and the room to the left of it and above it.
const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 290.0;
const LEFT: f64 = 68.0;
const TOP: f64 = 76.0;
const PANEL: f64 = LEFT + WIDTH + 22.0;
/// The most labels on an axis.
const TICKS: usize = 10;

struct Pen {
    algorithm: &'static str,
    colour: &'static str,
    dashes: &'static str,
    /// A path around the origin, and its fill.
    marker: (&'static str, &'static str),
}

#[rustfmt::skip]
const PENS: [Pen; 6] = [
    Pen { algorithm: "permutations", colour: "#a3271f", dashes: "9 4", marker: ("M0-5.5 5.5 4H-5.5Z", "currentColor") },
    Pen { algorithm: "iterative", colour: "#1f4e79", dashes: "none", marker: ("M-5-5h10v10h-10Z", "white") },
    Pen { algorithm: "recursive", colour: "#b86e00", dashes: "2 4", marker: ("M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "currentColor") },
    Pen { algorithm: "forward-checking", colour: "#196b3b", dashes: "9 3 2 3", marker: ("M0-6 5 0 0 6-5 0Z", "white") },
    Pen { algorithm: "min-conflicts", colour: "#6b3a8c", dashes: "4 3", marker: ("M-4-4 4 4M4-4-4 4", "none") },
    Pen { algorithm: "auto", colour: INK, dashes: "none", marker: ("M0 5.5 5.5-4H-5.5Z", "currentColor") },
];

/// An arrow that points up, for a run that would have taken longer.
const STOPPED: (&str, &str) = ("M0 0V-13M-4-8 0-13 4-8", "none");

impl Pen {
    fn line(&self, points: &[(f64, f64)]) -> String {
        let points: String = points.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        let Self { colour, dashes, .. } = self;
        format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.7" stroke-dasharray="{dashes}"/>"#
        ) + "\n"
    }
}

fn mark((path, fill): (&str, &str), colour: &str, (x, y): (f64, f64)) -> String {
    format!(
        r#"<path transform="translate({x:.1} {y:.1})" d="{path}" color="{colour}" fill="{fill}" stroke="{colour}" stroke-width="1.5"/>"#
    ) + "\n"
}

fn text(x: f64, y: f64, look: &str, text: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {look}>{text}</text>\n")
}

fn power_of_ten(exponent: i32) -> String {
    let exponent = exponent.to_string().replace('-', "&#8722;");
    format!(r#"10<tspan dy="-6" font-size="10">{exponent}</tspan>"#)
}

/// `value` gives a row's figure if it has one, and whether that is only a lower bound.
fn panel(
    rows: &[Measurement],
    title: &str,
    value: impl Fn(&Measurement) -> Option<(f64, bool)>,
) -> String {
    let logs = || rows.iter().filter_map(&value).map(|(value, _)| value.log10());
    let low = logs().reduce(f64::min).unwrap_or(0.0).floor();
    let high = (logs().fold(low, f64::max) + 0.3).ceil();
    let (first, last) = (rows[0].n, rows[rows.len() - 1].n);
    let x = |n: usize| WIDTH * ((n - first) as f64 + 0.5) / (last - first + 1) as f64;
    let y = |log: f64| HEIGHT * (high - log) / (high - low);

    let mut svg = text(WIDTH / 2.0, -14.0, r#"font-weight="bold" font-size="15""#, title);
    svg += &text(WIDTH / 2.0, HEIGHT + 40.0, r#"font-style="italic" font-size="15""#, "n");
    for exponent in (low as i32..=high as i32).step_by(((high - low) as usize).div_ceil(TICKS)) {
        let y = y(exponent.into());
        svg += &format!(r##"<path d="M0 {y:.1}H{WIDTH}" stroke="#dcd8d2"/>"##);
        svg += &text(-9.0, y + 5.0, r#"text-anchor="end""#, &power_of_ten(exponent));
    }
    let round_steps = (0..).flat_map(|zeros| [1, 2, 5].map(|step| step * 10_usize.pow(zeros)));
    let step = round_steps.take(30).find(|step| last - first < step * TICKS).unwrap_or(1);
    for n in (first.next_multiple_of(step)..=last).step_by(step) {
        svg += &format!(r#"<path d="M{:.1} {HEIGHT}v5" stroke="{INK}"/>"#, x(n));
        svg += &text(x(n), HEIGHT + 20.0, "", &n.to_string());
    }
    svg += &format!(r#"<path d="M0 0V{HEIGHT}H{WIDTH}" fill="none" stroke="{INK}"/>"#);
    if logs().next().is_none() {
        svg += &text(WIDTH / 2.0, HEIGHT / 2.0, "", "No algorithm here has this figure");
    }
    for pen in &PENS {
        let own = rows.iter().filter(|row| row.algorithm == pen.algorithm);
        let placed = own.filter_map(|row| {
            value(row).map(|(value, is_bound)| ((x(row.n), y(value.log10())), is_bound))
        });
        let (points, are_bounds): (Vec<_>, Vec<_>) = placed.unzip();
        svg += &pen.line(&points);
        // Markers that would touch are thinned out.
        let every = (last - first) / 30 + 1;
        for (i, (point, is_bound)) in points.into_iter().zip(are_bounds).enumerate() {
            if is_bound || i % every == 0 {
                svg += &mark(if is_bound { STOPPED } else { pen.marker }, pen.colour, point);
            }
        }
    }
    svg
}

/// `rows` are in order of n, and there is at least one.
pub fn svg(rows: &[Measurement], first_only: bool) -> String {
    let (width, height) = (2.0 * PANEL, TOP + HEIGHT + 112.0);
    let title = if first_only {
        "Finding the first solution of n queens"
    } else {
        "Finding every solution of n queens"
    };
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle" fill="{INK}">
<title>{title}</title><rect width="{width}" height="{height}" fill="white"/>
"#
    );
    svg += &text(PANEL, 30.0, r#"font-size="19" font-weight="bold""#, title);
    // Min-conflicts tries no squares.
    let effort =
        match rows.iter().all(|row| row.squares_tried.is_some() == row.queens_placed.is_some()) {
            true => panel(rows, "Squares tried", |row| Some((row.squares_tried? as f64, false))),
            false => {
                panel(rows, "Queens placed", |row| Some((row.queens_placed?.max(1) as f64, false)))
            }
        };
    let time = panel(rows, "Seconds", |row| {
        Some((row.seconds.or(row.time_limit)?, row.seconds.is_none()))
    });
    for (left, panel) in [(LEFT, effort), (PANEL + LEFT, time)] {
        svg += &format!("<g transform=\"translate({left} {TOP})\">\n{panel}</g>\n");
    }

    let used: Vec<_> =
        PENS.iter().filter(|pen| rows.iter().any(|row| row.algorithm == pen.algorithm)).collect();
    let room = |pen: &Pen| 66.0 + 6.3 * pen.algorithm.len() as f64;
    let mut x = PANEL + 10.0 - used.iter().map(|pen| room(pen)).sum::<f64>() / 2.0;
    let y = TOP + HEIGHT + 68.0;
    for pen in used {
        svg += &pen.line(&[(x, y), (x + 42.0, y)]);
        svg += &mark(pen.marker, pen.colour, (x + 21.0, y));
        svg += &text(x + 48.0, y + 4.5, r#"text-anchor="start""#, pen.algorithm);
        x += room(pen);
    }
    if rows.iter().any(|row| row.seconds.is_none()) {
        svg += &text(
            PANEL,
            y + 28.0,
            r#"font-size="12""#,
            "An arrow marks a run that was stopped at the time limit.",
        );
    }
    svg + "</svg>\n"
}
