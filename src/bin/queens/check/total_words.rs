//! The words that show which number is the total, in many languages.

/// The words for one idea, in lower case.
pub struct Words {
    /// These match the start of a word: "solu" matches `solutions`. One that ends in a space matches
    /// only a whole word: "no " does not match `nodes`.
    starts: &'static [&'static str],
    /// For scripts that have no spaces between words, such as Chinese. These match anywhere.
    parts: &'static [&'static str],
}

#[rustfmt::skip]
pub const SOLUTION: Words = Words {
    starts: &[
        "solu", "way ", "ways ", "answer", "arrangement", "configuration", "possibilit", "lösung", "loesung",
        "oplossing", "løsning", "lösning", "ratkais", "rozwiąza", "řešen", "megoldás", "çözüm", "nghiệm", "cách",
        "решени", "расстанов", "розв'яз", "λύσ",
    ],
    parts: &["حل", "解", "种", "種", "方案", "摆法", "通り", "가지", "해"],
};

#[rustfmt::skip]
pub const NEGATION: Words = Words {
    starts: &[
        "no ", "not ", "none ", "kein", "aucun", "pas ", "sin ", "ningun", "nessun", "nenhum", "não ", "nie ",
        "нет ", "не ", "brak ", "yok", "không",
    ],
    parts: &["无", "無", "没有", "なし", "없"],
};

/// "No more solutions" says that the list has ended, and not that it is empty.
#[rustfmt::skip]
pub const MORE: Words = Words {
    starts: &["more ", "other ", "further ", "weitere", "autre", "más ", "mais ", "więcej", "больше", "других"],
    parts: &["更多", "其他", "其它"],
};

/// A number with just these words beside it is a total: `count = 4`.
#[rustfmt::skip]
pub const TOTAL: &[&str] = &[
    "total", "totals", "totale", "totaal", "count", "sum", "gesamt", "insgesamt", "anzahl", "razem",
    "toplam", "всего", "итого", "总数", "总计", "合计", "共", "合計", "총",
];

/// These are weaker than [`TOTAL`]. They never make a plain total.
pub const RESULT: &[&str] = &["ans", "result", "found", "all"];

/// These may stand beside a word of [`TOTAL`] or [`RESULT`]: `The total is 4`, `4 in all`.
pub const FILLERS: &[&str] = &["the", "is", "in"];

/// A plain total may also have these: `Number of solution(s) found`, `Es gibt 4 Lösungen`.
#[rustfmt::skip]
const PLAIN_FILLERS: &[&str] = &[
    "number", "of", "there", "are", "found", "s", "es", "gibt", "der", "de", "hay", "número", "nombre",
    "количество", "найдено",
];

/// The characters of a plain total in Chinese, Japanese or Korean: `一共有4种解法`.
const PLAIN_CHARACTERS: &str = "一共有总数为是的个种解法方案摆合计計個種の通り총해개가지";

/// A number with one of these after it is a time.
pub const TIME_UNIT: Words = Words {
    starts: &[
        "s ", "ms ", "us ", "µs ", "μs ", "ns ", "sec", "seg", "sek", "mil", "micro", "nano", "мс",
        "сек",
    ],
    parts: &["秒", "毫秒", "微秒", "纳秒"],
};

/// A line with one of these may give a time with no unit after it: `Time (ms): 93`.
#[rustfmt::skip]
pub const TIME: Words = Words {
    starts: &[
        "time ", "runtime ", "elapsed", "duration", "ms ", "seconds ", "millis", "zeit", "laufzeit", "tiempo", "tempo ",
        "temps ", "czas", "время",
    ],
    parts: &["时间", "耗时", "用时", "時間", "시간"],
};

impl Words {
    /// Whether the lower-case `text` has one of the words.
    pub fn occur_in(&self, text: &str) -> bool {
        if self.parts.iter().any(|part| text.contains(part)) {
            return true;
        }
        text.char_indices().any(|(index, _)| {
            let (before, rest) = text.split_at(index);
            !before.ends_with(is_spaced_letter) && self.begin(rest)
        })
    }

    /// Whether the lower-case `text` begins with one of the words.
    pub fn begin(&self, text: &str) -> bool {
        self.starts.iter().chain(self.parts).any(|entry| begins_with_entry(text, entry))
    }
}

/// Whether the lower-case `word` may stand in a line that says nothing but the total.
pub fn is_plain_word(word: &str) -> bool {
    if word.chars().all(|c| PLAIN_CHARACTERS.contains(c)) {
        return true;
    }
    let means_solution = SOLUTION.starts.iter().any(|entry| begins_with_entry(word, entry));
    means_solution || [TOTAL, FILLERS, PLAIN_FILLERS].iter().any(|words| words.contains(&word))
}

fn begins_with_entry(text: &str, entry: &str) -> bool {
    let Some(whole_word) = entry.strip_suffix(' ') else { return text.starts_with(entry) };
    text.strip_prefix(whole_word).is_some_and(|rest| !rest.starts_with(is_spaced_letter))
}

/// Whether `c` is a letter of a script with spaces between its words, such as Latin or Cyrillic.
/// Such letters are known here by having an upper and a lower case.
fn is_spaced_letter(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}
