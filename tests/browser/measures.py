"""Measuring a screen as its reader meets it, on each device and with each size of text."""

from pathlib import Path

from .visitor import PASSWORD

MEASURE = Path(__file__).with_suffix(".js").read_text().strip().removesuffix(";")
LEAST = {"leastText": 12, "leastTarget": 44}
UPRIGHT, ON_ITS_SIDE, DESKTOP = (320, 568), (568, 320), (1280, 800)
DEVICES = (UPRIGHT, ON_ITS_SIDE, (360, 740), (740, 360), DESKTOP)
SETTLE = """async () => {
    await document.fonts.ready;
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}"""
# A notice or a rival's line is up for five seconds, which measuring it may outlast.
NOTHING_PASSES = """{
    const wait = setTimeout;
    window.setTimeout = (then, ms, ...rest) => wait(then, ms === 5000 ? 2 ** 30 : ms, ...rest);
}"""


def reading(visitor, language):
    visitor.context.add_init_script(f"""localStorage['cuarenta.language'] ??= '"{language}"'""")
    return visitor


def give_credentials(visitor, name):
    """In either language."""
    visitor.page.locator("input[autocomplete=username]").fill(name)
    visitor.page.locator("input[type=password]").fill(PASSWORD)
    visitor.page.keyboard.press("Enter")


def enter(visitor, player, path):
    visitor.page.goto(f"/entrar?luego={path}")
    give_credentials(visitor, player.username)
    visitor.page.wait_for_url(path)


def in_each_setting(visitor, devices=DEVICES):
    """Show the page on each device, with usual text and with both ways of doubling it.

    A browser's own setting also moves the media queries, and a reader's style sheet doesn't.
    """
    page, before = visitor.page, visitor.page.viewport_size
    devtools = visitor.context.new_cdp_session(page)

    def show(size, browsers, sheets):
        page.set_viewport_size(size)
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": browsers}})
        page.evaluate("(size) => { document.documentElement.style.fontSize = size }", sheets)
        page.evaluate(SETTLE)

    for text, *sizes in (("usual", 16, ""), ("browser's large", 32, ""), ("large", 16, "200%")):
        for width, height in devices:
            show({"width": width, "height": height}, *sizes)
            print(setting := f"{width} by {height}, {text} text")  # Shown if the test fails.
            yield setting
    show(before, 16, "")


def faults_of(visitor):
    """Small, cut or overlapping text, small targets and sideways scroll: of the dialog, if any."""
    return visitor.page.evaluate(MEASURE, LEAST)


def assert_legible(visitor, devices=DEVICES):
    found = {setting: faults_of(visitor) for setting in in_each_setting(visitor, devices)}
    faults = [f"{setting}: {fault}" for setting, some in found.items() for fault in some]
    assert not faults, "\n".join([visitor.page.url, *faults])


# Of a group of radio buttons Tab stops at one, and the arrows reach the others.
NOTE_THE_CONTROLS = """() => {
    const root = document.querySelector("dialog[open]") ?? document.body;
    const kinds = "a[href], button, input, select, summary, textarea";
    window.controls = [...root.querySelectorAll(kinds)]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        .filter((each) => !each.matches(":disabled, [inert] *, [type=radio]:not(:checked)"));
    return controls.length;
}"""
FAULT_OF_THE_FOCUS = """() => {
    const focused = document.activeElement;
    if (!controls.includes(focused)) return null;
    controls = controls.filter((each) => each !== focused);
    const [{ x, y, width, height }] = focused.getClientRects();
    const over = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!focused.contains(over)) return `out of sight: ${focused.outerHTML}`;
    const { outlineStyle } = getComputedStyle(focused);
    return outlineStyle === "none" ? `unmarked: ${focused.outerHTML}` : null;
}"""
UNREACHED = "controls.filter((each) => each.isConnected).map((each) => each.outerHTML)"


def assert_tab_reaches_all(visitor):
    """Each control in turn is then marked, and is not under the tabs or an alert."""
    page = visitor.page
    # A few stops are no control: the browser's own bar, and a box that scrolls.
    for _ in range(page.evaluate(NOTE_THE_CONTROLS) + 5):
        page.keyboard.press("Tab")
        assert not (fault := page.evaluate(FAULT_OF_THE_FOCUS)), fault
    assert not page.evaluate(UNREACHED)
