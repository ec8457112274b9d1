//! A shard record or a checkpoint is one line of JSON with a checksum.
//! docs/long-counts.md gives the format, and every later
//! release must go on reading it.

use anyhow::{Context, Result, anyhow, bail, ensure};
use queens::{Problem, Shard, Square};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u64 = 1;

/// No record is longer, even with every square of the largest board listed.
pub const MAX_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    #[serde(rename = "queens-shard")]
    Shard,
    #[serde(rename = "queens-checkpoint")]
    Checkpoint,
}

impl Purpose {
    fn name(self) -> &'static str {
        match self {
            Self::Shard => "shard record",
            Self::Checkpoint => "checkpoint",
        }
    }
}

/// Squares are `[row, column]`, counted from 0 and sorted.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredProblem {
    pub n: usize,
    pub queens: Vec<[usize; 2]>,
    pub blocked: Vec<[usize; 2]>,
}

/// How far a checkpoint's count has come.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub units: u64,
    pub finished: bool,
    /// The answer to `--unique`, once it is known.
    pub classes: Option<Decimal>,
}

/// A count, stored as a string because JSON readers round large numbers.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Decimal(pub u128);

impl From<Decimal> for String {
    fn from(number: Decimal) -> Self {
        number.0.to_string()
    }
}

impl TryFrom<String> for Decimal {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

/// The order of the fields is part of the format: the checksum depends on it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    format: Purpose,
    version: u64,
    pub problem: StoredProblem,
    scheme: String,
    pub shard: u32,
    pub shards: u32,
    pub subtotal: Decimal,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    #[serde(skip_serializing)]
    checksum: String,
}

/// 64-bit FNV-1a, in hexadecimal. It catches accidents, not forgeries.
pub fn checksum(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

impl Record {
    pub fn new(format: Purpose, problem: &Problem, shard: Shard, subtotal: u128) -> Self {
        let stored = |squares: &[Square]| squares.iter().map(|s| [s.row, s.column]).collect();
        Self {
            format,
            version: VERSION,
            problem: StoredProblem {
                n: problem.n(),
                queens: stored(problem.queens()),
                blocked: stored(problem.blocked()),
            },
            scheme: Shard::SCHEME.into(),
            shard: shard.index(),
            shards: shard.total(),
            subtotal: Decimal(subtotal),
            state: (format == Purpose::Checkpoint).then(State::default),
            checksum: String::new(),
        }
    }

    /// The JSON without the checksum.
    fn body(&self) -> String {
        serde_json::to_string(self).expect("a record has only strings and numbers")
    }

    pub fn to_line(&self) -> String {
        let body = self.body();
        format!("{},\"checksum\":\"{}\"}}\n", &body[..body.len() - 1], checksum(&body))
    }

    /// Reads a record of the `expected` kind. An error says what the text is instead.
    pub fn parse(text: &[u8], expected: Purpose) -> Result<Self> {
        let name = expected.name();
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
        ensure!(text.len() <= MAX_BYTES && text.starts_with(b"{"), "this is not a {name}");
        let value: Value = serde_json::from_slice(text)
            .map_err(|_| anyhow!("this {name} is cut off or damaged"))?;
        match Purpose::deserialize(&value["format"]) {
            Ok(kind) => ensure!(kind == expected, "this is a {}, not a {name}", kind.name()),
            Err(_) => bail!("this is not a {name}"),
        }
        if let Some(version) = value["version"].as_u64().filter(|&version| version > VERSION) {
            bail!(
                "this {name} has format version {version}, and only a newer release of queens reads past {VERSION}"
            );
        }
        let record: Self =
            serde_json::from_slice(text).with_context(|| format!("this {name} is damaged"))?;
        ensure!(
            record.checksum == checksum(&record.body()),
            "this {name} is damaged or altered: its checksum does not match"
        );
        let sound = record.version == VERSION
            && record.state.is_some() == (expected == Purpose::Checkpoint);
        ensure!(sound && Shard::new(record.shard, record.shards).is_ok(), "this {name} is damaged");
        Ok(record)
    }

    /// How `self` comes from another run than `other`, if it does.
    pub fn other_run(&self, other: &Self) -> Option<String> {
        if self.problem.n != other.problem.n {
            Some(format!("it is for n = {}, not {}", self.problem.n, other.problem.n))
        } else if self.problem != other.problem {
            Some("it has other placed queens or blocked squares".into())
        } else if self.scheme != other.scheme {
            Some(format!("it divides the work by scheme {}, not {}", self.scheme, other.scheme))
        } else if self.shards != other.shards {
            Some(format!("it is shard {}/{}, not one of {}", self.shard, self.shards, other.shards))
        } else {
            None
        }
    }
}
