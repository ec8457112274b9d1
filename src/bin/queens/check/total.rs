//! Finds the number of solutions that a program states, among its times and other figures.

/// Parts of the words for a solution, in many languages.
const SOLUTIONS: &str = "solu way answer arrangement configuration possibilit lösung loesung oplossing løsning lösning ratkais rozwiąza řešen megoldás çözüm nghiệm cách \
    решени расстанов розв'яз λύσ حل 解 种 種 方案 摆法 通り 가지 해";
/// Words that name a total when nothing else is named, and those that may stand beside them.
const TOTALS: &str = "total totals totale totaal count found expected all gesamt insgesamt anzahl razem toplam всего итого 总数 总计 合计 共 合計 총";
const FILLERS: &str = "in the is of number a";
/// Parts of the words for any other figure.
const OTHERS: &str = "time elapsed took step node call tried tries attempt placed iteration backtrack check partial per_ move state visit conflict queens_placed \
    zeit temps tiempo tempo время 时间 耗时 用时 時間 시간 次";
const UNITS: &str = "s ms us µs ns sec secs second seconds milliseconds microseconds 秒 毫秒";
const CLASSES: &str = "unique distinct fundamental essential symmetr 本质";
const DENIALS: &str = "no_ not_ none kein aucun pas_ sin_ nessun nenhum não нет не_ brak yok không 无 無 没有 なし 없";

/// Whether `text` has one of the `parts`, in which `_` is a space.
fn has(text: &str, parts: &str) -> bool {
    parts.split_whitespace().any(|part| format!("{text} ").contains(&part.replace('_', " ")))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

struct Figure {
    value: i128,
    /// Whether the words beside it call it the number of solutions, and of classes.
    is_named: bool,
    is_of_classes: bool,
}

/// The length of the figure that starts `text`, and its value if that is whole: 14,200 and 92e3 are, 0.5 and 10:30 are not.
fn figure(text: &str) -> (usize, Option<i128>) {
    let bytes = text.as_bytes();
    let digits =
        |from: usize| bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
    let mut len = digits(0);
    while matches!(bytes.get(len), Some(b',' | b'.' | b'_' | b'\'' | b' '))
        && digits(len + 1) == 3
        && digits(0) <= 3
        && bytes[0] != b'0'
    {
        len += 4;
    }
    if len > digits(0) && !matches!(bytes.get(len..len + 2), Some([b'.', b'0'..=b'9'])) {
        return (len, text[..len].replace(|c: char| !c.is_ascii_digit(), "").parse().ok());
    }
    while matches!(bytes.get(len), Some(b'.' | b',' | b':' | b'-' | b'/' | b'e'))
        && digits(len + 1) > 0
    {
        len += 1 + digits(len + 1);
    }
    let real = || {
        text[..len].parse::<f64>().ok().filter(|real| real.fract() == 0.0).map(|real| real as i128)
    };
    (len, text[..len].parse().ok().or_else(real))
}

/// The whole numbers of `line` that could be a total.
fn figures(line: &str, n: usize) -> Vec<Figure> {
    let line = line.to_lowercase();
    let mut figures = Vec::new();
    // Where the words about the next figure start, and where it is looked for.
    let mut clause = 0;
    let mut from = 0;
    while let Some(start) = line[from..].find(|c: char| c.is_ascii_digit()).map(|at| from + at) {
        let (len, value) = figure(&line[start..]);
        let previous = words(&line[from..start]).next_back().unwrap_or_default();
        from = start + len;
        let before = line[clause..start].rsplit([',', ';', '|']).next().unwrap_or_default();
        // A word before a colon belongs to the next figure.
        let after_end = line[from..]
            .find(|c: char| c.is_ascii_digit() || ",;:=(|".contains(c))
            .map_or(line.len(), |at| from + at);
        let is_label = line[after_end..].starts_with([':', '='])
            && line[after_end + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit());
        let after = &line[from..after_end];
        let next = words(after).next().unwrap_or_default();

        let is_beside_name =
            [previous, next].iter().any(|word| has(word, SOLUTIONS) || is_among(word, TOTALS))
                || after.trim() == "in all";
        let is_size = is_among(previous, "n size x")
            || is_among(next, "x")
            || after.trim_start().starts_with(['×', '*'])
            || next.starts_with("queen")
            || next.starts_with('皇')
            || before.trim_end().ends_with(['×', '*'])
            || value == Some(n as i128) && !is_beside_name;
        if is_size {
            continue;
        }
        clause = from;
        let after = if is_label { "" } else { after };
        let next_words = words(after).take(3).collect::<Vec<_>>().join(" ");
        let is_other = is_among(next, UNITS)
            || has(words(after).next().unwrap_or_default(), OTHERS)
            || has(before, OTHERS) && !has(next, SOLUTIONS);
        let is_just_total = |text| {
            words(text).any(|word| is_among(word, TOTALS))
                && words(text).all(|word| is_among(word, TOTALS) || is_among(word, FILLERS))
        };
        // `Solution 3` is a heading.
        let is_heading =
            previous == "solution" && !before.contains([':', '=']) || previous.ends_with('第');
        let is_named = !is_heading
            && (has(&next_words, SOLUTIONS)
                || is_just_total(after)
                || next_words.is_empty() && (has(before, SOLUTIONS) || is_just_total(before)));
        let is_negative = before.ends_with('-')
            && !before[..before.len() - 1].ends_with(|c: char| c.is_alphanumeric() || c == '-');
        if let Some(value) = value.filter(|_| !is_other) {
            figures.push(Figure {
                value: if is_negative { -value } else { value },
                is_named,
                is_of_classes: has(before, CLASSES) || has(&next_words, CLASSES),
            });
        }
    }
    figures
}

/// The totals that `lines` state, chosen without regard to whether they are right. If words name none and
/// one `is_required`, it is the first other figure. Where `nothing_was_listed`, words may say that there is none.
pub fn stated(
    lines: &[String],
    n: usize,
    unique: bool,
    is_required: bool,
    nothing_was_listed: bool,
) -> Vec<i128> {
    let all = Vec::from_iter(lines.iter().flat_map(|line| figures(line, n)));
    let mut named = Vec::from_iter(all.iter().filter(|figure| figure.is_named));
    // A program may give both the solutions and their classes.
    if named.iter().any(|figure| figure.is_of_classes == unique) {
        named.retain(|figure| figure.is_of_classes == unique);
    }
    let denies =
        |line: &String| has(&line.to_lowercase(), DENIALS) && has(&line.to_lowercase(), SOLUTIONS);
    let is_n = |line: &String| line.trim() == n.to_string();
    match named[..] {
        [] if nothing_was_listed && lines.iter().any(denies) => vec![0],
        [] if is_required => Vec::from_iter(
            all.first().map(|figure| figure.value).or(lines.iter().any(is_n).then_some(n as i128)),
        ),
        _ => named.iter().map(|figure| figure.value).collect(),
    }
}

#[test]
fn the_total_is_told_from_other_figures() {
    let file = std::fs::read_to_string("tests/fixtures/totals.tsv").unwrap();
    for row in file.lines().skip(1) {
        let [text, in_words, at_all] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let lines = Vec::from_iter(text.split(r"\n").map(String::from));
        let found = [false, true].map(|is_required| {
            stated(&lines, 8, false, is_required, true)
                .iter()
                .map(i128::to_string)
                .collect::<Vec<_>>()
                .join(" ")
        });
        assert_eq!(found, [in_words, at_all], "{text}");
    }
}
