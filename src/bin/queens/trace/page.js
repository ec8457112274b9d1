// Replays `trace`. Position 0 is the start, position p shows the p-th step, and `last` is the end.
const { n, base, recursive } = trace;
const steps = trace.steps.length / 5;
const last = steps + 1;
const SIDE = 40;
const $ = (id) => document.getElementById(id);

function stepAt(position) {
  if (position === 0) return { kind: "0" };
  if (position === last) return { kind: trace.complete ? "E" : "T" };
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
  else if (kind !== "T") path.length = row ?? 0;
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

// Each line of pseudocode, with the kinds of step in which it acts, and those in which it is only
// tested. "0" is the start, "E" the end, "T" a stop at the limit, "F" a row's first try, and "L" a
// safe square on the last row, where the loop reports a solution instead of going down.
const end = n + base;
const code = recursive
  ? [
      ["check(k):", "0", "FS"],
      [`  if k == ${end}: report A and return`, "ST", "F"],
      [`  for A[k] = ${base} to ${end - 1}:`, "", "CXPBE"],
      ["    if A[k] is not safe: next column", "CX", "P"],
      ["    else: check(k + 1)", "P", ""],
      ["      when it returns: next column", "B", "S"],
      ["  return", "BE", ""],
    ]
  : [
      [`every A[i] = ${base}; i = ${base}`, "0", ""],
      [`while i >= ${base}:`, "E", "CXPLB"],
      ["  if A[i] is on the board:", "", "CXPLBE"],
      ["    if it is not safe: A[i] += 1", "CX", "PL"],
      [`    else if i < ${end - 1}: i += 1`, "P", "L"],
      ["    else: report A; A[i] += 1", "SLT", ""],
      [`  else: A[i] = ${base}; i -= 1`, "B", "E"],
      [`    if i >= ${base}: A[i] += 1`, "B", "E"],
    ];

const square = (row, column) => `(${row + base},${column + base})`;
const isGiven = (row, column) => trace.given.some(([r, c]) => r === row && c === column);
const at = (row, column) => `transform="translate(${column * SIDE} ${row * SIDE})"`;
const queen = (row, column, look) => `<use href="#queen" class="${look}" ${at(row, column)}/>`;
const given = (row, column) =>
  `<g ${at(row, column)}><circle cx="20" cy="20" r="18" class="given"/>` +
  `<use href="#queen" class="on-disc" transform="translate(3 2) scale(.85)"/></g>`;
const small = (look) => `<use href="#queen" class="${look}" transform="translate(7.2 6.2) scale(.64)"/>`;
const attacking = (row, column, look) => `<g ${at(row, column)}><circle cx="20" cy="20" r="13.5" class="ring"/>${small(look)}</g>`;
const attacked = (row, column) =>
  `<g ${at(row, column)}><rect x="6.5" y="6.5" width="27" height="27" rx="2" class="refused"/>${small("on-disc")}</g>`;
const blocked = (row, column) =>
  `<g ${at(row, column)}><rect width="40" height="40" class="blocked"/><path d="M13 13l14 14m0-14l-14 14" class="cross"/></g>`;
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
  for (const [row, column] of trace.blocked) svg += blocked(row, column);
  $("squares").innerHTML = svg;
  $("board").setAttribute("viewBox", `${-margin} ${-margin} ${n * SIDE + margin + 2} ${n * SIDE + margin + 2}`);
}

function drawLegend() {
  const marks = [
    [trace.given.length, given(0, 0), "given queen"],
    [trace.blocked.length, blocked(0, 0), "blocked square"],
    [true, attacking(0, 0, "queen"), "attacker"],
    [true, attacked(0, 0), "attacked"],
    [true, queen(0, 0, "ghost") + frame(0, 0, "lifted"), "taken back"],
  ];
  const entry = ([, mark, words]) => `<li><svg viewBox="0 0 40 40"><rect width="40" height="40" class="light"/>${mark}</svg>${words}</li>`;
  $("legend").innerHTML = marks.filter(([isUsed]) => isUsed).map(entry).join("");
}

