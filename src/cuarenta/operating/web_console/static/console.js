// The server draws everything. This only fetches the parts of a page, and follows the slider.

/** Replace the element's content with a part that the server has drawn, or with what went wrong. */
async function fill(element, address) {
  const problem = document.createElement("p");
  problem.setAttribute("role", "alert");
  try {
    const answer = await fetch(address);
    const { body } = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (answer.ok) return element.replaceChildren(...body.childNodes);
    problem.textContent = (body.querySelector("[role=alert]") ?? body).textContent;
  } catch {
    problem.textContent = "The console doesn't answer. Is it still running?";
  }
  element.replaceChildren(problem);
}

function follow(slider) {
  const state = document.querySelector("#state");
  const list = document.querySelector(".events");
  let drawn = slider.value;
  let isDrawing = false;

  function markEvents() {
    document.querySelector("output").value = slider.value;
    for (const row of list.children) {
      const ahead = Number(row.dataset.seq) - slider.valueAsNumber;
      row.classList.toggle("later", ahead > 0);
      row.classList.toggle("current", ahead === 0);
      if (ahead === 0) list.scrollTop = row.offsetTop - list.clientHeight * 0.6;
    }
  }

  // One request at a time, so that a drag asks for little and no late answer replaces a newer one.
  async function move() {
    markEvents();
    if (isDrawing) return;
    isDrawing = true;
    while (drawn !== slider.value) {
      drawn = slider.value;
      const query = new URLSearchParams(location.search);
      query.set("at", drawn);
      await fill(state, `${state.dataset.source}?${query}`);
      history.replaceState(null, "", `?${query}`);
    }
    isDrawing = false;
  }

  slider.addEventListener("input", move);
  list.addEventListener("click", ({ target }) => {
    slider.value = target.closest("li")?.dataset.seq ?? slider.value;
    move();
  });
  markEvents();
}

for (const part of document.querySelectorAll("[data-part]")) fill(part, part.dataset.part);
for (const slider of document.querySelectorAll("#slider")) follow(slider);
