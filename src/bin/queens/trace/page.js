// Replays `trace`. Position 0 is the start, and position p shows the p-th step.
const { n, base, recursive } = trace;
const last = trace.steps.length / 5;
const SIDE = 40;
const $ = (id) => document.getElementById(id);

function stepAt(position) {
  const [kind, ...digits] = trace.steps.slice(5 * position - 5, 5 * position);
  const [row, column, byRow, byColumn] = digits.map((digit) => trace.digits.indexOf(digit));
  return { kind, row, column, byRow, byColumn };
}

// One pass makes any position quick to show: `placedAt[p]` is the step that placed the
// lowest queen on the board, and `above[p]` leads from such a step to the row above.
const [placedAt, above, tried, placed, found] = Array.from({ length: 5 }, () => new Int32Array(last + 1));
const solutions = [];
for (let p = 1, path = []; p <= last; p++) {
  const { kind, row } = stepAt(p);
  if (kind === "S") solutions.push(p);
  else path.length = row;
  if (kind === "P") {
    above[p] = path.at(-1) ?? 0;
    path.push(p);
  }
  placedAt[p] = path.at(-1) ?? 0;
  tried[p] = tried[p - 1] + "PCX".includes(kind);
  placed[p] = placed[p - 1] + (kind === "P");
  found[p] = solutions.length;
}

function queensAt(position) {
  const columns = [];
  for (let p = placedAt[position]; p > 0; p = above[p]) columns.unshift(stepAt(p).column);
  return columns;
}

// Each line of pseudocode, with the kinds of step that it carries out ("0" is the start).
const end = n + base;
const code = recursive
  ? [
      ["check(k):", "0"],
      [`  if k == ${end}: report A and return`, "S"],
      [`  for A[k] = ${base} to ${end - 1}:`, ""],
      ["    if A[k] is not safe: next column", "CX"],
      ["    else: check(k + 1)", "P"],
      ["  return", "B"],
    ]
  : [
      [`every A[i] = ${base}; i = ${base}`, "0"],
      [`while i >= ${base}:`, ""],
      ["  if A[i] is on the board:", ""],
      ["    if it is not safe: A[i] += 1", "CX"],
      [`    else if i < ${end - 1}: i += 1`, "P"],
      ["    else: report A; A[i] += 1", "SL"],
      [`  else: A[i] = ${base}; i -= 1`, "B"],
      [`    if i >= ${base}: A[i] += 1`, "B"],
    ];

const square = (row, column) => `(${row + base},${column + base})`;
const isGiven = (row, column) => trace.given.some(([r, c]) => r === row && c === column);
const at = (row, column) => `transform="translate(${column * SIDE} ${row * SIDE})"`;
const queen = (row, column, look) => `<use href="#queen" class="${look}" ${at(row, column)}/>`;
const queenOnDisc = (row, column, disc, look) =>
  `<g ${at(row, column)}><circle cx="20" cy="20" r="18" class="${disc}"/>` +
  `<use href="#queen" class="${look}" transform="translate(3 2) scale(.85)"/></g>`;
const frame = (row, column, look) =>
  `<rect x="1.5" y="1.5" width="37" height="37" rx="3" class="focus ${look}" ${at(row, column)}/>`;

function drawSquares() {
  const font = Math.min(22, 3 + 1.2 * n);
  const margin = 1.9 * font;
  let svg = "";
  for (let row = 0; row < n; row++) {
    const middle = (row + 0.5) * SIDE;
    svg += `<text x="${-margin / 2}" y="${middle}" font-size="${font}">${row + base}</text>`;
    svg += `<text x="${middle}" y="${-margin / 2}" font-size="${font}">${row + base}</text>`;
    for (let column = 0; column < n; column++) {
      svg += `<rect width="40" height="40" class="${(row + column) % 2 ? "dark" : "light"}" ${at(row, column)}/>`;
    }
  }
  for (const [row, column] of trace.blocked) {
    svg += `<g ${at(row, column)}><rect width="40" height="40" class="blocked"/><path d="M13 13l14 14m0-14l-14 14" class="cross"/></g>`;
  }
  $("squares").innerHTML = svg;
  $("board").setAttribute("viewBox", `${-margin} ${-margin} ${n * SIDE + margin + 2} ${n * SIDE + margin + 2}`);
}

function drawPieces(queens, { kind, row, column, byRow, byColumn }) {
  let svg = "";
  if (kind === "C") {
    const [x1, y1, x2, y2] = [byColumn, byRow, column, row].map((line) => (line + 0.5) * SIDE);
    svg += `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" class="attack"/>`;
  }
  queens.forEach((c, r) => (svg += queen(r, c, "queen") + (kind === "S" ? frame(r, c, "solved") : "")));
  for (const [r, c] of trace.given) svg += queenOnDisc(r, c, "given", "on-disc");
  if (kind === "C") svg += queenOnDisc(byRow, byColumn, "ring", "queen") + queenOnDisc(row, column, "ring", "refused");
  if (kind === "B") svg += queen(row, column, "ghost") + frame(row, column, "lifted");
  if (kind === "P" || kind === "X") svg += frame(row, column, "");
  $("pieces").innerHTML = svg;
}

