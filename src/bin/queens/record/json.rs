//! A shard record or a checkpoint is one line of JSON with a checksum.
//! docs/long-counts.md gives the format, and every later
//! release must go on reading it.

use anyhow::{Context, Result, bail, ensure};
use queens::{Problem, Shard, Square};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const VERSION: u64 = 1;

/// Some Windows programs put this at the start of a file.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// No record is longer, even with every square of the largest board listed.
pub const MAX_BYTES: usize = 1 << 16;

/// What a record is for. It is stored in the field `format`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    #[serde(rename = "queens-shard")]
    Shard,
    #[serde(rename = "queens-checkpoint")]
    Checkpoint,
}

impl Purpose {
    /// What messages call such a record.
    fn name(self) -> &'static str {
        match self {
            Self::Shard => "shard record",
            Self::Checkpoint => "checkpoint",
        }
    }
}

/// The board that is counted. Squares are `[row, column]`, counted from 0 and sorted.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredProblem {
    n: usize,
    queens: Vec<[usize; 2]>,
    blocked: Vec<[usize; 2]>,
}

impl StoredProblem {
    fn new(problem: &Problem) -> Self {
        let pairs =
            |squares: &[Square]| squares.iter().map(|square| [square.row, square.column]).collect();
        Self { n: problem.n(), queens: pairs(problem.queens()), blocked: pairs(problem.blocked()) }
    }

    pub fn to_problem(&self) -> Result<Problem> {
        let squares = |pairs: &[[usize; 2]]| {
            pairs.iter().map(|&[row, column]| Square::new(row, column)).collect()
        };
        Ok(Problem::with_constraints(self.n, squares(&self.queens), squares(&self.blocked))?)
    }
}

/// How far a checkpoint's count has come.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// How many units of work are done, in the scheme's order.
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

/// A shard record or a checkpoint.
///
/// The order of the fields is part of the format: the checksum depends on it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    format: Purpose,
    version: u64,
    pub problem: StoredProblem,
    /// The name of the way that the count was divided: see [`Shard::SCHEME`].
    scheme: String,
    /// I in `--shard I/TOTAL`.
    pub shard: u32,
    /// TOTAL in `--shard I/TOTAL`.
    pub shards: u32,
    /// What this shard adds to the total. In a checkpoint, what the finished units add.
    pub subtotal: Decimal,
    /// Only a checkpoint has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// The checksum that was read. [`Record::to_line`] computes a new one.
    #[serde(skip_serializing)]
    checksum: String,
}

/// 64-bit FNV-1a, in hexadecimal. It detects accidental damage, but not a deliberate change.
pub fn checksum(text: &str) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    let mut hash = OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    format!("{hash:016x}")
}

impl Record {
    /// A record of `shard` of `problem`. A checkpoint starts with no units done.
    pub fn new(purpose: Purpose, problem: &Problem, shard: Shard, subtotal: u128) -> Self {
        let state = match purpose {
            Purpose::Shard => None,
            Purpose::Checkpoint => Some(State::default()),
        };
        Self {
            format: purpose,
            version: VERSION,
            problem: StoredProblem::new(problem),
            scheme: Shard::SCHEME.into(),
            shard: shard.index(),
            shards: shard.total(),
            subtotal: Decimal(subtotal),
            state,
            checksum: String::new(),
        }
    }

    /// The JSON without the checksum.
    fn body(&self) -> String {
        serde_json::to_string(self).expect("a record has only strings and numbers")
    }

    /// The line to store. The body `{"a":1}` becomes `{"a":1,"checksum":"..."}` and a line end.
    pub fn to_line(&self) -> String {
        let body = self.body();
        let checksum = checksum(&body);
        let unclosed = body.strip_suffix('}').expect("a record is a JSON object");
        format!("{unclosed},\"checksum\":\"{checksum}\"}}\n")
    }

    /// Reads a record of the `expected` kind. An error says what the text is instead.
    pub fn parse(text: &[u8], expected: Purpose) -> Result<Self> {
        let name = expected.name();
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii();
        check_format_and_version(text, expected)?;
        let record: Self =
            serde_json::from_slice(text).with_context(|| format!("this {name} is damaged"))?;
        ensure!(
            record.checksum == checksum(&record.body()),
            "this {name} is damaged or was edited: its checksum does not match"
        );
        ensure!(record.is_valid(), "this {name} is damaged");
        Ok(record)
    }

    /// Whether the fields have values that `queens` could have written.
    fn is_valid(&self) -> bool {
        let needs_state = self.format == Purpose::Checkpoint;
        self.version == VERSION
            && self.state.is_some() == needs_state
            && Shard::new(self.shard, self.shards).is_ok()
    }

    /// Says why this record is not from the same run as `other`, or returns `None` if it is.
    /// A *run* is all the shards of one problem, with one scheme and one TOTAL.
    pub fn run_difference(&self, other: &Self) -> Option<String> {
        if self.problem.n != other.problem.n {
            Some(format!("it is for n = {}, not {}", self.problem.n, other.problem.n))
        } else if self.problem != other.problem {
            Some("it has different placed queens or blocked squares".into())
        } else if self.scheme != other.scheme {
            Some(format!("it divides the work by scheme {}, not {}", self.scheme, other.scheme))
        } else if self.shards != other.shards {
            Some(format!("its number of shards is {}, not {}", self.shards, other.shards))
        } else {
            None
        }
    }
}

/// Checks that `text` is JSON of the `expected` kind, in a version that this release reads.
/// It looks at no other field, because a newer version may have different ones.
fn check_format_and_version(text: &[u8], expected: Purpose) -> Result<()> {
    let name = expected.name();
    ensure!(text.len() <= MAX_BYTES && text.starts_with(b"{"), "this is not a {name}");
    let Ok(json) = serde_json::from_slice::<Value>(text) else {
        bail!("this {name} is cut off or damaged");
    };
    let Ok(purpose) = Purpose::deserialize(&json["format"]) else {
        bail!("this is not a {name}");
    };
    ensure!(purpose == expected, "this is a {}, not a {name}", purpose.name());
    if let Some(version) = json["version"].as_u64()
        && version > VERSION
    {
        bail!(
            "this {name} has format version {version}, but this release reads only version \
             {VERSION}; use a newer release of queens"
        );
    }
    Ok(())
}
