"""Stand-ins for a system's font. They are made from the shipped one, so any machine has them."""

# Unscaled, that typeface is as wide as DejaVu Sans, which is among the widest of system fonts.
TYPEFACES = {
    # As Roboto Condensed.
    "narrow": {"sizeAdjust": "78%", "ascentOverride": "75%", "descentOverride": "15%"},
    # As DejaVu Sans Bold.
    "wide": {"sizeAdjust": "114%"},
    # Twice the usual height from ascender to descender, as in fonts that cover many scripts.
    "tall": {"ascentOverride": "170%", "descentOverride": "60%"},
}

WEAR = """async (measures) => {
    const source = "url(/static/fonts/caprasimo.woff2)";
    const name = `Stand-in${document.fonts.size}`;
    const face = new FontFace(name, source, { weight: "100 900", ...measures });
    document.fonts.add(await face.load());
    document.documentElement.style.fontFamily = name;
    await document.fonts.ready;
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}"""


def in_each_typeface(page):
    """Set the page's body text in each stand-in in turn. The last stays until the page reloads."""
    for name, measures in TYPEFACES.items():
        print(f"in the {name} typeface")  # Shown if the test fails.
        page.evaluate(WEAR, measures)
        yield name
