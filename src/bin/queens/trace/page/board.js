// Draws the board, the marks on it, and the legend of those marks.

// The side of a square. The marks below are drawn for this size.
const SIDE = 40;

// A mark is SVG text that draws something on the top left square. `onSquare` moves it to another square.
const onSquare = (row, column, mark) => `<g transform="translate(${column * SIDE} ${row * SIDE})">${mark}</g>`;
const filledSquare = (cssClass) => `<rect width="${SIDE}" height="${SIDE}" class="${cssClass}"/>`;
// An outline around a square. With "" as its class, it marks the square that is being tried.
const frame = (cssClass) => `<rect x="1.5" y="1.5" width="37" height="37" rx="3" class="frame ${cssClass}"/>`;
const fullQueen = (cssClass) => `<use href="#queen" class="${cssClass}"/>`;
// The two queens of a conflict are small, so that the line between them shows even if they are neighbours.
const smallQueen = (cssClass) => `<use href="#queen" class="${cssClass}" transform="translate(7.2 6.2) scale(.64)"/>`;
const attackerMark = (cssClass) => `<circle cx="20" cy="20" r="13.5" class="attacker"/>${smallQueen(cssClass)}`;

const ATTACKED_MARK = `<rect x="6.5" y="6.5" width="27" height="27" rx="2" class="attacked"/>${smallQueen("white")}`;
const BLOCKED_MARK = `${filledSquare("blocked")}<path d="M13 13l14 14m0-14l-14 14" class="cross"/>`;
const GIVEN_MARK =
  `<circle cx="20" cy="20" r="18" class="given"/>` +
  `<use href="#queen" class="white" transform="translate(3 2) scale(.85)"/>`;

// The y of the middle of a row, or the x of the middle of a column.
const middleOf = (index) => (index + 0.5) * SIDE;

// A larger board is shown at a smaller scale, so its labels need a larger font: 7.8 for n = 4, and 12.6 for n = 8.
function labelFontSize() {
  const BASE_FONT_SIZE = 3;
  const FONT_SIZE_PER_ROW = 1.2;
  const MAX_FONT_SIZE = 22;
  return Math.min(MAX_FONT_SIZE, BASE_FONT_SIZE + FONT_SIZE_PER_ROW * n);
}

function drawSquares() {
  const fontSize = labelFontSize();
  // The margin above and to the left of the board holds labels of two digits.
  const margin = 1.9 * fontSize;
  const label = (x, y, index) => `<text x="${x}" y="${y}" font-size="${fontSize}">${index + base}</text>`;
  let svg = "";
  for (let index = 0; index < n; index++) {
    svg += label(-margin / 2, middleOf(index), index);
    svg += label(middleOf(index), -margin / 2, index);
  }
  for (let row = 0; row < n; row++) {
    for (let column = 0; column < n; column++) {
      const isDark = (row + column) % 2 === 1;
      svg += onSquare(row, column, filledSquare(isDark ? "dark" : "light"));
    }
  }
  for (const [row, column] of trace.blocked) svg += onSquare(row, column, BLOCKED_MARK);
  byId("squares").innerHTML = svg;
  const RIGHT_AND_BOTTOM_MARGIN = 2;
  const size = margin + n * SIDE + RIGHT_AND_BOTTOM_MARGIN;
  byId("board").setAttribute("viewBox", `${-margin} ${-margin} ${size} ${size}`);
}

function drawLegend() {
  const entry = (mark, meaning) => `<li><svg viewBox="0 0 ${SIDE} ${SIDE}">${filledSquare("light")}${mark}</svg>${meaning}</li>`;
  let html = "";
  if (trace.given.length > 0) html += entry(GIVEN_MARK, "given queen");
  if (trace.blocked.length > 0) html += entry(BLOCKED_MARK, "blocked square");
  html += entry(attackerMark("queen"), "attacker");
  html += entry(ATTACKED_MARK, "attacked");
  html += entry(fullQueen("faded") + frame("removed"), "removed queen");
  byId("legend").innerHTML = html;
}

function conflictMarks({ row, column, attackerRow, attackerColumn }) {
  const [x1, y1, x2, y2] = [attackerColumn, attackerRow, column, row].map(middleOf);
  const cssClass = isGiven(attackerRow, attackerColumn) ? "given" : "queen";
  return (
    `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" class="attack"/>` +
    onSquare(attackerRow, attackerColumn, attackerMark(cssClass)) +
    onSquare(row, column, ATTACKED_MARK)
  );
}

// The queens that the search has placed, and the given ones.
function queenMarks(queens, step) {
  // The attacker is left out, because `conflictMarks` draws it.
  const isAttacker = (row, column) => step.kind === CONFLICT && row === step.attackerRow && column === step.attackerColumn;
  const isSolved = step.kind === SOLUTION || step.kind === STOPPED;
  let svg = "";
  for (const [row, column] of queens.entries()) {
    if (!isAttacker(row, column)) svg += onSquare(row, column, fullQueen("queen"));
    if (isSolved) svg += onSquare(row, column, frame("solved"));
  }
  for (const [row, column] of trace.given) {
    if (!isAttacker(row, column)) svg += onSquare(row, column, GIVEN_MARK);
  }
  return svg;
}

function backtrackMarks({ row, column }) {
  // A given queen stays on the board.
  const fadedQueen = isGiven(row, column) ? "" : onSquare(row, column, fullQueen("faded"));
  return fadedQueen + onSquare(row, column, frame("removed"));
}

function drawPieces(queens, step) {
  const { kind, row, column } = step;
  let svg = queenMarks(queens, step);
  if (kind === CONFLICT) svg += conflictMarks(step);
  if (kind === PLACE || kind === BLOCKED) svg += onSquare(row, column, frame(""));
  if (kind === BACKTRACK) svg += backtrackMarks(step);
  byId("pieces").innerHTML = svg;
}
