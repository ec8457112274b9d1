//! Finds the number of solutions that a program states, among its times and other figures.

/// Parts of words that name a total, and of those that name something else.
const TOTALS: [&str; 12] =
    ["solu", "total", "count", "way", "found", "answer", "lösung", "解", "共", "种", "個", "개"];
const OTHERS: [&str; 14] = [
    "time",
    "elapsed",
    "took",
    "step",
    "node",
    "call",
    "tried",
    "placed",
    "iteration",
    "backtrack",
    "check",
    "时间",
    "耗时",
    "次",
];
const UNITS: [&str; 10] =
    ["s", "ms", "us", "µs", "ns", "sec", "secs", "seconds", "milliseconds", "毫秒"];

/// The whole numbers of `line` that could be a total, each with whether a word beside it says so.
fn candidates(line: &str) -> Vec<(u128, bool)> {
    let line = line.to_lowercase();
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(start) = line[from..].find(|c: char| c.is_ascii_digit()).map(|at| from + at) {
        // A figure has its points, colons and commas inside it: 0.5, 10:30, 14,200.
        let is_inside = |at: usize| {
            line[at..]
                .trim_start_matches(['.', ':', ',', '-', '_'])
                .starts_with(|c: char| c.is_ascii_digit())
                && !line[at..].starts_with("..")
        };
        let end = (start..line.len())
            .find(|&at| !line.is_char_boundary(at) || !is_inside(at))
            .unwrap_or(line.len());
        let before = line[from..start].rsplit([',', ';']).next().unwrap_or_default();
        let after = line[end..]
            .split(|c: char| c.is_ascii_digit() || ",;:=(".contains(c))
            .next()
            .unwrap_or_default();
        let next_word = after
            .split(|c: char| !c.is_alphabetic())
            .find(|word| !word.is_empty())
            .unwrap_or_default();
        let has = |text: &str, parts: &[&str]| parts.iter().any(|part| text.contains(part));
        let is_other = UNITS.contains(&next_word)
            || has(next_word, &OTHERS)
            || has(before, &OTHERS) && !has(next_word, &TOTALS);
        let is_size = before
            .trim_end_matches([' ', '=', ':', '"'])
            .rsplit(|c: char| !c.is_alphabetic())
            .next()
            == Some("n")
            || has(next_word, &["queen", "皇"]);
        let is_grouped = line[start..end].split([',', '_']).skip(1).all(|group| group.len() == 3);
        if let Ok(value) = line[start..end].replace([',', '_'], "").parse()
            && is_grouped
            && !is_other
            && !is_size
        {
            found.push((value, has(before, &TOTALS) || has(after, &TOTALS)));
        }
        from = end;
    }
    found
}

/// The total that `lines` state. It is chosen without regard to whether it is right: a number
/// that is called a total comes first, then one that is not n, then the earliest.
pub fn stated(lines: &[String], n: usize) -> Option<u128> {
    let all = lines.iter().flat_map(|line| candidates(line));
    all.min_by_key(|&(value, is_named)| (!is_named, value == n as u128)).map(|(value, _)| value)
}

#[test]
fn the_total_is_told_from_other_figures() {
    for (text, total) in [
        ("92", Some(92)),
        ("8 in all", Some(8)),
        ("8\n92", Some(92)),
        ("n = 8: 92 solutions in 92 ms", Some(92)),
        ("8 queens: 91 solutions in 92 ms", Some(91)),
        ("Total time: 92\nsolutions: 14,200.", Some(14200)),
        ("There are 90 solutions for a board of 8 x 8", Some(90)),
        ("nodes 2057, ways 92", Some(92)),
        ("执行完毕 一共有92种解法", Some(92)),
        ("Time: 0.92 s, at 10:30:00", None),
    ] {
        let lines: Vec<_> = text.lines().map(String::from).collect();
        assert_eq!(stated(&lines, 8), total, "{text}");
    }
}
