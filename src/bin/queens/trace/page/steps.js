// Reads the recorded search. html.rs defines `trace` before this file, and lists the other files of the script.
//
// Position 0 is the start, position p shows the p-th step, and position `lastPosition` is the end.

const { n, base, recursive } = trace;
const byId = (id) => document.getElementById(id);

// The kinds of step. html.rs writes the first five as these letters.
const PLACE = "P";
const CONFLICT = "C";
const BLOCKED = "X";
const BACKTRACK = "B";
const SOLUTION = "S";
const START = "start";
const END = "end";
const STOPPED = "stopped"; // by --limit

const STEP_LENGTH = 5;
const stepCount = trace.steps.length / STEP_LENGTH;
const lastPosition = stepCount + 1;

// A step is five characters: its kind, its row and column, and the attacker's row and column.
// `C1100` is a conflict of (1,1) with the queen on (0,0). `trace.digits` has one character for each number up to 63.
// In a backtrack, the square is that of the queen which is removed.
function stepAt(position) {
  if (position === 0) return { kind: START };
  if (position === lastPosition) return { kind: trace.complete ? END : STOPPED };
  const [kind, ...digits] = trace.steps.slice((position - 1) * STEP_LENGTH, position * STEP_LENGTH);
  const [row, column, attackerRow, attackerColumn] = digits.map((digit) => trace.digits.indexOf(digit));
  return { kind, row, column, attackerRow, attackerColumn };
}

const triesSquare = (kind) => kind === PLACE || kind === CONFLICT || kind === BLOCKED;

function isGiven(row, column) {
  return trace.given.some(([givenRow, givenColumn]) => givenRow === row && givenColumn === column);
}

// The tables below let the page show any position without replaying the steps before it.
//
// The queens on the board are a linked list, from the queen in the last filled row up to the top row.
// A queen's id is the position of the step that placed it.
const NO_QUEEN = 0;
// For each position, the id of the queen in the last filled row.
const lastQueen = new Int32Array(lastPosition + 1);
// For each queen's id, the id of the queen in the row above.
const queenAbove = new Int32Array(lastPosition + 1);

// For each position, the counts up to and including its step.
const squaresTried = new Int32Array(lastPosition + 1);
const queensPlaced = new Int32Array(lastPosition + 1);
const solutionsFound = new Int32Array(lastPosition + 1);

// The position of each solution.
const solutionPositions = [];

function fillTables() {
  // The ids of the queens on the board, from the top row down.
  const queens = [];
  let tried = 0;
  let placed = 0;
  for (let position = 1; position <= lastPosition; position++) {
    const { kind, row } = stepAt(position);
    // A step in a row removes the queens of that row and below. Setting `length` cuts the array.
    if (triesSquare(kind) || kind === BACKTRACK) queens.length = row;
    if (kind === END) queens.length = 0;
    if (triesSquare(kind)) tried++;
    if (kind === PLACE) {
      placed++;
      queenAbove[position] = queens.at(-1) ?? NO_QUEEN;
      queens.push(position);
    }
    if (kind === SOLUTION) solutionPositions.push(position);
    lastQueen[position] = queens.at(-1) ?? NO_QUEEN;
    squaresTried[position] = tried;
    queensPlaced[position] = placed;
    solutionsFound[position] = solutionPositions.length;
  }
}

// The columns of the queens on the board, from the top row down.
function queensAt(position) {
  const columns = [];
  for (let queen = lastQueen[position]; queen !== NO_QUEEN; queen = queenAbove[queen]) {
    columns.unshift(stepAt(queen).column);
  }
  return columns;
}
