//! A plot of effort and time against n, in two panels with log scales. Each algorithm has its own
//! dashes and marker. So the plot can be read in black and white, and if one line lies on another,
//! both can be seen.

use clap::ValueEnum;

use super::measure::Measurement;
use crate::algorithm::AlgorithmName;
use crate::printer::svg::{BASELINE_OFFSET, BLACK};

/// A panel's plotting area, and the room to the left of it and above it, in pixels.
const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 290.0;
const LEFT: f64 = 68.0;
const TOP: f64 = 76.0;
/// A panel with the room on both its sides.
const PANEL_WIDTH: f64 = LEFT + WIDTH + 22.0;
/// The room under the panels, for the labels of n and the legend.
const BOTTOM: f64 = 112.0;

/// The y of some texts, from the top of the plotting area.
const PANEL_TITLE_Y: f64 = -14.0;
const X_LABELS_Y: f64 = HEIGHT + 20.0;
const X_AXIS_NAME_Y: f64 = HEIGHT + 40.0;
/// The y of some texts, from the top of the figure.
const TITLE_Y: f64 = 30.0;
const LEGEND_Y: f64 = TOP + HEIGHT + 68.0;
const NOTE_Y: f64 = LEGEND_Y + 28.0;
/// The x at which the labels of the y axis end.
const Y_LABELS_RIGHT: f64 = -8.0;

/// The most labels on an axis.
const MAX_LABELS: usize = 10;
/// The most markers on a line. More would touch each other.
const MAX_MARKERS: usize = 30;
/// The least room above the highest point, in powers of ten. An arrow may stand there.
const HEADROOM: f64 = 0.3;

/// The widths of a digit of an exponent, and of a letter of the legend. SVG cannot measure text.
const EXPONENT_DIGIT_WIDTH: f64 = 5.8;
const LETTER_WIDTH: f64 = 6.3;

