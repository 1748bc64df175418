// What a reader would find wrong with the page's layout, as a list of sentences.
({ leastText, leastTarget }) => {
  const faults = new Set();
  const root = document.querySelector("dialog[open]") ?? document.body;
  const style = (element, pseudo) => getComputedStyle(element, pseudo);
  const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);
  const name = (element) =>
    `${element.localName}.${element.getAttribute("class") ?? ""} "${element.textContent.slice(0, 30)}"`;
  // The tests' pages are transparent as a whole, which hides nothing.
  const isSeen = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("svg, [inert]") &&
    lineage(element)
      .slice(0, -1)
      .every((each) => style(each).clipPath === "none" && style(each).opacity !== "0");
  const floatOf = (element) =>
    lineage(element).find((each) => /fixed|sticky/.test(style(each).position) || each.matches(".call"));
  const shared = (a, b) =>
    Math.min(
      Math.min(a.right, b.right) - Math.max(a.left, b.left),
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    );

  /** The boxes of an element's own words, as tall as their letters and as far as they show. */
  function linesOf(element, size) {
    const range = document.createRange();
    const words = [...element.childNodes].filter((node) => node.data?.trim());
    const boxes = words.flatMap((node) => (range.selectNode(node), [...range.getClientRects()]));
    return boxes.flatMap(({ left, right, top, bottom }) => {
      const middle = (top + bottom) / 2;
      const line = { left, right, top: middle - size / 4, bottom: middle + size / 4, element };
      for (const frame of lineage(element).slice(0, -1)) {
        const { overflowX, overflowY, textOverflow } = style(frame);
        if (overflowX === "visible") continue;
        const box = frame.getBoundingClientRect();
        const isWider = line.left < box.left - 1 || line.right > box.right + 1;
        const isTaller = line.top < box.top || line.bottom > box.bottom;
        if ((isWider && overflowX === "auto") || (isTaller && overflowY === "auto")) return [];
        // A long name may end in an ellipsis, as long as some letters of it are left.
        if (isWider && textOverflow === "ellipsis" && box.width >= 2.5 * size) line.right = box.right;
        else if (isWider || isTaller) faults.add(`cut off: ${name(element)} by ${name(frame)}`);
      }
      if (line.left < -1 || line.right > document.documentElement.clientWidth + 1)
        faults.add(`off the screen: ${name(element)}`);
      return [line];
    });
  }

  const seen = [...root.querySelectorAll("*")].filter(isSeen);
  const lines = seen.flatMap((element) => {
    for (const pseudo of ["::before", "::after"]) {
      const { content, fontSize } = style(element, pseudo);
      if (/^"[^"]/.test(content) && parseFloat(fontSize) < leastText)
        faults.add(`text of ${fontSize}: ${name(element)}${pseudo}`);
    }
    const size = parseFloat(style(element).fontSize);
    const own = linesOf(element, size);
    if (own.length && size < leastText) faults.add(`text of ${size}px: ${name(element)}`);
    return own;
  });
  const solids = seen
    .filter((element) => element.matches(".cloth .card, .icon-button, .button, .portrait"))
    .map((element) => ({ ...element.getBoundingClientRect().toJSON(), element }));
  for (const [at, line] of lines.entries())
    for (const other of [...lines.slice(at + 1), ...solids])
      if (
        shared(line, other) > 2 &&
        !other.element.contains(line.element) &&
        floatOf(line.element) === floatOf(other.element)
      )
        faults.add(`overlap: ${name(line.element)} and ${name(other.element)}`);

  // A link inside a sentence is as tall as its line.
  for (const target of seen.filter((each) => each.matches("a, button, select, summary, input"))) {
    const { offsetWidth: width, offsetHeight: height } = target;
    const isInSentence =
      style(target).display.startsWith("inline") &&
      [...target.parentNode.childNodes].some((node) => node.data?.trim());
    if (!isInSentence && Math.min(width, height) < leastTarget)
      faults.add(`target of ${width} by ${height}: ${name(target)}`);
  }
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth)
    faults.add("the page scrolls sideways");
  return [...faults];
};
