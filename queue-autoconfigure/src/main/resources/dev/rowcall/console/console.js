"use strict";

document.addEventListener("submit", (event) => {
    const question = event.target.dataset.confirm;
    if (question && !confirm(question)) {
        event.preventDefault();
    }
});

// After Back, a browser keeps what was chosen in the form, though the list below is that of the earlier search.
addEventListener("pageshow", (event) => event.persisted && document.querySelector("[role=search]")?.reset());

// Replacing the page under a pressed button or a selection would lose the click or the selection.
let pressed = false;
addEventListener("pointerdown", () => (pressed = true));
addEventListener("pointerup", () => (pressed = false));
addEventListener("pointercancel", () => (pressed = false));

const isBeingRead = (live) =>
    pressed ||
    !getSelection().isCollapsed ||
    [...live.querySelectorAll("pre")].some((text) => text.scrollTop > 0 || text === document.activeElement);

function swap(live, fresh) {
    const nameOf = (element) => element.id || element.getAttribute("href");
    const namesakes = (root, element) => [...root.querySelectorAll("a, button")].filter((each) => nameOf(each) === nameOf(element));
    const focused = document.activeElement;
    const place = namesakes(live, focused).indexOf(focused);
    live.replaceWith(fresh);
    if (performance.now() > 10000) {
        document.querySelector("[role=status]")?.remove();
    }
    namesakes(fresh, focused)[place]?.focus({ preventScroll: true });
}

async function refresh() {
    const live = document.getElementById("live");
    if (!live) {
        return;
    }
    const began = performance.now();
    try {
        if (!document.hidden) {
            const response = await fetch(location.href, { redirect: "error" });
            const page = new DOMParser().parseFromString(await response.text(), "text/html");
            document.getElementById("stale").hidden = response.ok;
            if (response.ok && !isBeingRead(live)) {
                swap(live, page.querySelector("main > div"));
            }
        }
    } catch {
        document.getElementById("stale").hidden = false;
    }
    // A page that is slow to make is asked for less often.
    setTimeout(refresh, Math.max(2000, 10 * (performance.now() - began)));
}

setTimeout(refresh, 2000);
