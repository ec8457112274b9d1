// Shows the array A, and the current row or the call stack, as they are before the next lines of pseudocode run.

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
  const boxes = byId("array");
  boxes.innerHTML = html;
  // On a narrow screen a long array scrolls sideways. Keep the current box in the middle.
  const currentLeft = boxes.querySelector(".now")?.offsetLeft ?? 0;
  boxes.scrollLeft = currentLeft - boxes.clientWidth / 2;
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
}
