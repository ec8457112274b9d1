//! The words by which a total is known, in many languages.

/// Each entry matches the start of a word, in lower case. One that ends in a space matches a whole word.
pub struct Words {
    starts: &'static [&'static str],
    /// For scripts that join their words, such as Chinese. These match anywhere.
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
    "total", "totals", "totale", "totaal", "count", "sum", "ans", "result", "found", "all", "gesamt", "insgesamt",
    "anzahl", "razem", "toplam", "всего", "итого", "总数", "总计", "合计", "共", "合計", "총",
];

/// These may stand beside a word of [`TOTAL`]: `The total is 4`, `4 in all`.
pub const FILLERS: &[&str] = &["the", "is", "in"];

/// A number with one of these after it is a time.
pub const TIME_UNIT: Words = Words {
    starts: &[
        "s ", "ms ", "us ", "µs ", "μs ", "ns ", "sec", "seg", "sek", "mil", "micro", "nano", "мс",
        "сек",
    ],
    parts: &["秒", "毫秒", "微秒", "纳秒"],
};

impl Words {
    /// Whether the lower-case `text` has one of the words.
    pub fn are_in(&self, text: &str) -> bool {
        let starts_a_word = |at: usize| !text[..at].ends_with(is_spaced_letter);
        self.parts.iter().any(|part| text.contains(part))
            || text.char_indices().any(|(at, _)| starts_a_word(at) && self.start(&text[at..]))
    }

    /// Whether the lower-case `text` starts with one of the words.
    pub fn start(&self, text: &str) -> bool {
        let matches = |entry: &&str| match entry.strip_suffix(' ') {
            Some(word) => {
                text.strip_prefix(word).is_some_and(|rest| !rest.starts_with(is_spaced_letter))
            }
            None => text.starts_with(entry),
        };
        self.starts.iter().chain(self.parts).any(matches)
    }
}

/// A letter of a script that puts spaces between its words. Those all have two cases.
fn is_spaced_letter(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}
