// Replays a search. html.rs records it, and defines `trace` just before this script.
//
// Position 0 is the start, position p shows the p-th step, and position `lastPosition` is the end.
// At each position, the variables are shown as they are before the marked lines of pseudocode run.

const { n, base, recursive } = trace;
const byId = (id) => document.getElementById(id);

// ---- The steps ----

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

// `C1100` is a conflict of (1,1) with the queen on (0,0).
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
// The queens on the board are a linked list, from the lowest queen up to the top row.
// A queen's id is the position of the step that placed it.
const NO_QUEEN = 0;
// For each position, the id of the lowest queen on the board.
const lowestQueen = new Int32Array(lastPosition + 1);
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
    lowestQueen[position] = queens.at(-1) ?? NO_QUEEN;
    squaresTried[position] = tried;
    queensPlaced[position] = placed;
    solutionsFound[position] = solutionPositions.length;
  }
}

// The columns of the queens on the board, from the top row down.
function queensAt(position) {
  const columns = [];
  for (let queen = lowestQueen[position]; queen !== NO_QUEEN; queen = queenAbove[queen]) {
    columns.unshift(stepAt(queen).column);
  }
  return columns;
}

// ---- The board ----

// The side of a square. The marks below are drawn for this size.
const SIDE = 40;

// A mark is SVG text that draws something on the top left square. `onSquare` moves it to another square.
const onSquare = (row, column, mark) => `<g transform="translate(${column * SIDE} ${row * SIDE})">${mark}</g>`;
const filledSquare = (cssClass) => `<rect width="${SIDE}" height="${SIDE}" class="${cssClass}"/>`;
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
  const MAX_FONT_SIZE = 22;
  return Math.min(MAX_FONT_SIZE, 3 + 1.2 * n);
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

// ---- The message ----

const squareName = (row, column) => `(${row + base},${column + base})`;
const solutionCount = (number) => (number === 1 ? "1 solution" : `${number} solutions`);

function describeConflict({ row, column, attackerRow, attackerColumn }) {
  let line = "diagonal";
  if (attackerRow === row) line = "row";
  else if (attackerColumn === column) line = "column";
  const queen = isGiven(attackerRow, attackerColumn) ? "given queen" : "queen";
  return `${squareName(row, column)} is in the same ${line} as the ${queen} on ${squareName(attackerRow, attackerColumn)}.`;
}

function describeBacktrack({ row, column }) {
  const queenRow = row + base;
  const finishedRow = queenRow + 1;
  const cause = recursive
    ? `check(${finishedRow}) has no column left, and returns to check(${queenRow}).`
    : `Row ${finishedRow} has no column left (A[${finishedRow}] is off the board), so i goes back to ${queenRow}.`;
  const queen = `The queen on ${squareName(row, column)}`;
  if (column === n - 1) return `${cause} ${queen} is in the last column, so this row is finished too.`;
  if (isGiven(row, column)) return `${cause} ${queen} is given, but the search still tries the rest of its row.`;
  return `${cause} ${queen} moves to the next column.`;
}

function describeEnd() {
  const result = recursive ? `check(${base}) has returned` : `i &lt; ${base}`;
  const count = solutionPositions.length;
  const total = count > 0 ? `The total is ${solutionCount(count)}.` : "There is no solution.";
  return `Row ${base} has no column left, so ${result}. ${total}`;
}

function describe(position, step) {
  switch (step.kind) {
    case START:
      return "<b>Start.</b> The search begins in the top left corner.";
    case PLACE:
      return `<b>Place.</b> ${squareName(step.row, step.column)} is safe.`;
    case CONFLICT:
      return `<b class="bad">Conflict.</b> ${describeConflict(step)}`;
    case BLOCKED:
      return `<b class="bad">Blocked.</b> No queen may stand on ${squareName(step.row, step.column)}.`;
    case BACKTRACK:
      return `<b>Backtrack.</b> ${describeBacktrack(step)}`;
    case SOLUTION:
      return `<b class="good">Solution ${solutionsFound[position]}.</b> Every row has its queen.`;
    case END:
      return `<b>End.</b> ${describeEnd()}`;
    case STOPPED:
      return `<b>Stopped.</b> --limit asked for ${solutionCount(solutionPositions.length)}, so the rest was not searched.`;
  }
}

// ---- The variables ----

