"use strict";

document.addEventListener("submit", (event) => {
    const question = event.target.dataset.confirm;
    if (question && !confirm(question)) {
        event.preventDefault();
    }
});

// Replacing the page under a pressed button or a selection would lose the click or the selection.
let pressed = false;
addEventListener("pointerdown", () => (pressed = true));
addEventListener("pointerup", () => (pressed = false));
addEventListener("pointercancel", () => (pressed = false));

const FOCUSABLE = "a, button, pre";
const nameOf = (element) => element.id || element.getAttribute("href");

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
            if (response.ok && !pressed && getSelection().isCollapsed) {
                const focused = live.contains(document.activeElement) && nameOf(document.activeElement);
                const fresh = page.querySelector("main > div");
                live.replaceWith(fresh);
                [...fresh.querySelectorAll(FOCUSABLE)].find((each) => nameOf(each) === focused)?.focus({ preventScroll: true });
            }
        }
    } catch {
        document.getElementById("stale").hidden = false;
    }
    // A page that is slow to make is asked for less often.
    setTimeout(refresh, Math.max(2000, 10 * (performance.now() - began)));
}

setTimeout(refresh, 2000);
