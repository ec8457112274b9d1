// Shows one position of the search in every part of the page.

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
  markCode(position);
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