// The current row (the loop's i, or the k of the innermost call), and the entries of A that are set.
function variablesAt(queens, { kind, row, column }) {
  switch (kind) {
    case START:
      return { currentRow: 0, array: [] };
    case PLACE:
      return { currentRow: row, array: queens };
    case CONFLICT:
    case BLOCKED:
      return { currentRow: row, array: [...queens, column] };
    case BACKTRACK: {
      // The search is still in the row that it has finished. In the loop, that row's entry of A has
      // gone one past the last column. In the recursion it stays at the last column.
      const finishedEntry = recursive ? n - 1 : n;
      return { currentRow: row + 1, array: [...queens, column, finishedEntry] };
    }
    case SOLUTION:
    case STOPPED:
      return { currentRow: recursive ? n : n - 1, array: queens };
    case END:
      return { currentRow: -1, array: [] };
  }
}

// A box that holds one entry of A, one call, or the value of i.
const box = (isCurrent, html) => `<span class="${isCurrent ? "now" : ""}">${html}</span>`;

function drawArray({ currentRow, array }) {
  // The loop keeps the other rows in the first column. The recursion has not set them.
  const unset = recursive ? "&ndash;" : base;
  let html = "";
  for (let row = 0; row < n; row++) {
    const entry = row < array.length ? array[row] + base : unset;
    html += box(row === currentRow, `<small>${row + base}</small>${entry}`);
  }
  byId("array").innerHTML = html;
}

function callStack(currentRow) {
  if (currentRow < 0) return "empty";
  let html = "";
  for (let k = 0; k <= currentRow; k++) html += box(k === currentRow, `check(${k + base})`);
  return html;
}

function drawVariables(queens, step) {
  const variables = variablesAt(queens, step);
  const { currentRow } = variables;
  drawArray(variables);
  byId("state").innerHTML = recursive ? callStack(currentRow) : box(true, `i = ${currentRow + base}`);
  // On a narrow screen these two scroll sideways. Keep the current box in the middle.
  for (const boxes of [byId("array"), byId("state")]) {
    const currentLeft = boxes.querySelector(".now")?.offsetLeft ?? 0;
    boxes.scrollLeft = currentLeft - boxes.clientWidth / 2;
  }
}

// ---- The pseudocode ----

// The lines of each algorithm, in order. The keys are names for `linesOfLoop` and `linesOfRecursion` to use.
const LOOP = {
  start: `every A[i] = ${base}; i = ${base}`,
  loop: `while i >= ${base}:`,
  onBoard: "  if A[i] is on the board:",
  unsafe: "    if it is not safe: A[i] += 1",
  goDown: `    else if i < ${n - 1 + base}: i += 1`,
  report: "    else: report A; A[i] += 1",
  goUp: `  else: A[i] = ${base}; i -= 1`,
  moveOn: `    if i >= ${base}: A[i] += 1`,
};

const RECURSION = {
  enter: "check(k):",
  report: `  if k == ${n + base}: report A and return`,
  loop: `  for A[k] = ${base} to ${n - 1 + base}:`,
  unsafe: "    if A[k] is not safe: next column",
  call: "    else: check(k + 1)",
  resume: "      when it returns: next column",
  leave: "  return",
};

const pseudocode = Object.values(recursive ? RECURSION : LOOP);

// The lines to mark at a step: those that have just run, and those that run next. Each list is in running order.
function linesOfLoop({ kind }) {
  const { start, loop, onBoard, unsafe, goDown, report, goUp, moveOn } = LOOP;
  switch (kind) {
    case START:
      return { justRun: [], next: [start] };
    case CONFLICT:
    case BLOCKED:
      return { justRun: [loop, onBoard], next: [unsafe] };
    case PLACE:
      // In the last row the test of `goDown` fails, and the next step is the solution.
      return { justRun: [loop, onBoard, unsafe], next: [goDown] };
    case SOLUTION:
      return { justRun: [loop, onBoard, unsafe, goDown], next: [report] };
    case BACKTRACK:
      return { justRun: [loop, onBoard], next: [goUp, moveOn] };
    case END:
      return { justRun: [onBoard, goUp, moveOn], next: [loop] };
    case STOPPED:
      return { justRun: [], next: [] };
  }
}

function linesOfRecursion({ kind, column }) {
  const { enter, report, loop, unsafe, call, resume, leave } = RECURSION;
  // The first column is tried just after the call begins.
  const beforeTest = column === 0 ? [enter, report, loop] : [loop];
  switch (kind) {
    case START:
      return { justRun: [], next: [enter] };
    case CONFLICT:
    case BLOCKED:
      return { justRun: beforeTest, next: [unsafe] };
    case PLACE:
      return { justRun: [...beforeTest, unsafe], next: [call] };
    case SOLUTION:
      return { justRun: [enter], next: [report, resume] };
    case BACKTRACK:
      return { justRun: [loop], next: [leave, resume] };
    case END:
      return { justRun: [loop, leave], next: [] };
    case STOPPED:
      return { justRun: [], next: [] };
  }
}

