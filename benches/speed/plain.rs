//! The default peer for listing: plain bitmask backtracking on one thread.

use std::io::{BufWriter, Write};

use anyhow::Result;

/// Calls `found` with each solution that starts with `placed`. The three masks are the squares
/// of the next row that are attacked along a column and along either diagonal.
fn search(
    n: usize,
    placed: &mut Vec<u8>,
    [columns, left, right]: [u32; 3],
    found: &mut impl FnMut(&[u8]),
) {
    if placed.len() == n {
        return found(placed);
    }
    let mut safe = !(columns | left | right) & ((1 << n) - 1);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        placed.push(queen.trailing_zeros() as u8);
        search(n, placed, [columns | queen, (left | queen) >> 1, (right | queen) << 1], found);
        placed.pop();
    }
}

/// Prints what `queens -n N -f columns` prints.
pub fn list(n: usize) -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut line = Vec::new();
    search(n, &mut Vec::new(), [0; 3], &mut |columns| {
        line.clear();
        for column in columns {
            if *column >= 10 {
                line.push(b'0' + column / 10);
            }
            line.extend([b'0' + column % 10, b' ']);
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line).expect("the benchmark reads everything");
    });
    Ok(out.flush()?)
}
