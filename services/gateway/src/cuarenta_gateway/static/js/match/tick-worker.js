// web/js/match/tick-worker.js
addEventListener("message", ({ data: ms }) => setInterval(() => postMessage(null), ms));
