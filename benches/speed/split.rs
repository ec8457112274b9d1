//! The default peer for counting: the colour split by plain backtracking, on one thread.
//! The method is that of peterallenwebb/pnqueens.
//!
//! First choose the rows whose queens are on white squares. Count the placements of those queens,
//! by the set of columns that they use. Then, for each placement of the other queens on black
//! squares, look up how many white placements use exactly the remaining columns.

use std::cmp::Ordering;

/// A row's squares of one colour all have columns of one parity, so bit j of a mask stands
/// for column 2j + parity, and diagonals are numbered in halves too.
#[derive(Clone, Copy)]
struct Row {
    parity: usize,
    squares: u32,
    /// The numbers of the diagonals through the square of bit 0.
    rising: u32,
    falling: u32,
    /// Bit 0's column and diagonals as masks. Without BMI2, multiplying is faster than shifting.
    lines: [u32; 3],
}

/// The columns in use: the even ones in the low half, and the odd ones in the high half.
type Columns = u32;

const EVEN: u32 = 0x5555_5555;

/// The size of the table, which is enough for n = 26. It is a power of two, so `% CELLS` is a
/// cheap way to avoid a bounds check.
const CELLS: usize = 1 << 22;

const WHITE: usize = 0;
const BLACK: usize = 1;

/// Returns the squares of one `colour` in each row of `set`.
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

/// Calls `found` with the columns of each way to put a queen in every one of `rows`.
/// One call does three rows, because calls near the last row would take most of the time.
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

/// Counts the solutions. With a `step` above 1, it counts for every step-th choice of white rows only.
pub fn count(n: usize, step: usize) -> u64 {
    let all_rows = (1_u32 << n) - 1;
    let choices = (1..all_rows)
        .filter(|&white| is_balanced(white, n))
        .filter_map(|white| Some((white, symmetry_weight(white, n)?)));
    let mut table = Table::new(n);
    let mut total = 0;
    for (white, weight) in choices.step_by(step) {
        table.clear_for(white);
        place(&rows(n, white, WHITE), [0; 3], &mut |columns| table.add(columns));
        total += weight * count_with_black(n, all_rows ^ white, &table);
    }
    total
}

/// Whether the `white` rows can be those of a solution. They must be as many even rows as odd
/// ones, with one more even row if n is odd.
fn is_balanced(white: u32, n: usize) -> bool {
    (white & EVEN).count_ones() == (white & !EVEN).count_ones() + n as u32 % 2
}

/// Turning the board upside down keeps the count. For even n, so does swapping the colours.
/// Returns how many choices of rows are equal to `white` in this way, or `None` unless `white` is the least of them.
fn symmetry_weight(white: u32, n: usize) -> Option<u64> {
    let all_rows = (1_u32 << n) - 1;
    let upside_down = white.reverse_bits() >> (32 - n);
    let mut images = vec![white, upside_down];
    if n.is_multiple_of(2) {
        images.extend([all_rows ^ white, all_rows ^ upside_down]);
    }
    images.sort_unstable();
    images.dedup();
    if images[0] == white { Some(images.len() as u64) } else { None }
}

/// Returns the number of solutions whose queens on black squares are in `black_rows`.
fn count_with_black(n: usize, black_rows: u32, white: &Table) -> u64 {
    let every_column: Columns = ((1 << n.div_ceil(2)) - 1) | ((1 << (n / 2)) - 1) << 16;
    let mut black = rows(n, black_rows, BLACK);
    let first_row = black[0];
    let mut total = 0;
    for bit in 0..first_row.squares.count_ones() as usize {
        let weight = mirror_weight(2 * bit + first_row.parity, n);
        if weight == 0 {
            continue;
        }
        black[0].squares = 1 << bit;
        let mut ways = 0;
        place(&black, [0; 3], &mut |columns| ways += u64::from(white.get(every_column ^ columns)));
        total += weight * ways;
    }
    total
}

/// How many times to count a placement whose first black queen is in `column`. For odd n a mirror
/// image keeps the colours, so the left half is counted twice and the right half is not searched.
fn mirror_weight(column: usize, n: usize) -> u64 {
    if n.is_multiple_of(2) {
        return 1;
    }
    match column.cmp(&(n / 2)) {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}

/// How many white placements use each set of columns. The table has a row for each set of even
/// columns, and a cell in that row for each set of odd columns.
struct Table {
    counts: Box<[u32; CELLS]>,
    /// For a set of columns of one parity, its number among the sets of the same size.
    rank: Box<[u16; 1 << 16]>,
    /// How many such sets there are of each size.
    sets_of_size: [u16; 17],
    /// For a set of even columns, where its row starts: its rank times `row_len`.
    row_start: Box<[u32; 1 << 16]>,
    row_len: usize,
    /// How many sets of even columns the board has, of all sizes.
    sets: usize,
}

impl Table {
    fn new(n: usize) -> Self {
        let sets = 1_usize << n.div_ceil(2);
        let mut sets_of_size = [0; 17];
        let mut rank = Box::new([0; 1 << 16]);
        for set in 0..sets {
            let so_far = &mut sets_of_size[set.count_ones() as usize];
            rank[set] = *so_far;
            *so_far += 1;
        }
        let counts = vec![0; CELLS].try_into().expect("it has that length");
        Self { counts, rank, sets_of_size, row_start: Box::new([0; 1 << 16]), row_len: 0, sets }
    }

    /// Empties the table, and gives it the shape that the `white` rows need.
    fn clear_for(&mut self, white: u32) {
        let sets_for = |rows: u32| usize::from(self.sets_of_size[rows.count_ones() as usize]);
        let even_sets = sets_for(white & EVEN);
        let odd_sets = sets_for(white & !EVEN);
        if odd_sets != self.row_len {
            self.row_len = odd_sets;
            for set in 0..self.sets {
                self.row_start[set] = u32::from(self.rank[set]) * odd_sets as u32;
            }
        }
        self.counts[..even_sets * odd_sets].fill(0);
    }

    #[inline(always)]
    fn cell(&self, columns: Columns) -> usize {
        let (even, odd) = (columns as usize & 0xffff, columns as usize >> 16);
        (self.row_start[even] as usize + usize::from(self.rank[odd])) % CELLS
    }

    #[inline(always)]
    fn add(&mut self, columns: Columns) {
        let cell = self.cell(columns);
        self.counts[cell] += 1;
    }

    #[inline(always)]
    fn get(&self, columns: Columns) -> u32 {
        self.counts[self.cell(columns)]
    }
}