function describe(position, { kind, row, column, byRow, byColumn }) {
  const line = byRow === row ? "row" : byColumn === column ? "column" : "diagonal";
  const given = isGiven(byRow, byColumn) ? "given " : "";
  const text = {
    0: () => "<b>Start.</b> The search begins in the top left corner.",
    P: () => `<b>Place.</b> ${square(row, column)} is safe.`,
    C: () => `<b class="bad">Conflict.</b> ${square(row, column)} is in the same ${line} as the ${given}queen on ${square(byRow, byColumn)}.`,
    X: () => `<b class="bad">Blocked.</b> No queen may stand on ${square(row, column)}.`,
    B: () => `<b>Backtrack.</b> Row ${row + 1 + base} has no column left, so the queen on ${square(row, column)} moves on.`,
    S: () => `<b class="good">Solution ${found[position]}.</b> Every row has its queen.`,
  }[kind]();
  if (position < last) return text;
  return text + (trace.complete ? " Nothing is left to try: the search ends." : " The trace stops here.");
}

function drawState(queens, { kind, row, column }) {
  const array = kind === "0" || kind === "S" || kind === "P" ? queens : [...queens, column];
  const now = kind === "0" ? 0 : kind === "S" ? n - !recursive : row;
  const span = (isNow, text) => `<span class="${isNow ? "now" : ""}">${text}</span>`;
  const entry = (i) => (i < array.length ? array[i] + base : recursive ? "–" : base);
  $("array").innerHTML = Array.from({ length: n }, (_, i) => span(i === now, `<small>${i + base}</small>${entry(i)}`)).join("");
  const depth = now + (kind === "B");
  $("state").innerHTML = recursive
    ? Array.from({ length: depth + 1 }, (_, k) => span(k === depth, `check(${k + base})`)).join("")
    : span(true, `i = ${now + base}`);
  // On the last row, the loop reports a solution instead of going down ("L").
  const doing = kind === "P" && row === n - 1 && !recursive ? "L" : kind;
  code.forEach(([, kinds], i) => $("code").children[i].classList.toggle("now", kinds.includes(doing)));
}

let position = 0;
let listed = -1;

function show(wanted) {
  position = Math.max(0, Math.min(last, wanted));
  const step = position ? stepAt(position) : { kind: "0" };
  const queens = queensAt(position);
  drawPieces(queens, step);
  drawState(queens, step);
  $("message").innerHTML = describe(position, step);
  $("slider").value = position;
  $("step").textContent = `${position} / ${last}`;
  $("tried").textContent = tried[position];
  $("placed").textContent = placed[position];
  $("found").textContent = found[position];
  $("back").ariaDisabled = position === 0;
  $("forward").ariaDisabled = position === last;
  $("next").ariaDisabled = found[position] === solutions.length;
  if (listed !== found[position]) {
    listed = found[position];
    const button = (p) => `<button data-position="${p}">${queensAt(p).map((column) => column + base).join(" ")}</button>`;
    $("solutions").innerHTML = solutions.slice(0, listed).map(button).join("") || "None yet";
    $("solutions").scrollTop = $("solutions").scrollHeight;
  }
}

let animation = null;

function pause() {
  cancelAnimationFrame(animation);
  animation = null;
  $("play").textContent = "Play";
  $("message").ariaLive = "polite";
}

function togglePlay() {
  if (animation !== null) return pause();
  if (position === last) show(0);
  $("play").textContent = "Pause";
  $("message").ariaLive = "off";
  let [before, due] = [performance.now(), 1];
  const tick = (now) => {
    due += (Math.min(Math.max(now - before, 0), 250) * $("speed").value) / 1000;
    before = now;
    if (due >= 1) show(position + Math.floor(due));
    due %= 1;
    if (position === last) pause();
    else animation = requestAnimationFrame(tick);
  };
  animation = requestAnimationFrame(tick);
}

function jump(wanted) {
  pause();
  show(wanted);
}

const actions = {
  ArrowLeft: () => jump(position - 1),
  ArrowRight: () => jump(position + 1),
  Home: () => jump(0),
  End: () => jump(last),
  n: () => jump(solutions[found[position]] ?? position),
  " ": togglePlay,
};
$("back").onclick = actions.ArrowLeft;
$("forward").onclick = actions.ArrowRight;
$("next").onclick = actions.n;
$("play").onclick = togglePlay;
$("slider").oninput = (event) => jump(Number(event.target.value));
$("solutions").onclick = ({ target }) => target.dataset.position && jump(Number(target.dataset.position));
document.onkeydown = (event) => {
  const action = actions[event.key === "N" ? "n" : event.key];
  const control = event.target.tagName;
  const isNative = control === "SELECT" || (control === "BUTTON" && event.key === " ");
  if (!action || isNative || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};

$("title").textContent = n === 1 ? "1 queen" : `${n} queens`;
$("subtitle").textContent = `${recursive ? "The recursive" : "The iterative"} search, step by step`;
document.title = `${$("title").textContent}, step by step`;
$("state-title").textContent = recursive ? "Call stack" : "Current row";
for (const [text] of code) $("code").appendChild(document.createElement("li")).textContent = text;
$("slider").max = last;
drawSquares();
show(0);
