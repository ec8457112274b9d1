// Says in words what happens at a step.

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
