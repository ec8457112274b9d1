// The list of the solutions that were found. Each entry is a button that jumps to its solution.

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
  // After the user steps back, the list has solutions that the search has not found yet.
  for (const [index, entry] of Array.from(list.children).entries()) {
    entry.classList.toggle("not-yet-found", index >= found);
  }

  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const isAtSolution = solutionPositions[found - 1] === position;
  if (isAtSolution) list.children[found - 1].ariaCurrent = "true";

  // Scroll the list only at a solution, or when the number found has changed. At other steps the user
  // can then scroll it, even during Play.
  if (isAtSolution || found !== scrolledToSolution) {
    scrolledToSolution = found;
    if (found === 0) list.scrollTop = 0;
    else scrollListTo(list.children[found - 1]);
  }
}
