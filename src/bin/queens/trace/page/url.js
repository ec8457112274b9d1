// Keeps the position in the URL: search.html#step=9

// Safari allows only 100 changes of the URL in 30 seconds. So each change uses up one of `changesLeft`,
// and one is added back in each interval. A change that finds none left waits for the next interval.
const MAX_QUICK_CHANGES = 20;
const URL_INTERVAL_MS = 400;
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

function allowAnotherUrlChange() {
  changesLeft = Math.min(changesLeft + 1, MAX_QUICK_CHANGES);
  if (isUrlOutdated) updateUrl();
}

function showPositionFromUrl() {
  const match = location.hash.match(/^#step=(\d+)$/);
  show(match ? Number(match[1]) : 0);
}
