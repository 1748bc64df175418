// A worker that calls its page at the interval it is sent. A browser slows a hidden tab's own timers
// to once a minute, and leaves a worker's alone.

addEventListener("message", ({ data: ms }) => setInterval(() => postMessage(null), ms));