function markCode(step) {
  const { justRun, next } = recursive ? linesOfRecursion(step) : linesOfLoop(step);
  for (const [index, line] of pseudocode.entries()) {
    const item = byId("code").children[index];
    item.classList.toggle("just-run", justRun.includes(line));
    item.classList.toggle("next", next.includes(line));
  }
  // A narrow screen repeats the next lines under the controls.
  const nextLines = next.map((line) => line.trim()).join("; ");
  byId("next-lines").textContent = next.length > 0 ? nextLines : "(no more lines run)";
}

// ---- The list of solutions ----

function solutionButton(position) {
  const columns = queensAt(position).map((column) => column + base);
  return `<button data-position="${position}"><b>${solutionsFound[position]}</b> ${columns.join(" ")}</button>`;
}

// Scrolls the list, but not the page, just far enough to show `entry`.
function scrollListTo(entry) {
  const OUTLINE = 2;
  const list = byId("solutions");
  const top = entry.offsetTop - OUTLINE;
  const bottom = entry.offsetTop + entry.offsetHeight + OUTLINE;
  if (top < list.scrollTop) list.scrollTop = top;
  else if (bottom > list.scrollTop + list.clientHeight) list.scrollTop = bottom - list.clientHeight;
}

// The number of the solution that the list was last scrolled to.
let scrolledToSolution = 0;

function drawSolutions(position) {
  const list = byId("solutions");
  const found = solutionsFound[position];
  // Entries are never removed or made again, even when the user steps back. Otherwise a button
  // that was just clicked could move away, or lose the keyboard focus.
  const unlisted = solutionPositions.slice(list.children.length, found);
  list.insertAdjacentHTML("beforeend", unlisted.map(solutionButton).join(""));
  // page.css shows this text while the list is empty.
  list.dataset.ifEmpty = position === lastPosition ? "None" : "None yet";

  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const isAtSolution = solutionPositions[found - 1] === position;
  if (isAtSolution) list.children[found - 1].ariaCurrent = "true";

  // Between two solutions the list is not scrolled, so that the user can scroll it during Play.
  if (isAtSolution || found !== scrolledToSolution) {
    scrolledToSolution = found;
    if (found === 0) list.scrollTop = 0;
    else scrollListTo(list.children[found - 1]);
  }
}

// ---- Showing a position ----

let currentPosition = 0;

function show(wanted) {
  const position = Math.max(0, Math.min(lastPosition, wanted));
  currentPosition = position;
  const step = stepAt(position);
  const queens = queensAt(position);
  // Never let the page get shorter. If it did while scrolled to its end, the controls would move.
  byId("main").style.minHeight = `${byId("main").offsetHeight}px`;
  drawPieces(queens, step);
  drawVariables(queens, step);
  markCode(step);
  drawSolutions(position);
  byId("message").innerHTML = describe(position, step);
  byId("slider").value = position;
  byId("step").textContent = `${position === lastPosition ? "end" : position} / ${stepCount}`;
  byId("tried").textContent = squaresTried[position];
  byId("placed").textContent = queensPlaced[position];
  byId("found").textContent = solutionsFound[position];
  byId("back").ariaDisabled = position === 0;
  byId("forward").ariaDisabled = position === lastPosition;
  byId("next").ariaDisabled = solutionsFound[position] === solutionPositions.length;
}

// ---- The URL, which holds the position: search.html#step=9 ----

// Safari allows only 100 changes of the URL in 30 seconds. So each change uses up one of `changesLeft`,
// and one is added back in each interval. A change that finds none left waits for the next interval.
const MAX_QUICK_CHANGES = 20;
const INTERVAL_MS = 400;
let changesLeft = MAX_QUICK_CHANGES;
let isUrlOutdated = false;

function updateUrl() {
  if (changesLeft === 0) {
    isUrlOutdated = true;
    return;
  }
  changesLeft--;
  isUrlOutdated = false;
  history.replaceState(null, "", `#step=${currentPosition}`);
}

function allowAnotherChange() {
  changesLeft = Math.min(changesLeft + 1, MAX_QUICK_CHANGES);
  if (isUrlOutdated) updateUrl();
}