function drawPieces(queens, { kind, row, column, byRow, byColumn }) {
  let svg = "";
  // The attacker is drawn small, so that the line shows even between neighbours.
  const isAttacker = (r, c) => kind === "C" && r === byRow && c === byColumn;
  queens.forEach((c, r) => (svg += (isAttacker(r, c) ? "" : queen(r, c, "queen")) + ("ST".includes(kind) ? frame(r, c, "solved") : "")));
  for (const [r, c] of trace.given) svg += isAttacker(r, c) ? "" : given(r, c);
  if (kind === "C") {
    const [x1, y1, x2, y2] = [byColumn, byRow, column, row].map((line) => (line + 0.5) * SIDE);
    svg += `<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}" class="attack"/>`;
    svg += attacking(byRow, byColumn, isGiven(byRow, byColumn) ? "given" : "queen") + attacked(row, column);
  }
  if (kind === "B") svg += (isGiven(row, column) ? "" : queen(row, column, "ghost")) + frame(row, column, "lifted");
  if (kind === "P" || kind === "X") svg += frame(row, column, "");
  $("pieces").innerHTML = svg;
}

const counted = (number) => `${number} solution${number === 1 ? "" : "s"}`;

function describeBacktrack(row, column) {
  const [below, here] = [row + 1 + base, row + base];
  const back = recursive
    ? `check(${below}) has no column left, and returns to check(${here}).`
    : `Row ${below} has no column left, so i goes back to ${here}.`;
  const next =
    column === n - 1
      ? "is in the last column, so this row is finished too"
      : isGiven(row, column)
        ? "is given, but the search still tries the rest of its row"
        : "moves on";
  return `${back} The queen on ${square(row, column)} ${next}.`;
}

function describe(position, { kind, row, column, byRow, byColumn }) {
  const line = byRow === row ? "row" : byColumn === column ? "column" : "diagonal";
  const attacker = `${isGiven(byRow, byColumn) ? "given " : ""}queen on ${square(byRow, byColumn)}`;
  const reason = recursive ? `check(${base}) has returned` : `i &lt; ${base}`;
  const total = solutions.length ? `The total is ${counted(solutions.length)}.` : "There is no solution.";
  return {
    0: () => "<b>Start.</b> The search begins in the top left corner.",
    P: () => `<b>Place.</b> ${square(row, column)} is safe.`,
    C: () => `<b class="bad">Conflict.</b> ${square(row, column)} is in the same ${line} as the ${attacker}.`,
    X: () => `<b class="bad">Blocked.</b> No queen may stand on ${square(row, column)}.`,
    B: () => `<b>Backtrack.</b> ${describeBacktrack(row, column)}`,
    S: () => `<b class="good">Solution ${found[position]}.</b> Every row has its queen.`,
    E: () => `<b>End.</b> Row ${base} has no column left, so ${reason}. ${total}`,
    T: () => `<b>Stopped.</b> --limit asked for ${counted(solutions.length)}, so the rest was not searched.`,
  }[kind]();
}

function drawState(queens, { kind, row, column }) {
  const array = "CXB".includes(kind) ? [...queens, column] : queens;
  const now = { 0: 0, S: n - !recursive, T: n - !recursive, E: -1 }[kind] ?? row;
  const span = (isNow, text) => `<span class="${isNow ? "now" : ""}">${text}</span>`;
  const entry = (i) => (i < array.length ? array[i] + base : recursive ? "&ndash;" : base);
  $("array").innerHTML = Array.from({ length: n }, (_, i) => span(i === now, `<small>${i + base}</small>${entry(i)}`)).join("");
  $("state").innerHTML = recursive
    ? Array.from({ length: now + 1 }, (_, k) => span(k === now, `check(${k + base})`)).join("") || "empty"
    : span(true, `i = ${now + base}`);
  // On a narrow screen these two scroll sideways.
  for (const strip of [$("array"), $("state")]) strip.scrollLeft = (strip.querySelector(".now")?.offsetLeft ?? 0) - strip.clientWidth / 2;
}