/// A shape at a point of the plot. Each holds an SVG path whose centre is the origin.
#[derive(Clone, Copy)]
enum Marker {
    Solid(&'static str),
    Hollow(&'static str),
    Lines(&'static str),
}

/// An arrow that points up, for a run that was stopped at the time limit.
const ARROW: Marker = Marker::Lines("M0 0V-13M-4-8 0-13 4-8");

/// How one algorithm's line is drawn.
struct Series {
    algorithm: AlgorithmName,
    /// The slowest algorithm comes first, because its line is at the top.
    place_in_legend: u8,
    colour: &'static str,
    dashes: &'static str,
    marker: Marker,
}

const TRIANGLE_UP: Marker = Marker::Solid("M0-5.5 5.5 4H-5.5Z");
const TRIANGLE_DOWN: Marker = Marker::Solid("M0 5.5 5.5-4H-5.5Z");
const DOT: Marker = Marker::Solid("M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0");
const SQUARE: Marker = Marker::Hollow("M-5-5h10v10h-10Z");
const DIAMOND: Marker = Marker::Hollow("M0-6 5 0 0 6-5 0Z");
const CROSS: Marker = Marker::Lines("M-4-4 4 4M4-4-4 4");

/// The series of each algorithm that has a row, in the order of the legend.
fn series_in(rows: &[Measurement]) -> Vec<Series> {
    let mut all_series = Vec::new();
    for &algorithm in AlgorithmName::value_variants() {
        if rows.iter().any(|row| row.algorithm == algorithm) {
            all_series.push(Series::of(algorithm));
        }
    }
    all_series.sort_by_key(|series| series.place_in_legend);
    all_series
}

impl Series {
    fn of(algorithm: AlgorithmName) -> Self {
        let (place_in_legend, colour, dashes, marker) = match algorithm {
            AlgorithmName::Permutations => (1, "#a3271f", "9 4", TRIANGLE_UP),
            AlgorithmName::Iterative => (2, "#1f4e79", "none", SQUARE),
            AlgorithmName::Recursive => (3, "#b86e00", "2 4", DOT),
            AlgorithmName::ForwardChecking => (4, "#196b3b", "9 3 2 3", DIAMOND),
            AlgorithmName::MinConflicts => (5, "#6b3a8c", "4 3", CROSS),
            AlgorithmName::Auto => (6, BLACK, "none", TRIANGLE_DOWN),
        };
        Self { algorithm, place_in_legend, colour, dashes, marker }
    }

    /// A line through these points.
    fn line(&self, corners: &[(f64, f64)]) -> String {
        let points: String = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        let Self { colour, dashes, .. } = self;
        format!(
            r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.7" stroke-dasharray="{dashes}"/>"#
        ) + "\n"
    }

    /// `marker` at one point, in this series' colour.
    fn mark(&self, marker: Marker, (x, y): (f64, f64)) -> String {
        let colour = self.colour;
        let (path, fill) = match marker {
            Marker::Solid(path) => (path, colour),
            Marker::Hollow(path) => (path, "white"),
            Marker::Lines(path) => (path, "none"),
        };
        format!(
            r#"<path transform="translate({x:.1} {y:.1})" d="{path}" fill="{fill}" stroke="{colour}" stroke-width="1.5"/>"#
        ) + "\n"
    }
}

/// One measurement in one panel.
struct Point<'a> {
    row: &'a Measurement,
    value: f64,
}

/// The ranges of a panel's two axes.
struct Axes {
    first_n: usize,
    last_n: usize,
    /// The powers of ten at the bottom and at the top.
    min_exponent: i32,
    max_exponent: i32,
}

impl Axes {
    /// Axes that hold every size of `rows`, and the value of every point.
    fn fitting(rows: &[Measurement], points: &[Point]) -> Self {
        let logs = points.iter().map(|point| point.value.log10());
        let lowest = logs.clone().reduce(f64::min).unwrap_or(0.0);
        let highest = logs.reduce(f64::max).unwrap_or(0.0);
        Self {
            first_n: rows[0].n,
            last_n: rows[rows.len() - 1].n,
            min_exponent: lowest.floor() as i32,
            max_exponent: (highest + HEADROOM).ceil() as i32,
        }
    }

    /// How many sizes the axis of n has.
    fn size_count(&self) -> usize {
        self.last_n - self.first_n + 1
    }

    /// The x of size `n`. Each size has an equal share of the width, and is in the middle of it.
    fn x(&self, n: usize) -> f64 {
        WIDTH * ((n - self.first_n) as f64 + 0.5) / self.size_count() as f64
    }

    /// The y of the value 10^`exponent`.
    fn y(&self, exponent: f64) -> f64 {
        HEIGHT * (f64::from(self.max_exponent) - exponent)
            / f64::from(self.max_exponent - self.min_exponent)
    }

    /// The x and the y of a point.
    fn position(&self, point: &Point) -> (f64, f64) {
        (self.x(point.row.n), self.y(point.value.log10()))
    }

    /// The grid line and the label of each power of ten.
    fn y_axis(&self) -> String {
        let mut svg = String::new();
        let step = ((self.max_exponent - self.min_exponent) as usize).div_ceil(MAX_LABELS);
        for exponent in (self.min_exponent..=self.max_exponent).step_by(step) {
            let y = self.y(exponent.into());
            svg += &format!(r##"<path d="M0 {y:.1}H{WIDTH}" stroke="#dcd8d2"/>"##);
            svg += &power_of_ten(Y_LABELS_RIGHT, y + BASELINE_OFFSET as f64, exponent);
        }
        svg
    }

    /// The ticks and the labels of n.
    fn x_axis(&self) -> String {
        let mut svg = String::new();
        let step = round_step(self.size_count().div_ceil(MAX_LABELS));
        for n in (self.first_n.next_multiple_of(step)..=self.last_n).step_by(step) {
            let x = self.x(n);
            svg += &format!(r#"<path d="M{x:.1} {HEIGHT}v5" stroke="{BLACK}"/>"#);
            svg += &text(x, X_LABELS_Y, "", &n.to_string());
        }
        svg
    }
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least `least`.
fn round_step(least: usize) -> usize {
    let mut power = 1;
    loop {
        for step in [power, 2 * power, 5 * power] {
            if step >= least {
                return step;
            }
        }
        power *= 10;
    }
}

fn text(x: f64, y: f64, attributes: &str, text: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {attributes}>{text}</text>\n")
}

/// A label such as 10³ that ends at `right`. The exponent is a text of its own, because LibreOffice
/// misplaces a `<tspan>` in right-aligned text.
fn power_of_ten(right: f64, y: f64, exponent: i32) -> String {
    const MINUS_SIGN: &str = "&#8722;";
    const EXPONENT_RISE: f64 = 6.0;
    let exponent = exponent.to_string();
    let x = right - EXPONENT_DIGIT_WIDTH * exponent.len() as f64;
    let ten = text(x, y, r#"text-anchor="end""#, "10");
    let raised = exponent.replace('-', MINUS_SIGN);
    ten + &text(x, y - EXPONENT_RISE, r#"text-anchor="start" font-size="10""#, &raised)
}

/// One algorithm's line, with a marker at one point in every `marker_step`.
fn curve(series: &Series, axes: &Axes, all_points: &[Point], marker_step: usize) -> String {
    let points: Vec<_> =
        all_points.iter().filter(|point| point.row.algorithm == series.algorithm).collect();
    let positions: Vec<_> = points.iter().map(|point| axes.position(point)).collect();
    let mut svg = series.line(&positions);
    for (i, (point, position)) in points.iter().zip(positions).enumerate() {
        if point.row.was_stopped() {
            svg += &series.mark(ARROW, position);
        } else if i % marker_step == 0 {
            svg += &series.mark(series.marker, position);
        }
    }
    svg
}

/// A panel with a point for each row for which `value_of` gives a value. Its plotting area starts at
/// x = `left`.
fn panel(
    rows: &[Measurement],
    left: f64,
    title: &str,
    value_of: fn(&Measurement) -> Option<f64>,
) -> String {
    let mut points = Vec::new();
    for row in rows {
        if let Some(value) = value_of(row) {
            points.push(Point { row, value });
        }
    }
    let axes = Axes::fitting(rows, &points);

    let mut svg = format!("<g transform=\"translate({left} {TOP})\">\n");
    svg += &text(WIDTH / 2.0, PANEL_TITLE_Y, r#"font-weight="bold" font-size="15""#, title);
    svg += &text(WIDTH / 2.0, X_AXIS_NAME_Y, r#"font-style="italic" font-size="15""#, "n");
    svg += &axes.y_axis();
    svg += &axes.x_axis();
    svg += &format!(r#"<path d="M0 0V{HEIGHT}H{WIDTH}" fill="none" stroke="{BLACK}"/>"#);
    if points.is_empty() {
        svg += &text(WIDTH / 2.0, HEIGHT / 2.0, "", "This was not measured in any run");
    }
    let measured_sizes = rows.chunk_by(|row, next| row.n == next.n).count();
    let marker_step = measured_sizes.div_ceil(MAX_MARKERS);
    for series in &series_in(rows) {
        svg += &curve(series, &axes, &points, marker_step);
    }
    svg + "</g>\n"
}

/// Plots the squares tried. min-conflicts tries no squares, so if it is one of the algorithms, the
/// panel plots the queens placed instead.
fn effort_panel(rows: &[Measurement]) -> String {
    let has_only_queens =
        |row: &Measurement| row.squares_tried.is_none() && row.queens_placed.is_some();
    if rows.iter().any(has_only_queens) {
        // A log scale has no 0.
        panel(rows, LEFT, "Queens placed", |row| Some(row.queens_placed?.max(1) as f64))
    } else {
        panel(rows, LEFT, "Squares tried", |row| Some(row.squares_tried? as f64))
    }
}

/// Plots the time. A run that was stopped is plotted at the time limit.
fn time_panel(rows: &[Measurement]) -> String {
    panel(rows, PANEL_WIDTH + LEFT, "Seconds", |row| row.seconds.or(row.time_limit))
}

/// One centred row with a piece of each algorithm's line and its name. If a run was stopped, a note
/// under the row explains the arrow.
fn legend(rows: &[Measurement]) -> String {
    const LINE_LENGTH: f64 = 42.0;
    const NAME_BASELINE_OFFSET: f64 = 4.5;
    const GAP_BEFORE_NAME: f64 = 6.0;
    const GAP_AFTER_NAME: f64 = 18.0;
    let width_of = |series: &Series| {
        LINE_LENGTH
            + GAP_BEFORE_NAME
            + LETTER_WIDTH * series.algorithm.to_string().len() as f64
            + GAP_AFTER_NAME
    };
    let shown = series_in(rows);
    let total_width: f64 = shown.iter().map(width_of).sum();

    let mut svg = String::new();
    let middle = PANEL_WIDTH;
    let mut x = middle - (total_width - GAP_AFTER_NAME) / 2.0;
    let y = LEGEND_Y;
    for series in &shown {
        svg += &series.line(&[(x, y), (x + LINE_LENGTH, y)]);
        svg += &series.mark(series.marker, (x + LINE_LENGTH / 2.0, y));
        let name_x = x + LINE_LENGTH + GAP_BEFORE_NAME;
        let name = series.algorithm.to_string();
        svg += &text(name_x, y + NAME_BASELINE_OFFSET, r#"text-anchor="start""#, &name);
        x += width_of(series);
    }
    if rows.iter().any(Measurement::was_stopped) {
        let note = "An arrow marks a run that was stopped at the time limit.";
        svg += &text(middle, NOTE_Y, r#"font-size="12""#, note);
    }
    svg
}

/// The whole figure. `rows` are in order of n, and there is at least one.
pub fn svg(rows: &[Measurement], first_only: bool) -> String {
    let width = 2.0 * PANEL_WIDTH;
    let height = TOP + HEIGHT + BOTTOM;
    let title = if first_only {
        "Finding the first solution of n queens"
    } else {
        "Finding every solution of n queens"
    };
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" text-anchor="middle" fill="{BLACK}">
<title>{title}</title><rect width="{width}" height="{height}" fill="white"/>
"#
    );
    svg += &text(width / 2.0, TITLE_Y, r#"font-size="19" font-weight="bold""#, title);
    svg += &effort_panel(rows);
    svg += &time_panel(rows);
    svg += &legend(rows);
    svg + "</svg>\n"
}
