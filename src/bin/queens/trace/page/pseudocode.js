// The pseudocode of both algorithms, and which of its lines are marked at each step.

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

function linesOfRecursion({ kind, column }, previousStep) {
  const { enter, report, loop, unsafe, call, resume, leave } = RECURSION;
  // A call returns after a backtrack and after a solution. Its caller then goes on.
  const hasReturned = previousStep.kind === BACKTRACK || previousStep.kind === SOLUTION;
  const toNextColumn = hasReturned ? [resume, loop] : [loop];
  // The first column is tried just after the call begins.
  const beforeTest = column === 0 ? [enter, report, loop] : toNextColumn;
  switch (kind) {
    case START:
      return { justRun: [], next: [enter] };
    case CONFLICT:
    case BLOCKED:
      return { justRun: beforeTest, next: [unsafe] };
    case PLACE:
      return { justRun: [...beforeTest, unsafe], next: [call] };
    case SOLUTION:
      return { justRun: [enter], next: [report] };
    case BACKTRACK:
      return { justRun: toNextColumn, next: [leave] };
    case END:
      return { justRun: [...toNextColumn, leave], next: [] };
    case STOPPED:
      return { justRun: [], next: [] };
  }
}

function markCode(position) {
  const step = stepAt(position);
  const previousStep = stepAt(Math.max(position - 1, 0));
  const { justRun, next } = recursive ? linesOfRecursion(step, previousStep) : linesOfLoop(step);
  for (const [index, line] of pseudocode.entries()) {
    const item = byId("code").children[index];
    item.classList.toggle("just-run", justRun.includes(line));
    item.classList.toggle("next", next.includes(line));
  }
  // A narrow screen repeats the next lines under the controls.
  const nextLines = next.map((line) => line.trim()).join("; ");
  byId("next-lines").textContent = next.length > 0 ? nextLines : "(no more lines run)";
}
