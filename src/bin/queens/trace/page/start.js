// Fills in the parts of the page that never change, and shows the first position.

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