function drawCode({ kind, row, column }) {
  const doing = [kind === "P" && row === n - 1 && !recursive ? "L" : kind];
  if ("CXP".includes(kind) && column === 0) doing.push("F");
  const isAmong = (kinds) => doing.some((kind) => kinds.includes(kind));
  code.forEach(([, acts, tested], i) => ($("code").children[i].className = isAmong(acts) ? "now acts" : isAmong(tested) ? "now" : ""));
  const acting = Array.from($("code").querySelectorAll(".acts"), (line) => line.textContent.trim());
  // The inner call returns before the outer one goes on.
  $("line").textContent = (recursive ? acting.reverse() : acting).join("; ");
}

// The list only grows, so that an entry stays under the pointer, and keeps the focus.
function drawSolutions(position) {
  const list = $("solutions");
  const listed = list.children.length;
  const button = (p) =>
    `<button data-position="${p}"><b>${found[p]}</b> ${queensAt(p).map((column) => column + base).join(" ")}</button>`;
  list.insertAdjacentHTML("beforeend", solutions.slice(listed, found[position]).map(button).join(""));
  if (found[position] > listed) list.scrollTop = list.scrollHeight;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (solutions[found[position] - 1] === position) list.children[found[position] - 1].ariaCurrent = "true";
}

let position = 0;

// Safari allows 100 changes of address in 30 seconds. So each one spends a credit, and waits if there is none.
const MOST_CREDIT = 20;
let credit = MOST_CREDIT;
let isWaiting = false;

function remember() {
  isWaiting = credit === 0;
  if (isWaiting) return;
  credit--;
  history.replaceState(null, "", `#step=${position}`);
}

setInterval(() => {
  credit = Math.min(credit + 1, MOST_CREDIT);
  if (isWaiting) remember();
}, 400);

function show(wanted) {
  position = Math.max(0, Math.min(last, wanted));
  const step = stepAt(position);
  const queens = queensAt(position);
  // A page that shrank while scrolled to its end would move the controls.
  $("main").style.minHeight = `${$("main").offsetHeight}px`;
  drawPieces(queens, step);
  drawState(queens, step);
  drawCode(step);
  drawSolutions(position);
  $("message").innerHTML = describe(position, step);
  $("slider").value = position;
  $("step").textContent = `${position === last ? "end" : position} / ${steps}`;
  $("tried").textContent = tried[position];
  $("placed").textContent = placed[position];
  $("found").textContent = found[position];
  $("back").ariaDisabled = position === 0;
  $("forward").ariaDisabled = position === last;
  $("next").ariaDisabled = found[position] === solutions.length;
}

let animation = null;

function pause() {
  cancelAnimationFrame(animation);
  animation = null;
  $("play").textContent = "Play";
  $("message").ariaLive = "polite";
  remember();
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
    if (due >= 1) {
      show(position + Math.floor(due));
      remember();
    }
    due %= 1;
    if (position === last) pause();
    else animation = requestAnimationFrame(tick);
  };
  animation = requestAnimationFrame(tick);
}

function jump(wanted) {
  show(wanted);
  pause();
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
$("solutions").onclick = ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  jump(Number(button.dataset.position));
  $("board").scrollIntoView({ block: "nearest" });
};
// Space belongs to a focused button or menu. The other keys mean the same wherever the focus is.
document.onkeydown = (event) => {
  const { key, target, repeat } = event;
  const togglesPlay = key === " " || (key === "Enter" && target === $("play"));
  if (repeat && togglesPlay) return event.preventDefault();
  const action = actions[key === "N" ? "n" : key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || (key === " " && target.matches("button, select"))) return;
  event.preventDefault();
  action();
};
window.onresize = () => ($("main").style.minHeight = "");
const showAddress = () => show(Number(location.hash.match(/^#step=(\d+)$/)?.[1] ?? 0));
window.onhashchange = window.onpageshow = showAddress;

$("title").textContent = n === 1 ? "1 queen" : `${n} queens`;
$("subtitle").textContent = `${recursive ? "The recursive" : "The iterative"} search, step by step`;
document.title = `${$("title").textContent}, step by step`;
$("state-title").textContent = recursive ? "Call stack" : "Current row";
for (const [text] of code) $("code").appendChild(document.createElement("li")).textContent = text;
$("slider").max = last;
drawSquares();
drawLegend();
showAddress();
