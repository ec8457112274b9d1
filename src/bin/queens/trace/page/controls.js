// What the buttons, the slider and the keys do.

function jumpTo(position) {
  show(position);
  pause();
}

// `stepBack`, `stepForward` and `jumpToNextSolution` do nothing when there is nowhere to go.
function stepBack() {
  if (currentPosition > 0) jumpTo(currentPosition - 1);
}

function stepForward() {
  if (currentPosition < lastPosition) jumpTo(currentPosition + 1);
}

function jumpToNextSolution() {
  // The number of solutions found so far is also the index of the next one.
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

// Whether the focus was last moved by a click or a tap, and not by the Tab key.
let isFocusFromClick = false;

// Whether the element with the focus has its own use for this key.
function belongsToControl({ key, target }) {
  // After a click, Space plays. After Tab, Space presses the control, as it does on other pages.
  if (key === " ") return target.matches("button, select") && !isFocusFromClick;
  return target.matches("select") && ["ArrowLeft", "ArrowRight", "Home", "End"].includes(key);
}

function onKeyDown(event) {
  const { key, target } = event;
  if (key === "Tab") isFocusFromClick = false;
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

// A browser presses the focused button when Space is released. That must not happen if Space meant Play.
function onKeyUp(event) {
  if (event.key === " " && !belongsToControl(event)) event.preventDefault();
}

function connectControls() {
  byId("back").onclick = stepBack;
  byId("forward").onclick = stepForward;
  byId("next").onclick = jumpToNextSolution;
  byId("play").onclick = togglePlay;
  byId("slider").oninput = (event) => jumpTo(Number(event.target.value));
  byId("solutions").onclick = onSolutionClick;
  document.onpointerdown = () => (isFocusFromClick = true);
  document.onkeydown = onKeyDown;
  document.onkeyup = onKeyUp;
  // `show` keeps the page from getting shorter. A new window size needs a new height.
  window.onresize = () => (byId("main").style.minHeight = "");
  window.onhashchange = showPositionFromUrl;
  window.onpageshow = showPositionFromUrl;
  setInterval(allowAnotherUrlChange, URL_INTERVAL_MS);
}