function showPositionFromUrl() {
  const match = location.hash.match(/^#step=(\d+)$/);
  show(match ? Number(match[1]) : 0);
}

// ---- Playing ----

// The most time that one frame may add. A hidden tab gets no frames, and must not jump ahead when it is shown again.
const MAX_FRAME_MS = 250;

// The request for the next frame, or null while paused.
let animation = null;

function play() {
  if (currentPosition === lastPosition) show(0);
  byId("play").textContent = "Pause";
  // A screen reader should not read out every step during Play.
  byId("message").ariaLive = "off";
  let previousTime = performance.now();
  // The steps that should have been shown by now, with fractions. The first is shown at once.
  let stepsDue = 1;
  const onFrame = (time) => {
    const elapsedMs = Math.min(Math.max(time - previousTime, 0), MAX_FRAME_MS);
    previousTime = time;
    const stepsPerSecond = Number(byId("speed").value);
    stepsDue += (elapsedMs * stepsPerSecond) / 1000;
    const wholeSteps = Math.floor(stepsDue);
    stepsDue -= wholeSteps;
    if (wholeSteps > 0) {
      show(currentPosition + wholeSteps);
      updateUrl();
    }
    if (currentPosition === lastPosition) pause();
    else animation = requestAnimationFrame(onFrame);
  };
  animation = requestAnimationFrame(onFrame);
}

function pause() {
  cancelAnimationFrame(animation);
  animation = null;
  byId("play").textContent = "Play";
  byId("message").ariaLive = "polite";
  updateUrl();
}

function togglePlay() {
  if (animation === null) play();
  else pause();
}

// ---- The controls ----

function jumpTo(position) {
  show(position);
  pause();
}

// These three do nothing while their button is grey.
function stepBack() {
  if (currentPosition > 0) jumpTo(currentPosition - 1);
}

function stepForward() {
  if (currentPosition < lastPosition) jumpTo(currentPosition + 1);
}

function jumpToNextSolution() {
  const found = solutionsFound[currentPosition];
  if (found < solutionPositions.length) jumpTo(solutionPositions[found]);
}

function onSolutionClick(event) {
  const button = event.target.closest("button");
  if (!button) return;
  jumpTo(Number(button.dataset.position));
  byId("board").scrollIntoView({ block: "nearest" });
}

const KEY_ACTIONS = {
  ArrowLeft: stepBack,
  ArrowRight: stepForward,
  Home: () => jumpTo(0),
  End: () => jumpTo(lastPosition),
  n: jumpToNextSolution,
  N: jumpToNextSolution,
  " ": togglePlay,
};

// Whether the element with the focus has its own use for this key.
function belongsToControl({ key, target }) {
  if (target.matches("select")) return [" ", "ArrowLeft", "ArrowRight", "Home", "End"].includes(key);
  return target.matches("button") && key === " ";
}

function onKeyDown(event) {
  const { key, target } = event;
  const togglesPlay = key === " " || (key === "Enter" && target === byId("play"));
  if (event.repeat && togglesPlay) {
    // Holding the key down must not switch between Play and Pause again and again.
    event.preventDefault();
    return;
  }
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const action = KEY_ACTIONS[key];
  if (!action || hasModifier || belongsToControl(event)) return;
  event.preventDefault();
  action();
}

function connectControls() {
  byId("back").onclick = stepBack;
  byId("forward").onclick = stepForward;
  byId("next").onclick = jumpToNextSolution;
  byId("play").onclick = togglePlay;
  byId("slider").oninput = (event) => jumpTo(Number(event.target.value));
  byId("solutions").onclick = onSolutionClick;
  document.onkeydown = onKeyDown;
  window.onresize = () => (byId("main").style.minHeight = "");
  window.onhashchange = showPositionFromUrl;
  window.onpageshow = showPositionFromUrl;
  setInterval(allowAnotherChange, INTERVAL_MS);
}

// ---- Starting ----

function fillFixedParts() {
  const title = n === 1 ? "1 queen" : `${n} queens`;
  document.title = `${title}, step by step`;
  byId("title").textContent = title;
  byId("subtitle").textContent = `The ${recursive ? "recursive" : "iterative"} search, step by step`;
  byId("state-title").textContent = recursive ? "Call stack" : "Current row";
  byId("slider").max = lastPosition;
  for (const line of pseudocode) {
    const item = document.createElement("li");
    item.textContent = line;
    byId("code").append(item);
  }
  drawSquares();
  drawLegend();
}

fillTables();
fillFixedParts();
connectControls();
showPositionFromUrl();
