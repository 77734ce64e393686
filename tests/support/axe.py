"""Checks a page with axe-core."""

from playwright.sync_api import expect

from lessonkit_build.toolchain import WEB

AXE = (WEB / "node_modules/axe-core/axe.min.js").read_text("utf-8")
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
COLOR_RULES = ["color-contrast", "link-in-text-block"]
AT_REST = "() => document.getAnimations().every(each => each.playState !== 'running')"

# Tokens of a kind look alike, and judging every one would be half of the work.
MERGE_REPEATED_TOKENS = """() => document.querySelectorAll(".highlight code").forEach(code => {
  const kinds = new Set();
  for (const token of code.querySelectorAll("span[class]:not(:has(*))")) {
    const text = token.textContent;
    // Axe passes over blanks and punctuation, and is lenient with one letter.
    const kind = [token.className, /\\w/.test(text), text.length > 1].join();
    if (kinds.has(kind)) token.replaceWith(text);
    kinds.add(kind);
  }
  code.normalize();
})"""


def violations(page, rules=RULES):
    page.evaluate(MERGE_REPEATED_TOKENS)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    options = {"runOnly": rules, "iframes": False, "preload": False, "resultTypes": ["violations"]}
    found = page.evaluate("options => axe.run(options).then(all => all.violations)", options)
    return [
        (each["id"], node["target"], node["failureSummary"])
        for each in found
        for node in each["nodes"][:3]
    ]


def violations_in_light_and_dark(page):
    """Leaves the page in the other scheme, whose colours alone need judging."""
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_function(AT_REST)
    found, body = violations(page), page.locator("body")
    first = body.get_attribute("data-md-color-scheme")
    page.locator('//label[starts-with(@title, "Switch to") and not(@hidden)]').click()
    expect(body).not_to_have_attribute("data-md-color-scheme", first)
    page.wait_for_function(AT_REST)
    return found + violations(page, COLOR_RULES)
