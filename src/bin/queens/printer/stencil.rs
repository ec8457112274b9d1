//! The fast way for long listings of small boards: the same bytes as the template gives, written
//! straight from the packed solutions, with one check for room and one copy for each two rows.

use std::io::{self, Write};

use queens::Packed;

use super::board;
use super::buffer::{Buffer, NUMBER_ROOM, Short, put_number};
use super::diagram::Diagram;
use super::style::{Recipe, Style};
use super::template::Part;

/// The most bytes of one solution.
const ROOM: usize = 1024;

/// The text of each two rows' queens, padded to `WIDTH` bytes so that copying it takes no loop.
struct Pairs<const WIDTH: usize> {
    /// For two rows and what follows them, and then for the board's last row or two.
    texts: [[u8; WIDTH]; 512],
    lengths: [u8; 512],
}

impl<const WIDTH: usize> Pairs<WIDTH> {
    /// `None` if the texts are too long.
    fn new(n: usize, between: &str, row: impl Fn(usize) -> Vec<u8>) -> Option<Box<Self>> {
        let rows = Vec::from_iter((0..16).map(|column| row(column % n)));
        let mut pairs = Box::new(Self { texts: [[0; _]; _], lengths: [0; _] });
        for at in 0..512 {
            let parts =
                [&rows[at / 16 % 16], between.as_bytes(), &rows[at % 16], between.as_bytes()];
            let text = parts[..if at < 256 { 4 } else { 3 - n % 2 * 2 }].concat();
            pairs.texts[at].get_mut(..text.len())?.copy_from_slice(&text);
            pairs.lengths[at] = text.len() as u8;
        }
        Some(pairs)
    }

    #[inline(always)]
    fn put(&self, room: &mut Room, mut len: usize, n: usize, solution: Packed) -> usize {
        // A fixed bound lets the compiler unroll this.
        for (pair, rows) in solution.0.to_be_bytes().into_iter().enumerate() {
            let is_last = pair == (n - 1) / 2;
            let at = usize::from(rows) + if is_last { 256 } else { 0 };
            room[len % ROOM..][..WIDTH].copy_from_slice(&self.texts[at]);
            len += usize::from(self.lengths[at]);
            if is_last {
                break;
            }
        }
        len
    }
}

/// With room for the padding of the last copy.
type Room = [u8; ROOM + 48];

enum Stroke {
    Text(Short),
    Number,
    Narrow(Box<Pairs<8>>),
    Middling(Box<Pairs<32>>),
    Wide(Box<Pairs<48>>),
}

pub struct Stencil {
    n: usize,
    strokes: Vec<Stroke>,
}

impl Stencil {
    /// For any solution but the first that is printed. `None` if the recipe has more than short texts,
    /// numbers, lists and plain boards.
    pub fn new(style: &Style, recipe: &Recipe, board: &Diagram) -> Option<Self> {
        let n = board.n;
        let drawn = |column| {
            let row =
                Diagram { n, queens: vec![queens::Square::new(0, column)], ..Diagram::default() };
            board::row(style, &row, 0).into_bytes()
        };
        let listed = |column: usize| (column + style.base).to_string().into_bytes();
        let pairs = |between, row: &dyn Fn(usize) -> Vec<u8>| {
            let narrowest = Pairs::new(n, between, row)
                .map(Stroke::Narrow)
                .or_else(|| Pairs::new(n, between, row).map(Stroke::Middling))
                .or_else(|| Pairs::new(n, between, row).map(Stroke::Wide));
            Some((narrowest?, 8 * 48))
        };
        let stroke = |part: &Part| match *part {
            Part::Text(text) => Some((Stroke::Text(text), text.len())),
            Part::Number { width: 0 } => Some((Stroke::Number, NUMBER_ROOM)),
            Part::Columns => pairs(style.list_separator(), &listed),
            Part::Board if board.blocked.is_empty() => pairs("\n", &drawn),
            _ => None,
        };
        let between = Short::new(recipe.between.as_bytes());
        let parts = [Part::Text(between)]
            .into_iter()
            .filter(|_| between.len() > 0)
            .chain(recipe.each.0.iter().copied());
        let (strokes, lengths): (Vec<_>, Vec<usize>) =
            parts.map(|part| stroke(&part)).collect::<Option<_>>()?;
        (!style.transpose && lengths.iter().sum::<usize>() < ROOM).then_some(Self { n, strokes })
    }

    /// `number` is that of the first.
    pub fn write(
        &self,
        out: &mut Buffer<impl Write>,
        solutions: &[Packed],
        number: u64,
    ) -> io::Result<()> {
        // All but the last digit of the number, which has three or more.
        let tens = |number: u64| {
            let mut digits = [0; NUMBER_ROOM];
            let len = put_number(&mut digits, number / 10);
            Short::new(&digits[..len])
        };
        let has_number = self.strokes.iter().any(|stroke| matches!(stroke, Stroke::Number));
        let mut leading = tens(number);
        for (&solution, number) in solutions.iter().zip(number..) {
            if has_number && number % 10 == 0 {
                leading = tens(number);
            }
            let room: &mut Room = out
                .spare(size_of::<Room>())?
                .first_chunk_mut()
                .expect("there is as much room as was asked for");
            let mut len = 0;
            for stroke in &self.strokes {
                len = match stroke {
                    Stroke::Text(text) => len + text.put(&mut room[len % ROOM..]),
                    Stroke::Number => {
                        len += leading.put(&mut room[len % ROOM..]);
                        room[len % ROOM] = b'0' + (number % 10) as u8;
                        len + 1
                    }
                    Stroke::Narrow(pairs) => pairs.put(room, len, self.n, solution),
                    Stroke::Middling(pairs) => pairs.put(room, len, self.n, solution),
                    Stroke::Wide(pairs) => pairs.put(room, len, self.n, solution),
                };
            }
            out.advance(len);
        }
        Ok(())
    }
}
