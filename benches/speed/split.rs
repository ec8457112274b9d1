//! The default peer for counting: the colour split by plain backtracking, on one thread.
//! The method is that of peterallenwebb/pnqueens.
//!
//! For each choice of white's rows, it tallies white's placements by their columns, and
//! then looks up, for each of black's, how many have just the other columns.

/// A row's squares of one colour all have columns of one parity, so bit j of a mask stands
/// for column 2j + parity, and diagonals are numbered in halves too.
#[derive(Clone, Copy)]
struct Row {
    parity: usize,
    squares: u32,
    /// The diagonals through bit 0.
    rising: u32,
    falling: u32,
    /// Bit 0's column and diagonals as masks. Without BMI2, multiplying is faster than shifting.
    lines: [u32; 3],
}

/// The columns in use: the even ones in the low half, and the odd ones in the high half.
type Columns = u32;

fn rows(n: usize, set: u32, colour: usize) -> Vec<Row> {
    let row = |row: usize| {
        let parity = (row + colour) % 2;
        let (rising, falling) = (((row + parity) / 2) as u32, ((n + parity - row) / 2) as u32);
        let squares = (1 << ((n + 1 - parity) / 2)) - 1;
        Row {
            parity,
            squares,
            rising,
            falling,
            lines: [1 << (16 * parity), 1 << rising, 1 << falling],
        }
    };
    (0..n).filter(|row| set >> row & 1 == 1).map(row).collect()
}

impl Row {
    /// Calls `each` with the lines in use after a queen goes on each safe square.
    #[inline(always)]
    fn try_squares(&self, [columns, rising, falling]: [u32; 3], mut each: impl FnMut([u32; 3])) {
        let half = 16 * self.parity as u32;
        let mut safe =
            self.squares & !(columns >> half | rising >> self.rising | falling >> self.falling);
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            let [column, up, down] = self.lines.map(|line| line * queen);
            each([columns | column, rising | up, falling | down]);
        }
    }
}

/// Three rows to a call, since most calls are near the bottom.
fn place(rows: &[Row], used: [u32; 3], found: &mut impl FnMut(Columns)) {
    match rows {
        [] => found(used[0]),
        [a, b, c] => a.try_squares(used, |used| {
            b.try_squares(used, |used| c.try_squares(used, |used| found(used[0])))
        }),
        [a, b, c, rest @ ..] if rest.len() % 3 == 0 => a.try_squares(used, |used| {
            b.try_squares(used, |used| c.try_squares(used, |used| place(rest, used, found)))
        }),
        [first, rest @ ..] => first.try_squares(used, |used| place(rest, used, found)),
    }
}

/// With a `step` above 1, it counts for every step-th choice of rows only.
pub fn count(n: usize, step: usize) -> u64 {
    const EVEN: u32 = 0x5555_5555;
    let all = (1_u32 << n) - 1;
    let every_column: Columns = ((1 << n.div_ceil(2)) - 1) | ((1 << (n / 2)) - 1) << 16;
    // Each set of columns of one parity gets a number among the sets of its size.
    let mut sets = [0; 17];
    let mut rank = Box::new([0_u16; 1 << 16]);
    for set in 0..1_usize << n.div_ceil(2) {
        let so_far = &mut sets[set.count_ones() as usize];
        rank[set] = *so_far;
        *so_far += 1;
    }

    // Turning the board upside down keeps the count. For even n, so does swapping the colours.
    let weighed = |set: u32| {
        let upside_down = set.reverse_bits() >> (32 - n);
        let mut images = vec![set, upside_down];
        images.extend([all ^ set, all ^ upside_down].iter().filter(|_| n.is_multiple_of(2)));
        images.sort_unstable();
        images.dedup();
        (images[0] == set).then_some((set, images.len() as u64))
    };
    let is_balanced =
        |set: &u32| (set & EVEN).count_ones() == (set & !EVEN).count_ones() + n as u32 % 2;
    // Enough for n = 26. Being a power of two, it needs no bounds check.
    const CELLS: usize = 1 << 22;
    let mut tally: Box<[u32; CELLS]> = vec![0; CELLS].try_into().expect("it has that length");
    let mut offsets = Box::new([0_u32; 1 << 16]);
    let mut stride = 0;
    let mut total = 0;
    for (white, weight) in (1..all).filter(is_balanced).filter_map(weighed).step_by(step) {
        let [evens, odds] =
            [EVEN, !EVEN].map(|half| usize::from(sets[(white & half).count_ones() as usize]));
        for (set, offset) in
            offsets.iter_mut().enumerate().take(1 << n.div_ceil(2)).filter(|_| odds != stride)
        {
            *offset = u32::from(rank[set]) * odds as u32;
        }
        stride = odds;
        let cell = |columns: Columns| {
            (offsets[columns as usize & 0xffff] as usize
                + usize::from(rank[columns as usize >> 16]))
                % CELLS
        };
        tally[..evens * odds].fill(0);
        place(&rows(n, white, 0), [0; 3], &mut |columns| tally[cell(columns)] += 1);

        // For odd n the mirror keeps the colours, so black's first queen stays on the left.
        let mut black = rows(n, all ^ white, 1);
        let first = black[0];
        for bit in 0..first.squares.count_ones() as usize {
            let mirrors = if n.is_multiple_of(2) {
                1
            } else {
                1 + (n / 2).cmp(&(2 * bit + first.parity)) as i64
            };
            black[0].squares = u32::from(mirrors > 0) << bit;
            let mut ways = 0;
            place(&black, [0; 3], &mut |columns| {
                ways += u64::from(tally[cell(every_column ^ columns)])
            });
            total += weight * mirrors as u64 * ways;
        }
    }
    total
}
